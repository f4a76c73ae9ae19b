"""How much a column of few values looks like the classes, going by what it holds."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd

from svmviz.arrays import Floats
from svmviz.reading.storage import floats, holds_numbers

Counts = dict[Any, int]  # the rows that have each value
Sort = Literal["text", "signs", "flag", "count"]
FINALISTS, SAMPLE_ROWS, SAMPLE_COLUMNS = 5, 1_000, 30


def ranked(data: pd.DataFrame, hints: Mapping[str, float], measures: Sequence[str]) -> list[str]:
    """The columns in `hints` that vary, the likeliest first. A hint is what a heading adds.

    `measures` are the other columns of numbers.
    """
    counts = {name: _counts(data[name]) for name in hints}
    sorts = {name: _sort(count) for name, count in counts.items() if len(count) > 1}
    if len(sorts) < 2:
        return list(sorts)
    wanted, peers = {*sorts, *measures}, Counter(sorts.values())
    order = [name for name in data.columns if name in wanted]
    scores = {
        name: hints[name] + _merit(counts[name], sorts[name], peers[sorts[name]])
        for name in reversed(order)  # The later one wins a tie.
        if name in sorts
    }
    # A label stands at either end, unless that is only the end of a run of like features.
    for end, beside, apart, alike in ((-1, -2, 2, 1.25), (0, 1, 1.5, 0.1)):
        if order[end] in sorts:
            scores[order[end]] += alike if sorts[order[end]] == sorts.get(order[beside]) else apart
    if measures:
        sample = data.iloc[:: 1 + len(data) // SAMPLE_ROWS]
        X = np.column_stack([floats(sample[name]) for name in measures[:SAMPLE_COLUMNS]])
        for name in sorted(scores, key=lambda name: -scores[name])[:FINALISTS]:
            scores[name] += _separation(X, sample[name])
    return sorted(scores, key=lambda name: -scores[name])


def _counts(column: pd.Series) -> Counts:
    if not holds_numbers(column):
        return {str(name): size for name, size in column.value_counts().items() if size}
    values = floats(column)
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    return dict(zip(distinct.tolist(), counts.tolist(), strict=True))


def _sort(counts: Counts) -> Sort:
    if isinstance(next(iter(counts)), str):
        return "text"
    return "count" if len(counts) > 2 else "signs" if set(counts) == {-1, 1} else "flag"


def _merit(counts: Counts, sort: Sort, peers: int) -> float:
    """Names and signs are seldom features, unless there are several columns of them."""
    rows = sum(counts.values())
    others = rows - max(counts.values())
    lopsided = 2 if others == 1 and rows > 4 else 0.6 if others < 0.02 * rows else 0
    if sort != "count":
        return (sort != "flag") / peers - 0.5 * (len(counts) > 10) - lopsided
    codes = sorted(counts)
    numbers_classes = codes[0] in (-1, 0, 1) and codes[-1] == codes[0] + len(codes) - 1
    return -(0.25 if numbers_classes else 0.4) - 0.8 * (peers > 1) - lopsided


@np.errstate(all="ignore")
def _separation(X: Floats, classes: pd.Series) -> float:
    """From 0 to 1: the best correlation ratio of a measure with the classes, beyond chance."""
    codes, names = classes.factorize()
    members = codes == np.arange(len(names))[:, None]
    known = np.isfinite(X)
    centred = np.where(known, X - np.where(known, X, 0).sum(axis=0) / known.sum(axis=0), 0)
    between = ((members @ centred) ** 2 / members.sum(axis=1)[:, None]).sum(axis=0)
    explained = np.nan_to_num(between / (centred**2).sum(axis=0)).max()
    chance = (len(names) + 3 + 2 * np.log(X.shape[1])) / len(X)
    return float(np.sqrt(np.clip(explained - chance, 0, 1)))
