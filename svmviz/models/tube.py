"""Support vector regression, on a page."""

import math
from typing import Any

import numpy as np
from sklearn.svm import SVR, LinearSVR

from svmviz.arrays import Floats, Ints
from svmviz.core.numbers import number, tidy
from svmviz.estimators.kernel_svr import KernelSVR
from svmviz.locale import _
from svmviz.models import script
from svmviz.models.fitted import Fitted
from svmviz.models.kernel import KernelModel


class TubeModel(KernelModel):
    estimator: KernelSVR
    ending = script.REGRESSION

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
        unscaled = self.problem.in_target_units
        return [
            ("f", unscaled(self.f, shift=True)),
            ("y − f", unscaled(self.problem.y - self.f)),
            ("ξ", unscaled(self.slack(self))),
            ("α − α*", self.coef),
            self.kkt_column(),
        ]

    def peer(self) -> Any:
        return SVR(C=self.C, epsilon=self.estimator.epsilon, **self.peer_arguments())

    def asides(self) -> tuple[list[Fitted | None], str]:
        if self.w is None:
            return [], ""
        theirs = LinearSVR(C=self.C, epsilon=self.estimator.epsilon, random_state=0)
        reason = _("LinearSVR differs a little, because it also penalises b.")
        return [Fitted.attempt(theirs, self.problem)], reason

    def likeness(self, theirs: Fitted) -> str:
        return _("the curves differ by at most {gap}").format(gap=self._distance(theirs))

    def scores(self, one: Fitted) -> dict[str, str]:
        errors = self.problem.in_target_units(one.f - self.problem.y)
        names = (_("Train RMSE"), _("Test RMSE"))
        return {
            names[tested]: number(math.sqrt(np.mean(errors[rows] ** 2)))
            for tested, rows in self.problem.parts
        } | {_("Largest difference"): self._distance(one)}

    def _distance(self, one: Fitted) -> str:
        return tidy(float(np.abs(self.problem.in_target_units(one.f - self.f)).max()), 2)
