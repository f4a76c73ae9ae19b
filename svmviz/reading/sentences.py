"""Labelled sentences from text or a workbook. The label is the short cell that keeps recurring."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice, pairwise

import pandas as pd

from svmviz.caching import cached_property
from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.core.sentences import Sentences, check_size
from svmviz.locale import _
from svmviz.reading import cleaning, delimited, formats, json_tables, numbers, proposing, workbook
from svmviz.reading.grid import Rows
from svmviz.reading.guards import SPARE_ROWS, check_shape
from svmviz.reading.source import Source, load

SEPARATORS = "\t;|,，；:："  # The earlier one wins a tie.
# Someone who types in English and in Chinese changes from one to the other with the keyboard.
TWIN_SEPARATORS = (",，", ";；", ":：")
LABEL_LENGTH = 40
LABEL_PLACES = (0, -1, 1, -2, 2, -3)
LABEL_HEADING = re.compile(r"(?i)sentiment|polarity|topic|tag|type|spam|y|情感|类型")
ALSO_A_LABEL = re.compile(r"(?i)spam|response|result|survived|purchased|admitted|churn")
TEXT_HEADING = re.compile(r"(?i)(text|sentence|review|message|comment|document|tweet|content)s?"
                          r"|文本|句子|评论|内容")  # fmt: skip
# "1 A fine film" and fastText's "__label__good A fine film" need no more than the space.
SPACED_LABEL = re.compile(r"(?m)^ *(?:__label__(\S+)|([-+]?\d+)) +")


@dataclass(frozen=True)
class Layout:
    rows: dict[int, list[str]]  # by the file's row number, without empty rows
    separator: str
    place: int  # of the label; counted from the right if negative, so that commas may precede it

    def label(self, cells: list[str]) -> str:
        inside = len(cells) > max(1, self.place, -self.place - 1)
        label = cells[self.place].strip() if inside else ""
        return " ".join(label.split()) if len(label) <= LABEL_LENGTH else ""

    @cached_property
    def counts(self) -> Counter[str]:
        labels = (self.label(cells) for cells in self.rows.values())
        return Counter(cleaning.folded(label) for label in labels if label)

    @cached_property
    def header(self) -> int | None:
        """The number of the last row above the data that names a column."""
        found = None
        for number, cells in islice(self.rows.items(), SPARE_ROWS):
            label = self.label(cells)
            if self.counts[cleaning.folded(label or cells[-1].strip())] > 1:
                break
            names = [cell for cell in cells if cell.strip()]
            if label and self._names_columns(label, names):
                # A row that is wider than all below it is a sentence in pieces.
                below = (len(row) for later, row in self.rows.items() if later > number)
                found = number if len(names) <= max(below, default=len(names)) else found
        return found

    def _names_columns(self, label: str, cells: list[str]) -> bool:
        """True of "spam, text", and not of "spam, Win a prize" or "ham, See you later, class"."""
        words = max(len(cell.split()) for cell in cells)
        recurs = self.counts.total() > len(self.counts)
        heads = _names_label(label) and not self._could_be_class(label)
        # At the end of a longer row, "class" may be the last piece of a sentence.
        if heads and len(cells) > 1 and len(self.counts) > 2 and (not self.place or len(cells) < 3):
            return True
        if len(cells) < 2 or not (recurs or words == 1 or any(map(_names_text, cells))):
            return False
        if heads:
            return True
        if any(map(_names_text, cells)):
            return words <= 3
        return recurs and len(self.counts) > 2 and words <= 2 and any(map(_names_label, cells))

    def _could_be_class(self, label: str) -> bool:
        if label.lower() == "y":
            rows = islice(self.rows.values(), SPARE_ROWS)
            at_edges = {cells[end].strip().lower() for cells in rows for end in (0, -1)}
            return len(self.counts) < 3 or "x" in self.counts or bool(at_edges & {"n", "no"})
        return bool(ALSO_A_LABEL.fullmatch(label))

    def _cuts_numbers(self) -> bool:
        """Whether most labels are only the end of a 10:30 or a 1,000."""
        rows = [cells for cells in islice(self.rows.values(), SPARE_ROWS) if self.label(cells)]
        cuts = 0
        for cells in rows:
            at = self.place % len(cells)
            beside = pairwise(cells[max(at - 1, 0) : at + 2])
            cuts += any(left[-1:].isdigit() and right[:1].isdigit() for left, right in beside)
        return self.separator in ",:" and cuts * 2 > len(rows)

    def merit(self) -> tuple[bool, int, int, float]:
        """Greater is better: a heading, more than one label, labels that recur, and short ones."""
        counts, header = self.counts, self.header
        if counts.total() * 2 <= len(self.rows) - min(len(self.rows) // 4, SPARE_ROWS):
            return False, False, -1, 0
        named = header is not None and _names_label(self.label(self.rows[header]))
        # A short clause inside a sentence is no rival to a label at either end of the line.
        length = sum(map(len, counts)) / len(counts) + LABEL_LENGTH * (self.place not in (0, -1))
        varied = len(counts) > 1 + (header is not None)
        return named, varied * (2 - self._cuts_numbers()), counts.total() - len(counts), -length


def read_sentences(source: Source) -> Sentences:
    """Raises `DataError`, naming the cause, for a file that cannot be used."""
    layouts = (
        Layout(rows, separator, place)
        for rows, separator in _splittings(load(source))
        for place in LABEL_PLACES
    )
    best = max(layouts, key=Layout.merit, default=None)
    if best is None or best.merit()[2] < 0 or len(best.counts) > proposing.FEW_NAMES:
        message = _(
            "No labels were found. Give each sentence a line of its own, with a short label "
            "before or after it, and a tab, a comma or a colon between the two."
        )
        raise DataError(message)
    _check_one_label_column(best)
    return _gather(best)


def _splittings(content: bytes | str) -> Iterator[tuple[dict[int, list[str]], str]]:
    if isinstance(content, bytes) and workbook.recognises(content):
        yield _filled(workbook.text_rows(content), ragged=False), " "
        return
    text = formats.text_of(content)
    if json_tables.recognises(text):
        raise DataError(_("Sentences cannot be read from JSON. Save them as CSV."))
    check_size(sum(1 for _line in re.finditer(r"(?m)^[^\w\n]*+\w", text)) // 20, 0)
    for version, separators in _versions(text):
        for separator in filter(version.__contains__, separators):
            lines = version.split("\n")
            with suppress(DataError):
                yield _filled(_unquoted(version, lines, separator)), separator
            # A quotation mark in a typed sentence need not be closed.
            cells = (line.split(separator, limits.FILE_COLUMNS) for line in lines)
            yield _filled(enumerate(cells, 1)), separator


def _unquoted(text: str, lines: list[str], separator: str) -> Rows:
    """A line that is not quoted as CSV keeps its spaces, so that its pieces join up again."""
    mark = re.escape(separator)
    opening = rf'^(?:[^{mark}]*+{mark})? *+"|{mark}"'
    quoted = re.compile(rf'(?:{opening})(?:[^"]|"")*+(?:" *+(?:{mark}|$)|$)')
    for number, cells in delimited.parse(io.StringIO(text), separator):
        if quoted.search(line := lines[number - 1]):
            yield number, [f" {cell}" for cell in cells]
        else:
            yield number, line.split(separator, limits.FILE_COLUMNS)


def _versions(text: str) -> Iterator[tuple[str, str]]:
    """The text as it stands, then with a tab put wherever the label might end or begin."""
    yield text, SEPARATORS
    if (spaced := SPACED_LABEL.sub("\\1\\2\t", text)) != text:
        yield spaced, "\t"
    for marks in TWIN_SEPARATORS:
        if all(mark in text for mark in marks):
            yield re.sub(rf"(?m)^([^{marks}\n]*+)[{marks}]", "\\1\t", text), "\t"
            yield re.sub(rf"(?m)[{marks}]([^{marks}\n]*+)$", "\t\\1", text), "\t"


def _filled(rows: Rows, ragged: bool = True) -> dict[int, list[str]]:
    """Without empty rows, or the empty columns that a spreadsheet leaves at either side."""
    kept = {number: cells for number, cells in rows if any(map(str.strip, cells))}
    check_shape(len(kept), 0)
    used = [k for cells in kept.values() for k, cell in enumerate(cells) if cell.strip()]
    start, stop = min(used, default=0), max(used, default=0) + 1
    padding = [] if ragged else [""] * stop
    return {number: (cells + padding)[start:stop] for number, cells in kept.items()}


def _names_label(cell: str) -> bool:
    return proposing.is_label_name(cell) or bool(LABEL_HEADING.fullmatch(cell.strip()))


def _names_text(cell: str) -> bool:
    return bool(TEXT_HEADING.fullmatch(cell.strip()))


def _check_one_label_column(best: Layout) -> None:
    named, _varied, repeats, _length = best.merit()
    widths = Counter(map(len, best.rows.values()))
    width = widths.most_common(1)[0][0]
    if named or width < 3:
        return
    for place in set(range(width)) - {best.place % width}:
        _named, varied, others, _length = Layout(best.rows, best.separator, place).merit()
        if varied and others > 0.9 * repeats:
            message = _("More than one column could be the label. Give it the heading “label”.")
            raise DataError(message)


def _gather(layout: Layout) -> Sentences:
    header, counts = layout.header, layout.counts
    names = [] if header is None else layout.rows[header]
    rows = {number: cells for number, cells in layout.rows.items() if number > (header or 0)}
    check_size(len(rows) - SPARE_ROWS, 0)
    labels = pd.Series({n: layout.label(cells) for n, cells in rows.items()}, dtype="str")
    # Among many rows, a label that never comes again opens a title, or a header in other words.
    recurs = labels.map(lambda label: counts[cleaning.folded(label)] > 1).astype(bool)
    if recurs.sum() > 2 * (~recurs).sum() and labels[recurs].map(cleaning.folded).nunique() > 1:
        labels = labels.where(recurs.cummax(), "")
    labels, remark = cleaning.classes(labels.rename(layout.label(names) or _("Label")))
    texts = pd.Series(
        {n: _sentence(layout, names, cells) for n, cells in rows.items()}, dtype="str"
    )
    kept = labels.notna() & (texts != "")
    if not kept.any():
        raise DataError(_("The file has no rows of data."))
    notes = [remark]
    if not kept.all():
        message = _("Rows left out for want of a label or a sentence: {count:,}, from row {row}.")
        notes.append(message.format(count=(~kept).sum(), row=kept.idxmin()))
    return Sentences(tuple(labels[kept]), tuple(texts[kept]), tuple(filter(None, notes)))


def _sentence(layout: Layout, names: list[str], cells: list[str]) -> str:
    """Surplus cells are the pieces of a sentence that held the separator."""
    if not layout.label(cells):
        return ""
    named = (
        k for k, name in enumerate(names) if _names_text(name) and k != layout.place % len(names)
    )
    column = next(named, None)
    if column is not None and len(cells) >= len(names):
        pieces = cells[column : column + 1 + len(cells) - len(names)]
    else:
        pieces = [cell for k, cell in enumerate(cells) if k != layout.place % len(cells)]
        if len(pieces) > 1 and _counts_rows(layout) and numbers.is_number(pieces[0].strip()):
            pieces = pieces[1:]
    filled = [k for k, piece in enumerate(pieces) if piece.strip()] or [0]
    return " ".join(layout.separator.join(pieces[filled[0] : filled[-1] + 1]).split())


def _counts_rows(layout: Layout) -> bool:
    """Is the first column a row number? The last few rows are enough to tell."""
    firsts = [cells[0].strip() for cells in islice(reversed(layout.rows.values()), 3)]
    return layout.place != 0 and all(map(str.isdigit, firsts))
