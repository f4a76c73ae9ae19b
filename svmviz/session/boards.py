"""A board: points, settings and their history. Every operation returns a new one."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from svmviz.core.changes import Restore, Snapshot, Stamp
from svmviz.core.documents import damaged, points_document, points_from
from svmviz.core.points import PointSet, Value
from svmviz.core.tasks import Task
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.stage.view import Unseen

EXAMPLE = "example:"  # starts the name of what the visitor has not touched
UNDO_DEPTH, UNDO_POINTS = 100, 100_000
KEPT_POINTS = 30_000  # of a history, which is as much as a browser's tab can keep
CHARACTERS_A_POINT = 20


@dataclass(frozen=True)
class State:
    """What Undo brings back."""

    id: str
    points: PointSet
    version: str  # names these very points
    origin: str  # names the example, file or link that they started from
    settings: Mapping[str, Value] = field(default_factory=dict)
    step: int | None = None  # where a scene that has just been opened should stand
    gesture: str = ""  # that made it
    basis: str = ""  # on a slide, the fingerprint of the scene that the slide then had

    @property
    def stored(self) -> dict[str, Value]:
        return {**self.settings, **(self.points.recipe or {})}

    def is_example_elsewhere(self, at: str) -> bool:
        return self.version.startswith(EXAMPLE) and self.version != EXAMPLE + at

    def lasting(self, *lifetimes: str) -> dict[str, Value]:
        """The settings that last this long."""
        return {
            key: value
            for key, value in self.settings.items()
            if CATALOGUE.settings[key.rpartition(".")[2]].lasts in lifetimes
        }

    def replacing(self, points: PointSet, version: str) -> Self:
        """Other points altogether, which end the settings that were about the old ones."""
        kept = self.lasting("always")
        return replace(self, points=points, version=version, origin=version, settings=kept)

    def snapshot(self) -> Snapshot:
        return Snapshot(
            id=self.id,
            version=self.version,
            origin=self.origin,
            settings=dict(self.settings),
            step=self.step,
            gesture=self.gesture,
            basis=self.basis,
        )


@dataclass(frozen=True)
class Board:
    now: State
    past: tuple[State, ...] = ()
    future: tuple[State, ...] = ()

    def __post_init__(self) -> None:
        """However a board is made, the oldest of a long history is forgotten."""
        object.__setattr__(self, "past", _latest(self.past[-UNDO_DEPTH:], UNDO_POINTS, least=1))

    @property
    def touched(self) -> tuple[State, ...]:
        """The states so far, but for an example that the visitor has only looked at."""
        return self.past if self.now.id.startswith(EXAMPLE) else (*self.past, self.now)

    def advanced(self, after: State, change: Stamp) -> "Board":
        """A change that makes no difference is no step."""
        same = after.points is self.now.points and after.settings == self.now.settings
        return self if same else self.stepped(after, change)

    def stepped(self, after: State, change: Stamp, step: int | None = None) -> "Board":
        joins = change.gesture and change.gesture == self.now.gesture
        after = replace(after, id=change.id, gesture=change.gesture, step=step)
        return Board(after, self.past if joins else (*self.past, self.now))

    def undone(self) -> "Board":
        return Board(self.past[-1], self.past[:-1], (*self.future, self.now)) if self.past else self

    def redone(self) -> "Board":
        if not self.future:
            return self
        return Board(self.future[-1], (*self.past, self.now), self.future[:-1])

    def history(self, held: Collection[str]) -> Unseen:
        """The states that a tab lacks, since they came and went between two of its views."""
        recent = [*_latest(self.past, KEPT_POINTS), *_latest(self.future, KEPT_POINTS)]
        known = {state.version for state in (*self.past, *self.future) if state.id in held}
        states = [state for state in recent if state.id not in held]
        new = {s.version: s.points for s in states if s.version not in {*known, self.now.version}}
        drawings = {version: points_document(points) for version, points in new.items()}
        return Unseen(states=[state.snapshot() for state in states], drawings=drawings)


def _latest(states: tuple[State, ...], points: int, least: int = 0) -> tuple[State, ...]:
    """As many as fit in the room of this many points. What several share counts once."""
    seen = set[int]()
    for count, state in enumerate(reversed(states)):
        texts = [text for text in state.settings.values() if isinstance(text, str)]
        points -= sum(len(text) // CHARACTERS_A_POINT for text in texts if id(text) not in seen)
        points -= len(state.points) * (id(state.points) not in seen)
        seen.update(map(id, [state.points, *texts]))
        if count >= least and points < 0:
            return states[len(states) - count :]
    return states


def restored(kept: Restore, task: Task) -> Board:
    drawings = {version: points_from(points, task) for version, points in kept.drawings.items()}

    def states(snapshots: Iterable[Snapshot]) -> Iterable[State]:
        for one in snapshots:
            if one["version"] not in drawings:
                raise damaged("points")
            settings = {
                key: setting.checked(value)
                for key, value in one["settings"].items()
                if (setting := CATALOGUE.settings.get(key.rpartition(".")[2]))
            }
            yield replace(State(points=drawings[one["version"]], **one), settings=settings)

    [now] = states([kept.now])
    return Board(now, tuple(states(kept.past)), tuple(states(kept.future)))
