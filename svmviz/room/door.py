"""Slows down whoever guesses at codes, and never shuts a hall out of its own room."""

import math
import threading
import time
from collections.abc import Callable

from svmviz.core import limits

MINUTE = 60
MOST_BY_A_VISITOR, MOST_BY_AN_ADDRESS = 5, 300  # different wrong codes, in a minute
MOST_KNOWN = 10_000


class Door:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._lock = clock, threading.Lock()
        self._wrong: dict[str, dict[str, float]] = {}  # by visitor or address: each code, and when
        self._known: dict[tuple[str, str], float] = {}  # an address and a room in use there

    def wait(self, visitor: str, address: str, code: str) -> int:
        """The seconds until this code may be tried. One that has been tried is no new guess."""
        with self._lock:
            now = self._clock()
            if own := self._wait(visitor, MOST_BY_A_VISITOR, code, now):
                return own
            if self._known.get((address, code), -math.inf) > now - limits.ROOM_SECONDS:
                return 0
            if shared := self._wait(address, MOST_BY_AN_ADDRESS, code, now):
                self._note(visitor, code, now)  # or the refusal would be a free "wrong"
            return shared

    def miss(self, visitor: str, address: str, code: str) -> None:
        with self._lock:
            for who in (visitor, address):
                self._note(who, code, self._clock())

    def _wait(self, who: str, most: int, code: str, now: float) -> int:
        wrong = {one: when for one, when in self._wrong.get(who, {}).items() if when > now - MINUTE}
        if code in wrong or len(wrong) < most:
            return 0
        return math.ceil(sorted(wrong.values())[-most] + MINUTE - now)

    def _note(self, who: str, code: str, now: float) -> None:
        recent = dict[str, dict[str, float]]()
        for other, wrong in self._wrong.items():
            if kept := {one: when for one, when in wrong.items() if when > now - MINUTE}:
                recent[other] = kept
        recent.setdefault(who, {}).setdefault(code, now)
        self._wrong = recent

    def admit(self, address: str, code: str) -> None:
        with self._lock:
            self._known.pop((address, code), None)
            self._known[address, code] = self._clock()
            if len(self._known) > MOST_KNOWN:
                del self._known[next(iter(self._known))]
