"""A model that SMO learns from a dual, on a page."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from sklearn import clone
from sklearn.svm import SVC

from svmviz.arrays import Floats, Ints
from svmviz.caching import cached_property
from svmviz.core import settings as s
from svmviz.core.numbers import relative
from svmviz.core.setting_kinds import Choice, Settings
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.formulas.kernels import FormulaError, FormulaKernel, feature_map, formula_kernel
from svmviz.formulas.validity import SAMPLE, GramFlaw, gram_flaw
from svmviz.locale import N_, _
from svmviz.models import budget, checks
from svmviz.models.checks import Check, Ruling
from svmviz.models.fitted import Fitted, Machine, TheirMachine
from svmviz.models.model import Advice, Model, Remedies, standardising
from svmviz.models.problem import CannotFit, Problem
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.running.work import Meter, meter, portion
from svmviz.solvers.traces import SMOTrace

VAST = 1e100  # a kernel value whose products come near to overflowing
KKT_CASES = (N_("not a support vector"), N_("free support vector"), N_("bounded support vector"))


@dataclass(frozen=True, eq=False)
class KernelModel(Model, Machine):
    work: Meter = field(default_factory=Meter)  # what its fit was allowed, and spent

    solver = "smo"

    @classmethod
    def fit(cls, estimator: Any, problem: Problem, **extras: Any) -> Self:
        with budget.fitting(resolved(estimator, problem), problem) as work:
            model = super().fit(estimator, problem, **extras)
            work.spend(len(estimator.support_) * work.per_support)
        return replace(model, work=work)

    def again(self, problem: Problem, **changes: Any) -> Self:
        """The same estimator, but for these changes, fitted afresh."""
        return self.fit(clone(self.estimator).set_params(**changes), problem)

    @property
    def peer_kind(self) -> type[Fitted]:
        return TheirMachine

    @cached_property
    def status(self) -> str:
        status = super().status
        if status != "step_limit":
            return status
        return "diverged" if np.abs(self.kernel.diagonal(self.problem.X)).max() > VAST else status

    @property
    def tolerance(self) -> float:
        return 2 * float(self.estimator.tol)

    @property
    def noise(self) -> float:
        return max(super().noise, self._rounding)

    @cached_property
    def _rounding(self) -> float:
        """Of f as a sum of kernel values, which may all but cancel."""
        terms = np.abs(self.coef).sum() * np.abs(self.kernel.diagonal(self.problem.X)).max()
        return 0 if self.w is not None else float(1e-15 * terms)

    @cached_property
    def is_flat(self) -> bool:
        """While an α is free, SMO brings w no nearer to 0 than its tolerance."""
        if np.ptp(self.f) > 2 * self.tolerance:
            return False
        everywhere = np.ptp(np.append(self.f, self.f_on_plane))
        is_loose = (self.kkt_cases == 1).any() and self.status == "converged"
        return bool(everywhere < (3 * self.tolerance if is_loose else 1e-9 * max(abs(self.b), 1)))

    @property
    def box(self) -> float:
        """The bound on an α in the trace, before its class's weight."""
        return self.C

    @property
    def class_weight(self) -> Mapping[int, float] | None:
        weights: Mapping[int, float] | None = self.estimator.class_weight
        return weights

    def posed(self) -> Dual:
        dual: Dual = self.estimator.dual_problems(*self.problem.training)[0]
        return dual

    @property
    def bounds(self) -> Floats:
        return self.C * self.weights

    @property
    def own(self) -> FormulaKernel | None:
        kernel = self.estimator.kernel
        return None if isinstance(kernel, str) else kernel

    @cached_property
    def flaw(self) -> GramFlaw | None:
        return gram_flaw(self.own, self.problem.X) if self.own else None

    @property
    def is_valid(self) -> bool:
        """A typed kernel counts as valid if its matrix on these points is."""
        return self.flaw is None if self.own else self.kernel.is_valid

    @property
    def C(self) -> float:
        return float(self.estimator.C)

    @property
    def kernel(self) -> Kernel:
        kernel: Kernel = self.estimator.kernel_
        return kernel

    @property
    def trace(self) -> SMOTrace:
        trace: SMOTrace = self.estimator.trace_
        return trace

    @property
    def multipliers(self) -> tuple[Ints, Floats]:
        """The point and the sign of each multiplier in the trace."""
        return self.problem.train, self.problem.y[self.problem.train]

    @property
    def kkt_cases(self) -> Ints:
        """Each point's index into `KKT_CASES`."""
        return np.where(
            np.abs(self.coef) >= self.bounds * (1 - 1e-12), 2, np.where(self.coef != 0, 1, 0)
        )

    def b_interval(self) -> tuple[float, float] | None:
        """The values of b that are all optimal, when no free multiplier pins it."""
        if self.status != "converged" or not self.problem.task.signed:
            return None
        rows = self.problem.train
        y, case = self.problem.y[rows], self.kkt_cases[rows]
        on_margin = y - (self.f[rows] - self.b)  # the b that would put each point there
        floor = (y > 0) == (case == 0)  # these need b at least that, and the others at most
        if (case == 1).any() or floor.all() or not floor.any():
            return None
        low, high = float(on_margin[floor].max()), float(on_margin[~floor].min())
        return (low, high) if high - low > self.estimator.tol else None

    def measure(self, one: Fitted) -> dict[str, float]:
        """A kernel that is not valid has no φ-space, and so neither a margin nor a primal."""
        figures = self.objectives(one)
        has_digits = self._rounding * np.abs(self.coef).sum() < 0.01 * self.squared_norm
        if self.is_valid and has_digits:
            figures["margin" if one.line[0] is not None else "kernel_margin"] = one.margin
        return figures | one.accuracies()

    def objectives(self, one: Fitted) -> dict[str, float]:
        return {
            "primal": self.primal(one) if self.is_valid else math.nan,
            "dual": self.dual(one),
            "support": one.support,
        }

    def columns(self) -> list[tuple[str, Any]]:
        return [*super().columns(), ("α", np.abs(self.coef)), self.kkt_column()]

    def kkt_column(self) -> tuple[str, Any]:
        case = np.array([_(case) for case in KKT_CASES], object)[self.kkt_cases]
        case[self.problem.test] = ""
        return _("KKT case"), case

    def headline(self) -> str:
        if self.estimator.solver != "fast" or self.status in ("not_separable", "diverged"):
            return super().headline()
        if self.status != "converged":
            return _("Step limit, in the fast solver")
        if not self.is_valid:
            return _("Converged, by the fast solver")
        return _("The optimum, by the fast solver")

    def remark(self) -> Advice | None:
        problem = self.problem
        if self.flaw:
            return Advice(self.flaw.message)
        span = float(np.ptp(problem.X, axis=0).max())
        unscaled = self.kernel.uses_distance and problem.scaler is None
        if unscaled and span > 20 and self.kernel.of(np.square(span / 5)) < 0.01:
            message = _(
                "At this scale, each point's kernel barely reaches the next. "
                "Standardise, or lower γ."
            )
            return Advice(message, standardising())
        return super().remark()

    def levers(self) -> list[str]:
        return [_("a soft margin") if math.inf == self.C else _("a smaller C"), *self.softer()]

    def softer(self) -> list[str]:
        """The changes that bring the kernel's values down, or their number."""
        parameters = () if self.kernel.uses_distance else self.kernel.definition.parameters
        changes = {"gamma": _("a smaller γ"), "degree": _("a lower degree")}
        fewer = [_("fewer points")] * self.work.ran_out
        return [changes[name] for name in parameters if name in changes] + fewer

    def trouble(self, remedies: Remedies) -> Advice:
        is_hard = math.inf == self.C
        if is_hard:
            remedies[_("Use a soft margin")] = {s.HARD_MARGIN.name: False}
        if self.status == "not_separable" and self.estimator.kernel == "linear":
            message = _("There is no hard margin: no line separates these classes.")
        elif self.status == "not_separable":
            message = _("There is no hard margin: this kernel cannot separate these classes.")
        elif self.status == "diverged" and is_hard and not self.is_valid:
            message = _(
                "This kernel is not positive semi-definite, so with a hard margin the dual can "
                "rise for ever."
            )
        elif self.status == "diverged":
            message = self.with_cures(_("The numbers grew too large."))
        elif self.estimator.solver == "smo":
            message = _("Step limit: this is as far as SMO got, and it is not the optimum.")
            label = _("Try the fast solver") if self.work.ran_out else _("Show the optimum")
            remedies[label] = {s.FAST.name: True}
        else:
            message = self.with_cures(_("Step limit: this is not the optimum."))
        return Advice(message, remedies)

    def peer(self) -> Any:
        return SVC(C=self.C, class_weight=self.estimator.class_weight, **self.peer_arguments())

    def peer_arguments(self) -> dict[str, Any]:
        kernel = self.kernel
        named = {"kernel": kernel.name} | {p: vars(kernel)[p] for p in kernel.definition.parameters}
        arguments = named if kernel.definition.in_sklearn else {"kernel": kernel}
        with budget.for_check(self.problem):
            return arguments | self.quote.limits() | {"tol": self.estimator.tol}

    @property
    def quote(self) -> budget.Quote:
        support = len(self.estimator.support_)
        return budget.Quote.of(self.kernel, self.problem, support, starts_full=bool(self.nu))

    @property
    def their_likely_steps(self) -> float:
        """It takes about our steps, and each can bring in only two support vectors."""
        if self.status != "converged":
            return math.inf
        return max(1.1 * self.steps, 0.7 * len(self.estimator.support_))

    @property
    def is_affordable(self) -> bool:
        """Is enough left for scikit-learn to finish on all the points?"""
        return self.quote.allows(self.their_likely_steps)

    def obstacle(self) -> Ruling | None:
        if self.status == "not_separable":
            return Ruling("none", _("there is no solution to compare"))
        if self.status == "diverged":
            return Ruling("none", _("ours diverged, so there is no model to compare"), self.cures())
        return None

    def check(self) -> Check:
        if self.obstacle():
            return super().check()
        with budget.for_check(self.problem) as work:
            if not self.is_affordable:
                return self._check_on_a_sample()
            check = super().check()
            theirs = check.reference.estimator if check.reference else None
            work.spend(self.quote.price(np.sum(theirs.n_iter_) if theirs else 0))
            return check

    def _check_on_a_sample(self) -> Check:
        """A sample that agrees would say nothing for a run that did not finish."""
        is_finished = self.status == "converged"
        size = budget.sample_size(self.kernel, self.problem) if is_finished else 0
        try:
            with portion(1 / 2):
                again = self.again(self.problem.sample(size)) if size else None
        except ValueError:  # the sample's classes do not allow this ν
            again = None
        if not (again and again.status == "converged" and again.is_affordable):
            ruling = checks.unaffordable(is_finished, self.cures())
            ours = self.account.adding(seconds=self.seconds)
            return Check(self.subject, self.peer_name, ruling, [ours])
        title = _("{model}, on a sample").format(model=self.subject)
        return checks.on_a_sample(replace(again, title=title).check(), len(again.problem.train))

    def judge(self, theirs: Fitted) -> Ruling:
        if self.is_flat and self.is_same(theirs, 3 * self.tolerance):
            return checks.the_same_model(_("Both find that w is 0."))
        ours, others, likeness = self.dual(self), self.dual(theirs), self.likeness(theirs)
        is_same = self.is_same(theirs, 0) and likeness >= checks.ALIKE
        if self.status != "converged" and not is_same:
            return checks.our_limit(self.cures())
        if theirs.gave_up and not is_same:
            return checks.their_limit(self.cures())
        gap = abs(ours - others) / max(abs(ours), abs(others), 1e-300)
        objectives = _("The dual objectives are {gap} apart.").format(gap=relative(gap))
        # An objective near 0 keeps few digits, and then the predictions have to make up for it.
        if (
            is_same
            or (gap <= 1e-4 and likeness >= checks.ALIKE)
            or (gap <= 0.01 and likeness >= 0.99)
        ):
            return Ruling("agrees", self.evidence(theirs), f"{objectives} {self.on_alpha(theirs)}")
        if not self.is_valid:
            reason = _(
                "This kernel is not positive semi-definite, so the dual has more than one "
                "stationary point, and two correct solvers may stop at different ones."
            )
            return Ruling("another", _("this kernel allows several answers"), reason)
        if gap <= 1e-4:
            reason = _("So many models come this close to the best that the tolerance decides.")
            return Ruling("another", _("their answers are equally good"), f"{objectives} {reason}")
        reason = _(
            "The higher dual is the better. Both solvers stop at a tolerance, and scikit-learn "
            "keeps kernel values in single precision."
        )
        evidence = _("their objectives are {gap} apart").format(gap=relative(gap))
        return Ruling("differs", evidence, reason)

    def evidence(self, theirs: Fitted) -> str:
        return checks.on_the_plane(self.likeness(theirs), self.problem.points.on_a_line)

    def on_alpha(self, theirs: Fitted) -> str:
        if len(self.estimator.support_) == len(theirs.estimator.support_):
            return ""
        return _("The support vectors differ: within the tolerance, several α are equally good.")


def resolved(estimator: Any, problem: Problem) -> Kernel:
    """The kernel that an estimator of ours is about to use."""
    kernel: Kernel = estimator._resolve_kernel(problem.X)
    return kernel


def own_kernel(
    settings: Settings, problem: Problem, choice: Choice = s.KERNEL
) -> FormulaKernel | None:
    for text, parse in ((s.FORMULA, formula_kernel), (s.FEATURES, feature_map)):
        try:
            if settings[choice] == text.name:
                return parse(settings[text], problem.has_one_input)
        except FormulaError as error:
            before, after = settings[text][: error.position], settings[text][error.position :]
            raise CannotFit("unusable", f"{error}\n{before}▸{after}", text.name) from error
    return None


def kernel_shape(settings: Settings, kernel: str) -> dict[str, Any]:
    params = {key: settings[one] for key, one in s.KERNEL_PARAMS.get(kernel, {}).items()}
    return {one.name: settings[one] for one in s.KERNEL_SHAPE} | {"kernel_params": params or None}


def kernel_arguments(
    settings: Settings, problem: Problem, choice: Choice = s.KERNEL
) -> dict[str, Any]:
    """What the kernel estimators have in common."""
    own = own_kernel(settings, problem, choice)
    try:
        flaw = gram_flaw(own, problem.X) if own else None
    except ValueError as error:  # x2, in regression
        message = _("The formula uses a second coordinate, and the points have only one.")
        raise CannotFit("unusable", message, settings[choice]) from error
    if own:
        meter().spend(min(len(problem.points), SAMPLE) ** 2 * budget.typed_price(own))
    if flaw and flaw.kind != "negative_eigenvalue":
        raise CannotFit("unusable", flaw.message, settings[choice])
    return {
        "kernel": own or settings[choice],
        "C": math.inf if settings[s.HARD_MARGIN] else settings[s.C],
        **kernel_shape(settings, settings[choice]),
        "max_steps": budget.MOST_STEPS,
        "solver": "fast" if settings[s.FAST] else "smo",
    }


def class_weight(problem: Problem, settings: Settings) -> dict[int, float] | None:
    """As numbers even when balanced, so that a refit on fewer points keeps them."""
    if not settings[s.BALANCED]:
        return None if settings[s.WEIGHT] == 1 else {-1: 1.0, 1: settings[s.WEIGHT]}
    y = problem.y[problem.parts[0][1]]
    return {sign: len(y) / (2 * int(np.count_nonzero(y == sign))) for sign in (-1, 1)}


def fit_kernel(problem: Problem, settings: Settings, **changes: Any) -> KernelModel:
    arguments = kernel_arguments(settings, problem) | changes
    return KernelModel.fit(
        KernelSVM(**arguments, class_weight=class_weight(problem, settings)), problem
    )


def linear_optimum(problem: Problem, C: float, **more: Any) -> KernelModel:
    """It takes half of the fits' budget at most, since another fit may stand beside it."""
    estimator = KernelSVM("linear", C, max_steps=budget.MOST_STEPS, solver="fast", **more)
    with budget.for_fits(problem), portion(1 / 2):
        return KernelModel.fit(estimator, problem)
