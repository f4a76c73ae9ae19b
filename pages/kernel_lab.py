"""The kernel, opened up: an explicit lift into 3-D, or the five kernels side by side."""

import streamlit as st

from svmviz.analysis.checks import check_each
from svmviz.analysis.lab import fit_five_kernels, fit_lifted
from svmviz.core import settings as s
from svmviz.locale import _
from svmviz.stage.lineup import show_together
from svmviz.stage.runs import replay
from svmviz.ui.controls import controls, heading
from svmviz.ui.data_controls import data_controls
from svmviz.ui.frame import frame
from svmviz.ui.panels import lab, maths
from svmviz.ui.panels.check import CHECK, check_panel
from svmviz.ui.playground import playground
from svmviz.ui.state import Board

MATHS = maths.maths_panel(maths.KERNEL_TRICK, maths.MERCER, losses=False)
PANELS = [lab.ONE_NUMBER, lab.MERCER, lab.COVER, MATHS]


def show(board: Board) -> None:
    lifting = board.settings[s.EXPERIMENT] == "lift"
    with st.sidebar:
        data_controls(board)
        heading(_("Model"))
        controls(board, s.EXPERIMENT, *([s.LIFT] if lifting else lab.SHAPE), s.C)
    if lifting:
        playground(board, fit_lifted, replay, [CHECK, *PANELS], beside=lab.lifted_view)
    else:
        playground(board, fit_five_kernels, show_together, [check_panel(check_each), *PANELS])


if __name__ == "__main__":
    show(frame("kernel_lab"))
