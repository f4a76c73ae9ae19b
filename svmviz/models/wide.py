"""An SVM on any number of features: the machine of two classes, and its check."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
from sklearn.svm import SVC

from svmviz.arrays import Bools, Floats, Ints
from svmviz.core.numbers import relative
from svmviz.core.points import PARTS, TESTING, TRAINING, VALIDATION, stratified_rows
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _, ngettext
from svmviz.models import budget, checks
from svmviz.models.account import Account
from svmviz.models.checks import Check, Ruling
from svmviz.models.fitted import timed
from svmviz.models.margin_view import kernel_across, linear_across, principal_across
from svmviz.models.model import Advice
from svmviz.models.problem import CannotFit
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.rows import Rows, dense, is_sparse
from svmviz.solvers.running.work import Meter
from svmviz.solvers.traces import SMOTrace

OURS, THEIRS = "svmviz KernelSVM", "scikit-learn SVC"
FIT, VOTE = 0.6, 0.4  # shares of the budget
RECORDING = 0.4  # SMO's share of what the vote leaves, after which the fast solver has a turn
RECORDED_ROWS, RECORDED_VALUES = 1000, 200_000  # past either, the fast solver takes SMO's place
SENT_VALUES = 60_000  # of f, over all the states that the stage is sent
CHECKED_ROWS, CHECKED_VALUES = 1000, 200_000  # past either, SVC takes too long


@dataclass(frozen=True, eq=False)
class Examples:
    """Labelled rows. Their features are made on request, since a text's are too large to keep."""

    features: Callable[[Ints], Rows]  # of these rows, in the model's units
    label: Ints
    classes: Sequence[str]
    split: Ints
    standardised: bool = False

    @property
    def train(self) -> Ints:
        return np.flatnonzero(self.split == TRAINING)

    def only(self, rows: Ints) -> "Examples":
        def features(some: Ints) -> Rows:
            return self.features(rows[some])

        return replace(self, features=features, label=self.label[rows], split=self.split[rows])


@dataclass(frozen=True, eq=False)
class Machine:
    """It keeps f, and lets go of the features and the support vectors, which are far larger."""

    examples: Examples
    pair: tuple[int, int]  # the negative class and the positive one
    rows: Ints  # of those two classes. The arrays below have an entry for each
    params: dict[str, Any]  # what KernelSVM and SVC both take
    solver: str
    kernel: Kernel
    trace: SMOTrace
    work: Meter
    seconds: float
    w: Floats | None
    kept: Ints  # the steps whose f is known
    heights: Floats  # f after each of them
    across: Floats

    @property
    def y(self) -> Floats:
        return np.where(self.examples.label[self.rows] == self.pair[1], 1.0, -1.0)

    @property
    def split(self) -> Ints:
        return self.examples.split[self.rows]

    @property
    def tested(self) -> Bools:
        return np.asarray(self.split != TRAINING)

    @property
    def f(self) -> Floats:
        return np.asarray(self.heights[-1])

    @property
    def b(self) -> float:
        return float(self.trace.b[-1])

    @property
    def status(self) -> str:
        return self.trace.status

    @property
    def names(self) -> list[str]:
        return [self.examples.classes[k] for k in self.pair]

    @property
    def title(self) -> str:
        """Empty if it is the only machine."""
        negative, positive = self.names
        title = _("{first} against {second}").format(first=negative, second=positive)
        return title if len(self.examples.classes) > 2 else ""

    @property
    def is_flat(self) -> bool:
        return bool(np.ptp(self.f) < 1e-9 * max(abs(self.b), 1))

    @property
    def account(self) -> Account:
        coef = self.trace.alpha * self.y[~self.tested]
        return self.account_of(OURS, coef, self.f - self.b, self.b)

    def account_of(self, name: str, coef: Floats, sums: Floats, b: float) -> Account:
        """Of any model of these rows, from each training row's α·y and every row's f - b."""
        squared = float(coef @ sums[~self.tested])
        has_margin = self.kernel.is_valid and squared > 0 and not self.is_flat
        figures = {
            "dual": np.abs(coef).sum() - squared / 2,
            "support": np.count_nonzero(coef),
            "kernel_margin" if self.w is None else "margin": (
                2 / math.sqrt(squared) if has_margin else math.nan
            ),
        }
        scores = accuracies(self.y * (sums + b) > 1e-9, self.split)
        return Account(name, figures | scores, standardised=self.examples.standardised)

    def headline(self) -> str:
        steps, is_done = self.trace.steps, self.status == "converged"
        if self.solver == "fast" and not is_done:
            said = _("Step limit, in the fast solver")
        elif self.solver == "fast" and self.kernel.is_valid:
            said = _("The optimum, by the fast solver")
        elif self.solver == "fast":
            said = _("Converged, by the fast solver")
        elif is_done:
            said = ngettext("Converged in {steps:,} step", "Converged in {steps:,} steps", steps)
        else:
            said = ngettext(
                "Step limit after {steps:,} step", "Step limit after {steps:,} steps", steps
            )
        said = said.format(steps=steps)
        titled = _("{verdict}: {evidence}").format(verdict=self.title, evidence=said)
        return titled if self.title else said

    def advice(self) -> Advice | None:
        return Advice(text) if (text := " ".join(self._cautions())) else None

    def _cautions(self) -> Iterator[str]:
        if self.status != "converged":
            yield _("Step limit: this is not the optimum. Try a smaller C.")
        elif self.is_flat:
            yield _(
                "Here w is as good as 0, so there is no boundary to draw. The classes cancel "
                "out, or C is too small."
            )
        for part, name in ((VALIDATION, _("validation")), (TESTING, _("test"))):
            if len(signs := np.unique(self.y[self.split == part])) == 1:
                absent, present = self.names[:: int(signs[0])]
                message = _(
                    "No {part} row is “{absent}”, so the {part} accuracy is of “{present}” alone."
                )
                yield message.format(part=name, absent=absent, present=present)


def accuracies(right: Bools, split: Ints) -> dict[str, float]:
    return {f"{PARTS[k]}_accuracy": float(right[split == k].mean()) for k in np.unique(split)}


def pairs_of(classes: Sequence[str]) -> list[tuple[int, int]]:
    return list(combinations(range(len(classes)), 2))


@contextmanager
def allowing_for(share: float, params: Mapping[str, Any], X: Rows) -> Iterator[Meter]:
    kernel = Kernel(params["kernel"], params.get("gamma", 1))
    with budget.share(share):
        is_text = is_sparse(X) and kernel.name == "linear"
        with (
            budget.for_text(share) if is_text else budget.solving(kernel, X, X.shape[0], 0) as work
        ):
            yield work


def _solved(
    params: Mapping[str, Any], solver: Any, share: float, X: Rows, training: Rows, y: Floats
) -> tuple[KernelSVM, Meter, float]:
    model = KernelSVM(**params, max_steps=budget.MOST_STEPS, solver=solver)
    with allowing_for(share, params, X) as work:
        return model, work, timed(model.fit, training, y)


@np.errstate(over="ignore", invalid="ignore")
def fit_machine(
    examples: Examples,
    params: Mapping[str, Any],
    pair: tuple[int, int] = (0, 1),
    fast: bool = False,
) -> Machine:
    rows = np.flatnonzero(np.isin(examples.label, pair))
    X, y = examples.features(rows), np.where(examples.label[rows] == pair[1], 1.0, -1.0)
    train = np.flatnonzero(examples.split[rows] == TRAINING)
    training = X if len(train) == len(rows) else X[train]
    is_large = len(train) > RECORDED_ROWS or training.size > RECORDED_VALUES
    whole, runs = 1 - VOTE * (len(examples.classes) > 2), []
    with budget.share(whole):
        if not (fast or is_large):
            runs.append(_solved(params, "smo", RECORDING * whole, X, training, y[train]))
        if not runs or runs[0][0].status_ == "step_limit":
            runs.append(_solved(params, "fast", FIT, X, training, y[train]))
    if runs[-1][0].status_ != "converged":  # then the one that got further
        runs.sort(key=lambda run: run[0].trace_.dual[-1])
    model, work, seconds = runs[-1]
    kernel, trace = model.kernel_, model.trace_
    kept = _kept_steps(trace.steps, SENT_VALUES // len(rows))
    coef = _alphas_at(trace, kept) * y[train]
    used = np.flatnonzero(coef.any(axis=0))
    sums = kernel.weighted_sum(X, training[used], coef[:, used].T).T
    w = model.coef_[0] if kernel.name == "linear" else None
    if w is not None:
        sums[-1] = X @ w
    if trace.status == "diverged" or not np.abs(sums).max() < 1e30:
        raise CannotFit("diverged", _("The numbers grew too large."))
    if w is not None:
        across = linear_across(X, w)
    elif (found := kernel_across(kernel, X, sums[-1], coef[-1] @ sums[-1, train])) is not None:
        across = found
    else:
        across = principal_across(X, sums[-1])
    learned = kernel, trace, work, seconds, w, kept, sums + trace.b[kept, None], across
    return Machine(examples, pair, rows, dict(params), model.solver, *learned)


def _kept_steps(steps: int, most: int) -> Ints:
    """The first steps move the points most, so the gaps widen from there."""
    if steps < most:
        return np.arange(steps + 1)
    counted = np.arange(most)
    return counted + np.round((steps + 1 - most) * (counted / (most - 1)) ** 4).astype(np.intp)


def _alphas_at(trace: SMOTrace, steps: Ints) -> Floats:
    alphas, alpha, done = np.empty((len(steps), len(trace.alpha))), trace.start.copy(), 0
    for k, step in enumerate(steps):
        for pair, values in zip(trace.pair[done:step], trace.moved_to[done:step], strict=True):
            alpha[pair] = values
        alphas[k], done = alpha, step
    alphas[-1] = trace.alpha
    return alphas


def checked_rows(examples: Examples, rows: Ints) -> Ints:
    """As many of these training rows as SVC can be given."""
    rows = rows[stratified_rows(examples.label[rows], CHECKED_ROWS)]
    size = max(CHECKED_VALUES * len(rows) // max(examples.features(rows).size, 1), 200)
    return rows[stratified_rows(examples.label[rows], size)]


def svc(params: Mapping[str, Any], n: int) -> Any:
    return SVC(**params, max_iter=budget.most_of_their_steps(n), cache_size=budget.THEIR_CACHE)


def check_machine(machine: Machine) -> Check:
    examples, pair = machine.examples, machine.title
    subject = _("Our SVM for {pair}").format(pair=pair) if pair else _("Our SVM")
    train = machine.rows[~machine.tested]
    sample = checked_rows(examples, train)
    if is_sampled := len(sample) < len(train):
        machine = fit_machine(examples.only(sample), machine.params, machine.pair, fast=True)
    X, y, seen = machine.examples.features(machine.rows), machine.y, ~machine.tested
    theirs = svc(machine.params, len(sample))
    try:
        seconds = timed(theirs.fit, X[seen], y[seen])
    except ValueError:
        return Check(subject, "SVC", checks.overflowed(""), [machine.account])
    coef, weights = np.zeros(len(sample)), dense(theirs.dual_coef_).ravel()
    coef[theirs.support_] = weights
    sums = machine.kernel.weighted_sum(X, X[seen][theirs.support_], weights)
    accounts = [
        machine.account.adding(seconds=machine.seconds),
        machine.account_of(THEIRS, coef, sums, theirs.intercept_[0]).adding(seconds=seconds),
    ]
    ruling = _ruling(machine, accounts, gave_up=bool(theirs.fit_status_))
    if not is_sampled:
        return Check(subject, "SVC", ruling, accounts)
    named = [replace(a, name=_("{model}, on a sample").format(model=a.name)) for a in accounts]
    return checks.on_a_sample(Check(subject, "SVC", ruling, named), len(sample))


def _ruling(machine: Machine, accounts: Sequence[Account], gave_up: bool) -> Ruling:
    ours, theirs = (one.figures.get("dual", math.nan) for one in accounts)
    if not theirs > 0:
        return checks.overflowed("")
    gap, cure = abs(ours / theirs - 1), _("Try {changes}.").format(changes=_("a smaller C"))
    evidence = _("their objectives are {gap} apart").format(gap=relative(gap))
    if gap <= 1e-4:
        return Ruling("agrees", evidence)
    if machine.status != "converged":
        return checks.our_limit(cure)
    if gave_up:
        return checks.their_limit(cure)
    if not machine.kernel.is_valid:
        reason = _(
            "This kernel is not positive semi-definite, so another solver may stop at another "
            "boundary."
        )
        return Ruling("another", evidence, reason)
    return Ruling("differs", evidence, _("The higher dual is the better. Try a smaller C."))
