"""From a file's table to the one that a page with all the columns trains on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csc_array, hstack

from svmviz.arrays import Bools, Floats
from svmviz.core import limits
from svmviz.core.columns import ColumnTable
from svmviz.core.errors import DataError
from svmviz.core.points import TRAINING
from svmviz.locale import _
from svmviz.reading import choosing, proposing
from svmviz.reading.held_out import Parts, about
from svmviz.reading.polarity import negative_first
from svmviz.reading.storage import floats, holds_numbers
from svmviz.reading.table import Table, listed

BLOCK_CELLS = 1_000_000  # that are dense at one time


def usable_columns(table: Table, label: str) -> list[str]:
    """The features, and the text columns that hold categories, not names or remarks."""
    numeric = set(choosing.features_for(table, label))
    barred = {label, proposing.query(table.data), *table.numeric, *table.faults}

    def is_category(name: str) -> bool:
        if name in barred or table.roles.get(name, "feature") != "feature":
            return False
        column = table.data[name]
        return 1 < column.nunique() <= min(limits.TABLE_LEVELS, column.count() - 1)

    return [name for name in choosing.columns_of(table) if name in numeric or is_category(name)]


def column_table(parts: Parts, names: Sequence[str], label: str) -> tuple[ColumnTable, list[str]]:
    """With notes on what was left out."""
    if not names:
        raise DataError(_("Every column is left out."))
    first, kept, notes = parts.training, {}, []
    for part, table in parts.tables.items():
        try:
            kept[part] = _whole_rows(table, first, names, label)
        except DataError as error:
            raise DataError(error if part == TRAINING else about(part, error)) from error
        if note := table.left_out_note(kept[part]):
            notes.append(note if part == TRAINING else about(part, note))
        own = [*table.notes, *(table.remarks.get(name) for name in (*names, label))]
        said = {None, *first.notes, *first.remarks.values()}
        notes += [about(part, note) for note in own if note not in said]

    def stacked(name: str) -> Any:
        return np.concatenate([_cells(t.data[name])[kept[k]] for k, t in parts.tables.items()])

    split = np.repeat(list(kept), [rows.sum() for rows in kept.values()])
    classes, codes = _classes(stacked(label), split == TRAINING, label)
    levels: list[list[str]] = []

    def coded(name: str) -> Floats:
        cells, texts = stacked(name), []
        if cells.dtype == object:
            # Texts that no training row has share the last place, since none gets a feature.
            texts = sorted(set(cells[split == TRAINING]))
            places = pd.Index(texts).get_indexer(cells)
            cells = np.where(places < 0, len(texts), places)
            texts += ["?"] * bool((places < 0).any())
        levels.append([choosing.shortened(text) for text in texts])
        return np.asarray(cells, float)

    step = 1 + BLOCK_CELLS // len(split)
    blocks = (names[start : start + step] for start in range(0, len(names), step))
    values = hstack([csc_array(np.column_stack([*map(coded, some)])) for some in blocks], "csc")
    numbers = np.concatenate([table.data.index[kept[k]] for k, table in parts.tables.items()])
    titles = [choosing.shortened(" ".join(name.splitlines())) for name in names]
    if len(set(titles)) < len(titles):
        titles = [choosing.shortened(f"{k}: {title}") for k, title in enumerate(titles, 1)]
    remarks = [first.remarks[name] for name in (*names, label) if name in first.remarks]
    found = ColumnTable(titles, levels, values, classes, codes, numbers, split)
    return found, [*first.notes, *remarks, *notes]


def _cells(column: pd.Series) -> Any:
    return floats(column) if holds_numbers(column) else column.to_numpy(object)


def _whole_rows(table: Table, training: Table, names: Sequence[str], label: str) -> Bools:
    kept, columns = np.ones(len(table.data), bool), list(table.data.columns)
    for name in (*names, label):
        if name not in table.data:
            message = _('There is no column "{column}". The columns are: {columns}.')
            raise DataError(message.format(column=name, columns=listed(columns)))
        column = table.data[name]
        kept &= table.usable_rows(column, is_feature=False)
        if holds_numbers(column) != holds_numbers(training.data[name]):
            message = _('Column "{column}" holds numbers in one set, and text in the other.')
            raise DataError(message.format(column=name))
    if not kept.any():
        message = _("No row has a value in each of these columns: {columns}.")
        raise DataError(message.format(columns=listed([*names, label])))
    return kept


def _classes(cells: Any, trains: Bools, label: str) -> tuple[list[str], Any]:
    def named(value: Any) -> str:
        return choosing.shortened(value if isinstance(value, str) else f"{value + 0:.15g}")

    classes = negative_first(set(cells[trains]))
    if len(classes) > limits.TABLE_LEVELS:
        message = _("“{label}” has {count:,} different values, too many for classes.")
        raise DataError(message.format(label=label, count=len(classes)))
    if len(classes) < 2:
        raise DataError(_("There must be two classes, and training rows of each."))
    codes, names = pd.Index(classes).get_indexer(cells), [*map(named, classes)]
    if (codes < 0).any():
        message = _("No training row has the class {strange}. Their classes are: {known}.")
        raise DataError(message.format(strange=named(cells[codes.argmin()]), known=listed(names)))
    return names, codes
