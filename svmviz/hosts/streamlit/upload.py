"""The dialog for a visitor's own points: a preview, and a choice of columns and classes."""

from typing import Any

import streamlit as st

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet
from svmviz.core.tasks import Task
from svmviz.hosts.streamlit.source import source_dialog
from svmviz.hosts.streamlit.text import plain
from svmviz.locale import _
from svmviz.reading import Points, Table, choosing, read_table
from svmviz.session import Session

PREVIEW_ROWS, PREVIEW_COLUMNS = 50, 30


def upload_dialog(session: Session) -> None:
    source_dialog(
        _("CSV or other text, xlsx, LIBSVM, MATLAB, ARFF, or a saved scene"),
        _("Rows from a spreadsheet or a homework sheet"),
        "x1, x2, label\n3, 3, 1\n4, 3, 1\n1, 1, -1",
        read_table,
        lambda table, key: _choose_from(session, table, key),
    )


def _choose_from(session: Session, table: Table, key: str) -> bool:
    task = session.place.experiment.task
    preview = table.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS]
    st.dataframe(preview, height=150, alt=_("The first rows of your data"))
    read = _choose_columns(table, task, key)
    points = _choose_classes(read, task, key)
    notes = list(read.notes)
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


def _choose_columns(table: Table, task: Task, key: str) -> Points:
    columns = list(table.frame.columns)
    # A column with a typo is offered too: choosing it brings up the message that names the row.
    numeric = [name for name in columns if name in table.numeric or name in table.faults]
    label = table.label or columns[-1]
    proposed = [name for name in dict.fromkeys([*table.features, *numeric]) if name != label]
    titles = [_("Across")] if task.has_target else [_("Across"), _("Up")]
    if len(proposed) < len(titles):
        table.points(label=label)  # its message is the more exact, if it has one
        raise DataError(_("The plot needs two columns of numbers besides the label."))

    many = len(table.features) > 2 and not task.has_target
    project = many and st.toggle(
        _("Project all {count} features onto two principal components").format(
            count=len(table.features)
        )
    )
    with st.container(horizontal=True):
        features = [
            st.selectbox(title, numeric, numeric.index(name), key=f"{title}{key}", disabled=project)
            for title, name in zip(titles, proposed, strict=False)
        ]
        title = _("Target") if task.has_target else _("Label")
        label = st.selectbox(title, columns, columns.index(label), key=f"label{key}")
    return table.points(None if project else features, label)


def _choose_classes(points: Points, task: Task, key: str) -> PointSet:
    if task.has_target:
        return choosing.with_target(points)
    if not task.classifies:
        return choosing.with_grades(points)
    classes = choosing.classes_in(points)
    key = f"{key}{points.label_name}{hash(tuple(classes))}"

    def pick(title: str, default: list[Any], most: int | None = None) -> list[Any]:
        return st.multiselect(title, classes, default, key=title + key, max_selections=most)

    if not task.signed:
        chosen = pick(_("Classes"), classes[: limits.STAGE_CLASSES], limits.STAGE_CLASSES)
        return choosing.with_classes(points, [[value] for value in chosen])
    with st.container(horizontal=True):
        positive = pick(_("Positive class"), classes[-1:])
        negative = pick(_("Negative class"), classes[:-1])
    return choosing.with_classes(points, [negative, positive])
