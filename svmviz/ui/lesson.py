"""The card above a lesson's scene: a question, something to do, and the answer to reveal."""

import streamlit as st

from svmviz.core.lessons import Lesson, read_lessons
from svmviz.core.pages import PAGES
from svmviz.locale import _, language
from svmviz.ui.state import Board, visitor
from svmviz.ui.text import html, plain


def lesson_card() -> Board:
    """Draw the current lesson's card, and return the board that holds its scene."""
    lessons, faults = read_lessons()
    names = list(lessons)
    with st.container(key="lesson", gap="xsmall"):
        for fault in faults:
            st.error(plain(fault))
        if not lessons:
            st.stop()
        asked = st.query_params.get("lesson", visitor().lesson)
        lesson = lessons.get(asked, lessons[names[0]])
        visitor().lesson = lesson.name
        board = _board(lesson)
        _chooser(lessons, lesson, board)
        predict, attempt, answer = st.columns([4, 4, 5], gap="small")
        predict.html(_part(_("Predict"), lesson.text("question")))
        attempt.html(_part(_("Try it"), lesson.text("task")))
        if visitor().revealed == lesson.name:
            answer.html(_part(_("Answer"), lesson.text("answer"), "answer"))
        else:
            answer.button(_("Reveal the answer"), on_click=_reveal, args=(lesson.name,))
    return board


def _part(heading: str, text: str, kind: str = "") -> str:
    return html('<p class="lesson-part {}"><b>{}</b> {}</p>', kind, heading, text)


def _board(lesson: Lesson) -> Board:
    """Each lesson has its own, which leaves the visitor's drawing alone."""
    name = f"lesson-{lesson.name}"
    is_new = name not in visitor().boards
    board = visitor().board_for(PAGES[lesson.scene.page], name)
    if is_new:
        board.open(lesson.scene)
        board.pristine = True  # so that the stage may restore what a reload interrupted
    return board


def _chooser(lessons: dict[str, Lesson], current: Lesson, board: Board) -> None:
    names = list(lessons)
    position = names.index(current.name)
    titles = {name: f"{k}. {lessons[name].text('title')}" for k, name in enumerate(names, 1)}
    key = f"lesson-{language()}"
    st.session_state[key] = current.name
    with st.container(horizontal=True, gap="xsmall", vertical_alignment="center"):
        st.selectbox(
            _("Lesson"),
            names,
            format_func=titles.__getitem__,
            key=key,
            on_change=lambda: _go_to(st.session_state[key]),
            label_visibility="collapsed",
            width=380,
        )
        for label, target in ((_("Previous"), position - 1), (_("Next"), position + 1)):
            name = names[target % len(names)]
            st.button(label, on_click=_go_to, args=(name,), disabled=not 0 <= target < len(names))
        st.button(_("Start again"), type="tertiary", on_click=_restart, args=(current, board))


def _go_to(name: str) -> None:
    st.query_params["lesson"] = name


def _reveal(name: str) -> None:
    visitor().revealed = name


def _restart(lesson: Lesson, board: Board) -> None:
    board.open(lesson.scene)
    _reveal("")
