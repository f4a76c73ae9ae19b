"""Refusals that every format shares: the stated limits, and a parser that gives up."""

from collections.abc import Iterator
from contextlib import contextmanager

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _

BYTES_PER_CELL = 8
# Until the table is found, its title, header and notes count as rows too.
SPARE_ROWS = 100
# Empty rows are free, up to as many as a spreadsheet can hold.
SHEET_ROWS = 2**20


def check_shape(rows: int, columns: int) -> None:
    if rows > limits.FILE_ROWS:
        message = _("The file has more rows than the limit of {limit:,}.")
        raise DataError(message.format(limit=limits.FILE_ROWS))
    if columns > limits.FILE_COLUMNS:
        message = _("The file has more columns than the limit of {limit:,}.")
        raise DataError(message.format(limit=limits.FILE_COLUMNS))
    check_unpacked(rows * columns * BYTES_PER_CELL)


def check_unpacked(size: int) -> None:
    if size > limits.FILE_UNPACKED_BYTES:
        message = _("Unpacked, the file is larger than the limit of {limit} MB.")
        raise DataError(message.format(limit=limits.FILE_UNPACKED_BYTES // limits.MEGABYTE))


@contextmanager
def refusing(message: str) -> Iterator[None]:
    """Turn a library's failure into a `DataError`. On a damaged file they raise almost anything."""
    try:
        yield
    except DataError:
        raise
    except Exception as error:
        raise DataError(message) from error
