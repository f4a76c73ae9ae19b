"""A teacher's edits to their deck, and what a new session makes of the browser's copy."""

import base64
import json
from pathlib import Path

import pytest

from svmviz.core.errors import DataError
from svmviz.session import Session, views

DECK = (Path(__file__).parents[1] / "fixtures" / "deck-v1.toml").read_bytes()


def edit(session, does, *slides, **details):
    session.apply({"kind": "deck", "does": does, "slides": slides, **details})


def load(session, does, content=DECK):
    edit(session, does, name="f", file="mine.toml", content=base64.b64encode(content).decode())


def names(session):
    return [slide.name for slide in session.shelf.draft.slides]


@pytest.fixture
def teacher():
    session = Session("kernel_svm")
    for name, C in (("a", 2), ("b", 3)):
        session.set(C=C)
        edit(session, "add", name=name, step=4)
    return session


def test_a_slide_takes_the_scene_of_the_page_where_it_was_added(teacher):
    teacher.go("perceptron")
    edit(teacher, "add", name="c", at="kernel_svm")
    scenes = [slide.scene for slide in teacher.shelf.draft.slides]
    assert [(s.page, s.settings["C"], s.step) for s in scenes] == [
        ("kernel_svm", 2, 4),
        ("kernel_svm", 3, 4),
        ("kernel_svm", 3, None),
    ]


def test_undoing_a_deletion_keeps_what_was_typed_since_even_in_a_new_session(teacher):
    edit(teacher, "copy", "a", name="c")
    edit(teacher, "move", "b", position=0)
    edit(teacher, "delete", "a")
    edit(teacher, "write", "c", language="de", part="task", text="Los")
    later, kept = Session("author/draft.c"), json.loads(json.dumps(teacher.shelf.kept()))
    later.apply({"kind": "shelf", "kept": kept})
    assert later.shelf.kept([kept["version"]]) is None
    edit(later, "undo")
    assert names(later) == ["b", "a", "c"]
    assert later.place.lesson.text("task") == "Los"


def test_a_scene_is_sent_to_the_browser_once(teacher):
    kept = teacher.shelf.kept()
    edit(teacher, "write", "a", language="en", part="task", text="Go")
    assert len(kept["scenes"]) == 2
    assert teacher.shelf.kept([kept["version"], *kept["scenes"]])["scenes"] == {}


def test_a_bad_file_or_a_slide_too_many_leaves_the_draft(teacher):
    with pytest.raises(DataError, match=r"mine\.toml: Slide 1: scene"):
        load(teacher, "import", DECK.replace(b"kernel_svm", b"kernel"))
    for k in range(47):
        edit(teacher, "copy", "a", name=f"copy{k}")
    with pytest.raises(DataError, match="at most 50 slides"):
        load(teacher, "import")
    assert len(names(teacher)) == 49


def test_an_opened_deck_outlasts_the_browsers_older_shelf(teacher):
    student = Session("lessons")
    load(student, "open")
    student.apply({"kind": "shelf", "kept": teacher.shelf.kept()})
    assert (student.place.lesson.text("title"), names(student)) == ("Three points", ["a", "b"])


def test_a_change_to_a_slide_that_has_gone_spoils_no_other(teacher):
    teacher.go("lessons/draft.a")
    edit(teacher, "delete", "a")
    teacher.apply({"kind": "clear", "at": "lessons/draft.a"})
    assert len(teacher.scene().points) == 40
    assert views.view(teacher)["card"]["missing"]
