"""A file's cleaned columns, and the points that a choice of columns gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svmviz.arrays import Floats
from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _, ngettext
from svmviz.reading import proposing
from svmviz.reading.guards import check_shape

Column = str | int
NAMES_LISTED = 10


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats
    y: NDArray[Any]
    feature_names: tuple[str, ...]
    label_name: str
    notes: tuple[str, ...] = ()
    qid: NDArray[Any] | None = None


@dataclass(frozen=True, eq=False)
class Table:
    """`frame` is indexed by the file's row numbers, with NaN for a missing value.

    A column's fault is raised, and its remark noted, only when that column is used.
    """

    frame: pd.DataFrame
    numeric: tuple[str, ...]
    features: tuple[str, ...]
    label: str | None
    notes: tuple[str, ...] = ()
    faults: Mapping[str, str] = field(default_factory=dict)
    remarks: Mapping[str, str] = field(default_factory=dict)

    def points(
        self, features: Sequence[Column] | None = None, label: Column | None = None
    ) -> Points:
        """Columns are given by name or 0-based position. Left out, they are proposed."""
        names, label = self._choose(features, label)
        query = proposing.query(self.frame)
        used = list(dict.fromkeys([*names, label, *([query] if query else [])]))
        for name in used:
            self._check(name, is_feature=name in names)
        rows = self.frame[used].dropna()
        if rows.empty:
            message = _("No row has a value in each of these columns: {columns}.")
            raise DataError(message.format(columns=_listed(used)))

        notes = [*self.notes, *(self.remarks.get(name, "") for name in used)]
        if features is None:
            notes.append(self._unused_note(used))
        notes.append(self._left_out_note(rows))
        return Points(
            X=np.array(rows[list(names)], dtype=np.float64, order="C"),
            y=_array(rows[label]),
            feature_names=names,
            label_name=label,
            notes=tuple(filter(None, notes)),
            qid=_array(rows[query]) if query else None,
        )

    def _choose(
        self, features: Sequence[Column] | None, label: Column | None
    ) -> tuple[tuple[str, ...], str]:
        if isinstance(features, str):
            features = [features]
        names = tuple(map(self._name, () if features is None else features))
        if label is None:
            label = proposing.label(self.frame.drop(columns=list(names)))
        if label is None:
            message = _("No column looks like a label. Name the label, one of: {columns}.")
            raise DataError(message.format(columns=_listed(list(self.frame.columns))))
        label = self._name(label)
        if features is None:
            names = proposing.features(self.frame, label)
        if label in names:
            message = _('Column "{column}" cannot be both a feature and the label.')
            raise DataError(message.format(column=label))
        if not names:
            message = _('There is no feature: it takes a column of numbers besides "{column}".')
            raise DataError(message.format(column=label))
        return names, label

    def _name(self, column: Column) -> str:
        names = list(self.frame.columns)
        if not isinstance(column, str):
            matches = [name for position, name in enumerate(names) if position == column]
        elif column in names:
            matches = [column]
        else:
            matches = [name for name in names if name.casefold() == column.strip().casefold()]
        if len(matches) != 1:
            message = _('There is no column "{column}". The columns are: {columns}.')
            raise DataError(message.format(column=column, columns=_listed(names)))
        return matches[0]

    def _check(self, name: str, is_feature: bool) -> None:
        column = self.frame[name]
        if fault := self.faults.get(name):
            raise DataError(fault)
        if name in self.numeric:
            huge = column[column.abs() > limits.LARGEST_COORDINATE]
            if not huge.empty:
                message = _('Row {row}: {value:g} in column "{column}" is beyond ±{limit:g}.')
                row, value, limit = huge.index[0], huge.iloc[0], limits.LARGEST_COORDINATE
                raise DataError(message.format(row=row, value=value, column=name, limit=limit))
        elif is_feature:
            message = _('Column "{column}" does not hold numbers, so it cannot be a feature.')
            raise DataError(message.format(column=name))

    def _unused_note(self, used: list[str]) -> str:
        unused = [name for name in self.frame.columns if name not in used]
        message = _("Not used as features, being text, IDs or row numbers: {columns}.")
        return message.format(columns=_listed(unused)) if unused else ""

    def _left_out_note(self, kept: pd.DataFrame) -> str:
        rows = self.frame.index.difference(kept.index)
        message = ngettext(
            "Left out {count} row with a missing value: row {row}.",
            "Left out {count} rows with a missing value, the first being row {row}.",
            len(rows),
        )
        return message.format(count=len(rows), row=rows[0]) if len(rows) else ""


def tabulate(
    frame: pd.DataFrame,
    notes: Sequence[str] = (),
    faults: Mapping[str, str] | None = None,
    remarks: Mapping[str, str] | None = None,
) -> Table:
    """A table of float and text columns, with its label and features proposed."""
    check_shape(*frame.shape)
    if frame.empty:
        raise DataError(_("The file has no rows of data."))
    label = proposing.label(frame)
    numeric, features = proposing.numeric(frame), proposing.features(frame, label)
    return Table(frame, numeric, features, label, tuple(notes), faults or {}, remarks or {})


def _array(column: pd.Series) -> NDArray[Any]:
    if column.dtype.kind != "f":
        return np.array(column.tolist(), dtype=str)
    return np.array(column, dtype=np.int64 if (column % 1 == 0).all() else np.float64)


def _listed(names: list[str]) -> str:
    return ", ".join(names[:NAMES_LISTED]) + ("…" if len(names) > NAMES_LISTED else "")
