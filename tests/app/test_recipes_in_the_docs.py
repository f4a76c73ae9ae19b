"""docs/extending.md, followed on a copy of the package."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.node import needs_node

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
KERNEL, PAGE = re.findall(r"```python\n(.*?)```", TEXT, re.DOTALL)
[JS_KERNEL] = re.findall(r"```js\n(.*?)```", TEXT, re.DOTALL)


@pytest.fixture
def extended(tmp_path):
    for folder in ("svmviz", "tests"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    for file in ("pyproject.toml", "package.json"):
        shutil.copy(ROOT / file, tmp_path)
    with (tmp_path / "svmviz/solvers/kernels.py").open("a", encoding="utf-8") as file:
        file.write(KERNEL)
    script, table = tmp_path / "svmviz/stage/web/core/kernels.js", "const KERNELS = {\n"
    script.write_text(script.read_text("utf-8").replace(table, table + JS_KERNEL), "utf-8")
    (tmp_path / "svmviz/experiments/stiff.py").write_text(PAGE, encoding="utf-8")
    return tmp_path


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@needs_node
@pytest.mark.slow
def test_a_kernel_and_a_page_need_only_what_the_docs_say_and_spare_released_links(extended):
    tests = ["tests/app/with_the_recipes.py", "tests/session/test_first_release.py"]
    done = python(extended, "-m", "pytest", "-q", *tests, "-k", "recipes or kernel_lab or stiff")
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_page_from_the_released_recipe_still_opens(extended):
    released = PAGE.replace("core.setting_kinds", "core.setting")
    (extended / "svmviz/experiments/stiff.py").write_text(released, encoding="utf-8")
    done = python(extended, "-c", "from svmviz.session import Session; Session('stiff').result()")
    assert done.returncode == 0, done.stderr


def test_a_page_that_takes_another_settings_name_is_refused_at_import(extended):
    clash = PAGE.replace('name="power"', 'name="batch_size"')
    (extended / "svmviz/experiments/stiff.py").write_text(clash, encoding="utf-8")
    done = python(extended, "-c", "import svmviz.experiments.catalogue")
    assert "Two different settings are called 'batch_size'" in done.stderr
