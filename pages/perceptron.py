"""The perceptron: one mistake at a time."""

import streamlit as st

from svmviz.analysis.fits import fit_perceptron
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

MATHS = maths.maths_panel(maths.DISTANCE, maths.PERCEPTRON_RULE, maths.MISTAKE_BOUND)


def show(board: Board) -> None:
    with st.sidebar:
        data_controls(board)
        heading(_("Model"))
        controls(board, s.RULE, s.PERCEPTRON_RATE)
        if board.settings[s.RULE] == "random":
            controls(board, s.SOLVER_SEED)
        controls(board, s.OVERLAY)
    panels = [CHECK, POINTS, TYPE_POINTS, MATHS, code_panel("perceptron")]
    playground(board, fit_perceptron, replay, panels, their_boundary)


if __name__ == "__main__":
    show(frame("perceptron"))
