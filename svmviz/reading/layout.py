"""Where the table is among a file's rows: under a title and a header, above totals and notes."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import compress

import numpy as np
import pandas as pd

from svmviz.arrays import Bools, Ints
from svmviz.core.errors import DataError
from svmviz.locale import _, ngettext
from svmviz.reading import cleaning, declarations, numbers, proposing
from svmviz.reading.grid import Grid
from svmviz.reading.numbers import Kind, Kinds
from svmviz.reading.proposing import Role
from svmviz.reading.table import Table

TOTAL = (
    r"(?i)(?:(?:grand |sub-?)?totals?|sum|mean|average|avg|median|min|max|count|std|stdev|sd"
    r"|summe|gesamt|mittelwert|somme|moyenne|suma|totale|итого|合计|总计|小计|平均值?|合計)"
    r"(?:[ :：.].*)?"
)
MARGIN_ROWS = 20  # How far from the data a header or a total is looked for.
SAMPLE_ROWS = 1_000
ROWS_NAMED = 5


@dataclass(frozen=True)
class Outline:
    """What each cell holds, and what each column holds in a typical row."""

    kinds: Kinds
    numeric: Bools
    used: Bools
    numbers: Ints  # in each row, among the numeric columns
    words: Ints

    @property
    def complete(self) -> Bools:
        complete: Bools = self.numbers == self.numeric.sum()
        return complete


def find_table(grid: Grid, ragged: bool = True) -> Table:
    """In a sheet, unlike in `ragged` text, no row is longer than another."""
    reading = numbers.read(grid)
    outline = _outline(reading.kinds)
    body, comment = _data_rows(outline), _comments(grid, outline)
    first = int((outline.complete & ~comment).argmax())
    header_rows = declarations.orange_rows(grid, first) or _header(grid, outline, first)
    header = [grid.row(at) for at in header_rows]
    body[: header_rows.stop] = False
    body &= ~comment
    names, roles = declarations.of_header(header, grid.only(body))
    _drop_totals(grid, outline, body, roles)
    if not body.any():
        raise DataError(_("The file has no rows of data."))

    data = grid.only(body)
    if not header:
        _check_upright(data)
        names = [""] * int(pd.Series(data.lengths).mode().max())
    elif not roles:
        names = _names(names, data, ragged)
    if not ragged:
        names = names + [""] * (grid.width - len(names))
    overflowing = body & outline.kinds[:, len(names) :].any(axis=1)
    if overflowing.any():
        message = _("Row {row} has more cells than the table has columns. Check its separators.")
        raise DataError(message.format(row=grid.row_numbers[overflowing.argmax()]))
    skipped = ~body
    skipped[header_rows.start : header_rows.stop] = False
    notes = _skipped_notes(grid.row_numbers[skipped].tolist())
    return cleaning.clean(reading.only(body), names, roles, notes)


def _outline(kinds: Kinds) -> Outline:
    with_numbers = np.flatnonzero(kinds.max(axis=1) >= Kind.NUMBER)
    if not len(with_numbers):
        raise DataError(_("The file has no rows of numbers."))
    sample = kinds[with_numbers[:: 1 + len(with_numbers) // SAMPLE_ROWS]]
    number = sample >= Kind.NUMBER
    # The pattern of numbers and other cells that accounts for the most numbers is the table's.
    packed, counts = np.unique(np.packbits(number, axis=1), axis=0, return_counts=True)
    patterns = np.unpackbits(packed, axis=1, count=kinds.shape[1]).astype(bool)
    numeric = patterns[(counts * patterns.sum(axis=1)).argmax()]
    used = (sample[number[:, numeric].all(axis=1)] != Kind.EMPTY).mean(axis=0) > 0.5
    columns = kinds.T[numeric]
    counted = (columns >= Kind.NUMBER).sum(axis=0), (columns == Kind.WORD).sum(axis=0)
    return Outline(kinds, numeric, used, *counted)


def _comments(grid: Grid, outline: Outline) -> Bools:
    comment = outline.kinds[:, 0] == Kind.WORD
    comment[comment] = grid.only(comment).column(0).str.match("(?:#|%|//) ")
    return np.asarray(comment)


def _header(grid: Grid, outline: Outline, first: int) -> range:
    """The header's row, if any, given the position of the first complete row of numbers."""
    if _is_numbered_header(grid.only(slice(first, None))):
        return range(first, first + 1)
    if first == 1 and _is_numbered_header(grid):
        return range(1)
    # Rows with gaps may lie between the header and the first complete row.
    worded = np.flatnonzero(outline.words[:first])[-MARGIN_ROWS:]
    rows = {at: grid.row(at) for at in worded.tolist()}
    # A row of units repeats itself. Among equals, the row nearest to the data wins.
    distinct = {
        at: len(set(compress(row, outline.used)) - {""})
        for at, row in reversed(rows.items())
        if _could_be_header(row, outline, at)
    }
    best = max(distinct, key=lambda at: distinct[at], default=None)
    return range(0) if best is None else range(best, best + 1)


def _could_be_header(row: list[str], outline: Outline, at: int) -> bool:
    if np.count_nonzero(outline.kinds[at, outline.used]) <= max(outline.used.sum() // 2, 1):
        return False  # A title is short.
    named = proposing.is_id_name(row[0]) or any(map(proposing.is_label_name, row))
    return bool(outline.words[at] > outline.numbers[at]) or named


def _is_numbered_header(rows: Grid) -> bool:
    """Whether the first row is a header such as "2019, 2020, class" or pandas' "0, 1, 2"."""
    top, rest = rows.row(0), rows.only(slice(1, None))
    if len(rest) < 2:
        return False
    for position, cell in enumerate(top):
        if (
            proposing.is_label_heading(cell)
            and not (rest.column(position).str.lower() == cell.lower()).any()
        ):
            return True
    filled = [cell for cell in top if cell]
    counts_up = len(filled) > 1 and filled == [str(i) for i in range(len(filled))]
    return counts_up and rest.column(top.index("0")).str.contains("[.,]").mean() > 0.9


def _data_rows(outline: Outline) -> Bools:
    """Rows with gaps or typing errors count as data, so that they are reported as such."""
    has_number, complete = outline.numbers > 0, outline.complete
    inside = np.maximum.accumulate(complete) & np.maximum.accumulate(complete[::-1])[::-1]
    prose = (outline.words > 0) & ~has_number
    opens_with_word = (outline.kinds[:, 0] == Kind.WORD) & (outline.numeric[0] | ~has_number)
    one_slip = has_number & (outline.words == 1)
    full = outline.kinds.T[outline.used].all(axis=0)
    data: Bools = ~prose & (inside | ~opens_with_word | (full & one_slip))
    return data


def _drop_totals(grid: Grid, outline: Outline, body: Bools, roles: Mapping[int, Role]) -> None:
    """Take summary rows off the end of `body`. A word that recurs, like "average", is a class."""
    for position in np.flatnonzero(body)[: -MARGIN_ROWS - 1 : -1]:
        captions = (
            (column, cell)
            for column, cell in enumerate(grid.row(position))
            if roles.get(column) != "label" and re.fullmatch(TOTAL, cell)
        )
        if any((grid.only(body).column(column) == cell).sum() == 1 for column, cell in captions):
            body[position] = False
        elif outline.complete[position]:
            return


def _check_upright(data: Grid) -> None:
    """Textbooks often print x1, x2 and y as rows."""
    if 1 < len(data) < data.width:
        first, last = data.row(0)[0].lower(), data.row(-1)[0].lower()
        if first in ("x", "x1", "x₁") and (last == "y" or proposing.is_label_name(last)):
            raise DataError(_("The table lies on its side. Give each point a row of its own."))


def _names(header: list[str], data: Grid, ragged: bool) -> list[str]:
    header[0] = header[0].lstrip("#% ") or header[0]  # NumPy writes the header as a comment.
    # R writes no heading over its row names.
    if ragged and len(header) < data.width and (data.column(len(header)) != "").all():
        first = data.column(0)
        has_row_names = first.is_unique and not first.str.contains("[.,]").any()
        if has_row_names and not proposing.is_id_name(header[0]):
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
