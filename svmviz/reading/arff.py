"""Weka's ARFF, and KEEL's dialect of it: declared attributes, then comma-separated rows."""

import io
import re

from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import cleaning, delimited, grid
from svmviz.reading.guards import check_shape
from svmviz.reading.table import Table

FLAGS = re.IGNORECASE | re.MULTILINE
ATTRIBUTE = re.compile(r"""^[ \t]*+@attribute[ \t]++('[^'\n]+'|"[^"\n]+"|[^\s{]+)""", FLAGS)


def recognises(text: str) -> bool:
    return bool(ATTRIBUTE.search(text))


def read(text: str) -> Table:
    """The rows go the way of any delimited text.

    SciPy's `loadarff` drops surplus cells silently, names no row in its errors, and fails on
    string attributes and on classes that are not ASCII.
    """
    start = re.search(r"^[ \t]*+@data\b.*", text, FLAGS)
    if start is None:
        raise DataError(_("The ARFF file has no @data line."))
    header, data = text[: start.end()], text[start.end() :]
    names = [name.strip("'\"") for name in ATTRIBUTE.findall(header)]
    check_shape(0, len(names))
    if re.search(r"^[ \t]*+\{", data, FLAGS):
        raise DataError(_("Sparse ARFF cannot be read. Save it as plain ARFF, CSV or LIBSVM."))

    # Blank lines stand in for the header and the comments, so that rows keep their numbers.
    data = "\n" * header.count("\n") + re.sub(r"(?m)(?:^|[ \t])%[^'\"\n]*+$|^%.*", "", data)
    separator = "," if "," in data else " "
    quote = "'" if data.count("'") > data.count('"') else '"'
    cells = grid.gather(delimited.split(io.StringIO(data), separator, quote))
    surplus = (cells.iloc[:, len(names) :].fillna("") != "").any(axis=1)
    wrong = surplus | (cells.count(axis=1) < len(names))
    if wrong.any():
        message = _("Row {row} does not have one value for each declared attribute.")
        raise DataError(message.format(row=wrong.idxmax()))
    return cleaning.clean(cells.iloc[:, : len(names)], names)
