"""The dialog's choice of a validation set and a test set: a sheet, a column, or another file."""

import re
from io import BytesIO, StringIO
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
import streamlit as st

from svmviz.arrays import Ints
from svmviz.core.errors import DataError
from svmviz.core.points import PARTS, TESTING, TRAINING, VALIDATION
from svmviz.hosts.streamlit.allowance import ALLOWANCE
from svmviz.hosts.streamlit.source import Upload
from svmviz.hosts.streamlit.text import plain
from svmviz.hosts.streamlit.visitor import visitor
from svmviz.locale import N_, _
from svmviz.reading import SceneNotTable, Table, held_out, read_table
from svmviz.reading.held_out import TITLES, Parts, Place
from svmviz.session.fits import LARGE_WORK

HELP = {
    VALIDATION: N_("Tuning chooses C and γ on these rows, in place of folds."),
    TESTING: N_("These rows only give the final score. Nothing is scaled or chosen on them."),
}
# Each choice reruns the dialog. The latest parts are kept for as long as their first table is.
_latest: WeakKeyDictionary[Table, tuple[Any, Parts]] = WeakKeyDictionary()


def choose_held_out(upload: Upload, table: Table) -> Parts:
    """Choose columns from the result's `training`, and read them with its `points`."""
    places, chosen = held_out.places(table), dict[int, Any]()
    key = f"{upload.key}{table.sheet}{st.session_state.get('openings', 0)}"
    names = [_("None"), *map(str, places), _("Another file")]
    proposed = {place.part: at for at, place in reversed(list(enumerate(places, 1)))}
    with st.expander(_("Validation or test set"), expanded=bool(proposed.keys() & TITLES)):
        row = st.container(horizontal=True)
        for part, title in TITLES.items():
            at = row.selectbox(
                _(title),
                range(len(names)),
                proposed.get(part, 0),
                names.__getitem__,
                key=f"part{part}{key}",
                help=_(HELP[part]),
            )
            if at == len(names) - 1:
                chosen[part] = st.file_uploader(_(title), key=f"file{part}{key}")
            elif at:
                chosen[part] = places[at - 1]
    tables = dict(_parts(upload, table, {part: one for part, one in chosen.items() if one}).tables)
    for part in sorted(tables.keys() - {TRAINING}):  # The training file may settle nothing.
        source = getattr(chosen[part], "file_id", chosen[part])
        tables[part] = choose_marks(tables[part], f"{part}{source}{key}", part)
    return Parts(tables)


def choose_marks(table: Table, key: str, part: int = TRAINING) -> Table:
    """Until one is chosen, a column such as 426,800 has a fault that says why."""
    if not table.doubts:
        return table
    name, doubt = next(iter(table.doubts.items()))
    whole, rest = re.findall(r"\d+", doubt.example)[:2]
    readings = {True: _("Thousands: {number}"), False: _("Decimals: {number}")}
    title = _("What is the mark in “{value}”, in column “{column}”, for?")
    title = title.format(value=doubt.example, column=name)
    as_thousands = st.radio(
        plain(title if part == TRAINING else held_out.about(part, title)),
        list(readings),
        None,
        lambda choice: readings[choice].format(
            number=whole + rest if choice else float(f"{whole}.{rest}")
        ),
        key=f"marks{key}",
        horizontal=True,
    )
    return table if as_thousands is None else table.settled(as_thousands)


def _parts(upload: Upload, table: Table, chosen: dict[int, Any]) -> Parts:
    if not chosen:
        _latest.pop(table, None)
        return held_out.divided(table, {})
    about = {part: getattr(one, "file_id", one) for part, one in chosen.items()}
    if len(set(about.values())) < len(about):
        raise DataError(_(held_out.TWICE))
    files = len(upload.content) + sum(getattr(one, "size", 0) for one in chosen.values())
    if _latest.get(table, [None])[0] != about:
        _latest.pop(table, None)
        ALLOWANCE.hold(visitor().session, 2 * files + _size(table), upload.drop)
        with st.spinner(_("Reading…")), LARGE_WORK:
            read = {part: _read(upload, part, one) for part, one in chosen.items()}
            parts = held_out.divided(table, read)
        # A value that held its own key would never be freed.
        _latest[table] = about, Parts({k: t for k, t in parts.tables.items() if t is not table})
    kept = _latest[table][1].tables
    ALLOWANCE.hold(visitor().session, files + sum(map(_size, [table, *kept.values()])), upload.drop)
    return Parts({**held_out.divided(table, {}).tables, **kept})


def _read(upload: Upload, part: int, chosen: Any) -> Place | Table:
    if isinstance(chosen, Place) and chosen.value is not None:
        return chosen
    is_sheet = isinstance(chosen, Place)
    content = upload.content if is_sheet else chosen.getvalue()
    source = BytesIO(content) if isinstance(content, bytes) else StringIO(content)
    try:
        return read_table(source, chosen.name if is_sheet else None)
    except (DataError, SceneNotTable) as error:
        raise DataError(held_out.about(part, error)) from error


def _size(table: Table) -> int:
    return int(table.data.memory_usage(deep=True).sum())


def split_note(split: Ints) -> str:
    train, validation, test = np.bincount(split, minlength=len(PARTS))
    counts = (
        (train, _("{count:,} for training")),
        (validation, _("{count:,} for validation")),
        (test, _("{count:,} for testing")),
    )
    parts = _(", ").join(message.format(count=count) for count, message in counts if count)
    return _("Rows: {parts}.").format(parts=parts)
