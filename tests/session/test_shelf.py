"""A teacher's edits to their deck, and what a new session makes of the browser's copy."""

import json
from pathlib import Path

import pytest

from svmviz.core import changes as c
from svmviz.core.errors import DataError
from svmviz.decks.storage import kept
from svmviz.session import Session, views
from tests.visits import apply

DECK = (Path(__file__).parents[1] / "fixtures" / "deck-v1.toml").read_bytes()


def load(session, kind, content=DECK):
    apply(session, {"kind": kind, "name": "f", "file": "mine.toml", "content": content})


def names(session):
    return [slide.name for slide in session.work.shelf.draft.slides]


def stored(session):
    return json.loads(json.dumps(kept(session.work.shelf)))


def reopened(document, at="author"):
    session = Session(at)
    session.apply(c.Shelve(document))
    return session


@pytest.fixture
def teacher():
    session = Session("kernel_svm")
    for name, C in (("a", 2), ("b", 3)):
        session.set(C=C)
        session.apply(c.AddSlide(name, step=4))
    return session


def test_a_slide_takes_the_scene_of_the_page_where_it_was_added(teacher):
    teacher.go("perceptron")
    teacher.apply(c.AddSlide("c", at="kernel_svm"))
    scenes = [slide.scene for slide in teacher.work.shelf.draft.slides]
    assert [(s.page, s.settings["C"], s.step) for s in scenes] == [
        ("kernel_svm", 2, 4),
        ("kernel_svm", 3, 4),
        ("kernel_svm", 3, None),
    ]


def test_undoing_a_deletion_keeps_what_was_typed_since_even_in_a_new_session(teacher):
    for edit in (
        c.Copy("a", "c"),
        c.Move("b", 0),
        c.Delete(["a"]),
        c.Write("c", "de", "task", "Los"),
    ):
        teacher.apply(edit)
    later = reopened(stored(teacher), "author/draft.c")
    version = stored(teacher)["version"]
    assert kept(later.work.shelf, [version]) == version
    later.apply(c.Undelete())
    assert names(later) == ["b", "a", "c"]
    assert later.place.lesson.text("task") == "Los"


def test_a_scene_is_sent_to_the_browser_once(teacher):
    first = stored(teacher)
    teacher.apply(c.Write("a", "en", "task", "Go"))
    assert len(first["scenes"]) == 2
    assert kept(teacher.work.shelf, [first["version"], *first["scenes"]])["scenes"] == {}


def test_a_new_session_never_replaces_the_browsers_copy():
    assert views.view(Session("author"))["shelf"] is None


def test_a_bad_file_or_a_slide_too_many_leaves_the_draft(teacher):
    with pytest.raises(DataError, match=r"mine\.toml: Slide 1: scene"):
        load(teacher, "import_deck", DECK.replace(b"kernel_svm", b"kernel"))
    for k in range(47):
        teacher.apply(c.Copy("a", f"copy{k}"))
    with pytest.raises(DataError, match="at most 50 slides"):
        load(teacher, "import_deck")
    assert len(names(teacher)) == 49


def test_an_opened_deck_outlasts_the_browsers_older_shelf(teacher):
    student = Session("lessons")
    load(student, "open_deck")
    student.apply(c.Shelve(stored(teacher)))
    assert (student.place.lesson.text("title"), names(student)) == ("Three points", ["a", "b"])


def test_a_change_to_a_slide_that_has_gone_spoils_no_other(teacher):
    teacher.go("lessons/draft.a")
    teacher.apply(c.Delete(["a"]))
    teacher.apply(c.Clear(at="lessons/draft.a"))
    assert len(teacher.scene().points) == 40
    assert views.view(teacher)["card"]["missing"]


def test_undo_takes_back_a_saved_scene_and_then_the_edit_that_it_saved(teacher):
    def state():
        return teacher.place.lesson.scene.settings["C"], teacher.scene().settings["C"]

    teacher.go("author/draft.a")
    seen = []
    for change in (c.Set({"C": 7}), c.SaveScene(), c.Undo(), c.Undo(), c.Redo(), c.Redo()):
        teacher.apply(change)
        seen.append(state())
    assert seen == [(2, 7), (7, 7), (2, 7), (2, 2), (2, 7), (7, 7)]


def test_a_slide_has_one_board_however_often_it_is_saved_and_none_once_deleted(teacher):
    teacher.go("author/draft.a")
    for C in range(1, 31):
        teacher.set(C=C)
        teacher.apply(c.SaveScene())
    assert list(teacher.work.boards) == ["two_classes", "author/draft.a"]
    teacher.apply(c.Delete(["a"]))
    assert list(teacher.work.boards) == ["two_classes"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda slide, scenes: scenes.update({slide["scene"]: '{"version": 1, "page'}),
        lambda slide, scenes: scenes.update({slide["scene"]: '{"version": 9, "page": "x"}'}),
        lambda slide, scenes: scenes.pop(slide["scene"]),
        lambda slide, scenes: slide.update(controls=["unheard_of"]),
        lambda slide, scenes: slide.update(texts=None),
    ],
)
def test_a_stored_slide_that_cannot_be_read_is_kept_aside_and_the_others_open(teacher, damage):
    document = stored(teacher)
    bad = document["draft"]["slides"][0]
    damage(bad, document["scenes"])
    later = reopened(stored(reopened(document)))
    assert names(later) == ["b"]
    [unread] = stored(later)["unread"]
    assert json.loads(unread["content"]) == {
        "slide": bad,
        "scene": document["scenes"].get(bad["scene"]),
    }
    later.apply(c.DiscardUnread())
    assert stored(later)["unread"] == []


def test_a_slide_comes_back_once_it_can_be_read(teacher, monkeypatch):
    with monkeypatch.context() as patch:
        document = stored(teacher)
        patch.setattr("svmviz.core.scenes.VERSION", 0)
        aside = stored(reopened(document))
    assert (aside["draft"]["slides"], names(reopened(aside))) == ([], ["a", "b"])


def test_a_slide_that_is_nothing_and_a_bad_title_spare_the_other_slides(teacher):
    document = stored(teacher)
    document["draft"] = {"title": 7, "slides": [None, *document["draft"]["slides"]]}
    later = reopened(document)
    assert (names(later), len(stored(later)["unread"])) == (["a", "b"], 2)


def test_a_slide_that_comes_back_leaves_its_name_to_the_one_that_has_it(teacher):
    document = stored(teacher)
    first = document["draft"]["slides"][0]
    content = json.dumps({"slide": first, "scene": document["scenes"][first["scene"]]})
    later = reopened(document | {"unread": [{"content": content, "cause": ""}]})
    assert len(set(names(later))) == 3


def test_tabs_in_two_languages_agree_on_a_shelf_with_a_slide_kept_aside(monkeypatch):
    english = stored(reopened({"draft": "mine"}))
    monkeypatch.setattr("svmviz.locale._current_language", lambda: "zh")
    chinese = stored(reopened(english))
    assert chinese["unread"] != english["unread"]
    assert chinese["version"] == english["version"]


def test_a_draft_of_no_known_shape_is_kept_whole():
    [unread] = stored(reopened({"draft": "mine"}))["unread"]
    assert json.loads(unread["content"]) == {"draft": "mine"}
