"""The dialog for a visitor's own sentences."""

from io import BytesIO, StringIO

import streamlit as st

from svmviz.core.errors import DataError
from svmviz.core.sentences import Sentences
from svmviz.hosts.streamlit.allowance import ALLOWANCE
from svmviz.hosts.streamlit.source import SMALL_BYTES, Upload, pick_classes, source_dialog
from svmviz.hosts.streamlit.text import plain
from svmviz.locale import _
from svmviz.reading import json_tables, read_table
from svmviz.reading.sentences import read_sentences
from svmviz.session import Session

PREVIEW_ROWS = 50
OPENING = 1000  # enough to tell JSON


def sentences_dialog(session: Session) -> None:
    source_dialog(
        _("CSV or other text, xlsx, or a saved scene"),
        _("A sentence on each line, with its label before or after it"),
        _("spam, Win a prize today\nham, See you at lunch"),
        lambda upload: _choose_from(session, upload),
        _editable(session),
    )


def _editable(session: Session) -> str:
    """The sentences in use: as they were typed, if this visit still knows that."""
    packed = str(session.scene().settings.get("sentences", ""))
    text: str = st.session_state.get("typed", {}).get(packed, packed)
    return text if len(text) <= SMALL_BYTES else ""


def _read(source: BytesIO | StringIO) -> Sentences:
    opening = source.read(OPENING)
    if json_tables.recognises(
        opening if isinstance(opening, str) else opening.decode("utf-8-sig", "ignore")
    ):
        read_table(source)  # which tells a scene by its content
    return read_sentences(source)


def _choose_from(session: Session, upload: Upload) -> bool:
    sentences = upload.read(_read)
    columns = {_("Label"): sentences.labels, _("Sentence"): sentences.texts}
    preview = {name: cells[:PREVIEW_ROWS] for name, cells in columns.items()}
    st.dataframe(preview, height=180, alt=_("The first rows of your data"))
    classes = sentences.classes
    if len(classes) == 1:
        message = _("Every sentence has the label “{label}”. Add some with another.")
        raise DataError(message.format(label=classes[0]))
    chosen = pick_classes(_("Classes"), classes, classes[:2], upload.key, most=2)
    kept, notes = sentences.of(chosen), list(sentences.notes)
    if left_out := len(sentences.texts) - len(kept.texts):
        notes.append(_("Rows of other classes, left out: {count:,}.").format(count=left_out))
    for note in notes:
        st.caption(plain(note))
    label = _("Use these sentences ({count:,})").format(count=len(kept.texts))
    if done := st.button(label, type="primary", disabled=len(chosen) < 2):
        packed = kept.packed()
        ALLOWANCE.use_sentences(session, packed)
        if isinstance(upload.content, str):
            st.session_state["typed"] = {packed: upload.content}
    return done
