"""A page under Streamlit: pass the stage's changes to the session, and show what it answers.

An edit reruns the stage's fragment alone, unless it takes the shortcut. The afterword and the
panels have their own, which the browser asks for once the hand has rested: see web/later.js.
"""

import streamlit as st

from svmviz.experiments.catalogue import AUTHOR
from svmviz.hosts.handouts import handout
from svmviz.hosts.streamlit import answers, components, rooms, shortcut
from svmviz.hosts.streamlit.blocks import draw, marked_row
from svmviz.hosts.streamlit.frame import follow_session, frame
from svmviz.hosts.streamlit.scheduler import SCHEDULER
from svmviz.hosts.streamlit.visitor import root_address, visitor
from svmviz.locale import _, language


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
    session.receive(message := components.stage_message())
    if session.dismiss("present"):
        st.query_params.pop("present") if here.presenting else st.query_params.update(present="1")
        st.rerun()
    if session.place.at != at:
        follow_session()

    _make_handouts()
    with SCHEDULER.slot(session.token):
        answer = answers.answer(here, message)
    drawn, here.panels = here.panels, answers.offered_panels(here)
    if drawn not in (None, here.panels):
        st.rerun()

    place = session.place
    if is_editor := place.route == AUTHOR.name:
        components.show_editor()
    body = None if is_editor and not place.lesson else place.experiment.body
    answer["shortcut"] = shortcut.invite(here) and not (body or is_editor)
    components.show_stage(answers.packed(answer))
    if body:
        with st.container(key="body"), SCHEDULER.slot(session.token, patience=1):
            result = session.result()
            is_fitted = result.learned is not None
            draw(body(result) if is_fitted else result.experiment.without_fit(result.settings))
    if "upload" in session.work.asked:
        with st.container(key="dialogs"):
            _upload_dialog()


@st.fragment
def _afterword() -> None:
    """A teacher's room shares it, since a fragment of its own would cost every arrival."""
    here, afterword = visitor(), None
    _catch_up()
    if steering := components.new_request("afterword", "room"):
        here.room = rooms.steer(steering)
    if components.new_request("afterword"):
        afterword = answers.afterword(here.session)
    components.show_afterword(afterword)


@st.fragment
def _panels() -> None:
    _catch_up()
    here, session = visitor(), visitor().session
    with session.lock:  # an edit may come by the shortcut while the panel is drawn
        result, stamp, version = session.result(), answers.stamp(session), session.board.now.version
    panels = here.panels or ()
    titles = [_(panel.title) for panel in panels]
    key = f"panels-{result.experiment.name}-{language()}"
    # Another language has other titles, so the tab that was open is remembered by its position.
    opening = st.session_state.setdefault(f"{key}-opening", titles[here.tab % len(titles)])
    tabs = st.tabs(titles, default=opening, on_change="rerun", key=key)
    position = next(k for k, tab in enumerate(tabs) if tab.open)
    here.sees_panels |= bool(components.new_request("panels")) or position != here.tab
    here.tab = position
    if here.sees_panels:
        with tabs[position], SCHEDULER.slot(session.token, patience=1):
            if panels[position].needs_fit and result.learned is None:
                st.caption(_("This needs a fitted model."))
            else:
                draw(panels[position].blocks(result))
    components.show_panel_stamp(stamp if here.sees_panels else "", version, marked_row())


def _catch_up() -> None:
    """A panel's field changes the scene, and Streamlit may send an edit as another fragment's."""
    here, session = visitor(), visitor().session
    with session.lock:
        is_unseen = session.exchange.serial != here.viewed
    if is_unseen or session.is_behind(components.stage_message()):
        st.rerun()


def _make_handouts() -> None:
    here, root = visitor(), root_address()
    parameters = {"lang": here.language} if "lang" in st.query_params else {}
    # The stage repeats a wish until it is answered, and an export is worth making only once.
    made = {one["id"]: one for one in here.handouts}
    with here.session.lock:
        here.handouts = [
            made.get(wish.id) or handout(here.session, wish, root, parameters)
            for wish in here.session.exchange.fetches
        ]


def _upload_dialog() -> None:
    """It stays open, through any number of runs, until it is dismissed."""
    session = visitor().session
    if session.place.experiment.upload == "sentences":
        from svmviz.hosts.streamlit.upload_sentences import sentences_dialog

        sentences_dialog(session)
    else:
        from svmviz.hosts.streamlit.upload import upload_dialog

        upload_dialog(session)
