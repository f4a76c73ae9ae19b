"""Caches that several visitors can use at once."""

import functools
import threading
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from typing import Any, TypeVar
from weakref import WeakValueDictionary

T = TypeVar("T")


class cached_property(functools.cached_property[T]):  # noqa: TID251
    """Python 3.11's has one lock for all instances of a class. Later versions have none."""

    def __init__(self, func: Callable[[Any], T]) -> None:
        super().__init__(func)
        self.lock = nullcontext()


class Answers:
    """Each is worked out once, however many ask for it at the same moment."""

    def __init__(self) -> None:
        self._known: dict[str, Any] = {}
        self._lock = threading.RLock()

    def __contains__(self, question: str) -> bool:
        return question in self._known

    def to(self, question: str, work: Callable[[], T]) -> T:
        if question not in self:
            with self._lock:
                if question not in self:
                    self._known[question] = work()
        answer: T = self._known[question]
        return answer


class Commons:
    """Values that nobody changes, each made once for all who ask by the same key.

    A value stays while somebody uses it. Of those that are weighed, the latest `room` bytes stay
    anyway, for the visitors still to come.
    """

    def __init__(self, room: int = 0) -> None:
        self._room, self._lock = room, threading.Lock()
        self._makers: WeakValueDictionary[Hashable, threading.Lock] = WeakValueDictionary()
        self._in_use: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
        self._kept: dict[Hashable, tuple[Any, int]] = {}

    def get(
        self, key: Hashable, make: Callable[[], T], weigh: Callable[[T], int] | None = None
    ) -> T:
        with self._lock:
            maker = self._makers.setdefault(key, threading.Lock())
        with maker:
            value: T | None = self._in_use.get(key)
            if value is None:
                value = self._in_use[key] = make()
            if weigh and self._room:
                self._keep(key, self._kept.get(key) or (value, weigh(value)))
        return value

    def _keep(self, key: Hashable, entry: tuple[Any, int]) -> None:
        with self._lock:
            self._kept.pop(key, None)
            if entry[1] <= self._room:
                self._kept[key] = entry
            while sum(weight for _value, weight in self._kept.values()) > self._room:
                del self._kept[next(iter(self._kept))]
