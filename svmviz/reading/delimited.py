"""Text whose cells are parted by commas, semicolons, tabs, bars or spaces."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import grid, layout, numbers
from svmviz.reading.guards import SPARE_ROWS, check_shape
from svmviz.reading.table import Table

# Gaps of two or more spaces, which leave a name such as "petal length" whole.
ALIGNED = "  "
SEPARATORS = ("\t", ";", "|", ",", ALIGNED, " ")  # The earlier one wins a tie.
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 100_000


def read(text: str) -> Table:
    filled_lines = islice(re.finditer(r"(?m)^[^\w\n]*+\w", text), 2 * limits.FILE_ROWS)
    check_shape(sum(1 for _line in filled_lines) - SPARE_ROWS, 0)
    text = text.replace("，", ",").replace("；", ";")
    if declared := re.match(r'"?sep=([^\n"])"?.*', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _likeliest_separator(text.lstrip()[:SAMPLE_CHARACTERS])
    return layout.find_table(grid.gather(split(io.StringIO(text), separator)))


def split(
    lines: Iterable[str], separator: str, quote: str = '"'
) -> Iterator[tuple[int, list[str]]]:
    """Rows of numbers, which may be typed with brackets or aligned with spaces."""
    tidied = (_tidy(line, separator) for line in lines)
    return parse(tidied, "\t" if separator == ALIGNED else separator, quote)


def parse(
    lines: Iterable[str], delimiter: str, quote: str = '"'
) -> Iterator[tuple[int, list[str]]]:
    """Each row's number in the file, and its cells."""
    ended = False

    def watched() -> Iterator[str]:
        nonlocal ended
        yield from lines
        ended = True

    reader = csv.reader(watched(), delimiter=delimiter, quotechar=quote, skipinitialspace=True)
    number = 1
    try:
        for cells in reader:
            if ended:
                raise csv.Error
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        message = _("Row {row} has a quotation mark that is never closed, or a very long cell.")
        raise DataError(message.format(row=number)) from error


def _tidy(line: str, separator: str) -> str:
    if len(line) > SAMPLE_CHARACTERS:  # Splitting it in full could take gigabytes.
        at = None if separator.isspace() else separator
        check_shape(0, len(line.split(at, limits.FILE_COLUMNS)))
    # Points typed as in a textbook or a program: (1, 2), +1
    if re.match(r"\s*+[(\[]+\s*+[-+−]?[\d.]++\s*+[,; ]", line):
        line = re.sub(r"[()\[\]]", " ", line).rstrip(", \n")
    if separator not in (ALIGNED, " "):
        return line
    line = line.strip()
    if separator == " ":
        line = " ".join(line.split())
    else:
        has_gaps = ALIGNED in line and not re.search(r"\d \d", line)
        line = re.sub(r"\s{2,}" if has_gaps else r"\s+", "\t", line)
    # A comment's mark is not a cell, so a no-break space ties it to the first one.
    return re.sub(r"^([#%])\s", "\\1\N{NO-BREAK SPACE}", line)


def _likeliest_separator(sample: str) -> str:
    """`csv.Sniffer` takes decimal commas for separators, and is thrown by a title."""
    rows = {separator: _sample_rows(sample, separator) for separator in SEPARATORS}
    scores = {separator: _score(rows[separator], separator) for separator in SEPARATORS}
    # Where a deliberate separator gives more rows of one length, the spaces are inside cells.
    deliberate = max(_evenness(rows[mark]) if scores[mark] else 0 for mark in "\t;|")
    for spaces in (ALIGNED, " "):
        if _evenness(rows[spaces]) < deliberate:
            del scores[spaces]
    return max(scores, key=scores.__getitem__)


def _sample_rows(sample: str, separator: str) -> list[list[str]]:
    rows: list[list[str]] = []
    lines = (line for line in io.StringIO(sample) if line.strip())
    with suppress(DataError):  # The sample may end inside a quotation.
        rows.extend(cells for _number, cells in islice(split(lines, separator), SAMPLE_ROWS))
    return [cells for cells in rows if len(cells) > 1]


def _evenness(rows: list[list[str]]) -> int:
    return max(Counter(map(len, rows)).values(), default=0)


def _score(rows: list[list[str]], separator: str) -> int:
    """How many digits end up in well-formed numbers, in rows of the same length."""
    digits: Counter[int] = Counter()
    for cells in rows:
        found = "".join(cell for cell in cells if numbers.is_number(cell.strip()))
        # Typists leave cells out of a row, but seldom put a tab or a semicolon into one.
        digits[len(cells) if separator in (ALIGNED, " ") else 0] += sum(map(str.isdigit, found))
    return max(digits.values(), default=0)
