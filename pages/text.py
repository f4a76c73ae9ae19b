"""Text: every word is a dimension."""

from dataclasses import replace

import streamlit as st

from svmviz.analysis.numbers import number
from svmviz.analysis.problem import CannotFit
from svmviz.analysis.text import TextFit, check_text, fit_text
from svmviz.core import settings as s
from svmviz.core.errors import DataError
from svmviz.core.sentences import Sentences, example_reviews
from svmviz.core.setting import Choice, Text
from svmviz.figures.words import pull_figure
from svmviz.locale import _, language
from svmviz.ui.charts import chart
from svmviz.ui.controls import controls, heading
from svmviz.ui.frame import frame
from svmviz.ui.page_buttons import page_buttons
from svmviz.ui.panels.check import show_check
from svmviz.ui.server import turn
from svmviz.ui.state import Board, remembered
from svmviz.ui.text import plain, subtitle, verdict

FIRST_TRY = {
    "en": "A slow start, but the acting is superb and I loved it",
    "zh": "开头有点拖沓，但表演很精彩",
}
MOST_BARS = 20
LONG_TEXT = 100_000  # characters


def show(board: Board) -> None:
    settings, own = board.settings, board.settings[s.SENTENCES]
    reviews = replace(s.REVIEWS, default=language() if language() in FIRST_TRY else "en")
    with st.sidebar:
        choose_sentences(board, reviews)
        heading(_("Model"))
        controls(board, s.TOKENS, s.C, s.HELD_OUT)
        page_buttons(board)
    lines = own or example_reviews(settings[reviews])
    model = (settings[s.TOKENS], settings[s.C], settings[s.HELD_OUT])
    try:
        with st.container(key="progress"), st.spinner(_("Fitting…")):
            fit = remembered("text", (lines, model), lambda: learn(lines, *model))
    except (CannotFit, DataError) as obstacle:
        st.warning(plain(str(obstacle)))
        return
    left, right = st.columns(2, gap="large")
    with left:
        try_a_sentence(board, fit, replace(s.TYPED, default=FIRST_TRY[settings[reviews]]))
    with right:
        show_weights(fit)
    check, listing = st.tabs([_("Check against scikit-learn"), _("Sentences")], on_change="rerun")
    if check.open:
        with check, st.spinner(_("Working…")):
            show_check(remembered("text check", (fit, language()), lambda: check_text(fit)))
    if listing.open:
        columns = {_("Label"): fit.sentences.labels, "f": fit.f, _("held out"): fit.tested}
        texts = [text[:500] for text in fit.sentences.texts]
        listing.dataframe(columns | {_("Sentence"): texts}, alt=_("Sentences"))


def learn(lines: str, tokens: str, C: float, test_share: float) -> TextFit:
    with turn(len(lines) > LONG_TEXT):
        return fit_text(Sentences.unpacked(lines), tokens, C, test_share)


def choose_sentences(board: Board, reviews: Choice) -> None:
    heading(_("Data"))
    if board.settings[s.SENTENCES]:
        st.button(
            _("Back to the example"),
            on_click=board.change,
            args=({s.SENTENCES.name: ""},),
            width="stretch",
        )
    else:
        controls(
            board,
            reviews,
            then=lambda: board.change({s.TYPED.name: FIRST_TRY[board.settings[reviews]]}),
        )
        st.caption(_("These reviews are model-written and model-labelled."))
    if st.button(_("Your data…"), width="stretch"):
        from svmviz.ui.upload_sentences import sentences_dialog

        sentences_dialog(board)


def try_a_sentence(board: Board, fit: TextFit, typed: Text) -> None:
    controls(board, typed)
    pulls = fit.pulls(board.settings[typed])
    f = sum(pulls.values()) + fit.b
    message = _("“{label}”: the pulls below and b = {b} add up to f = {f}.")
    if not pulls:
        message = _("“{label}”, by b = {b} alone: the model knows none of these words.")
    verdict(
        message.format(label=fit.classes[int(f > 0)], b=number(fit.b), f=number(f)), bool(pulls)
    )
    if len(pulls) > MOST_BARS:
        strongest = sorted(pulls, key=lambda word: -abs(pulls[word]))[: MOST_BARS - 1]
        shown = {word: pull for word, pull in pulls.items() if word in strongest}
        pulls = shown | {_("(the rest)"): sum(pulls.values()) - sum(shown.values())}
    chart(pull_figure(pulls, fit.classes, 410), _("Each word's pull"), key="pulls")


def show_weights(fit: TextFit) -> None:
    subtitle(_("The words that weigh most"))
    figures = fit.accuracies() | {
        _("Sentences"): f"{len(fit.y):,}",
        _("Features"): f"{len(fit.w):,}",
        _("Support vectors"): f"{fit.support_count:,}",
    }
    st.caption(" · ".join(f"{name} **{value}**" for name, value in figures.items()))
    if fit.status != "converged":
        st.warning(_("Step limit: this is not the optimum. Try a smaller C."))
    weights = dict(reversed(fit.heaviest(MOST_BARS // 2).items()))
    chart(pull_figure(weights, fit.classes, 470), _("The words that weigh most"), key="weights")


if __name__ == "__main__":
    show(frame("text"))
