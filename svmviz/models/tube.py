"""Support vector regression, on a page."""

import math
from typing import Any

import numpy as np
from sklearn.svm import SVR, LinearSVR

from svmviz.arrays import Floats, Ints
from svmviz.core.numbers import tidy
from svmviz.estimators.kernel_svr import KernelSVR
from svmviz.locale import _
from svmviz.models.fitted import Fitted
from svmviz.models.kernel import KernelModel


class TubeModel(KernelModel):
    estimator: KernelSVR
    class_weight = None

    @property
    def multipliers(self) -> tuple[Ints, Floats]:
        rows = self.problem.train
        return np.tile(rows, 2), np.repeat([1.0, -1.0], len(rows))

    def slack(self, of: Fitted) -> Floats:
        return np.maximum(np.abs(self.problem.y - of.f) - self.estimator.epsilon, 0)

    def dual(self, of: Fitted) -> float:
        total = 0 if of.coef is None else float(np.abs(of.coef).sum())
        return super().dual(of) - self.estimator.epsilon * total

    def columns(self) -> list[tuple[str, Any]]:
        unscaled, scaled, alpha = self.problem.in_target_units, self.problem.scaler, "α − α*"
        return [
            ("f", unscaled(self.f, shift=True)),
            ("y − f", unscaled(self.problem.y - self.f)),
            ("ξ", unscaled(self.slack(self))),
            (_("{figure} (standardised)").format(figure=alpha) if scaled else alpha, self.coef),
            self.kkt_column(),
        ]

    def peer(self) -> Any:
        return SVR(C=self.C, epsilon=self.estimator.epsilon, **self.peer_arguments())

    def asides(self) -> tuple[list[Fitted | None], str]:
        if self.w is None:
            return [], ""
        theirs = LinearSVR(C=self.C, epsilon=self.estimator.epsilon, random_state=0)
        reason = _("LinearSVR solves another problem: it also penalises b.")
        return [Fitted.attempt(theirs, self.problem)], reason

    def measure(self, one: Fitted) -> dict[str, float]:
        problem, epsilon = self.problem, np.array(self.estimator.epsilon)
        errors, keys = problem.in_target_units(one.f - problem.y), ("train_rmse", "test_rmse")
        return self.objectives(one) | {
            "epsilon": float(problem.in_target_units(epsilon)),
            "in_tube": float(np.mean(self.slack(one)[problem.train] <= self.tolerance)),
            **{keys[held]: math.sqrt(np.mean(errors[rows] ** 2)) for held, rows in problem.parts},
        }

    @property
    def underfits(self) -> bool:
        """Does it leave over half of the target's spread unexplained?"""
        X, y = self.problem.training
        return bool(np.std(y - self.decide(X)) > np.std(y) / 2)

    def compare(self, one: Fitted) -> dict[str, float]:
        return {"apart": float(np.abs(self.problem.in_target_units(one.f - self.f)).max())}

    def likeness(self, theirs: Fitted) -> float:
        """The share of the points at which the two curves would be drawn as one."""
        near = 0.01 * np.ptp(self.problem.y) + self.tolerance
        return float(np.mean(np.abs(self.f - theirs.f) <= near))

    def evidence(self, theirs: Fitted) -> str:
        gap = tidy(self.compare(theirs)["apart"], 2)
        return _("their f differs by at most {gap}").format(gap=gap)
