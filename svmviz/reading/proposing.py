"""Which column is the label, which are features, and which only number the rows."""

import re
from collections.abc import Collection, Mapping
from typing import Literal

import numpy as np
import pandas as pd

from svmviz.arrays import Floats
from svmviz.reading import ranking
from svmviz.reading.storage import floats, holds_numbers

# What a file may say of a column. An "order" column ranks the classes of the label.
Role = Literal["label", "feature", "ignored", "order"]
Roles = Mapping[str, Role]

FEW_VALUES = 20
FEW_NAMES = 50
LONG_RUN = 10
LONG_SERIAL = 100_000
HINT = 2.75  # what a heading adds to a score in ranking.py, where coming last adds 2

# A heading that is surely a label, and one that is a label when its column holds classes.
LABEL_HEADING = r"(class |target |true )?(labels?|class|target)( id| name)?|标签|类别|klasse|classe"
LABEL_NAME = (
    r"classes|category|species|variety|outcome|diagnosis|response|result|survived|relevance"
    r"|purchased|admitted|churn|etiqueta|clase|étiquette|класс|分类|标记|结果|ラベル"
)
AMOUNT_NAME = r"(.* )?(price|cost|value|salary|sales|profit|score|yield)|medv|preis|prix|.*价格?"
COORDINATE_NAME = r"x|[xyz] ?[\d₀-₉]+|feature \d+"
ID_NAME = r"(.* )?id|id .*|index|idx|row( no| num| number)?|unnamed 0|#|no|nr|№|.*[编序学]号|番号"
COUNTER_NAME = r"(.* )?(no|nr|num|number)|sample|case|obs|subject|patient|record|key|serial|s n"
SERIAL_NAME = rf"{COUNTER_NAME}|(.* )?code|account|column 1|0"


def _is(pattern: str, name: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[^\w#№]|_", " ", name)
    return bool(re.fullmatch(pattern, " ".join(spaced.lower().split())))


def is_label_heading(name: str) -> bool:
    return _is(LABEL_HEADING, name)


def is_label_name(name: str) -> bool:
    return is_label_heading(name) or _is(LABEL_NAME, name)


def is_id_name(name: str) -> bool:
    return _is(ID_NAME, name)


def is_date_name(name: str) -> bool:
    return _is(r"(.* )?(date|day|month|when|datum|tag|fecha|jour)( .*)?|.*日[期付]", name)


def is_order_name(name: str) -> bool:
    return _is("sign|class order", name)


def numeric(data: pd.DataFrame) -> tuple[str, ...]:
    return tuple(str(name) for name, dtype in data.dtypes.items() if dtype.kind in "iuf")


def query(data: pd.DataFrame) -> str | None:
    return next((name for name in data.columns if _is("qid|query( id)?", name)), None)


def labels(data: pd.DataFrame, roles: Roles, taken: Collection[str] = ()) -> tuple[str, ...]:
    """The columns that could be the label, the likeliest first. A sure one comes alone."""
    if declared := [name for name in roles if roles[name] == "label" and name not in taken]:
        return tuple(declared)
    excluded = {*taken, query(data), *(name for name in roles if roles[name] != "feature")}
    names = [name for name in reversed(data.columns) if name not in excluded]
    headed = [name for name in names if is_label_heading(name)]
    named = [name for name in names if _is(LABEL_NAME, name) and _has_few_values(data[name])]
    # Beside a column named x, y is a coordinate.
    has_x = any(_is("x", name) for name in names)
    y = [name for name in names if _is("y", name) and not has_x]
    y = [name for name in y if name == names[0] or _has_few_values(data[name])]
    if headed:
        return tuple(dict.fromkeys(headed + named + y))
    few = [name for name in names if not is_id_name(name) and _has_few_values(data[name])]
    hints = {name: -HINT * _is(COORDINATE_NAME, name) for name in few}
    hints |= dict.fromkeys(named + y, HINT)
    others = set(names) - set(hints)
    measures = [n for n in numeric(data) if n in others and not _numbers_rows(data, n)]
    # A y of many values is a target, which has no classes to be ranked by.
    target = [name for name in y if name not in few]
    classes = ranking.ranked(data, {n: hints[n] for n in hints if n not in target}, measures)
    first = [name for name in classes[:1] if name in named]
    ranked = list(dict.fromkeys(first + target + classes)) or (named + y + few)[:1]
    is_long = len(data) > 2 * FEW_NAMES  # and so a few values must repeat
    ranked[1:] = [n for n in ranked[1:] if hints[n] >= 0 and (is_long or _repeats(data[n]))]
    if not ranked or names[0] in few:
        return tuple(ranked)
    return _with_target(data, ranked, names[0], is_named=bool(named + y))


def _numbers_rows(data: pd.DataFrame, name: str) -> bool:
    is_first = name == data.columns[0]
    return is_id_name(name) or (
        is_first and (_is_id(data[name], True) or _counts_rows(data[name], True))
    )


def _repeats(column: pd.Series) -> bool:
    """In a table of a few rows, any column has few values."""
    return bool(column.nunique() < column.count())


def _with_target(
    data: pd.DataFrame, ranked: list[str], last: str, is_named: bool
) -> tuple[str, ...]:
    """A last column of many numbers may be a target, and a few-valued one a count of rooms."""
    if last in ranked or not holds_numbers(data[last]) or _is_id(data[last], is_first=False):
        return tuple(ranked)
    likeliest, is_amount = data[ranked[0]], _is(AMOUNT_NAME, last)
    could_be_a_measure = not is_named and holds_numbers(likeliest)
    if is_amount and could_be_a_measure and likeliest.nunique() > 2:
        return (last, *ranked)
    return (*ranked, last) if is_amount or could_be_a_measure else tuple(ranked)


def features(data: pd.DataFrame, roles: Roles, label: str | None) -> tuple[str, ...]:
    """The numeric columns, less the label, the query, IDs, row numbers and what the file bars."""
    taken, first = (label, query(data)), data.columns[0]
    offered = [name for name in numeric(data) if name not in taken]
    undeclared = {name: data[name] for name in offered if name not in roles}
    ids = {name for name, column in undeclared.items() if _is_id(column, name == first)}
    counters = {name for name, column in undeclared.items() if _counts_rows(column, name == first)}
    names = [n for n in offered if roles.get(n, "feature") == "feature" and n not in ids]
    measured = [name for name in names if name not in counters]
    # In a short exercise, 1, 2, 3, 4 is more likely a coordinate than a row number.
    needed = 1 if len(data) >= LONG_RUN and label is not None else 2
    return tuple(measured if len(measured) >= needed else names)


def _filled(column: pd.Series) -> Floats:
    values = floats(column)
    return values[~np.isnan(values)]


def _is_whole(values: Floats) -> bool:
    return np.array_equal(values, np.floor(values))


def _has_few_values(column: pd.Series) -> bool:
    if len(column) > 1_000 and column.iloc[:1_000].nunique() > FEW_NAMES:
        return False  # Counting all the values of a long column of measurements is slow.
    distinct, filled = column.nunique(), column.count()
    if filled * 2 <= len(column):
        return False
    repeats = distinct < filled or distinct <= 2
    if not holds_numbers(column):
        return repeats and distinct <= FEW_NAMES
    few = repeats and distinct <= min(FEW_VALUES, max(3, filled // 2))
    return few and (distinct == 2 or _is_whole(_filled(column)))


def _is_id(column: pd.Series, is_first: bool) -> bool:
    name = str(column.name)
    named = is_id_name(name) or (_is(COUNTER_NAME, name) and column.is_unique)
    serial = is_first and _is(SERIAL_NAME, name) and _are_serial_numbers(_filled(column))
    return (named or serial) and _is_whole(_filled(column))


def _are_serial_numbers(values: Floats) -> bool:
    """Long, nearly all different, and not rounded as prices and salaries are."""
    if len(values) < 4 or not np.isfinite(values).all() or values.min() < 0:
        return False
    mostly_distinct = len(np.unique(values)) >= 0.75 * len(values)
    is_round = np.mean(values % 10 == 0) > 0.5
    return bool(mostly_distinct and np.median(values) >= LONG_SERIAL and not is_round)


def _counts_rows(column: pd.Series, is_first: bool) -> bool:
    if _is(f"{COORDINATE_NAME}|y|z", str(column.name)):
        return False
    values = _filled(column)
    if not _is_whole(values[:LONG_RUN]) or not _is_whole(values):
        return False
    if is_first and len(values) >= LONG_RUN:
        # The rows may have been shuffled, and a few deleted or repeated, since they were numbered.
        nearly_unique = len(np.unique(values)) >= 0.95 * len(values)
        return nearly_unique and bool(values.max() < values.min() + 1.2 * len(values))
    starts = (0, 1) if is_first or len(values) >= LONG_RUN else ()
    return any(np.array_equal(values, start + np.arange(len(values))) for start in starts)
