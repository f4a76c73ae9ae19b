"""Points and tables as files. A visitor's names stay text in all of them."""

import re

import pandas as pd

from svmviz.analysis.fits import Fit
from svmviz.analysis.tables import model_table, points_table
from svmviz.core.points import PointSet, Task

FORMULA_START = re.compile(r"\s*[=+\-@\t\r]")
PLAIN_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def points_csv(points: PointSet, task: Task) -> bytes:
    return _csv(points_table(points, task), index=False)


def table_csv(fit: Fit) -> bytes:
    return _csv(model_table(fit), index=True)


def points_libsvm(points: PointSet, task: Task) -> bytes:
    lines = []
    for i, (x1, x2) in enumerate(points.X.tolist()):
        if task == "regression":
            lines.append(f"{x2!r} 1:{x1!r}\n")
            continue
        label = ("-1", "+1")[points.label[i]] if task == "two_classes" else points.label[i]
        query = "" if points.query is None else f" qid:{points.query[i] + 1}"
        lines.append(f"{label}{query} 1:{x1!r} 2:{x2!r}\n")
    return "".join(lines).encode()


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
