"""The kernel lab's panels."""

from typing import Any

import streamlit as st

from svmviz.analysis import lab
from svmviz.analysis.fits import Fit
from svmviz.analysis.lifts import LIFTS
from svmviz.analysis.numbers import number, vector
from svmviz.core import settings as s
from svmviz.core.setting import Setting
from svmviz.figures.lab import cover_figure, gram_figure, spectrum_figure
from svmviz.figures.lift import lift_figure
from svmviz.locale import N_, _
from svmviz.ui.charts import chart, turnable_chart
from svmviz.ui.controls import controls
from svmviz.ui.playground import Panel, Result
from svmviz.ui.text import table, verdict

SHAPE: tuple[Setting[Any], ...] = (s.GAMMA, s.DEGREE, s.COEF0)


def lifted_view(result: Result[Fit]) -> None:
    lift = result.show.problem.lift
    if lift and result.show.status != "diverged":
        description = _("The points lifted into 3-D, the plane between them, and its cut")
        turnable_chart(result.once(lift_figure, lift), description)


def _one_number(result: Result[Any]) -> None:
    board, places = result.board, result.show.problem.coordinates
    with st.container(horizontal=True):
        controls(board, s.POINT_X, s.POINT_Z)
    chosen = [board.settings[s.POINT_X], board.settings[s.POINT_Z]]
    if max(chosen) > len(places):
        st.warning(_("The last point is number {count:,}.").format(count=len(places)))
        return
    x, z = (places[position - 1] for position in chosen)
    message = _(
        "x = {x} and z = {z}. Lifting both and multiplying gives the same number as the kernel, "
        "which never leaves the plane. Hover over a point to see its number."
    )
    verdict(message.format(x=vector(x), z=vector(z)), good=True)
    rows = {
        f"{_(s.LIFT.options[name])} ({', '.join(lift.axes)})": {
            "φ(x)": vector(lift(x)),
            "φ(z)": vector(lift(z)),
            "φ(x)·φ(z)": number(float(lift(x) @ lift(z)), 6),
            "k(x, z)": f"{lift.formula} = {number(lift.kernel(x, z), 6)}",
        }
        for name, lift in LIFTS.items()
    }
    table(rows, corner="φ")


def _mercer(result: Result[Any]) -> None:
    board = result.board
    if board.settings[s.EXPERIMENT] == "lift":  # otherwise they are in the sidebar
        for column, setting in zip(st.columns(len(SHAPE), gap="medium"), SHAPE, strict=True):
            with column:
                controls(board, setting)
    matrices = lab.gram_matrices(result.show.problem, board.settings)
    message = _(
        "k for every pair of {count} points, sorted by class, and below it the eigenvalues λ. "
        "Blue is positive and orange negative. Mercer's condition is that no λ is ever negative."
    )
    st.caption(message.format(count=len(matrices[0].values)))
    for column, gram in zip(st.columns(len(matrices)), matrices, strict=True):
        name = gram.kernel.name
        with column, st.container(gap="xsmall"):
            st.markdown(f"**{_(s.KERNEL.options[name])}**")
            chart(gram_figure(gram), _("The Gram matrix"), key=f"gram-{name}")
            chart(spectrum_figure(gram), _("Its eigenvalues"), key=f"spectrum-{name}")
            if not gram.passes:
                outcome = _("Fails: λ = {value}").format(value=number(gram.eigenvalues[-1]))
            else:
                outcome = _("Passes") if gram.kernel.is_valid else _("Passes here, but not always")
            verdict(outcome, gram.passes)


def _cover(result: Result[Any]) -> None:
    board = result.board
    left, right = st.columns([2, 3], gap="medium")
    with left:
        st.markdown(
            _(
                "Why does lifting help? Scatter n points at random in d dimensions, and toss a "
                "coin for each label. The chance that a hyperplane separates them is:"
            )
        )
        st.latex(r"\frac{1}{2^{n-1}} \sum_{k=0}^{d} \binom{n-1}{k}")
        st.caption(_("It is one half at d = n/2 − 1, and certain from d = n − 1."))
        with st.container(horizontal=True):
            controls(board, s.COVER_POINTS, s.COVER_SEED)
    with right, st.spinner(_("Working…")):
        measured = lab.cover_experiment(
            board.settings[s.COVER_POINTS], board.settings[s.COVER_SEED]
        )
        chart(cover_figure(measured), _("Separable labellings against the dimension"))


ONE_NUMBER = Panel(N_("φ·φ is k"), _one_number)
MERCER = Panel(N_("Gram matrix and Mercer"), _mercer)
COVER = Panel(N_("Cover's theorem"), _cover, needs_fit=False)
