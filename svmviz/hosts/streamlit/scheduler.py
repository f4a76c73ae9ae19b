"""Short work runs one piece at a time, the most urgent first.

Python runs one thread at a time, so edits that overlap would all finish as late as the last. In
line, each finishes as early as it can, and a new boundary goes ahead of another visitor's panels.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_SLOT = 0.05  # seconds; longer work carries on beside the next
MEMORY = 2.0  # seconds, over which the load is measured
SHORTEST_REST, LONGEST_REST = 0.15, 4.0  # seconds
# Shares of the time that is spent in slots. Without the shortcut, Streamlit takes as much again.
IDLE, BUSY = 0.12, 0.22


class Scheduler:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: set[tuple[float, int]] = set()
        self._latest: tuple[float, int] | None = None
        self._free_at = 0.0
        self._done: deque[tuple[float, float, str]] = deque(maxlen=500)  # when, how long, whose

    def rest(self, visitor: str) -> float:
        """For how long a hand must be still before work that can wait is worth doing for it."""
        with self._changed:
            since = time.monotonic() - MEMORY
            others = sum(took for end, took, who in self._done if end > since and who != visitor)
        strain = min(max((others / MEMORY - IDLE) / (BUSY - IDLE), 0), 1)
        return SHORTEST_REST + strain * (LONGEST_REST - SHORTEST_REST)

    @contextmanager
    def slot(self, visitor: str, patience: float = 0) -> Iterator[None]:
        """Work that comes within `patience` seconds may go first."""
        ticket = (time.monotonic() + patience, threading.get_ident())
        with self._changed:
            self._waiting.add(ticket)
            while (rest := self._free_at - time.monotonic()) > 0 or ticket != min(self._waiting):
                self._changed.wait(rest if rest > 0 else LONGEST_SLOT)
            self._waiting.remove(ticket)
            start = time.monotonic()
            self._latest, self._free_at = ticket, start + LONGEST_SLOT
        try:
            yield
        finally:
            with self._changed:
                end = time.monotonic()
                self._done.append((end, min(end - start, LONGEST_SLOT), visitor))
                if self._latest == ticket:
                    self._free_at = 0
                    self._changed.notify_all()


SCHEDULER = Scheduler()
