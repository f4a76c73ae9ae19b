import inspect
import re
from pathlib import Path

import pytest

import svmviz

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")


def test_every_example_runs():
    examples = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    names = {}
    for example in examples:
        exec(example, names)
    assert len(examples) == PAGE.count("```") / 2
    assert names["model"].status_ == "converged"


@pytest.mark.parametrize(
    "name", [name for name in svmviz.__all__ if hasattr(getattr(svmviz, name), "fit")]
)
def test_the_page_shows_the_true_defaults(name):
    parameters = inspect.signature(getattr(svmviz, name)).parameters.values()
    defaults = ", ".join(f"{p.name}={p.default!r}" for p in parameters).replace("'", '"')
    assert f"`{name}({defaults})`" in PAGE
