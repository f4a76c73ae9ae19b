"""What Streamlit keeps for a visitor: their session, and what only this host needs."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmviz.session import Session
from svmviz.stage.view import Handout


@dataclass
class Visitor:
    session: Session = field(default_factory=Session)
    language: str = ""  # until their browser or the address has been asked
    route: str = ""  # the page in the address bar
    visits: int = 0  # counts changes of page
    tab: int = 0
    slides: dict[str, str] = field(default_factory=dict)  # the latest on each route
    handouts: list[Handout] = field(default_factory=list)
    upload: tuple[Any, Any] | None = None  # what the dialog has read, under its identity


def visitor() -> Visitor:
    found: Visitor | None = st.session_state.get("visitor")
    if found is None:
        found = st.session_state["visitor"] = Visitor()
    return found


def visitor_language() -> str:
    return (get_script_run_ctx(suppress_warning=True) and visitor().language) or "en"


def presenting() -> bool:
    return st.query_params.get("present") == "1"
