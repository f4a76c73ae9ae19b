"""A visitor's own decks: the draft that they write, and those that they have opened."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self, TypedDict

from svmviz.caching import cached_property
from svmviz.core import limits, scenes
from svmviz.core.documents import damaged
from svmviz.decks import slides as decks
from svmviz.decks.files import canonical
from svmviz.decks.lessons import Lesson
from svmviz.decks.parts import SHOWN
from svmviz.decks.slides import PARTS, Deck, Slide

DRAFT = "draft"
MOST_OPENED, MOST_EARLIER = 3, 20
SLIDE_OVERHEAD = 4000  # bytes of a file that are neither a slide's text nor its scene, at most

MOST_ARRIVING = 5 * limits.SHELF_BYTES // 2  # JSON within JSON may be twice as long


class Unread(TypedDict):
    """A stored slide that could not be read. It is kept as it was, and tried again."""

    content: str
    cause: str


@dataclass(frozen=True, eq=False)
class Shelf:
    draft: Deck = field(default_factory=Deck)
    deleted: tuple[tuple[tuple[int, Slide], ...], ...] = ()  # each time's slides, and their places
    opened: Mapping[str, Deck] = field(default_factory=dict)
    earlier: Mapping[str, str] = field(default_factory=dict)  # scenes for Undo, by fingerprint
    unread: tuple[Unread, ...] = ()
    aside: tuple[Mapping[str, str] | None, ...] = ()  # titles that made room; None for Undo's
    arriving: tuple[bytes, ...] = ()  # the pieces so far of a file, or of the browser's copy

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        return {
            f"{key}.{slide.name}": Lesson(f"{key}.{slide.name}", slide, deck)
            for key, deck in {**self.opened, DRAFT: self.draft}.items()
            for slide in deck.slides
        }

    @property
    def size(self) -> int:
        slides = [slide for deck in (self.draft, *self.opened.values()) for slide in deck.slides]
        slides += [slide for group in self.deleted for _position, slide in group]
        texts = [*self.earlier.values(), *(one["content"] for one in self.unread)]
        return sum(slide.size for slide in slides) + sum(len(text.encode()) for text in texts)

    def bounded(self) -> Self:
        """Older decks make room first, since they have files. The draft and the latest stay."""
        shelf = replace(self, aside=())
        while shelf.size > limits.SHELF_BYTES:
            title = None
            if len(shelf.opened) > 1:
                (_key, oldest), *others = shelf.opened.items()
                shelf, title = replace(shelf, opened=dict(others)), oldest.title
            elif shelf.earlier:
                shelf = replace(shelf, earlier=dict(list(shelf.earlier.items())[1:]))
            elif shelf.deleted:
                shelf = replace(shelf, deleted=shelf.deleted[1:])
            else:
                break
            shelf = replace(shelf, aside=(*shelf.aside, title))
        return shelf

    def receiving(self, start: int, piece: bytes) -> Self:
        before = self.arriving if start else ()
        if sum(map(len, before)) != start or start + len(piece) > MOST_ARRIVING:
            raise damaged("deck")
        return replace(self, arriving=(*before, piece))

    def opening(self, deck: Deck) -> tuple[Self, str]:
        """Also the name of the deck's first lesson."""
        key = decks.digest(canonical(deck).encode())
        others = [item for item in self.opened.items() if item[0] != key][1 - MOST_OPENED :]
        shelf = replace(self, opened=dict([*others, (key, deck)]))
        return shelf.bounded(), f"{key}.{deck.slides[0].name}"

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
        return replace(self, draft=replace(self.draft, title=decks.title_from(title)), aside=())

    def altered(self, name: str, alter: Callable[[Slide], Slide]) -> Self:
        return self._holding([alter(s) if s.name == name else s for s in self.draft.slides])

    def written(self, name: str, language: str, part: str, text: str) -> Self:
        def write(slide: Slide) -> Slide:
            parts = {**slide.texts.get(language, dict.fromkeys(PARTS, "")), part: text}
            return replace(slide, texts=decks.texts_from({**slide.texts, language: parts}))

        return self.altered(name, write)

    def showing(self, name: str, controls: list[str] | None, catalogue: scenes.Catalogue) -> Self:
        chosen = decks.names_from(controls, "controls", catalogue.settings)
        return self.altered(name, lambda slide: replace(slide, controls=chosen))

    def with_parts(self, name: str, shows: list[str] | None) -> Self:
        chosen = decks.names_from(shows, "shows", SHOWN)
        if chosen is None:  # the editor's one way to be rid of what a borrowed slide hides
            return self.altered(name, lambda slide: replace(slide, shows=None, hides=(), keeps=()))
        return self.altered(name, lambda slide: replace(slide, shows=chosen))

    def with_scene(self, name: str, scene: scenes.Scene) -> Self:
        old = {s.fingerprint[0]: scenes.to_json(s.scene) for _k, s in self._named([name])}
        earlier = [*(item for item in self.earlier.items() if item[0] not in old), *old.items()]
        earlier = earlier[-MOST_EARLIER:]
        while sum(len(text) for _key, text in earlier) > limits.FILE_BYTES:
            del earlier[0]
        shelf = replace(self, earlier=dict(earlier))
        return shelf.altered(name, lambda slide: replace(slide, scene=scene))

    def moved(self, name: str, position: int) -> Self:
        slides = list(self.draft.slides)
        for k, _slide in self._named([name]):
            slides.insert(position, slides.pop(k))
        return self._holding(slides)

    def copied(self, name: str, new_name: str) -> Self:
        for k, slide in self._named([name]):
            return self.adding([slide], new_name, k + 1)
        return self

    def without(self, names: Collection[str]) -> Self:
        deleted = (*self.deleted, *filter(None, [self._named(names)]))
        while sum(map(len, deleted)) > decks.MOST_SLIDES:
            deleted = deleted[1:]
        rest = [slide for slide in self.draft.slides if slide.name not in names]
        return replace(self, deleted=deleted, earlier=self.earlier if rest else {})._holding(rest)

    def undeleted(self) -> Self:
        slides = list(self.draft.slides)
        for position, slide in self.deleted[-1] if self.deleted else ():
            slides.insert(position, slide)
        return replace(self, deleted=self.deleted[:-1])._holding(slides)

    def _named(self, names: Collection[str]) -> tuple[tuple[int, Slide], ...]:
        return tuple((k, slide) for k, slide in enumerate(self.draft.slides) if slide.name in names)

    def _holding(self, slides: list[Slide]) -> Self:
        texts = json.dumps([(slide.texts, slide.form) for slide in slides])
        size = len(texts) + sum(slide.fingerprint[1] + SLIDE_OVERHEAD for slide in slides)
        decks.check_size(len(slides), size)
        return replace(self, draft=replace(self.draft, slides=tuple(slides))).bounded()
