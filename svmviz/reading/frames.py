"""A pandas DataFrame, read as a file with the same cells would be. Its index is not a column."""

from contextlib import suppress

import numpy as np
import pandas as pd

from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import cleaning, declarations, grid, numbers, storage
from svmviz.reading.guards import check_shape
from svmviz.reading.table import Table


def read(frame: pd.DataFrame) -> Table:
    check_shape(*frame.shape)
    if frame.empty:
        raise DataError(_("The file has no rows of data."))
    names = cleaning.unique_names([_heading(label) for label in frame.columns])
    frame = frame.set_axis(names, axis="columns")
    typed = {name: _as_numbers(frame[name]) for name in names if frame[name].notna().any()}
    columns = {name: column for name, column in typed.items() if column is not None}
    written = [name for name in typed if name not in columns]
    if written:
        columns |= cleaning.clean_columns(numbers.read(_cells(frame[written])), written)
    ordered = {name: columns[name] for name in names if name in columns}
    roles = declarations.of_export(names, lambda position: _texts(frame[names[position]]))
    named_roles = {names[position]: role for position, role in roles.items()}
    return cleaning.assemble(ordered, range(1, len(frame) + 1), named_roles)


def _as_numbers(column: pd.Series) -> cleaning.Cleaned | None:
    """Numbers that are stored as such skip the reading of text, where 1.234 is in doubt."""
    if pd.api.types.infer_dtype(column) in ("integer", "floating", "mixed-integer-float"):
        with suppress(OverflowError):
            return cleaning.Cleaned(storage.compact(column.to_numpy(float, na_value=np.nan)))
    return None


def _heading(label: object) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return " ".join(_encodable(" ".join(map(str, parts))).split())


def _cells(frame: pd.DataFrame) -> grid.Grid:
    return grid.of_columns([_texts(column) for _name, column in frame.items()])


def _texts(column: pd.Series) -> pd.Series:
    texts = [_encodable(str(value)) for value in column.tolist()]
    return pd.Series(texts, dtype="str").mask(column.isna().to_numpy(), "")


def _encodable(text: str) -> str:
    return text.encode(errors="ignore").decode()
