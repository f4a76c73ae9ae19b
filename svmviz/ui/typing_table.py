"""The points as a table to type exact values into."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from svmviz.core import limits
from svmviz.core.documents import points_document, points_from
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.ui.state import Board
from svmviz.ui.text import plain

SPARE_ROWS = 5


def typing_table(board: Board) -> None:
    table, columns = _table(board)
    version = f"{board.revision}-{board.acknowledged}"
    with st.form(f"typed-{version}", border=False, width=560):
        st.caption(_("Type exact values. To start from nothing, press Clear above the plot first."))
        typed = st.data_editor(
            table.reindex(range(len(table) + SPARE_ROWS)),
            key=f"typing-{version}",
            column_config=columns,
            num_rows="dynamic",
            hide_index=True,
            height=260,
            placeholder="",
            alt=_("The points, to edit"),
        )
        if st.form_submit_button(_("Use these points"), type="primary"):
            try:
                _apply(board, typed)
            except DataError as error:
                st.error(plain(str(error)))
            else:
                st.rerun()


def _table(board: Board) -> tuple[pd.DataFrame, dict[str, Any]]:
    points, number = board.points, st.column_config.NumberColumn
    table = pd.DataFrame({"x1": points.X[:, 0], "x2": points.X[:, 1]})
    columns = {
        axis: number(name, format="plain")
        for axis, name in zip(("x1", "x2"), points.features, strict=True)
    }
    if board.page.task == "two_classes":
        table["label"] = 2.0 * points.label - 1
        columns["label"] = number(
            _("class: +1 or -1"), min_value=-1, max_value=1, step=1, format="%+d"
        )
    elif board.page.task != "regression":
        names = _class_names(board)
        table["label"] = pd.array([names[label] for label in points.label], "str")
        columns["label"] = st.column_config.SelectboxColumn(_("class"), options=names)
    if points.query is not None:
        table["query"] = points.query + 1.0
        columns["query"] = number("qid", min_value=1, max_value=limits.FILE_ROWS, step=1)
    return table, columns


def _apply(board: Board, typed: pd.DataFrame) -> None:
    used = typed[["x1", "x2"]].notna().any(axis=1).to_numpy()
    typed = typed.fillna({"query": 1})
    incomplete = np.flatnonzero(typed.isna().any(axis=1).to_numpy() & used)
    if len(incomplete):
        raise DataError(_("Row {row} lacks a value.").format(row=incomplete[0] + 1))
    typed = typed[used]
    document = points_document(replace(board.points, query=None))
    document |= {axis: typed[axis].astype(float).tolist() for axis in ("x1", "x2")}
    if board.page.task == "two_classes":
        document["label"] = [int(label > 0) for label in typed["label"]]
    else:
        names = _class_names(board)
        document["label"] = [names.index(name) for name in typed.get("label", names * len(typed))]
    if "query" in typed:
        document["query"] = [int(query) - 1 for query in typed["query"]]
    board.replace_points(points_from(document, board.page.task))


def _class_names(board: Board) -> list[str]:
    names = board.points.class_names(board.page.task)
    unique = len(set(names)) == len(names)
    return [name if unique else f"{name} ({k})" for k, name in enumerate(names)]
