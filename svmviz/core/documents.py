"""Points and settings as JSON values, the form that scenes and the stage share.

Whatever comes back in this form is a stranger's input, and is checked in full.
"""

from typing import Any

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.core import limits, recipes, settings
from svmviz.core.errors import DataError
from svmviz.core.points import LABELS, PointSet, Task
from svmviz.core.setting import Setting, Value, is_text
from svmviz.locale import _

DECLARED: dict[str, Setting[Any]] = {
    value.name: value
    for module in (settings, recipes)
    for value in vars(module).values()
    if isinstance(value, Setting)
}


def points_document(points: PointSet) -> dict[str, Any]:
    document = {
        "x1": points.X[:, 0].tolist(),
        "x2": points.X[:, 1].tolist(),
        "label": points.label.tolist(),
        "features": list(points.features),
        "classes": list(points.classes),
        "standardise": points.standardise,
    }
    return document if points.query is None else document | {"query": points.query.tolist()}


def points_from(document: Any, task: Task) -> PointSet:
    document = mapping(document, "points")
    if document.get("recipe") is not None:
        return recipes.generate(mapping(document["recipe"], "recipe"), task)
    x1, x2 = _coordinates(document, "x1"), _coordinates(document, "x2")
    label = _indices(document, "label", LABELS[task])
    query = _indices(document, "query", limits.FILE_ROWS) if "query" in document else None
    if len({len(column) for column in (x1, x2, label, query) if column is not None}) > 1:
        raise DataError(_("The columns of the points differ in length."))
    features = _names(document.get("features", ["x₁", "x₂"]), "features", 2)
    standardise = document.get("standardise", False)
    if len(features) != 2:
        raise damaged("features")
    if not isinstance(standardise, bool):
        raise damaged("standardise")
    classes = _names(document.get("classes", []), "classes", LABELS[task])
    X = np.column_stack([x1, x2])
    return PointSet(X, label, query, (features[0], features[1]), classes, standardise)


def settings_from(document: Any) -> dict[str, Value]:
    values = mapping(document, "settings")
    for name in values:
        if name not in DECLARED:
            raise DataError(_("There is no setting called {name}.").format(name=repr(name)[:40]))
    return {name: DECLARED[name].checked(value) for name, value in values.items()}


def mapping(value: Any, part: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise damaged(part)
    return value


def damaged(part: str) -> DataError:
    return DataError(_("The part “{part}” is missing or damaged.").format(part=part))


def _column(document: dict[str, Any], part: str, types: set[type]) -> list[Any]:
    values = document.get(part)
    if not isinstance(values, list):
        raise damaged(part)
    if len(values) > limits.STAGE_POINTS:
        message = _("There are {count:,} points, and the limit is {limit:,}.")
        raise DataError(message.format(count=len(values), limit=limits.STAGE_POINTS))
    if not set(map(type, values)) <= types:
        raise damaged(part)
    return values


def _coordinates(document: dict[str, Any], part: str) -> Floats:
    values = _column(document, part, {int, float})
    if not all(abs(value) <= limits.LARGEST_COORDINATE for value in values):
        message = _("Coordinates must be numbers no larger than {limit:g}.")
        raise DataError(message.format(limit=limits.LARGEST_COORDINATE))
    return np.array(values, np.float64)


def _indices(document: dict[str, Any], part: str, count: int) -> Ints:
    values = _column(document, part, {int})
    if values and not 0 <= min(values) <= max(values) < count:
        raise damaged(part)
    return np.array(values, np.intp)


def _names(values: Any, part: str, most: int) -> tuple[str, ...]:
    if not isinstance(values, list) or len(values) > most:
        raise damaged(part)
    if not all(is_text(value, limits.NAME_CHARACTERS) for value in values):
        raise damaged(part)
    return tuple(values)
