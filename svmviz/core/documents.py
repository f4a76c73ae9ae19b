"""Points and settings as JSON values, the form that scenes and the stage share.

Whatever comes back in this form is a stranger's input, and is checked in full.
"""

from collections.abc import Mapping
from typing import Any, NotRequired, TypedDict

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.core import limits, recipes
from svmviz.core.errors import DataError
from svmviz.core.points import PARTS, PointSet, Value
from svmviz.core.setting_kinds import Setting, is_text
from svmviz.core.tasks import INGREDIENTS, Task
from svmviz.locale import _


class Points(TypedDict):
    x1: list[float]
    x2: list[float]
    label: list[int]
    features: list[str]
    classes: list[str]
    standardise: bool
    query: NotRequired[list[int]]
    queries: NotRequired[list[str]]
    split: NotRequired[list[int]]
    recipe: NotRequired[dict[str, Value] | None]


def points_document(points: PointSet) -> Points:
    document = Points(
        x1=points.X[:, 0].tolist(),
        x2=points.X[:, 1].tolist(),
        label=points.label.tolist(),
        features=list(points.features),
        classes=list(points.classes),
        standardise=points.standardise,
    )
    if points.query is not None:
        document["query"], document["queries"] = points.query.tolist(), points.query_names
    if points.split is not None:
        document["split"] = points.split.tolist()
    if points.recipe:
        document["recipe"] = dict(points.recipe)
    return document


def points_from(document: Any, task: Task) -> PointSet:
    document = mapping(document, "points")
    if document.get("recipe") is not None:
        known = {s.name: s for s in (recipes.SHAPE, *recipes.ingredients(task), *INGREDIENTS)}
        recipe = mapping(document["recipe"], "recipe")
        _refuse_unknown(recipe, known)
        return recipes.generate(recipe, task)
    x1, x2 = _coordinates(document, "x1"), _coordinates(document, "x2")
    label = _indices(document, "label", task.labels)
    query = _indices(document, "query", limits.FILE_ROWS) if "query" in document else None
    split = _indices(document, "split", len(PARTS)) if "split" in document else None
    if split is not None and not task.signed:
        raise DataError(_("The part “split” is for pages with two classes."))
    if len({len(column) for column in (x1, x2, label, query, split) if column is not None}) > 1:
        raise DataError(_("The columns of the points differ in length."))
    features = _names(document.get("features", ["x₁", "x₂"]), "features", 2)
    standardise = document.get("standardise", False)
    if len(features) != 2:
        raise damaged("features")
    if not isinstance(standardise, bool):
        raise damaged("standardise")
    classes = _names(document.get("classes", []), "classes", task.labels)
    X = np.column_stack([x1, x2])
    queries = _names(document.get("queries", []), "queries", limits.FILE_ROWS)
    names = (features[0], features[1])
    return PointSet(X, label, query, names, classes, standardise, queries=queries, split=split)


def settings_from(document: Any, declared: Mapping[str, Setting[Any]]) -> dict[str, Value]:
    values = mapping(document, "settings")
    _refuse_unknown(values, declared)
    return {name: declared[name].checked(value) for name, value in values.items()}


def _refuse_unknown(values: Mapping[str, Any], known: Mapping[str, Any]) -> None:
    for name in values.keys() - known.keys():
        message = _("There is no setting called {name}. There are: {names}.")
        raise DataError(message.format(name=repr(name)[:40], names=", ".join(sorted(known))))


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
        message = _("The part “{part}” takes whole numbers from 0 to {high:,}, and holds {value}.")
        wrong = min(values) if min(values) < 0 else max(values)
        raise DataError(message.format(part=part, high=count - 1, value=str(wrong)[:40]))
    return np.array(values, np.intp)


def _names(values: Any, part: str, most: int) -> tuple[str, ...]:
    if not isinstance(values, list) or len(values) > most:
        raise damaged(part)
    if not all(is_text(value, limits.NAME_CHARACTERS) for value in values):
        raise damaged(part)
    return tuple(values)
