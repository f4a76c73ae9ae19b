"""A board: one point set, its settings and its history. Every operation returns a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from svmviz.core import limits
from svmviz.core.documents import damaged, points_from
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet, Value
from svmviz.core.tasks import Task
from svmviz.locale import _

UNDO_DEPTH, UNDO_POINTS = 100, 100_000


@dataclass(frozen=True)
class State:
    """What undo brings back."""

    points: PointSet
    version: str  # names these very points
    origin: str  # names the example, file or link that they started from
    tied: Mapping[str, Value] = field(default_factory=dict)  # the settings that end with them


@dataclass(frozen=True)
class Board:
    now: State | None = None  # None while each page shows its own example
    settings: Mapping[str, Value] = field(default_factory=dict)
    past: tuple[State, ...] = ()
    future: tuple[State, ...] = ()
    step: int | None = None  # where a scene that has just been opened should stand

    def __post_init__(self) -> None:
        """However a board is made, the oldest of a long history is forgotten."""
        past = self.past[-UNDO_DEPTH:]
        while len(past) > 1 and sum(len(state.points) for state in past) > UNDO_POINTS:
            past = past[1:]
        object.__setattr__(self, "past", past)

    def advanced(self, before: State, after: State, joins: bool = False) -> Self:
        """`joins` continues a gesture, so that one undo takes all of it back."""
        past = self.past if joins and self.now else (*self.past, before)
        return replace(self, now=after, past=past, future=(), step=None)

    def undone(self) -> Self:
        if not (self.past and self.now):
            return self
        future = (*self.future, self.now)
        return replace(self, now=self.past[-1], past=self.past[:-1], future=future, step=None)

    def redone(self) -> Self:
        if not (self.future and self.now):
            return self
        past = (*self.past, self.now)
        return replace(self, now=self.future[-1], past=past, future=self.future[:-1], step=None)


def stroked(points: PointSet, stroke: Mapping[str, Any], task: Task) -> PointSet:
    """Points with a stroke's rows changed, erased or added. The same object if none is.

    A row is named by its number and its place. If other points have come since the visitor saw
    it, the place differs, and the stroke leaves it alone.
    """

    def found(name: Any) -> bool:
        if not (isinstance(name, list) and len(name) == 3 and type(name[0]) is int):
            raise damaged("row")
        return 0 <= name[0] < len(points) and points.X[name[0]].tolist() == name[1:]

    rows = [name[0] for name in stroke.get("rows", []) if found(name)]
    X, label = points.X, points.label
    query = np.zeros(len(points), np.intp) if points.query is None else points.query
    if "to" not in stroke and rows:
        X, label, query = np.delete(X, rows, 0), np.delete(label, rows), np.delete(query, rows)
    elif "to" in stroke and (rows or "rows" not in stroke):
        x1, x2, new_label, new_query = stroke["to"]
        columns = {"x1": [x1], "x2": [x2], "label": [new_label], "query": [new_query]}
        new = points_from(columns, task)
        if new_label >= len(task.names(points)):
            raise damaged("label")
        if not rows and len(points) == limits.STAGE_POINTS:
            message = _("The stage holds at most {limit} points.")
            raise DataError(message.format(limit=f"{limits.STAGE_POINTS:,}"))
        at = rows[0] if rows else len(points)
        X = np.concatenate([X[:at], new.X, X[at + 1 :]])
        label = np.concatenate([label[:at], new.label, label[at + 1 :]])
        query = np.concatenate([query[:at], [new_query], query[at + 1 :]])
    else:
        return points
    return replace(
        points, X=X, label=label, query=None if points.query is None else query, recipe=None
    )
