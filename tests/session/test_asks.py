"""A slide's question for the room, in a file and in the editor."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from svmviz.core import changes as c
from svmviz.core.errors import DataError
from svmviz.decks import files
from svmviz.decks.asking import kinds_on
from svmviz.decks.asks import Ask
from svmviz.decks.slides import Deck
from svmviz.decks.storage import kept, restored
from svmviz.experiments.catalogue import CATALOGUE, lessons
from svmviz.session import Session, cards

FIXTURES = Path(__file__).parents[1] / "fixtures"
DECK = (FIXTURES / "deck-questions-v1.toml").read_bytes()
CHOICES = {"en": ("It narrows", "It widens", r"It stays at $\frac{2}{\|w\|}$")}
ASKS = [
    Ask("choice", CHOICES | {"zh": ("变窄", "变宽", "")}, 2),
    Ask("number", {}, 0.25, 0.01),
    *map(Ask, ("line", "pick", "draw")),
]
TEXTS = 'title = ""\nquestion = ""\ntask = ""\nanswer = ""'
AB = {"en": ("a", "b")}


def read(slide="", en="", zh="", scene="", page="kernel_svm"):
    text = f"""version = 1\n[[slide]]\n{slide}\n[slide.en]\n{TEXTS}\n{en}\n[slide.zh]\n{TEXTS}\n{zh}
        [slide.scene]\nversion = 1\npage = "{page}"\npoints = {{x1 = [], x2 = [], label = []}}
        {scene}"""
    return files.from_toml(text.encode(), CATALOGUE)


def asks(deck):
    return [slide.ask for slide in deck.slides]


def survives(deck):
    session = Session("author")
    session.apply(c.ImportDeck("mine.toml", files.to_toml(deck).encode(), "a"))
    shelf = restored(json.loads(json.dumps(kept(session.work.shelf))), CATALOGUE)
    linked = files.from_link(files.to_link(deck), CATALOGUE)
    assert asks(shelf.draft) == asks(linked) == asks(deck)
    assert files.canonical(linked) == files.canonical(deck)


def test_questions_open_and_survive_a_file_a_link_and_the_browser():
    deck = files.from_toml(DECK, CATALOGUE)
    assert asks(deck) == ASKS
    survives(deck)
    for name in ("order", "nu"):
        survives(lessons()[0][name].deck)


@pytest.mark.parametrize("text", ["it's $\\nu$", "'''\\", '"\t\x7f\0😀', "a\\\nb", "$a\nu$", "2"])
def test_any_choice_survives(text):
    ask = Ask("choice", {"en": (text, ""), "zh": ("", "1")}, 1)
    survives(Deck({}, (replace(read().slides[0], ask=ask),)))


@pytest.mark.parametrize(
    ("typed", "ask"),
    [
        ({"slide": 'ask = " Line"'}, Ask("line")),
        ({"scene": 'ask = "pick"'}, Ask("pick")),
        ({"slide": "ask = [0.5, 8]\nright = 8"}, Ask("choice", {"en": ("0.5", "8")}, 2)),
        ({"slide": 'ask = [2, 1]\nright = "2"'}, Ask("choice", {"en": ("2", "1")}, 1)),
        ({"slide": 'ask = ["x", "y"]\nright = "B"'}, Ask("choice", {"en": ("x", "y")}, 2)),
        ({"en": 'ask = ["a", "b"]\nright = "b"'}, Ask("choice", AB, 2)),
        ({"slide": 'ask = "choice"', "en": 'ask = ["a", "b"]'}, Ask("choice", AB)),
        ({"zh": 'ask = ["a", "b"]'}, Ask("choice", {"zh": ("a", "b")})),
        ({"slide": 'ask = "number"\nright = 0\ntolerance = "±½"'}, Ask("number", {}, 0, 0.5)),
        ({"slide": 'ask = "number"\nright = -1e-7'}, Ask("number", {}, -1e-7)),
        ({"slide": 'ask = "number"', "page": "digits"}, Ask("number")),
    ],
)
def test_what_teachers_type_is_understood(typed, ask):
    deck = read(**typed)
    assert asks(deck) == [ask]
    survives(deck)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"slide": 'ask = "Which line?"'}, "takes “line”, “pick”"),
        ({"slide": 'ask = { kind = "line" }'}, "takes “line”, “pick”"),
        ({"slide": 'ask = "line"', "page": "regression"}, "It takes: pick, number, choice"),
        ({"slide": 'ask = "line"', "zh": 'ask = ["a", "b"]'}, "“ask” is given twice"),
        ({"slide": 'ask = ["a"]'}, "2 to 6 choices, and has 1"),
        ({"slide": f"ask = {list(range(7))}"}, "2 to 6 choices, and has 7"),
        ({"slide": 'ask = ["a", " "]'}, "Choice 2 is empty"),
        ({"slide": 'ask = ["a", ["b"]]'}, "text in quotes"),
        ({"slide": f'ask = ["a", "{"b" * 201}"]'}, "at most 200"),
        ({"slide": r'ask = ["a", "$\frac12$"]'}, "single quotes"),
        ({"slide": "ask = [1, 2]", "zh": "ask = [1, 2, 3]"}, "have 2, 3"),
        ({"slide": 'ask = ["a", "b"]\nright = 0'}, "from 1 to 2"),
        ({"slide": 'ask = ["a", "b"]\nright = true'}, "from 1 to 2"),
        ({"slide": "ask = [2, 3, 4]\nright = 3"}, "a position or a choice"),
        ({"slide": 'ask = "pick"\nright = 1'}, "“right” needs"),
        ({"slide": 'ask = "number"\ntolerance = 1'}, "“tolerance” needs"),
        ({"slide": 'ask = "number"\nright = nan'}, "takes a number"),
        ({"slide": 'ask = "number"\nright = "1,000"'}, "thousands or decimals"),
        ({"slide": 'ask = "number"\nright = 1\ntolerance = -1'}, "negative"),
    ],
)
def test_the_rest_is_refused_with_its_slide_and_cause(typed, cause):
    with pytest.raises(DataError, match=f"Slide 1: .*{cause}"):
        read(**typed)


def test_a_page_takes_the_kinds_that_its_plot_can_show():
    plotted = {
        page: set(kinds_on(page, CATALOGUE)) - {"number", "choice"} for page in CATALOGUE.tasks
    }
    assert plotted["perceptron"] == {"line", "pick", "draw"}
    assert plotted["one_class"] == {"pick", "draw"}
    assert plotted["ranking"] == plotted["regression"] == {"pick"}
    assert plotted["digits"] == plotted["text"] == set()


def test_a_slide_with_no_question_is_written_and_stored_as_before():
    session = Session("author")
    session.apply(c.Borrow(["hinge"], "a"))
    assert "ask" not in kept(session.work.shelf)["draft"]["slides"][0]
    assert "\nask" not in files.canonical(session.work.shelf.draft)


def test_a_question_goes_with_a_slide_that_is_added_borrowed_or_copied():
    session = Session("lessons/nu")
    for change in (c.AddSlide("a"), c.Borrow(["nu"], "b"), c.Copy("b", "c")):
        session.apply(change)
    assert asks(session.work.shelf.draft) == [Ask("number", {}, 27, 3)] * 3


def typing(**fields):
    session = Session("author")
    session.apply(c.Borrow(["hinge"], "a"))
    form = {"kind": "choice", "choices": {}, "right": 0, "number": "", "tolerance": ""} | fields
    session.apply(c.SetAsk("a", form))
    return session, form


@pytest.mark.parametrize(
    ("fields", "ask", "note"),
    [
        ({"choices": {"en": ["a ", ""]}}, None, "at least two"),
        ({"choices": {"en": ["a", "b"]}, "right": 3}, None, "Choice 3 is empty"),
        ({"choices": {"en": ["a", "b" * 201]}}, None, "at most 200"),
        ({"choices": {"en": ["a", " ", "b"]}, "right": 3}, Ask("choice", AB, 2), ""),
        ({"choices": {"de": ["a", "b"]}}, Ask("choice", {"de": ("a", "b")}), ""),
        ({"kind": "number", "number": "1/"}, None, "“Right answer” takes a number"),
        ({"kind": "number", "number": "1/4"}, Ask("number", {}, 0.25), "Read as 0.25."),
        ({"kind": "number", "tolerance": "1"}, Ask("number"), ""),
        ({"kind": "", "choices": {"en": ["a", "b"]}}, None, ""),
    ],
)
def test_the_draft_keeps_what_was_typed_and_hands_out_only_what_is_whole(fields, ask, note):
    session, form = typing(**fields)
    assert note in cards.authoring(session)["askNote"]
    shelf = restored(json.loads(json.dumps(kept(session.work.shelf))), CATALOGUE)
    assert (shelf.unread, shelf.draft.slides[0].form, asks(shelf.draft)) == ((), form, [ask])
    survives(shelf.draft)


def test_choices_count_in_a_shelfs_size():
    empty, full = (typing(choices={"en": [text] * 6})[0].work.shelf for text in ("", "a" * 200))
    assert full.size - empty.size == 1200
