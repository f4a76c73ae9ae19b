"""What `plot` accepts. Everything else is refused by name."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import get_tags
from sklearn.utils.validation import check_array, check_is_fitted

from svmviz.arrays import Floats
from svmviz.estimators.items import are_items
from svmviz.figures.plot.subject import Subject, dense


def kind_of(model: Any) -> str | None:
    """scikit-learn's word for it, such as "regressor" or "outlier_detector"."""
    if hasattr(model, "classes_"):
        return "classifier"
    return get_tags(model).estimator_type if isinstance(model, BaseEstimator) else None


def checked_subject(model: Any) -> Subject:
    name = type(model).__name__
    if not hasattr(model, "predict"):
        raise ValueError(f"plot needs a model that can predict, and this {name} cannot.")
    try:
        if isinstance(model, BaseEstimator | type):
            check_is_fitted(model)
    except (NotFittedError, TypeError):
        raise ValueError(f"plot needs a fitted model, and this {name} is not one.") from None
    subject = Subject.of(model)
    if getattr(subject.last, "kernel", None) == "precomputed" and not subject.before:
        raise ValueError("plot needs a kernel given by name or as a function, not precomputed.")
    return subject


def columns_of(X: Any) -> int | None:
    """None for a list of strings or the like, which a vectoriser or a kernel function reads."""
    if are_items(X) and not all(isinstance(row, list | tuple) for row in X):
        return None
    shape = X.shape if hasattr(X, "shape") else np.array(X, object).shape
    if not shape or not shape[0]:
        raise ValueError("X needs a row for each point, and has none.")
    return int(shape[1]) if len(shape) == 2 else None


def check_columns(model: Any, X: Any) -> None:
    columns = columns_of(X)
    features = getattr(model, "n_features_in_", columns)
    if columns != features:
        found = "is not a table" if columns is None else f"has {columns}"
        raise ValueError(f"X needs the model's {features} columns, and {found}.")
    fitted_names = list(getattr(model, "feature_names_in_", []))
    if fitted_names and list(getattr(X, "columns", fitted_names)) != fitted_names:
        raise ValueError(f"X needs the columns that the model was fitted to: {fitted_names}.")


def needs_margin_view(model: Any, X: Any) -> bool:
    """Is it a model with an f, whose points are not two numbers each?"""
    if kind_of(model) not in ("classifier", "outlier_detector"):
        return False
    if columns_of(X) != 2:
        return True
    try:
        dense(X)
    except (TypeError, ValueError):
        return True
    return False


def checked_points(model: Any, X: Any) -> Floats:
    """A missing value is let through, for a pipeline that fills it in."""
    if columns_of(X) is None and are_items(X):
        raise ValueError(
            "plot draws a regression on one or two features, and clusters or a ranking on two. "
            "These points are not rows of numbers."
        )
    points = dense(check_array(X, accept_sparse=True, ensure_all_finite="allow-nan"))
    features = points.shape[1]
    if features != 2 and (features != 1 or kind_of(model) not in ("regressor", None)):
        raise ValueError(
            "plot draws a regression on one or two features, and clusters or a ranking on two. "
            f"This model has {features}."
        )
    return points


def checked_targets(y: Any, rows: int) -> NDArray[Any]:
    if y is None:
        raise ValueError("plot needs y for a model that learns from it.")
    if np.ndim(y) == 2 and min(np.shape(y)) > 1:
        raise ValueError(f"plot draws one target, and y has {np.shape(y)[1]} columns.")
    targets = np.ravel(y)
    if len(targets) != rows:
        raise ValueError(f"X needs a row for each of {len(targets)} labels, and has {rows}.")
    return targets


def class_codes(labels: NDArray[Any], classes: list[Any]) -> NDArray[np.intp]:
    """The place of each label among the classes."""
    places = {label: place for place, label in enumerate(classes)}
    try:
        return np.array([places[label] for label in labels.tolist()], np.intp)
    except KeyError as unknown:
        raise ValueError(f"y holds {unknown}, which is not one of the model's classes.") from None
