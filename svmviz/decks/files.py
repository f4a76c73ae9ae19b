"""Decks as TOML files and links. The format is described in docs/formats.md and opens for ever."""

import json
import re
import tomllib
from collections.abc import Mapping
from io import BytesIO, TextIOWrapper
from typing import Any

from svmviz.core import scenes
from svmviz.core.documents import damaged
from svmviz.core.errors import DataError
from svmviz.core.scenes import Catalogue
from svmviz.decks import asking
from svmviz.decks import slides as decks
from svmviz.decks.slides import Deck, Slide, blaming
from svmviz.locale import N_, _

VERSION = 1
SLIDE = re.compile(r"^[ \t]*\[\[ *slide *\]\]", re.MULTILINE)
# In double quotes, TOML reads the start of \beta, \frac, \rho, \theta and \nu as a control code.
SWALLOWED = re.compile(r"[\b\f\r][a-z]|\t(heta|au|imes|ext|op|ilde|frac|o)\b|\n(u|abla|eq)\b")
CONTROL = re.compile(r"\\([btnfr]|u000[89acd])")  # in either of its spellings
SPELLED_OUT = {json.dumps(code)[1:-1]: f"\\u{ord(code):04x}" for code in "\b\t\n\f\r"}
# The first release wrote no such line, which is how its files are told from edited ones.
HEADER = "# An svmviz deck. Put text that has a backslash in single quotes, as in '$\\beta$'.\n"
BACKSLASH = N_("Put text that has a backslash in single quotes, as in '$\\beta$'.")
TOO_LARGE = N_(
    "This deck is too large for a link, which holds {characters:,} characters and "
    "{megabytes} MB unpacked. Use the deck's file instead."
)


def from_toml(content: bytes, catalogue: Catalogue) -> Deck:
    source = _decoded(content)
    deck = _deck(source, catalogue)
    try:
        _check_formulas(deck, source)
    except DataError:
        # The first release wrote a new line before "u" just as a teacher mistypes \nu.
        if CONTROL.sub("", source) != CONTROL.sub("", canonical(deck)):
            raise
    return deck


def _deck(source: str, catalogue: Catalogue) -> Deck:
    document = _parsed(source)
    if not document:
        raise DataError(_("The file is empty."))
    if "scene" in document or document.keys().isdisjoint({"slide", "version"}):
        return _single_lesson(document, catalogue)
    version, listed = document.get("version"), document.get("slide")
    if type(version) is not int or version < 1:
        raise DataError(_("A deck starts with the line “version = 1”."))
    if version > VERSION:
        raise DataError(_("This deck was saved by a newer svmviz. Upgrade to open it."))
    decks.refuse_others(document, ("version", "title", "slide"))
    if not (isinstance(listed, list) and listed):
        raise DataError(_("This deck has no slides. Each starts with the line “[[slide]]”."))
    decks.check_size(slides=len(listed))
    slides: dict[str, Slide] = {}
    for number, entry in enumerate(listed, 1):
        with blaming(_("Slide {number}").format(number=number)):
            slide = decks.slide_from(entry, str(number), catalogue)
            if slides.setdefault(slide.name, slide) is not slide:
                raise DataError(_("An earlier slide has the same “name”."))
    decks.check_size(size=sum(slide.fingerprint[1] for slide in slides.values()))  # links unpack
    return Deck(decks.title_from(document.get("title", {})), tuple(slides.values()))


def to_toml(deck: Deck) -> str:
    return HEADER + canonical(deck)


def canonical(deck: Deck) -> str:
    """The file without its comment."""
    tables = [_table("", {"version": VERSION, "title": deck.title or None})]
    for slide in deck.slides:
        chosen = {"controls": slide.controls, "shows": slide.shows}  # even if it is nothing
        rest = {key: getattr(slide, key) or None for key in ("table", "reveals", "hides", "keeps")}
        asked, lists = asking.fields_of(slide.ask, next(iter(slide.texts), ""))
        tables.append(_table("[[slide]]", chosen | rest | asked))
        for code, text in slide.texts.items():
            tables.append(_table(f"[slide.{code}]", {**text, "ask": lists.get(code)}))
        tables.append(_table("[slide.scene]", scenes.to_document(slide.scene)))
    return "\n".join(tables).lstrip()


def to_link(deck: Deck) -> str:
    """The value of the `deck` query parameter."""
    return scenes.packed(canonical(deck).encode(), _(TOO_LARGE))


def from_link(link: str, catalogue: Catalogue) -> Deck:
    return _deck(_decoded(scenes.unpacked(link, _(TOO_LARGE))), catalogue)


def _decoded(content: bytes) -> str:
    decks.check_size(size=len(content))
    try:
        return TextIOWrapper(BytesIO(content), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise DataError(_("This is not UTF-8 text. Save it as UTF-8 and try again.")) from error


def _parsed(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = _("This is not valid TOML: {cause}.").format(cause=str(error)[:200])
        found = re.search(r"at line (\d+)", str(error))
        lines = text.split("\n")[: int(found[1]) if found else None]
        quoted = (c if c.isprintable() else f"[U+{ord(c):04X}]" for c in lines[-1][:60])
        cause += f" “{''.join(quoted)}”" if found else ""
        cause += f" {_(BACKSLASH)}" if "\\" in lines[-1] else ""
        if number := len(SLIDE.findall("\n".join(lines))):
            with blaming(_("Slide {number}").format(number=number)):
                raise DataError(cause) from error
        raise DataError(cause) from error


def _single_lesson(document: dict[str, Any], catalogue: Catalogue) -> Deck:
    """The first release's form, which has no version and lets unknown parts pass."""
    if "slide" in document:
        raise damaged("slide.scene")
    own = {
        key: value
        for key, value in document.items()
        if key in (*decks.FIELDS[1:], *asking.FIELDS)
        or (decks.LANGUAGE.fullmatch(key) and isinstance(value, dict))
    }
    slide = decks.slide_from(own, "1", catalogue)
    return Deck({code: text["title"] for code, text in slide.texts.items()}, (slide,))


def _check_formulas(deck: Deck, source: str) -> None:
    """A control code is meant if the file holds the code itself, or spells it as we do."""
    typed = _swallowed([source])
    for number, slide in enumerate(deck.slides, 1):
        for code, texts in slide.texts.items():
            choices = slide.ask.choices.get(code, ()) if slide.ask else ()
            for part, text in [*texts.items(), *(("ask", choice) for choice in choices)]:
                if _swallowed(text.split("$")[1:-1:2]) - typed and _value(text) not in source:
                    where = _("Slide {number}").format(number=number)
                    with blaming(where), blaming(f"{code}.{part}"):
                        raise DataError(_(BACKSLASH))


def _swallowed(texts: list[str]) -> set[str]:
    return {match[0] for text in texts for match in SWALLOWED.finditer(text)}


def _table(header: str, values: Mapping[str, Any]) -> str:
    lines = (f"{key} = {_value(value)}\n" for key, value in values.items() if value is not None)
    return f"{header}\n{''.join(lines)}"


def _value(value: Any) -> str:
    """As a teacher would type it: a column on one line, and LaTeX with single backslashes."""
    if isinstance(value, Mapping):
        return "{{ {} }}".format(", ".join(f"{key} = {_value(v)}" for key, v in value.items()))
    if isinstance(value, tuple):
        return f"[{','.join(map(_value, value))}]"
    if isinstance(value, str) and "\\" in value and not re.search("'''|[\0-\b\v-\x1f\x7f]", value):
        return f"'''\n{value}'''" if "\n" in value or "'" in value else f"'{value}'"
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("\x7f", "\\u007f")
    if isinstance(value, str) and _swallowed(value.split("$")[1:-1:2]):
        return re.sub(r"\\.", lambda m: SPELLED_OUT.get(m[0], m[0]), text)
    return text
