"""From a file's columns and classes to points that the stage can show."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from svmviz.arrays import Floats
from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.core.points import TRAINING, PointSet, wants_standardising
from svmviz.core.tasks import RANKING, Task
from svmviz.locale import _
from svmviz.reading import Points, Table, proposing
from svmviz.reading.polarity import lowest_first, negative_first

MOST_CLASSES = 50
BLOCK_CELLS = 1_000_000


def columns_of(table: Table) -> list[str]:
    """Without the one that only gives the order of an export's classes."""
    return [name for name in table.data.columns if table.roles.get(name) != "order"]


def label_for(table: Table, task: Task) -> tuple[str, tuple[str, ...]]:
    """The likeliest column to predict on this page, and the others that it could be."""
    found = [table.label, *table.other_labels] if table.label else [columns_of(table)[-1]]
    if not task.classifies:  # a target is a number, and a grade is a number or one of a few names
        most = 0 if task.has_target else task.labels
        suited = [n for n in found if n in table.numeric or table.data[n].nunique() <= most]
        found = suited or [*table.features[-1:], *found][:1]

    def varies_freely(name: str) -> bool:
        return table.data[name].nunique() > min(MOST_CLASSES, 0.75 * len(table.data))

    # Of rooms and price, one suits a page of classes, and the other regression.
    found.sort(key=lambda name: varies_freely(name) != task.has_target)
    return found[0], tuple(found[1:])


def features_for(table: Table, label: str) -> tuple[str, ...]:
    if label == table.label:
        return table.features
    return proposing.features(table.data, table.roles, label)


def classes_in(points: Points) -> list[Any]:
    """In the order for a page, where the last is the positive one."""
    classes: list[Any] = np.unique(points.y).tolist()
    if len(classes) > MOST_CLASSES:
        message = _("“{label}” has {count:,} different values, too many for classes.")
        raise DataError(message.format(label=points.label_name, count=len(classes)))
    return list(points.class_order) or negative_first(classes)


def with_classes(points: Points, groups: Sequence[Sequence[Any]]) -> PointSet:
    """Group k of the file's classes becomes label k. Rows of other classes are left out."""
    chosen = [value for group in groups for value in group]
    if len(set(chosen)) < len(chosen):
        raise DataError(_("A class cannot be both positive and negative."))
    if not chosen:
        raise DataError(_("Choose at least one class."))
    label = np.full(len(points.y), -1)
    for k, group in enumerate(groups):
        label[np.isin(points.y, group)] = k
    names = tuple(shortened(", ".join(map(str, group))) for group in groups)
    return prepared(
        replace(_plane(points, len(groups) == 2), label=label, classes=names).rows(
            np.flatnonzero(label >= 0)
        )
    )


def named_grades(points: Points) -> list[str]:
    """A guess at their order, the lowest first. Grades that are numbers need none."""
    if points.y.dtype.kind in "iuf":
        return []
    grades = classes_in(points)
    return grades if points.class_order else lowest_first(grades)


def with_grades(points: Points, order: Sequence[str] | None = None) -> PointSet:
    """`order` names the grades, the lowest first. Rows of other grades are left out."""
    if order is None:
        grades, label = np.unique(_numeric_label(points), return_inverse=True)
        names = tuple(f"{grade:.15g}" for grade in grades)
    elif len(order) < 2:
        raise DataError(_("Choose at least two grades."))
    else:
        label, names = pd.Index(order).get_indexer(pd.Index(points.y)), tuple(map(shortened, order))
    if len(names) > RANKING.labels:
        message = _("“{label}” has {count:,} grades, and the stage shows at most {limit}.")
        limit = RANKING.labels
        raise DataError(message.format(label=points.label_name, count=len(names), limit=limit))
    qids, query = ((), None) if points.qid is None else np.unique(points.qid, return_inverse=True)
    queries = tuple(shortened(q) for q in qids)
    graded = replace(_plane(points), label=label, query=query, classes=names, queries=queries)
    return prepared(graded.rows(np.flatnonzero(label >= 0)))


def with_target(points: Points) -> PointSet:
    X = np.column_stack([points.X[:, 0], _numeric_label(points)])
    names = (shortened(points.feature_names[0]), shortened(points.label_name))
    return prepared(PointSet(X, np.zeros(len(X), np.intp), features=names))


def projected(points: Points) -> Points:
    training = None if points.split is None else int(np.sum(points.split == TRAINING))
    return replace(points, X=principal_components(points.X, training), feature_names=("PC1", "PC2"))


def principal_components(X: Floats, training: int | None = None) -> Floats:
    """The two directions of most variance, once every feature has been standardised.

    They are found from the first `training` rows, or from all.
    """
    from sklearn.preprocessing import StandardScaler

    seen = X[:training]
    if len(seen) < 2 or not np.ptp(seen, axis=0).any():
        raise DataError(_("Principal components need at least two different rows."))
    # A block at a time: X may take 200 MB, and scaling it whole for `PCA` takes twice that again.
    blocks = np.array_split(seen, 1 + seen.size // BLOCK_CELLS)
    scaler = StandardScaler()
    for block in blocks:
        scaler.partial_fit(block)
    scatter = sum(scaled.T @ scaled for scaled in map(scaler.transform, blocks))
    axes = np.linalg.eigh(scatter).eigenvectors[:, :-3:-1]
    axes = axes * np.sign(axes[np.abs(axes).argmax(axis=0), [0, 1]])  # as `PCA` points them
    blocks = np.array_split(X, 1 + X.size // BLOCK_CELLS)
    return np.vstack([scaler.transform(block) @ axes for block in blocks]).round(6)


def _plane(points: Points, may_be_a_line: bool = False) -> PointSet:
    unlabelled = np.zeros(len(points.y), np.intp)
    if len(points.feature_names) < (1 if may_be_a_line else 2):
        raise DataError(_("The plot needs two columns of numbers besides the label."))
    if len(points.feature_names) > 2:
        points = projected(points)
    return PointSet(
        points.X,
        unlabelled,
        features=tuple(map(shortened, points.feature_names)),
        split=points.split,
    )


def _numeric_label(points: Points) -> Floats:
    if points.y.dtype.kind not in "iuf":
        raise DataError(_("“{label}” must hold numbers here.").format(label=points.label_name))
    return points.y.astype(np.float64)


def prepared(points: PointSet) -> PointSet:
    """Decides what "Auto" does with a visitor's own points."""
    seen = points.X if points.split is None else points.X[points.split == TRAINING]
    return replace(points, standardise=wants_standardising(seen))


def shortened(name: object) -> str:
    return str(name)[: limits.NAME_CHARACTERS]
