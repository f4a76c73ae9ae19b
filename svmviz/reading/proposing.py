"""Which column is the label, which are features, and which only number the rows."""

import re

import numpy as np
import pandas as pd

FEW_VALUES = 20
FEW_NAMES = 50
LONG_RUN = 10

# A heading that is surely a label, and one that is a label when its column holds classes.
LABEL_HEADING = r"(class |target |true )?(labels?|class|target)( id| name)?|标签|类别|klasse|classe"
LABEL_NAME = (
    r"classes|category|species|variety|outcome|diagnosis|response|result|survived|relevance"
    r"|purchased|admitted|churn|etiqueta|clase|étiquette|класс|分类|标记|结果|ラベル"
)
ID_NAME = r"(.* )?id|id .*|index|idx|row( no| num| number)?|unnamed 0|#|no|nr|№|.*[编序学]号|番号"
COUNTER_NAME = r"(.* )?(no|nr|num|number)|sample|case|obs|subject|patient|record|key|serial|s n"


def _is(pattern: str, name: str) -> bool:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|[^\w#№]|_", " ", name)
    return bool(re.fullmatch(pattern, " ".join(spaced.lower().split())))


def is_label_heading(name: str) -> bool:
    return _is(LABEL_HEADING, name)


def is_label_name(name: str) -> bool:
    return is_label_heading(name) or _is(LABEL_NAME, name)


def is_id_name(name: str) -> bool:
    return _is(ID_NAME, name)


def numeric(frame: pd.DataFrame) -> tuple[str, ...]:
    return tuple(frame.select_dtypes("number").columns)


def query(frame: pd.DataFrame) -> str | None:
    return next((name for name in frame.columns if _is("qid|query( id)?", name)), None)


def label(frame: pd.DataFrame) -> str | None:
    """A column named like a label, otherwise the last one with few values."""
    qid = query(frame)
    names = [name for name in reversed(frame.columns) if name != qid]
    few = [name for name in names if not is_id_name(name) and _has_few_values(frame[name])]
    # Beside a column named x, y is a coordinate.
    has_x = any(_is("x", name) for name in names)
    y = [name for name in names if _is("y", name) and not has_x and name in (*few, names[0])]
    headed = [name for name in names if is_label_heading(name)]
    named = [name for name in few if is_label_name(name)]
    varied = [name for name in few if frame[name].nunique() > 1]
    return next(iter(headed + named + y + varied + few), None)


def features(frame: pd.DataFrame, label: str | None) -> tuple[str, ...]:
    """The numeric columns, less the label, the query, IDs and row numbers."""
    taken = (label, query(frame))
    names = [name for name in numeric(frame) if name not in taken and not _is_id(frame[name])]
    measured = [name for name in names if not _counts_rows(frame[name], name == frame.columns[0])]
    # In a short exercise, 1, 2, 3, 4 is more likely a coordinate than a row number.
    needed = 1 if len(frame) >= LONG_RUN and label is not None else 2
    return tuple(measured if len(measured) >= needed else names)


def _is_whole(column: pd.Series) -> bool:
    values = column.to_numpy()
    return np.array_equal(values, np.floor(values), equal_nan=True)


def _has_few_values(column: pd.Series) -> bool:
    distinct, filled = column.nunique(), column.count()
    if filled * 2 <= len(column):
        return False
    repeats = distinct < filled or distinct <= 2
    if column.dtype.kind != "f":
        return repeats and distinct <= FEW_NAMES
    few = repeats and distinct <= min(FEW_VALUES, max(3, filled // 2))
    return few and (distinct == 2 or _is_whole(column))


def _is_id(column: pd.Series) -> bool:
    name = str(column.name)
    named = is_id_name(name) or (_is(COUNTER_NAME, name) and column.is_unique)
    return named and _is_whole(column)


def _counts_rows(column: pd.Series, is_first: bool) -> bool:
    if _is(r"[xyz] ?\d*|feature \d+", str(column.name)) or not _is_whole(column):
        return False
    values = column.dropna().to_numpy()
    if is_first and len(values) >= LONG_RUN:
        # The rows may have been shuffled, and a few deleted, since they were numbered.
        return column.dropna().is_unique and bool(values.max() < values.min() + 1.2 * len(values))
    starts = (0, 1) if is_first or len(values) >= LONG_RUN else ()
    return any(np.array_equal(values, start + np.arange(len(values))) for start in starts)
