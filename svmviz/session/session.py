"""One visitor's work, and the one queue through which it changes. It knows no host.

A change is a JSON object with a `kind`, and the place (`at`) where it was made. The stage numbers
its changes and repeats them until a view acknowledges them, so each is applied once and in order.
"""

import hashlib
import secrets
import threading
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from svmviz.core import recipes, scenes
from svmviz.core.documents import damaged, mapping, points_from, settings_from
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet, Value
from svmviz.core.scenes import Scene
from svmviz.core.setting_kinds import Settings
from svmviz.decks.shelf import Shelf, restored
from svmviz.decks.slides import Deck
from svmviz.estimators.base import quietly
from svmviz.experiments.catalogue import CATALOGUE, EXPERIMENTS
from svmviz.experiments.experiment import Experiment, Result
from svmviz.locale import language
from svmviz.models.model import Advice
from svmviz.models.problem import CannotFit, require_something_to_learn
from svmviz.session.boards import Board, State, stroked
from svmviz.session.fits import LARGE_WORK
from svmviz.session.places import Place, shelved
from svmviz.stage.runs import Show
from svmviz.stage.specs import Reply

Change = Mapping[str, Any]
EXAMPLE = "example:"  # starts the version of points that the visitor has not touched
MANY_POINTS, LONG_TEXT = 2000, 100_000


class Session:
    def __init__(self, at: str = "home") -> None:
        self.token = secrets.token_hex(6)
        self.shelf = Shelf()
        self.wanted = at  # which may be a lesson that the browser has yet to bring back
        self.acknowledged = 0  # the number of the stage's latest change
        self.serial = 0  # counts all changes, the host's too
        self.problem = ""  # why the latest changes, or a link, could not be used
        self.reply: Reply | None = None  # to a submission, until the next change
        self.asked: dict[str, Change] = {}  # of the host, which takes out what it has dealt with
        self.linked: set[str] = set()  # the boards that a link or a file has set
        self.bulk_seen = ""
        self.held: list[str] = []  # what the browser has of the shelf
        self.fetching: list[Change] = []  # the handouts that the stage is waiting for
        self.lock = threading.RLock()  # a host may start a run before the last has ended
        self._boards: dict[str, Board] = {}
        self._links: set[int] = set()
        self._result: tuple[Any, Result[Any]] | None = None
        self._memos: dict[str, tuple[Any, Any]] = {}

    @property
    def place(self) -> Place:
        return Place.of(self.wanted, self.shelf)

    def receive(self, message: Any) -> None:
        """Apply those of the stage's changes that are new. Those meant for another session wait."""
        if not isinstance(message, dict) or message.get("session") != self.token:
            return
        with self.lock:
            self.bulk_seen = str(message.get("bulk"))
            self.held = message.get("held", [])
            self.fetching = [c for c in message["changes"] if c["kind"] == "fetch"]
            new = [c for c in message["changes"] if c["number"] > self.acknowledged]
            if any(change["kind"] not in ("restore", "shelf", "ask", "fetch") for change in new):
                self.problem = ""
            for change in new:
                self.acknowledged = change["number"]
                try:
                    self.apply(change)
                except DataError as error:
                    self.problem = str(error)

    def apply(self, change: Change) -> None:
        with self.lock:
            at, kind = change.get("at", self.place.at), change["kind"]
            place = Place.of(at, self.shelf)
            self.serial += 1
            if kind == "go":
                Place.of(change["to"], self.shelf)  # refuses what is no page
                self.wanted = change["to"]
            elif kind == "shelf":
                self._restore_shelf(change)
            elif kind == "deck":
                self._edit_shelf(place, change)
            elif kind == "fetch" or place.at != at:
                pass  # the host answers the one, and the other was made on a slide that has gone
            elif kind == "restore" and place.lesson and change.get("board") != place.board:
                pass  # the slide has been given another scene since
            elif kind == "ask":
                self.asked |= {change["what"]: change} if place == self.place else {}
            elif kind == "submit":
                self._submit(place, change)
            else:
                self.reply = None
                version = f"{self.token}:{change.get('number') or secrets.token_hex(4)}"
                self._boards[place.board] = self._changed(place, change, version)

    def go(self, to: str) -> None:
        self.apply({"kind": "go", "to": to})

    def set(self, **values: Value) -> None:
        self.apply({"kind": "set", "values": values})

    def use(self, points: PointSet) -> None:
        self.apply({"kind": "points", "points": points})

    def open(self, scene: Scene) -> None:
        self.go(scene.page)
        self.apply({"kind": "scene", "scene": scene})
        self.linked.add(self.place.board)

    def open_link(self, link: str) -> None:
        """Once: the browser's Back button brings a link round again, long after it was edited."""
        if hash(link) not in self._links:
            self._links.add(hash(link))
            self.open(scenes.from_link(link, CATALOGUE))

    def open_deck(self, deck: Deck, lesson: str = "") -> None:
        with self.lock:
            self.shelf, first = self.shelf.opening(deck)
            self.go(f"lessons/{lesson or first}")

    def board(self, place: Place | None = None) -> tuple[Board, State]:
        """A board that the visitor has not drawn on shows the example of the page that asks."""
        place = place or self.place
        own = EXAMPLE + (place.board if place.lesson else place.at)
        board = self._boards.get(place.board, Board())
        now = board.now
        if now and (now.version == own or not now.version.startswith(EXAMPLE)):
            return board, now
        if place.lesson:
            board = _opened(board, place.lesson.scene, own)
            return board, board.now or _example(place)
        return replace(board, now=_example(place)), _example(place)

    def stored(self, place: Place | None = None) -> dict[str, Value]:
        board, now = self.board(place)
        return {**board.settings, **now.tied, **(now.points.recipe or {})}

    def scene(self, step: int | None = None, place: Place | None = None) -> Scene:
        place = place or self.place
        page, points, stored = place.experiment, self.board(place)[1].points, self.stored(place)
        own = {
            key.removeprefix(f"{page.name}."): value for key, value in stored.items() if "." in key
        }
        shown = page.shown(points, stored).values
        # Every control's value is written out, so that a new default changes no stored scene.
        values = (
            stored
            | own
            | {s.name: shown[s.name] for s in page.settings if s.name in shown and s.label}
        )
        known = CATALOGUE.settings.keys() - (points.recipe or {}).keys()
        return Scene(page.name, points, {k: v for k, v in values.items() if k in known}, step)

    def result(self) -> Result[Any]:
        with self.lock:
            page, now, stored = self.place.experiment, self.board()[1], self.stored()
            fitted = page.shown(now.points, stored, refits=True)
            about = (self.place.at, now.version, fitted.values)
            if not self._result or self._result[0] != (about, language()):
                if self._result and self._result[1].experiment is not page:
                    self._memos = {}
                self._result = None  # frees the old fit before the new one needs the room
                self._memos.pop("check", None)
                name = hashlib.sha256(repr(about).encode()).hexdigest()[:16]
                self._result = (about, language()), self._fit(now.points, fitted, name)
            return replace(self._result[1], settings=page.shown(now.points, stored))

    def _fit(self, points: PointSet, settings: Settings, name: str) -> Result[Any]:
        page = self.place.experiment
        large = len(points) > MANY_POINTS or len(repr(settings)) > LONG_TEXT
        lock = LARGE_WORK if large else nullcontext()
        problem = page.pose(points, page.task, settings)
        try:
            require_something_to_learn(problem)
            with lock, quietly():
                learned = page.fit(problem, settings)
                show = page.tutor.show(learned, settings) if page.tutor else page.view(learned)
        except CannotFit as obstacle:
            advice = Advice(str(obstacle))
            learned, show = None, Show((), obstacle.status, advice, faults=obstacle.faults)
        except DataError as error:
            learned, show = None, Show((), "unusable", Advice(str(error)))
        problem = show.model.problem if show.model else problem
        return Result(page, problem, settings, learned, show, name, self._memos, lock)

    def _restore_shelf(self, change: Change) -> None:
        """The deck on show stays, since a link may have brought it before the browser's copy."""
        shelf, key = restored(change["kept"], CATALOGUE), self.wanted.rpartition("/")[2]
        shown = {k: deck for k, deck in self.shelf.opened.items() if key.startswith(k)}
        self.shelf = replace(shelf, opened={**shelf.opened, **shown})

    def _edit_shelf(self, place: Place, edit: Change) -> None:
        def shown() -> Scene:
            scene = self.scene(edit["step"] if type(edit.get("step")) is int else None, place)
            values = settings_from(edit.get("values", {}), CATALOGUE.settings)
            return replace(scene, settings={**scene.settings, **values})

        self.shelf, onward = shelved(self.shelf, place, edit, shown)
        if onward and place.route == self.place.route:
            self.wanted = onward

    def _submit(self, place: Place, change: Change) -> None:
        tutor = place.experiment.tutor
        if not tutor or place != self.place:
            return
        response = tutor.respond(self.result(), change)
        if response.scene:
            self.apply({"kind": "scene", "scene": response.scene, "number": change.get("number")})
        if response.values:
            self.set(**response.values)
        self.reply = response.reply

    def _changed(self, place: Place, change: Change, version: str) -> Board:
        (board, now), task = self.board(place), place.experiment.task
        joins = change.get("joins") is True
        match change["kind"]:
            case "set":
                return _set(place.experiment, board, now, change["values"], version, joins)
            case "stroke":
                points = stroked(now.points, change, task)
                if points is now.points:
                    return board
                tied = {k: v for k, v in now.tied.items() if CATALOGUE.settings[k].lasts != "edit"}
                board = replace(board, settings={**board.settings, **(now.points.recipe or {})})
                return board.advanced(now, State(points, version, now.origin, tied), joins)
            case "clear":
                empty = {"x1": [], "x2": [], "label": [], "features": list(task.features)}
                return board.advanced(now, State(points_from(empty, task), version, now.origin))
            case "undo":
                return board.undone()
            case "redo":
                return board.redone()
            case "example":
                return _generated(place.experiment, board, now, change.get("recipe"), version)
            case "points":
                return board.advanced(now, State(change["points"], version, version))
            case "scene" | "restart":
                scene = change.get("scene") or (place.lesson and place.lesson.scene)
                drawn = () if now.version.startswith(EXAMPLE) else (now,)
                return (
                    _opened(Board(past=(*board.past, *drawn)), scene, version) if scene else board
                )
            case "restore":
                kept = _restored(place.experiment, change)
                if place.board not in self.linked:
                    return kept
                drawn = (kept.now,) if kept.now and not kept.now.version.startswith(EXAMPLE) else ()
                return replace(board, past=(*kept.past, *drawn, *board.past))
        raise damaged("kind")


_EXAMPLES: dict[str, State] = {}


def _example(place: Place) -> State:
    if place.at not in _EXAMPLES:
        points = recipes.generate(place.experiment.example, place.experiment.task)
        _EXAMPLES[place.at] = State(points, EXAMPLE + place.at, EXAMPLE + place.at)
    return _EXAMPLES[place.at]


def _stored(page: Experiment[Any], board: Board, now: State, values: Mapping[str, Value]) -> Board:
    """Each value in its place: with the points, with the page, or with the board."""
    declared = {**CATALOGUE.settings, **{setting.name: setting for setting in page.declared}}
    tied = {name: value for name, value in values.items() if declared[name].lasts != "always"}
    lasting = {
        page.key(declared[name]): value for name, value in values.items() if name not in tied
    }
    now = replace(now, tied={**now.tied, **tied})
    return replace(board, now=now, settings={**board.settings, **lasting}, step=None)


def _opened(board: Board, scene: Scene, version: str) -> Board:
    page = EXPERIMENTS[scene.page]
    scene = page.upgrade(scene)
    board = _stored(page, board, State(scene.points, version, version), scene.settings)
    return replace(board, step=scene.step)


def _set(
    page: Experiment[Any], board: Board, now: State, values: Any, version: str, joins: bool
) -> Board:
    values = settings_from(values, CATALOGUE.settings)
    for setting in page.declared:
        if setting.name in values:
            values = {**setting.implied(values[setting.name]), **values}
    recipe = dict(now.points.recipe or {})
    changed = {name: value for name, value in values.items() if recipe.get(name, value) != value}
    if changed and recipes.SHAPE.name not in changed:
        # An example follows its recipe. Once drawn on, it is the visitor's, and stays.
        again = State(recipes.generate(recipe | changed, page.task), version, version, now.tied)
        board, now = board.advanced(now, again, joins), again
    return _stored(page, board, now, values)


def _generated(page: Experiment[Any], board: Board, now: State, recipe: Any, version: str) -> Board:
    """Without a recipe, the latest example again, from the next seed if it is still on show."""
    values = {**page.example, **board.settings, **(now.points.recipe or {})}
    if recipe is not None:
        recipe = settings_from(recipe, CATALOGUE.settings)
        recipe = {**page.declared[0].implied(recipe.get("shape", "")), **recipe}
    elif now.points.recipe:
        recipe = {"seed": (Settings(values)[recipes.SEED] + 1) % (recipes.SEED.high + 1)}
    after = State(recipes.generate(values | (recipe or {}), page.task), version, version)
    chosen = {**(recipe or {}), **(after.points.recipe or {})}
    return _stored(page, board.advanced(now, after), after, chosen)


def _restored(page: Experiment[Any], kept: Change) -> Board:
    """A board as the browser's tab remembers it from an earlier session."""

    def state(document: Any) -> State:
        values = mapping(document["settings"], "settings")
        tied = {k: v for k, v in values.items() if k in known and known[k].lasts != "always"}
        points = points_from(document["points"], page.task)
        names = str(document["version"]), str(document["origin"])
        return State(points, *names, settings_from(tied, known))

    known, now = CATALOGUE.settings, kept["now"]
    settings = {
        key: setting.checked(value)
        for key, value in mapping(now["settings"], "settings").items()
        if (setting := known.get(key.rpartition(".")[2])) and setting.lasts == "always"
    }
    past, future = (tuple(map(state, kept[part])) for part in ("past", "future"))
    return Board(state(now), settings, past, future)
