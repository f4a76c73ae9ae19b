"""Columns of text, turned into columns of numbers or of class names."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from svmviz.core import limits
from svmviz.locale import N_, _
from svmviz.reading import exact, grid, numbers, proposing, storage
from svmviz.reading.numbers import Kind, Reading
from svmviz.reading.proposing import Role
from svmviz.reading.table import Doubt, Table, tabulate

# An apostrophe that only stops a spreadsheet from taking text for a formula.
GUARD = re.compile(r"^'(?= ?[-=+@](?!.*'$))")
FOOTNOTES = "*†‡"
POINT_CURRENCIES = "[$£¥￥₹]"  # Prices in these have commas for thousands.
READ_AS_ONE = N_('Values in "{column}" that differ only in case or a full stop were read as one.')
MOST_NAMES_TIDIED = 5_000  # More than these are not classes, but people's names, dates or remarks.


@dataclass(frozen=True, eq=False)
class Cleaned:
    values: Any  # an array of numbers, or of text
    fault: str = ""
    remark: str = ""
    doubt: Doubt | None = None
    mark: str = ""
    unproven: tuple[Doubt, ...] = ()


def clean(
    reading: Reading,
    header: Sequence[str],
    roles: Mapping[int, Role],
    notes: Sequence[str] = (),
    declared: Mapping[int, Sequence[str]] | None = None,
) -> Table:
    """`roles` and the `declared` values are what the file says of its columns, by position."""
    names = unique_names(header)
    columns = dict(clean_columns(reading, names))
    for position, allowed in (declared or {}).items():
        if names[position] in columns:
            columns[names[position]] = _as_declared(reading.grid.column(position), allowed)
    for position, role in roles.items():
        if role == "label" and "order" in roles.values():
            columns[names[position]] = _as_exported(reading.grid.column(position))
    named_roles = {names[position]: role for position, role in roles.items()}
    return assemble(columns, reading.grid.row_numbers, named_roles, notes)


def clean_columns(reading: Reading, names: Sequence[str]) -> Iterator[tuple[str, Cleaned]]:
    """Empty columns are left out."""
    marks = numbers.decimal_marks(reading)
    for position, (name, kinds) in enumerate(zip(names, reading.kinds.T, strict=False)):
        if kinds.any():
            yield name, _clean_column(reading, position, name, marks[position])


def assemble(
    columns: Mapping[str, Cleaned],
    row_numbers: Any,
    roles: Mapping[str, Role],
    notes: Sequence[str] = (),
) -> Table:
    values = {name: column.values for name, column in columns.items()}
    data = pd.DataFrame(values, index=row_numbers, copy=False)
    if _ends_with_sums(data):
        note = _("Skipped row {row}, which is the sum of the rows above it.")
        data, notes = data.iloc[:-1], [*notes, note.format(row=data.index[-1])]
    faults = {name: column.fault for name, column in columns.items() if column.fault}
    remarks = {name: column.remark for name, column in columns.items() if column.remark}
    doubts = {name: column.doubt for name, column in columns.items() if column.doubt}
    marks = {name: column.mark for name, column in columns.items() if column.mark}
    unproven = {name: column.unproven for name, column in columns.items() if column.unproven}
    table = tabulate(data, roles, notes, faults, remarks)
    return replace(table, doubts=doubts, marks=marks, unproven=unproven)


def unique_names(header: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, heading in enumerate(header, start=1):
        name = GUARD.sub("", heading)[: limits.NAME_CHARACTERS] or f"column {position}"
        if position == 1 and not heading and any(header):
            name = "row"  # pandas and R leave their row numbers without a heading.
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)


def _clean_column(reading: Reading, position: int, name: str, mark: str) -> Cleaned:
    kinds, values = reading.kinds[:, position], reading.values[position]
    number, word, either = kinds >= Kind.NUMBER, kinds == Kind.WORD, kinds >= Kind.EITHER_POINT
    grouped = kinds == (Kind.EITHER_POINT if mark == "," else Kind.EITHER_COMMA)
    formula = kinds == Kind.FORMULA
    if number.any() and not (word | grouped | formula).any() and (mark or not either.any()):
        return Cleaned(storage.compact(values), mark=mark)

    texts = reading.grid.column(position).rename(name)
    if number.any() and word.any() and _are_footnoted(texts[word]):
        return _without_footnotes(texts, texts[word], mark)
    if word.any() and exact.is_past_limit(texts.iloc[word.argmax()]):
        message = _(
            'Row {row}: "{value}" in column "{column}" is past the limit of {limit:,} different '
            "formulas. Write them as decimals."
        )
        fault = _about_first(texts[word], message, limit=exact.MOST_FORMULAS)
        return Cleaned(values.astype(np.float64), fault)
    bare = formula.any() and exact.are_bare(texts[formula])
    only_bare = bare and np.array_equal(formula, number)
    is_text = only_bare and exact.are_not_fractions(texts[formula])
    if is_text or not _is_numeric(texts, int(number.sum()), texts[word]):
        names, remark = classes(texts)
        return Cleaned(names.array, remark=remark)
    values = values.astype(np.float64)
    values[grouped] = np.rint(values[grouped] * 1000)
    if word.any():
        message = _('Row {row}: "{value}" in column "{column}" is not a number.')
        return Cleaned(values, _about_first(texts[word], message))
    if grouped.any() or (either.any() and not mark):
        doubtful = texts[grouped if grouped.any() else either]
        cleaned = _doubted(values, doubtful, bool(grouped.any()), settled=bool(mark))
        if mark:
            return replace(cleaned, mark=mark)
        both = (texts[grouped], True), (texts[either & ~grouped], False)
        unproven = tuple(Doubt(some.iloc[0], some.index, how) for some, how in both if len(some))
        return replace(cleaned, mark="" if cleaned.doubt else ".", unproven=unproven)
    # One half among a few whole numbers is homework, and needs no note.
    could_be_dates = only_bare or (bare and len(texts) > 2 * proposing.LONG_RUN)
    message = _('Values like "{value}" in column "{column}" were read as fractions, not as dates.')
    remark = _about_first(texts[formula], message) if could_be_dates else ""
    return Cleaned(values, remark=remark, mark=mark)


def _are_footnoted(words: pd.Series) -> bool:
    unmarked = (word.rstrip(FOOTNOTES + " ") for word in words.unique())
    has_mark = words.iloc[0][-1] in FOOTNOTES and words.str[-1].isin(list(FOOTNOTES)).all()
    return bool(has_mark) and all(map(numbers.is_number, unmarked))


def _without_footnotes(texts: pd.Series, marked: pd.Series, mark: str) -> Cleaned:
    cells = grid.of_columns([texts.str.rstrip(FOOTNOTES + " ")])
    reading = numbers.read(replace(cells, row_numbers=texts.index.to_numpy()))
    cleaned = _clean_column(reading, 0, str(texts.name), numbers.decimal_marks(reading)[0] or mark)
    message = _('The mark after numbers like "{value}" in column "{column}" was ignored.')
    return replace(cleaned, remark=f"{_about_first(marked, message)} {cleaned.remark}".strip())


def _is_numeric(texts: pd.Series, number_count: int, words: pd.Series) -> bool:
    """A stray word among numbers is a typing error. In 1, 2, 3+, 1, 3+ it is a class."""
    if words.empty or number_count < len(words):
        return number_count > len(words)
    return not (words.duplicated(keep=False).all() and texts.nunique() <= proposing.FEW_VALUES)


def _doubted(values: Any, texts: pd.Series, as_thousands: bool, settled: bool) -> Cleaned:
    """With a remark or a fault about `texts`, which are numbers such as 1,234 and 1.234."""
    doubt = Doubt(texts.iloc[0], texts.index, as_thousands)
    if as_thousands:
        is_clear = settled or bool(texts.str.contains(POINT_CURRENCIES).all())
    else:  # A point marks decimals, unless the column runs 19.000, 20.500, 43.000.
        is_clear = not (texts.str.endswith("00").all() and texts.nunique() > 2)
    if is_clear:
        return Cleaned(values, remark=doubt.remark(str(texts.name)))
    message = _(
        'Row {row}: the mark in "{value}" in column "{column}" could be for decimals or thousands. '
        "Write the numbers like 1234.5, with no thousands separator or trailing zeros."
    )
    return Cleaned(values, _about_first(texts, message), doubt=doubt)


def _about_first(texts: pd.Series, message: str, **more: int) -> str:
    value = texts.iloc[0][: limits.NAME_CHARACTERS]
    return message.format(row=texts.index[0], column=texts.name, value=value, **more)


def _ends_with_sums(data: pd.DataFrame) -> bool:
    names = proposing.numeric(data)
    # Among a handful of small whole numbers, a sum turns up by chance.
    if len(data) < proposing.LONG_RUN or len(names) < 2:
        return False
    stands_out = False
    for name in names:
        values = storage.floats(data[name])
        above, last = np.nan_to_num(values[:-1]), values[-1]
        with np.errstate(over="ignore", invalid="ignore"):
            if np.isinf(values).any() or not np.isclose(above.sum(), last):
                return False
        stands_out |= abs(last) > abs(above).max()
    return stands_out


def classes(texts: pd.Series) -> tuple[pd.Series, str]:
    """Names that differ only in how they were typed take their commonest spelling."""
    codes, distinct = texts.factorize()
    if len(distinct) > MOST_NAMES_TIDIED:
        missing = texts.str.lower().isin(numbers.MISSING)
        return texts.str.slice(stop=limits.NAME_CHARACTERS).mask(missing), ""
    names = pd.Series([_name(str(text)).rstrip("，；") for text in distinct.tolist()], dtype="str")
    names = names.mask(names.isin(["-", "–", "—", "−"]), "-" if (names == "+").any() else "")
    names = names.mask(names.str.lower().isin(numbers.MISSING))
    counts = pd.Series(np.bincount(codes, minlength=len(names))).groupby(names, sort=False).sum()
    commonest: dict[str, str] = {}
    spellings = {
        text: commonest.setdefault(folded(text), text)
        for text in counts.sort_values(ascending=False, kind="stable").index.tolist()
    }
    column = pd.Series(pd.Categorical(names.map(spellings)).take(codes), index=texts.index)
    remarks = [_(READ_AS_ONE).format(column=texts.name)] if len(commonest) < len(spellings) else []
    # A* is a grade of its own, but cat* may be a cat with a footnote.
    for key, name in commonest.items():
        if (plain := key.rstrip(FOOTNOTES + " ")) != key and plain in commonest:
            message = _('"{marked}" and "{plain}" in column "{column}" were kept as two classes.')
            remarks.append(message.format(marked=name, plain=commonest[plain], column=texts.name))
            break
    return column, " ".join(remarks)


def _as_declared(texts: pd.Series, allowed: Sequence[str]) -> Cleaned:
    """NA, and both a and A, are meant as they stand. Only an undeclared value is tidied."""
    spellings = {folded(name): name for name in allowed}
    codes, distinct = texts.factorize()
    names = pd.Series(distinct, dtype="str")
    undeclared = ~names.isin(allowed)
    names[undeclared] = [spellings.get(folded(name), name) for name in names[undeclared]]
    missing = (names == "?") | (~names.isin(allowed) & names.str.lower().isin(numbers.MISSING))
    return Cleaned(pd.Categorical(names.str[: limits.NAME_CHARACTERS].mask(missing)).take(codes))


def _as_exported(texts: pd.Series) -> Cleaned:
    """The app wrote these names, so NA, 10% and both cat and Cat are meant as they stand."""
    filled = texts.mask(texts == "")
    if texts.str.fullmatch("0|-?[1-9][0-9]{0,14}|").all():
        return Cleaned(storage.compact(filled.astype(float).to_numpy()))
    return Cleaned(pd.Categorical(filled.map(_name, na_action="ignore")))


def _name(text: str) -> str:
    unguarded = GUARD.sub("", text)[: limits.NAME_CHARACTERS]
    return unicodedata.normalize("NFC", unguarded)


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().rstrip(".。")
