"""Rows of text cells, gathered into a frame that is indexed by the file's row numbers."""

from collections.abc import Iterable, Iterator
from itertools import islice

import pandas as pd

from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading.guards import SPARE_ROWS, check_shape

Rows = Iterable[tuple[int, list[str]]]
BLOCK_ROWS = 1_000


def gather(rows: Rows) -> pd.DataFrame:
    """Empty rows are dropped. An empty cell is "", and one past the end of its row is NaN."""
    filled = _filled(rows)
    blocks = []
    # A frame holds text in a fraction of the memory that lists do.
    while block := dict(islice(filled, BLOCK_ROWS)):
        width = max(map(len, block.values()))
        padded = [[*cells, *[None] * (width - len(cells))] for cells in block.values()]
        blocks.append(pd.DataFrame(padded, index=list(block), dtype="str"))
    if not blocks:
        raise DataError(_("The file has no rows of data."))
    return pd.concat(blocks).astype("str")


def _filled(rows: Rows) -> Iterator[tuple[int, list[str]]]:
    count = width = 0
    for number, row in rows:
        cells = [" ".join(cell.split()) for cell in row]
        if any(cells):
            while cells[-2:] == ["", ""]:
                cells.pop()
            count += 1
            width = max(width, len(cells) - (cells[-1] == ""))
            check_shape(count - SPARE_ROWS, width)
            yield number, cells
