"""The part of the dialog that takes a table with all its columns."""

import secrets
from contextlib import nullcontext

import streamlit as st

from svmviz.core import changes, limits, recipes
from svmviz.core.points import Value
from svmviz.core.scenes import Scene
from svmviz.experiments.all_columns import KERNEL, PAGE, TABLE
from svmviz.hosts.streamlit.allowance import ALLOWANCE
from svmviz.hosts.streamlit.text import plain
from svmviz.hosts.streamlit.upload_held_out import split_note
from svmviz.locale import _
from svmviz.reading import Table, choosing
from svmviz.reading.all_columns import column_table, usable_columns
from svmviz.reading.held_out import Parts
from svmviz.reading.table import listed
from svmviz.session import Session
from svmviz.session.fits import LARGE_WORK

LINEAR_FROM = 200  # columns, among which a plane is usually enough, and far quicker


def wants_all_columns(session: Session, table: Table, key: str) -> bool:
    """Other pages of classes offer it for a table that their plot has no room for."""
    page = session.place.experiment
    if page is PAGE:
        return True
    if not page.task.classifies or session.place.lesson:
        return False
    count = len(usable_columns(table, choosing.label_for(table, page.task)[0]))
    offer = _("Train on all {count:,} columns, on the page “{page}”")
    return count > 2 and st.toggle(offer.format(count=count, page=_(PAGE.title)), key=f"all{key}")


def choose_all_columns(session: Session, parts: Parts, key: str) -> bool:
    table = parts.training
    columns, (guess, rivals) = choosing.columns_of(table), choosing.label_for(table, PAGE.task)
    label = st.selectbox(_("Label"), columns, columns.index(guess), key=f"label{key}")
    if label == guess and rivals:
        message = _("“{label}” is a guess at the column to predict. It could also be: {columns}.")
        st.info(plain(message.format(label=guess, columns=listed(rivals))))
    usable = usable_columns(table, label)
    left_out = st.multiselect(
        _("Columns to leave out"),
        usable,
        key=f"left{key}{label}",
        placeholder=_("Choose a column"),
        select_all=False,
    )
    lock = LARGE_WORK if table.data.size > choosing.BLOCK_CELLS else nullcontext()
    with lock:
        found, notes = column_table(parts, [name for name in usable if name not in left_out], label)
        size, packed = found.within_limits()
    if unused := [name for name in columns if name not in {label, *usable}]:
        message = _("Not used, being IDs, row numbers or unsuitable text: {columns}.")
        notes += [message.format(columns=listed(unused))]
        notes += [table.faults[name] for name in unused if name in table.faults][:3]
    notes += [split_note(found.split)] if found.split.any() else []
    title = _("Use these rows ({count:,})").format(count=size)
    if size < len(found):
        message = _(
            "There are {count:,} rows. The page holds {rows:,}, with {values:,} values other than "
            "0, and {megabytes} MB once packed. A seeded sample keeps each class's share."
        )
        most = {"rows": limits.STAGE_POINTS, "values": limits.TABLE_VALUES}
        megabytes = limits.TABLE_CHARACTERS // limits.MEGABYTE
        notes.append(message.format(count=len(found), megabytes=megabytes, **most))
        title = _("Use a sample of {limit:,}").format(limit=size)
    for note in notes:
        st.caption(plain(note))
    if done := st.button(title, type="primary"):
        ALLOWANCE.use_text(session, packed, lambda: open_table(session, packed, len(found.names)))
    return done


def open_table(session: Session, packed: str, columns: int) -> None:
    """As a scene, since a γ or a pair that suited the last table says nothing about this one."""
    settings: dict[str, Value] = {TABLE.name: packed}
    settings |= {KERNEL.name: "linear"} if columns >= LINEAR_FROM else {}
    scene = Scene(PAGE.name, recipes.generate(PAGE.example, PAGE.task), settings)
    gesture = secrets.token_hex(5)
    if session.place.experiment is not PAGE:
        session.go(PAGE.name)
    # A scene alone would leave Undo no way back to an example that was only looked at.
    session.apply(changes.Set({}, gesture=gesture))
    session.apply(changes.Open(scene, gesture=gesture))
