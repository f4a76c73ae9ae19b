"""The kernel SVM, by sequential minimal optimisation."""

import streamlit as st

from svmviz.analysis.fits import fit_kernel
from svmviz.core import settings as s
from svmviz.locale import _
from svmviz.stage.runs import replay
from svmviz.ui.controls import controls, heading, kernel_controls
from svmviz.ui.data_controls import data_controls
from svmviz.ui.frame import frame
from svmviz.ui.panels import maths
from svmviz.ui.panels.check import CHECK, their_boundary
from svmviz.ui.panels.code import code_panel
from svmviz.ui.panels.points import POINTS, TYPE_POINTS
from svmviz.ui.playground import playground
from svmviz.ui.state import Board

MATHS = maths.maths_panel(
    maths.DISTANCE,
    maths.MARGIN,
    maths.PRIMAL,
    maths.SLACK,
    maths.LAGRANGIAN,
    maths.DUAL,
    maths.KKT,
    maths.KERNEL_TRICK,
    maths.SMO_STEP,
)


def show(board: Board) -> None:
    with st.sidebar:
        data_controls(board)
        heading(_("Model"))
        kernel_controls(board)
        if not board.settings[s.HARD_MARGIN]:
            controls(board, s.C)
        controls(board, s.HARD_MARGIN, s.SUPPORT_ONLY, s.FAST, s.OVERLAY)
    panels = [CHECK, POINTS, TYPE_POINTS, MATHS, code_panel("smo", "kernels")]
    playground(board, fit_kernel, replay, panels, their_boundary)


if __name__ == "__main__":
    show(frame("kernel_svm"))
