"""Where the table is among a file's rows: under a title and a header, above totals and notes."""

from dataclasses import dataclass
from itertools import compress

import numpy as np
import pandas as pd

from svmviz.arrays import Bools
from svmviz.core.errors import DataError
from svmviz.locale import _, ngettext
from svmviz.reading import cleaning, numbers, proposing
from svmviz.reading.table import Table

TOTAL = (
    r"(?i)(?:(?:grand |sub-?)?totals?|sum|mean|average|avg|median|min|max|count|std|stdev|sd"
    r"|summe|gesamt|mittelwert|somme|moyenne|suma|totale|итого|合计|总计|小计|平均值?|合計)"
    r"(?:[ :：.].*)?"
)
MARGIN_ROWS = 20  # How far from the data a header or a total is looked for.
ROWS_NAMED = 5


@dataclass(frozen=True)
class Outline:
    """What each cell holds, and what each column holds in a typical row."""

    number: Bools
    word: Bools
    filled: Bools
    numeric: Bools
    used: Bools


def find_table(grid: pd.DataFrame) -> Table:
    lengths = grid.notna().sum(axis=1).to_numpy()
    cells = grid.fillna("")
    outline = _outline(cells)
    comment = cells[0].str.match("(?:#|%|//) ").to_numpy()
    complete = outline.number[:, outline.numeric].all(axis=1) & ~comment
    header = _header(cells, outline, int(complete.argmax()))
    body = _data_rows(outline, complete) & ~comment
    if header is not None:
        body[: header + 1] = False
    _drop_totals(cells, outline, body)
    if not body.any():
        raise DataError(_("The file has no rows of data."))

    data = cells[body]
    if header is None:
        _check_upright(data)
        names = [""] * int(pd.Series(lengths[body]).mode().max())
    else:
        names = _names(cells.iloc[header, : lengths[header]].tolist(), data)
    overflowing = (data.iloc[:, len(names) :] != "").any(axis=1)
    if overflowing.any():
        message = _("Row {row} has more cells than the table has columns. Check its separators.")
        raise DataError(message.format(row=overflowing.idxmax()))
    skipped = [row for i, row in enumerate(cells.index) if not body[i] and i != header]
    return cleaning.clean(data.iloc[:, : len(names)], names, _skipped_notes(skipped))


def _outline(cells: pd.DataFrame) -> Outline:
    kinds = numbers.classify(cells)
    if not kinds.number.any():
        raise DataError(_("The file has no rows of numbers."))
    # The pattern of numbers and other cells that accounts for the most numbers is the table's.
    packed, counts = np.unique(np.packbits(kinds.number, axis=1), axis=0, return_counts=True)
    patterns = np.unpackbits(packed, axis=1, count=cells.shape[1]).astype(bool)
    numeric = patterns[(counts * patterns.sum(axis=1)).argmax()]
    filled = (cells != "").to_numpy()
    used = filled[kinds.number[:, numeric].all(axis=1)].mean(axis=0) > 0.5
    return Outline(kinds.number, kinds.word, filled, numeric, used)


def _header(cells: pd.DataFrame, outline: Outline, first: int) -> int | None:
    """The position of the header, given that of the first complete row of numbers."""
    if _is_numbered_header(cells.iloc[first:]):
        return first
    if first == 1 and _is_numbered_header(cells):
        return 0
    rows = {at: cells.iloc[at].tolist() for at in range(max(first - MARGIN_ROWS, 0), first)}
    # A row of units repeats itself. Among equals, the row nearest to the data wins.
    distinct = {
        at: len(set(compress(row, outline.used)) - {""})
        for at, row in reversed(rows.items())
        if _could_be_header(row, outline, at)
    }
    return max(distinct, key=lambda at: distinct[at], default=None)


def _could_be_header(row: list[str], outline: Outline, at: int) -> bool:
    if outline.filled[at, outline.used].sum() <= max(outline.used.sum() // 2, 1):
        return False  # A title is short.
    words = outline.word[at, outline.numeric].sum()
    if words > outline.number[at, outline.numeric].sum():
        return True
    named = proposing.is_id_name(row[0]) or any(map(proposing.is_label_name, row))
    return bool(words) and named


def _is_numbered_header(rows: pd.DataFrame) -> bool:
    """Whether the first row is a header such as "2019, 2020, class" or pandas' "0, 1, 2"."""
    top, rest = rows.iloc[0].tolist(), rows.iloc[1:]
    if len(rest) < 2:
        return False
    for column, cell in enumerate(top):
        if (
            proposing.is_label_heading(cell)
            and not (rest[column].str.lower() == cell.lower()).any()
        ):
            return True
    filled = [cell for cell in top if cell]
    counts_up = len(filled) > 1 and filled == [str(i) for i in range(len(filled))]
    return counts_up and rest[top.index("0")].str.contains("[.,]").mean() > 0.9


def _data_rows(outline: Outline, complete: Bools) -> Bools:
    """Rows with gaps or typing errors count as data, so that they are reported as such."""
    has_number = outline.number[:, outline.numeric].any(axis=1)
    misplaced_word = outline.word & outline.numeric
    inside = np.maximum.accumulate(complete) & np.maximum.accumulate(complete[::-1])[::-1]
    prose = misplaced_word.any(axis=1) & ~has_number
    opens_with_word = misplaced_word[:, 0] | (outline.word[:, 0] & ~has_number)
    one_slip = has_number & (misplaced_word.sum(axis=1) == 1)
    full = outline.filled[:, outline.used].all(axis=1)
    data: Bools = ~prose & (inside | ~opens_with_word | (full & one_slip))
    return data


def _drop_totals(cells: pd.DataFrame, outline: Outline, body: Bools) -> None:
    """Take summary rows off the end of `body`. A word that recurs, like "average", is a class."""
    for position in np.flatnonzero(body)[: -MARGIN_ROWS - 1 : -1]:
        row = cells.iloc[position]
        captions = row[row.str.fullmatch(TOTAL)]
        if any((cells[body][column] == text).sum() == 1 for column, text in captions.items()):
            body[position] = False
        elif outline.number[position, outline.numeric].all():
            return


def _check_upright(data: pd.DataFrame) -> None:
    """Textbooks often print x1, x2 and y as rows."""
    if len(data) < data.shape[1] and len(data) > 1:
        first, last = data[0].iloc[[0, -1]].str.lower()
        if first in ("x", "x1", "x₁") and (last == "y" or proposing.is_label_name(last)):
            raise DataError(_("The table lies on its side. Give each point a row of its own."))


def _names(header: list[str], data: pd.DataFrame) -> list[str]:
    header[0] = header[0].lstrip("#% ") or header[0]  # NumPy writes the header as a comment.
    # R writes no heading over its row names.
    one_short = len(header) < data.shape[1] and (data[len(header)] != "").all()
    has_row_names = data[0].is_unique and not data[0].str.contains("[.,]").any()
    if one_short and has_row_names and not proposing.is_id_name(header[0]):
        return ["", *header]
    return header


def _skipped_notes(rows: list[int]) -> list[str]:
    if not rows:
        return []
    message = ngettext(
        "Skipped {count} row that is not data, such as a title, a note or a total: row {rows}.",
        "Skipped {count} rows that are not data, such as titles, notes or totals: rows {rows}.",
        len(rows),
    )
    listed = ", ".join(map(str, rows[:ROWS_NAMED])) + ("…" if len(rows) > ROWS_NAMED else "")
    return [message.format(count=len(rows), rows=listed)]
