"""Where a visitor can be, and what their changes to a deck mean there."""

import base64
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from svmviz.core.documents import damaged
from svmviz.core.scenes import Scene
from svmviz.decks import files as deck_files
from svmviz.decks.lessons import Lesson
from svmviz.decks.shelf import DRAFT, Shelf
from svmviz.decks.slides import PARTS, Slide, blaming
from svmviz.experiments.catalogue import AUTHOR, CATALOGUE, EXPERIMENTS, LESSONS, lessons
from svmviz.experiments.experiment import Experiment
from svmviz.locale import _, language


@dataclass(frozen=True)
class Place:
    """A page, or a lesson on one: "kernel_svm", "lessons/xor" or "author/draft.k3x"."""

    at: str
    experiment: Experiment[Any]
    lesson: Lesson | None = None

    @classmethod
    def of(cls, at: Any, shelf: Shelf) -> "Place":
        """A lesson that is not there gives way to the first that is."""
        route, _slash, name = str(at).partition("/")
        if known := lessons_at(route, shelf):
            lesson = known.get(name) or next(iter(known.values()))
            return cls(f"{route}/{lesson.name}", EXPERIMENTS[lesson.scene.page], lesson)
        if route == AUTHOR.name:
            return cls(route, EXPERIMENTS["home"])
        if at not in EXPERIMENTS:
            raise damaged("page")
        return cls(at, EXPERIMENTS[at])

    @property
    def route(self) -> str:
        return self.at.partition("/")[0]

    @property
    def board(self) -> str:
        """Each lesson has its own, which leaves the visitor's drawing alone."""
        if self.lesson:
            return f"{self.at}@{self.lesson.slide.fingerprint[0]}"
        return self.experiment.board if self.at in EXPERIMENTS else self.at


def lessons_at(route: str, shelf: Shelf) -> dict[str, Lesson]:
    if route == AUTHOR.name:
        return {name: one for name, one in shelf.lessons.items() if name.startswith(f"{DRAFT}.")}
    return lessons()[0] | shelf.lessons if route == LESSONS.name else {}


def shelved(
    shelf: Shelf, place: Place, edit: Mapping[str, Any], shown: Callable[[], Scene]
) -> tuple[Shelf, str]:
    """The shelf after an edit made at this place, and where that leads, if anywhere."""
    lesson = place.lesson
    match edit["does"]:
        case "add":
            texts = dict.fromkeys(PARTS, "") | {"title": _(place.experiment.title)}
            slide = lesson.slide if lesson else Slide("", {language(): texts}, shown())
            return shelf.adding([replace(slide, scene=shown())], edit["name"]), ""
        case "open" | "import":
            with blaming(str(edit["file"])[:100]):
                deck = deck_files.from_toml(base64.b64decode(edit["content"]), CATALOGUE)
            if edit["does"] == "open":
                shelf, first = shelf.opening(deck)
                return shelf, f"{LESSONS.name}/{first}"
        case "borrow":
            known = lessons_at(LESSONS.name, shelf)
            if not (chosen := [known[name] for name in edit["lessons"] if name in known]):
                return shelf, ""
            title = chosen[0].deck.title if len(chosen) > 1 else {}
            deck = replace(chosen[0].deck, title=title, slides=tuple(one.slide for one in chosen))
        case "scene":
            return shelf.edited({**edit, "scene": shown()}, CATALOGUE), ""
        case _:
            return shelf.edited(edit, CATALOGUE), ""
    shelf = shelf if any(shelf.draft.title.values()) else shelf.titled(deck.title)
    return shelf.adding(deck.slides, edit["name"]), f"{AUTHOR.name}/{DRAFT}.{edit['name']}"
