"""The stage as Streamlit components.

A component's inline script is sent again whenever its data changes. So the stage's code is a
component of its own, with no data, and the ones that carry data only call into web/host.js.
"""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

import streamlit as st

from svmviz.hosts.streamlit.visitor import visitor
from svmviz.stage.bundle import bundled, script
from svmviz.stage.view import Afterword

HOST = Path(__file__).with_name("web") / "host.js"
_CALL = """export default async (component) => {{
  await customElements.whenDefined("svm-stage");
  await window.svmviz.{}(component);
}};"""
_is_code_served = False


@cache
def code() -> str:
    """In a block, since `window.svmviz` outlasts a component that is loaded again."""
    return f"if (!window.svmviz) {{{script()}\nwindow.svmviz = {bundled(HOST)}.host(svmviz);}}"


def serve_code() -> str:
    """The name of a file that the caller serves `code()` as, so that no session need send it."""
    global _is_code_served
    _is_code_served = True
    return f"svmviz.{hashlib.sha256(code().encode()).hexdigest()[:12]}.js"


@st.cache_resource(show_spinner=False)
def _components() -> dict[str, Any]:
    def define(name: str, call: str, html: str | None = None) -> Any:
        return st.components.v2.component(f"svm_{name}", html=html, js=_CALL.format(call))

    fetch = 'await import(new URL("./static/js/{}", document.baseURI));'
    loader = fetch.format(serve_code()) if _is_code_served else code()
    parts = {"stage": "stage", "rows": "attach", "author": "attach", "join": "seat"}
    return {
        "code": st.components.v2.component("svm_code", js=f"{loader}\n{_CALL.format('knocker')}"),
        **{name: define(name, name) for name in ("afterword", "panels")},
        **{
            name: define(name, call, f"<svm-{name} data-part></svm-{name}>")
            for name, call in parts.items()
        },
    }


def load_stage() -> None:
    _components()["code"](key="stage-code", on_knock_change=lambda: None)


def stage_message() -> Any:
    """The stage's latest message. Reading it twice does no harm, so no callback is needed."""
    return st.session_state.get("stage", {}).get("queue")


def seat_message() -> Any:
    return st.session_state.get("seat", {}).get("call")


def new_request(part: str, name: str = "asked") -> Any:
    """What the browser has asked of this part since this was last called, if anything."""
    asked, answered = st.session_state.get(f"stage-{part}", {}).get(name), visitor().answered
    is_new, answered[part, name] = asked != answered.get((part, name)), asked
    return asked if is_new else None


def show_stage(packed: bytes) -> None:
    _components()["stage"](key="stage", data=packed, on_queue_change=lambda: None)


def show_afterword(afterword: Afterword | None) -> None:
    # The browser is not handed the same data twice, so the answer names its request.
    here = visitor()
    data = {"afterword": afterword, "asked": here.answered.get(("afterword", "asked"))}
    _components()["afterword"](
        key="stage-afterword",
        data=data | {"room": here.room},
        on_asked_change=lambda: None,
        on_room_change=lambda: None,
    )


def show_seat(packed: bytes) -> None:
    _components()["join"](key="seat", data=packed, on_call_change=lambda: None)


def show_panel_stamp(stamp: str, version: str, row: int | None) -> None:
    data = {"stamp": stamp, "marked": {"version": version, "row": row}}
    _components()["panels"](key="stage-panels", data=data, on_asked_change=lambda: None)


def show_editor() -> None:
    _components()["author"](key="stage-author")


def show_rows() -> None:
    _components()["rows"](key="stage-rows")
