"""Refusals that every format shares: the stated limits, and a parser that gives up."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import opener

BYTES_PER_CELL = 8
# Until the table is found, its title, header and notes count as rows too.
SPARE_ROWS = 100
# Empty rows are free, up to as many as a spreadsheet can hold.
SHEET_ROWS = 2**20
OPENING_SECONDS = 60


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


def open_apart(kind: str, content: bytes, longest_text: int, memory: int) -> tuple[int, bytes]:
    """The exit code and the output of opener.py."""
    bounds = (longest_text, memory, limits.FILE_UNPACKED_BYTES)
    # Without -P, this folder's numbers.py would hide the standard library's.
    command = [sys.executable, "-P", opener.__file__, kind, *map(str, bounds)]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=OPENING_SECONDS)
    except subprocess.TimeoutExpired as error:
        message = _(
            "Opening the file takes longer than the limit of {limit} seconds. Save the table "
            "as CSV."
        )
        raise DataError(message.format(limit=OPENING_SECONDS)) from error
    return done.returncode, done.stdout


@contextmanager
def refusing(message: str) -> Iterator[None]:
    """Turn a library's failure into a `DataError`. On a damaged file they raise almost anything."""
    try:
        yield
    except DataError:
        raise
    except Exception as error:
        raise DataError(message) from error
