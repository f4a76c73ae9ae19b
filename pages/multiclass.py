"""Many classes: one against one, and one against the rest."""

from dataclasses import replace

import streamlit as st

from svmviz.analysis.multiclass import duel_name, duels, fit_team
from svmviz.analysis.multiclass_check import check_team
from svmviz.core import settings as s
from svmviz.locale import _
from svmviz.stage.multiclass import show_team
from svmviz.ui.controls import controls, heading, kernel_controls, named_choice
from svmviz.ui.data_controls import data_controls
from svmviz.ui.frame import frame
from svmviz.ui.panels import maths
from svmviz.ui.panels.check import check_panel
from svmviz.ui.panels.points import TYPE_POINTS
from svmviz.ui.playground import playground
from svmviz.ui.state import Board

MATHS = maths.maths_panel(maths.ONE_AGAINST_ONE, maths.ONE_AGAINST_REST, losses=False)


def show(board: Board) -> None:
    with st.sidebar:
        data_controls(board)
        heading(_("Model"))
        controls(board, s.STRATEGY)
        machine_choice = st.container()
        kernel_controls(board, replace(s.KERNEL, default="linear"))
        controls(board, s.C)

    def choose_machine() -> None:
        names = [
            duel_name(board.points, duel)
            for duel in duels(board.points, board.settings[s.STRATEGY])
        ]
        with machine_choice:
            named_choice(board, s.MACHINE, [_("All the machines"), *names])

    panels = [check_panel(check_team), TYPE_POINTS, MATHS]
    playground(board, fit_team, show_team, panels, first=choose_machine)


if __name__ == "__main__":
    show(frame("multiclass"))
