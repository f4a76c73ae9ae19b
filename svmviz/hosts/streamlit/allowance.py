"""The memory that all visitors' large uploads share. One that finds no room is refused."""

import asyncio
import threading
import time
from collections.abc import Callable
from typing import NamedTuple
from weakref import WeakKeyDictionary, WeakSet

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.locale import N_, _
from svmviz.session import Session
from svmviz.session.fits import LONG_TEXT

DIALOG_BYTES = 120 * limits.MEGABYTE  # three of the largest files, and what is read from them
SLIGHT_BYTES = limits.MEGABYTE // 2  # always has room
IDLE_SECONDS = 120  # after which an open dialog gives way to one that needs its room
TEXT_CHARACTERS = 3 * limits.SENTENCE_CHARACTERS  # each takes about 12 bytes, with its fit
LARGE_BYTES, LARGE_AT_ONCE = 2 * limits.MEGABYTE, 2  # of files on their way in
STALLED_SECONDS = 15  # after which a phone that has gone to sleep gives up its turn
BUSY = N_(
    "The server is busy with other large files, and has no room for yours. Choose it again in a "
    "few minutes, or use a smaller one."
)


class _Held(NamedTuple):
    size: int
    used: float
    drop: Callable[[], None]


class Allowance:
    """Sessions are held weakly, so a visitor who has left takes no room."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._dialogs: WeakKeyDictionary[Session, _Held] = WeakKeyDictionary()
        self._readers: WeakSet[Session] = WeakSet()
        self._lock, self._clock = threading.Lock(), clock

    def hold(self, owner: Session, size: int, drop: Callable[[], None]) -> None:
        """`drop` frees the upload, if it is refused now or has to give way later."""
        with self._lock:
            dialogs, now = self._dialogs, self._clock()
            dialogs.pop(owner, None)
            if size <= SLIGHT_BYTES:
                return
            # Alone, any file within the limits has room.
            while dialogs and size + sum(one.size for one in dialogs.values()) > DIALOG_BYTES:
                other, idlest = min(dialogs.items(), key=lambda item: item[1].used)
                if now - idlest.used < IDLE_SECONDS:
                    drop()
                    raise DataError(_(BUSY))
                dialogs.pop(other).drop()
            dialogs[owner] = _Held(size, now, drop)

    def release(self, owner: Session) -> None:
        with self._lock:
            self._dialogs.pop(owner, None)

    def use_sentences(self, owner: Session, packed: str) -> None:
        self.use_text(owner, packed, lambda: owner.set(sentences=packed))

    def use_text(self, owner: Session, packed: str, put: Callable[[], None]) -> None:
        """A text stays on its board, with its fit, until the visitor replaces it or leaves."""
        with owner.lock, self._lock:  # in this order, so that nobody waits behind the owner's fit
            if len(packed) > LONG_TEXT:
                others = sum(_characters(one) for one in self._readers if one is not owner)
                if others + len(packed) > TEXT_CHARACTERS:
                    raise DataError(_(BUSY))
                self._readers.add(owner)
            put()


def _characters(session: Session) -> int:
    boards = session.work.boards.values()
    values = (value for board in boards for value in board.now.settings.values())
    return sum(len(value) for value in values if isinstance(value, str) and len(value) > LONG_TEXT)


class UploadsInTurn:
    """Streamlit holds a file several times over while it arrives, before a dialog can refuse it."""

    def __init__(self, app: ASGIApp) -> None:
        self._app, self._turns = app, asyncio.Semaphore(LARGE_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        size = Headers(scope=scope).get("Content-Length", "") if scope["type"] == "http" else ""
        if not (size.isdecimal() and int(size) > LARGE_BYTES):
            await self._app(scope, receive, send)
            return

        async def unless_stalled() -> Message:
            try:
                return await asyncio.wait_for(receive(), STALLED_SECONDS)
            except TimeoutError:
                return {"type": "http.disconnect"}

        async with self._turns:
            await self._app(scope, unless_stalled, send)


ALLOWANCE = Allowance()
