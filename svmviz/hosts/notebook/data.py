"""A user's X and y as the stage's points, and the points as X and y again."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svmviz.arrays import Floats
from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet
from svmviz.core.tasks import Task
from svmviz.reading.choosing import prepared, shortened
from svmviz.reading.polarity import negative_first

SIGNS = [-1, 1]


@dataclass(frozen=True, eq=False)
class Data:
    """The points as they were given, with what the stage does not keep: the labels' own types."""

    task: Task
    points: PointSet
    labels: NDArray[Any] | None = None  # what each pen stands for
    columns: pd.Index | None = None  # of a DataFrame

    def X(self, points: PointSet) -> Floats | pd.DataFrame:
        X = points.columns[:, : _width(self.task)].copy()
        named = self.columns is not None and points.features == self.points.features
        return pd.DataFrame(X, columns=self.columns) if named else X

    def y(self, points: PointSet) -> NDArray[Any] | None:
        if self.task.has_target:
            return points.X[:, 1].copy()
        return None if self.task.labels == 1 else self.labels_of(points)[points.label]

    def labels_of(self, points: PointSet) -> NDArray[Any]:
        # Clear and the examples bring back the page's own names.
        own = self.labels is not None and points.classes == self.points.classes
        return np.array(self.labels if own else _usual_labels(self.task))


def given(X: Any, y: Any, task: Task) -> Data:
    if X is None and y is not None:
        raise DataError("y was given without X.")
    inputs = np.empty((0, _width(task))) if X is None else _inputs(X, _width(task))
    X = X.to_frame() if isinstance(X, pd.Series) else X
    columns = X.columns if isinstance(X, pd.DataFrame) else None
    headings = [] if columns is None else [shortened(heading) for heading in columns]
    across, up = *headings, *task.features[len(headings) :]
    points = PointSet(inputs, np.zeros(len(inputs), np.intp), features=(across, up))
    if X is None:
        return Data(task, replace(points, X=np.empty((0, 2))))
    if task.has_target:
        target = _numbers(_column(y, len(inputs)), "y")
        up = shortened(y.name) if isinstance(y, pd.Series) and y.name is not None else up
        points = replace(points, X=np.column_stack([inputs, target]), features=(across, up))
    elif task.labels == 1 and y is not None:
        raise DataError("This page has no labels. Leave y out.")
    if task.labels == 1:
        return Data(task, prepared(points), None, columns)
    column = _column(y, len(inputs))
    labels = _labels(column, task)
    names = () if task.signed and labels == SIGNS else tuple(map(shortened, labels))
    label = np.array([labels.index(value) for value in column.tolist()], np.intp)
    points = replace(points, label=label, classes=names)
    return Data(task, prepared(points), np.array(labels), columns)


def _width(task: Task) -> int:
    return 1 if task.has_target else 2


def _usual_labels(task: Task) -> list[Any]:
    if task.signed:
        return SIGNS
    return list("ABCDEF" if task.classifies else range(task.labels))


def _inputs(X: Any, width: int) -> Floats:
    values = _numbers(X, "X")
    values = values[:, None] if values.ndim == width == 1 else values
    if values.ndim != 2 or values.shape[1] != width:
        wanted = "one column" if width == 1 else "two columns"
        raise DataError(f"This page plots {wanted} of X, and X has the shape {values.shape}.")
    if len(values) > limits.STAGE_POINTS:
        raise DataError(
            f"X has {len(values):,} rows, and the stage holds {limits.STAGE_POINTS:,}. "
            "Take a sample."
        )
    return values


def _numbers(values: Any, name: str) -> Floats:
    try:
        numbers = np.asarray(values).astype(np.float64)
    except (TypeError, ValueError) as error:
        raise DataError(f"{name} must be dense, and hold only numbers: {error}") from error
    unusable = np.argwhere(~(np.abs(np.atleast_1d(numbers)) <= limits.LARGEST_COORDINATE))
    if len(unusable):
        raise DataError(
            f"{name} has a value that is missing or beyond ±{limits.LARGEST_COORDINATE:g}, "
            f"at position {unusable[0][0]}."
        )
    return numbers


def _column(y: Any, rows: int) -> NDArray[Any]:
    if y is None:
        raise DataError("X was given without y, which this page needs.")
    column = np.asarray(y, dtype=object)
    if column.shape not in ((rows,), (rows, 1)):
        raise DataError(f"y needs a value for each of {rows:,} rows, not the shape {column.shape}.")
    if (missing := pd.isna(column)).any():
        raise DataError(f"y has a missing value, at position {missing.argmax()}.")
    return column.ravel()


def _labels(column: NDArray[Any], task: Task) -> list[Any]:
    """Those of y in the page's order, and a spare one of their type for each other pen."""
    kind = pd.api.types.infer_dtype(column)
    if kind == "empty":
        return _usual_labels(task)
    if not task.classifies and kind == "string":
        raise DataError("The grades in y must be numbers.")
    if kind in ("floating", "mixed-integer-float"):
        if (_numbers(column, "y") % 1).any() and task.classifies:
            raise DataError('y holds fractions, and not classes. Try page="regression".')
    elif kind not in ("string", "integer", "boolean"):
        raise DataError("The labels in y must be all text, or all whole numbers.")
    found = negative_first(np.unique(column.tolist()).tolist())
    if len(found) > task.labels:
        advice = ' Try page="multiclass".' if task.signed else ""
        raise DataError(f"y has {len(found):,} labels, and this page takes {task.labels}.{advice}")
    if not task.classifies:
        return found
    if kind == "string":
        spare: list[Any] = ["other", "another"] if task.signed else _usual_labels(task)
    elif task.signed:
        spare = [True, False] if kind == "boolean" else [1, -1]
    else:
        spare = [found[-1] + k for k in range(1, task.labels)]
    labels = [*found, *(label for label in spare if label not in found)][: task.labels]
    return negative_first(labels) if task.signed else labels
