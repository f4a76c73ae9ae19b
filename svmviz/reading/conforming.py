"""A second file or sheet, read with the training table's headings, marks and spellings."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

import numpy as np
import pandas as pd

from svmviz.locale import _
from svmviz.reading.cleaning import MOST_NAMES_TIDIED, READ_AS_ONE, folded
from svmviz.reading.storage import holds_numbers
from svmviz.reading.table import Table

T = TypeVar("T")


def conformed(other: Table, training: Table) -> Table:
    if other.omits_zeros and training.omits_zeros:
        return _with_zeros(other, training)
    return _spelled(_marked(_headed(other, training), training), training)


def _with_zeros(other: Table, training: Table) -> Table:
    features = (name for name, role in training.roles.items() if role == "feature")
    zeros = pd.arrays.SparseArray(np.zeros(len(other.data)), fill_value=0)
    absent = {name: zeros for name in features if name not in other.data}
    added = pd.DataFrame(absent, index=other.data.index)
    return replace(other, data=pd.concat([other.data, added], axis=1))


def _respellings(own: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """Of those that differ from just one known text only in how they were typed."""
    exact = set(known)
    counts = Counter(map(folded, exact))
    usual = {folded(text): text for text in exact if counts[folded(text)] == 1}
    return {
        text: usual[folded(text)] for text in own if text not in exact and folded(text) in usual
    }


def _headed(other: Table, training: Table) -> Table:
    """Headings are matched in any case. Failing that, as many columns are matched in order."""
    own, names = list(other.data.columns), list(training.data.columns)
    alike = _respellings(own, names)
    claims = Counter(alike.get(name, name) for name in own)
    renamed = {name: new for name, new in alike.items() if claims[new] == 1}
    matched, notes = [renamed.get(name, name) for name in own], other.notes
    known = {*map(folded, names)}
    is_in_order = len(own) == len(names) and all(
        folded(name) == folded(wanted) or folded(name) not in known
        for name, wanted in zip(own, names, strict=True)
    )
    if is_in_order and set(matched) != set(names):
        renamed = dict(zip(own, names, strict=True))
        notes = (*notes, _("Its headings differ, so its columns are matched in order."))
    if not renamed:
        return other

    def moved(by_name: Mapping[str, T]) -> dict[str, T]:
        return {renamed.get(name, name): value for name, value in by_name.items()}

    # What is said of a column keeps the heading that its own file gives it.
    return replace(
        training,
        data=other.data.rename(columns=renamed),
        roles=moved(other.roles),
        notes=notes,
        faults=moved(other.faults),
        remarks=moved(other.remarks),
        doubts=moved(other.doubts),
        marks=moved(other.marks),
        unproven=moved(other.unproven),
    )


def _marked(other: Table, training: Table) -> Table:
    """Where it proves no decimal mark, it takes the training column's, or else that file's."""
    used = set(training.marks.values())
    usual = used.pop() if len(used) == 1 else ""
    data, remarks, done = other.data.copy(deep=False), dict(other.remarks), set()
    for name, doubts in other.unproven.items():
        if not (mark := training.marks.get(name, usual)):
            continue
        first = doubts[0]
        if mark == ",":
            for doubt in doubts:
                data[name] = doubt.reversed_in(data[name])
            first = replace(first, as_thousands=not first.as_thousands)
        remarks[name] = first.remark(name)
        done.add(name)

    def rest(by_name: Mapping[str, T]) -> dict[str, T]:
        return {name: value for name, value in by_name.items() if name not in done}

    return replace(
        other,
        data=data,
        remarks=remarks,
        faults=rest(other.faults),
        doubts=rest(other.doubts),
        unproven=rest(other.unproven),
    )


def _spelled(other: Table, training: Table) -> Table:
    data, remarks = other.data.copy(deep=False), dict(other.remarks)
    for name, column in training.data.items():
        if holds_numbers(column) or name not in data or name in other.faults:
            continue
        known, own = column.dropna().unique(), data[name].dropna().unique()
        if max(len(known), len(own)) > MOST_NAMES_TIDIED:
            continue
        if holds_numbers(data[name]):  # Of the classes 1, 2 and 3+, it may have only 1 and 2.
            spellings = {value: f"{value:g}" for value in own}
            if not set(spellings.values()) <= set(known):
                continue
        elif changes := _respellings(own, known):
            spellings = {text: changes.get(text, text) for text in own}
            remarks.setdefault(str(name), _(READ_AS_ONE).format(column=name))
        else:
            continue
        data[name] = data[name].map(spellings).astype("category")
    return replace(other, data=data, remarks=remarks)
