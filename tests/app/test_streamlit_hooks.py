"""Our styles and keys reach into Streamlit's markup, which an upgrade may rename in silence."""

import re
from functools import cache
from pathlib import Path

import pytest
import streamlit

import svmviz
from svmviz.hosts.streamlit import static

PACKAGE = Path(svmviz.__file__).parent
SHEETS = sorted(PACKAGE.glob("hosts/streamlit/*.css"))
SOURCES = [*SHEETS, *PACKAGE.glob("**/web/**/*.js"), *PACKAGE.glob("stage/web/**/*.css")]


def found(pattern, paths):
    return {name for path in paths for name in re.findall(pattern, path.read_text("utf-8"))}


def borrowed():
    """The names in our selectors that none of our own markup gives."""
    classes = found(r"\.([a-z][\w-]+)(?=[^;{}/]*\{)", SHEETS)
    markup = " ".join(found(r'class="([^"]+)"', PACKAGE.glob("hosts/streamlit/*.py"))).split()
    theirs = {
        name for name in classes - {*markup, "good", "unseen"} if not name.startswith("st-key-")
    }
    identifiers = found(r"""data-testid=["']?((?!svm-)\w+)""", SOURCES)
    return sorted(
        {*identifiers, *theirs, *found(r"\[(data-(?!testid|outdated)[\w-]+)", SHEETS), "st-key-"}
    )


@cache
def frontend():
    scripts = Path(streamlit.__file__).with_name("static").rglob("*.js")
    return set(re.findall(r"[\w-]+", " ".join(path.read_text("utf-8") for path in scripts)))


def test_the_search_finds_each_kind_of_name():
    assert {"stMain", "stHeader", "js-plotly-plot", "data-stale"} <= set(borrowed())


@pytest.mark.parametrize("name", borrowed())
def test_streamlit_still_has_a_name_that_we_rely_on(name):
    assert name in frontend()


def test_the_icon_font_is_still_declared_as_we_expect():
    assert any(static.ICON_FONT in sheet.read_bytes() for sheet in static.FOLDER.glob("css/*"))
