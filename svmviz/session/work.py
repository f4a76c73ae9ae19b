"""A visitor's work, as one value."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Self

from svmviz.core import recipes
from svmviz.decks.shelf import Shelf
from svmviz.decks.storage import UNTOUCHED
from svmviz.experiments.catalogue import EXPERIMENTS
from svmviz.session import states
from svmviz.session.boards import EXAMPLE, Board, State
from svmviz.session.places import Place, has_gone
from svmviz.stage.asking import Marked
from svmviz.stage.specs import Reply


@dataclass(frozen=True)
class Work:
    wanted: str  # a place, which may be a lesson that the browser has yet to bring back
    shelf: Shelf = UNTOUCHED
    boards: Mapping[str, Board] = field(default_factory=dict)
    linked: frozenset[str] = frozenset()  # the boards that a link or a file has set
    asked: frozenset[str] = frozenset()  # of the host, until it has dealt with them
    reply: Reply | None = None  # to a submission, until the next change
    marked: Marked | None = None  # the latest answer to a slide's question

    @property
    def place(self) -> Place:
        return Place.of(self.wanted, self.shelf)

    def board(self, place: Place) -> Board:
        """One that the visitor has not drawn on shows the example of the page that asks."""
        board = self.boards.get(place.board)
        if place.lesson:
            basis = place.lesson.slide.fingerprint[0]
            if board and board.now.basis == basis:  # or the slide has been given another scene
                return board
            return Board(states.opened(place.lesson.scene, f"{EXAMPLE}{place.at}@{basis}", basis))
        if board and not board.now.is_example_elsewhere(place.at):
            return board
        example = _example(place.experiment.name, EXAMPLE + place.at)
        if not board:
            return Board(example)
        return replace(board, now=board.now.replacing(example.points, example.version))

    def putting(self, place: Place, board: Board) -> Self:
        return replace(self, boards={**self.boards, place.board: board}, reply=None)

    def shelving(self, shelf: Shelf) -> Self:
        """A slide that has gone takes its board along."""
        boards = {name: one for name, one in self.boards.items() if not has_gone(name, shelf)}
        return replace(self, shelf=shelf, boards=boards)


@cache
def _example(name: str, version: str) -> State:
    page = EXPERIMENTS[name]
    return State(version, recipes.generate(page.example, page.task), version, version)
