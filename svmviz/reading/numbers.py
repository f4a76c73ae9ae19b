"""Numbers as people write them: 1,234.5, 1.234,5, 1 234, −3, (3), $4, 5%, 6 cm."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from svmviz.arrays import Bools, Floats

MISSING = frozenset({"", "?", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a"})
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
# A thousand and more to some writers, and little more than one to others.
AMBIGUOUS = r"[-+]?[1-9][0-9]{0,2}[.,][0-9]{3}"
UNIT = r" ?[A-Za-zµμ°℃Ω一-鿿][A-Za-zµμ°/²³一-鿿]{0,7}"
SLICE_CELLS = 100_000


@dataclass(frozen=True)
class Kinds:
    """Which cells are numbers and which are words. The rest are missing values."""

    number: Bools
    word: Bools
    spelled: pd.Series  # The numbers without ornaments, column after column; "" for other cells.


@dataclass(frozen=True)
class Reading:
    values: Floats
    ambiguous: Bools
    grouped: Bools  # The ambiguous cells that were read as thousands.
    settled: Bools  # Columns whose decimal mark is known.


def is_number(cell: str) -> bool:
    return bool(re.fullmatch(NUMBER, cell) or re.fullmatch(f"{NUMBER}(?:{UNIT})?", _respell(cell)))


def classify(cells: pd.DataFrame) -> Kinds:
    # As one long column, a wide table costs no more than a tall one.
    texts = pd.concat([cells[column] for column in cells], ignore_index=True)
    plain = texts.str.fullmatch(NUMBER)
    spelled, others = texts.where(plain, ""), texts[~plain]
    odd = others[others.str.contains("[0-9０-９]")]
    if not odd.empty:
        odd = _without_units(odd.map(_respell), len(cells))
        spelled.update(odd[odd.str.fullmatch(NUMBER)])
    number = _matrix(spelled != "", len(cells))
    word = np.zeros(len(texts), dtype=bool)
    word[others.index] = ~others.str.lower().isin(NO_NUMBER)
    return Kinds(number, word.reshape(number.shape, order="F") & ~number, spelled)


def read(kinds: Kinds) -> Reading:
    """An ambiguous number follows its column's decimal mark or, failing that, the file's."""
    texts, rows = kinds.spelled, len(kinds.number)
    point, comma, ambiguous = (
        _matrix(texts.str.fullmatch(pattern), rows)
        for pattern in (WITH_POINT, WITH_COMMA, AMBIGUOUS)
    )
    # 0,5 and 1.234.567 both prove that the comma marks decimals.
    proofs = np.array([(point & ~comma).any(axis=0), (comma & ~point).any(axis=0)])
    uses_point, uses_comma = np.where(proofs.any(axis=0), proofs, proofs.any(axis=1, keepdims=True))
    by_comma = comma & (~point | (uses_comma & ~uses_point))
    grouped = ambiguous & (by_comma != _matrix(texts.str.contains(",", regex=False), rows))

    # A slice at a time, because converting makes a Python object of every cell.
    swap = by_comma.ravel(order="F")
    slices = (slice(start, start + SLICE_CELLS) for start in range(0, len(texts), SLICE_CELLS))
    values = np.concatenate([_floats(texts.iloc[part], swap[part]) for part in slices])
    return Reading(
        values.reshape(point.shape, order="F"), ambiguous, grouped, uses_point != uses_comma
    )


def _floats(texts: pd.Series, by_comma: Bools) -> Floats:
    if by_comma.any():
        texts = texts.mask(by_comma, texts.str.replace(".", "").str.replace(",", "."))
    plain = texts.str.replace("[, '’]", "", regex=True)
    return np.asarray(plain.mask(plain == "").astype(float), dtype=np.float64)


def _matrix(flags: pd.Series, rows: int) -> Bools:
    return flags.to_numpy(dtype=bool).reshape((rows, -1), order="F")


def _respell(cell: str) -> str:
    cell = cell.translate(FULL_WIDTH)
    for pattern, replacement in RESPELLINGS:
        cell = re.sub(pattern, replacement, cell)
    return cell


def _without_units(texts: pd.Series, rows: int) -> pd.Series:
    """Drop a unit that is typed beside most of a column's numbers, if it is the only one."""
    measures = texts[texts.str.fullmatch(NUMBER + UNIT)]
    units = measures.str.replace("^[-+0-9.,'’ ]+", "", regex=True).groupby(measures.index // rows)
    shared = (units.transform("nunique") == 1) & (units.transform("size") * 2 >= rows)
    bare = measures[shared].str.replace(f"{UNIT}$", "", regex=True)
    return texts.mask(texts.index.isin(bare.index), bare)
