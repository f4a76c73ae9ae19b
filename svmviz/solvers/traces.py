"""What a solver records: each step's change, and the figures that explain it.

A run of T steps passes through T + 1 states. Arrays of changes have T rows, and row t leads from
state t to state t + 1. Arrays that describe states have T + 1 rows.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.solvers.rows import Rows, dense

Status = Literal["converged", "step_limit", "not_separable", "diverged"]
Table = Sequence[Sequence[float]] | Floats


@dataclass(frozen=True)
class PerceptronTrace:
    status: Status
    learning_rate: float
    point: Ints  # the row that each step updates on
    mistakes: Ints  # per state: how many points have y·f <= 0
    w: Floats  # the last state
    b: float
    best: int  # the state that the model keeps: with a pocket, the first with the fewest mistakes
    best_w: Floats
    best_b: float
    start: Floats  # (w, b) at state 0
    fit_intercept: bool

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A trace pickled without these fields started at 0 and keeps its last state."""
        last = {"best": len(state["point"]), "best_w": state["w"], "best_b": state["b"]}
        first = {"start": np.zeros(len(state["w"]) + 1), "fit_intercept": True}
        vars(self).update(first | last | state)

    @property
    def steps(self) -> int:
        return len(self.point)

    def path(self, X: Rows, y: Floats) -> Floats:
        """(w, b) at every state, one a row."""
        rows = np.column_stack([dense(X[self.point]), np.full(self.steps, self.fit_intercept)])
        return _states(self.start, self.learning_rate * (y[self.point, None] * rows))


@dataclass(frozen=True)
class KernelPerceptronTrace:
    status: Status
    learning_rate: float
    point: Ints  # the row whose α each step raises
    mistakes: Ints  # per state: how many points have y·f <= 0
    b: Floats  # per state
    alpha: Floats  # the last state

    @property
    def steps(self) -> int:
        return len(self.point)

    @property
    def scale(self) -> Floats:
        """As in `SMOTrace`."""
        return np.ones_like(self.b)

    def alpha_at(self, step: int) -> Floats:
        counts = np.bincount(self.point[:step], minlength=len(self.alpha))
        return self.learning_rate * counts.astype(np.float64)


@dataclass(frozen=True)
class SGDTrace:
    status: Status
    centre: Floats  # the solver measures x from here, which changes only b
    batch: Ints  # the rows that each step draws
    rate: Floats
    shrink: Floats  # the change of (w, b) that comes from ½‖w‖²
    pull: Floats  # the change of (w, b) that comes from the batch's violators
    penalty: Floats  # per state: ½‖w‖²
    loss: Floats  # per state: C·Σξ, or the other loss, with each point's weight

    @property
    def steps(self) -> int:
        return len(self.rate)

    @property
    def objective(self) -> Floats:
        return self.penalty + self.loss

    def path(self) -> Floats:
        """(w, b) at every state, one a row, for x in the data's own coordinates."""
        if len(self.shrink) < self.steps:
            raise ValueError("The steps were not kept: the sparse data has too many features.")
        path = _states(np.zeros(len(self.centre) + 1), self.shrink + self.pull)
        path[:, -1] -= path[:, :-1] @ self.centre
        return path


@dataclass(frozen=True)
class SMOTrace:
    status: Status
    start: Floats  # α at state 0
    pair: Ints  # the rows (i, j) that each step moves
    moved_to: Floats  # their (αᵢ, αⱼ) after it
    slope: Floats  # Eⱼ - Eᵢ, how fast the dual rises along the pair's line
    curvature: Floats  # η
    b: Floats  # per state, like the next three
    violation: Floats  # the worst breach of KKT
    dual: Floats
    primal: Floats  # infinite while a hard margin is not met
    alpha: Floats  # the last state
    rho: Floats | None = None  # per state, for the ν-SVM alone: its margin, or 0 while it has none

    @classmethod
    def of(cls, status: Status, start: Floats, steps: Table, states: Table, end: Floats) -> Self:
        """From a row for each step and a row for each state, in the order of the fields."""
        moves = np.asarray(steps, np.float64).reshape(-1, 6)
        changes = moves[:, :2].astype(np.intp), moves[:, 2:4], moves[:, 4], moves[:, 5]
        b, violation, dual, primal, *rho = np.asarray(states, np.float64).T
        return cls(status, start, *changes, b, violation, dual, primal, end, *rho)

    @classmethod
    def without_steps(cls, status: Status, alpha: Floats, *figures: float) -> Self:
        return cls.of(status, alpha, [], [figures], alpha)

    @classmethod
    def overflowed(cls, size: int) -> Self:
        return cls.without_steps("diverged", np.zeros(size), 0, 0, 0, 0)

    @property
    def steps(self) -> int:
        return len(self.pair)

    @property
    def scale(self) -> Floats:
        """Per state: what α and b are divided by, to put the margins at f = ±1."""
        return np.ones(len(self.b)) if self.rho is None else np.where(self.rho > 0, self.rho, 1)

    def end(self) -> Self:
        """The last state alone."""
        figures = self.b, self.violation, self.dual, self.primal, self.rho
        return self.without_steps(
            self.status, self.alpha, *(each[-1] for each in figures if each is not None)
        )

    def alpha_at(self, step: int) -> Floats:
        alpha = self.start.copy()
        for pair, values in zip(self.pair[:step], self.moved_to, strict=False):
            alpha[pair] = values
        return alpha

    def changes(self) -> Floats:
        """How far each step moves its (αᵢ, αⱼ)."""
        order = np.argsort(self.pair, axis=None, kind="stable")  # by row, then by time
        rows, after = self.pair.ravel()[order], self.moved_to.ravel()[order]
        first_move = np.diff(rows, prepend=-1) != 0
        changes = np.empty(len(order))
        changes[order] = after - np.where(first_move, self.start[rows], np.roll(after, 1))
        return changes.reshape(-1, 2)


@dataclass(frozen=True)
class RankTrace:
    status: Status
    pairs: int  # how many pairs within a query differ in grade
    w: Floats  # per state, like the rest: the best w so far
    objective: Floats
    lower_bound: Floats  # no w has a lower objective than this
    violated: Ints  # pairs inside the margin, with w·(xᵢ - xⱼ) < 1
    ordered: Ints  # pairs in the right order, with w·(xᵢ - xⱼ) > 0

    @property
    def steps(self) -> int:
        return len(self.w) - 1


def _states(start: Floats, changes: Floats) -> Floats:
    return np.vstack([start, changes]).cumsum(axis=0)
