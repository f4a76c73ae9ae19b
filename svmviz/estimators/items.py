"""Points that are not rows of numbers, such as strings. Only a kernel function can read them.

They are held in an array of one dimension, and a solver is given their row numbers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Floats
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.own_kernels import OwnKernel


def are_items(X: Any) -> bool:
    if not (isinstance(X, list | tuple) or getattr(X, "ndim", 0) == 1) or hasattr(X, "toarray"):
        return False
    if any(isinstance(item, str | bytes) for item in X):  # "0110" would pass for a number
        return True
    try:
        np.asarray(list(X), np.float64)
    except (TypeError, ValueError):
        return True
    return False


def as_items(X: Any) -> NDArray[Any]:
    if isinstance(X, str | bytes) or getattr(X, "ndim", 1) != 1 or not len(X):
        raise ValueError("X must be a list of one or more items, such as strings, for the kernel.")
    return X if isinstance(X, np.ndarray) else np.fromiter(X, object, len(X))


@dataclass(frozen=True)
class OnLists:
    """Gives the function lists, unless the caller's strings came in an array of strings."""

    function: Callable[[Any, Any], Any]

    def __call__(self, X: NDArray[Any], Z: NDArray[Any]) -> Any:
        return self.function(*(one.tolist() if one.dtype == object else one for one in (X, Z)))


def own_kernel(function: Callable[[Any, Any], Any], X: Any) -> Kernel:
    return OwnKernel("callable", function=OnLists(function) if X.ndim == 1 else function)


def by_number(kernel: Kernel, items: NDArray[Any]) -> tuple[Kernel, Floats]:
    def entries(X: Floats, Z: Floats) -> Floats:
        return kernel(items[X[:, 0].astype(np.intp)], items[Z[:, 0].astype(np.intp)])

    return OwnKernel("callable", function=entries), np.arange(len(items), dtype=float)[:, None]
