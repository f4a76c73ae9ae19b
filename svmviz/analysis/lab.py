"""The kernel lab's experiments: a lift, five kernels at once, Gram matrices, Cover's theorem."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from svmviz.analysis import measures
from svmviz.analysis.fits import Fit, kernel_arguments, linear_optimum
from svmviz.analysis.lifts import LIFTS
from svmviz.analysis.problem import Problem
from svmviz.arrays import Floats
from svmviz.core import settings as s
from svmviz.core.points import stratified_rows
from svmviz.core.setting import Settings
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _
from svmviz.solvers.kernels import Kernel

GRAM_POINTS = 60
COVER_TRIALS = 200


def fit_lifted(problem: Problem, settings: Settings) -> Fit:
    """A flat boundary among the lifted points."""
    return linear_optimum(replace(problem, lift=LIFTS[settings[s.LIFT]]), settings[s.C])


def fit_five_kernels(problem: Problem, settings: Settings) -> dict[str, Fit]:
    kernels = s.KERNEL.options
    shared = kernel_arguments(settings, len(kernels) * len(problem.train))
    return {
        _(title): Fit.of(KernelSVM(**shared).set_params(kernel=name), problem)
        for name, title in kernels.items()
    }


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
    for name in s.KERNEL.options:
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
        return measures.mistake_bound(X[:, :dimensions], y) < 1e20

    return 1 + bisect_left(range(1, X.shape[1] + 1), True, key=separable)
