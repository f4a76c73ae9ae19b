"""Excel workbooks. Unless a sheet is chosen, the first visible one that holds a table is read."""

import io
import json
import re
import zipfile
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import delimited, grid, layout, numbers, opener
from svmviz.reading.guards import SPARE_ROWS, check_shape, check_unpacked, open_apart, refusing
from svmviz.reading.source import lines_of, passages
from svmviz.reading.table import Table, listed, sheet_named

MEMORY_BYTES = 400 * limits.MEGABYTE


def recognises(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def read(content: bytes, sheet: str | int | None = None) -> Table:
    sheets = _visible_sheets(content, limits.NAME_CHARACTERS)
    tables = [name for name, text in sheets.items() if _holds_numbers(text)]
    name = (tables or list(sheets))[0] if sheet is None else sheet_named(sheet, list(sheets))
    table = layout.find_table(
        grid.gather(delimited.unquoted_blocks(passages(sheets[name]), "\t")), ragged=False
    )
    notes = []
    if sheet is None and len(tables) > 1:
        message = _('The sheet "{sheet}" was read. These hold data too: {others}.')
        notes.append(message.format(sheet=name, others=listed(tables[1:])))
    elif sheet is None and len(sheets) > 1:
        notes.append(_('Only the sheet "{sheet}" was read.').format(sheet=name))
    choices = tuple(other for other in sheets if other == name or other in tables)
    return replace(table, notes=(*notes, *table.notes), sheets=choices, sheet=name)


def text_rows(content: bytes) -> grid.Rows:
    """The rows of the first sheet that has a few, with long cells kept whole."""
    sheets = list(_visible_sheets(content, limits.SENTENCE_CHARACTERS).values())
    text = next((text for text in sheets if text.count("\n") >= 4), sheets[0])
    return [(number, cells) for number, cells in enumerate(_rows(text), 1) if any(cells)]


def _visible_sheets(content: bytes, longest_cell: int) -> dict[str, str]:
    """Each sheet's name, and its rows as lines with tabs between the cells."""
    damaged = _("The file is a damaged workbook, or an archive that is not an xlsx workbook.")
    with refusing(damaged):
        _measure(content)
        code, output = open_apart("workbook", content, longest_cell, MEMORY_BYTES)
    if code not in (0, opener.DAMAGED):
        message = _(
            "Opening the workbook takes more than the limit of {limit} MB. Delete any stray "
            "cells far from the table, or save the table as CSV."
        )
        raise DataError(message.format(limit=MEMORY_BYTES // limits.MEGABYTE))
    if code or not output:
        raise DataError(damaged)
    sheets = re.finditer(rb"\f(.*)\n([^\f]*)", output)
    return {json.loads(sheet[1]): sheet[2].decode() for sheet in sheets}


def _measure(content: bytes) -> None:
    """Unpack everything once, keeping nothing, because the sizes that a zip declares can lie."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked(sum(part.file_size for part in archive.infolist()))
        size = 0
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile
            part.file_size = 2 * limits.FILE_UNPACKED_BYTES
            rows = 0
            with archive.open(part) as file:
                while chunk := file.read(limits.MEGABYTE):
                    size += len(chunk)
                    rows += chunk.count(b"</v></c></row>") + chunk.count(b"</is></c></row>")
                    check_unpacked(size)
                    check_shape(rows - SPARE_ROWS, 0)


def _holds_numbers(text: str) -> bool:
    """A cover sheet may have a date or a version on it, but not rows of several values."""
    counts = (sum(map(numbers.is_number, cells)) for cells in islice(_rows(text), SPARE_ROWS))
    return len(list(islice((count for count in counts if count > 1), 2))) == 2


def _rows(text: str) -> Iterator[list[str]]:
    return (line.removesuffix("\n").split("\t") for line in lines_of(text))
