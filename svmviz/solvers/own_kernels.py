"""Kernels that the caller brings: a function k(X, Z), or a matrix that is already computed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.kernels import Definition, Kernel
from svmviz.solvers.rows import Rows

BLOCK = 50  # points whose matrix is computed for the sake of its diagonal
UNKNOWN = Definition("k(x, z)", "k(x, z)", lambda k, value: value, is_valid=lambda k: False)


@dataclass(frozen=True)
class OwnKernel(Kernel):
    """Nothing is assumed of the function, not even that it is a valid kernel."""

    function: Callable[[Rows, Rows], Any] = field(kw_only=True)

    def __call__(self, X: Rows, Z: Rows) -> Floats:
        shape = X.shape[0], Z.shape[0]
        return checked(self.function(X, Z), shape) if all(shape) else np.zeros(shape)

    def diagonal(self, X: Rows) -> Floats:
        if shortcut := getattr(self.function, "diagonal", None):
            return checked(shortcut(X), X.shape[:1])
        blocks = (X[start : start + BLOCK] for start in range(0, X.shape[0], BLOCK))
        return np.concatenate([self(block, block).diagonal().copy() for block in blocks])

    def columns(self, X: Rows) -> Callable[[int], Floats]:
        return lambda i: self(X, X[i : i + 1])[:, 0]

    @property
    def definition(self) -> Definition:
        return UNKNOWN


def checked(values: Any, shape: tuple[int, ...]) -> Floats:
    array = np.asarray(values.toarray() if hasattr(values, "toarray") else values, np.float64)
    if array.shape != shape:
        raise ValueError(
            f"The kernel must return an array of shape {shape}, with a value for each pair of "
            f"rows of its arguments, not one of shape {array.shape}."
        )
    return array


def look_up(values: Floats, numbers: Floats) -> Floats:
    """From rows of precomputed values, those against the training points with these numbers."""
    return values[:, numbers[:, 0].astype(np.intp)]


def numbered(K: Floats) -> tuple[Kernel, Floats]:
    """A precomputed matrix as a kernel, and its points, whose one feature is their row number."""

    def entries(X: Floats, Z: Floats) -> Floats:
        return np.asarray(K[X.astype(np.intp), Z.T.astype(np.intp)])

    return OwnKernel("precomputed", function=entries), np.arange(len(K), dtype=float)[:, None]
