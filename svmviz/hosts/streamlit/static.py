"""Compresses each of the browser's scripts once, and keeps it. Streamlit leaves that to a proxy."""

import gzip
from collections.abc import Callable
from functools import partial
from pathlib import Path

import streamlit
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from svmviz.caching import Answers
from svmviz.hosts.streamlit.components import code, serve_code

FOLDER = Path(streamlit.__file__).with_name("static") / "static"
TYPES = {".js": "text/javascript", ".css": "text/css"}
# A file's name holds its hash.
KEPT = {"Cache-Control": "public, immutable, max-age=31536000", "Vary": "Accept-Encoding"}
# Streamlit asks for a space in its icon font, to load all 375 kB of it before the first picture.
# An icon is written as its name, so with this range the font waits until a dialog shows one.
ICON_FONT = b"@font-face{font-family:Material Symbols Rounded;"
NAMES_ONLY = b"unicode-range:U+30-7A;"


def _read(path: Path) -> bytes:
    return path.read_bytes().replace(ICON_FONT, ICON_FONT + NAMES_ONLY)


class CompressedFiles:
    def __init__(self, app: ASGIApp) -> None:
        files = (path for path in FOLDER.glob("*/*") if path.suffix in TYPES)
        self._app, self._packed = app, Answers()
        self._readers: dict[str, Callable[[], bytes]] = {
            path.relative_to(FOLDER).as_posix(): partial(_read, path) for path in files
        }
        self._readers[f"js/{serve_code()}"] = code().encode

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        name = scope.get("path", "").rpartition("/static/")[2]
        if scope.get("method") != "GET" or name not in self._readers:
            await self._app(scope, receive, send)
            return
        read, headers = self._readers[name], KEPT
        if "gzip" in Headers(scope=scope).get("Accept-Encoding", ""):
            headers = KEPT | {"Content-Encoding": "gzip"}
            body = await run_in_threadpool(self._packed.to, name, lambda: gzip.compress(read(), 6))
        else:
            body = await run_in_threadpool(read)
        await Response(body, 200, headers, TYPES[Path(name).suffix])(scope, receive, send)
