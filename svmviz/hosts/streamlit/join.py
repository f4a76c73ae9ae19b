"""A student's page. It has no fit, no check and no panels.

A phone that asked every second for news would cost a run of Streamlit's each time. So the run does
not end: it sleeps until the room changes, or the phone's next message takes its place.
"""

import time
from typing import Any

import streamlit as st

from svmviz.hosts.streamlit import answers, components
from svmviz.hosts.streamlit.frame import bare_frame
from svmviz.hosts.streamlit.rooms import DOOR, address, rooms
from svmviz.hosts.streamlit.scheduler import SCHEDULER
from svmviz.hosts.streamlit.visitor import visitor
from svmviz.locale import language
from svmviz.room import students
from svmviz.room.records import received
from svmviz.room.store import HEAD, Unreachable
from svmviz.session.views import stage_translations
from svmviz.stage.asking import Seat

GLANCE = 0.4  # seconds


def run() -> None:
    bare_frame()
    document = components.seat_message()
    seat, head = _attend(document)
    has_words = isinstance(document, dict) and document.get("language") == language()
    data = {
        "seat": seat,
        "session": visitor().session.token,
        "language": language(),
        "invited": students.tidied(st.query_params.get("room", "")),
        "messages": None if has_words else stage_translations(language()),
    }
    components.show_seat(answers.packed(data))
    if seat["status"] != "outside":
        _wait(seat["code"], head)
        st.rerun()


def _attend(document: Any) -> tuple[Seat, str | None]:
    token = visitor().session.token
    if not (call := received(document, students.Call)):
        return students.outside(), None
    try:
        with SCHEDULER.slot(token):
            seat, head = students.attend(rooms().store, DOOR, call, token, address())
    except Unreachable as error:
        return students.outside(call.number, problem=str(error)), None
    # A reload then comes back to this room, whichever a QR code once led to.
    if st.query_params.get("room", seat["code"]) != seat["code"]:
        del st.query_params["room"]
    return seat, head


def _wait(code: str, head: str | None) -> None:
    """An empty head stands for a store that could not be reached."""
    store, now = rooms().store, head
    while now == head:
        time.sleep(GLANCE)
        components.seat_message()  # Streamlit stops an outdated run only when it is called
        try:
            now = store.get(code, *HEAD)
        except Unreachable:
            now = ""
