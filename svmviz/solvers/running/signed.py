"""The rows y·(x - centre, 1), whose products with (w, b) are the margins y·f."""

from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.solvers.rows import Rows, is_sparse


def signed_rows(X: Rows, y: Floats, centre: Floats) -> Rows:
    if is_sparse(X):
        return SparseSigned(X, y, centre)
    return y[:, None] * np.column_stack([X - centre, np.ones(len(y))])


@dataclass(frozen=True)
class SparseSigned:
    """Centring would fill in every zero, so the centre is taken off each product instead."""

    X: Rows
    y: Floats
    centre: Floats

    __array_ufunc__ = None  # makes NumPy leave `vector @ self` to __rmatmul__

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.y), len(self.centre) + 1

    def __getitem__(self, rows: Ints) -> "SparseSigned":
        return SparseSigned(self.X[rows], self.y[rows], self.centre)

    def __matmul__(self, wb: Floats) -> Floats:
        f = self.X @ wb[:-1] + (wb[-1] - self.centre @ wb[:-1])
        return np.asarray(self.y * f.T).T

    def __rmatmul__(self, weights: Floats) -> Floats:
        total = weights @ self.y
        return np.append((weights * self.y) @ self.X - total * self.centre, total)
