"""Decks of slides, and the checks on whatever claims to be one. See docs/formats.md."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, Self

from svmviz.caching import cached_property
from svmviz.core import limits, scenes
from svmviz.core.changes import AskForm
from svmviz.core.documents import damaged, mapping, settings_from
from svmviz.core.errors import DataError
from svmviz.core.points import Value
from svmviz.core.scenes import Catalogue, Scene
from svmviz.core.setting_kinds import is_text
from svmviz.decks import asking, parts
from svmviz.decks.asks import MOST_CHOICES, Ask
from svmviz.locale import _, language

MOST_SLIDES, MOST_LANGUAGES, LONGEST_TEXT = 50, 10, 10_000
PARTS = ("title", "question", "task", "answer")
FIELDS = ("name", "scene", "controls", "table", "reveals", "shows", "hides", "keeps", "fact")
LANGUAGE = re.compile(r"[a-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,2}")
NAME = re.compile(r"[\w-]{1,60}")


@dataclass(frozen=True)
class Slide:
    name: str
    texts: Mapping[str, Mapping[str, str]]  # by language, then by part
    scene: Scene
    controls: tuple[str, ...] | None = None  # None leaves the choice to svmviz, as for `shows`
    table: bool = False  # presents the comparison with scikit-learn
    reveals: Mapping[str, Value] = field(default_factory=dict)  # set along with the answer
    shows: tuple[str, ...] | None = None
    hides: tuple[str, ...] = ()
    keeps: tuple[str, ...] = ()  # settings, as the reader left them on the slide before
    ask: Ask | None = None
    typed: AskForm | None = None  # in the editor. While that is half written, `ask` is None

    def text(self, part: str) -> str:
        return translated({code: text[part] for code, text in self.texts.items()})

    @property
    def form(self) -> AskForm | None:
        return self.typed or (asking.form_of(self.ask) if self.ask else None)

    def asking(self, form: AskForm, catalogue: Catalogue) -> Self:
        lists = form["choices"].values()
        typed = [
            form["kind"],
            form["number"],
            form["tolerance"],
            *(c for one in lists for c in one),
        ]
        for text in typed:
            _text(text, "ask")
        if max([form["right"], *map(len, lists)]) > MOST_CHOICES or form["right"] < 0:
            raise damaged("ask")
        # A file keeps a language's choices with its other texts.
        new = {code: dict.fromkeys(PARTS, "") for code in form["choices"] if code not in self.texts}
        texts, ask = texts_from({**self.texts, **new}), None
        with suppress(DataError):
            ask = asking.finished(form, texts, asking.kinds_on(self.scene.page, catalogue))
        return replace(self, texts=texts, ask=ask, typed=form)

    @cached_property
    def fingerprint(self) -> tuple[str, int]:
        """A name for the scene, and its size in bytes."""
        content = scenes.to_json(self.scene).encode()
        return digest(content), len(content)

    @cached_property
    def size(self) -> int:
        """In bytes, stored or in memory: a recipe is short, and its points are many."""
        words = sum(len(text) for parts in self.texts.values() for text in parts.values())
        words += len(json.dumps(self.form, ensure_ascii=False)) if self.form else 0
        return words + max(self.fingerprint[1], 2 * self.scene.points.X.nbytes)


@dataclass(frozen=True)
class Deck:
    title: Mapping[str, str] = field(default_factory=dict)  # by language
    slides: tuple[Slide, ...] = ()


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def translated(texts: Mapping[str, str]) -> str:
    """In the visitor's language if it is written in that, and else in its first."""
    own = [text for code, text in texts.items() if re.split("[-_]", code)[0] == language()]
    return next(filter(None, [*own, *texts.values()]), "")


def check_size(slides: int = 0, size: int = 0) -> None:
    if slides > MOST_SLIDES:
        message = _("A deck holds at most {limit} slides, and this would have {count:,}.")
        raise DataError(message.format(limit=MOST_SLIDES, count=slides))
    if size > limits.FILE_BYTES:
        message = _("A deck holds at most {limit} MB.")
        raise DataError(message.format(limit=limits.FILE_BYTES // limits.MEGABYTE))


@contextmanager
def blaming(where: str) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise DataError(_("{where}: {cause}").format(where=where, cause=error)) from error


def slide_from(document: Any, name: str, catalogue: Catalogue) -> Slide:
    document = mapping(document, "slide")
    codes = [key for key in document if LANGUAGE.fullmatch(key)]
    if "ask" in codes and not (isinstance(document["ask"], dict) and "title" in document["ask"]):
        codes.remove("ask")  # it is spelled like a language
    refuse_others(document, (*FIELDS, *asking.FIELDS, *(codes or ["en"])))
    texts = texts_from({code: document[code] for code in codes} or {"en": {}})
    name, table = document.get("name", name), document.get("table", False)
    if not (isinstance(name, str) and NAME.fullmatch(name)):
        raise DataError(_("The part “name” takes up to 60 letters, digits and hyphens."))
    if not isinstance(table, bool):
        raise damaged("table")
    with blaming("reveals"):
        reveals = settings_from(document.get("reveals", {}), catalogue.settings)
    scene = scene_from(document.get("scene"), catalogue)
    return Slide(
        name,
        texts,
        scene,
        names_from(document.get("controls"), "controls", catalogue.settings),
        table,
        reveals,
        names_from(document.get("shows"), "shows", parts.SHOWN),
        names_from(document.get("hides"), "hides", parts.HIDDEN) or (),
        names_from(document.get("keeps"), "keeps", catalogue.settings) or (),
        asking.ask_from(document, codes, asking.kinds_on(scene.page, catalogue)),
    )


def scene_from(scene: Any, catalogue: Catalogue) -> Scene:
    if not isinstance(scene, str | dict):
        raise damaged("scene")
    with blaming("scene"):
        if isinstance(scene, dict):
            return scenes.from_document(scene, catalogue)
        link = scene.partition("scene=")[2].partition("&")[0]  # from Share
        return scenes.from_link(link.strip(), catalogue)


def texts_from(texts: Mapping[str, Any]) -> dict[str, dict[str, str]]:
    return {
        code: {
            part: _text(mapping(texts[code], code).get(part), f"{code}.{part}") for part in PARTS
        }
        for code in _languages(texts)
    }


def title_from(title: Any) -> dict[str, str]:
    titles = {"en": title} if isinstance(title, str) else mapping(title, "title")
    return {code: _text(titles[code], "title") for code in _languages(titles)}


def names_from(names: Any, part: str, known: Iterable[str]) -> tuple[str, ...] | None:
    if names is None:
        return None
    if not (isinstance(names, list) and all(isinstance(name, str) for name in names)):
        raise damaged(part)
    with blaming(part):
        refuse_others(dict.fromkeys(names), tuple(sorted(known)))
    return tuple(dict.fromkeys(names))


def refuse_others(document: Mapping[str, Any], known: tuple[str, ...]) -> None:
    for key in document:
        if key not in known:
            message = _("“{name}” is not known here. There are: {names}.")
            raise DataError(message.format(name=key[:40], names=", ".join(known)))


def _languages(texts: Mapping[str, Any]) -> list[str]:
    if len(texts) > MOST_LANGUAGES or not all(map(LANGUAGE.fullmatch, texts)):
        message = _("Use up to {limit} languages, each named by a code such as en, de or pt-BR.")
        raise DataError(message.format(limit=MOST_LANGUAGES))
    return list(texts)


def _text(text: Any, part: str) -> str:
    if isinstance(text, str) and len(text) > LONGEST_TEXT:
        message = _("The part “{part}” holds at most {limit:,} characters.")
        raise DataError(message.format(part=part, limit=LONGEST_TEXT))
    if not is_text(text, LONGEST_TEXT):
        raise damaged(part)
    return str(text)
