"""From the visitor's points to what a solver sees: split, and perhaps standardised."""

from dataclasses import dataclass, field, replace

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.caching import cached_property
from svmviz.core.points import PARTS, TESTING, TRAINING, VALIDATION, PointSet, stratified_rows
from svmviz.core.setting_kinds import Settings
from svmviz.core.settings import STANDARDISE, TEST_SHARE
from svmviz.core.tasks import Task
from svmviz.locale import _
from svmviz.models.lifts import Lift


class CannotFit(Exception):
    """There is nothing to learn from yet. The message says what to add."""

    def __init__(self, status: str, message: str, setting: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.faults = {setting: message} if setting else {}  # to show at a control


@dataclass(frozen=True)
class Scaler:
    mean: Floats
    scale: Floats

    @classmethod
    def of(cls, X: Floats) -> "Scaler":
        # A constant column has no spread to divide by, only rounding noise.
        spread = X.std(axis=0)
        return cls(X.mean(axis=0), np.where((np.ptp(X, axis=0) > 0) & (spread > 0), spread, 1.0))


@dataclass(frozen=True, eq=False)
class Problem:
    points: PointSet
    task: Task
    train: Ints
    test: Ints  # all that are held out, for validation too
    scaler: Scaler | None
    hidden: Ints = field(default_factory=lambda: np.empty(0, np.intp))
    lift: Lift | None = None  # an explicit feature map, applied after the scaling

    @cached_property
    def coordinates(self) -> Floats:
        """Every point, in the model's units."""
        scaler = self.scaler
        return self.points.X if scaler is None else (self.points.X - scaler.mean) / scaler.scale

    @property
    def X(self) -> Floats:
        if self.lift:
            return self.lift(self.coordinates)
        return self.coordinates[:, :1] if self.has_one_input else self.coordinates

    @property
    def has_one_input(self) -> bool:
        return self.task.has_target or self.points.on_a_line

    @cached_property
    def y(self) -> Floats:
        return self.task.y(self.points.label, self.coordinates)

    def in_target_units(self, values: Floats, shift: bool = False) -> Floats:
        """Differences of f, or with `shift` its values, as they are on a regression's own axis."""
        if not (self.scaler and self.task.has_target):
            return values
        return np.asarray(values * self.scaler.scale[1] + shift * self.scaler.mean[1])

    def line_in_data_units(self, w: Floats, b: float) -> tuple[Floats, float]:
        """The same f, as a function of the coordinates on the plot's axes."""
        if not self.scaler:
            return w, b
        w = self.in_target_units(w) / self.scaler.scale[: len(w)]
        level = self.in_target_units(np.array(b), shift=True)
        return w, float(level - w @ self.scaler.mean[: len(w)])

    def line_in_model_units(self, w: Floats, b: float) -> tuple[Floats, float]:
        """The way back, for a classifier's line."""
        if not self.scaler:
            return w, b
        return w * self.scaler.scale[: len(w)], float(b + w @ self.scaler.mean[: len(w)])

    def plane(self, side: int = 40) -> Floats:
        """The model's inputs on a grid over the points and a little beyond."""
        low, high = self.coordinates.min(axis=0), self.coordinates.max(axis=0)
        axes = np.linspace(low - 0.1 * (high - low), high + 0.1 * (high - low), side).T
        grid = np.dstack(np.meshgrid(*axes)).reshape(-1, 2)
        if self.points.on_a_line:
            return np.linspace(axes[0, :1], axes[0, -1:], len(grid))
        return replace(self, points=replace(self.points, X=grid), scaler=None).X

    @cached_property
    def split(self) -> Ints:
        """Each point's part. A share that the page holds out is a test set."""
        part, supplied = np.full(len(self.points), TRAINING), self.points.split
        part[self.test] = TESTING
        return part if supplied is None else np.where(part * supplied > 0, supplied, part)

    @property
    def parts(self) -> list[tuple[bool, Ints]]:
        """The rows to score, and whether they are held out."""
        return [(name != PARTS[TRAINING], rows) for name, rows in self.named_parts]

    @property
    def named_parts(self) -> list[tuple[str, Ints]]:
        """Hidden points count as training's."""
        held = (np.flatnonzero(self.split == part) for part in (VALIDATION, TESTING))
        parts = zip(PARTS, (np.union1d(self.train, self.hidden), *held), strict=True)
        return [(name, rows) for name, rows in parts if len(rows)]

    @property
    def training(self) -> tuple[Floats, Floats]:
        return self.X[self.train], self.y[self.train]

    def keeping(self, rows: Ints) -> "Problem":
        """The same problem, trained on these rows alone."""
        return replace(self, train=rows, hidden=np.setdiff1d(self.train, rows))

    def sample(self, size: int) -> "Problem":
        """Only so many of the training points, with the classes in proportion."""
        return self.only(self.train[stratified_rows(self.points.label[self.train], size)])

    def only(self, rows: Ints) -> "Problem":
        """A smaller problem in the same units, with no other points at all."""
        everything, nothing = np.arange(len(rows)), np.empty(0, np.intp)
        points = self.points.rows(rows)
        return replace(self, points=points, train=everything, test=nothing, hidden=nothing)


def pose(points: PointSet, task: Task, settings: Settings) -> Problem:
    standardise = {"auto": points.standardise, "on": True, "off": False}[settings[STANDARDISE]]
    return split(points, task, kept_back(points, settings[TEST_SHARE]), standardise)


def split(points: PointSet, task: Task, tested: Bools, standardise: bool) -> Problem:
    """The scaling is fitted to the training points alone."""
    train, test = np.flatnonzero(~tested), np.flatnonzero(tested)
    scaler = Scaler.of(points.X[train]) if standardise and len(train) else None
    return Problem(points, task, train, test, scaler)


def rank_in_class(label: Ints) -> Ints:
    """How many points of its own class come before each point."""
    rank = np.zeros(len(label), np.intp)
    for value in np.unique(label):
        rank[label == value] = np.arange(np.count_nonzero(label == value))
    return rank


def held_out(label: Ints, share: float) -> Bools:
    """Evenly spaced points of each class, never its first. Adding a point moves no other."""
    rank = rank_in_class(label)
    return np.floor((rank + 1) * share + 1e-9) > np.floor(rank * share + 1e-9)


def kept_back(points: PointSet, share: float) -> Bools:
    """A split that came with the data takes the place of the share."""
    if points.split is not None and points.split.any():
        return points.split > TRAINING
    return held_out(points.label, share)


def require_something_to_learn(problem: Problem) -> None:
    labels = np.unique(problem.points.label)
    if len(labels) == 0:
        message = _("There are no points. Click on the plot to add some, or choose a data set.")
        raise CannotFit("no_points", message)
    if len(labels) == 1 and problem.task.too_few:
        raise CannotFit("one_class", _(problem.task.too_few))
    if problem.points.split is not None and len(set(problem.points.label[problem.train])) < 2:
        message = _(
            "The training points must include both classes. Points that you draw join them."
        )
        raise CannotFit("one_class", message)
