"""LIBSVM's sparse text: a label, perhaps qid:N, then index:value for each value that is not 0."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import pandas as pd

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import storage
from svmviz.reading.guards import check_shape
from svmviz.reading.proposing import Role
from svmviz.reading.source import lines_of
from svmviz.reading.table import Table, tabulate

ROW = re.compile(r"[\w.,+-]++(?: (?:qid|\d++):[^ :]++)++$")
SAMPLE_ROWS = 20


def recognises(text: str) -> bool:
    sample = [line for _number, line in islice(_rows(text), SAMPLE_ROWS) if " " in line]
    return sum(bool(ROW.match(line)) for line in sample) * 2 >= max(len(sample), 1)


def read(text: str) -> Table:
    rows = dict(islice(_rows(text), limits.FILE_ROWS + 1))
    lines = list(rows.values())
    # Indices rise along a row, so its last is its largest. Ten digits are past any limit.
    indices = (
        line.rpartition(" ")[2].partition(":")[0].lstrip("+") for line in lines if ":" in line
    )
    check_shape(len(lines), max((int(i[:10]) for i in indices if i.isdecimal()), default=0))
    parsed = _parse(lines)
    if parsed is None:
        message = _("Row {row} is not in LIBSVM's form: label index:value, with rising indices.")
        raise DataError(message.format(row=list(rows)[_first_bad(lines)]))
    X, y, qid = parsed
    check_shape(*X.shape)
    if 0 < len(qid) < len(y):
        row = next(number for number, line in rows.items() if "qid:" not in line)
        raise DataError(_("Row {row} has no qid, but other rows do.").format(row=row))
    first = 0 if any(" 0:" in line for line in lines) else 1
    names = [f"feature {first + i}" for i in range(X.shape[1])]
    columns = storage.matrix_columns(X, names) | {"label": y} | ({"qid": qid} if len(qid) else {})
    roles: dict[str, Role] = {**dict.fromkeys(names, "feature"), "label": "label"}
    table = tabulate(pd.DataFrame(columns, index=list(rows), copy=False), roles)
    return replace(table, omits_zeros=True)


def _rows(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(lines_of(text), start=1):
        content = line.partition("#")[0].replace("−", "-").lower()
        if fields := content.split(maxsplit=2 * limits.FILE_COLUMNS):
            yield number, " ".join(fields).rstrip()


def _parse(lines: list[str]) -> tuple[Any, Any, Any] | None:
    from sklearn.datasets import load_svmlight_file

    try:
        X, y, qid = load_svmlight_file(io.BytesIO("\n".join(lines).encode()), query_id=True)
    except (ValueError, OverflowError):
        return None
    return X, y, qid


def _first_bad(lines: list[str]) -> int:
    """scikit-learn does not say which line it failed on, so halve the search until one is left."""
    low, high = 0, len(lines)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if _parse(lines[low:middle]) else (low, middle)
    return low
