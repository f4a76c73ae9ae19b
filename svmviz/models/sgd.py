"""SGD on the soft margin, on a page."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

import numpy as np
from sklearn.linear_model import LogisticRegression, SGDClassifier
from sklearn.svm import SVC, LinearSVC

from svmviz.arrays import Floats
from svmviz.caching import cached_property
from svmviz.core import settings as s
from svmviz.core.numbers import relative
from svmviz.core.setting_kinds import Choice, Count, Number, Settings
from svmviz.estimators.linear_svm import LinearSVM
from svmviz.locale import N_, _
from svmviz.models import budget, checks
from svmviz.models.account import Account
from svmviz.models.checks import Ruling
from svmviz.models.fitted import Fitted, TheirMachine
from svmviz.models.kernel import KernelModel, class_weight, linear_optimum
from svmviz.models.model import Advice, Model, Remedies
from svmviz.models.problem import Problem
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.optimum import optimum
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.losses import LOSSES, LossName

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

    @property
    def name(self) -> str:
        return self.title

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
    noun, solver = "SGD", "sgd"

    @property
    def loss(self) -> LossName:
        return self.estimator.loss

    @property
    def class_weight(self) -> Mapping[int, float] | None:
        return cast(Mapping[int, float] | None, self.estimator.class_weight)  # never "balanced"

    def posed(self) -> Dual:
        bounds = self.C * self.weights[self.problem.train]
        return Dual.of_classes(Kernel("linear"), *self.problem.training, bounds)

    @property
    def peer_kind(self) -> type[Fitted]:
        return TheirMachine if self.loss == "hinge" else Fitted

    def slack(self, of: Fitted) -> Floats:
        return LOSSES[self.loss].value(self.problem.y * of.f)

    @property
    def C(self) -> float:
        return self.estimator.C

    @cached_property
    def by_dual(self) -> KernelModel | None:
        """The optimum with its multipliers, which only the hinge loss has."""
        if self.loss != "hinge":
            return None
        exact = linear_optimum(self.problem, self.C, tol=1e-6, class_weight=self.class_weight)
        return replace(exact, title=_("The exact optimum"))

    @cached_property
    def optimum(self) -> KernelModel | SmoothOptimum:
        """What SGD is heading for."""
        if self.by_dual:
            return self.by_dual
        best = optimum(*self.problem.training, self.C, self.loss, self.weights[self.problem.train])
        return SmoothOptimum(self.problem, best, math.nan, _("The exact optimum"))

    @property
    def optimum_account(self) -> Account:
        return self.by_dual.account if self.by_dual else self.account_of(self.optimum)

    def excess(self, one: Fitted) -> float:
        """How far a line's objective is above the optimum's, as a share of it."""
        lowest = self.primal(self.optimum) if self.optimum.status == "converged" else 0
        return max(self.primal(one) / lowest - 1, 0) if lowest > 0 else math.nan

    def measure(self, one: Fitted) -> dict[str, float]:
        """The logistic loss has no margin to keep."""
        margin = math.nan if self.loss == "log_loss" else one.margin
        excess = math.nan if one is self.optimum else self.excess(one)
        figures = {"primal": self.primal(one), "excess": excess, "support": one.support}
        return figures | {"margin": margin} | one.accuracies()

    def headline(self) -> str:
        if self.status == "diverged":
            return _("SGD diverged")
        if "excess" not in self.account.figures:
            return super().headline()
        return _("SGD ends {gap} above the optimum").format(gap=self.account.text("excess"))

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
        with budget.for_check(self.problem):
            limits = budget.Quote.of(Kernel("linear"), self.problem, 0).limits()
        return {
            "hinge": SVC(kernel="linear", **shared, **limits),
            # Scaled up, the constant feature that stands for b is hardly penalised.
            "squared_hinge": LinearSVC(intercept_scaling=100, dual=False, tol=1e-10, **shared),
            "log_loss": LogisticRegression(tol=1e-8, max_iter=1000, **shared),
        }[self.loss]

    def judge(self, theirs: Fitted) -> Ruling:
        if self.status == "diverged":
            return Ruling("differs", _("it diverged"))
        if self.is_same(theirs, 0):
            return checks.the_same_model()
        if theirs.gave_up:
            return checks.their_limit(self.cures())
        ours, others, likeness = self.primal(self), self.primal(theirs), self.likeness(theirs)
        if others > 1.01 * ours:
            return Ruling("none", _("scikit-learn stopped before the optimum"), self.cures())
        gap = relative(self.account.figures.get("excess", max(ours / others - 1, 0)))
        if self.status != "converged" and ours > 1.01 * others:
            evidence = _("its objective is {gap} too high").format(gap=gap)
            return Ruling("differs", evidence, _("SGD has not settled."))
        reason = _("SGD's objective is {gap} above the optimum.").format(gap=gap)
        if likeness >= checks.ALIKE:
            return Ruling(
                "agrees", checks.on_the_plane(likeness, self.problem.points.on_a_line), reason
            )
        reason += " " + _("On these points, quite different lines come that close.")
        return Ruling("another", _("their lines differ, but cost almost the same"), reason)

    def asides(self) -> tuple[list[Fitted | None], str]:
        best = self.optimum if self.optimum.status == "converged" else None
        if self.loss != "hinge" or self.estimator.class_weight:
            return [best], ""
        reason = _("LinearSVC draws another line: it squares the hinge and penalises b.")
        return [best, self._their_sgd(), their_linear_svc(self.problem, self.C)], reason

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
    return replace(SGDModel.fit(estimator, problem), title="SGD")
