"""Choosing C and γ: a sweep through C, and cross-validation over a grid."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import clone

from svmviz.analysis.fits import Fit, kernel_arguments
from svmviz.analysis.problem import CannotFit, Problem, held_out, rank_in_class, split
from svmviz.arrays import Floats
from svmviz.core import settings as s
from svmviz.core.points import PointSet, Task
from svmviz.core.setting import Settings
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _

GRID_C = (0.01, 0.1, 1.0, 10.0, 100.0, 1000.0, 10_000.0)
GRID_GAMMA = (0.01, 0.05, 0.2, 0.5, 2.0, 5.0, 20.0, 100.0)
FOLDS = 5
FOLD_POINTS = 400  # the grid takes hundreds of fits, so more points are sampled


def pose_for_tuning(points: PointSet, task: Task, settings: Settings) -> Problem:
    """Always standardised, so that one grid of C and γ suits any data."""
    return split(points, task, held_out(points.label, settings[s.HELD_OUT]), standardise=True)


@dataclass(frozen=True)
class Sweep:
    fits: list[Fit]  # by rising C
    position: int  # of the visitor's own C

    @property
    def chosen(self) -> Fit:
        return self.fits[self.position]


def sweep(problem: Problem, settings: Settings) -> Sweep:
    n = len(problem.train)
    count = 19 if n <= 500 else 7 if n <= 2000 else 4
    values = sorted({settings[s.C], *(float(f"{C:.1g}") for C in np.logspace(-2, 4, count))})
    arguments = kernel_arguments(settings, 4 * n)
    fits = [Fit.of(KernelSVM(**arguments).set_params(C=C, solver="fast"), problem) for C in values]
    return Sweep(fits, values.index(settings[s.C]))


def folds(problem: Problem) -> list[Problem]:
    """The training points, split by class into folds. Each has a scaling of its own."""
    points = problem.points.rows(problem.train).sample(FOLD_POINTS)
    count = min(FOLDS, np.bincount(points.label, minlength=2).min())
    if count < 2:
        message = _("Cross-validation needs at least two training points of each class.")
        raise CannotFit("one_class", message)
    fold = rank_in_class(points.label) % count
    return [split(points, problem.task, fold == k, standardise=True) for k in range(count)]


def cross_validate(model: Any, parts: list[Problem]) -> tuple[float, bool]:
    """The mean accuracy on the left-out folds, and whether every fit converged."""
    fitted = [clone(model).fit(*part.training) for part in parts]
    scores = [
        np.mean(machine.predict(part.X[part.test]) == part.y[part.test])
        for machine, part in zip(fitted, parts, strict=True)
    ]
    return float(np.mean(scores)), all(getattr(m, "status_", "") == "converged" for m in fitted)


@dataclass(frozen=True, eq=False)
class Grid:
    gammas: tuple[float, ...]  # a single one for the linear kernel, which has no use for it
    accuracy: Floats  # a row for each γ, and a column for each C
    unfinished: Floats  # 1 where a fit stopped short of its optimum

    @property
    def best(self) -> tuple[float, float]:
        """C and γ. Of equals, the smallest C and then the smallest γ: the smoothest model."""
        by_C = self.accuracy.T
        column, row = np.unravel_index(by_C.argmax(), by_C.shape)
        return GRID_C[column], self.gammas[row]


def search_grid(model: KernelSVM, parts: list[Problem], progress: Callable[[float], Any]) -> Grid:
    gammas = (float(model.gamma),) if model.kernel == "linear" else GRID_GAMMA
    cells = np.zeros((len(gammas), len(GRID_C), 2))
    for done, (row, column) in enumerate(np.ndindex(cells.shape[:2]), 1):
        changes = {"C": GRID_C[column], "gamma": gammas[row], "max_steps": 2000}
        cells[row, column] = cross_validate(clone(model).set_params(**changes), parts)
        progress(done / cells[..., 0].size)
    # Equal scores must tie, in whatever order their folds were added up.
    return Grid(gammas, cells[..., 0].round(12), 1 - cells[..., 1])
