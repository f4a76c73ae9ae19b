"""The same points under six models, side by side."""

from dataclasses import replace

import streamlit as st

from svmviz.analysis.lineup import line_up, scoreboard
from svmviz.core import settings as s
from svmviz.locale import N_, _
from svmviz.stage.lineup import show_lineup
from svmviz.ui.controls import controls, heading, kernel_controls
from svmviz.ui.data_controls import data_controls
from svmviz.ui.frame import frame
from svmviz.ui.panels import maths
from svmviz.ui.panels.check import check_panel
from svmviz.ui.panels.points import TYPE_POINTS
from svmviz.ui.playground import playground
from svmviz.ui.state import Board

TABLE = replace(check_panel(scoreboard), title=N_("Figures"))
MATHS = maths.maths_panel(maths.PERCEPTRON_RULE, maths.SLACK, maths.SUBGRADIENT, maths.DUAL)


def show(board: Board) -> None:
    with st.sidebar:
        data_controls(board)
        heading(_("Model"))
        controls(board, s.C, s.RULE, s.OPTIMIZER)
        kernel_controls(board, s.COMPARE_KERNEL)
    playground(board, line_up, show_lineup, [TABLE, TYPE_POINTS, MATHS])


if __name__ == "__main__":
    show(frame("compare"))
