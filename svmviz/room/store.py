"""Where rooms are kept: in this process, or in Redis for several copies.

A room is a few tables of strings. One entry is its head, which every write has to have seen, so no
answer can slip in after Close. A room expires unless its head is written.
"""

import threading
import time
from collections.abc import Callable, Mapping
from typing import Protocol

from svmviz.core import limits

Tables = Mapping[str, Mapping[str, str]]
HEAD = ("room", "head")  # its table, and its key


class Unreachable(Exception):
    """The store cannot be used just now. The message is for a visitor."""


class Store(Protocol):
    def get(self, code: str, table: str, key: str) -> str | None: ...

    def table(self, code: str, table: str) -> dict[str, str]: ...

    def size(self, code: str, table: str) -> int: ...

    def put(self, code: str, tables: Tables, head: str | None, afresh: bool = False) -> bool:
        """All of these entries, if the head is still this. `afresh` drops all others."""


class MemoryStore:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._rooms: dict[str, tuple[float, dict[str, dict[str, str]]]] = {}  # and their expiry
        self._clock, self._lock = clock, threading.RLock()

    def _table(self, code: str, table: str) -> dict[str, str]:
        expiry, tables = self._rooms.get(code, (0, {}))
        return tables.get(table, {}) if expiry > self._clock() else {}

    def get(self, code: str, table: str, key: str) -> str | None:
        return self._table(code, table).get(key)

    def table(self, code: str, table: str) -> dict[str, str]:
        with self._lock:
            return dict(self._table(code, table))

    def size(self, code: str, table: str) -> int:
        return len(self._table(code, table))

    def put(self, code: str, tables: Tables, head: str | None, afresh: bool = False) -> bool:
        with self._lock:
            if self.get(code, *HEAD) != head:
                return False
            now = self._clock()
            expiry, kept = (0, {}) if afresh else self._rooms.get(code, (0, {}))
            for name, entries in tables.items():
                kept.setdefault(name, {}).update(entries)
            self._rooms[code] = now + limits.ROOM_SECONDS if HEAD[0] in tables else expiry, kept
            self._rooms = {code: room for code, room in self._rooms.items() if room[0] > now}
            return True
