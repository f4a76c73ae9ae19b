"""What every estimator shares: a status that warns, and pickles that outlive new parameters."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, ClassVar

from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning

from svmviz.solvers.traces import Status

WORST_FIRST: tuple[Status, ...] = ("diverged", "not_separable", "step_limit", "converged")
STANDARDISE = "Standardise the features, as StandardScaler does"

_is_quiet = ContextVar("is_quiet", default=False)


@contextmanager
def quietly() -> Iterator[None]:
    """For a caller that shows `status_` itself. Unlike a filter, it leaves other threads alone."""
    token = _is_quiet.set(True)
    try:
        yield
    finally:
        _is_quiet.reset(token)


class Estimator(BaseEstimator):
    _cures: ClassVar[Mapping[Status, str]]

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(vars(type(self)()) | state)

    def _conclude(self, traces: Sequence[Any]) -> None:
        """Keep one trace or a tuple of them, and the worst of their statuses."""
        self.trace_: Any = traces[0] if len(traces) == 1 else tuple(traces)
        self.status_: Status = min({trace.status for trace in traces}, key=WORST_FIRST.index)
        if self.status_ != "converged":
            cure = self._cures[self.status_]
            self._warn(f"ended with status_ {self.status_!r}. {cure}", ConvergenceWarning, 4)

    def _warn(self, message: str, category: type[Warning], stacklevel: int) -> None:
        if not _is_quiet.get():
            warnings.warn(f"{type(self).__name__} {message}", category, stacklevel)
