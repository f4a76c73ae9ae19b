"""Points and results as tables and files. A visitor's names stay text in all of them."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from svmviz.core.points import PARTS, PointSet
from svmviz.core.tasks import Task
from svmviz.locale import _
from svmviz.models.model import Model

FORMULA_START = re.compile(r"\s*[=+\-@\t\r]")
PLAIN_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")
Columns = list[tuple[str, Any]]


def model_table(model: Model, more: Sequence[tuple[str, Any]] = ()) -> pd.DataFrame:
    """The points, with what the final model makes of each."""
    problem = model.problem
    tested = np.isin(np.arange(len(problem.points)), problem.test)
    held_out = [(_("held out"), tested)] if tested.any() and not _split(problem.points) else []
    return _table([*_columns(problem.points, problem.task), *model.columns(), *held_out, *more])


def points_csv(points: PointSet, task: Task) -> bytes:
    return _csv(_table(_columns(points, task)), index=False)


def table_csv(model: Model) -> bytes:
    return _csv(model_table(model, [(_("model"), [model.name] * len(model.f))]), index=True)


def rows_csv(heading: Sequence[str], rows: Sequence[Sequence[object]]) -> bytes:
    return _csv(pd.DataFrame(rows, columns=list(heading), dtype=object), index=False)


def points_libsvm(points: PointSet, task: Task) -> bytes:
    """SVMrank needs whole numbers for the queries, and the rows in their order."""
    inputs = points.X[:, :1] if task.has_target else points.X
    cells = [" ".join(f"{k}:{x!r}" for k, x in enumerate(row, 1)) for row in inputs.tolist()]
    labels, names = task.libsvm_labels(points), points.query_names
    if points.query is None:
        return "".join(
            f"{label} {row}\n" for label, row in zip(labels, cells, strict=True)
        ).encode()
    named = all(name.isdecimal() for name in names)
    qid = [int(names[query]) if named else query + 1 for query in points.query]
    order = sorted(range(len(points)), key=qid.__getitem__)
    return "".join(f"{labels[i]} qid:{qid[i]} {cells[i]}\n" for i in order).encode()


def _columns(points: PointSet, task: Task) -> Columns:
    return [*zip(points.features, points.X.T, strict=True), *task.exported(points), *_split(points)]


def _split(points: PointSet) -> Columns:
    """In English in every language, as the dialog and other programs look for it."""
    split = points.split
    return [("split", np.array(PARTS)[split])] if split is not None and split.any() else []


def _table(columns: Columns) -> pd.DataFrame:
    named: dict[str, object] = {}
    for name, values in columns:
        while name in named:  # a visitor's feature may be called "f"
            name += "′"
        named[name] = np.asarray(values)
    table = pd.DataFrame(named)
    return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="#"))


def _csv(table: pd.DataFrame, index: bool) -> bytes:
    cells = table.rename(columns=_inert).map(_inert)
    # Without the byte-order mark, Excel garbles α and Chinese.
    return cells.to_csv(index=index, lineterminator="\r\n").encode("utf-8-sig")


def _inert(cell: object) -> object:
    """An apostrophe stops a spreadsheet from running text that looks like a formula."""
    if not isinstance(cell, str):
        return cell
    text = "-1" if cell == "−1" else cell
    return f"'{text}" if FORMULA_START.match(text) and not PLAIN_NUMBER.fullmatch(text) else text
