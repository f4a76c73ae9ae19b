"""What the dialogs for a visitor's own data share: a file, pasted text, or a saved scene."""

from collections.abc import Callable
from io import BytesIO, StringIO
from typing import TypeVar

import streamlit as st

from svmviz.core import scenes
from svmviz.core.errors import DataError
from svmviz.locale import _
from svmviz.reading.source import Source
from svmviz.ui.frame import open_scene
from svmviz.ui.server import turn
from svmviz.ui.state import forget, remembered
from svmviz.ui.text import plain

T = TypeVar("T")


def source_dialog(
    formats: str,
    rows: str,
    example: str,
    read: Callable[[Source], T],
    choose: Callable[[T, str], bool],
) -> None:
    """`choose` gets what was read and a key for its widgets. It returns True once it is done."""

    def use(identity: str, source: Source) -> None:
        # Each choice reruns the dialog, and a large file should be read only once.
        with st.spinner(_("Reading…")), turn(is_large=True):
            content = remembered("upload", identity, lambda: read(source))
        if choose(content, str(hash(identity))):
            forget("upload")
            st.rerun()

    @st.dialog(_("Your data"), width="medium", on_dismiss=lambda: forget("upload"))
    def dialog() -> None:
        file_tab, paste_tab = st.tabs([_("Upload a file"), _("Paste")])
        file = file_tab.file_uploader(formats)
        precedence = _("An uploaded file takes precedence. Remove it to use this.")
        pasted = paste_tab.text_area(rows, placeholder=example, height=130, help=precedence)
        try:
            if file and file.name.lower().endswith(".json"):
                scene = scenes.from_json(file.getvalue())
                if st.button(_("Open this scene"), type="primary"):
                    open_scene(scene)
                    st.rerun()
            elif file:
                use(file.file_id, BytesIO(file.getvalue()))
            elif pasted.strip():
                use(pasted, StringIO(pasted))
        except DataError as error:
            st.error(plain(str(error)))

    dialog()
