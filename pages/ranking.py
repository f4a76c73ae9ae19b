"""The ranking SVM."""

import streamlit as st

from svmviz.analysis.ranking import check_ranking, fit_ranking
from svmviz.core import settings as s
from svmviz.locale import _
from svmviz.stage.ranking import show_ranking
from svmviz.ui.controls import controls, heading
from svmviz.ui.data_controls import data_controls
from svmviz.ui.frame import frame
from svmviz.ui.panels import maths
from svmviz.ui.panels.check import check_panel
from svmviz.ui.panels.code import code_panel
from svmviz.ui.panels.points import POINTS, TYPE_POINTS
from svmviz.ui.playground import playground
from svmviz.ui.state import Board

MATHS = maths.maths_panel(maths.PAIRS, maths.COUNTING_PAIRS, losses=False)


def show(board: Board) -> None:
    with st.sidebar:
        data_controls(board, s.STANDARDISE)
        heading(_("Model"))
        controls(board, s.C)
    panels = [
        check_panel(check_ranking),
        POINTS,
        TYPE_POINTS,
        MATHS,
        code_panel("ranking", "pairs"),
    ]
    playground(board, fit_ranking, show_ranking, panels)


if __name__ == "__main__":
    show(frame("ranking"))
