"""What each of our models tells a page: how its run ended, its account, and its peer's verdict."""

import copy
import math
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
from sklearn.base import clone

from svmviz.arrays import Floats
from svmviz.caching import cached_property
from svmviz.core.points import Value, is_cramped, wants_standardising
from svmviz.formulas.kernels import FormulaKernel
from svmviz.locale import N_, _, ngettext
from svmviz.models import budget
from svmviz.models.account import Account
from svmviz.models.checks import Check, Ruling, overflowed
from svmviz.models.fitted import Fitted
from svmviz.models.problem import Problem, Scaler
from svmviz.models.studies import Studies
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.losses import LossName

CLEAR_GAIN = 0.03  # of accuracy
Remedies = dict[str, Mapping[str, Value]]  # a button's label: the settings that it changes


@dataclass(frozen=True)
class Advice:
    text: str
    remedies: Remedies = field(default_factory=dict)


def standardising() -> Remedies:
    return {_("Standardise"): {"standardise": "on"}}


def on_cramped_points(problem: Problem, models: Collection["Model"]) -> Advice | None:
    if problem.scaler or not is_cramped(problem.points.X):
        return None
    message = _("These points lie close together, which holds the model back.")
    with budget.share(budget.HINT):
        is_held_back = any(budget.in_turn(lambda one: one.underfits, models))
    return Advice(message, standardising()) if is_held_back else None


@dataclass(frozen=True, eq=False)
class Model(Fitted):
    studies: Studies = field(default_factory=Studies)

    library = "svmviz"
    noun = N_("Our SVM")
    solver = ""  # its name in practice/, if a student can take its steps

    @property
    def subject(self) -> str:
        """What a sentence calls it."""
        return self.title or _(self.noun)

    @property
    def peer_kind(self) -> type[Fitted]:
        return Fitted

    @property
    def fit_arguments(self) -> dict[str, Any]:
        """What `fit` was given besides X and y."""
        return {}

    @property
    def kernel(self) -> Kernel | None:
        return None

    @property
    def own(self) -> FormulaKernel | None:
        """The kernel, if the visitor typed it."""
        return None

    @property
    def loss(self) -> LossName:
        return "hinge"

    @property
    def nu(self) -> float | None:
        """For a model that is set by ν, and not by C."""
        return None

    def posed(self) -> Dual:
        """The dual of its problem under the hinge loss."""
        raise NotImplementedError

    @property
    def class_weight(self) -> Mapping[int, float] | None:
        return None

    @property
    def class_weights(self) -> tuple[float, float]:
        weights = self.class_weight
        return (weights[-1], weights[1]) if weights else (1.0, 1.0)

    @property
    def weights(self) -> Floats:
        return np.where(self.problem.y > 0, *self.class_weights[::-1])

    def studied(self, study: Callable[[Studies, Any], Studies]) -> Self:
        return replace(self, studies=study(self.studies, self)) if self.is_usable else self

    @property
    def status(self) -> str:
        return str(self.estimator.status_)

    @property
    def is_usable(self) -> bool:
        """Did the run end on a model at all?"""
        return self.status in ("converged", "step_limit")

    @property
    def steps(self) -> int:
        return int(self.estimator.trace_.steps)

    @property
    def tolerance(self) -> float:
        """How far f may be from where the optimum has it, at the end of a run."""
        return 0.0

    @property
    def C(self) -> float | None:
        """The price of slack, for a model that has a margin."""
        return None

    def slack(self, of: Fitted) -> Floats:
        return np.maximum(1 - self.problem.y * of.f, 0)

    def primal(self, of: Fitted) -> float:
        """Our objective, at any model. A w just short of a hard margin is stretched to meet it."""
        penalty, slacks = of.squared_norm / 2, self.slack(of)[self.problem.train]
        if math.inf == self.C:
            return penalty / (1 - float(slacks.max())) ** 2 if slacks.max() < 0.01 else math.inf
        return penalty + (self.C or math.nan) * float(slacks @ self.weights[self.problem.train])

    def dual(self, of: Fitted) -> float:
        if of.coef is None:
            return math.nan
        return float(of.coef @ self.problem.y) - of.squared_norm / 2

    @cached_property
    def account(self) -> Account:
        return self.account_of(self) if self.is_usable else Account(self.name, {})

    @np.errstate(over="ignore", invalid="ignore")
    def account_of(self, one: Fitted) -> Account:
        """Any model of this problem, measured as ours is."""
        w, b = one.line
        return Account(one.name, {"b": b} | self.measure(one), w, self.problem.scaler is not None)

    def measure(self, one: Fitted) -> dict[str, float]:
        return one.accuracies()

    def columns(self) -> list[tuple[str, Any]]:
        """What the model makes of each point."""
        slack = [("ξ", self.slack(self))] if self.C else []
        return [("f", self.f), ("y·f", self.problem.y * self.f), *slack]

    def headline(self) -> str:
        steps = self.steps
        if self.status == "converged":
            message = ngettext("Converged in {steps:,} step", "Converged in {steps:,} steps", steps)
        else:
            message = ngettext(
                "Step limit after {steps:,} step", "Step limit after {steps:,} steps", steps
            )
        ends = {"not_separable": _("Not separable"), "diverged": _("Diverged")}
        return ends.get(self.status, message.format(steps=steps))

    @property
    def is_badly_scaled(self) -> bool:
        X = self.problem.points.X
        return self.problem.scaler is None and (wants_standardising(X) or is_cramped(X))

    def levers(self) -> list[str]:
        """The changes of its own settings that make this model easier to fit."""
        return [_("a smaller C")] if self.C else []

    def cures(self) -> str:
        """A sentence that names only what applies, or none."""
        changes = [_("standardising")] * self.is_badly_scaled + self.levers()
        return _("Try {changes}.").format(changes=_(", or ").join(changes)) if changes else ""

    def with_cures(self, sentence: str) -> str:
        return f"{sentence} {self.cures()}".strip()

    def advice(self) -> Advice | None:
        refusals = " ".join(self.studies.refusals)
        if self.status == "converged":
            return Advice(refusals) if refusals else self.remark()
        helps = self.is_badly_scaled and self.status != "not_separable"
        trouble = self.trouble(standardising() if helps else {})
        return replace(trouble, text=f"{trouble.text} {refusals}".strip())

    def remark(self) -> Advice | None:
        """What deserves a word although the run ended well."""
        if self.problem.task.signed and self.is_flat:
            message = _(
                "Here w is as good as 0, so there is no boundary to draw. The classes cancel "
                "out, or C is too small."
            )
            return Advice(message, standardising() if self.is_badly_scaled else {})
        return on_cramped_points(self.problem, [self])

    @property
    def underfits(self) -> bool:
        """Would the same fit get clearly more of the points right, once they are standardised?"""
        problem, accuracy = self.problem, self.account.figures.get("train_accuracy", 1)
        if accuracy + CLEAR_GAIN > 1:
            return False
        spread_out = replace(problem, scaler=Scaler.of(problem.points.X[problem.train]))
        other = self.attempt(clone(self.estimator), spread_out)
        return bool(other and other.accuracy(problem.train) >= accuracy + CLEAR_GAIN)

    def trouble(self, remedies: Remedies) -> Advice:
        raise NotImplementedError

    def peer(self) -> Any:
        """The unfitted scikit-learn estimator that should reach the same answer."""
        raise NotImplementedError

    @property
    def peer_name(self) -> str:
        return type(self.peer()).__name__

    def obstacle(self) -> Ruling | None:
        """Why scikit-learn is not to be asked at all."""
        return None

    def judge(self, theirs: Fitted) -> Ruling:
        raise NotImplementedError

    def asides(self) -> tuple[list[Fitted | None], str]:
        """Other models for the table, and a sentence on why they differ."""
        return [], ""

    @np.errstate(over="ignore", invalid="ignore")
    def check(self) -> Check:
        ours = self.account.adding(seconds=self.seconds) if self.is_usable else self.account
        if obstacle := self.obstacle():
            return Check(self.subject, self.peer_name, obstacle, [ours])
        arguments = copy.deepcopy(self.fit_arguments)
        theirs = self.peer_kind.attempt(self.peer(), self.problem, **arguments)
        ruling = self.judge(theirs) if theirs else overflowed(self.cures())
        others, aside = self.asides()
        accounts = [ours, *(self.beside(one) for one in (theirs, *others) if one)]
        return Check(self.subject, self.peer_name, ruling, accounts, theirs).noting(aside)

    def beside(self, one: Fitted) -> Account:
        """Another model's account, with how it compares."""
        compared = self.compare(one) if self.is_usable else {}
        return self.account_of(one).adding(seconds=one.seconds, **compared)

    def compare(self, one: Fitted) -> dict[str, float]:
        if self.is_flat:  # rounding would decide
            return {}
        return {"alike": float(np.mean((one.f > self.noise) == (self.f > self.noise)))}

    def likeness(self, theirs: Fitted) -> float:
        """The share of the plane on which the two predict alike."""
        return float(np.mean((self.f_on_plane > self.noise) == (theirs.f_on_plane > self.noise)))

    def is_same(self, theirs: Fitted, noise: float) -> bool:
        """Is f the same function, but for a thousandth of its range and this much noise?"""
        ours, others = (np.append(one.f, one.f_on_plane) for one in (self, theirs))
        return bool(np.abs(ours - others).max() <= 1e-3 * np.ptp(self.f) + noise)
