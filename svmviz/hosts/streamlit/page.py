"""A page under Streamlit: pass the stage's changes to the session, and show what it answers."""

import streamlit as st

from svmviz.experiments.experiment import Result
from svmviz.hosts.handouts import handout
from svmviz.hosts.streamlit import components
from svmviz.hosts.streamlit.blocks import draw, marked_row
from svmviz.hosts.streamlit.frame import follow_session, frame
from svmviz.hosts.streamlit.scheduler import SCHEDULER
from svmviz.hosts.streamlit.visitor import presenting, visitor
from svmviz.locale import _, language
from svmviz.session import views
from svmviz.stage.view import Handout


def run(name: str) -> None:
    frame(name)
    _live()


@st.fragment  # a change reruns this alone, and not the frame
def _live() -> None:
    session = visitor().session
    at = session.place.at
    session.receive(components.stage_message())
    if session.dismiss("present"):
        st.query_params.pop("present") if presenting() else st.query_params.update(present="1")
        st.rerun()
    if session.place.at != at:
        follow_session()

    page = session.place.experiment
    with SCHEDULER.slot():
        view = views.view(session, ("share", "upload", "present"))
    view |= {"presenting": presenting(), "marked": marked_row(), "handouts": _handouts()}
    with st.container(key="playground"):
        if view["authoring"]:
            components.show_editor()
        widths = [1, 2 if view["card"] else 4.6]
        left, right = st.columns(widths, gap="medium") if page.body else (st.container(),) * 2
        with left:
            components.show_stage(view)
        if view["authoring"] and not view["card"]:
            return
        result = session.result()
        with st.container(key="dialogs"):
            _dialogs()
        with SCHEDULER.slot(patience=1):
            components.show_afterword(views.afterword(session))
        with right, SCHEDULER.slot(patience=1):
            if page.body and result.learned is not None:
                draw(page.body(result))
            lesson = session.place.lesson  # one that does not say what it shows may need any panel
            bare = presenting() or (lesson and lesson.slide.shows is not None)
            if page.panels and not (bare or result.show.concealed):
                with st.container(key="panels"):
                    _panels(result)


def _handouts() -> list[Handout]:
    here = visitor()
    # The address as the visitor's browser shows it, which behind a proxy is not the server's.
    root = (st.context.url or "").rstrip("/").removesuffix(f"/{here.route}")
    parameters = {"lang": here.language} if "lang" in st.query_params else {}
    # The stage repeats a wish until it is answered, and an export is worth making only once.
    made = {one["id"]: one for one in here.handouts}
    with here.session.lock:
        here.handouts = [
            made.get(wish.id) or handout(here.session, wish, root, parameters)
            for wish in here.session.exchange.fetches
        ]
    return here.handouts


def _dialogs() -> None:
    """One stays open, through any number of runs, until it is dismissed."""
    session = visitor().session
    if "upload" in session.work.asked and session.place.experiment.upload == "sentences":
        from svmviz.hosts.streamlit.upload_sentences import sentences_dialog

        sentences_dialog(session)
    elif "upload" in session.work.asked:
        from svmviz.hosts.streamlit.upload import upload_dialog

        upload_dialog(session)


def _panels(result: Result[object]) -> None:
    panels = result.experiment.panels
    titles, key = (
        [_(panel.title) for panel in panels],
        f"panels-{result.experiment.name}-{language()}",
    )
    # Another language has other titles, so the tab that was open is remembered by its position.
    opening = st.session_state.setdefault(f"{key}-opening", titles[visitor().tab % len(titles)])
    for position, tab in enumerate(st.tabs(titles, default=opening, on_change="rerun", key=key)):
        if not tab.open:
            continue
        visitor().tab = position
        with tab:
            if panels[position].needs_fit and result.learned is None:
                st.caption(_("This needs a fitted model."))
            else:
                draw(panels[position].blocks(result))
