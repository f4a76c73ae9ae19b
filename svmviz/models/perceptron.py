"""The perceptron on a page."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Self

import numpy as np
from sklearn import linear_model
from sklearn.kernel_approximation import Nystroem
from sklearn.pipeline import make_pipeline

from svmviz.arrays import Floats
from svmviz.core import limits
from svmviz.core import settings as s
from svmviz.core.points import PointSet, Value
from svmviz.core.setting_kinds import Choice, Count, Number, Settings, Toggle
from svmviz.estimators.kernel_perceptron import KernelPerceptron
from svmviz.estimators.perceptron import Perceptron
from svmviz.locale import N_, _
from svmviz.models import checks
from svmviz.models.checks import Check, Ruling
from svmviz.models.fitted import Fitted
from svmviz.models.kernel import kernel_shape
from svmviz.models.model import Advice, Model, Remedies
from svmviz.models.problem import CannotFit, Problem
from svmviz.solvers.kernels import Kernel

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


class FirstPoint(Count):
    def offered(self, points: PointSet, earlier: Mapping[str, Value]) -> Self:
        """The dual form goes in order whatever the rule."""
        return replace(self, needs={}) if earlier.get("perceptron_form") == "dual" else self


class SecondWeight(Number):
    def offered(self, points: PointSet, earlier: Mapping[str, Value]) -> Self:
        """On a line there is none, so no value of another setting shows it."""
        return self.when(through_origin=[]) if points.on_a_line else self


FIRST_POINT = FirstPoint(
    name="first_point",
    label=N_("Start from point"),
    default=1,
    low=1,
    high=limits.STAGE_POINTS,
    help=N_("The round begins here, and goes on from the last point to point 1."),
    section="more",
    lasts="points",
).when(rule=["cyclic"])
ORIGIN = Toggle(name="through_origin", label=N_("Through the origin (b = 0)"), default=False)
START = [
    kind(
        name=f"start_{name}", label=label, default=0.0, low=-10.0, high=10.0, step=0.5, scaled=True
    )
    for kind, name, label in (
        (Number, "w1", N_("Start at w₁")),
        (SecondWeight, "w2", N_("Start at w₂")),
        (Number, "b", N_("Start at b")),
    )
]


class Marginless(Fitted):
    @property
    def noise(self) -> float:
        return 0.0  # f has no scale of its own


class PerceptronModel(Model, Marginless):
    noun, peer_name = N_("Our perceptron"), "scikit-learn"
    solver = "perceptron"

    @property
    def peer_kind(self) -> type[Fitted]:
        return Marginless

    @property
    def is_usable(self) -> bool:
        return self.status != "diverged"

    @property
    def rule(self) -> str:
        return str(self.estimator.rule)

    @property
    def fit_arguments(self) -> dict[str, Any]:
        *w, b = start = self.estimator.trace_.start.tolist()
        return {"coef_init": [w], "intercept_init": [b]} if any(start) else {}

    @property
    def bound(self) -> float:
        """On the number of updates. The theorem is about a start from zero."""
        unbounded = self.fit_arguments or self.status == "not_separable"
        return (
            math.inf
            if unbounded
            else mistake_bound(*self.problem.training, self.estimator.fit_intercept)
        )

    def updates(self) -> dict[str, Any]:
        """A row for each state, with the point that led to it."""
        trace = self.estimator.trace_
        points = ["", *map(str, self.problem.train[trace.point] + 1)]
        steps = {_("Step"): range(self.steps + 1), _("Point"): points}
        return steps | self.states() | {_("Mistakes"): trace.mistakes}

    def states(self) -> dict[str, Any]:
        path = self.estimator.trace_.path(*self.problem.training)
        weights = ["w"] if self.problem.points.on_a_line else ["w₁", "w₂"]
        return dict(zip([*weights, "b"], path.T, strict=True))

    @property
    def is_flat(self) -> bool:
        return bool(np.ptp(self.f) <= 1e-9 * max(abs(self.b), self.update_size))

    def measure(self, one: Fitted) -> dict[str, float]:
        mistakes = int(np.count_nonzero((self.problem.y * one.f <= one.noise)[self.problem.train]))
        return {"mistakes": mistakes} | one.accuracies()

    def trouble(self, remedies: Remedies) -> Advice:
        messages = {
            "not_separable": _(
                "No line separates these classes, so the perceptron never settles. "
                "Try the soft margin or a kernel."
            ),
            "diverged": self.with_cures(_("The numbers grew too large.")),
            "step_limit": _(
                "Step limit. A separating line exists, but the gap is narrow for the size of the "
                "data."
            ),
        }
        if self.status == "not_separable" and not self.estimator.fit_intercept:
            message = _("No line through the origin separates these classes.")
            return Advice(message, {_("Let b move"): {ORIGIN.name: False}})
        return Advice(messages[self.status], remedies)

    def check(self) -> Check:
        """scikit-learn begins at its first row, so it gets the rows from our first point on."""
        if not (first := self.estimator.first_point):
            return super().check()
        rolled = replace(self.problem, train=np.roll(self.problem.train, -first))
        return Model.check(replace(self, problem=rolled))

    def peer(self) -> Any:
        ours = self.estimator
        places = (ours.trace_.point - ours.first_point) % len(self.problem.train)
        rounds = 2 + int(np.count_nonzero(np.diff(places) <= 0))
        passes = (
            rounds if ours.rule == "cyclic" else min(1000, 2_000_000 // len(self.problem.train))
        )
        return linear_model.Perceptron(
            eta0=ours.learning_rate,
            fit_intercept=ours.fit_intercept,
            shuffle=False,
            tol=None,
            max_iter=passes,
        )

    @property
    def update_size(self) -> float:
        """How far one update can move f through w."""
        kernel = self.kernel or Kernel("linear")
        return float(self.estimator.learning_rate * np.abs(kernel.diagonal(self.problem.X)).max())

    def judge(self, theirs: Fitted) -> Ruling:
        if not self.is_usable:
            return Ruling("none", _("ours diverged, so there is no model to compare"), self.cures())
        if self.is_same(theirs, 1e-6 * self.update_size) and self.status != "converged":
            return checks.the_same_model(_("Neither has separated the classes."))
        ours_done, theirs_done = (
            self.status == "converged",
            theirs.accuracy(self.problem.train) == 1,
        )
        if self.is_same(theirs, 0) and theirs_done:
            return checks.the_same_model(_("Both end on the same f."))
        if ours_done and theirs_done:
            reason = _(
                "Both separate the points. A perceptron stops at the first boundary that works, "
                "and which one that is depends on the order of its mistakes."
            )
            line = _("ours is another valid line")
            return Ruling(
                "another", _("ours is another valid boundary") if self.w is None else line, reason
            )
        if theirs_done:
            return Ruling("differs", _("ours ran out of steps before it separated the points"))
        if ours_done:
            return Ruling(
                "none", _("scikit-learn ran out of passes before it separated the points")
            )
        reason = _("Each stops wherever its steps run out.")
        return Ruling("none", _("neither settles on these points"), reason)


class OnFeatures(Marginless):
    """scikit-learn's perceptron, on features whose dot products are a kernel's values."""

    name, w = "scikit-learn Perceptron", None

    @property
    def b(self) -> float:
        return float(self.estimator[-1].intercept_[0])


class DualPerceptronModel(PerceptronModel):
    bound, rule = math.inf, "cyclic"

    @property
    def fit_arguments(self) -> dict[str, Any]:
        return {}

    @property
    def peer_kind(self) -> type[Fitted]:
        return OnFeatures

    @property
    def noise(self) -> float:
        """Its f is a sum over all its updates."""
        return 1e-15 * self.steps * self.update_size

    @property
    def kernel(self) -> Kernel:
        kernel: Kernel = self.estimator.kernel_
        return kernel

    @property
    def w(self) -> Floats | None:
        return super().w if self.estimator.kernel == "linear" else None

    def states(self) -> dict[str, Any]:
        trace, rows = self.estimator.trace_, self.problem.train
        if len(rows) > 12:
            own = [trace.alpha_at(step + 1)[row] for step, row in enumerate(trace.point)]
            return {_("its α"): [0, *own], "b": trace.b}
        alphas = np.array([trace.alpha_at(step) for step in range(self.steps + 1)]).T
        return {f"α{row + 1}": alpha for row, alpha in zip(rows, alphas, strict=True)} | {
            "b": trace.b
        }

    def levers(self) -> list[str]:
        if self.status == "diverged":
            return [_("a smaller γ"), _("a lower degree")]
        return [_("a larger γ") if self.kernel.uses_distance else _("a kernel that bends more")]

    def trouble(self, remedies: Remedies) -> Advice:
        if self.status == "diverged":
            return super().trouble(remedies)
        return Advice(self.with_cures(_("It has not separated the classes.")), remedies)

    def peer(self) -> Any:
        ours, kernel, n = self.estimator, self.kernel, len(self.problem.train)
        shape = {name: vars(kernel)[name] for name in kernel.definition.parameters}
        features = Nystroem(
            kernel.name, kernel_params=shape, n_components=min(n, 300), random_state=0
        )
        theirs = linear_model.Perceptron(eta0=ours.learning_rate, shuffle=False, tol=None)
        theirs.set_params(fit_intercept=ours.fit_intercept, max_iter=min(1000, 200_000 // n))
        return make_pipeline(features, theirs)


def fit_perceptron(problem: Problem, settings: Settings) -> PerceptronModel:
    """The model is the last state, where the run ends. The stage draws the pocket's beside it."""
    rule: Any = settings[RULE]
    has_b, (w1, w2, b) = not settings[ORIGIN], (settings[part] for part in START)
    estimator = Perceptron(rule, settings[RATE], MOST_STEPS, settings[s.SOLVER_SEED], False, has_b)
    estimator.set_params(first_point=first_place(problem, settings))
    w = [w1, w2][: problem.X.shape[1]]
    return PerceptronModel.fit(estimator, problem, coef_init=w, intercept_init=b)


def fit_dual_perceptron(problem: Problem, settings: Settings, kernel: str) -> DualPerceptronModel:
    shape = kernel_shape(settings, kernel)
    estimator = KernelPerceptron(
        kernel, settings[RATE], MOST_STEPS, **shape, fit_intercept=not settings[ORIGIN]
    )
    estimator.set_params(first_point=first_place(problem, settings))
    return DualPerceptronModel.fit(estimator, problem)


def first_place(problem: Problem, settings: Settings) -> int:
    """Among the training points. A point that is held out passes its turn to the next."""
    if (first := settings[FIRST_POINT]) > (count := len(problem.points)):
        message = _("“Start from point” is {first:,}, but the last point is number {count:,}.")
        raise CannotFit("unusable", message.format(first=first, count=count), FIRST_POINT.name)
    return int(np.searchsorted(problem.train, first - 1)) % len(problem.train)


def mistake_bound(X: Floats, y: Floats, has_b: bool = True) -> float:
    """Novikoff's (R/γ)², on the vectors (x, 1). Infinite if they cannot be separated.

    γ is the distance from the origin to the convex hull of the vectors y·(x, 1).
    """
    from scipy.optimize import nnls

    signed = y[:, None] * np.column_stack([X, np.full(len(y), has_b)])
    signed /= np.linalg.norm(signed, axis=1).max() or 1  # now R = 1
    target = np.append(np.zeros(signed.shape[1]), 1)
    weights = nnls(np.vstack([signed.T, np.ones(len(y))]), target, maxiter=100 * len(y))[0]
    nearest = weights @ signed / weights.sum()
    return 1 / float(nearest @ nearest) if nearest @ nearest > 1e-28 else math.inf
