"""Numbers as people write them: 1,234.5, 1.234,5, 1 234, −3, (3), $4, 5%, 6 cm, 1/2."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Bools, Floats, Ints
from svmviz.reading import exact, storage
from svmviz.reading.arrow import Texts, contain, match, offsets_and_bytes, pa, pc
from svmviz.reading.grid import BLOCK_CELLS, Grid

MISSING = frozenset({"", "?", "na", "n/a", "n.a.", "nan", "null", "<null>", "<na>", "#n/a"})
# These could be the names of classes, so they mean "missing" only among numbers.
NO_NUMBER = MISSING | {"-", "--", "–", "—", "−", ".", "none", "nil", "missing", "unknown"}
NO_NUMBER |= {"#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!"}

FULL_WIDTH = str.maketrans("０１２３４５６７８９．＋－％", "0123456789.+-%")
RESPELLINGS = (
    ("[−–—‐‑]", "-"),
    (r"^'|^\$ ?|^[€£¥￥₹] ?| ?[$€£¥￥₹%]$", ""),
    (r"^([-+(]) ?[$€£¥￥₹]?", r"\1"),
    (r"^\(([0-9.,' ]+)\)$", r"-\1"),
    (r"^([0-9][0-9.,' ]*)-$", r"-\1"),
)


def _pattern(decimal: str, thousands: str) -> str:
    grouped = rf"[1-9][0-9]{{0,2}}(?:[{thousands} '’][0-9]{{3}})+"
    lakhs = rf"[1-9][0-9]?(?:[{thousands}][0-9]{{2}})+[{thousands}][0-9]{{3}}"
    fraction = rf"[{decimal}][0-9]+"
    plain = rf"(?:[0-9]+(?:{fraction}|\.)?|{fraction})(?:[eE][-+]?[0-9]+)?"
    return rf"[-+]?(?:{plain}|(?:{grouped}|{lakhs})(?:{fraction})?|(?i:inf|infinity))"


WITH_POINT = _pattern(decimal=".", thousands=",")
WITH_COMMA = _pattern(decimal=",", thousands=".")
NUMBER = f"(?:{WITH_POINT}|{WITH_COMMA})"
PLAIN = r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
MAY_BE_NUMBER = "^[^A-Za-z一-鿿]*(?:[0-9０-９]|(?i:inf))"
UNIT = r" ?[A-Za-zµμ°℃Ω一-鿿][A-Za-zµμ°/²³一-鿿]{0,7}"
OPENS_NUMBER = np.isin(np.arange(256), list(b"0123456789+-."))

Kinds = NDArray[np.uint8]


class Kind(IntEnum):
    """What a cell holds. From `NUMBER` on, it is a number."""

    EMPTY = 0
    MISSING = 1
    WORD = 2
    NUMBER = 3  # whole, or as a program writes it
    PROVES_POINT = 4
    PROVES_COMMA = 5  # 0,5 and 1.234.567 both prove that the comma marks decimals.
    FORMULA = 6  # 1/2 or sqrt(2)
    EITHER_POINT = 7  # 1.234 is a thousand and more to some, and little more than one to others.
    EITHER_COMMA = 8


@dataclass(frozen=True, eq=False)
class Reading:
    """A grid, with the kind of each cell and each column's values. 1,234 is a decimal as yet."""

    grid: Grid
    kinds: Kinds
    values: list[NDArray[Any]]

    def only(self, rows: Bools) -> "Reading":
        values = [column[rows] for column in self.values]
        return Reading(self.grid.only(rows), self.kinds.T.compress(rows, axis=1).T, values)


def is_number(cell: str) -> bool:
    written = re.fullmatch(NUMBER, cell) or re.fullmatch(f"{NUMBER}(?:{UNIT})?", _respell(cell))
    return bool(written) or exact.is_formula(cell)


def read(grid: Grid) -> Reading:
    rows, width = len(grid), grid.width
    kinds = np.empty((width, rows), np.uint8)
    values: list[NDArray[Any]] = []
    step = max(BLOCK_CELLS // rows, 1)
    for start in range(0, width, step):
        columns = range(start, min(start + step, width))
        found, numbers = _read_columns(grid.end_to_end(columns), rows)
        kinds[start : start + step] = found.reshape(-1, rows)
        values.extend(storage.compact(numbers).reshape(-1, rows))
    return Reading(grid, kinds.T, values)


def decimal_marks(reading: Reading) -> list[str]:
    """Each column's decimal mark or, failing that, the file's. It is "" where none is sure."""
    kinds = reading.kinds
    if kinds.max() < Kind.PROVES_POINT:
        return [""] * kinds.shape[1]  # Every number is as a program writes it.
    proofs = np.array([(kinds == k).any(axis=0) for k in (Kind.PROVES_POINT, Kind.PROVES_COMMA)])
    proofs[0] |= [_has_plain_decimal(reading, position) for position in range(kinds.shape[1])]
    point, comma = np.where(proofs.any(axis=0), proofs, proofs.any(axis=1, keepdims=True))
    return list(np.where(point == comma, "", np.where(point, ".", ",")))


def _has_plain_decimal(reading: Reading, position: int) -> bool:
    """The first few rows nearly always tell, which saves a search of every cell."""
    unmarked = reading.kinds[:, position] == Kind.NUMBER
    for rows in (slice(100), slice(None)):
        cells = reading.grid.only(rows).only(unmarked[rows]).end_to_end([position])
        if contain(cells, r"\.[0-9]").any():
            return True
    return False


def _read_columns(cells: Texts, rows: int) -> tuple[Kinds, Floats]:
    """Arrow converts the plain numbers. What is left is read once for each distinct text."""
    kinds, values = _read_plain(cells)
    others = np.flatnonzero(kinds == Kind.WORD)
    if len(others):
        encoded = cells.take(others).dictionary_encode()
        codes = encoded.indices.to_numpy()
        found, numbers, units = _read_written(encoded.dictionary)
        worked = exact.values(encoded.dictionary)
        is_exact = ~np.isnan(worked)
        found[is_exact], numbers[is_exact], units[is_exact] = Kind.FORMULA, worked[is_exact], -1
        kinds[others], values[others] = found[codes], numbers[codes]
        measured = units[codes] >= 0
        strays = _stray_measures(others[measured], units[codes][measured], kinds, rows)
        if (pi := encoded.dictionary.index("pi").as_py()) >= 0:
            # With no other formula in its column, it is a heading or the name of a class.
            spelled, formulas = others[codes == pi], others[is_exact[codes] & (codes != pi)]
            strays = np.append(strays, spelled[~np.isin(spelled // rows, formulas // rows)])
        if (pi := encoded.dictionary.index("π").as_py()) >= 0:
            # The letter is a number more often, so any other number in its column will do.
            letters = others[codes == pi]
            company = np.setdiff1d(np.flatnonzero(kinds >= Kind.NUMBER), letters)
            strays = np.append(strays, letters[~np.isin(letters // rows, company // rows)])
        kinds[strays], values[strays] = Kind.WORD, np.nan
    return kinds, values


def _read_plain(cells: Texts) -> tuple[Kinds, Floats]:
    """Numbers as programs write them. Any other filled cell is a word for now."""
    offsets, content = offsets_and_bytes(cells)
    sizes = np.diff(offsets)
    if not len(content):
        return np.zeros(len(cells), np.uint8), np.full(len(cells), np.nan)
    plain = OPENS_NUMBER.take(content.take(offsets[:-1], mode="clip")) & (sizes > 0)
    try:  # A cell's first character nearly always tells, in a tenth of a pattern's time.
        values = _converted(cells, plain)
    except pa.ArrowInvalid:
        values = _converted(cells, match(cells, PLAIN))
    plain = ~np.isnan(values)

    kinds = np.full(len(cells), Kind.NUMBER, np.uint8)
    three_decimals = (content.take(offsets[1:] - 4, mode="clip") == ord(".")) & (sizes > 4)
    if len(doubtful := np.flatnonzero(plain & three_decimals)):
        either = match(cells.take(doubtful), r"[-+]?[1-9]\d{0,2}\.\d{3}")
        kinds[doubtful[either]] = Kind.EITHER_POINT
    kinds[~plain] = Kind.WORD
    kinds[sizes == 0] = Kind.EMPTY
    return kinds, values


def _converted(cells: Texts, chosen: Bools) -> Floats:
    _validity, offsets, content = cells.buffers()
    validity = pa.py_buffer(np.packbits(chosen, bitorder="little"))
    masked = pa.Array.from_buffers(cells.type, len(cells), [validity, offsets, content])
    values: Floats = masked.cast(pa.float64()).to_numpy(zero_copy_only=False, writable=True)
    return values


def _read_written(texts: Texts) -> tuple[Kinds, Floats, Ints]:
    """Each text's kind, its value, and a code for the unit beside it or else -1."""
    missing = np.asarray(pc.is_in(pc.utf8_lower(texts), pa.array(NO_NUMBER)))
    kinds = np.where(missing, np.uint8(Kind.MISSING), np.uint8(Kind.WORD))
    values, units = np.full(len(texts), np.nan), np.full(len(texts), -1)
    at = np.flatnonzero(contain(texts, MAY_BE_NUMBER))
    if not len(at):
        return kinds, values, units
    spelled = texts.take(at)
    if not (number := match(spelled, NUMBER)).all():
        spelled = pc.replace_with_mask(spelled, ~number, _respell_all(spelled.filter(~number)))
        number = match(spelled, NUMBER)
        measure = match(spelled, NUMBER + UNIT) & ~number
        beside = pc.utf8_ltrim(spelled.filter(measure), "-+0123456789.,'’ ")
        units[at[measure]] = beside.dictionary_encode().indices
        unitless = pc.replace_substring_regex(spelled.filter(measure), f"{UNIT}$", "")
        spelled = pc.replace_with_mask(spelled, measure, unitless)
        number = number.copy()
        number[measure] = match(unitless, NUMBER)
    kinds[at[number]], values[at[number]] = _read_marks(spelled.filter(number))
    return kinds, values, units


def _read_marks(spelled: Texts) -> tuple[Kinds, Floats]:
    cases = {
        Kind.PROVES_POINT: ~match(spelled, WITH_COMMA),
        Kind.PROVES_COMMA: ~match(spelled, WITH_POINT),
        Kind.EITHER_POINT: contain(spelled, r"\.[0-9]"),
        Kind.EITHER_COMMA: contain(spelled, ","),
    }
    kinds = np.select(list(cases.values()), list(cases), Kind.NUMBER).astype(np.uint8)
    by_comma = np.isin(kinds, (Kind.PROVES_COMMA, Kind.EITHER_COMMA))
    swapped = pc.replace_substring(pc.replace_substring(spelled, ".", ""), ",", ".")
    plain = pc.replace_substring_regex(pc.if_else(by_comma, swapped, spelled), "[, '’]", "")
    return kinds, np.asarray(plain.cast(pa.float64()))


def _stray_measures(cells: Ints, units: Ints, kinds: Kinds, rows: int) -> Ints:
    """A unit is dropped where most of a column's numbers have it. 12A, 14A, 3B are names."""
    columns = cells // rows
    unit_and_column = np.unique_all(units * len(kinds) + columns)
    sharing = unit_and_column.counts[unit_and_column.inverse_indices]
    numbers = (kinds.reshape(-1, rows) >= Kind.NUMBER).sum(axis=1)[columns]
    is_only_unit = sharing >= 0.95 * np.bincount(columns)[columns]
    strays: Ints = cells[~is_only_unit | (sharing < 2) | (sharing * 2 < numbers)]
    return strays


def _respell(cell: str) -> str:
    cell = cell.translate(FULL_WIDTH)
    for pattern, replacement in RESPELLINGS:
        cell = re.sub(pattern, replacement, cell)
    return cell


def _respell_all(texts: Texts) -> Texts:
    if contain(texts, "[％-９]").any():
        for wide, narrow in FULL_WIDTH.items():
            texts = pc.replace_substring(texts, chr(wide), chr(narrow))
    for pattern, replacement in RESPELLINGS:
        texts = pc.replace_substring_regex(texts, pattern, replacement)
    return texts
