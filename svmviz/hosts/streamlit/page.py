"""A page under Streamlit: pass the stage's changes to the session, and show what it answers.

An edit reruns the stage's fragment alone. The afterword and the panels have fragments of their own,
which the browser asks for once the hand has rested: see web/later.js.
"""

from collections.abc import Sequence
from contextlib import nullcontext

import streamlit as st

from svmviz.experiments.catalogue import AUTHOR
from svmviz.experiments.experiment import Panel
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
    visitor().panels = None
    # A fragment that reruns drops its unsent elements. Without a container that is not its own, the
    # browser would be sent those after it with a gap before them, and stop.
    with st.container(key="playground"):
        _stage()
    with st.container(key="afterword"):
        _afterword()
    if visitor().panels:
        with st.container(key="panels"):
            _panels()


@st.fragment
def _stage() -> None:
    here, session = visitor(), visitor().session
    at = session.place.at
    session.receive(components.stage_message())
    if session.dismiss("present"):
        st.query_params.pop("present") if presenting() else st.query_params.update(present="1")
        st.rerun()
    if session.place.at != at:
        follow_session()

    with SCHEDULER.slot(session.token):
        view = views.view(session, ("share", "upload", "present"))
        ready = views.afterword(session) if views.is_afterword_ready(session) else None
    view |= {"presenting": presenting(), "handouts": _handouts()}
    drawn, here.panels, here.viewed = here.panels, _offered_panels(), view["serial"]
    if drawn not in (None, here.panels):
        st.rerun()

    if view["authoring"]:
        components.show_editor()
    body = None if view["authoring"] and not view["card"] else session.place.experiment.body
    widths = [1, 2 if view["card"] else 4.6]
    left, right = st.columns(widths, gap="medium") if body else (nullcontext(),) * 2
    with left:
        components.show_stage(view, ready, SCHEDULER.rest(session.token), _stamp())
    if "upload" in session.work.asked:
        with st.container(key="dialogs"):
            _upload_dialog()
    if body and (result := session.result()).learned is not None:
        with right, SCHEDULER.slot(session.token, patience=1):
            draw(body(result))


@st.fragment
def _afterword() -> None:
    session, afterword = visitor().session, None
    if components.is_newly_asked("afterword"):
        _catch_up()
        with SCHEDULER.slot(session.token, patience=1):
            afterword = views.afterword(session)
    components.show_afterword(afterword)


@st.fragment
def _panels() -> None:
    _catch_up()
    here, session = visitor(), visitor().session
    panels, result = here.panels or (), session.result()
    titles = [_(panel.title) for panel in panels]
    key = f"panels-{result.experiment.name}-{language()}"
    # Another language has other titles, so the tab that was open is remembered by its position.
    opening = st.session_state.setdefault(f"{key}-opening", titles[here.tab % len(titles)])
    tabs = st.tabs(titles, default=opening, on_change="rerun", key=key)
    position = next(k for k, tab in enumerate(tabs) if tab.open)
    here.sees_panels |= components.is_newly_asked("panels") or position != here.tab
    here.tab = position
    if here.sees_panels:
        with tabs[position], SCHEDULER.slot(session.token, patience=1):
            if panels[position].needs_fit and result.learned is None:
                st.caption(_("This needs a fitted model."))
            else:
                draw(panels[position].blocks(result))
    stamp = _stamp() if here.sees_panels else ""
    components.show_panel_stamp(stamp, session.board.now.version, marked_row())


def _catch_up() -> None:
    """A panel's field changes the scene, and Streamlit may send an edit as another fragment's."""
    here, session = visitor(), visitor().session
    if session.exchange.serial != here.viewed or session.is_behind(components.stage_message()):
        st.rerun()


def _stamp() -> str:
    """Names all that a panel depends on."""
    session = visitor().session
    return " ".join((session.token, session.place.at, session.board.now.id, language()))


def _offered_panels() -> Sequence[Panel]:
    place, result = visitor().session.place, visitor().session.result()
    # A slide that does not say what it shows may need any panel.
    bare = place.lesson.slide.shows is not None if place.lesson else place.route == AUTHOR.name
    return () if bare or presenting() or result.show.concealed else place.experiment.panels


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


def _upload_dialog() -> None:
    """It stays open, through any number of runs, until it is dismissed."""
    session = visitor().session
    if session.place.experiment.upload == "sentences":
        from svmviz.hosts.streamlit.upload_sentences import sentences_dialog

        sentences_dialog(session)
    else:
        from svmviz.hosts.streamlit.upload import upload_dialog

        upload_dialog(session)
