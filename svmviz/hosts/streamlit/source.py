"""What the dialogs for a visitor's own data share: a file, pasted text, or a saved scene."""

import gc
import json
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial
from io import BytesIO, StringIO
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import DeletedFile, UploadedFile

from svmviz.core import limits, scenes
from svmviz.core.errors import DataError
from svmviz.core.sentences import Sentences
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.hosts.streamlit.allowance import ALLOWANCE, BUSY
from svmviz.hosts.streamlit.frame import follow_session
from svmviz.hosts.streamlit.text import plain
from svmviz.hosts.streamlit.visitor import Visitor, forget_upload, visitor
from svmviz.locale import _
from svmviz.reading import SceneNotTable, Table, matlab, workbook
from svmviz.reading.arrow import pa
from svmviz.session.fits import LARGE_WORK

T = TypeVar("T")
Read = TypeVar("Read", Table, Sentences)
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
    drop: Callable[[], None]

    def read(self, reader: Callable[..., Read], *choices: Any) -> Read:
        """Each choice reruns the dialog, so the latest reading is kept."""
        here, content = visitor(), self.content
        kept = here.upload
        if not kept or kept[0] != (self.key, choices):
            here.upload = kept = None
            ALLOWANCE.hold(here.session, 2 * len(content), self.drop)
            source = BytesIO(content) if isinstance(content, bytes) else StringIO(content)
            with st.spinner(_("Reading…")), self._lock():
                found = reader(source, *choices)
                here.upload = kept = (self.key, choices), (found, _size(found))
        found, size = kept[1]
        ALLOWANCE.hold(here.session, len(content) + size, self.drop)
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
        stored = st.session_state.get(f"own-file{opening}")
        if not file and not pasted.strip():
            visitor().upload = None
            ALLOWANCE.release(visitor().session)
            if isinstance(stored, DeletedFile) and "own-files" in st.session_state:
                st.error(_(BUSY))
            return
        drop = _dropper(file and stored)
        upload = (
            Upload(file.file_id, file.getvalue(), drop)
            if file
            else Upload(str(hash(pasted)), pasted, drop)
        )
        try:
            done = _offer(upload, choose)
        except DataError as error:
            st.container(key="own-error").error(plain(str(error)))
            return
        if done:
            del file, stored, upload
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


def _size(found: Table | Sentences) -> int:
    if isinstance(found, Table):
        return int(found.data.memory_usage(deep=True).sum())
    return sum(map(sys.getsizeof, found.texts))


def _dropper(file: UploadedFile | None) -> Callable[[], None]:
    """Frees this visitor's upload from any thread, and does not keep them from leaving."""
    context, owner = get_script_run_ctx(), weakref.ref(visitor())
    remove = context and partial(context.uploaded_file_mgr.remove_session_files, context.session_id)
    # Streamlit's state has the file of this run and of the one before.
    copies = st.session_state.setdefault("own-files", weakref.WeakSet())
    copies.update([file] if file else [])

    def drop() -> None:
        if here := owner():
            here.upload = None
        if remove:
            remove()
        for copy in list(copies):
            if not copy.closed:
                copy.truncate(0)

    return drop


def _close(here: Visitor, opening: int) -> None:
    here.session.dismiss("upload")
    forget_upload(here)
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
