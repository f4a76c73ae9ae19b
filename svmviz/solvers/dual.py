"""The dual problem that smo.py states, as each kind of SVM poses it.

SMO never changes Σαᵢyᵢ, so the start decides what that sum is held at.
"""

from dataclasses import dataclass, replace

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.caching import cached_property
from svmviz.solvers.kernels import Gram, Kernel
from svmviz.solvers.rows import Rows, balanced_sum, centre_of, is_sparse, overflows


@dataclass(frozen=True)
class Dual:
    kernel: Kernel
    X: Rows  # a row for each multiplier
    y: Floats
    p: Floats
    C: Floats  # the bound of each multiplier, infinite for a hard margin
    start: Floats  # an α that keeps the constraints
    doubled: bool = False  # the second half of X repeats the first
    by_class: bool = False  # each class keeps its own Σα, so a pair comes from one class

    @classmethod
    def of_classes(cls, kernel: Kernel, X: Rows, y: Floats, C: float | Floats) -> "Dual":
        return cls(kernel, X, y, np.ones(len(y)), np.full(len(y), C, float), np.zeros(len(y)))

    @classmethod
    def of_tube(
        cls, kernel: Kernel, X: Rows, z: Floats, C: float | Floats, epsilon: float
    ) -> "Dual":
        """Each point appears twice: to pull f up to z - ε, and to push it down to z + ε."""
        y = np.repeat([1.0, -1.0], len(z))
        rows, p = np.tile(np.arange(len(z)), 2), np.append(z, -z) - epsilon
        bounds = np.full(len(z), C, float)[rows]
        return cls(kernel, X[rows], y, p, bounds, np.zeros(len(y)), doubled=True)

    @classmethod
    def of_one_class(cls, kernel: Kernel, X: Rows, weights: Floats, nu: float) -> "Dual":
        """The shortest w with Σα = ν·n. Every point is positive, and the origin opposes them."""
        n = len(weights)
        return cls(kernel, X, np.ones(n), np.zeros(n), weights, filled(weights, nu * weights.sum()))

    @classmethod
    def of_nu(cls, kernel: Kernel, X: Rows, y: Floats, weights: Floats, nu: float) -> "Dual":
        """The shortest w with Σα = ν·n/2 in each class. Its margins lie at f = ±ρ."""
        half = nu * weights.sum() / 2
        start = filled(weights * (y > 0), half) + filled(weights * (y < 0), half)
        return cls(kernel, X, y, np.zeros(len(y)), weights, start, by_class=True)

    @cached_property
    def is_hard(self) -> bool:
        return bool(np.isinf(self.C).any())

    @cached_property
    def starts_at_zero(self) -> bool:
        return not self.start.any()

    @cached_property
    def mean_bound(self) -> float:
        """Over the points that count. In the duals of ν it is their mean weight."""
        return float(self.C[self.C > 0].mean())

    @cached_property
    def unit(self) -> float:
        """A converged model's f meets KKT to within `tol * unit`.

        One class has no margin of 1 to measure by: its f scales with α, and so with the weights.
        If ν·n < 1, α stays short of a typical bound, and the mean α takes that bound's place.
        """
        if self.is_balanced:
            return 1.0
        if self.start.sum() >= self.mean_bound * (1 - 1e-9):
            return self.mean_bound
        return float(self.start[self.C > 0].mean())

    @property
    def is_balanced(self) -> bool:
        """Is Σαy held at 0? Then the origin can be moved."""
        return self.by_class or self.starts_at_zero

    @property
    def overflows(self) -> bool:
        return overflows(self.X) or overflows(self.p) or overflows(self.start)

    def among(self, rows: Ints) -> "Dual":
        """Without the other rows, whose α must start at 0."""
        X, y, p, C, start = (each[rows] for each in (self.X, self.y, self.p, self.C, self.start))
        return replace(self, X=X, y=y, p=p, C=C, start=start, doubled=False)

    def gram(self) -> Gram:
        if not self.doubled:
            return Gram.of(self.kernel, self.X)
        n = len(self.y) // 2
        K = Gram.of(self.kernel, self.X[:n])
        return Gram(
            np.tile(K.diagonal, 2),
            lambda i: np.concatenate([K.column(i % n)] * 2),
            lambda weights: np.tile(K.times(weights[:n] + weights[n:]), 2),
        )

    def normal(self, alpha: Floats) -> Floats:
        """w = Σ αᵢyᵢxᵢ, for the linear kernel.

        Far from the origin, b cancels w·x only if both come from the same rounding of this sum.
        """
        weights = alpha * self.y
        return balanced_sum(self.X, weights) if self.is_balanced else np.asarray(weights @ self.X)

    def centred(self) -> tuple["Dual", Floats | None]:
        """The same problem seen from the data's centre, where that changes only b.

        Far from the origin, x·z has no digits left for the differences between points.
        """
        if self.kernel.name != "linear" or is_sparse(self.X) or not self.is_balanced:
            return self, None
        centre = centre_of(self.X)
        return replace(self, X=self.X - centre), centre


def filled(bounds: Floats, total: float) -> Floats:
    """The first multipliers at their bounds, and the next with what is left of the total."""
    left, rounding = total - np.append(0, bounds[:-1].cumsum()), 1e-12 * total
    return np.where(left <= rounding, 0, np.where(left >= bounds - rounding, bounds, left))
