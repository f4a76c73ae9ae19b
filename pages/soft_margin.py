"""The soft margin, by stochastic gradient descent."""

import streamlit as st

from svmviz.analysis.fits import fit_sgd
from svmviz.core import settings as s
from svmviz.locale import _
from svmviz.stage.runs import replay
from svmviz.ui.controls import controls, heading
from svmviz.ui.data_controls import data_controls
from svmviz.ui.frame import frame
from svmviz.ui.panels import maths
from svmviz.ui.panels.check import CHECK, their_boundary
from svmviz.ui.panels.code import code_panel
from svmviz.ui.panels.points import POINTS, TYPE_POINTS
from svmviz.ui.playground import playground
from svmviz.ui.state import Board

MATHS = maths.maths_panel(
    maths.DISTANCE, maths.MARGIN, maths.PRIMAL, maths.SLACK, maths.SUBGRADIENT
)
OSCILLATING = {
    "C": 1.0,
    "schedule": "constant",
    "rate": 0.02,
    "optimizer": "sgd",
    "standardise": "off",
}


def demonstrate(board: Board) -> None:
    board.generate({"shape": "unequal"})
    board.change(OSCILLATING)


def treat(board: Board, **cure: str) -> None:
    """On the example, each cure takes the other's place, to show that it works alone."""
    is_example = (board.points.recipe or {}).get("shape") == "unequal"
    board.change(OSCILLATING | cure if is_example else cure)


def show(board: Board) -> None:
    with st.sidebar:
        data_controls(board)
        heading(_("Model"))
        controls(board, s.C, s.OPTIMIZER, s.SCHEDULE)
        if board.settings[s.SCHEDULE] == "constant":
            controls(board, s.RATE)
        with st.expander(_("Batch size, steps, seed")):
            controls(board, s.BATCH_SIZE, s.SGD_STEPS, s.SOLVER_SEED)
        controls(board, s.OVERLAY)
        heading(_("When scales differ"))
        warning = _("Loads an example. Undo brings your points back.")
        st.button(
            _("Watch SGD oscillate"),
            help=warning,
            on_click=demonstrate,
            args=(board,),
            width="stretch",
        )
        with st.container(horizontal=True, gap="xsmall"):
            cures = {
                _("Cure: standardise"): {"standardise": "on"},
                _("Cure: Adam"): {"optimizer": "adam"},
            }
            for label, cure in cures.items():
                st.button(label, on_click=treat, args=(board,), kwargs=cure, width="stretch")
    panels = [CHECK, POINTS, TYPE_POINTS, MATHS, code_panel("sgd", "step_rules")]
    playground(board, fit_sgd, replay, panels, their_boundary)


if __name__ == "__main__":
    show(frame("soft_margin"))
