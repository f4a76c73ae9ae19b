"""Excel workbooks. The first visible sheet that holds a table is read."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Any

from svmviz.core import limits
from svmviz.locale import _
from svmviz.reading import grid, layout, numbers
from svmviz.reading.guards import (
    BYTES_PER_CELL,
    SHEET_ROWS,
    SPARE_ROWS,
    check_shape,
    check_unpacked,
    refusing,
)
from svmviz.reading.table import Table

BYTES_PER_TAG = 100

# Styles and extensions that openpyxl warns of dropping do not affect the values.
warnings.filterwarnings("ignore", module="openpyxl")


def recognises(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def read(content: bytes) -> Table:
    with _visible_sheets(content) as sheets:
        sheet = next((sheet for sheet in sheets if _holds_numbers(sheet)), sheets[0])
        cells = grid.gather(_rows(sheet))
    table = layout.find_table(cells.fillna(""))  # In a sheet, no row is longer than another.
    if len(sheets) == 1:
        return table
    name = sheet.title[: limits.NAME_CHARACTERS]
    note = _('Only the sheet "{sheet}" was read.').format(sheet=name)
    return replace(table, notes=(note, *table.notes))


def text_rows(content: bytes) -> grid.Rows:
    """The rows of the first sheet that has a few, with long cells kept whole."""
    with _visible_sheets(content) as sheets:
        filled = (sheet for sheet in sheets if len(list(islice(sheet.values, 4))) == 4)
        rows = _rows(next(filled, sheets[0]), limits.SENTENCE_CHARACTERS)
        return [(number, cells) for number, cells in rows if any(cells)]


@contextmanager
def _visible_sheets(content: bytes) -> Iterator[list[Any]]:
    import openpyxl

    with refusing(_("The file is a damaged workbook, or an archive that is not an xlsx workbook.")):
        _measure(content)
        book = openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=True, keep_links=False
        )
        yield [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _measure(content: bytes) -> None:
    """Unpack everything once, keeping nothing, because the sizes that a zip declares can lie."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked(sum(part.file_size for part in archive.infolist()))
        size = tags = 0
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            part.file_size = 2 * limits.FILE_UNPACKED_BYTES
            rows = 0
            with archive.open(part) as file:
                while chunk := file.read(limits.MEGABYTE):
                    if b"<!ENTITY" in chunk:
                        raise zipfile.BadZipFile
                    size += len(chunk)
                    rows += chunk.count(b"</v></c></row>") + chunk.count(b"</is></c></row>")
                    # openpyxl lets go of rows as it reads, but keeps other XML as objects.
                    if "worksheets/" not in part.filename or b"row>" not in chunk:
                        tags += chunk.count(b"<")
                    check_unpacked(max(size, tags * BYTES_PER_TAG))
                    check_shape(rows - SPARE_ROWS, 0)


def _holds_numbers(sheet: Any) -> bool:
    """A cover sheet may have a date or a version on it, but not rows of several values."""
    top = (cells for _number, cells in islice(_rows(sheet), SPARE_ROWS))
    return sum(sum(numbers.is_number(cell) for cell in cells) > 1 for cells in top) > 1


def _rows(sheet: Any, longest: int = limits.NAME_CHARACTERS) -> Iterator[tuple[int, list[str]]]:
    sheet.reset_dimensions()  # The declared size is often wrong, in either direction.
    size = 0
    for number, values in enumerate(islice(sheet.values, SHEET_ROWS), start=1):
        cells = [_text(value, longest) for value in values]
        size += len(cells) * BYTES_PER_CELL + sum(map(len, cells))
        check_unpacked(size)
        yield number, cells


def _text(value: object, longest: int) -> str:
    if value is None:
        return ""
    # One shared string can fill every cell, so its length is cut before it is copied.
    text = str(value)[:longest]
    # A fourth decimal shows that 1.234, stored as a number, does not mean a thousand and more.
    return (
        text + "0" if isinstance(value, float) and text[-4:-3] == "." and "e" not in text else text
    )
