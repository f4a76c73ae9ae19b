"""The stage's JavaScript: its unit tests, its bundle, and its copy of the view's types."""

import subprocess

import pytest

from scripts import view_types
from svmviz.stage.bundle import bundled
from tests.node import JS, needs_node


@needs_node
def test_its_unit_tests_pass():
    done = subprocess.run(["node", "--test", *JS.glob("*.test.js")], text=True, capture_output=True)
    assert done.returncode == 0, done.stdout


def test_its_types_are_those_of_python():
    assert view_types.PATH.read_text(encoding="utf-8") == view_types.declarations(), "make types"


@needs_node
def test_each_module_keeps_its_scope_and_an_import_may_rename(tmp_path):
    (tmp_path / "one.js").write_text("const own = 1;\nexport const a = own;\n")
    (tmp_path / "two.js").write_text(
        'import {\n  a as b,\n} from "./one.js";\nconst own = 2;\nexport const a = b + own;\n'
    )
    program = f"console.log({bundled(tmp_path / 'two.js')}.a)"
    assert subprocess.check_output(["node", "-e", program], text=True).strip() == "3"


@pytest.mark.parametrize(
    "line",
    [
        'import * as a from "./a.js";',
        "export default 1;",
        "export { a };",
        'import("./a.js");',
        'import { a } from "./b.js";',
    ],
)
def test_what_cannot_be_bundled_is_refused(tmp_path, line):
    (tmp_path / "b.js").write_text(line)
    with pytest.raises(ValueError, match=r"b\.js"):
        bundled(tmp_path / "b.js")
