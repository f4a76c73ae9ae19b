"""The dual problem that smo.py states, as classification and regression each pose it."""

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
    doubled: bool = False  # the second half of X repeats the first

    @classmethod
    def of_classes(cls, kernel: Kernel, X: Rows, y: Floats, C: float | Floats) -> "Dual":
        return cls(kernel, X, y, np.ones(len(y)), np.full(len(y), C, float))

    @classmethod
    def of_tube(
        cls, kernel: Kernel, X: Rows, z: Floats, C: float | Floats, epsilon: float
    ) -> "Dual":
        """Each point appears twice: to pull f up to z - ε, and to push it down to z + ε."""
        y = np.repeat([1.0, -1.0], len(z))
        rows, p = np.tile(np.arange(len(z)), 2), np.append(z, -z) - epsilon
        return cls(kernel, X[rows], y, p, np.full(len(z), C, float)[rows], doubled=True)

    @cached_property
    def is_hard(self) -> bool:
        return bool(np.isinf(self.C).any())

    @property
    def overflows(self) -> bool:
        return overflows(self.X) or overflows(self.p)

    def among(self, rows: Ints) -> "Dual":
        return Dual(self.kernel, self.X[rows], self.y[rows], self.p[rows], self.C[rows])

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
        return balanced_sum(self.X, alpha * self.y)

    def centred(self) -> tuple["Dual", Floats | None]:
        """The same problem seen from the data's centre, where that changes only b.

        Far from the origin, x·z has no digits left for the differences between points.
        """
        if self.kernel.name != "linear" or is_sparse(self.X):
            return self, None
        centre = centre_of(self.X)
        return replace(self, X=self.X - centre), centre
