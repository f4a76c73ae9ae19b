"""Points as a textbook prints them: "+1: (2,2), (4,4)", or "x₁ = (3, 3)ᵀ, y₁ = +1".

The brackets of numbers are the points, and their labels are in the gaps between them.
"""

import re
from typing import NoReturn

from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading import cleaning, exact, grid, numbers
from svmviz.reading.proposing import Role
from svmviz.reading.table import Table

LONGEST = 100_000
PUNCTUATION = str.maketrans("（）［］｛｝，、；：＝＋－−–。⟨⟩", "()[]{},,;:=+---;()")
LATEX = re.compile(r"\\left|\\right|\\[,; ]|\\(?=[{}])|\$")
# A coordinate may have brackets of its own, as long as they hold no list.
INNER = r"\((?:[^][(),;\n]|\([^][(),;\n]*+\))*+\)"
TRANSPOSED = r"(?: ?\^?\{?[T⊤]\b\}?|[ᵀ'′])?"
BRACKETS = re.compile(rf"(?<!sqrt)(?<!√)[(\[]((?:[^][()\n]|{INNER}){{3,20000}}+)[)\]]{TRANSPOSED}")
# What is left of a point that was mistyped: an open list, or a line of nothing but numbers.
BROKEN = re.compile(
    r"[(\[] ?(?:[-+]?[\d.][^)\]\n,;]*+[,;]|\w?, ?[-+]?\d)[^)\]\n]*+[)\]]?"
    r"|(?<=\n)[-+\d.: ]*\d[, ]+[-+]?\d[-+\d.,; ]*+(?=\n|$)"
)
INDEX = r"(?:_?\{?\d+\}?|[₀-₉]+|\^?\(\d+\))?"
POINT_NAME = re.compile(rf"(?<![A-Za-z])[A-Za-z]{INDEX} ?[=:]? ?$")
INTRODUCES = re.compile(r"(?:[:={是为]|->|→|\bare|\bis)[\s{\[]*+$")
FOLLOWS = re.compile(r"[ }\]]*+(?::|->|→|∈|\) *+,|, *+[-+]?\d *+\) *+,)")
LIST_OF_LABELS = re.compile(r"(?i)\b(?:y|labels) ?= ?(?:np\.array\()?$")
CLAUSE_END = re.compile(r"[\n;,]|\.(?!\d)")
FILLER = re.compile(
    r"(?i)\b(?:the|class|label(?:l?ed)?|examples?|points?|samples?|instances?|data|training|set"
    rf"|are|is|with|for|and|in|of)\b|(?<=tive)ly\b|\b[yt]{INDEX} ?=|->|[][(){{}}:=→∈&其点是为和]"
)
SIGN = re.compile(r"(?<![\w.])[-+]1(?![\w.])")

Point = list[str]


def recognises(text: str) -> bool:
    """A table may have a pair in its title or in a column, and "(3, 3), +1" is a table's row."""
    if len(text) > LONGEST or '"(' in text or '"[' in text:
        return False
    points, gaps = _split(text)
    if not points:
        return bool(_bare_lists(gaps[0]))
    rows = sum(
        len(re.findall(r"(?<![\w.])\d[\d.]*+", line)) > 1 for gap in gaps for line in _lines(gap)
    )
    if rows * 2 > len(points):
        return False
    return (
        any(INTRODUCES.search(gap) or ":" in gap[-6:] for gap in gaps[:-1])
        or any(FOLLOWS.match(gap) for gap in gaps[1:])
        or any(exact.is_formula(cell) for point in points for cell in point)
        or (len(points[0]) == 2 and not rows and _are_only_labels(gaps))
        or (len(points[0]) > 2 and any(gap.strip(" ,;") == "" for gap in gaps[1:-1]))
    )


def _are_only_labels(gaps: list[str]) -> bool:
    """As in "+1 (2,2)", which a table would take for an accountant's -2,2."""
    opens_row = not gaps[0].rpartition("\n")[2].strip()
    is_table = opens_row and all(re.match(r" ?,.*+\n", gap) for gap in gaps[1:-1])
    lines = [line for gap in gaps[1:] for line in gap.split("\n")]
    return not is_table and not any(
        re.search("[ ;]", _label(line)) or line == ";" for line in lines
    )


def read(text: str) -> Table:
    points, gaps = _split(text)
    rows = _rows(points, gaps) if points else _bare_rows(_bare_lists(gaps[0]))
    names = [f"x{k}" for k in range(1, len(rows[0]))]
    roles: dict[int, Role] = {**dict.fromkeys(range(len(names)), "feature"), len(names): "label"}
    reading = numbers.read(grid.gather(grid.in_blocks(enumerate(rows, 1))))
    return cleaning.clean(reading, [*names, "label"], roles)


def _bare_lists(text: str) -> list[list[str]]:
    """Each line's numbers and then its label, if every line is like "+1: 1, 2, 6"."""
    lists = []
    for line in filter(str.strip, text.split("\n")):
        label, colon, rest = line.partition(": ")
        cells = re.split(" ?; ?" if ";" in rest else " ?, ?", rest.strip(" {}.,;"))
        cells = [re.sub(r"^\(([^()]*)\)$", r"\1", cell) for cell in cells]
        if not (colon and _label(label) and all(map(numbers.is_number, cells))):
            return []
        lists.append([*cells, _label(label)])
    return lists


def _bare_rows(lists: list[list[str]]) -> list[list[str]]:
    """A line is one point if its label comes again, and otherwise a class's points on a line."""
    is_even, repeats = len(set(map(len, lists))) == 1, len({row[-1] for row in lists}) < len(lists)
    if is_even and repeats:
        return lists
    if repeats or (is_even and len(lists[0]) == 3):
        message = _(
            '"{text}" could be one point or several. Put each point in brackets, as in (2, 2), '
            "or on a line of its own."
        )
        raise DataError(message.format(text=", ".join(lists[0][:-1])[:40]))
    return [[cell, label] for *cells, label in lists for cell in cells]


def _rows(points: list[Point], gaps: list[str]) -> list[list[str]]:
    """Each point, and then its label."""
    if broken := BROKEN.search("\n" + "•".join(gaps)):
        _refuse(broken[0].partition("•")[0])
    labels: list[str] = []
    if LIST_OF_LABELS.search(gaps[-2]) and len(points[-1]) == len(points) - 1:
        *points, labels = points
    for point in points:
        if len(point) != len(points[0]):
            message = _("The points ({first}) and ({other}) differ in their number of coordinates.")
            raise DataError(message.format(first=", ".join(points[0]), other=", ".join(point)))
    labels = labels or _labels(_without_names(gaps))
    is_one_set = not any(labels) or (len(set(labels)) == 1 and "=" in gaps[0])
    if len(points[0]) > 2 and is_one_set:  # (3, 3, +1) has its label inside
        return points
    if not all(labels):
        message = _("The point ({point}) has no class. Write each class like +1: (2, 2), (4, 4).")
        raise DataError(message.format(point=", ".join(points[labels.index("")])))
    return [[*point, label] for point, label in zip(points, labels, strict=True)]


def _without_names(gaps: list[str]) -> list[str]:
    """A letter other than x names a point only if they all have one. Otherwise it is a class."""
    unnamed = [*(POINT_NAME.sub("", gap) for gap in gaps[:-1]), gaps[-1]]
    if all(map(POINT_NAME.search, gaps[:-1])) and any(map(_label, unnamed)):
        return unnamed
    return [re.sub(rf"(?<![A-Za-z])x{INDEX} ?= ?$", "", gap) for gap in gaps]


def _split(text: str) -> tuple[list[Point], list[str]]:
    """The points, and the text before, between and after them."""
    text = re.sub(r"[^\S\n]+", " ", LATEX.sub("", text.translate(PUNCTUATION)))
    points, gaps, end = [], [], 0
    for found in BRACKETS.finditer(text):
        inside = found[1].strip()
        separator = next((mark for mark in ";|," if mark in inside), " ")
        cells = [cell.strip() for cell in inside.split(separator)]
        # In (1,5, 2,5) some of the commas may be decimal marks.
        is_mixed = separator == "," and ", " in inside and re.search(r"\d,\d", inside)
        if len(cells) > 1 and all(map(numbers.is_number, cells)) and not is_mixed:
            points.append(cells)
            gaps.append(text[end : found.start()])
            end = found.end()
    return points, [*gaps, text[end:]]


def _lines(gap: str) -> list[str]:
    """Those that introduce no point."""
    return [line for line in gap.split("\n") if not INTRODUCES.search(line)]


def _labels(gaps: list[str]) -> list[str]:
    """Each point's label, which stands either before its run of points or after it."""
    clauses = [[part for part in CLAUSE_END.split(gap) if _label(part)] for gap in gaps]
    between = zip(gaps[1:-1], clauses[1:-1], strict=True)
    leads = any(parts and INTRODUCES.search(gap) for gap, parts in between)
    # What follows the last point's sentence is the question.
    closing = re.split(r"\n|\.(?!\d)|;(?! ?[-+\dyt])", gaps[-1])[0]
    clauses[-1] = [part for part in CLAUSE_END.split(closing) if _label(part)]
    leads = leads or not clauses[-1] or bool(INTRODUCES.search(gaps[0]) and not any(clauses[1:-1]))
    for k, (gap, parts) in enumerate(zip(gaps[1:], clauses[1:], strict=True), 1):
        # Any other number among the points is likely to be part of one that was mistyped.
        opens_line = not _label(gap.partition("\n")[0])
        is_label = k < len(gaps) - 1 and (opens_line or INTRODUCES.search(gap))
        spare = parts[1:] if not leads else parts[:-1] if is_label else parts
        if re.search(r"\d", "".join(spare)) or (
            leads and spare and not is_label and k < len(gaps) - 1
        ):
            _refuse(gap)
    if leads:
        labels = [_label(parts[-1]) if parts else "" for parts in clauses[:-1]]
        for k in range(1, len(labels)):
            labels[k] = labels[k] or labels[k - 1]
        return labels
    # A label reaches back over the points of its own line.
    labels = [_label(parts[0]) if parts else "" for parts in clauses[1:]]
    for k in reversed(range(len(labels) - 1)):
        labels[k] = labels[k] or ("" if "\n" in gaps[k + 1] else labels[k + 1])
    return labels


def _label(clause: str) -> str:
    if sign := SIGN.search(clause):
        return sign[0]
    return " ".join(FILLER.sub(" ", clause).split()).strip(",;. ")


def _refuse(text: str) -> NoReturn:
    message = _(
        '"{text}" is neither a point nor a class. Write each class like +1: (2, 2), (4, 4).'
    )
    raise DataError(message.format(text=text.strip(" ,;\n").partition("\n")[0][:40]))
