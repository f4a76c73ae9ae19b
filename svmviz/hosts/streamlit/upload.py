"""The dialog for a visitor's own points: a preview, and a choice of columns and classes."""

from contextlib import nullcontext
from typing import Any

import streamlit as st

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet
from svmviz.core.tasks import Task
from svmviz.hosts.streamlit.source import Upload, pick_classes, source_dialog
from svmviz.hosts.streamlit.text import plain
from svmviz.hosts.streamlit.upload_held_out import choose_held_out, choose_marks, split_note
from svmviz.hosts.streamlit.upload_table import choose_all_columns, wants_all_columns
from svmviz.locale import _
from svmviz.reading import Points, Table, choosing, read_table
from svmviz.reading.held_out import Parts, divided
from svmviz.reading.table import listed
from svmviz.session import Session
from svmviz.session.fits import LARGE_WORK

PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 30


def upload_dialog(session: Session) -> None:
    source_dialog(
        _("CSV or other text, xlsx, LIBSVM, MATLAB, ARFF, or a saved scene"),
        _("Rows from a spreadsheet or a homework sheet"),
        "x1, x2, label\n3, 3, 1\n4, 3, 1\n1, 1, -1",
        lambda upload: _choose_from(session, upload),
    )


def _choose_sheet(upload: Upload) -> Table:
    # The names outlast the table, so that a sheet that cannot be read can be left again.
    key, sheets, first = st.session_state.get("sheets", (None, (), None))
    if key != upload.key:
        table = upload.read(read_table, None)
        key, sheets, first = st.session_state["sheets"] = upload.key, table.sheets, table.sheet
        del table
    if len(sheets) < 2:
        return upload.read(read_table, None)
    sheet = st.selectbox(_("Sheet"), sheets, sheets.index(first), key=f"sheet{key}")
    return upload.read(read_table, None if sheet == first else sheet)


def _choose_from(session: Session, upload: Upload) -> bool:
    task = session.place.experiment.task
    # Choices come and go in here. Were they to shift what follows, it would show twice for a while.
    with st.container():
        table = _choose_sheet(upload)
        key = f"{upload.key}{table.sheet}"
        table = choose_marks(table, key)
        preview = table.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
        st.dataframe(preview, height=150, alt=_("The first rows of your data"))
        parts = choose_held_out(upload, table) if task.signed else divided(table, {})
        takes_all = wants_all_columns(session, parts.training, key)
    if takes_all:
        return choose_all_columns(session, parts, key)
    unlabelled = task.labels == 1 and not task.has_target
    read = _choose_axes(table, key) if unlabelled else _choose_columns(parts, task, key)
    points = _choose_classes(read, task, key)
    notes = [*read.notes, *([] if points.split is None else [split_note(points.split)])]
    if len(points) < len(read.y):
        message = _("Rows of other classes, left out: {count:,}.")
        notes.append(message.format(count=len(read.y) - len(points)))
    label = _("Use these points ({count:,})").format(count=len(points))
    if len(points) > limits.STAGE_POINTS:
        message = _(
            "There are {count:,} points, and the stage holds {limit:,}. A seeded sample keeps "
            "each class's share."
        )
        notes.append(message.format(count=len(points), limit=limits.STAGE_POINTS))
        label = _("Use a sample of {limit:,}").format(limit=limits.STAGE_POINTS)
    for note in notes:
        st.caption(plain(note))
    if done := st.button(label, type="primary"):
        session.use(points.sample(limits.STAGE_POINTS))
    return done


def _choose_order(points: Points, key: str) -> list[str] | None:
    if not (grades := choosing.named_grades(points)):
        return None
    title = _("Grades, from lowest to highest")
    order = pick_classes(
        title, grades, grades, f"grades{key}{points.label_name}{hash(tuple(grades))}"
    )
    st.caption(_("To move a grade to the end, remove it and choose it again."))
    return order


def _choose_axes(table: Table, key: str) -> Points:
    """For a page with no labels. The upright column comes as a regression's target would."""
    numeric = _numeric(table)
    proposed = list(dict.fromkeys([*table.features, *numeric]))
    if len(proposed) < 2:
        raise DataError(_("The plot needs two columns of numbers."))
    with st.container(horizontal=True):
        across, up = (
            st.selectbox(title, numeric, numeric.index(name), key=f"{title}{key}")
            for title, name in zip([_("Across"), _("Up")], proposed, strict=False)
        )
    if across == up:
        message = _('Column "{column}" is chosen twice. Choose different columns.')
        raise DataError(message.format(column=up))
    return table.points([across], up)


def _numeric(table: Table) -> list[str]:
    # A column with a typo is offered too: choosing it brings up the message that names the row.
    usable = {*table.numeric, *table.faults}
    return [name for name in choosing.columns_of(table) if name in usable]


def _choose_columns(parts: Parts, task: Task, key: str) -> Points:
    table = parts.training
    columns, numeric = choosing.columns_of(table), _numeric(table)
    titles = [_("Across")] if task.has_target else [_("Across"), _("Up")]
    guess, rivals = choosing.label_for(table, task)
    guessed, projecting = st.container(), st.container()
    row = st.container(horizontal=True)
    title = _("Target") if task.has_target else _("Label")
    label = row.selectbox(title, columns, columns.index(guess), key=f"label{key}")
    if label == guess and (rivals or guess != table.label):
        guessed.info(plain(_guess_note(guess, rivals)))

    features = choosing.features_for(table, label)
    proposed = [name for name in dict.fromkeys([*features, *numeric]) if name != label]
    if task.signed and len(proposed) == 1:  # points on a line
        titles = titles[:1]
    if len(proposed) < len(titles):
        table.points(label=label)  # its message is the more exact, if it has one
        raise DataError(_("The plot needs two columns of numbers besides the label."))
    many = len(features) > 2 and not task.has_target
    offer = _("Project all {count} features onto two principal components")
    project = many and projecting.toggle(offer.format(count=len(features)), key=f"project{key}")
    # Another label frees a column or takes one, and the axes are then proposed again.
    key = f"{key}{proposed[: len(titles)]}"
    axes = [
        row.selectbox(title, numeric, numeric.index(name), key=f"{title}{key}", disabled=project)
        for title, name in zip(titles, proposed, strict=False)
    ]
    if not project:
        return parts.points(axes, label)
    with LARGE_WORK if table.data.size > choosing.BLOCK_CELLS else nullcontext():
        return choosing.projected(parts.points(None, label))


def _guess_note(guess: str, rivals: tuple[str, ...]) -> str:
    if rivals:
        message = _("“{label}” is a guess at the column to predict. It could also be: {columns}.")
    else:
        message = _("“{label}” is a guess at the column to predict. Check it below.")
    return message.format(label=guess, columns=listed(rivals))


def _choose_classes(points: Points, task: Task, key: str) -> PointSet:
    if task.labels == 1:
        return choosing.with_target(points)
    if not task.classifies:
        return choosing.with_grades(points, _choose_order(points, key))
    classes = choosing.classes_in(points)
    key = f"{key}{points.label_name}{hash(tuple(classes))}"

    def pick(title: str, default: list[Any], most: int | None = None) -> list[Any]:
        return pick_classes(title, classes, default, title + key, most)

    if not task.signed:
        chosen = pick(_("Classes"), classes[: limits.STAGE_CLASSES], limits.STAGE_CLASSES)
        return choosing.with_classes(points, [[value] for value in chosen])
    with st.container(horizontal=True):
        positive = pick(_("Positive class"), classes[-1:])
        negative = pick(_("Negative class"), classes[:-1])
    return choosing.with_classes(points, [negative, positive])
