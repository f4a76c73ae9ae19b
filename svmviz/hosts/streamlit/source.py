"""What the dialogs for a visitor's own data share: a file, pasted text, or a saved scene."""

from collections.abc import Callable
from io import BytesIO, StringIO
from typing import TypeVar

import streamlit as st

from svmviz.core import scenes
from svmviz.core.errors import DataError
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.hosts.streamlit.frame import follow_session
from svmviz.hosts.streamlit.text import plain
from svmviz.hosts.streamlit.visitor import visitor
from svmviz.locale import _
from svmviz.reading.source import Source
from svmviz.session import LARGE_WORK

T = TypeVar("T")


def source_dialog(
    formats: str,
    rows: str,
    example: str,
    read: Callable[[Source], T],
    choose: Callable[[T, str], bool],
) -> None:
    """`choose` gets what was read and a key for its widgets. It returns True once it is done."""

    here = visitor()

    def close() -> None:
        here.upload = None
        here.session.asked.pop("upload", None)

    def use(identity: str, source: Source) -> None:
        # Each choice reruns the dialog, and a large file should be read only once.
        if not here.upload or here.upload[0] != identity:
            here.upload = None
            with st.spinner(_("Reading…")), LARGE_WORK:
                here.upload = identity, read(source)
        if choose(here.upload[1], str(hash(identity))):
            close()
            st.rerun()

    @st.dialog(_("Your data"), width="medium", on_dismiss=close)
    def dialog() -> None:
        file_tab, paste_tab = st.tabs([_("Upload a file"), _("Paste")])
        file = file_tab.file_uploader(formats)
        precedence = _("An uploaded file takes precedence. Remove it to use this.")
        pasted = paste_tab.text_area(rows, placeholder=example, height=130, help=precedence)
        try:
            if file and file.name.lower().endswith(".json"):
                scene = scenes.from_json(file.getvalue(), CATALOGUE)
                if st.button(_("Open this scene"), type="primary"):
                    close()
                    here.session.open(scene)
                    follow_session()
                    st.rerun()
            elif file:
                use(file.file_id, BytesIO(file.getvalue()))
            elif pasted.strip():
                use(pasted, StringIO(pasted))
        except DataError as error:
            st.error(plain(str(error)))

    dialog()
