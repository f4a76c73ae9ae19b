"""The perceptron on a page."""

import math
from typing import Any

import numpy as np
from sklearn import linear_model

from svmviz.arrays import Floats
from svmviz.core import settings as s
from svmviz.core.setting import Choice, Number, Settings
from svmviz.estimators.perceptron import Perceptron
from svmviz.locale import N_, _
from svmviz.models.fitted import Fitted
from svmviz.models.model import Advice, Model, Remedies
from svmviz.models.problem import Problem

MOST_STEPS = 2000
RULE = Choice(
    name="rule",
    label=N_("Which mistake to fix"),
    default="worst",
    options={"worst": N_("Worst"), "cyclic": N_("In order"), "random": N_("Random")},
)
RATE = Number(
    name="perceptron_rate",
    label=N_("Learning rate"),
    default=1.0,
    low=0.01,
    high=10.0,
    help=N_("Starting from zero, the rate only scales w and b. The lines stay the same."),
)


class PerceptronModel(Model):
    estimator: Perceptron

    @property
    def is_flat(self) -> bool:
        return bool(np.ptp(self.f) <= 1e-9 * abs(self.b))  # f has no scale of its own

    def trouble(self, remedies: Remedies) -> Advice:
        messages = {
            "not_separable": _(
                "No line separates these classes, so the perceptron never settles. "
                "Try the soft margin or a kernel."
            ),
            "diverged": _("The numbers overflowed. Standardise the data."),
            "step_limit": _(
                "Step limit. A separating line exists, but the gap is narrow for the size of the "
                "data. Standardise, or move the classes apart."
            ),
        }
        return Advice(messages[self.status], remedies)

    def peer(self) -> Any:
        ours = self.estimator
        rounds = 2 + int(np.count_nonzero(np.diff(ours.trace_.point) <= 0))
        passes = (
            rounds if ours.rule == "cyclic" else min(1000, 2_000_000 // len(self.problem.train))
        )
        return linear_model.Perceptron(
            eta0=ours.learning_rate, shuffle=False, tol=None, max_iter=passes
        )

    def judge(self, theirs: Fitted) -> tuple[bool, str]:
        if self.status == "not_separable":
            return False, _(
                "No line separates these points, so each stops wherever its steps run out."
            )
        if self.status != "converged":
            return False, _(
                "Ours stopped before it found a separating line, so the two may differ."
            )
        if np.allclose(self.f, theirs.f, rtol=1e-9, atol=1e-9 * np.abs(self.f).max()):
            return True, _("Agrees with scikit-learn, weight for weight.")
        if theirs.accuracy(self.problem.train) < 1:
            return False, _("Ours separates the points. scikit-learn ran out of passes first.")
        return True, _(
            "Both separate the points. The lines differ because scikit-learn takes the mistakes in "
            "order, and a perceptron stops at the first line that works."
        )


def fit_perceptron(problem: Problem, settings: Settings) -> PerceptronModel:
    rule: Any = settings[RULE]
    estimator = Perceptron(rule, settings[RATE], MOST_STEPS, settings[s.SOLVER_SEED], pocket=False)
    return PerceptronModel.fit(estimator, problem)


def mistake_bound(X: Floats, y: Floats) -> float:
    """Novikoff's (R/γ)², on the vectors (x, 1). Infinite if they cannot be separated.

    γ is the distance from the origin to the convex hull of the vectors y·(x, 1).
    """
    from scipy.optimize import nnls

    signed = y[:, None] * np.column_stack([X, np.ones(len(y))])
    signed /= np.linalg.norm(signed, axis=1).max()  # now R = 1
    target = np.append(np.zeros(signed.shape[1]), 1)
    weights = nnls(np.vstack([signed.T, np.ones(len(y))]), target, maxiter=100 * len(y))[0]
    nearest = weights @ signed / weights.sum()
    return 1 / float(nearest @ nearest) if nearest @ nearest > 1e-28 else math.inf
