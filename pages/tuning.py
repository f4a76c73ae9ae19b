"""Choosing C and γ."""

import streamlit as st

from svmviz.analysis.checks import Check, check
from svmviz.analysis.tuning import Sweep, pose_for_tuning, sweep
from svmviz.core import settings as s
from svmviz.locale import _
from svmviz.stage.sweep import show_sweep
from svmviz.ui.controls import controls, heading, kernel_controls
from svmviz.ui.data_controls import data_controls
from svmviz.ui.frame import frame
from svmviz.ui.panels import maths
from svmviz.ui.panels.check import check_panel
from svmviz.ui.panels.points import POINTS
from svmviz.ui.panels.tuning import CROSS_VALIDATION, MISTAKES
from svmviz.ui.playground import playground
from svmviz.ui.state import Board

MATHS = maths.maths_panel(maths.SLACK, maths.CROSS_VALIDATION, losses=False)


def check_chosen(learned: Sweep) -> Check:
    return check(learned.chosen)


def show(board: Board) -> None:
    with st.sidebar:
        data_controls(board, s.HELD_OUT)
        heading(_("Model"))
        kernel_controls(board)
        controls(board, s.C)
    panels = [check_panel(check_chosen), CROSS_VALIDATION, MISTAKES, POINTS, MATHS]
    playground(board, sweep, show_sweep, panels, posing=pose_for_tuning)


if __name__ == "__main__":
    show(frame("tuning"))
