"""A widget for each kind of setting, drawn from its declaration."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from svmviz.analysis.numbers import number
from svmviz.core import settings as s
from svmviz.core.setting import Choice, Count, Number, Setting, Text, Toggle
from svmviz.locale import _, language
from svmviz.ui.state import Board, visitor
from svmviz.ui.text import html

KERNEL_SETTINGS: dict[str, tuple[Setting[Any], ...]] = {
    "linear": (),
    "poly": (s.GAMMA, s.DEGREE, s.COEF0),
    "rbf": (s.GAMMA,),
    "laplacian": (s.GAMMA,),
    "sigmoid": (s.GAMMA, s.COEF0),
}


def heading(text: str) -> None:
    st.html(html('<h2 class="heading">{}</h2>', text))


def controls(board: Board, *settings: Setting[Any], then: Callable[[], None] | None = None) -> None:
    """`then` runs after the visitor has changed one of them."""
    for setting in settings:
        label, bound = _(setting.label), _bind(board, setting, then)
        if isinstance(setting, Toggle):
            st.toggle(label, **bound)
        elif isinstance(setting, Text):
            st.text_input(label, max_chars=setting.longest, **bound)
        elif isinstance(setting, Choice):
            _choice(setting, label, bound)
        elif isinstance(setting, Count) and setting.stops:
            _stops(label, setting.stops, board.settings[setting], bound)
        elif isinstance(setting, Count):
            widget = st.number_input if setting.high > 100 else st.slider
            widget(label, setting.low, setting.high, **bound)
        elif isinstance(setting, Number) and setting.step:
            st.slider(label, setting.low, setting.high, step=setting.step, format="%g", **bound)
        elif isinstance(setting, Number):
            _logarithmic(board, setting, label, bound, then)


def named_choice(
    board: Board, setting: Count, names: Iterable[str], then: Callable[[], None] | None = None
) -> None:
    """A position in a list that only the page knows, such as a data set's features."""
    labels = dict(enumerate(names))
    if board.settings[setting] not in labels:
        board.settings[setting] = 0
    bound = _bind(board, setting, then, variant=str(hash(tuple(labels.values()))))
    st.selectbox(_(setting.label), list(labels), format_func=labels.__getitem__, **bound)


def example_choice(board: Board, shapes: Choice, then: Callable[[], None]) -> None:
    """Blank while the points are the visitor's own."""
    labels = {value: _(text) for value, text in shapes.options.items()}
    bound = _bind(board, shapes, then, blank=board.points.recipe is None)
    own = _("Your own points")
    st.selectbox(_(shapes.label), list(labels), None, labels.__getitem__, placeholder=own, **bound)


def kernel_controls(board: Board, kernel: Choice = s.KERNEL) -> None:
    """The kernel, and those of its parameters that it uses."""
    controls(board, kernel)
    name = board.settings[kernel]
    controls(board, *KERNEL_SETTINGS[name])
    gamma = board.settings[s.GAMMA]
    if name == "rbf":
        st.caption(f"γ = 1/(2σ²), σ = {number((2 * gamma) ** -0.5)}")
    elif name == "laplacian":
        st.caption(f"γ = 1/σ, σ = {number(1 / gamma)}")


def _bind(
    board: Board,
    setting: Setting[Any],
    then: Callable[[], None] | None,
    variant: str = "",
    blank: bool = False,
) -> dict[str, Any]:
    """Widget arguments that tie it to the board, which alone holds the value."""
    # On a new page the browser forgets a widget's value, though Streamlit keeps it under its key.
    key = f"{board.name}-{setting.name}{variant}-{language()}-{visitor().visits}"

    def store() -> None:
        if setting.allows(st.session_state[key]):
            board.settings[setting] = st.session_state[key]
            if then:
                then()

    value = None if blank else board.settings[setting]
    if st.session_state.get(key) != value:
        st.session_state[key] = value
    return {"key": key, "on_change": store, "help": _(setting.help) or None}


def _choice(setting: Choice, label: str, bound: dict[str, Any]) -> None:
    labels = {value: _(text) for value, text in setting.options.items()}
    shown: dict[str, Any] = {**bound, "format_func": labels.__getitem__}
    if len(labels) > 3 or sum(map(len, labels.values())) > 24:
        st.selectbox(label, list(labels), **shown)
    else:
        st.segmented_control(
            label, list(labels), required=True, width="stretch", wrap=False, **shown
        )


def _stops(label: str, stops: Iterable[float], value: float, bound: dict[str, Any]) -> None:
    st.select_slider(label, sorted({value, *stops}), format_func="{:,.10g}".format, **bound)


def _logarithmic(
    board: Board,
    setting: Number,
    label: str,
    bound: dict[str, Any],
    then: Callable[[], None] | None,
) -> None:
    """A slider over 1, 2, 5, 10, …, beside a box for an exact value."""
    decades = range(math.floor(math.log10(setting.low)), math.ceil(math.log10(setting.high)) + 1)
    stops = (float(f"{digit}e{decade}") for decade in decades for digit in (1, 2, 5))
    typed = _bind(board, setting, then, variant="-typed")
    del typed["help"]
    with st.container(horizontal=True, vertical_alignment="bottom", wrap=False):
        _stops(label, filter(setting.allows, stops), board.settings[setting], bound)
        st.number_input(
            _("{name}, exactly").format(name=label),
            setting.low,
            setting.high,
            format="%g",
            width=70,
            label_visibility="collapsed",
            **typed,
        )
