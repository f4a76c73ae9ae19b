"""Short work runs one piece at a time, the most urgent first.

Python runs one thread at a time, so edits that overlap would all finish as late as the last. In
line, each finishes as early as it can, and a new boundary goes ahead of another visitor's panels.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

LONGEST_SLOT = 0.05  # seconds; longer work carries on beside the next


class Scheduler:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: set[tuple[float, int]] = set()
        self._latest: tuple[float, int] | None = None
        self._free_at = 0.0

    @contextmanager
    def slot(self, patience: float = 0) -> Iterator[None]:
        """Work that comes within `patience` seconds may go first."""
        ticket = (time.monotonic() + patience, threading.get_ident())
        with self._changed:
            self._waiting.add(ticket)
            while (rest := self._free_at - time.monotonic()) > 0 or ticket != min(self._waiting):
                self._changed.wait(rest if rest > 0 else LONGEST_SLOT)
            self._waiting.remove(ticket)
            self._latest, self._free_at = ticket, time.monotonic() + LONGEST_SLOT
        try:
            yield
        finally:
            with self._changed:
                if self._latest == ticket:
                    self._free_at = 0
                    self._changed.notify_all()


SCHEDULER = Scheduler()
