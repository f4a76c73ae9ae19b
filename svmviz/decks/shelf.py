"""A visitor's own decks: the draft that they write, and those that they have opened.

The browser keeps the shelf. Scenes can be large and seldom change, so they travel apart from the
text, each under its fingerprint.
"""

import json
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypedDict

from svmviz.caching import cached_property
from svmviz.core import scenes
from svmviz.core.documents import damaged
from svmviz.core.points import Value
from svmviz.decks import slides as decks
from svmviz.decks.files import to_toml
from svmviz.decks.lessons import Lesson
from svmviz.decks.slides import PARTS, Deck, Slide

DRAFT = "draft"
MOST_OPENED = 3
SLIDE_OVERHEAD = 4000  # bytes of a file that are neither a slide's text nor its scene, at most


class KeptSlide(TypedDict):
    name: str
    texts: dict[str, dict[str, str]]
    scene: str
    controls: list[str] | None
    table: bool
    reveals: dict[str, Value]


class KeptDeck(TypedDict):
    title: dict[str, str]
    slides: list[KeptSlide]


class KeptShelf(TypedDict):
    version: str
    draft: KeptDeck
    deleted: list[list[tuple[int, KeptSlide]]]
    opened: dict[str, KeptDeck]
    scenes: dict[str, str]


@dataclass(frozen=True)
class Shelf:
    draft: Deck = field(default_factory=Deck)
    deleted: tuple[tuple[tuple[int, Slide], ...], ...] = ()  # each time's slides, and their places
    opened: Mapping[str, Deck] = field(default_factory=dict)

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        return {
            f"{key}.{slide.name}": Lesson(f"{key}.{slide.name}", slide, deck)
            for key, deck in {**self.opened, DRAFT: self.draft}.items()
            for slide in deck.slides
        }

    def opening(self, deck: Deck) -> tuple[Self, str]:
        """Also the name of the deck's first lesson."""
        key = decks.digest(to_toml(deck).encode())
        others = [item for item in self.opened.items() if item[0] != key][1 - MOST_OPENED :]
        return replace(self, opened=dict([*others, (key, deck)])), f"{key}.{deck.slides[0].name}"

    def adding(self, slides: Iterable[Slide], name: str, position: int | None = None) -> Self:
        """The first is called `name`, which the browser chose so that it can go on at once."""
        own = list(self.draft.slides)
        if not decks.NAME.fullmatch(name):
            raise damaged("name")
        if all(slide.name != name for slide in own):
            at = len(own) if position is None else position
            own[at:at] = [replace(s, name=f"{name}{k or ''}") for k, s in enumerate(slides)]
        return self._holding(own)

    def titled(self, title: Mapping[str, str]) -> Self:
        return replace(self, draft=replace(self.draft, title=decks.title_from(title)))

    def edited(self, edit: Mapping[str, Any], catalogue: scenes.Catalogue) -> Self:
        """An edit names its slide, so it does nothing once another tab has deleted that."""
        slides = list(self.draft.slides)
        named = [k for k, slide in enumerate(slides) if slide.name in edit.get("slides", ())]
        match edit["does"], named:
            case "title", _:
                return self.titled({**self.draft.title, edit["language"]: edit["text"]})
            case "undo", _ if self.deleted:
                for position, slide in self.deleted[-1]:
                    slides.insert(position, slide)
                return replace(self._holding(slides), deleted=self.deleted[:-1])
            case "delete", [_, *_]:
                deleted = (*self.deleted, tuple((k, slides[k]) for k in named))
                while sum(map(len, deleted)) > decks.MOST_SLIDES:
                    deleted = deleted[1:]
                rest = [slide for k, slide in enumerate(slides) if k not in named]
                return replace(self._holding(rest), deleted=deleted)
            case "copy", [k]:
                return self.adding([slides[k]], edit["name"], k + 1)
            case "move", [k]:
                slides.insert(edit["position"], slides.pop(k))
            case "write", [k]:
                code, texts = edit["language"], slides[k].texts
                text = {**texts.get(code, dict.fromkeys(PARTS, "")), edit["part"]: edit["text"]}
                slides[k] = replace(slides[k], texts=decks.texts_from({**texts, code: text}))
            case "controls", [k]:
                controls = decks.controls_from(edit["controls"], catalogue)
                slides[k] = replace(slides[k], controls=controls)
            case "table", [k]:
                slides[k] = replace(slides[k], table=edit["table"] is True)
            case "scene", [k]:
                slides[k] = replace(slides[k], scene=edit["scene"])
        return self._holding(slides)

    def _holding(self, slides: list[Slide]) -> Self:
        texts = json.dumps([slide.texts for slide in slides])
        size = len(texts) + sum(slide.fingerprint[1] + SLIDE_OVERHEAD for slide in slides)
        decks.check_size(len(slides), size)
        return replace(self, draft=replace(self.draft, slides=tuple(slides)))

    def kept(self, held: Collection[str] = ()) -> KeptShelf | None:
        """What a browser lacks, if it holds these versions and scenes. Nothing, if empty."""
        outline = self._outline
        if outline["version"] in held or not (self.lessons or self.deleted or self.draft.title):
            return None
        slides = [lesson.slide for lesson in self.lessons.values()]
        slides += [slide for group in self.deleted for _position, slide in group]
        new = {s.fingerprint[0]: s.scene for s in slides if s.fingerprint[0] not in held}
        return {**outline, "scenes": {key: scenes.to_json(scene) for key, scene in new.items()}}

    @cached_property
    def _outline(self) -> KeptShelf:
        def slide(one: Slide) -> KeptSlide:
            return KeptSlide(
                name=one.name,
                texts={code: dict(text) for code, text in one.texts.items()},
                scene=one.fingerprint[0],
                controls=None if one.controls is None else list(one.controls),
                table=one.table,
                reveals=dict(one.reveals),
            )

        def deck(one: Deck) -> KeptDeck:
            return KeptDeck(title=dict(one.title), slides=list(map(slide, one.slides)))

        outline = KeptShelf(
            version="",
            draft=deck(self.draft),
            deleted=[[(k, slide(one)) for k, one in group] for group in self.deleted],
            opened={key: deck(one) for key, one in self.opened.items()},
            scenes={},
        )
        return {**outline, "version": decks.digest(json.dumps(outline, sort_keys=True).encode())}


def restored(kept: KeptShelf, catalogue: scenes.Catalogue) -> Shelf:
    def slide(one: KeptSlide) -> Slide:
        document = {key: value for key, value in one.items() if key != "texts"}
        scene = json.loads(kept["scenes"][one["scene"]])
        return decks.slide_from({**document, **one["texts"], "scene": scene}, "", catalogue)

    def deck(one: KeptDeck) -> Deck:
        decks.check_size(slides=len(one["slides"]))
        return Deck(decks.title_from(one["title"]), tuple(map(slide, one["slides"])))

    deleted = tuple(tuple((k, slide(one)) for k, one in group) for group in kept["deleted"])
    return Shelf(deck(kept["draft"]), deleted, {k: deck(d) for k, d in kept["opened"].items()})
