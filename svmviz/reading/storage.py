"""Columns held in as little memory as keeps every value exact."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats

COLUMNS_AT_ONCE = 16


def compact(values: NDArray[Any]) -> NDArray[Any]:
    """A pixel takes two bytes of a file, and would take eight as a float64."""
    with np.errstate(over="ignore", invalid="ignore"):
        for kind in (np.uint8, np.int16, np.float32):
            if all(_survives(part, kind) for part in (values[:100], values)):
                return values.astype(kind)
    return values.astype(np.float64, copy=False)


def _survives(values: NDArray[Any], kind: type) -> bool:
    same = values.astype(kind) == values
    return bool((same | np.isnan(values) if kind is np.float32 else same).all())


def matrix_columns(X: Any, names: Sequence[str]) -> dict[str, Any]:
    """The columns of a NumPy or SciPy matrix. Sparse ones stay sparse."""
    if isinstance(X, np.ndarray):
        return {name: compact(X[:, j]) for j, name in enumerate(names)}
    by_columns = X.tocsc().astype(np.uint8) if X.dtype == bool else X.tocsc()
    return {
        name: pd.arrays.SparseArray(by_columns[:, j : j + 1].toarray().ravel(), fill_value=0)
        for j, name in enumerate(names)
    }


def holds_numbers(column: pd.Series) -> bool:
    return column.dtype.kind in "iuf"


def floats(column: pd.Series) -> Floats:
    return np.asarray(column.array, dtype=np.float64)


def matrix(columns: Sequence[pd.Series], rows: Bools) -> Floats:
    """Filled a few columns at a time: one by one is slow, and all at once takes twice the room."""
    X = np.empty((np.count_nonzero(rows), len(columns)))
    for start in range(0, len(columns), COLUMNS_AT_ONCE):
        block = np.array([floats(column) for column in columns[start : start + COLUMNS_AT_ONCE]])
        X[:, start : start + COLUMNS_AT_ONCE] = (block if rows.all() else block[:, rows]).T
    return X
