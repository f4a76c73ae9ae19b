"""What a slide shows, what a stored one is given, and the way from it to the playground."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from svmviz.core import changes as c
from svmviz.core.errors import DataError
from svmviz.decks import files, parts, storage
from svmviz.decks.lessons import FOLDER, STORY_FILE, read_lessons
from svmviz.decks.slides import Deck
from svmviz.experiments import catalogue
from svmviz.experiments.catalogue import CATALOGUE, lessons, story
from svmviz.hosts.offline import site
from svmviz.session import Session, cards

RELEASED = Path(__file__).parents[1] / "fixtures" / "4578e99" / "deck.toml"
STORY = story()["basil"].deck


def card_of(slide):
    session = Session()
    session.open_deck(Deck({}, (slide,)))
    return cards.card(session)


def choices(deck):
    return [(slide.controls, slide.shows, slide.hides, slide.keeps) for slide in deck.slides]


def test_what_a_slide_shows_outlasts_a_file_a_link_and_the_browsers_copy():
    session = Session("author")
    session.apply(c.Borrow(list(story()), "s"))
    kept = json.loads(json.dumps(storage.kept(session.work.shelf)))
    for copy in (
        files.from_toml(files.to_toml(STORY).encode(), CATALOGUE),
        files.from_link(files.to_link(STORY), CATALOGUE),
        storage.restored(kept, CATALOGUE).draft,
    ):
        assert choices(copy) == choices(STORY)


def test_a_released_deck_gets_the_usual_parts_and_loses_no_control():
    for slide in files.from_toml(RELEASED.read_bytes(), CATALOGUE).slides:
        card = card_of(slide)
        assert set(card["shows"]) >= set(parts.USUAL)
        assert card["more"] or card["controls"] == list(slide.controls)


@pytest.mark.parametrize(
    ("task", "controls"),
    [
        ("Look.", ["C"]),
        ("Raise γ, then tick hard margin.", ["gamma", "hard_margin"]),
        ("Compare the KERNEL with c.", ["kernel"]),
        (r"Raise $\gamma$ to 50.", ["gamma"]),
        ("把γ调大", ["gamma"]),
    ],
)
def test_a_slide_that_names_no_controls_shows_those_that_its_words_do(task, controls):
    texts = {"en": {"title": "", "question": "", "task": task, "answer": ""}}
    slide = replace(lessons()[0]["gamma"].slide, controls=None, texts=texts)
    assert card_of(slide)["controls"] == controls


def test_a_slide_that_names_no_parts_gets_the_rare_ones_that_its_words_do():
    texts = {"en": {"title": "", "question": "", "task": "Flip one. Read the badge.", "answer": ""}}
    slide = replace(lessons()[0]["gamma"].slide, shows=None, texts=texts)
    assert card_of(slide)["shows"] == [*parts.USUAL, "flip", "verdict"]


@pytest.fixture
def teachers_lessons(tmp_path, monkeypatch):
    lesson = (RELEASED.parents[1] / "lesson-v1.toml").read_bytes()
    for name in ("20-price.toml", "4-street.toml"):
        (tmp_path / name).write_bytes(lesson)
    shutil.copy(FOLDER / STORY_FILE, tmp_path)
    monkeypatch.setattr(catalogue, "read_lessons", lambda known: read_lessons(known, tmp_path))
    lessons.cache_clear()
    yield
    lessons.cache_clear()


def test_a_teachers_lesson_and_a_slide_of_the_story_may_share_a_name(teachers_lessons, monkeypatch):
    assert Session("lessons/price").place.lesson.file == "20-price.toml"
    assert Session("start/street").place.lesson.text("title") == "Leave room on both sides"
    monkeypatch.setattr(site, "_playgrounds", dict)
    found = site._contents({})[1]
    assert {"lessons/price", "lessons/street", "start/price", "start/street"} <= found.keys()


@pytest.mark.parametrize("field", ["shows", "hides", "keeps"])
def test_an_unknown_part_is_refused_by_name(field):
    text = files.to_toml(STORY).replace(f"{field} = [", f'{field} = ["nothing",', 1)
    with pytest.raises(DataError, match=f"Slide .: {field}: “nothing” is not known here"):
        files.from_toml(text.encode(), CATALOGUE)


def test_the_story_has_a_route_of_its_own_and_lessons_still_open_on_the_first_lecture():
    assert (Session("start").place.at, Session("lessons").place.at) == (
        "start/basil",
        "lessons/widest-street",
    )
    assert len(cards.card(Session("start"))["decks"]) == 1


def test_the_playground_takes_a_slides_scene_and_undo_brings_the_drawing_back():
    session = Session("kernel_svm")
    session.apply(c.Stroke((0, 0, 1, 0)))
    session.go("start/price")
    session.set(C=3)
    session.apply(c.Go("kernel_svm", carrying=True, step=2))
    scene = session.scene()
    assert (session.place.at, len(scene.points), scene.settings["C"]) == ("kernel_svm", 27, 3)
    assert session.board.now.step == 2
    session.apply(c.Undo())
    assert len(session.scene().points) == 101


def test_the_lift_is_one_press_from_the_kernel_svm_whatever_the_lab_last_showed():
    session = Session("kernel_lab")
    session.set(experiment="kernels")
    session.go("kernel_svm")
    [action] = session.place.experiment.actions(session.scene().points, session.result().settings)
    session.apply(action["change"])
    assert session.result().show.runs[-1]["kind"] == "lift"


def test_a_slide_marks_the_few_points_that_it_adds():
    marked = {name: cards.card(Session(f"start/{name}"))["arrivals"] for name in story()}
    assert {name: rows for name, rows in marked.items() if rows} == {
        "new-plants": [20, 21, 22, 23, 24, 25],
        "price": [26],
    }


def test_a_plant_dragged_among_the_others_still_gets_the_optimum():
    session = Session("start/the-few")
    session.apply(c.Stroke((8.3, 7.8, 0, 0), rows=[(20, 4.9, 4.5)]))
    assert session.scene().points.X[20].tolist() == [8.3, 7.8]
    assert session.result().show.status == "converged"


def test_the_lesson_on_linear_svc_shows_the_two_models_that_it_is_about():
    result = Session("lessons/linear-svc").result()
    assert [run["title"] for run in result.show.runs] == list(result.check().rows)
    assert list(result.check().rows) == ["SMO", "LinearSVC"]
