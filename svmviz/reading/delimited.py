"""Text whose cells are parted by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice

import numpy as np

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import grid, layout, numbers
from svmviz.reading.arrow import split_lines
from svmviz.reading.guards import check_shape
from svmviz.reading.source import PASSAGE_CHARACTERS, lines_of, passages
from svmviz.reading.table import Table

# Gaps of two or more spaces, which leave a name such as "petal length" whole.
ALIGNED = "  "
SEPARATORS = ("\t", ";", "|", ",", ALIGNED, " ")  # The earlier one wins a tie.
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 100_000


def read(text: str) -> Table:
    text = _with_ascii_separators(text)
    if declared := re.match(r'"?sep=([^\n"])"?.*', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _likeliest_separator(_top(text))
    return layout.find_table(grid.gather(blocks(text, separator)))


def blocks(text: str, separator: str) -> Iterator[grid.Block]:
    """The csv module reads as far as there are quotation marks, and Arrow splits the rest."""
    quoted = (text.find("\n", text.rfind('"')) + 1 or len(text)) if '"' in text else 0
    yield from grid.in_blocks(_split(lines_of(text, quoted), separator))
    tidied = (_tidy_passage(passage, separator) for passage in passages(text, quoted))
    yield from unquoted_blocks(tidied, _delimiter(separator), text.count("\n", 0, quoted) + 1)


def unquoted_blocks(texts: Iterable[str], delimiter: str, number: int = 1) -> Iterator[grid.Block]:
    """`texts` are runs of whole lines, and the first line is the file's row `number`."""
    for text in texts:
        rows = split_lines(text if text.endswith("\n") else text + "\n", delimiter)
        yield number + np.arange(len(rows)), rows
        number += len(rows)


def _split(lines: Iterable[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """Rows of numbers, which may be typed with brackets or aligned with spaces."""
    return parse((_tidy(line, separator) for line in lines), _delimiter(separator))


def _delimiter(separator: str) -> str:
    return "\t" if separator == ALIGNED else separator


def parse(lines: Iterable[str], delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Each row's number in the file, and its cells."""
    ended = False

    def watched() -> Iterator[str]:
        nonlocal ended
        yield from lines
        ended = True

    reader = csv.reader(watched(), delimiter=delimiter, skipinitialspace=True)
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


def _tidy_passage(text: str, separator: str) -> str:
    has_long_line = len(text) > PASSAGE_CHARACTERS + SAMPLE_CHARACTERS
    if not (has_long_line or separator in (ALIGNED, " ") or "(" in text or "[" in text):
        return text
    return "".join(_tidy(line, separator) + "\n" for line in text.removesuffix("\n").split("\n"))


def _tidy(line: str, separator: str) -> str:
    if len(line) > SAMPLE_CHARACTERS:  # Splitting it in full could take gigabytes.
        at = None if separator.isspace() else separator
        check_shape(0, len(line.split(at, limits.FILE_COLUMNS)))
    # Points typed as in a textbook or a program: (1, 2), +1
    is_negative = separator in ";\t|" and re.match(r"\s*+\([\d.,]++\)", line)  # as in (1,5)
    if not is_negative and re.match(r"\s*+[(\[]+\s*+[-+−]?[\d./]++\s*+[,; ]", line):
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


def _top(text: str) -> str:
    return text.lstrip()[:SAMPLE_CHARACTERS]


def _with_ascii_separators(text: str) -> str:
    """A Chinese keyboard types ， and ； between cells, but they may be part of a name instead."""
    marks = [at for mark in "，；" if (at := text.rfind(mark)) >= 0]
    if not marks:
        return text
    # The last line that has one may lie beyond the top, and may be the only one.
    start = text.rfind("\n", 0, max(marks)) + 1
    line = text[start : start + SAMPLE_CHARACTERS].partition("\n")[0]
    sample = f"{line}\n{_top(text)}"

    def merit(version: str) -> tuple[int, int]:
        separator = _likeliest_separator(version)
        rows = _sample_rows(version, separator)
        return _score(rows, separator), _evenness(rows)

    def narrowed(version: str) -> str:
        return version.replace("，", ",").replace("；", ";")

    return narrowed(text) if merit(narrowed(sample)) > merit(sample) else text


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
    lines = (line for line in lines_of(sample) if line.strip())
    with suppress(DataError):  # The sample may end inside a quotation.
        rows.extend(cells for _number, cells in islice(_split(lines, separator), SAMPLE_ROWS))
    return [cells for cells in rows if len(cells) > 1]


def _evenness(rows: list[list[str]]) -> int:
    return max(Counter(map(len, rows)).values(), default=0)


def _score(rows: list[list[str]], separator: str) -> int:
    """How many digits end up in well-formed numbers, in rows of the same length."""
    digits: Counter[int] = Counter()
    is_number = cache(numbers.is_number)
    for cells in rows:
        found = "".join(filter(is_number, map(str.strip, cells)))
        # Typists leave cells out of a row, but seldom put a tab or a semicolon into one.
        digits[len(cells) if separator in (ALIGNED, " ") else 0] += sum(map(str.isdigit, found))
    return max(digits.values(), default=0)
