"""Facts about kernels, measured: Gram matrices and Cover's theorem."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from svmviz.arrays import Floats
from svmviz.core import settings as s
from svmviz.core.points import stratified_rows
from svmviz.core.setting_kinds import Settings
from svmviz.models.perceptron import mistake_bound
from svmviz.models.problem import Problem
from svmviz.solvers.kernels import FIVE_KERNELS, Kernel

GRAM_POINTS = 60
COVER_TRIALS = 200


@dataclass(frozen=True, eq=False)
class GramMatrix:
    kernel: Kernel
    values: Floats
    eigenvalues: Floats  # from the largest down, with rounding noise set to 0

    @property
    def passes(self) -> bool:
        return bool(self.eigenvalues[-1] >= 0)


def gram_matrices(problem: Problem, settings: Settings) -> list[GramMatrix]:
    """Each kernel on a few of the points, one class after the other."""
    label = problem.points.label
    rows = stratified_rows(label, GRAM_POINTS)
    X = problem.coordinates[rows[np.argsort(label[rows], kind="stable")]]
    matrices = []
    for name in FIVE_KERNELS:
        kernel = Kernel(name, settings[s.GAMMA], settings[s.DEGREE], settings[s.COEF0])
        values = kernel(X, X)
        eigenvalues = np.linalg.eigvalsh(values)[::-1]
        noise = np.abs(eigenvalues) < 1e-10 * np.abs(eigenvalues).max()
        matrices.append(GramMatrix(kernel, values, np.where(noise, 0, eigenvalues)))
    return matrices


def cover_share(n: int, dimensions: int) -> float:
    """The share of the labellings of n points in general position that a hyperplane separates."""
    return float(sum(math.comb(n - 1, k) for k in range(dimensions + 1)) / 2 ** (n - 1))


@lru_cache(maxsize=32)
def cover_experiment(n: int, seed: int) -> tuple[float, ...]:
    """The same share, measured on random points and labels in 1 to n - 1 dimensions."""
    rng = np.random.RandomState(seed)
    needed = [
        dimensions_needed(rng.randn(n, n - 1), rng.choice([-1.0, 1.0], n))
        for _trial in range(COVER_TRIALS)
    ]
    return tuple(float(np.mean(np.array(needed) <= dimensions)) for dimensions in range(1, n))


def dimensions_needed(X: Floats, y: Floats) -> int:
    """How many of the columns it takes to separate. One more never hurts, so bisect."""

    def separable(dimensions: int) -> bool:
        return mistake_bound(X[:, :dimensions], y) < 1e20

    return 1 + bisect_left(range(1, X.shape[1] + 1), True, key=separable)
