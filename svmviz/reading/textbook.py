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
# A search starts at every character, so a repeat that can fail after it has a bound.
# What is left of a point that was mistyped: an open list, or a line of nothing but numbers.
BROKEN = re.compile(
    r"[(\[] ?(?:[-+]?[\d.][^)\]\n,;]{0,200}+[,;]|\w?, ?[-+]?\d)[^)\]\n]*+[)\]]?"
    r"|(?<=\n)[-+\d.: ]{0,40}\d[, ]++[-+]?\d[-+\d.,; ]*+(?=\n|$)"
)
INDEX = r"(?:_?\{?\d+\}?|[₀-₉]+|\^?\(\d+\))?"
POINT_NAME = re.compile(rf"(?<![A-Za-z])[A-Za-z]{INDEX} ?[=:]? ?$")
INTRODUCES = re.compile(r"(?:[:={是为]|->|→|\bare|\bis)[\s{\[]{0,40}+$")
FOLLOWS = re.compile(r"[ }\]]*+(?::|->|→|∈|\) *+,|, *+[-+]?\d *+\) *+,)")
LIST_OF_LABELS = re.compile(
    r"(?i)(?<!: )\b(?:y|labels)(?:_?train)? ?= ?(?:np\.array\()?[(\[]([^][()]*+)[)\]]"
)
COMMENT = re.compile(r"(?m)^ ?#(?!\d).*")
POINT_HEADING = re.compile(
    r"(?i)\b(?:x|points?|coord\w*|pos(?:ition)?|loc(?:ation)?|vectors?|inputs?|features?"
    r"|(?:ex|s)amples?)\b|点|坐标|样本|\("
)
QUESTION = re.compile(
    r"(?i)\b(?:test|query|unknown|unlabell?ed|classify|predict|new (?:point|sample|example))"
    r"|测试|预测|判断|新[点样]"
)
ONE_WORD = re.compile(r"[ ,:]*+(?!and\b)([A-Za-z]++) ?(?:\n\s*+|$)")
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
    lines = [line for line in _masked(text).split("\n") if line.strip()]
    if _has_header(lines) or _are_rows_in_pairs(lines):
        return False
    between = (line for gap in gaps for line in _lines(gap) if _is_closed(line))
    rows = sum(len(re.findall(r"(?<![\w.])\d[\d.]*+", line)) > 1 for line in between)
    if max(rows, sum(map(_is_row, filter(_is_closed, lines)))) * 2 > len(points):
        return False
    return (
        any(INTRODUCES.search(gap) or ":" in gap[-6:] for gap in gaps[:-1])
        or any(FOLLOWS.match(gap) for gap in gaps[1:])
        or any(exact.is_formula(cell) for point in points for cell in point)
        or (len(points[0]) == 2 and not rows and _are_only_labels(gaps))
        or (len(points[0]) > 2 and any(gap.strip(" ,;") == "" for gap in gaps[1:-1]))
    )


def _masked(text: str) -> str:
    """With its tabs, and a • for each point."""
    return BRACKETS.sub(lambda found: "•" if _cells(found) else found[0], _plain(text))


def _is_closed(line: str) -> bool:
    """A bracket left open is a mistyped point, and no row of a table."""
    return sum(map(line.count, "([")) <= sum(map(line.count, ")]"))


def _is_row(line: str) -> bool:
    """Such as "1.5,a", which has no point."""
    cells = re.split("[,;\t|]", line)
    if len(cells) == 1 and re.search(r"\d\.\d", line) and len(line.split()) == 2:
        cells = line.split()
    return "•" not in line and len(cells) > 1 and _has_number(cells)


def _has_number(cells: list[str]) -> bool:
    return any(numbers.is_number(cell.strip()) for cell in cells)


def _has_header(lines: list[str]) -> bool:
    """Brackets under a heading such as "profit" are one value, unlike those under "point"."""
    for mark in "\t;|,":
        rows = [[cell.strip() for cell in line.split(mark)] for line in lines]
        first = next((row for row in rows if "•" in row), [])
        table = [row for row in rows if len(row) == len(first) > 1]
        if len(table) * 2 > len(rows) and "•" not in "".join(table[0]):
            heading = table[0][first.index("•")]
            return not (_has_number(table[0]) or POINT_HEADING.search(heading))
    return False


def _are_rows_in_pairs(lines: list[str]) -> bool:
    """Lines that are all like "(1,2), (2,3), a" have four features."""
    rows = [line.strip() for line in lines if "•" in line]
    is_even = len(rows) > 1 and len({row.count("•") for row in rows}) == 1
    return is_even and all(re.fullmatch(r"(?:•\s*+,\s*+){2,}+[^•:=]+", row) for row in rows)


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
    rows = (_two_lists(text) or _rows(points, gaps)) if points else _bare_rows(_bare_lists(gaps[0]))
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


def _two_lists(text: str) -> list[list[str]]:
    """The rows of X = [[2, 2], [0, 1]] and y = [1, -1], or none if the text has another form."""
    text = _spaced(text)
    found = LIST_OF_LABELS.search(text)
    if not found:
        return []
    points, gaps = _split(text[: found.start()] + text[found.end() :])
    if not points or any(map(_label, _without_names(gaps)[1:-1])):
        return []
    _check(points, gaps)
    inside = found[1].strip(" ,\n")
    cells = re.split("[,;]", inside) if re.search("[,;]", inside) else inside.split()
    labels = [cell.strip(" \n\"'‘’“”") for cell in cells]
    if len(labels) != len(points):
        message = _("The points number {points}, but their labels number {labels}.")
        raise DataError(message.format(points=len(points), labels=len(labels)))
    return [[*point, label] for point, label in zip(points, labels, strict=True)]


def _check(points: list[Point], gaps: list[str]) -> None:
    if broken := BROKEN.search("\n" + "•".join(gaps)):
        _refuse(broken[0].partition("•")[0])
    for point in points:
        if len(point) != len(points[0]):
            message = _("The points ({first}) and ({other}) differ in their number of coordinates.")
            raise DataError(message.format(first=", ".join(points[0]), other=", ".join(point)))


def _rows(points: list[Point], gaps: list[str]) -> list[list[str]]:
    """Each point, and then its label."""
    _check(points, gaps)
    labels = _words_after(gaps) or _labels(gaps)
    is_one_set = not any(labels) or (len(set(labels)) == 1 and "=" in gaps[0])
    if len(points[0]) > 2 and is_one_set:  # (3, 3, +1) has its label inside
        return points
    if is_one_set and labels[0].isalpha():  # X = names the set, and not a class.
        labels = [""]
    if not all(labels):
        message = _(
            "The point ({point}) has no class. Leave it out if the question asks about it, "
            "and write each class like +1: (2, 2), (4, 4)."
        )
        raise DataError(message.format(point=", ".join(points[labels.index("")])))
    return [[*point, label] for point, label in zip(points, labels, strict=True)]


def _words_after(gaps: list[str]) -> list[str]:
    """One word after each line's point is its label, even a word that is filler in a sentence."""
    words = [found[1] for gap in gaps[1:] if (found := ONE_WORD.fullmatch(gap))]
    opens_line = not gaps[0].rpartition("\n")[2].strip()
    is_list = opens_line and all("\n" in gap for gap in gaps[1:-1])
    return words if is_list and len(words) == len(gaps) - 1 else []


def _without_names(gaps: list[str]) -> list[str]:
    """A letter other than x names a point only if they all have one. Otherwise it is a class."""
    unnamed = [*(POINT_NAME.sub("", gap) for gap in gaps[:-1]), gaps[-1]]
    if all(map(POINT_NAME.search, gaps[:-1])) and any(map(_label, unnamed)):
        return unnamed
    return [re.sub(rf"(?<![A-Za-z])x{INDEX} ?= ?$", "", gap) for gap in gaps]


def _plain(text: str) -> str:
    return COMMENT.sub("", re.sub(r"[^\S\n\t]+", " ", LATEX.sub("", text.translate(PUNCTUATION))))


def _spaced(text: str) -> str:
    return re.sub(r"[ \t]+", " ", _plain(text))


def _cells(found: re.Match[str]) -> Point:
    """Empty unless the brackets hold a point. (20, 30] is an interval."""
    inside = found[1].strip()
    separator = next((mark for mark in ";|," if mark in inside), None)
    cells = [cell.strip() for cell in inside.split(separator)]
    # In (1,5, 2,5) some of the commas may be decimal marks.
    is_mixed = separator == "," and ", " in inside and re.search(r"\d,\d", inside)
    is_closed = found[0][0] + found.string[found.end(1)] in ("()", "[]")
    is_point = is_closed and len(cells) > 1 and not is_mixed
    return cells if is_point and all(map(numbers.is_number, cells)) else []


def _split(text: str) -> tuple[list[Point], list[str]]:
    """The points, and the text before, between and after them."""
    text = _spaced(text)
    points, gaps, end = [], [], 0
    for found in BRACKETS.finditer(text):
        if cells := _cells(found):
            points.append(cells)
            gaps.append(text[end : found.start()])
            end = found.end()
    return points, [*gaps, text[end:]]


def _lines(gap: str) -> list[str]:
    """Those that introduce no point."""
    return [line for line in gap.split("\n") if not INTRODUCES.search(line)]


def _labels(written: list[str]) -> list[str]:
    """Each point's label, which stands either before its run of points or after it."""
    gaps = _without_names(written)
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
        if (asked := _asked(labels, clauses)) is not None:
            labels[asked] = ""
        for k in range(1, len(labels)):
            if not labels[k] and k != asked and _continues(written[k - 1], written[k]):
                labels[k] = labels[k - 1]
        return labels
    # A label reaches back over the points of its own line.
    labels = [_label(parts[0]) if parts else "" for parts in clauses[1:]]
    for k in reversed(range(len(labels) - 1)):
        labels[k] = labels[k] or ("" if "\n" in gaps[k + 1] else labels[k + 1])
    return labels


def _continues(before: str, gap: str) -> bool:
    """A class runs on to a new line of nothing but points, and over points named alike."""
    if _name_form(gap) not in ("", _name_form(before)):
        return False
    opening = POINT_NAME.sub("", gap.rpartition("\n")[2])
    return "\n" not in gap or not re.search(r"\w", re.sub(r"\band\b|和", "", opening))


def _name_form(gap: str) -> str:
    """The same for x1 = and x2 =, or for A and B, but not for x1 = and x =."""
    found = POINT_NAME.search(gap)
    name = found[0].replace(" ", "") if found else ""
    return re.sub(r"[A-Za-wyz]", "a", re.sub(r"[^A-Za-z=:]+", "1", name))


def _asked(labels: list[str], clauses: list[list[str]]) -> int | None:
    """Where the question's own point is: beside two classes, under words that are unlike theirs."""
    heads = {k: clauses[k][-1] for k, label in enumerate(labels) if label}
    if len({labels[k] for k in heads}) < 3:
        return None
    *others, last = heads
    marks = (
        {k for k in heads if numbers.is_number(labels[k])},
        {k for k in heads if re.search(r"(?i)\bclass\b", heads[k])},
        {k for k in heads if ":" in heads[k]},
    )
    if set(others) in marks:
        return last
    asking = (k for k in (last, others[0]) if QUESTION.search(heads[k]))
    return next((k for k in asking if not re.search(r"(?i)\bclass\b", heads[k])), None)


def _label(clause: str) -> str:
    if sign := SIGN.search(clause):
        return sign[0]
    if (word := clause.strip(" :")).lower() == "in":  # as against "out"
        return word
    return " ".join(FILLER.sub(" ", clause).split()).strip(",;. ")


def _refuse(text: str) -> NoReturn:
    message = _(
        '"{text}" is neither a point nor a class. Write each class like +1: (2, 2), (4, 4).'
    )
    raise DataError(message.format(text=text.strip(" ,;\n").partition("\n")[0][:40]))
