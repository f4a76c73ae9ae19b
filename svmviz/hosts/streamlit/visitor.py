"""What Streamlit keeps for a visitor: their session, and what only this host needs."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmviz.caching import Commons
from svmviz.core import limits
from svmviz.experiments.experiment import Panel
from svmviz.session import Session
from svmviz.stage.view import Handout

COMMONS = Commons(40 * limits.MEGABYTE)
_THREAD = threading.local()  # a thread runs one visitor's script, and then ends


@dataclass
class Visitor:
    session: Session = field(default_factory=lambda: Session(commons=COMMONS))
    language: str = ""  # until their browser or the address has been asked
    route: str = ""  # the page in the address bar
    visits: int = 0  # counts changes of page
    steady: tuple[str, object] = ("", None)  # a name for the parts of a view that seldom change
    viewed: int = 0  # the serial of the latest view
    panels: Sequence[Panel] | None = None  # on the page; None while the whole page is drawn again
    tab: int = 0
    sees_panels: bool = False  # they have been on screen, on this page
    answered: dict[str, Any] = field(default_factory=dict)  # the browser's latest requests
    slides: dict[str, str] = field(default_factory=dict)  # the latest on each route
    handouts: list[Handout] = field(default_factory=list)
    upload: tuple[Any, Any] | None = None  # what the dialog has read, under its identity


def visitor() -> Visitor:
    # Every translation asks for the language, and the session's state is slow to read.
    if not hasattr(_THREAD, "visitor"):
        if "visitor" not in st.session_state:
            st.session_state["visitor"] = Visitor()
        _THREAD.visitor = st.session_state["visitor"]
    found: Visitor = _THREAD.visitor
    return found


def visitor_language() -> str:
    return (get_script_run_ctx(suppress_warning=True) and visitor().language) or "en"


def presenting() -> bool:
    return st.query_params.get("present") == "1"
