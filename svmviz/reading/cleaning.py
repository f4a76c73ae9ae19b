"""Columns of text, turned into columns of numbers or of class names."""

import unicodedata
from collections.abc import Sequence

import numpy as np
import pandas as pd

from svmviz.arrays import Bools, Floats
from svmviz.core import limits
from svmviz.locale import _
from svmviz.reading import numbers, proposing
from svmviz.reading.table import Table, tabulate


def clean(cells: pd.DataFrame, header: Sequence[str], notes: Sequence[str] = ()) -> Table:
    kinds = numbers.classify(cells)
    reading = numbers.read(kinds)
    columns: dict[str, Floats | pd.Series] = {}
    faults, remarks = {}, {}
    for j, name in enumerate(_unique(header)):
        texts = cells.iloc[:, j].rename(name)
        word, grouped = kinds.word[:, j], reading.grouped[:, j]
        if not _is_numeric(texts, kinds.number[:, j], word):
            if (texts != "").any():
                columns[name], remarks[name] = classes(texts)
            continue
        columns[name] = reading.values[:, j]
        if word.any():
            message = _('Row {row}: "{value}" in column "{column}" is not a number.')
            faults[name] = _about_first(texts[word], message)
        elif reading.ambiguous[:, j].any():
            doubtful = texts[grouped if grouped.any() else reading.ambiguous[:, j]]
            faults[name], remarks[name] = _doubts(doubtful, bool(grouped.any()), reading.settled[j])
    frame = pd.DataFrame(columns, index=cells.index)
    if _ends_with_sums(frame.select_dtypes("number").to_numpy(dtype=float)):
        note = _("Skipped row {row}, which is the sum of the rows above it.")
        frame, notes = frame.iloc[:-1], [*notes, note.format(row=frame.index[-1])]
    return tabulate(frame, notes, faults, remarks)


def _unique(header: Sequence[str]) -> list[str]:
    names: list[str] = []
    for position, heading in enumerate(header, start=1):
        name = heading[: limits.NAME_CHARACTERS] or f"column {position}"
        if position == 1 and not heading and any(header):
            name = "row"  # pandas and R leave their row numbers without a heading.
        while name in names:
            name = f"{name} ({position})"
        names.append(name)
    return names


def _is_numeric(texts: pd.Series, number: Bools, word: Bools) -> bool:
    """A stray word among numbers is a typing error. In 1, 2, 3+, 1, 3+ it is a class."""
    if not word.any() or number.sum() < word.sum():
        return bool(number.sum() > word.sum())
    words_recur = texts[word].duplicated(keep=False).all()
    return not (words_recur and texts.nunique() <= proposing.FEW_VALUES)


def _doubts(texts: pd.Series, as_thousands: bool, settled: bool) -> tuple[str, str]:
    """A fault and a remark about numbers such as 1,234 and 1.234. Either may be ""."""
    if settled:
        message = _('Numbers like "{value}" in column "{column}" were read as thousands.')
        return "", _about_first(texts, message) if as_thousands else ""
    # A point marks decimals, unless the column runs 19.000, 20.500, 43.000.
    if not as_thousands and not (texts.str.endswith("00").all() and texts.nunique() > 2):
        message = _('Numbers like "{value}" in column "{column}" were read as decimals.')
        return "", _about_first(texts, message)
    message = _(
        'Row {row}: the mark in "{value}" in column "{column}" could be for decimals or thousands. '
        "Write the numbers like 1234.5, with no thousands separator or trailing zeros."
    )
    return _about_first(texts, message), ""


def _about_first(texts: pd.Series, message: str) -> str:
    value = texts.iloc[0][: limits.NAME_CHARACTERS]
    return message.format(row=texts.index[0], column=texts.name, value=value)


def _ends_with_sums(values: Floats) -> bool:
    # Among a handful of small whole numbers, a sum turns up by chance.
    if len(values) < proposing.LONG_RUN or values.shape[1] < 2 or np.isinf(values).any():
        return False
    above, last = np.nan_to_num(values[:-1]), values[-1]
    with np.errstate(over="ignore", invalid="ignore"):
        is_sum = np.allclose(above.sum(axis=0), last)
    return is_sum and bool((abs(last) > abs(above).max(axis=0)).any())


def classes(texts: pd.Series) -> tuple[pd.Series, str]:
    """Names that differ only in how they were typed take their commonest spelling."""
    texts = texts.str.normalize("NFC").str.slice(stop=limits.NAME_CHARACTERS)
    signs = texts.isin(["-", "–", "—", "−"])
    texts = texts.mask(signs, "-" if (texts == "+").any() else "")
    texts = texts.mask(texts.str.lower().isin(numbers.MISSING))
    commonest: dict[str, str] = {}
    spellings = {
        text: commonest.setdefault(folded(text), text) for text in texts.value_counts().index
    }
    if len(commonest) == len(spellings):
        return texts, ""
    message = _('Values in "{column}" that differ only in case or a full stop were read as one.')
    return texts.map(spellings), message.format(column=texts.name)


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".。")
