"""The sidebar's data section: a generator or a classic set, the visitor's file, and the split."""

from typing import Any

import streamlit as st

from svmviz.core import recipes
from svmviz.core import settings as s
from svmviz.core.errors import DataError
from svmviz.core.setting import Setting
from svmviz.locale import _
from svmviz.ui.controls import controls, example_choice, heading, named_choice
from svmviz.ui.state import Board, visitor


def data_controls(board: Board, *preparation: Setting[Any]) -> None:
    """`preparation` replaces the usual settings for standardising and testing."""
    task, shapes = board.page.task, recipes.shapes_for(board.page.task)

    def regenerate() -> None:
        shape = board.settings[shapes]
        try:
            board.generate(board.settings.pick([shapes, *recipes.ingredients(shape, task)]))
        except DataError as error:
            visitor().problem = str(error)

    def change_shape() -> None:
        if classic := recipes.CLASSICS.get(board.settings[shapes]):
            board.settings[recipes.FEATURE_1], board.settings[recipes.FEATURE_2] = classic.features
            board.settings[recipes.NEGATIVE], board.settings[recipes.POSITIVE] = classic.classes
        regenerate()

    def draw_again() -> None:
        if board.points.recipe:
            board.settings[recipes.SEED] = (board.settings[recipes.SEED] + 1) % 10_000
        regenerate()

    heading(_("Data"))
    example_choice(board, shapes, change_shape)
    shape = board.settings[shapes]
    with st.container(horizontal=True, wrap=False, gap="xsmall"):
        again = _("Generate the example afresh. Undo brings your points back.")
        st.button(_("Generate"), help=again, on_click=draw_again, width="stretch")
        if st.button(_("Your data…"), width="stretch"):
            from svmviz.ui.upload import upload_dialog

            upload_dialog(board)
    with st.expander(_("Size, noise, scaling, test set")):
        if shape in recipes.CLASSICS:
            source = recipes.classic(shape)
            for setting in recipes.ingredients(shape, task):
                is_feature = setting in (recipes.FEATURE_1, recipes.FEATURE_2)
                names = source.feature_names if is_feature else source.target_names
                named_choice(board, setting, map(str, names), regenerate)  # type: ignore[arg-type]
        else:
            controls(board, *recipes.ingredients(shape, task), then=regenerate)
        controls(board, *(preparation or (s.STANDARDISE, s.TEST_SHARE)))
