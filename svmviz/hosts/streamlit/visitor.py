"""What Streamlit keeps for a visitor: their session, and what only this host needs."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmviz.caching import Commons
from svmviz.core import limits
from svmviz.experiments.experiment import Panel
from svmviz.hosts.streamlit.allowance import ALLOWANCE
from svmviz.session import Session
from svmviz.stage.asking import RoomView
from svmviz.stage.view import Handout

COMMONS = Commons(40 * limits.MEGABYTE)
_THREAD = threading.local()  # Streamlit's threads run one visitor's script, and then end


@dataclass
class Visitor:
    session: Session = field(default_factory=lambda: Session(commons=COMMONS))
    language: str = ""  # until their browser or the address has been asked
    route: str = ""  # the page in the address bar
    presenting: bool = False
    visits: int = 0  # counts changes of page
    steady: tuple[str, object] = ("", None)  # a name for the parts of a view that seldom change
    viewed: int = 0  # the serial of the latest view
    panels: Sequence[Panel] | None = None  # on the page; None while the whole page is drawn again
    tab: int = 0
    sees_panels: bool = False  # they have been on screen, on this page
    answered: dict[tuple[str, str], Any] = field(default_factory=dict)  # the latest requests
    slides: dict[str, str] = field(default_factory=dict)  # the latest on each route
    handouts: list[Handout] = field(default_factory=list)
    room: RoomView | None = None  # the latest reply to a teacher
    upload: tuple[Any, Any] | None = None  # what the dialog has read, under its identity


def visitor() -> Visitor:
    # The session's state is slow to read.
    if not hasattr(_THREAD, "visitor"):
        if "visitor" not in st.session_state:
            st.session_state["visitor"] = Visitor()
        _THREAD.visitor = st.session_state["visitor"]
    found: Visitor = _THREAD.visitor
    return found


def forget_upload(here: Visitor) -> None:
    here.upload = None
    ALLOWANCE.release(here.session)
    # Streamlit would keep the file until the visitor leaves.
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)


def root_address() -> str:
    """The app's, as the visitor's browser shows it, which behind a proxy is not the server's."""
    return (st.context.url or "").rstrip("/").removesuffix(f"/{visitor().route}")


def speak(code: str) -> None:
    visitor().language = _THREAD.language = code


def visitor_language() -> str:
    """A run keeps to its own, though a newer one changes it: others may be given what it fits."""
    if not hasattr(_THREAD, "language"):
        if not get_script_run_ctx(suppress_warning=True):
            return "en"
        _THREAD.language = visitor().language or "en"
    code: str = _THREAD.language
    return code


@contextmanager
def serving(here: Visitor) -> Iterator[None]:
    """For a thread that is not Streamlit's, and goes on to other visitors."""
    _THREAD.visitor, _THREAD.language = here, here.language
    try:
        yield
    finally:
        del _THREAD.visitor, _THREAD.language
