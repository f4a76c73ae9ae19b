"""Handwritten digits: the same solver in 64 dimensions."""

import numpy as np
import streamlit as st

from svmviz.analysis.digits import NAMES, Reading, check_digits, digits, our_reading, report
from svmviz.core import settings as s
from svmviz.figures.scores import confusion_figure
from svmviz.locale import _
from svmviz.ui.charts import chart
from svmviz.ui.controls import controls, heading
from svmviz.ui.frame import frame
from svmviz.ui.gallery import gallery
from svmviz.ui.page_buttons import page_buttons
from svmviz.ui.panels.check import show_check
from svmviz.ui.state import Board
from svmviz.ui.text import subtitle, table

MOST_MISTAKES, SUPPORT_PER_DIGIT = 24, 2


def show(board: Board) -> None:
    with st.sidebar:
        heading(_("Data"))
        st.caption(
            _(
                "scikit-learn's 1,797 digits of 8 by 8 pixels, from E. Alpaydin and C. Kaynak. A "
                "quarter is held out with random_state=33, and each pixel is standardised."
            )
        )
        heading(_("Model"))
        controls(board, s.DIGITS_KERNEL, s.C)
        page_buttons(board)
    kernel, C, data = board.settings[s.DIGITS_KERNEL], board.settings[s.C], digits()
    with st.container(key="progress"), st.spinner(_("Fitting…")):
        ours = our_reading(kernel, C)
    left, right = st.columns([5, 6], gap="medium")
    with left:
        subtitle(_("Test accuracy {share}").format(share=f"{ours.accuracy:.3f}"))
        chart(confusion_figure(data.y[data.test], ours.predicted, NAMES), _("Confusion matrix"))
    with right:
        show_images(ours)
    with st.spinner(_("Working…")):
        show_check(check_digits(kernel, C))
    subtitle(_("Classification report"))
    table(report(ours))


def show_images(ours: Reading) -> None:
    data = digits()
    ink, wrong = data.images / 16, np.flatnonzero(ours.predicted != data.y[data.test])
    subtitle(_("Mistakes: {count:,} of {total:,}").format(count=len(wrong), total=len(data.test)))
    st.caption(_("The true digit → what the model read."))
    mistakes = zip(data.test[wrong], ours.predicted[wrong], strict=True)
    gallery([(ink[row], f"{data.y[row]} → {read}") for row, read in mistakes][:MOST_MISTAKES])
    subtitle(_("Support vectors: {count:,}").format(count=len(ours.support)))
    st.caption(_("Those of each digit with the largest α: the ones most like some other digit."))
    by_digit = (ours.support[data.y[ours.support] == digit] for digit in range(len(NAMES)))
    gallery((ink[row], NAMES[data.y[row]]) for rows in by_digit for row in rows[:SUPPORT_PER_DIGIT])


if __name__ == "__main__":
    show(frame("digits"))
