"""Checks on X and y. They are scikit-learn's, skipped for arrays that plainly pass them.

On a small problem those checks take longer than the fit, and a page refits at every click.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.utils import get_tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, validate_data

from svmviz.arrays import Floats, Ints
from svmviz.estimators.items import are_items, as_items
from svmviz.locale import _
from svmviz.solvers.rows import is_sparse


def training_data(estimator: Any, X: Any, y: Any) -> tuple[Any, NDArray[Any]]:
    if takes_items(estimator, X):
        X, y = training_points(estimator, X), validate_data(estimator, y=y)
        check_consistent_length(X, y)
        return X, y
    if is_plain(X, 2, "f") and is_plain(y, 1, "fib") and len(X) == len(y):
        estimator.n_features_in_ = X.shape[1]
        vars(estimator).pop("feature_names_in_", None)
        return np.ascontiguousarray(X, np.float64), y
    X, y = validate_data(estimator, X, y, accept_sparse=sparse_format(estimator), dtype=np.float64)
    return as_rows(X), y


def takes_items(estimator: Any, X: Any) -> bool:
    return callable(getattr(estimator, "kernel", None)) and are_items(X)


def training_points(estimator: Any, X: Any) -> Any:
    if takes_items(estimator, X):
        for stale in ("n_features_in_", "feature_names_in_"):
            vars(estimator).pop(stale, None)
        return as_items(X)
    return as_rows(
        validate_data(estimator, X, accept_sparse=sparse_format(estimator), dtype=np.float64)
    )


def new_data(estimator: Any, X: Any) -> Any:
    if not hasattr(estimator, "trace_"):
        check_is_fitted(estimator, "trace_")
    if not hasattr(estimator, "n_features_in_"):
        return as_items(X)
    unnamed = not hasattr(estimator, "feature_names_in_")
    if unnamed and is_plain(X, 2, "f") and X.shape[1] == estimator.n_features_in_:
        return np.asarray(X, np.float64)
    return as_rows(
        validate_data(
            estimator, X, accept_sparse=sparse_format(estimator), dtype=np.float64, reset=False
        )
    )


def sparse_format(estimator: Any) -> str | bool:
    return "csr" if get_tags(estimator).input_tags.sparse else False


def encode_classes(y: NDArray[Any]) -> tuple[NDArray[Any], Ints]:
    """The sorted classes, and each row's place among them."""
    if not (y.dtype.kind in "ib" or (y.dtype.kind == "f" and (y == y.round()).all())):
        check_classification_targets(y)
    classes, codes = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        raise ValueError(_("The data holds only one class. A classifier needs at least two."))
    return classes, codes


def signs(positive: NDArray[np.bool_]) -> Floats:
    return np.where(positive, 1.0, -1.0)


def is_plain(array: Any, dimensions: int, kinds: str) -> bool:
    return (
        type(array) is np.ndarray
        and array.ndim == dimensions
        and array.size > 0
        and array.dtype.kind in kinds
        and bool(np.isfinite(array).all())
    )


def as_rows(X: Any) -> Any:
    if not is_sparse(X):
        return X
    rows = csr_array(X, copy=not X.has_canonical_format)
    rows.sum_duplicates()
    return rows


def as_numbers(y: NDArray[Any]) -> Floats:
    try:
        numbers = y.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"y must hold numbers: {error}") from error
    if not np.isfinite(numbers).all():
        raise ValueError("y must hold finite numbers.")
    return numbers
