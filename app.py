"""The home page, and the first lesson: the widest street."""

import streamlit as st

from svmviz.core import recipes
from svmviz.core.pages import PAGES
from svmviz.locale import _
from svmviz.stage.street import show_street, widest_street
from svmviz.ui.frame import frame, link_to
from svmviz.ui.panels import maths
from svmviz.ui.playground import playground
from svmviz.ui.state import Board

SOLVERS = ("perceptron", "soft_margin", "kernel_svm")


def new_clouds(board: Board) -> None:
    seed = (board.settings[recipes.SEED] + 1) % (recipes.SEED.high + 1)
    board.generate({**PAGES["home"].example, recipes.SEED.name: seed})


def show(board: Board) -> None:
    with st.sidebar:
        st.subheader(_("Learn SVMs by touching them"))
        st.write(_("First find the widest street by hand. Then watch three solvers look for it."))
        st.button(_("New clouds"), on_click=new_clouds, args=(board,), width="stretch")
        for position, name in enumerate(SOLVERS, 1):
            with st.container(border=True, gap="xxsmall"):
                link_to(PAGES[name], f"**{position} · {_(PAGES[name].title)} →**")
                st.caption(_(PAGES[name].summary))
    panel = maths.maths_panel(maths.DISTANCE, maths.MARGIN, maths.PRIMAL, losses=False)
    playground(board, widest_street, show_street, [panel], editable=False)
    with st.container(key="onward-links"):  # for phones, where the sidebar starts closed
        for name in SOLVERS:
            link_to(PAGES[name], f"{_(PAGES[name].title)} →")


if __name__ == "__main__":
    show(frame("home"))
