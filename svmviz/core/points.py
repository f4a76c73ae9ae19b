"""The point set: what a visitor draws, generates or uploads."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.caching import cached_property

Value = bool | int | float | str | tuple[float, ...]  # of a setting
TRAINING, VALIDATION, TESTING = range(3)  # choices are made on the second, and never on the third
PARTS = ("train", "validation", "test")  # as a file names them


@dataclass(frozen=True, eq=False)
class PointSet:
    X: Floats  # n by 2; in regression the second column is the target
    label: Ints  # counts from 0; of two classes, 1 is the positive one
    query: Ints | None = None  # in ranking, only items of one query are compared
    features: tuple[str, str] = ("x₁", "x₂")
    classes: tuple[str, ...] = ()
    standardise: bool = False  # what "Auto" does; fixed on loading, so that drawing never flips it
    recipe: Mapping[str, Value] | None = None  # the settings that generate exactly these points
    queries: tuple[str, ...] = ()  # their names
    split: Ints | None = None  # each point's part, if the data came already split

    def __len__(self) -> int:
        return len(self.label)

    @cached_property
    def fingerprint(self) -> bytes:
        """The same for two sets only if they are alike in every field."""
        parts = (getattr(self, one.name) for one in fields(self))
        exact = [part.tobytes().hex() if isinstance(part, np.ndarray) else part for part in parts]
        return hashlib.sha256(repr(exact).encode()).digest()

    @property
    def query_names(self) -> list[str]:
        count = 0 if self.query is None else int(self.query.max(initial=0)) + 1
        return [*self.queries, *map(str, range(len(self.queries) + 1, count + 1))]

    def supplies(self, *parts: int) -> bool:
        return self.split is not None and bool(np.isin(self.split, parts).any())

    def rows(self, rows: Ints) -> "PointSet":
        query = None if self.query is None else self.query[rows]
        split = None if self.split is None else self.split[rows]
        X, label = self.X[rows], self.label[rows]
        return replace(self, X=X, label=label, query=query, split=split, recipe=None)

    def sample(self, size: int, seed: int = 0) -> "PointSet":
        strata = self.label if self.split is None else len(PARTS) * self.label + self.split
        return self if len(self) <= size else self.rows(stratified_rows(strata, size, seed))


def stratified_rows(label: Ints, size: int, seed: int = 0) -> Ints:
    """`size` random rows, in order, that keep each class's share and lose no class."""
    rng = np.random.RandomState(seed)
    order = np.empty(len(label))
    for value in np.unique(label):
        members = np.flatnonzero(label == value)
        order[members] = rng.permutation(len(members)) / len(members)
    return np.sort(np.argsort(order, kind="stable")[:size])


def wants_standardising(X: Floats) -> bool:
    """Are the ranges very unequal, huge or tiny? A stored recipe means what this says of it."""
    ranges = np.ptp(X, axis=0) if len(X) else np.zeros(2)
    ranges = ranges[ranges > 0]
    return bool(len(ranges) and not 0.3 < ranges.max() < min(20, 8 * ranges.min()))


def is_cramped(X: Floats) -> bool:
    """Too close together for the default C and γ. Whole numbers are an exercise, such as XOR."""
    return bool((X % 1).any() and 0 < np.ptp(X, axis=0).max() <= 2)
