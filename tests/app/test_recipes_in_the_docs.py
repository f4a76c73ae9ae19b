"""docs/extending.md, followed on a copy of the package."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
VISIT = """
from svmviz.session import views
from svmviz.exports.script import script
from svmviz.session import Session

session = Session("stiff")
session.set(kernel="cauchy", power=1)
shown = [control["name"] for control in views.view(session)["controls"]]
assert {"power", "gamma"} <= set(shown)
assert session.result().learned.C == 10
assert views.afterword(session)["verdict"]["outcome"] == "agrees"
assert session.scene().settings["power"] == 1
exec(script(session.result().learned), {})
"""


def test_a_kernel_and_a_page_need_only_what_the_docs_say(tmp_path):
    text = (ROOT / "docs" / "extending.md").read_text(encoding="utf-8")
    kernel, page = re.findall(r"```python\n(.*?)```", text, re.DOTALL)
    package = shutil.copytree(ROOT / "svmviz", tmp_path / "svmviz")
    with (package / "solvers" / "kernels.py").open("a", encoding="utf-8") as file:
        file.write(kernel)
    (package / "experiments" / "stiff.py").write_text(page, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-c", VISIT], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert "status: converged" in done.stdout, done.stderr
