"""Cross-validation over a grid of C and γ."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
from sklearn import clone

from svmviz.arrays import Floats
from svmviz.core.points import stratified_rows
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _
from svmviz.models import budget
from svmviz.models.problem import CannotFit, Problem, rank_in_class, split
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.kernels import Kernel

GRID_C = (0.01, 0.1, 1.0, 10.0, 100.0, 1000.0, 10_000.0)
GRID_GAMMA = (0.01, 0.05, 0.2, 0.5, 2.0, 5.0, 20.0, 100.0)
FOLDS = 5
FOLD_POINTS = 180  # the grid takes hundreds of fits, so more points are sampled
GRID_STEPS, TOL = 2000, KernelSVM().tol


def folds(problem: Problem) -> list[Problem]:
    """The training points, split by class into folds. Each has a scaling of its own."""
    points = problem.points.rows(problem.train)
    if len(points) > FOLD_POINTS:
        label, rows = points.label, stratified_rows(points.label, FOLD_POINTS)
        is_scarce = np.bincount(label[rows], minlength=2) < FOLDS  # each fold needs one of each
        rows = np.union1d(rows, np.flatnonzero(is_scarce[label] & (rank_in_class(label) < FOLDS)))
        points = points.rows(rows)
    count = min(FOLDS, np.bincount(points.label, minlength=2).min())
    if count < 2:
        message = _("Cross-validation needs at least two training points of each class.")
        raise CannotFit("one_class", message)
    fold = rank_in_class(points.label) % count
    return [split(points, problem.task, fold == k, standardise=True) for k in range(count)]


def cross_validate(
    kernel: Kernel, C: float, parts: list[Problem], steps: int
) -> tuple[float, bool]:
    """The mean accuracy on the left-out folds, and whether every fit reached its optimum."""

    def score(part: Problem) -> tuple[float, bool]:
        X, y = part.training
        with budget.fitting(kernel, part, overhead=budget.SOLVE) as work:
            end = solve_fast(Dual.of_classes(kernel, X, y, C), TOL, steps)
            used = np.flatnonzero(end.alpha)
            work.spend(values=len(used) * len(part.test))
        f = kernel.weighted_sum(part.X[part.test], X[used], (end.alpha * y)[used]) + end.b[-1]
        return float(np.mean((f > 0) == (part.y[part.test] > 0))), end.status == "converged"

    with np.errstate(over="ignore", invalid="ignore"):
        scores, finished = zip(*budget.in_turn(score, parts), strict=True)
    return float(np.mean(scores)), all(finished)


def their_cross_validation(svc: Any, parts: list[Problem]) -> tuple[float, bool]:
    """The same for scikit-learn's, whose folds divide its steps."""
    svc = clone(svc).set_params(max_iter=max(svc.max_iter // len(parts), 1))
    fitted = [clone(svc).fit(*part.training) for part in parts]
    scores = [
        machine.score(part.X[part.test], part.y[part.test])
        for machine, part in zip(fitted, parts, strict=True)
    ]
    return float(np.mean(scores)), not any(machine.fit_status_ for machine in fitted)


@dataclass(frozen=True, eq=False)
class Grid:
    gammas: tuple[float, ...]  # a single one for the linear kernel, which has no use for it
    accuracy: Floats  # a row for each γ, and a column for each C
    unfinished: Floats  # 1 where a fit stopped short of its optimum

    @property
    def best(self) -> tuple[float, float]:
        """C and γ. Of equals, the smallest C and then the smallest γ: the smoothest model.

        A cell with an unfinished fit is chosen only if every cell has one.
        """
        by_C = (self.accuracy - 2 * self.unfinished).T
        column, row = np.unravel_index(by_C.argmax(), by_C.shape)
        return GRID_C[column], self.gammas[row]


def search_grid(model: KernelSVM, parts: list[Problem]) -> Grid:
    gammas = GRID_GAMMA if "gamma" in model.kernel_.definition.parameters else (float(model.gamma),)
    kernel = model.kernel_

    def cell(place: tuple[float, float]) -> tuple[float, bool]:
        return cross_validate(replace(kernel, gamma=place[1]), place[0], parts, GRID_STEPS)

    # A small C is quick, and leaves its share of the budget to the large ones.
    found = budget.in_turn(cell, list(product(GRID_C, gammas)))
    cells = np.reshape(found, (len(GRID_C), len(gammas), 2)).transpose(1, 0, 2)
    # Equal scores must tie, in whatever order their folds were added up.
    return Grid(gammas, cells[..., 0].round(12), 1 - cells[..., 1])
