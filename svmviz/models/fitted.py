"""An estimator with the problem that it was fitted to: ours or scikit-learn's, measured alike."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.caching import cached_property
from svmviz.models.problem import Problem
from svmviz.solvers.kernels import Kernel

QUICK_VALUES = 1_000_000  # kernel values, which even scikit-learn sums in no time


def timed(work: Callable[..., Any], *arguments: Any, **named: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **named)
    return time.perf_counter() - started


@dataclass(frozen=True, eq=False)
class Fitted:
    problem: Problem
    estimator: Any  # scikit-learn ships no types
    seconds: float
    title: str = ""  # where a page holds several models

    library = "scikit-learn"

    @classmethod
    def fit(cls, estimator: Any, problem: Problem, **extras: Any) -> Self:
        return cls(problem, estimator, timed(estimator.fit, *problem.training, **extras))

    @classmethod
    def attempt(cls, estimator: Any, problem: Problem, **extras: Any) -> Self | None:
        """None if the numbers overflowed, which scikit-learn reports as a ValueError."""
        try:
            with np.errstate(over="ignore", invalid="ignore"):
                fitted = cls.fit(estimator, problem, **extras)
                return fitted if np.isfinite(fitted.f).all() else None
        except ValueError:
            return None

    @property
    def noise(self) -> float:
        """An f this small is rounding, and its point lies on H."""
        return 1e-9

    @property
    def name(self) -> str:
        kind = f"{self.library} {type(self.estimator).__name__}"
        return f"{self.title} ({kind})" if self.title else kind

    def decide(self, X: Floats) -> Floats:
        return self.problem.task.decide(self.estimator, X)

    @cached_property
    def f(self) -> Floats:
        """The model's value at every point, held out or not."""
        return self.decide(self.problem.X)

    @cached_property
    def f_on_plane(self) -> Floats:
        return self.decide(self.problem.plane())

    @property
    def w(self) -> Floats | None:
        return np.ravel(self.estimator.coef_)

    @property
    def b(self) -> float:
        return float(np.ravel(self.estimator.intercept_)[0])

    @property
    def line(self) -> tuple[Floats | None, float]:
        """w and b in the data's units. There is no w unless f is linear in the plot's plane."""
        if self.w is None or self.problem.lift:
            return None, float(self.problem.in_target_units(np.array(self.b), shift=True))
        return self.problem.line_in_data_units(self.w, self.b)

    @property
    def coef(self) -> Floats | None:
        """α·y at every point, for a model that has multipliers."""
        return None

    @property
    def support(self) -> float:
        """How many support vectors it has; NaN where there is no such thing."""
        return math.nan if self.coef is None else int(np.count_nonzero(self.coef))

    @property
    def gave_up(self) -> bool:
        return False

    @property
    def squared_norm(self) -> float:
        """‖w‖², in the kernel's space where there is one."""
        if self.w is not None:
            return float(self.w @ self.w)
        return math.nan if self.coef is None else float(self.coef @ (self.f - self.b))

    @property
    def is_flat(self) -> bool:
        """Is w = 0, to within rounding?"""
        return bool(np.ptp(self.f) < 1e-9 * max(abs(self.b), 1.0))

    @property
    def margin(self) -> float:
        """2/‖w‖; NaN where there is no such thing."""
        norm = self.squared_norm
        return 2 / math.sqrt(norm) if norm > 0 and not self.is_flat else math.nan

    def accuracy(self, rows: Ints) -> float:
        """A point on H counts as a mistake."""
        right = self.problem.y * self.f > self.noise
        return float(right[rows].mean()) if len(rows) else math.nan

    def accuracies(self) -> dict[str, float]:
        return accuracies(self.problem, self.accuracy)


class Machine(Fitted):
    """One with multipliers and a kernel."""

    @property
    def w(self) -> Floats | None:
        return super().w if self.estimator.kernel == "linear" else None

    @cached_property
    def coef(self) -> Floats:
        coef = np.zeros(len(self.problem.points))
        coef[self.problem.train[self.estimator.support_]] = self.estimator.dual_coef_[0]
        return coef

    @property
    def gave_up(self) -> bool:
        return bool(self.estimator.fit_status_)


class TheirMachine(Machine):
    """scikit-learn's. It predicts several times slower than NumPy, so a large f is summed here."""

    def decide(self, X: Floats) -> Floats:
        theirs = self.estimator
        is_named = isinstance(theirs.kernel, str)
        if is_named and len(X) * len(theirs.support_) <= QUICK_VALUES:
            return super().decide(X)
        shape = theirs.gamma, theirs.degree, theirs.coef0
        kernel = Kernel(theirs.kernel, *shape) if is_named else theirs.kernel
        centres = self.problem.training[0][theirs.support_]
        return kernel.weighted_sum(X, centres, theirs.dual_coef_[0]) + self.b


def accuracies(problem: Problem, accuracy: Callable[[Ints], float]) -> dict[str, float]:
    return {f"{name}_accuracy": accuracy(rows) for name, rows in problem.named_parts}
