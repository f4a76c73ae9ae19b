"""Support vector regression: the ε-tube."""

import streamlit as st

from svmviz.analysis.fits import fit_tube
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

MATHS = maths.maths_panel(maths.TUBE, maths.TUBE_DUAL, losses=False)


def show(board: Board) -> None:
    with st.sidebar:
        data_controls(board)
        heading(_("Model"))
        kernel_controls(board)
        controls(board, s.C, s.EPSILON, s.FAST, s.OVERLAY)
    panels = [CHECK, POINTS, TYPE_POINTS, MATHS, code_panel("dual", "smo")]
    playground(board, fit_tube, replay, panels, their_boundary)


if __name__ == "__main__":
    show(frame("regression"))
