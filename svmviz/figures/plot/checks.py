"""What `plot` accepts. Everything else is refused by name."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator
from sklearn.exceptions import NotFittedError
from sklearn.utils import get_tags
from sklearn.utils.validation import check_array, check_is_fitted

from svmviz.arrays import Floats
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


def checked_points(model: Any, X: Any) -> Floats:
    """A missing value is let through, for a pipeline that fills it in."""
    points = dense(check_array(X, accept_sparse=True, ensure_all_finite="allow-nan"))
    features = getattr(model, "n_features_in_", points.shape[1])
    if features != 2 and (features != 1 or kind_of(model) not in ("regressor", None)):
        raise ValueError(
            f"plot draws two features, or a regression on one, and this model has {features}."
        )
    if points.shape[1] != features:
        raise ValueError(f"X needs the model's {features} columns, and has {points.shape[1]}.")
    fitted_names = list(getattr(model, "feature_names_in_", []))
    if fitted_names and list(getattr(X, "columns", fitted_names)) != fitted_names:
        raise ValueError(f"X needs the columns that the model was fitted to: {fitted_names}.")
    return points


def checked_targets(y: Any, points: Floats) -> NDArray[Any]:
    if y is None:
        raise ValueError("plot needs y for a model that learns from it.")
    if np.ndim(y) == 2 and min(np.shape(y)) > 1:
        raise ValueError(f"plot draws one target, and y has {np.shape(y)[1]} columns.")
    targets = np.ravel(y)
    if len(targets) != len(points):
        raise ValueError(f"X needs a row for each of {len(targets)} labels, and has {len(points)}.")
    return targets


def class_codes(labels: NDArray[Any], classes: list[Any]) -> NDArray[np.intp]:
    """The place of each label among the classes."""
    places = {label: place for place, label in enumerate(classes)}
    try:
        return np.array([places[label] for label in labels.tolist()], np.intp)
    except KeyError as unknown:
        raise ValueError(f"y holds {unknown}, which is not one of the model's classes.") from None
