"""Our models, fitted as the settings ask and within a budget of steps."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.analysis.problem import Problem
from svmviz.arrays import Floats
from svmviz.caching import cached_property
from svmviz.core import settings as s
from svmviz.core.setting import Choice, Settings
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.estimators.kernel_svr import KernelSVR
from svmviz.estimators.linear_svm import LinearSVM
from svmviz.estimators.perceptron import Perceptron

PERCEPTRON_STEPS = 2000


def timed(work: Callable[..., Any], *arguments: Any, **named: Any) -> float:
    started = time.perf_counter()
    work(*arguments, **named)
    return time.perf_counter() - started


@dataclass(frozen=True, eq=False)
class Fit:
    """A fitted model, ours or scikit-learn's, with the problem that it was given."""

    problem: Problem
    model: Any
    seconds: float

    @classmethod
    def of(cls, model: Any, problem: Problem, **extras: Any) -> "Fit":
        return cls(problem, model, timed(model.fit, *problem.training, **extras))

    @property
    def status(self) -> str:
        return str(self.model.status_)

    @cached_property
    def f(self) -> Floats:
        """The model's value at every point, held out or not."""
        value = getattr(self.model, "decision_function", self.model.predict)
        return np.asarray(value(self.problem.X), np.float64)

    @cached_property
    def predicted(self) -> Floats:
        if self.problem.task == "two_classes":
            return np.where(self.f > 0, 1.0, -1.0)
        return self.f if self.problem.task == "regression" else self.model.predict(self.problem.X)

    @property
    def w(self) -> Floats | None:
        return np.ravel(self.model.coef_) if hasattr(self.model, "coef_") else None

    @property
    def b(self) -> float:
        return float(np.ravel(self.model.intercept_)[0])

    @cached_property
    def coef(self) -> Floats | None:
        """α·y at every point, for a model that has multipliers."""
        if not hasattr(self.model, "dual_coef_"):
            return None
        coef = np.zeros(len(self.problem.points))
        coef[self.problem.train[self.model.support_]] = self.model.dual_coef_[0]
        return coef


def smo_budget(n: int) -> int:
    """About two seconds' worth. Counting steps, not time, makes a link replay alike everywhere."""
    return min(20_000, 50_000_000 // max(n, 1))


def fit_perceptron(problem: Problem, settings: Settings) -> Fit:
    rule: Any = settings[s.RULE]
    rate, seed = settings[s.PERCEPTRON_RATE], settings[s.SOLVER_SEED]
    return Fit.of(Perceptron(rule, rate, PERCEPTRON_STEPS, seed), problem)


def fit_sgd(problem: Problem, settings: Settings) -> Fit:
    optimizer: Any = settings[s.OPTIMIZER]
    model = LinearSVM(
        C=settings[s.C],
        optimizer=optimizer,
        learning_rate="auto" if settings[s.SCHEDULE] == "auto" else settings[s.RATE],
        batch_size=settings[s.BATCH_SIZE],
        max_steps=settings[s.SGD_STEPS],
        random_state=settings[s.SOLVER_SEED],
    )
    return Fit.of(model, problem)


def kernel_arguments(settings: Settings, n: int, kernel: Choice = s.KERNEL) -> dict[str, Any]:
    """What `KernelSVM` and `KernelSVR` share, for a fit to n points."""
    return {
        "kernel": settings[kernel],
        "C": settings[s.C],
        "gamma": settings[s.GAMMA],
        "degree": settings[s.DEGREE],
        "coef0": settings[s.COEF0],
        "max_steps": smo_budget(n),
        "solver": "fast" if settings[s.FAST] else "smo",
    }


def fit_kernel(problem: Problem, settings: Settings) -> Fit:
    arguments = kernel_arguments(settings, len(problem.train))
    if settings[s.HARD_MARGIN]:
        arguments["C"] = math.inf
    if settings[s.SUPPORT_ONLY]:
        whole = Fit.of(KernelSVM(**arguments).set_params(solver="fast"), problem)
        if whole.status == "converged":
            problem = problem.keeping(np.sort(problem.train[whole.model.support_]))
    return Fit.of(KernelSVM(**arguments), problem)


def fit_tube(problem: Problem, settings: Settings) -> Fit:
    arguments = kernel_arguments(settings, 2 * len(problem.train))
    return Fit.of(KernelSVR(epsilon=settings[s.EPSILON], **arguments), problem)


def linear_optimum(problem: Problem, C: float) -> Fit:
    steps = smo_budget(len(problem.train))
    return Fit.of(KernelSVM("linear", C, max_steps=steps, solver="fast"), problem)
