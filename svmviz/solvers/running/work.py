"""Counts a solver's work, so that a caller can bound it without a clock.

The unit is about a nanosecond of a fast processor. Outside `allowing` there is no bound.
"""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

CALL = 500  # kernel values that cost as much as asking NumPy for any at all


@dataclass
class Meter:
    limit: float = math.inf
    per_value: float = 0  # of the kernel
    per_support: float = 0  # what a support vector will cost the caller, who has yet to compute f
    spent: float = 0
    ran_out: bool = False  # something was left undone for want of work

    @property
    def left(self) -> float:
        return max(self.limit - self.spent, 0)

    def affords(self, work: float = 0, values: float = 0, support: float = 0) -> bool:
        is_enough = work + values * self.per_value + support * self.per_support < self.left
        self.ran_out |= not is_enough
        return is_enough

    def spend(self, work: float = 0, values: float = 0) -> None:
        self.spent += work + (values and values + CALL) * self.per_value


_current: ContextVar[Meter | None] = ContextVar("meter", default=None)


def meter() -> Meter:
    return _current.get() or Meter()


@contextmanager
def allowing(work: float, per_value: float = 0, per_support: float = 0) -> Iterator[Meter]:
    """At most this much, and no more than an outer allowance has left, which pays for it."""
    outer = meter()
    inner = Meter(min(work, outer.left), per_value, per_support)
    token = _current.set(inner)
    try:
        yield inner
    finally:
        _current.reset(token)
        outer.spent += inner.spent
        outer.ran_out |= inner.ran_out


def portion(share: float) -> AbstractContextManager[Meter]:
    """A share of what is left, at the same prices."""
    outer = meter()
    return allowing(share * outer.left, outer.per_value, outer.per_support)


def smo_step(n: int) -> int:
    """Python's overhead and a few passes over the multipliers, without the kernel's columns."""
    return 32_000 + 12 * n


def lockstep(entries: int) -> int:
    """One step of many machines at once, which have so many points in all."""
    return 150_000 + 25 * entries


def newton_step(n: int, rank: int) -> float:
    """Likewise, and then products with the n × rank features, and their rank × rank system."""
    return 150_000 + n * (50 + 4 * rank + rank**2 / 20)
