"""Which format a file is in, told from its content."""

import re

import pandas as pd

from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import arff, delimited, frames, json_tables, libsvm, matlab, workbook
from svmviz.reading.arrow import pa
from svmviz.reading.guards import SHEET_ROWS, check_shape
from svmviz.reading.source import Source, decode, load
from svmviz.reading.table import Table

OFFICE_97 = b"\xd0\xcf\x11\xe0"
GZIP_BZIP2_XZ = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ")
# Byte-order marks, zero-width spaces, direction marks and the end-of-file mark of DOS.
INVISIBLE = "\ufeff\u200b\u200e\u200f\u202a\u202b\u202c\u202d\u202e\x1a"


def read_table(path_or_file: Source | pd.DataFrame, sheet: str | int | None = None) -> Table:
    """Read a file's columns and propose its features and label.

    `sheet` is the name or 0-based position of one of a workbook's visible sheets, or of a
    MATLAB file's pairs of points and labels.
    """
    content = path_or_file if isinstance(path_or_file, pd.DataFrame) else load(path_or_file)
    try:
        if isinstance(content, bytes) and workbook.recognises(content):
            return workbook.read(content, sheet)
        if isinstance(content, bytes) and matlab.recognises(content):
            return matlab.read(content, sheet)
        if sheet is not None:
            raise DataError(_("A sheet was chosen, but this is not an xlsx workbook."))
        if isinstance(content, pd.DataFrame):
            return frames.read(content)
        content = text_of(content)
        return _read_text(content)
    finally:  # Arrow keeps what it has freed, and a server has better uses for it.
        pa.default_memory_pool().release_unused()


def _read_text(text: str) -> Table:
    if re.search(r"^# name: .*\n# type: ", text[: delimited.SAMPLE_CHARACTERS], re.MULTILINE):
        raise DataError(_("This is Octave's text format. Save it with save -v7, or as CSV."))
    for reader in (json_tables, arff, libsvm):
        if reader.recognises(text):
            table: Table = reader.read(text)
            return table
    return delimited.read(text)


def text_of(content: bytes | str) -> str:
    """With plain line ends and nothing invisible. What cannot hold rows of text is refused."""
    if isinstance(content, bytes) and content.startswith(OFFICE_97):
        raise DataError(_("This is an old or password-protected workbook. Save it as xlsx or CSV."))
    if isinstance(content, bytes) and content.startswith(GZIP_BZIP2_XZ):
        raise DataError(_("The file is a compressed archive. Unpack it first."))
    text = content if isinstance(content, str) else decode(content)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    for character in filter(text.__contains__, INVISIBLE):
        text = text.replace(character, "")
    if not text.isascii():
        text = text.encode(errors="ignore").decode()  # Arrow cannot hold half a surrogate pair.
    if not text or text.isspace():
        raise DataError(_("The file is empty."))
    if (lines := text.count("\n")) > SHEET_ROWS:
        check_shape(lines, 0)
    if re.match(r"\s*+<(\?xml|!doctype|html|table)\b", text, re.IGNORECASE):
        raise DataError(_("XML and HTML cannot be read. Save the table as CSV."))
    return text
