"""Cross-validation over a grid of C and γ."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn import clone

from svmviz.arrays import Floats
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _
from svmviz.models.problem import CannotFit, Problem, rank_in_class, split

GRID_C = (0.01, 0.1, 1.0, 10.0, 100.0, 1000.0, 10_000.0)
GRID_GAMMA = (0.01, 0.05, 0.2, 0.5, 2.0, 5.0, 20.0, 100.0)
FOLDS = 5
FOLD_POINTS = 400  # the grid takes hundreds of fits, so more points are sampled


def folds(problem: Problem) -> list[Problem]:
    """The training points, split by class into folds. Each has a scaling of its own."""
    points = problem.points.rows(problem.train).sample(FOLD_POINTS)
    count = min(FOLDS, np.bincount(points.label, minlength=2).min())
    if count < 2:
        message = _("Cross-validation needs at least two training points of each class.")
        raise CannotFit("one_class", message)
    fold = rank_in_class(points.label) % count
    return [split(points, problem.task, fold == k, standardise=True) for k in range(count)]


def cross_validate(model: Any, parts: list[Problem]) -> tuple[float, list[Any]]:
    """The mean accuracy on the left-out folds, and the model of each."""
    fitted = [clone(model).fit(*part.training) for part in parts]
    scores = [
        np.mean(machine.predict(part.X[part.test]) == part.y[part.test])
        for machine, part in zip(fitted, parts, strict=True)
    ]
    return float(np.mean(scores)), fitted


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


def search_grid(model: KernelSVM, parts: list[Problem]) -> Grid:
    gammas = GRID_GAMMA if "gamma" in model.kernel_.definition.parameters else (float(model.gamma),)
    cells = np.zeros((len(gammas), len(GRID_C), 2))
    for row, column in np.ndindex(cells.shape[:2]):
        changes = {"C": GRID_C[column], "gamma": gammas[row], "max_steps": 2000}
        score, fitted = cross_validate(clone(model).set_params(**changes), parts)
        cells[row, column] = score, all(one.status_ == "converged" for one in fitted)
    # Equal scores must tie, in whatever order their folds were added up.
    return Grid(gammas, cells[..., 0].round(12), 1 - cells[..., 1])
