"""A file's cells as text, held by Arrow: a Python string for each would take ten times the room."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from svmviz.arrays import Bools, Ints
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading.arrow import Texts, offsets_and_bytes, pa, pc
from svmviz.reading.guards import SPARE_ROWS, check_shape

Rows = Iterable[tuple[int, list[str]]]  # each row's number in the file, and its cells
Block = tuple[Ints, Any]  # the same for a run of rows, with the cells as an Arrow list array
BLOCK_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class Grid:
    """Row i is `lengths[i]` of the cells, from `starts[i]`. Past its end, a row reads as ""."""

    cells: Texts  # They end with a spare empty one.
    starts: Ints
    lengths: Ints
    row_numbers: Ints

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def width(self) -> int:
        return int(self.lengths.max())

    def only(self, rows: Bools | slice) -> "Grid":
        starts, lengths = self.starts[rows], self.lengths[rows]
        return replace(self, starts=starts, lengths=lengths, row_numbers=self.row_numbers[rows])

    def row(self, position: int) -> list[str]:
        return list(self.cells.slice(self.starts[position], self.lengths[position]).to_pylist())

    def column(self, position: int) -> pd.Series:
        return pd.Series(self.end_to_end([position]), index=self.row_numbers, dtype="str")

    def end_to_end(self, columns: Iterable[int]) -> Texts:
        """These columns as one long one, so that a wide table costs no more than a tall one."""
        across = np.fromiter(columns, np.intp)[:, None]
        places = (self.starts + across).ravel()
        places[(across >= self.lengths).ravel()] = len(self.cells) - 1
        return pc.take(self.cells, places, boundscheck=False)


def gather(blocks: Iterable[Block]) -> Grid:
    """Empty rows are dropped, and so are spaces around a cell."""
    parts, outlines = [], []
    size = count = width = 0
    for row_numbers, rows in blocks:
        cells, bounds = _single_spaced(rows.flatten()), rows.offsets.to_numpy().astype(np.intp)
        used = _lengths_in_use(cells, bounds)
        count, width = count + int(np.count_nonzero(used)), max(width, int(used.max()))
        check_shape(count - SPARE_ROWS, width)
        # One empty cell is kept at the end of a row: it may be a missing value.
        lengths = np.minimum(np.diff(bounds), used + 1)
        outlines.append(np.array([size + bounds[:-1], lengths, row_numbers])[:, used > 0])
        parts.append(cells)
        size += len(cells)
    if not count:
        raise DataError(_("The file has no rows of data."))
    return Grid(pa.concat_arrays([*parts, pa.array([""])]), *np.concatenate(outlines, axis=1))


def in_blocks(rows: Rows) -> Iterator[Block]:
    waiting: dict[int, list[str]] = {}
    size = 0
    for number, cells in rows:
        waiting[number] = cells
        size += len(cells) + 1
        if size >= BLOCK_CELLS:
            yield _block(waiting)
            waiting, size = {}, 0
    if waiting:
        yield _block(waiting)


def of_columns(columns: list[pd.Series]) -> Grid:
    """Columns of text that are already a table, whose rows are all kept and count from 1."""
    rows, width = len(columns[0]), len(columns)
    cells = pa.concat_arrays([pa.array(column.to_numpy(), pa.string()) for column in columns])
    by_rows: NDArray[Any] = np.arange(rows * width).reshape(width, rows).T.ravel()
    cells = pa.concat_arrays([_single_spaced(cells.take(by_rows)), pa.array([""])])
    return Grid(cells, np.arange(rows) * width, np.full(rows, width), np.arange(rows) + 1)


def _block(rows: dict[int, list[str]]) -> Block:
    return np.array(list(rows)), pa.array(list(rows.values()), pa.list_(pa.string()))


def _single_spaced(cells: Texts) -> Texts:
    content = offsets_and_bytes(cells)[1]
    if not len(content) or ord("!") <= content.min() <= content.max() <= ord("~"):
        return cells
    return pc.binary_join(pc.utf8_split_whitespace(pc.utf8_trim_whitespace(cells)), " ")


def _lengths_in_use(cells: Texts, bounds: Ints) -> Ints:
    """How far along each row its last filled cell is."""
    offsets, lengths = offsets_and_bytes(cells)[0], np.diff(bounds)
    if lengths.all() and (offsets[bounds[1:]] > offsets[bounds[1:] - 1]).all():
        return lengths
    filled = np.flatnonzero(np.diff(offsets) > 0)
    last = np.append(-1, filled)[np.searchsorted(filled, bounds[1:])]
    used: Ints = np.maximum(last + 1 - bounds[:-1], 0)
    return used
