"""A socket of our own for edits and their verdicts, which spares each a run of Streamlit's.

Only serve.py has it. Whenever it cannot answer it closes, and the browser asks Streamlit instead.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from svmviz.hosts.streamlit import answers
from svmviz.hosts.streamlit.scheduler import SCHEDULER
from svmviz.hosts.streamlit.visitor import Visitor, serving
from svmviz.locale import language

PATH = "/_svmviz/shortcut"
# Starlette's own threads are few, and slow fits in all of them would hold up every file.
_THREADS = ThreadPoolExecutor(256, "shortcut")
_INVITED: WeakValueDictionary[str, Visitor] = WeakValueDictionary()
_is_served = False


def invite(here: Visitor) -> bool:
    """The session's token, which only its own browser knows, then lets a message in."""
    _INVITED[here.session.token] = here
    return _is_served


def _edit(here: Visitor, message: dict[str, Any]) -> bytes:
    # Under the lock, a change of language comes wholly before this view or has a later one.
    with SCHEDULER.slot(here.session.token), here.session.lock, serving(here):
        here.session.receive(message)
        if answers.offered_panels(here) != here.panels:
            return answers.packed({"to": "edit", "isDeclined": True})
        return answers.packed({"to": "edit", **answers.answer(here, message)})


def _afterword(here: Visitor, _message: dict[str, Any]) -> bytes:
    with serving(here):
        found = answers.afterword(here.session)
        return answers.packed({"to": "afterword", "afterword": found, "language": language()})


WORK: dict[str, Callable[[Visitor, dict[str, Any]], bytes]] = {
    "edit": _edit,
    "afterword": _afterword,
}


async def _converse(socket: WebSocket) -> None:
    """One edit and one afterword at a time, so that a slow check holds up no edit."""
    loop, working = asyncio.get_running_loop(), set[str]()

    async def reply(request: str, here: Visitor, message: dict[str, Any]) -> None:
        body = await loop.run_in_executor(_THREADS, WORK[request], here, message)
        working.remove(request)
        with suppress(WebSocketDisconnect, RuntimeError):  # the browser has left
            await socket.send_bytes(body)

    async with asyncio.TaskGroup() as replies:
        while message := _read(await socket.receive()):
            if message["request"] in working or message["session"] not in _INVITED:
                return
            working.add(message["request"])
            replies.create_task(reply(message["request"], _INVITED[message["session"]], message))


def _read(event: Any) -> dict[str, Any] | None:
    with suppress(msgspec.DecodeError, RecursionError):
        match message := msgspec.json.decode(event.get("bytes") or b""):
            case {"request": "edit" | "afterword", "session": str()}:
                return dict(message)
    return None


class Shortcut:
    def __init__(self, app: ASGIApp) -> None:
        global _is_served
        self._app, _is_served = app, True

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket" or not scope["path"].endswith(PATH):
            await self._app(scope, receive, send)
            return
        socket = WebSocket(scope, receive, send)
        await socket.accept()
        await _converse(socket)
