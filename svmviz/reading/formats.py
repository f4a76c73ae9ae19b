"""Which format a file is in, told from its content."""

import re

from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import arff, delimited, libsvm, matlab, workbook
from svmviz.reading.guards import SHEET_ROWS, check_shape
from svmviz.reading.source import Source, decode, load
from svmviz.reading.table import Table

OFFICE_97 = b"\xd0\xcf\x11\xe0"
GZIP_BZIP2_XZ = (b"\x1f\x8b", b"BZh9", b"\xfd7zXZ")
# Byte-order marks, zero-width spaces, direction marks and the end-of-file mark of DOS.
INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\x1a\ud800-\udfff]")


def read_table(path_or_file: Source) -> Table:
    """Read a file's columns and propose its features and label."""
    content = load(path_or_file)
    if isinstance(content, bytes) and workbook.recognises(content):
        return workbook.read(content)
    if isinstance(content, bytes) and matlab.recognises(content):
        return matlab.read(content)
    text = text_of(content)
    if re.search(r"^# name: .*\n# type: ", text, re.MULTILINE):
        raise DataError(_("This is Octave's text format. Save it with save -v7, or as CSV."))
    if arff.recognises(text):
        return arff.read(text)
    if libsvm.recognises(text):
        return libsvm.read(text)
    return delimited.read(text)


def text_of(content: bytes | str) -> str:
    """With plain line ends and nothing invisible. What cannot hold rows of text is refused."""
    if isinstance(content, bytes) and content.startswith(OFFICE_97):
        raise DataError(_("This is an old or password-protected workbook. Save it as xlsx or CSV."))
    if isinstance(content, bytes) and content.startswith(GZIP_BZIP2_XZ):
        raise DataError(_("The file is a compressed archive. Unpack it first."))
    text = content if isinstance(content, str) else decode(content)
    text = INVISIBLE.sub("", text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n"))
    if not text.strip():
        raise DataError(_("The file is empty."))
    if (lines := text.count("\n")) > SHEET_ROWS:
        check_shape(lines, 0)
    if re.match(r'\s*+(\[\s*+)?(\{\s*+"|<(\?xml|!doctype|html|table)\b)', text, re.IGNORECASE):
        raise DataError(_("JSON, XML and HTML cannot be read. Save the table as CSV."))
    return text
