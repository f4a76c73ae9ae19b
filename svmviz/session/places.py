"""Where a visitor can be."""

from dataclasses import dataclass
from typing import Any

from svmviz.core.documents import damaged
from svmviz.decks.lessons import Lesson
from svmviz.decks.shelf import DRAFT, Shelf
from svmviz.experiments.catalogue import AUTHOR, EXPERIMENTS, LESSONS, STORY, lessons, story
from svmviz.experiments.experiment import Experiment


@dataclass(frozen=True)
class Place:
    """A page, or a lesson on one: "kernel_svm", "lessons/xor" or "author/draft.k3x"."""

    at: str
    experiment: Experiment[Any]
    lesson: Lesson | None = None

    @classmethod
    def of(cls, at: str, shelf: Shelf) -> "Place":
        """A lesson that is not there gives way to the first that is."""
        route, _slash, name = at.partition("/")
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
        return self.experiment.board if self.at in EXPERIMENTS else self.at


def lessons_at(route: str, shelf: Shelf) -> dict[str, Lesson]:
    if route == AUTHOR.name:
        return {name: one for name, one in shelf.lessons.items() if name.startswith(f"{DRAFT}.")}
    if route == STORY.name:
        return story() or lessons()[0]
    return lessons()[0] | shelf.lessons if route == LESSONS.name else {}


def has_gone(at: str, shelf: Shelf) -> bool:
    route, _slash, name = at.partition("/")
    return bool(name) and name not in lessons_at(route, shelf)
