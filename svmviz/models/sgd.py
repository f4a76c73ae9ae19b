"""SGD on the soft margin, on a page."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.svm import SVC, LinearSVC

from svmviz.arrays import Floats
from svmviz.caching import cached_property
from svmviz.core import settings as s
from svmviz.core.numbers import excess
from svmviz.core.setting import Choice, Count, Number, Settings
from svmviz.estimators.linear_svm import LinearSVM
from svmviz.locale import N_, _
from svmviz.models.checks import their_budget, their_limit
from svmviz.models.fitted import Fitted, Machine
from svmviz.models.kernel import KernelModel, class_weight, linear_optimum
from svmviz.models.model import Advice, Model, Remedies
from svmviz.models.problem import Problem
from svmviz.solvers.fast.optimum import optimum
from svmviz.solvers.losses import LOSSES

OPTIMIZER = Choice(
    name="optimizer", label=N_("Optimiser"), default="sgd", options={"sgd": "SGD", "adam": "Adam"}
)
LOSS = Choice(
    name="loss",
    label=N_("Loss"),
    default="hinge",
    options={"hinge": N_("Hinge"), "squared_hinge": N_("Squared"), "log_loss": N_("Logistic")},
    implies={name: {"loss_chart": True} for name in LOSSES},
    section="more",
)
SCHEDULE = Choice(
    name="schedule",
    label=N_("Learning rate"),
    default="auto",
    options={"auto": N_("Automatic"), "constant": N_("Constant")},
    help=N_("The automatic rate suits the data's scale and falls to zero."),
)
RATE = Number(name="rate", label=N_("Rate"), default=0.02, low=1e-4, high=100.0).when(
    schedule=["constant"]
)
BATCH_SIZE = Count(
    name="batch_size",
    label=N_("Batch size"),
    default=32,
    low=1,
    high=128,
    stops=(1, 2, 4, 8, 16, 32, 64, 128),
)
STEPS = Count(
    name="sgd_steps",
    label=N_("Steps"),
    default=1000,
    low=4,
    high=5000,
    stops=(4, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000),
)


class SmoothOptimum(Fitted):
    """The best line for the squared hinge or the logistic loss. Its estimator is an `Optimum`."""

    status = "converged"

    def decide(self, X: Floats) -> Floats:
        return np.asarray(X @ self.w + self.b)

    @property
    def w(self) -> Floats:
        return np.asarray(self.estimator.w)

    @property
    def b(self) -> float:
        return float(self.estimator.b)


class SGDModel(Model):
    estimator: LinearSVM

    @property
    def peer_kind(self) -> type[Fitted]:
        return Machine if self.estimator.loss == "hinge" else Fitted

    def slack(self, of: Fitted) -> Floats:
        return LOSSES[self.estimator.loss].value(self.problem.y * of.f)

    @property
    def C(self) -> float:
        return self.estimator.C

    @cached_property
    def optimum(self) -> KernelModel | SmoothOptimum:
        """What SGD is heading for."""
        ours, problem = self.estimator, self.problem
        if ours.loss == "hinge":
            return linear_optimum(problem, self.C, tol=1e-6, class_weight=ours.class_weight)
        best = optimum(*problem.training, self.C, ours.loss, self.weights[problem.train])
        return SmoothOptimum(problem, best, 0)

    @property
    def gap(self) -> str | None:
        """How far above the optimum it ends. Every place that says so takes it from here."""
        if self.optimum.status != "converged":
            return None
        return excess(self.primal(self), self.primal(self.optimum))

    def headline(self) -> str:
        if self.status == "diverged" or self.gap is None:
            return super().headline()
        return _("SGD ends {gap} above the optimum").format(gap=self.gap)

    def trouble(self, remedies: Remedies) -> Advice:
        constant = self.estimator.learning_rate != "auto"
        if constant and self.estimator.optimizer == "sgd":
            remedies[_("Use Adam")] = {OPTIMIZER.name: "adam"}
        if constant:
            remedies[_("Automatic rate")] = {SCHEDULE.name: "auto"}
        if self.status == "diverged":
            return Advice(_("SGD diverged: the rate is too large for this data."), remedies)
        if constant:
            return Advice(_("This constant rate has not settled by the step limit."), remedies)
        message = _(
            "Step limit. SGD is slow to find a narrow margin: try more steps or a smaller C."
        )
        return Advice(message, remedies)

    def peer(self) -> Any:
        shared = {"C": self.C, "class_weight": self.estimator.class_weight}
        return {
            "hinge": SVC(kernel="linear", **shared, **their_budget(len(self.problem.train))),
            # Scaled up, the constant feature that stands for b is hardly penalised.
            "squared_hinge": LinearSVC(intercept_scaling=100, dual=False, tol=1e-10, **shared),
            "log_loss": LogisticRegression(tol=1e-8, max_iter=1000, **shared),
        }[self.estimator.loss]

    def judge(self, theirs: Fitted) -> tuple[bool, str]:
        if theirs.gave_up:
            return False, their_limit()
        if self.status == "diverged":
            return False, _("Ours diverged, so it is nowhere near SVC's optimum.")
        gap = self.gap or excess(self.primal(self), self.primal(theirs))
        if self.primal(self) <= 1.01 * self.primal(theirs):
            message = _("Agrees with scikit-learn: our objective is {gap} above the optimum.")
            return True, message.format(gap=gap)
        message = _("Our objective is {gap} above the optimum, because SGD has not settled.")
        return False, message.format(gap=gap)

    def asides(self) -> tuple[list[Fitted | None], str]:
        if self.estimator.loss != "hinge" or self.estimator.class_weight:
            return [], ""
        reason = _("LinearSVC draws another line: it squares the hinge and penalises b.")
        return [self._their_sgd(), their_linear_svc(self.problem, self.C)], reason

    def _their_sgd(self) -> Fitted | None:
        """`SGDClassifier` on centred data, shown as many points as our run drew."""
        problem, ours, n = self.problem, self.estimator, len(self.problem.train)
        passes = math.ceil(ours.max_steps * min(ours.batch_size, n) / n)
        theirs = SGDClassifier(alpha=1 / (ours.C * n), max_iter=passes, tol=None, random_state=0)
        centre = problem.training[0].mean(axis=0)
        centred = replace(
            problem, points=replace(problem.points, X=problem.X - centre), scaler=None
        )
        fitted = Fitted.attempt(theirs, centred)
        if fitted is not None:
            theirs.intercept_ = theirs.intercept_ - theirs.coef_ @ centre
        return fitted and Fitted(problem, theirs, fitted.seconds)


def their_linear_svc(problem: Problem, C: float) -> Fitted | None:
    return Fitted.attempt(LinearSVC(C=C, random_state=0), problem)


def fit_sgd(problem: Problem, settings: Settings) -> SGDModel:
    optimizer: Any = settings[OPTIMIZER]
    loss: Any = settings[LOSS]
    estimator = LinearSVM(
        C=settings[s.C],
        optimizer=optimizer,
        learning_rate="auto" if settings[SCHEDULE] == "auto" else settings[RATE],
        batch_size=settings[BATCH_SIZE],
        max_steps=settings[STEPS],
        random_state=settings[s.SOLVER_SEED],
        loss=loss,
        class_weight=class_weight(problem, settings),
    )
    return SGDModel.fit(estimator, problem)
