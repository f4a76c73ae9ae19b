"""A file's cleaned columns, and the points that a choice of columns gives."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats
from svmviz.caching import cached_property
from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _, ngettext
from svmviz.reading import proposing
from svmviz.reading.guards import check_shape
from svmviz.reading.proposing import Roles
from svmviz.reading.storage import floats, holds_numbers, matrix

Column = str | int
NAMES_LISTED = 10
PREVIEW_ROWS = 100


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats
    y: NDArray[Any]
    feature_names: tuple[str, ...]
    label_name: str
    notes: tuple[str, ...] = ()
    qid: NDArray[Any] | None = None
    class_order: tuple[Any, ...] = ()  # if the file gives one; the positive class is last
    split: NDArray[Any] | None = None  # each row's part, where the dialog has joined several


@dataclass(frozen=True, eq=False)
class Doubt:
    """A column's numbers such as 426,800, whose mark could be for thousands or for decimals."""

    example: str
    rows: pd.Index
    as_thousands: bool  # how they are held meanwhile

    def remark(self, column: str) -> str:
        message = _('Numbers like "{value}" in column "{column}" were read as decimals.')
        if self.as_thousands:
            message = _('Numbers like "{value}" in column "{column}" were read as thousands.')
        return message.format(value=self.example[: limits.NAME_CHARACTERS], column=column)

    def reversed_in(self, column: pd.Series) -> Floats:
        """The column, with these numbers read in the other way."""
        values = floats(column)
        other = values / 1000 if self.as_thousands else np.rint(values * 1000)
        return np.where(column.index.isin(self.rows), other, values)


@dataclass(frozen=True, eq=False)
class Table:
    """`data` is indexed by the file's row numbers, and its columns are stored compactly.

    A column's fault is raised, and its remark noted, only when that column is used.
    """

    data: pd.DataFrame
    roles: Roles
    numeric: tuple[str, ...]
    features: tuple[str, ...]
    label: str | None
    other_labels: tuple[str, ...]  # the other candidates, if `label` is a guess
    notes: tuple[str, ...] = ()
    faults: Mapping[str, str] = field(default_factory=dict)
    remarks: Mapping[str, str] = field(default_factory=dict)
    sheets: tuple[str, ...] = ()  # a workbook's that hold a table, or a MATLAB file's pairs
    sheet: str | None = None
    doubts: Mapping[str, Doubt] = field(default_factory=dict)  # faults that `settled` can clear
    marks: Mapping[str, str] = field(default_factory=dict)  # for decimals, as found or as chosen
    # Numbers whose mark nothing in the file proves. They are held as if a point marked decimals.
    unproven: Mapping[str, tuple[Doubt, ...]] = field(default_factory=dict)
    omits_zeros: bool = False  # so a feature that is 0 throughout may have no column

    @cached_property
    def frame(self) -> pd.DataFrame:
        """The first rows, as floats and text, with NaN for a missing value."""
        top = self.data.iloc[:PREVIEW_ROWS]
        shown = {
            name: floats(column) if holds_numbers(column) else column.astype("str")
            for name, column in top.items()
        }
        return pd.DataFrame(shown, index=top.index)

    def points(
        self, features: Sequence[Column] | None = None, label: Column | None = None
    ) -> Points:
        """Columns are given by name or 0-based position. Left out, they are proposed."""
        names, (label, *other_labels) = self._choose(features, label)
        query = proposing.query(self.data)
        used = list(dict.fromkeys([*names, label, *([query] if query else [])]))
        kept = np.ones(len(self.data), bool)
        columns = {name: self.data[name] for name in used}
        for name, column in columns.items():
            kept &= self.usable_rows(column, is_feature=name in names)
        if not kept.any():
            message = _("No row has a value in each of these columns: {columns}.")
            raise DataError(message.format(columns=listed(used)))

        y = _array(columns[label][kept])
        notes = [*self.notes, _guess_note(label, other_labels)]
        notes += [self.remarks.get(name, "") for name in used]
        notes += [self.unused_note(used) if features is None else "", self.left_out_note(kept)]
        return Points(
            X=matrix([columns[name] for name in names], kept),
            y=y,
            feature_names=names,
            label_name=label,
            notes=tuple(filter(None, notes)),
            qid=_array(columns[query][kept]) if query else None,
            class_order=self._class_order(label, y, kept),
        )

    def settled(self, as_thousands: bool) -> "Table":
        """With every doubtful mark read in one way."""
        data, marks = self.data.copy(deep=False), dict(self.marks)
        for name, doubt in self.doubts.items():
            marks[name] = "." if doubt.as_thousands == as_thousands else ","
            if doubt.as_thousands != as_thousands:
                data[name] = doubt.reversed_in(data[name])
        faults = {name: fault for name, fault in self.faults.items() if name not in self.doubts}
        unproven = {name: some for name, some in self.unproven.items() if name not in self.doubts}
        return replace(self, data=data, faults=faults, doubts={}, marks=marks, unproven=unproven)

    def unused_note(self, used: Collection[str | None]) -> str:
        """Names the columns besides those `used`, or is "" if there are none."""
        known = {*used, _order_column(self.roles)}
        unused = [name for name in self.data.columns if name not in known]
        barred = [name for name in unused if name in self.roles]
        unfit = [name for name in unused if name not in self.roles]
        notes = (
            (_("Not used as features, being text, IDs or row numbers: {columns}."), unfit),
            (_("Not used as features, going by the file's header: {columns}."), barred),
        )
        return " ".join(message.format(columns=listed(names)) for message, names in notes if names)

    def _choose(
        self, features: Sequence[Column] | None, label: Column | None
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """The features, and the label followed by any others that it was guessed among."""
        if isinstance(features, str):
            features = [features]
        names = tuple(map(self._name, () if features is None else features))
        if len(set(names)) < len(names):
            message = _('Column "{column}" is chosen twice. Choose different columns.')
            raise DataError(message.format(column=Counter(names).most_common(1)[0][0]))
        if label is not None:
            labels: tuple[str, ...] = (self._name(label),)
        elif features is None and self.label is not None:
            labels = (self.label, *self.other_labels)
        else:
            labels = proposing.labels(self.data, self.roles, taken=names)
        if not labels:
            message = _("No column looks like a label. Name the label, one of: {columns}.")
            raise DataError(message.format(columns=listed(list(self.data.columns))))
        label = labels[0]
        if features is None:
            as_proposed = label == self.label
            names = (
                self.features if as_proposed else proposing.features(self.data, self.roles, label)
            )
        if label in names:
            message = _('Column "{column}" cannot be both a feature and the label.')
            raise DataError(message.format(column=label))
        if not names:
            message = _('There is no feature: it takes a column of numbers besides "{column}".')
            raise DataError(message.format(column=label))
        return names, labels

    def _name(self, column: Column) -> str:
        names = list(self.data.columns)
        if not isinstance(column, str):
            matches = [name for position, name in enumerate(names) if position == column]
        elif column in names:
            matches = [column]
        else:
            matches = [name for name in names if name.casefold() == column.strip().casefold()]
        if len(matches) != 1:
            message = _('There is no column "{column}". The columns are: {columns}.')
            raise DataError(message.format(column=column, columns=listed(names)))
        return matches[0]

    def usable_rows(self, column: pd.Series, is_feature: bool) -> Bools:
        """The rows that have a value in this column, once it is known to be sound."""
        name = str(column.name)
        if fault := self.faults.get(name):
            raise DataError(fault)
        if not holds_numbers(column):
            if is_feature:
                message = _('Column "{column}" does not hold numbers, so it cannot be a feature.')
                raise DataError(message.format(column=name))
            return column.notna().to_numpy()
        values, limit = floats(column), limits.LARGEST_COORDINATE
        if (huge := np.abs(values) > limit).any():
            message = _('Row {row}: {value:g} in column "{column}" is beyond ±{limit:g}.')
            row, value = column.index[huge][0], values[huge][0]
            raise DataError(message.format(row=row, value=value, column=name, limit=limit))
        return ~np.isnan(values)

    def _class_order(self, label: str, y: NDArray[Any], kept: Bools) -> tuple[Any, ...]:
        order = _order_column(self.roles)
        if order is None or self.roles.get(label) != "label":
            return ()
        # The median overlooks a row whose class was retyped, or that was added without a rank.
        ranks = pd.Series(floats(self.data[order])[kept]).groupby(y).median()
        return tuple(ranks.sort_values(kind="stable", na_position="first").index.tolist())

    def left_out_note(self, kept: Bools) -> str:
        rows = self.data.index[~kept]
        message = ngettext(
            "Left out {count} row with a missing value: row {row}.",
            "Left out {count} rows with a missing value, the first being row {row}.",
            len(rows),
        )
        return message.format(count=len(rows), row=rows[0]) if len(rows) else ""


def tabulate(
    data: pd.DataFrame,
    roles: Roles,
    notes: Sequence[str] = (),
    faults: Mapping[str, str] | None = None,
    remarks: Mapping[str, str] | None = None,
) -> Table:
    """A table of numeric and text columns, with its label and features proposed."""
    check_shape(*data.shape)
    if data.empty:
        raise DataError(_("The file has no rows of data."))
    roles = {
        name: role
        for name, role in roles.items()
        if name in data.columns and (role != "order" or holds_numbers(data[name]))
    }
    labels = proposing.labels(data, roles)
    label = labels[0] if labels else None
    return Table(
        data,
        roles,
        numeric=tuple(name for name in proposing.numeric(data) if roles.get(name) != "order"),
        features=proposing.features(data, roles, label),
        label=label,
        other_labels=labels[1:],
        notes=tuple(notes),
        faults=faults or {},
        remarks=remarks or {},
    )


def listed(names: Sequence[str]) -> str:
    return ", ".join(names[:NAMES_LISTED]) + ("…" if len(names) > NAMES_LISTED else "")


def sheet_named(sheet: str | int, names: list[str]) -> str:
    for position, name in enumerate(names):
        if sheet == position or str(sheet).casefold() == name.casefold():
            return name
    message = _('There is no sheet "{sheet}". The sheets are: {sheets}.')
    quoted = [f'"{name}"' if "," in name else name for name in names]
    raise DataError(message.format(sheet=sheet, sheets=listed(quoted)))


def _order_column(roles: Roles) -> str | None:
    return next((name for name, role in roles.items() if role == "order"), None)


def _guess_note(label: str, others: list[str]) -> str:
    message = _('"{label}" was taken as the label. It could also be: {columns}.')
    return message.format(label=label, columns=listed(others)) if others else ""


def _array(column: pd.Series) -> NDArray[Any]:
    if not holds_numbers(column):
        names = column.astype("category").cat.remove_unused_categories().cat
        return np.array(names.categories.tolist(), dtype=str)[names.codes]
    values = floats(column)
    return values.astype(np.int64 if (values == np.floor(values)).all() else np.float64)
