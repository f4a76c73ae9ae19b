"""The shelf as a browser stores it, in a form that opens for ever.

Scenes can be large and seldom change, so they travel apart from the text, under their fingerprints.
"""

import json
from collections.abc import Collection
from dataclasses import replace
from typing import Any, NotRequired, TypedDict
from weakref import WeakKeyDictionary

import msgspec

from svmviz.core import limits, scenes
from svmviz.core.changes import AskForm
from svmviz.core.documents import damaged
from svmviz.core.errors import DataError
from svmviz.core.points import Value
from svmviz.decks import slides as decks
from svmviz.decks.shelf import Shelf, Unread
from svmviz.decks.slides import Deck, Slide


class KeptSlide(TypedDict):
    name: str
    texts: dict[str, dict[str, str]]
    scene: str
    controls: list[str] | None
    table: bool
    reveals: dict[str, Value]
    shows: NotRequired[list[str] | None]
    hides: NotRequired[list[str]]
    keeps: NotRequired[list[str]]
    ask: NotRequired[AskForm]


class KeptDeck(TypedDict):
    title: dict[str, str]
    slides: list[KeptSlide]


class KeptShelf(TypedDict):
    version: str
    draft: KeptDeck
    deleted: list[list[tuple[int, KeptSlide]]]
    opened: dict[str, KeptDeck]
    scenes: dict[str, str]
    earlier: NotRequired[list[str]]
    unread: NotRequired[list[Unread]]
    aside: NotRequired[list[dict[str, str] | None]]


class _StoredDeck(msgspec.Struct):
    title: Any
    slides: list[Any]


class _StoredShelf(msgspec.Struct):
    """A `KeptShelf` whose slides have yet to be checked."""

    draft: _StoredDeck
    deleted: list[list[tuple[int, Any]]]
    opened: dict[str, _StoredDeck]
    scenes: dict[str, Any]
    earlier: list[str] = msgspec.field(default_factory=list)
    unread: list[Unread] = msgspec.field(default_factory=list)


UNTOUCHED = Shelf()  # a session's first, which must never replace the browser's copy
_OUTLINES: WeakKeyDictionary[Shelf, KeptShelf] = WeakKeyDictionary()


def kept(shelf: Shelf, held: Collection[str] = ()) -> KeptShelf | str | None:
    """What a browser lacks, if it holds these versions and scenes, or else the version alone."""
    if shelf is UNTOUCHED:
        return None
    if shelf not in _OUTLINES:
        _OUTLINES[shelf] = _outline(shelf)
    if (outline := _OUTLINES[shelf])["version"] in held:
        return outline["version"]
    slides = [lesson.slide for lesson in shelf.lessons.values()]
    slides += [slide for group in shelf.deleted for _position, slide in group]
    new = {s.fingerprint[0]: s.scene for s in slides if s.fingerprint[0] not in held}
    texts = {key: text for key, text in shelf.earlier.items() if key not in held}
    return {**outline, "scenes": texts | {key: scenes.to_json(one) for key, one in new.items()}}


def _outline(shelf: Shelf) -> KeptShelf:
    def slide(one: Slide) -> KeptSlide:
        outline = KeptSlide(
            name=one.name,
            texts={code: dict(text) for code, text in one.texts.items()},
            scene=one.fingerprint[0],
            controls=None if one.controls is None else list(one.controls),
            table=one.table,
            reveals=dict(one.reveals),
            shows=None if one.shows is None else list(one.shows),
            hides=list(one.hides),
            keeps=list(one.keeps),
        )
        return {**outline, "ask": form} if (form := one.form) else outline

    def deck(one: Deck) -> KeptDeck:
        return KeptDeck(title=dict(one.title), slides=list(map(slide, one.slides)))

    outline = KeptShelf(
        version="",
        draft=deck(shelf.draft),
        deleted=[[(k, slide(one)) for k, one in group] for group in shelf.deleted],
        opened={key: deck(one) for key, one in shelf.opened.items()},
        scenes={},
        earlier=list(shelf.earlier),
        unread=list(shelf.unread),
    )
    # A cause is in the visitor's language, and two tabs may differ in that.
    content = {**outline, "unread": [one["content"] for one in shelf.unread]}
    version = decks.digest(json.dumps(content, sort_keys=True).encode())
    aside = [None if title is None else dict(title) for title in shelf.aside]
    return {**outline, "version": version, "aside": aside}


def restored(document: Any, catalogue: scenes.Catalogue) -> Shelf:
    """Whatever cannot be read is kept aside, and the rest opens."""
    try:
        return _shelf(msgspec.convert(document, _StoredShelf), catalogue)
    except (msgspec.ValidationError, DataError):
        return Shelf(unread=(Unread(content=json.dumps(document), cause=str(damaged("deck"))),))


def _shelf(stored: _StoredShelf, catalogue: scenes.Catalogue) -> Shelf:
    unread: list[Unread] = []
    room = 4 * limits.SHELF_BYTES  # far more than a browser sends, but slides may share a scene

    def read(content: str) -> list[Slide]:
        nonlocal room
        try:
            found = [_slide(content, catalogue)]
        except DataError as error:
            unread.append(Unread(content=content, cause=str(error)))
            found = []
        room -= found[0].size if found else len(content)
        if room < 0:
            raise damaged("deck")
        return found

    def slides(*listed: Any) -> list[Slide]:
        keys = (one.get("scene") if isinstance(one, dict) else None for one in listed)
        found = (stored.scenes.get(str(key)) for key in keys)
        whole = ({"slide": one, "scene": scene} for one, scene in zip(listed, found, strict=True))
        return [slide for one in whole for slide in read(json.dumps(one))]

    def deck(one: _StoredDeck) -> Deck:
        decks.check_size(slides=len(one.slides))
        try:
            title = decks.title_from(one.title)
        except DataError as error:
            title = {}
            unread.append(Unread(content=json.dumps({"title": one.title}), cause=str(error)))
        return Deck(title, tuple(slides(*one.slides)))

    draft = deck(stored.draft)
    for one in stored.unread:  # a later release may be able to
        if len(draft.slides) >= decks.MOST_SLIDES:
            unread.append(one)
            continue
        for slide in read(one["content"]):
            is_taken = any(other.name == slide.name for other in draft.slides)
            name = decks.digest(one["content"].encode()) if is_taken else slide.name
            draft = replace(draft, slides=(*draft.slides, replace(slide, name=name)))
    deleted = (tuple((k, s) for k, one in group for s in slides(one)) for group in stored.deleted)
    return Shelf(
        draft,
        tuple(filter(None, deleted)),
        {key: deck(one) for key, one in stored.opened.items()},
        {key: str(stored.scenes[key]) for key in stored.earlier if key in stored.scenes},
        tuple(unread),
    )


class _Whole(msgspec.Struct):
    slide: KeptSlide
    scene: str


def _slide(content: str, catalogue: scenes.Catalogue) -> Slide:
    try:
        whole = msgspec.json.decode(content, type=_Whole)
        scene = json.loads(whole.scene)
    except (ValueError, msgspec.MsgspecError) as error:
        raise damaged("slide") from error
    document = {key: value for key, value in whole.slide.items() if key not in ("texts", "ask")}
    slide = decks.slide_from({**document, **whole.slide["texts"], "scene": scene}, "", catalogue)
    return slide.asking(whole.slide["ask"], catalogue) if "ask" in whole.slide else slide
