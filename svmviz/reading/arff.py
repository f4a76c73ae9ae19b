"""Weka's ARFF, and KEEL's dialect of it: declared attributes, then comma-separated rows."""

import re

from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import cleaning, delimited, grid, numbers
from svmviz.reading.guards import check_shape
from svmviz.reading.proposing import Role
from svmviz.reading.table import Table

FLAGS = re.IGNORECASE | re.MULTILINE
QUOTED = r"""'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+\""""
ATTRIBUTE = re.compile(
    rf"^[ \t]*+@attribute[ \t]++({QUOTED}|[^\s{{]+)(?:\s*+\{{((?:{QUOTED}|[^{{}}])*+)\}})?", FLAGS
)
# What a row may hold that CSV does not know. In 5%, the sign starts no comment.
NOT_CSV = re.compile(
    rf"""(?=['"%{{])(?:(?<![^\s,])(?P<quoted>{QUOTED})|(?!(?<=\d)%(?:,|$))%.*"""
    r"|(?P<weight>\{[ \t]*+[\d.eE+-]++[ \t]*+\})(?=[ \t]*+(?:%|$)))",
    FLAGS,
)


def recognises(text: str) -> bool:
    return "@" in text and bool(ATTRIBUTE.search(text))


def read(text: str) -> Table:
    """The rows go the way of any delimited text.

    SciPy's `loadarff` drops surplus cells silently, names no row in its errors, and fails on
    string attributes and on classes that are not ASCII.
    """
    start = re.search(r"^[ \t]*+@data\b.*", text, FLAGS)
    if start is None:
        raise DataError(_("The ARFF file has no @data line."))
    header, data = text[: start.end()], text[start.end() :]
    attributes = ATTRIBUTE.findall(header)
    names = [_unquoted(name) for name, _values in attributes]
    check_shape(0, len(names))
    if "{" in data and re.search(r"^[ \t]*+\{", data, FLAGS):
        raise DataError(_("Sparse ARFF cannot be read. Save it as plain ARFF, CSV or LIBSVM."))

    rows, is_weighted = _as_csv(data)
    separator = "," if "," in re.sub('"[^"]*"', "", rows[: delimited.SAMPLE_CHARACTERS]) else " "
    # Blank lines stand in for the header, so that rows keep their numbers.
    cells = grid.gather(delimited.blocks("\n" * header.count("\n") + rows, separator))
    reading = numbers.read(cells)
    wrong = reading.kinds[:, len(names) :].any(axis=1) | (cells.lengths < len(names))
    if wrong.any():
        message = _("Row {row} does not have one value for each declared attribute.")
        raise DataError(message.format(row=cells.row_numbers[wrong.argmax()]))
    notes = [_("The rows' weights were not read: every row counts once.")] if is_weighted else []
    declared = {at: found for at, (_name, text) in enumerate(attributes) if (found := _names(text))}
    return cleaning.clean(reading, names, _roles(header, names), notes, declared)


def _names(listing: str) -> list[str]:
    """A nominal attribute's values, unless they are all plain numbers, and all different."""
    value = rf"{QUOTED}|[^\s,][^,]*" if "," in listing else rf"{QUOTED}|\S+"
    names = [" ".join(_unquoted(text.strip()).split()) for text in re.findall(value, listing)]
    values = {float(name) for name in names if re.fullmatch(numbers.PLAIN, name)}
    return [] if len(values) == len(set(names)) else names


def _as_csv(data: str) -> tuple[str, bool]:
    """The rows with CSV's quoting and without comments or weights, and whether any had a weight."""
    is_weighted = False

    def rewritten(match: re.Match[str]) -> str:
        nonlocal is_weighted
        is_weighted |= bool(match["weight"])
        return '"' + _unquoted(match["quoted"]).replace('"', '""') + '"' if match["quoted"] else ""

    rows = NOT_CSV.sub(rewritten, data)
    return rows, is_weighted


def _unquoted(text: str) -> str:
    if not re.fullmatch(QUOTED, text):
        return text
    return re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], text[1:-1])


def _roles(header: str, names: list[str]) -> dict[int, Role]:
    """KEEL lists its inputs and outputs. An attribute that is in neither list is not used."""
    inputs, outputs = (_listed_after(keyword, header) for keyword in ("inputs?", "outputs?"))
    roles: dict[int, Role] = {}
    for position, name in enumerate(map(str.casefold, names)):
        if name in outputs:
            roles[position] = "label"
        elif name in inputs:
            roles[position] = "feature"
        elif inputs and outputs:
            roles[position] = "ignored"
    return roles


def _listed_after(keyword: str, header: str) -> set[str]:
    lists = " ".join(re.findall(rf"^[ \t]*+@{keyword}[ \t]([^%\n]*)", header, FLAGS))
    return {_unquoted(name).casefold() for name in re.findall(rf"{QUOTED}|[^\s,]+", lists)}
