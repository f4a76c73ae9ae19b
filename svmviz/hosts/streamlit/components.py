"""The stage as Streamlit components.

A component's inline script is sent again whenever its data changes. So the stage's code is a
component of its own, with no data, and the ones that carry data are a few lines each.
"""

from pathlib import Path
from typing import Any

import streamlit as st

from svmviz.stage.bundle import script
from svmviz.stage.view import Afterword, View

_THEME_SWITCH = Path(__file__).with_name("theme_switch.js").read_text(encoding="utf-8")
# A new session ignores a fragment that it has not drawn, so an unanswered queue knocks here.
# The knock waits, or Streamlit would send it with the queue's message, as that fragment's.
_CODE = """
window.svmviz ??= svmviz;
export default ({ setStateValue }) => {
  window.svmviz.tabQueue.knock = () => setTimeout(() => setStateValue("knock", Date.now()), 200);
};
"""
_CALL = """
export default async ({{ parentElement, data, setStateValue }}) => {{
  await customElements.whenDefined("svm-stage");
  const [queue, element] = [window.svmviz.tabQueue, parentElement.querySelector("[data-part]")];
  await queue.shelf.loaded;
  {};
}};
"""
_STAGE = """queue.send = (message) => setStateValue("queue", message);
  document.documentElement.lang = data.language;
  queue.receive(data);
  element?.attach(queue)"""


@st.cache_resource(show_spinner=False)
def _components() -> dict[str, Any]:
    define = st.components.v2.component
    return {
        "code": define("svm_code", js=script() + _THEME_SWITCH + _CODE),
        "stage": define(
            "svm_stage", html="<svm-stage data-part></svm-stage>", js=_CALL.format(_STAGE)
        ),
        "afterword": define("svm_afterword", js=_CALL.format("queue.receiveAfterword(data)")),
        **{
            part: define(
                f"svm_{part}",
                html=f"<svm-{part} data-part></svm-{part}>",
                js=_CALL.format("element?.attach(queue)"),
            )
            for part in ("rows", "author")
        },
    }


def load_stage() -> None:
    _components()["code"](key="stage-code", on_knock_change=lambda: None)


def stage_message() -> Any:
    """The stage's latest message. Reading it twice does no harm, so no callback is needed."""
    return st.session_state.get("stage", {}).get("queue")


def show_stage(view: View) -> None:
    _components()["stage"](key="stage", data=view, on_queue_change=lambda: None)


def show_afterword(afterword: Afterword) -> None:
    _components()["afterword"](key="stage-afterword", data=afterword)


def show_editor() -> None:
    _components()["author"](key="stage-author")


def show_rows() -> None:
    _components()["rows"](key="stage-rows")
