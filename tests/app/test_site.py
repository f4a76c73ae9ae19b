"""`svmviz site` and `svmviz export`: what they write, what they leave alone, and what they say."""

import json
import re
from pathlib import Path

import pytest

from svmviz import locale
from svmviz.core import scenes
from svmviz.experiments.catalogue import story
from svmviz.hosts.offline import commands, site
from tests.visits import scene_of

MARKUP = "</script><img src=x>$menu"
DECK = f"""version = 1
title = '{MARKUP}'
[[slide]]
name = "one"
controls = ["kernel"]
en = {{ title = '{MARKUP}', question = "Find w and b", task = "", answer = "" }}
[slide.scene]
version = 1
page = "kernel_svm"
points.recipe = {{ shape = "li_hang" }}
settings = {{ kernel = "linear", turn = true }}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """With a deck in it. The site is cut down to the story and one playground."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(locale, "_current_language", locale._current_language)
    monkeypatch.setattr(site, "lessons", lambda: (story(), []))
    monkeypatch.setattr(site, "PAGES", ["home"])
    Path("week 1.toml").write_text(DECK)


def pages_of(path):
    return dict(
        json.loads(re.search('id="run">(.*?)</script>', Path(path).read_text())[1])["pages"]
    )


def test_a_site_is_written_again_without_its_old_scripts_and_with_a_teachers_files():
    Path("out/scripts").mkdir(parents=True)
    own = [Path("out/notes.html"), Path("out/scripts/mine.js")]
    for path in own:
        path.write_text("mine")
    commands.run(["site", "out", "week 1.toml"])
    front = Path("out/index.html").read_text()
    assert 'href="#deck-week-1/one">1. &lt;/script&gt;&lt;img src=x&gt;$menu</a>' in front
    assert "<img" not in front
    script = Path("out", pages_of("out/index.html")["deck-week-1/one"])
    assert script.exists()
    assert pages_of("out/zh.html")["start/basil"]["title"] == "什么是支持向量机？"

    commands.run(["site", "out"])
    assert not script.exists()
    assert [path.read_text() for path in own] == ["mine", "mine"]


def test_an_exported_turn_is_hidden_until_reveal_and_offers_no_typed_kernel():
    for _again in range(2):
        commands.run(["export", "week 1.toml", "-o", "deck.html"])
    assert "<img src=x" not in Path("deck.html").read_text()
    views = [one["view"] for one in pages_of("deck.html")["slide/one"]["variants"]]
    card, (kernel,) = views[0]["card"], (c for c in views[0]["controls"] if c["name"] == "kernel")
    assert (views[0]["fit"]["status"], views[0]["fit"]["settings"]["kernel"]) == ("turn", "linear")
    assert (card["reveals"], card["playground"]) == ({"turn": False}, "")
    assert card["answer"]
    assert {"formula", "features"}.isdisjoint(name for name, _label in kernel["options"])
    assert [view["fit"]["status"] == "turn" for view in views].count(True) == len(views) / 2


def test_a_scene_is_exported_at_its_step_and_in_a_language():
    Path("scene.json").write_text(scenes.to_json(scene_of("perceptron", None, 2)))
    commands.run(["export", "scene.json", "-o", "run.html", "--lang", "zh"])
    view = pages_of("run.html")["scene"]["variants"][0]["view"]
    assert (view["fit"]["step"], view["language"]) == (2, "zh")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("export none.toml -o a.html", "none.toml: No such file"),
        ("export mine -o a.html", "mine: Is a directory"),
        ("export bad.toml -o a.html", "bad.toml: This is not valid TOML"),
        ("export bad.json -o a.html", "bad.json: This is not a scene"),
        ("export a.toml -o none/a.html", "a.html: No such file"),
        ("export a.toml -o mine", "mine: Is a directory"),
        ("export a.toml -o a.toml", "a.toml: svmviz did not write this file"),
        ("site mine", "index.html: svmviz did not write this file"),
        ("site bad.json", "bad.json: This is a file"),
        ("site bad.json/out", "Not a directory"),
        ("site a.toml", "folder comes first"),
        ("site out bad.toml", "bad.toml: This is not valid TOML"),
        ("site out a.toml mine/A.toml", "both named “a”"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(arguments, said):
    Path("mine").mkdir()
    files = {"a.toml": DECK, "mine/A.toml": DECK, "mine/index.html": "mine"}
    for name, text in (files | {"bad.toml": "a = \n", "bad.json": "{"}).items():
        Path(name).write_text(text)

    def disk():
        return {path: path.is_file() and path.read_text() for path in Path().rglob("*")}

    before = disk()
    with pytest.raises(SystemExit, match=f"^svmviz .*{said}.*$"):
        commands.run(arguments.split())
    assert disk() == before
