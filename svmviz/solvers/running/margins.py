"""The perceptron's margins y·f, kept up to date at the least cost."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.rows import Rows, is_sparse

WIDE = 200  # features, from which reading all of X at each step is the main cost
LONG = 100  # steps, which cost about as much as all the products xᵢ·xⱼ
MAX_POINTS = 3000  # whose products take 72 MB


class Margins:
    def __init__(self, X: Rows, y: Floats) -> None:
        self._X, self._y, self._steps = X, y, 0
        self._is_planar = not is_sparse(X) and X.shape[1] <= 2
        self._may_tabulate = not is_sparse(X) and X.shape[1] >= WIDE and len(y) <= MAX_POINTS

    def at(self, w: Floats, b: float) -> Floats:
        # BLAS rounds differently on each processor, and on a grid the last digit breaks ties.
        self._scores = (
            sum(x * part for x, part in zip(self._X.T, w, strict=True))
            if self._is_planar
            else self._X @ w
        )
        return np.asarray(self._y * (self._scores + b))

    def after(self, i: int, step: float, w: Floats, b: float) -> Floats:
        """At a w that has just gained `step`·xᵢ."""
        self._steps += 1
        if not self._may_tabulate or self._steps < LONG:
            return self.at(w, b)
        if self._steps == LONG:
            self._products = self._X @ self._X.T
        self._scores += step * self._products[i]
        margins: Floats = self._y * (self._scores + b)
        return margins if margins.min() <= 0 else self.at(w, b)  # only w itself can end the run
