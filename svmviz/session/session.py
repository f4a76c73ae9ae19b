"""One visitor's work, and the one queue through which it changes."""

import secrets
import threading
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import msgspec

from svmviz.caching import Commons
from svmviz.core import changes as c
from svmviz.core import scenes
from svmviz.core.documents import damaged
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet, Value
from svmviz.core.scenes import Scene
from svmviz.decks import files as deck_files
from svmviz.decks.asks import Kind
from svmviz.decks.slides import Deck
from svmviz.experiments.catalogue import CATALOGUE, LESSONS
from svmviz.experiments.experiment import Result
from svmviz.locale import language
from svmviz.room.questions import Question
from svmviz.session import questions, states
from svmviz.session.boards import Board
from svmviz.session.dispatch import applied
from svmviz.session.fits import Fits
from svmviz.session.places import Place
from svmviz.session.work import Work

UNNOTICED = c.Restore | c.Shelve | c.Ask | c.Fetch  # they leave a message on screen


@dataclass(frozen=True)
class Exchange:
    """Where the talk with the stage stands."""

    acknowledged: int = 0  # the number of the stage's latest change
    serial: int = 0  # counts all changes, the host's too
    held: frozenset[str] = frozenset()  # what the browser has, and need not be sent
    fetches: tuple[c.Fetch, ...] = ()  # the handouts that it is waiting for
    problem: str = ""  # why the latest changes could not be used
    bad_link: str = ""  # why a link could not be opened


class Session:
    def __init__(self, at: str = "home", commons: Commons | None = None) -> None:
        """Sessions with the same `commons` read a link, and fit a scene, once between them."""
        self._commons = commons or Commons()
        self.token = secrets.token_hex(12)
        self.lock = threading.RLock()  # a host may start a run before the last has ended
        self._work, self._exchange, self._fits = Work(at), Exchange(), Fits(self._commons)
        self._result: tuple[Work, str, Result[Any]] | None = None
        self._links: set[int] = set()

    @property
    def work(self) -> Work:
        return self._work

    @property
    def exchange(self) -> Exchange:
        return self._exchange

    @property
    def place(self) -> Place:
        return self._work.place

    @property
    def board(self) -> Board:
        return self._work.board(self.place)

    def scene(self, step: int | None = None) -> Scene:
        return states.scene_of(self.place.experiment, self.board.now, step)

    def result(self) -> Result[Any]:
        with self.lock:
            work, spoken = self._work, language()
            if not (self._result and self._result[0] is work and self._result[1] == spoken):
                self._result = None  # frees the old fit before the new one needs the room
                self._result = work, spoken, self._fits.of(self.place, self.board.now)
            return self._result[2]

    def question_at(self, at: str, kind: Kind | None = None) -> Question:
        """For a room. A quick teacher may have left that slide already."""
        work = self._work
        if (place := Place.of(at, work.shelf)).at != at:
            raise damaged("slide")
        return questions.with_answer(
            place, Fits(self._commons).of(place, work.board(place).now), kind
        )

    def _message(self, document: Any) -> c.Message | None:
        """One that is meant for another session has to wait."""
        try:
            message = msgspec.convert(document, c.Message)
        except msgspec.ValidationError:
            return None
        return message if message.session == self.token else None

    def is_behind(self, document: Any) -> bool:
        """Has this message from the stage any change that is new?"""
        message, known = self._message(document), self._exchange.acknowledged
        return bool(message and any(number > known for number, _one in message.numbered()))

    def receive(self, document: Any) -> None:
        """Apply those of the stage's changes that are new."""
        if (message := self._message(document)) is None:
            return
        with self.lock:
            sent = message.numbered()
            if sent and sent[-1][0] < self._exchange.acknowledged:
                return  # overtaken, so what it says that the browser holds is out of date
            new = [(number, one) for number, one in sent if number > self._exchange.acknowledged]
            fetches = tuple(one for _number, one in sent if isinstance(one, c.Fetch))
            self._note(held=message.held, fetches=fetches)
            if not all(isinstance(one, UNNOTICED) for _number, one in new):
                self._note(problem="", bad_link="")
            for number, change in new:
                self._note(acknowledged=number, serial=self._exchange.serial + 1)
                try:
                    if change is None:
                        raise damaged("change")
                    self.apply(change)
                except DataError as error:
                    self._note(problem=str(error))

    def apply(self, change: c.Change) -> None:
        change = change if change.id else msgspec.structs.replace(change, id=secrets.token_hex(5))
        with self.lock:
            self._work = applied(self._work, change, self.result)
            self._note(serial=self._exchange.serial + 1)

    def go(self, to: str) -> None:
        self.apply(c.Go(to))

    def set(self, **values: Value) -> None:
        self.apply(c.Set(values))

    def use(self, points: PointSet) -> None:
        self.apply(c.Use(points))

    def open(self, scene: Scene, gesture: str = "") -> None:
        with self.lock:
            self.go(scene.page)
            self.apply(c.Open(scene, gesture=gesture))
            self._work = replace(self._work, linked=self._work.linked | {self.place.board})

    def open_link(self, link: str) -> None:
        """Once: the browser's Back button brings a link round again, long after it was edited."""
        if hash(link) not in self._links:
            self._links.add(hash(link))
            read = partial(scenes.from_link, link, CATALOGUE)
            self.open(self._commons.get(("scene", link), read, _weight))

    def open_deck_link(self, link: str, lesson: str = "") -> None:
        def weigh(deck: Deck) -> int:
            return sum(
                _weight(slide.scene) + len(repr((slide.texts, slide.ask))) for slide in deck.slides
            )

        read = partial(deck_files.from_link, link, CATALOGUE)
        self.open_deck(self._commons.get(("deck", link), read, weigh), lesson)

    def open_deck(self, deck: Deck, lesson: str = "") -> None:
        with self.lock:
            shelf, first = self._work.shelf.opening(deck)
            self._work = self._work.shelving(shelf)
            self.go(f"{LESSONS.name}/{lesson or first}")

    def refuse_link(self, error: DataError) -> None:
        self._note(bad_link=str(error))

    def dismiss(self, what: str) -> bool:
        """The host has dealt with this request. Was it open?"""
        with self.lock:
            asked = self._work.asked
            self._work = replace(self._work, asked=asked - {what})
            return what in asked

    def leave_page(self) -> None:
        """What was asked or refused on one page is of no concern on the next."""
        with self.lock:
            self._work = replace(self._work, asked=frozenset())
            self._note(problem="", bad_link="")

    def _note(self, **news: Any) -> None:
        with self.lock:
            self._exchange = replace(self._exchange, **news)


def _weight(scene: Scene) -> int:
    """In bytes, roughly."""
    return 20_000 + 40 * len(scene.points) + len(repr(scene.settings))
