"""The tuning page's panels: the cross-validated grid, and the chosen model's mistakes."""

from typing import Any

import streamlit as st

from svmviz import plot
from svmviz.analysis import tuning
from svmviz.analysis.fits import Fit
from svmviz.analysis.numbers import number, percent
from svmviz.analysis.problem import CannotFit, Problem
from svmviz.analysis.references import counterpart
from svmviz.core import settings as s
from svmviz.figures.scores import confusion_figure, grid_figure, roc_figure
from svmviz.locale import N_, _
from svmviz.ui.charts import chart
from svmviz.ui.playground import Panel, Result
from svmviz.ui.state import Board, remembered
from svmviz.ui.text import table


def _cross_validation(result: Result[Any]) -> None:
    board, fit = result.board, result.show.fit
    if fit is None:
        return
    try:
        parts = tuning.folds(fit.problem)
    except CannotFit as obstacle:
        st.warning(str(obstacle))
        return
    left, right = st.columns([3, 2], gap="medium")
    with left:
        message = _(
            "Accuracy in %, over {folds} folds of {count:,} training points, each fold scaled on "
            "its own. Click a cell to load its model."
        )
        st.caption(message.format(folds=len(parts), count=len(parts[0].points)))
        # The grid does not depend on the chosen cell, so choosing one must not compute it again.
        shape = board.settings.pick([s.KERNEL, s.DEGREE, s.COEF0, s.HELD_OUT])
        grid = remembered("grid", (board.points, shape), lambda: _search(fit, parts))
        _heat_map(board, grid)
    with right:
        _chosen_cell(board, fit, parts, grid)


def _search(fit: Fit, parts: list[Problem]) -> tuning.Grid:
    bar = st.progress(0.0, label := _("Cross-validating…"))
    grid = tuning.search_grid(fit.model, parts, lambda share: bar.progress(share, label))
    bar.empty()
    return grid


def _heat_map(board: Board, grid: tuning.Grid) -> None:
    C, gamma = board.settings[s.C], board.settings[s.GAMMA]
    key = f"grid-{C}-{gamma}"  # a new chart has no selection, so any cell can be clicked again

    def choose() -> None:
        for cell in st.session_state[key]["selection"]["points"][:1]:
            _load(board, tuning.GRID_C[cell["x"]], grid.gammas[cell["y"]])

    figure = grid_figure(grid, C, gamma if len(grid.gammas) > 1 else grid.gammas[0])
    description = _("Cross-validated accuracy for each C and γ")
    chart(figure, description, key=key, on_select=choose, selection_mode="points")
    if grid.unfinished.any():
        st.caption(_("\\* A fit stopped short of its optimum."))


def _chosen_cell(board: Board, fit: Fit, parts: list[Problem], grid: tuning.Grid) -> None:
    C, gamma = grid.best
    best = f"C = {number(C)}" + (f", γ = {number(gamma)}" if len(grid.gammas) > 1 else "")
    st.button(_("Load the best: {cell}").format(cell=best), on_click=_load, args=(board, C, gamma))
    if fit.status == "diverged":
        return
    rows = fit.problem.train[:: 1 + len(fit.problem.train) // tuning.FOLD_POINTS]
    picture = plot(fit.model, fit.problem.X[rows], fit.problem.y[rows])
    picture.update_layout(height=270, showlegend=False, margin={"l": 0, "r": 0, "t": 0, "b": 0})
    chart(picture.update_xaxes(visible=False).update_yaxes(visible=False), _("The loaded model"))
    ours, theirs = fit.model, counterpart(fit.model, len(fit.problem.train))
    rows_by_model = {}
    for name, model in (("svmviz KernelSVM", ours), ("scikit-learn SVC", theirs)):
        rows_by_model[name] = {
            _("Cross-validated"): percent(tuning.cross_validate(model, parts)[0])
        }
    table(rows_by_model)


def _load(board: Board, C: float, gamma: float) -> None:
    board.settings[s.C], board.settings[s.GAMMA] = C, gamma
    st.rerun()  # the sidebar has to follow


def _mistakes(result: Result[Any]) -> None:
    fit = result.show.fit
    if fit is None:
        return
    problem = fit.problem
    rows, caption = problem.test, _("On the {count:,} held-out points, at C = {C}.")
    if len(set(problem.y[rows])) < 2:
        rows = problem.train
        caption = _(
            "On the {count:,} training points, at C = {C}. That flatters the model: add points, "
            "or hold more out, so that both classes are tested."
        )
    st.caption(caption.format(count=len(rows), C=number(fit.model.C)))
    names = problem.points.class_names(problem.task)
    left, right = st.columns(2, gap="medium")
    with left:
        confusion = confusion_figure(problem.points.label[rows], 1 * (fit.f[rows] > 0), names)
        chart(confusion, _("Confusion matrix"))
    with right:
        chart(roc_figure(problem.y[rows], fit.f[rows]), _("ROC curve"))


CROSS_VALIDATION = Panel(N_("Cross-validate C and γ"), _cross_validation)
MISTAKES = Panel(N_("Confusion matrix and ROC"), _mistakes)
