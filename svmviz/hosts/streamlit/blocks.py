"""Draws a panel's blocks."""

import base64
from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO
from typing import Any

import numpy as np
import streamlit as st
from PIL import Image

from svmviz.arrays import Floats
from svmviz.core.changes import Set
from svmviz.core.setting_kinds import Setting
from svmviz.experiments.panels import blocks as b
from svmviz.hosts.streamlit.components import show_rows
from svmviz.hosts.streamlit.text import html, plain
from svmviz.hosts.streamlit.visitor import visitor
from svmviz.locale import _

PROSE: dict[str, Callable[[str], object]] = {
    "markdown": lambda text: st.markdown(text),
    "caption": lambda text: st.caption(text),
    "latex": lambda text: st.latex(text),
    "warning": lambda text: st.warning(plain(text)),
    "subtitle": lambda text: st.html(html('<h2 class="subtitle">{}</h2>', text)),
    "code": lambda text: st.code(text, line_numbers=True),
}


def draw(blocks: Iterable[b.Block]) -> None:
    for block in blocks:
        match block:
            case b.Prose(kind, text):
                PROSE[kind](text)
            case b.Finding(text, tone):
                template = '<p class="verdict {}" data-testid="svm-finding">{}</p>'
                st.html(html(template, tone, text))
            case b.Figures(rows, corner):
                _figures(rows, corner)
            case b.Chart(figure, description):
                config = {"displayModeBar": False}
                st.plotly_chart(figure, config=config, alt=description, key=f"chart-{description}")
            case b.Sheet(table, description, marks_points, precise):
                ticks: dict[str, Any] = {"on_select": "rerun", "selection_mode": "single-row"}
                extras: dict[str, Any] = ticks | {"key": _selection_key()} if marks_points else {}
                st.dataframe(
                    table,
                    alt=description,
                    hide_index=isinstance(table, Mapping),  # bare columns have none of their own
                    column_config=dict.fromkeys(
                        precise, st.column_config.NumberColumn(format="%.4g")
                    ),
                    **extras,
                )
            case b.Gallery(pictures):
                template = '<figure><img src="{}" alt=""><figcaption>{}</figcaption></figure>'
                figures = "".join(html(template, _png(ink), caption) for ink, caption in pictures)
                st.html(f'<div class="gallery">{figures}</div>')
            case b.Field(setting, options):
                _field(setting, options)
            case b.TypedPoints():
                show_rows()
            case b.Columns(parts, widths, boxed):
                columns = st.columns(widths or len(parts), gap="small" if boxed else "medium")
                for part, column in zip(parts, columns, strict=False):
                    with column.container(border=boxed, height="stretch" if boxed else "content"):
                        draw(part)


def marked_row() -> int | None:
    rows = st.session_state.get(_selection_key(), {}).get("selection", {}).get("rows")
    return rows[0] if rows else None


def _selection_key() -> str:
    return f"rows-{visitor().session.board.now.version}"


def _field(setting: Setting[Any], options: Sequence[str]) -> None:
    """A value that is put into a widget's state is lost if the run is cut short. So when the
    session's changes by another way, such as Undo, a new widget starts from it."""
    session = visitor().session
    value, at = session.result().settings[setting], session.place.at
    # On a new page the browser forgets a widget's value, though Streamlit keeps it under its key.
    name = f"field-{setting.name}-{visitor().visits}-{hash(tuple(options))}"
    if options:
        picked = set(value.split("\n"))
        value = [option for option in options if option in picked]
    generation, start = st.session_state.get(name, (0, value))
    held = st.session_state.get(f"{name}-{generation}", start)
    if set(held) != set(value) if options else held != value:
        generation, start = generation + 1, value
    st.session_state[name], key = (generation, start), f"{name}-{generation}"

    def report() -> None:
        typed: Any = st.session_state.get(key)
        if setting.allows(typed := "\n".join(typed) if options else typed):
            session.apply(Set({setting.name: typed}, at=at))

    label, (widget, details) = _(setting.label), setting.widget()
    if options:
        words: dict[str, Any] = {"placeholder": _("Choose a column"), "select_all": False}
        st.multiselect(label, options, start, key=key, on_change=report, **words)
    elif widget == "text":
        st.text_input(label, start, max_chars=details["longest"], key=key, on_change=report)
    else:
        low, *_between, high = details["stops"]
        style = "%d" if details.get("whole") else "%g"
        st.number_input(label, low, high, start, format=style, key=key, on_change=report)


def _figures(rows: Mapping[str, Mapping[str, str]], corner: str) -> None:
    headings = dict.fromkeys(heading for row in rows.values() for heading in row)
    head = "".join(html('<th scope="col">{}</th>', heading) for heading in headings)
    body = "".join(
        html('<tr><th scope="row">{}</th>', name)
        + "".join(html("<td>{}</td>", row.get(heading, "")) for heading in headings)
        + "</tr>"
        for name, row in rows.items()
    )
    first = html("<td>{}</td>", corner)
    st.html(
        f'<div class="figures" tabindex="0"><table><thead><tr>{first}{head}</tr></thead>'
        f"<tbody>{body}</tbody></table></div>"
    )


def _png(ink: Floats) -> str:
    file = BytesIO()
    Image.fromarray((255 * (1 - ink)).astype(np.uint8)).save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
