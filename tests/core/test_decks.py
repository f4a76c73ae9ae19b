"""Decks as files and links, and their text as a harmless tree."""

import json
import random
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest

from svmviz.core import scenes
from svmviz.core.errors import DataError
from svmviz.decks import files as deck_files
from svmviz.decks import markup
from svmviz.decks.markup import rendered
from svmviz.decks.slides import PARTS, Deck
from svmviz.experiments.catalogue import CATALOGUE, lessons

FIXTURES = Path(__file__).parents[1] / "fixtures"
DECK = (FIXTURES / "deck-v1.toml").read_text(encoding="utf-8")


def read(text):
    return deck_files.from_toml(text.encode(), CATALOGUE)


def contents(deck):
    return deck.title, [
        (s.texts, s.controls, s.table, s.reveals, scenes.to_json(s.scene)) for s in deck.slides
    ]


def test_a_deck_of_version_1_opens_as_windows_saves_it_too():
    deck = read(DECK)
    first, second = deck.slides
    assert deck.title == {"en": "Margins", "de": "Ränder"}
    assert (first.name, first.controls, first.scene.step) == ("three-points", ("C",), 0)
    assert first.texts["de"]["answer"] == r"Er ist $2\sqrt{2}$ breit."
    assert (second.table, second.reveals, len(second.scene.points)) == (True, {"C": 0.5}, 20)
    assert contents(read("\ufeff" + DECK.replace("\n", "\r\n"))) == contents(deck)


def test_a_single_lesson_opens_in_any_one_language():
    text = (FIXTURES / "lesson-v1.toml").read_text(encoding="utf-8")
    text = text[text.index("[zh]") :].replace("[zh]", "[pt-BR]")
    (slide,) = read(text).slides
    assert (slide.text("title"), slide.scene.settings["C"]) == ("一个离群点与 C", 1000)


@pytest.mark.parametrize(
    "text",
    [
        r"$\beta$",
        "it's $\\nu$\n\n'",
        "'''\\",
        '"\t\x7f\0😀',
        "\n\\\n",
        "\\\r\n[[slide]]",
        "",
        "$f = w \\cdot\nu + b$",
        "\\" + "\n[[slide]]" * 51,
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_any_text_survives_a_file_and_a_link(text):
    slide = replace(read(DECK).slides[0], texts={"en": dict.fromkeys(PARTS, text)})
    deck = Deck({"en": text}, (slide,))
    assert contents(read(deck_files.to_toml(deck))) == contents(deck)
    assert contents(deck_files.from_link(deck_files.to_link(deck), CATALOGUE)) == contents(deck)


PIECES = [
    *"$$$\n\n\\'\"\t\r\b\f\0\x7f\x85\u2028\ufeff #u是",
    "\nu",
    "\theta",
    "\beta",
    r"\nu",
    "'" * 3,
]


def awkward_deck(seed):
    rng = random.Random(seed)

    def text():
        pieces = rng.sample(PIECES, 6)  # A few at a time, so that every way of quoting is met.
        return "{0}{1}{0}".format(rng.choice(["", "$"]), "".join(rng.choices(pieces, k=8)))

    texts = {code: {part: text() for part in PARTS} for code in ("en", "zh")}
    return Deck({"en": text()}, (replace(read(DECK).slides[0], texts=texts),))


def test_random_text_survives_a_file_a_link_and_an_edit_elsewhere_in_the_file():
    for seed in range(200):
        deck = awkward_deck(seed)
        file, link = deck_files.to_toml(deck), deck_files.to_link(deck)
        assert contents(read(file)) == contents(read(file + "# mine")) == contents(deck)
        assert contents(deck_files.from_link(link, CATALOGUE)) == contents(deck)


def test_awkward_text_opens_as_the_first_release_wrote_it():
    """Commit 4578e99 wrote these, and refused them itself."""
    for written in json.loads((FIXTURES / "awkward-decks-v1.json").read_text(encoding="utf-8")):
        for deck in (read(written["file"]), deck_files.from_link(written["link"], CATALOGUE)):
            assert deck.slides[0].texts == written["texts"]


@pytest.mark.parametrize("command", [r"\beta", r"\nu", r"\theta", r"\rho"])
def test_a_backslash_typed_into_a_downloaded_file_is_explained(command):
    file = deck_files.to_toml(read(DECK))
    with pytest.raises(DataError, match=r"Slide 2: en\.question: .*single quotes"):
        read(file.replace("Which agree?", f"${command}$"))


@pytest.mark.parametrize("quotes", ["'" * 3, '"' * 3])
def test_a_typed_formula_may_go_on_in_a_new_line(quotes):
    deck = read(DECK.replace('"Which agree?"', f"{quotes}$f = w +\nu$ {quotes}"))
    assert deck.slides[1].texts["en"]["question"] == "$f = w +\nu$ "


def test_each_built_in_deck_survives_a_link():
    for deck in {id(one.deck): one.deck for one in lessons()[0].values()}.values():
        assert contents(deck_files.from_link(deck_files.to_link(deck), CATALOGUE)) == contents(deck)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('answer = "SGD', 'anwser = "SGD', "Slide 2: .*en.answer"),
        ("table = true", "tabel = true", "Slide 2: “tabel” is not known"),
        ("table = true", 'table = "yes"', "Slide 2: .*“table”"),
        ("table = true", 'name = "three-points"', "Slide 2: An earlier slide"),
        ("C = 10", "C = -1", "Slide 1: scene: The setting “C”"),
        ('["C"]', '["c"]', "Slide 1: controls: “c” is not known"),
        ("C = 0.5", "D = 0.5", "Slide 2: reveals: .*'D'"),
        ('"Which agree?"', "Which agree?", "Slide 2: .*line 33.*Which agree"),
        ('"Which agree?"', r'"$\alpha$"', "Slide 2: .*single quotes"),
        ('"Which agree?"', r'"$\frac12$"', "Slide 2: en.question: .*single quotes"),
        ('"Which agree?"', r'"$\theta$"', "Slide 2: en.question: .*single quotes"),
        ("Which agree?", "x" * 10_001, "Slide 2: .*en.question.*10,000"),
        ("version = 1\ntitle", "version = 2\ntitle", "newer svmviz"),
        ("C = 10", "C =\xa010", r"Slide 1: .*C =\[U\+00A0\]10"),
        (DECK, "", "The file is empty"),
        ("version = 1\ntitle", "title", "version = 1"),
        ("[[slide]]\ntable", "[[slide]]\n" * 50 + "table", "at most 50 slides"),
        ("Margins", "x" * 20_000_000, "at most 20 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_slide_and_field(old, new, message):
    with pytest.raises(DataError, match=message):
        read(DECK.replace(old, new))


def test_another_encoding_is_named():
    with pytest.raises(DataError, match="Save it as UTF-8"):
        deck_files.from_toml(DECK.encode("cp1252"), CATALOGUE)


def flat(nodes):
    """Each element's tag and attributes, and each text."""
    for node in nodes:
        if isinstance(node, str):
            yield node
        else:
            yield node["tag"], node["attributes"]
            yield from flat(node["children"])


def test_markdown_and_latex_become_elements():
    parts = list(flat(rendered(r"**a** $\frac{\alpha}{2}$ [b](https://example.org) $5 and $6")))
    assert {"strong", "math", "mfrac", "a"} <= {p[0] for p in parts if isinstance(p, tuple)}
    assert {"α", " $5 and $6"} <= {part for part in parts if isinstance(part, str)}


@pytest.mark.parametrize(
    ("latex", "tag", "shown"),
    [
        (r"\begin{aligned} a &= b \\ c &= d \end{aligned}", "mtable", "a=bc=d"),
        (r"\arg\max", "mi", "arg\u2061max"),
        (r"\cancel{x}+y", "menclose", "x+y"),
        (r"\text{<b>\&lt; \textbf{a} b}", "b", "<b>&lt;\xa0a\xa0b"),
        (r"\sum_{\substack{i \\ j}} \mbox{a}", "mtable", "∑ija"),
    ],
)
def test_a_formula_shows_its_maths_and_keeps_its_text(latex, tag, shown):
    parts = list(flat(rendered(f"${latex}$")))
    assert tag in [part[0] for part in parts if isinstance(part, tuple)]
    assert "".join(part for part in parts if isinstance(part, str)) == shown


@pytest.mark.parametrize(
    "latex", [r"\nonsense", "a & b", r"\gdef\a#1{\a{#1#1}}\a x", "{" * 9_990], ids=range(4)
)
def test_a_formula_that_cannot_be_read_says_so(latex):
    unread = ("code", {"title": "This formula cannot be read."})
    assert list(flat(rendered(f"${latex}$"))) == [("p", {}), unread, latex]


def table(columns, rows, row="x"):
    return f"{'|a' * columns}\n{'|-' * columns}\n" + f"{row}\n" * rows


@pytest.mark.parametrize(
    "text",
    [
        table(1000, 2000),
        "\n".join([table(60, 60)] * 25),
        f"[a]: https://example.org/{'a' * 5000}\n\n" + "[a] " * 1200,
        "*" * 3000 + "x" + "*" * 3000,
    ],
    ids=["short rows", "many tables", "one address cited often", "nested"],
)
def test_a_text_that_would_swell_is_shown_whole_as_typed_and_says_so(text):
    note = "This text is too large or too deeply nested to lay out, so here it is as typed."
    assert list(flat(rendered(text))) == [("p", {}), note, ("p", {}), text]


def test_the_longest_texts_of_cells_or_formulas_are_laid_out():
    assert list(flat(rendered(table(20, 240, "|1" * 20)))).count(("td", {})) == 4800
    formulas = r"So $\sum_i \alpha_i y_i K(x_i, x) + b \ge 1$. " * 215
    assert list(flat(rendered(formulas))).count("∑") == 215


def test_a_text_is_parsed_once_for_each_language_and_no_reader_can_spoil_it(monkeypatch):
    parse, text = Mock(wraps=markup.PARSER.parse), r"Once $\nonsense$"
    monkeypatch.setattr(markup.PARSER, "parse", parse)
    rendered(text).clear()
    assert "cannot be read" in str(rendered(text))
    monkeypatch.setattr("svmviz.locale._current_language", lambda: "zh")
    assert "cannot be read" not in str(rendered(text))
    assert parse.call_count == 2


def test_every_built_in_formula_can_be_read():
    slides = [lesson.deck.slides for lesson in lessons()[0].values()]
    texts = {t for deck in slides for s in deck for ts in s.texts.values() for t in ts.values()}
    assert not [text for text in texts if "cannot be read" in str(rendered(text))]


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=alert(1)><script>alert(1)</script>",
        "![x](https://example.org/x.png) [x](javascript:alert(1)) [x](//example.org)",
        r"$\href{javascript:alert(1)}{x} \style{background:url(x)}{y} \class{card}{z}$",
        r"$\text{<img src=x>} \hspace{9999em} \color{url(x)}{y}$",
        r"$\newcommand{\a}{\a\a}\a$ $\frac{$ $\left($",
        "$" + "{" * 3000 + "x" + "}" * 3000 + "$",
        ">" * 3000 + "*" * 3000 + "x" + "*" * 3000,
    ],
    ids=range(7),
)
def test_nothing_in_a_text_can_run_load_or_restyle(text):
    elements = [part for part in flat(rendered(text)) if isinstance(part, tuple)]
    assert elements
    for tag, attributes in elements:
        assert tag in ("p", "code", "blockquote") or tag.startswith("m")
        assert attributes.keys() <= {"display", "title"}
