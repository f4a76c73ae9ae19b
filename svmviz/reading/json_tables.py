"""Tables in JSON: records, rows or columns, in any of the layouts that pandas writes."""

import json
import re
from dataclasses import replace
from typing import Any

import pandas as pd

from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import frames, proposing
from svmviz.reading.guards import check_shape, refusing
from svmviz.reading.table import Table, listed

# Rows in brackets are JSON only on one line or when indented. Otherwise they are typed points.
OPENING = re.compile(r'\s*+(?:(?:\[\s*+)?\{\s*+["}]|\[\s*+\[(?:[^][\n]*+\] *+, *+\[|\s*?\n))')
# Pasted JSON often comes in a Markdown fence, or under a comment.
WRAPPING = re.compile(r"(?m)^[ \t]*+(?:```|//|#).*")
OPENING_CHARACTERS = 100_000
OBJECTS_PER_ROW = 3
CORNER = 1_000  # rows and columns that are enough to tell one from the other


class SceneNotTable(DataError):
    """The file is a saved scene, which the app opens in another way."""


def recognises(text: str) -> bool:
    return bool(OPENING.match(WRAPPING.sub("", text[:OPENING_CHARACTERS])))


def read(text: str) -> Table:
    # Counted before parsing, which makes a Python object of each.
    check_shape((text.count("{") + text.count("[")) // OBJECTS_PER_ROW, 0)
    message = _(
        "The JSON is not a table. Give a list of records, or an object with a list for each column."
    )
    with refusing(message):
        frame = _frame(_parsed(WRAPPING.sub("", text)))
        notes, frame = frame.attrs.get("notes", ()), _spread(frame)
    table = frames.read(frame)
    return replace(table, notes=(*notes, *table.notes))


def _parsed(text: str) -> Any:
    try:
        if re.match(r"\s*+\{.*\}[ \t]*+\n\s*+\{", text):  # JSON Lines
            return json.loads("[" + re.sub(r"(?<=\})(?=[ \t]*+\n\s*+\{)", ",", text) + "]")
        return json.loads(text)
    except json.JSONDecodeError as error:
        message = _("The JSON is malformed at line {line}, column {column}.")
        raise DataError(message.format(line=error.lineno, column=error.colno)) from error


def _frame(document: Any) -> pd.DataFrame:
    if isinstance(document, list):
        return _of_rows(document)
    if "version" in document and "page" in document:
        raise SceneNotTable(_("This is a saved scene, not a table. Open it in the app."))
    if "columns" in document and "data" in document:
        return _of_rows(document["data"]).set_axis(document["columns"], axis="columns")
    records = [part for part in document.values() if isinstance(part, list) and _are_records(part)]
    if len(records) == 1:
        return _of_rows(records[0])
    if all(isinstance(part, dict) for part in document.values()):
        return _of_objects(document)
    return _of_columns(document)


def _of_objects(document: dict[str, dict[str, Any]]) -> pd.DataFrame:
    """Each object is a column, or else a row, as with pandas's orient="index"."""
    inner = list(dict.fromkeys(key for part in document.values() for key in part))
    check_shape(*sorted([len(inner), len(document)], reverse=True))
    upright = pd.DataFrame(document, index=inner, dtype=object)
    turned = pd.DataFrame(upright.to_numpy().T, list(document), inner, dtype=object)
    # Upright is what pandas writes unless told otherwise, so it wins a tie with any like shape.
    likelier = (turned, upright) if len(turned) >= 2 * len(upright) else (upright, turned)
    frame = max(likelier, key=_signs_of_columns)
    if _signs_of_columns(upright) == _signs_of_columns(turned):
        message = _("The JSON could be read either way up. These were taken as columns: {columns}.")
        frame.attrs["notes"] = (message.format(columns=listed(list(frame.columns))),)
    check_shape(*frame.shape)
    return frame


def _signs_of_columns(frame: pd.DataFrame) -> tuple[bool, ...]:
    """The surest first. A column has one type, rows are numbered, and counts stand together."""
    corner = frame.iloc[:CORNER, :CORNER].to_numpy().T
    types = [{type(cell) for cell in cells if cell is not None} for cells in corner]
    return (
        all(kinds <= {int, float} or len(kinds) == 1 for kinds in types),
        not all(map(str.isdigit, frame.columns)),
        any(map(proposing.is_label_name, frame.columns[:CORNER])),
        len({all(isinstance(c, int | float) and c % 1 == 0 for c in cells) for cells in corner})
        > 1,
    )


def _are_records(rows: list[Any]) -> bool:
    return bool(rows) and all(isinstance(row, dict) for row in rows)


def _of_rows(rows: list[Any]) -> pd.DataFrame:
    if _are_records(rows):
        check_shape(len(rows), len({key for row in rows for key in row}))
        return pd.DataFrame(rows, dtype=object)
    if not all(isinstance(row, list) for row in rows):
        raise TypeError("a row is neither a record nor a list")
    width = max(map(len, rows))
    check_shape(len(rows) - 1, width)
    if all(isinstance(cell, str) for cell in rows[0]):
        return pd.DataFrame(rows[1:], columns=rows[0], dtype=object)
    return pd.DataFrame(rows, columns=[""] * width, dtype=object)


def _of_columns(document: dict[str, Any]) -> pd.DataFrame:
    lists = {name: part for name, part in document.items() if isinstance(part, list)}
    lengths = {len(part) for part in lists.values()}
    if len(lengths) > 1:
        raise DataError(_("The JSON's columns are not all of one length."))
    check_shape(max(lengths), len(lists))
    return pd.DataFrame({name: pd.Series(part, dtype=object) for name, part in lists.items()})


def _spread(frame: pd.DataFrame) -> pd.DataFrame:
    """A cell such as "X": [1, 2] or "at": {"x": 1, "y": 2} gives a column for each value."""
    parts, width = [], 0
    for position, name in enumerate(frame.columns):
        part, cells = frame.iloc[:, [position]], frame.iloc[:, position].tolist()
        if _are_records(cells):
            part = _of_rows(cells).add_prefix(f"{name}.")
        elif all(isinstance(cell, list) for cell in cells):
            check_shape(len(cells), max(map(len, cells)))
            part = pd.DataFrame(cells, dtype=object)
            part.columns = [f"{name}{k + 1}" for k in range(part.shape[1])]
        width += part.shape[1]
        check_shape(len(cells), width)
        parts.append(part.reset_index(drop=True))
    return pd.concat(parts, axis="columns")
