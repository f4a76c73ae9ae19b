"""What the dialogs for a visitor's own data share: a file, pasted text, or a saved scene."""

import gc
import json
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from svmviz.core import limits, scenes
from svmviz.core.errors import DataError
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.hosts.streamlit.frame import follow_session
from svmviz.hosts.streamlit.text import plain
from svmviz.hosts.streamlit.visitor import Visitor, visitor
from svmviz.locale import _
from svmviz.reading import SceneNotTable, matlab, workbook
from svmviz.reading.arrow import pa
from svmviz.session.fits import LARGE_WORK

T = TypeVar("T")
STYLE = Path(__file__).with_name("source.css").read_text(encoding="utf-8")
SMALL_BYTES = 250_000
# A small workbook may unpack to a large one, so these wait too, but only for each other.
SMALL_ARCHIVES = threading.Lock()

# Arrow's own allocator keeps what a finished thread has freed, and each run is a new thread.
pa.set_memory_pool(pa.system_memory_pool())


@dataclass(frozen=True)
class Upload:
    key: str  # differs for each content, so that its widgets start afresh
    content: bytes | str

    def read(self, reader: Callable[..., T], *choices: Any) -> T:
        """Each choice reruns the dialog, so the latest reading is kept."""
        here, content = visitor(), self.content
        if not here.upload or here.upload[0] != (self.key, choices):
            here.upload = None
            source = BytesIO(content) if isinstance(content, bytes) else StringIO(content)
            with st.spinner(_("Reading…")), self._lock():
                here.upload = (self.key, choices), reader(source, *choices)
        found: T = here.upload[1]
        return found

    def _lock(self) -> AbstractContextManager[Any]:
        content = self.content
        if len(content) > SMALL_BYTES:
            return LARGE_WORK
        packed = isinstance(content, bytes) and (
            workbook.recognises(content) or matlab.recognises(content)
        )
        return SMALL_ARCHIVES if packed else nullcontext()


def source_dialog(
    formats: str, rows: str, example: str, choose: Callable[[Upload], bool], text: str = ""
) -> None:
    """`choose` returns True once it has used the upload. It raises `SceneNotTable` for a scene."""
    # The browser remembers a widget's value by its key, so each opening has keys of its own.
    opening = st.session_state.get("openings", 0)
    close = partial(_close, visitor(), opening)

    @st.dialog(_("Your data"), width="medium", on_dismiss=close)
    def dialog() -> None:
        _translate_streamlit()
        tabs = [_("Upload a file"), _("Paste")]
        file_tab, paste_tab = st.tabs(tabs, default=tabs[bool(text)])
        file = file_tab.file_uploader(formats, key=f"own-file{opening}")
        precedence = _("An uploaded file takes precedence. Remove it to use this.")
        pasted = paste_tab.text_area(
            rows, text, height=130, key=f"pasted{opening}", help=precedence, placeholder=example
        )
        if not file and not pasted.strip():
            visitor().upload = None
            return
        upload = (
            Upload(file.file_id, file.getvalue()) if file else Upload(str(hash(pasted)), pasted)
        )
        try:
            done = _offer(upload, choose)
        except DataError as error:
            st.error(plain(str(error)))
            return
        if done:
            del file, upload
            close()
            follow_session()
            st.rerun()

    dialog()


def pick_classes(
    title: str, classes: Sequence[T], default: Sequence[T], key: str, most: int | None = None
) -> list[T]:
    # Streamlit's own limit, placeholder and "Select all" speak only English.
    chosen = st.multiselect(
        title, classes, default, key=key, placeholder=_("Choose a class"), select_all=False
    )
    if most and len(chosen) > most:
        raise DataError(_("Choose at most {limit} classes.").format(limit=most))
    return chosen


def _offer(upload: Upload, choose: Callable[[Upload], bool]) -> bool:
    try:
        return choose(upload)
    except SceneNotTable:
        content = upload.content
    scene = scenes.from_json(content if isinstance(content, bytes) else content.encode(), CATALOGUE)
    if done := st.button(_("Open this scene"), type="primary"):
        visitor().session.open(scene)
    return done


def _close(here: Visitor, opening: int) -> None:
    here.upload = None
    here.session.dismiss("upload")
    # Streamlit would keep the file until the visitor leaves.
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_session_files(context.session_id)
    # Last, because a newer run may stop this one wherever it reads the session's state.
    st.session_state["openings"] = opening + 1
    file = st.session_state.pop(f"own-file{opening}", None)
    if isinstance(file, UploadedFile) and file.size > SMALL_BYTES:
        file.close()
        gc.collect()
        pa.system_memory_pool().release_unused()


def _translate_streamlit() -> None:
    """Its uploader and text box have words of their own, which source.css replaces with these."""
    size = {"limit": limits.FILE_BYTES // limits.MEGABYTE}
    words = {
        "choose": _("Choose a file"),
        "limit": _("or drop one here, of up to {limit} MB").format(**size),
        "drop": _("Drop the file here"),
        "refused": _("The file could not be uploaded. The limit is {limit} MB.").format(**size),
        "apply": _("Click outside the box to read it"),
    }
    variables = "".join(
        f"--say-{name}: {json.dumps(text, ensure_ascii=False)};" for name, text in words.items()
    )
    st.html(f"<style>:root {{{variables}}}{STYLE}</style>")
