"""What each of our models tells a page: how its run ended, its figures, and its peer's verdict."""

import copy
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from svmviz.arrays import Floats
from svmviz.core.numbers import duration, number, percent, tidy, vector
from svmviz.core.points import Value, wants_standardising
from svmviz.locale import _, ngettext
from svmviz.models import script
from svmviz.models.checks import Check, Row, overflowed
from svmviz.models.fitted import Fitted
from svmviz.models.studies import Studies

Remedies = dict[str, Mapping[str, Value]]  # a button's label: the settings that it changes


@dataclass(frozen=True)
class Advice:
    text: str
    remedies: Remedies = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Model(Fitted):
    studies: Studies = field(default_factory=Studies)

    library = "svmviz"
    ending = script.CLASSIFICATION  # of the script that repeats the fit

    @property
    def peer_kind(self) -> type[Fitted]:
        return Fitted

    @property
    def fit_arguments(self) -> dict[str, Any]:
        """What `fit` was given besides X and y."""
        return {}

    @property
    def class_weights(self) -> tuple[float, float]:
        weights = self.estimator.get_params().get("class_weight")
        return (weights[-1], weights[1]) if weights else (1.0, 1.0)

    @property
    def weights(self) -> Floats:
        return np.where(self.problem.y > 0, *self.class_weights[::-1])

    def studied(self, study: Callable[[Studies, Any], Studies]) -> Self:
        usable = self.status in ("converged", "step_limit")
        return replace(self, studies=study(self.studies, self)) if usable else self

    @property
    def status(self) -> str:
        return str(self.estimator.status_)

    @property
    def steps(self) -> int:
        return int(self.estimator.trace_.steps)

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

    def columns(self) -> list[tuple[str, Any]]:
        """What the model makes of each point."""
        slack = [("ξ", self.slack(self))] if self.C else []
        return [("f", self.f), ("y·f", self.problem.y * self.f), *slack]

    def headline(self) -> str:
        steps = self.steps
        if self.status == "converged":
            message = ngettext("Converged in {steps:,} step", "Converged in {steps:,} steps", steps)
        else:
            message = _("Step limit after {steps:,} steps")
        ends = {"not_separable": _("Not separable"), "diverged": _("Diverged")}
        return ends.get(self.status, message.format(steps=steps))

    def advice(self) -> Advice | None:
        if self.status == "converged":
            refusals = " ".join(self.studies.refusals)
            return Advice(refusals) if refusals else self.remark()
        problem = self.problem
        unscaled = problem.scaler is None and wants_standardising(problem.points.X)
        helps = unscaled and self.status != "not_separable"
        return self.trouble({_("Standardise"): {"standardise": "on"}} if helps else {})

    def remark(self) -> Advice | None:
        """What deserves a word although the run ended well."""
        if not (self.problem.task.signed and self.is_flat):
            return None
        return Advice(
            _(
                "Here w = 0: the classes cancel out, so there is no boundary to draw. "
                "Move some points apart, or try another kernel or a larger C."
            )
        )

    def trouble(self, remedies: Remedies) -> Advice:
        raise NotImplementedError

    def peer(self) -> Any:
        """The unfitted scikit-learn estimator that should reach the same answer."""
        raise NotImplementedError

    def judge(self, theirs: Fitted) -> tuple[bool, str]:
        raise NotImplementedError

    def asides(self) -> tuple[list[Fitted | None], str]:
        """Other models for the table, and a sentence on why they differ."""
        return [], ""

    def check(self) -> Check:
        theirs = self.peer_kind.attempt(
            self.peer(), self.problem, **copy.deepcopy(self.fit_arguments)
        )
        agrees, verdict = self.judge(theirs) if theirs else (False, overflowed())
        others, aside = self.asides()
        rows = {one.name: self.describe(one) for one in (self, theirs, *others) if one}
        peer = theirs.name.removeprefix(f"{theirs.library} ") if theirs else Fitted.library
        likeness = self.likeness(theirs) if theirs else ""
        return Check(agrees, f"{verdict} {aside}".strip(), rows, peer, likeness, theirs)

    def likeness(self, theirs: Fitted) -> str:
        plane = self.problem.plane()
        with np.errstate(over="ignore", invalid="ignore"):
            share = np.mean((self.decide(plane) > 0) == (theirs.decide(plane) > 0))
        return _("same prediction on {share} of the plane").format(share=percent(float(share)))

    def describe(self, one: Fitted) -> Row:
        row = {"w": "–" if one.w is None else vector(one.w), "b": tidy(one.b)}
        if self.C:
            row[_("Primal P")] = number(self.primal(one), 5)
            if self.coef is not None:
                row[_("Dual D")] = number(self.dual(one), 5)
            row[_("Support vectors")] = (
                "–" if one.coef is None else f"{np.count_nonzero(one.coef):,}"
            )
        return row | self.scores(one) | {_("Time"): duration(one.seconds)}

    def scores(self, one: Fitted) -> dict[str, str]:
        same = "–" if one is self else percent(float(np.mean((one.f > 0) == (self.f > 0))))
        margin = {_("Margin"): number(one.margin)} if self.C else {}
        return margin | one.accuracies() | {_("Same predictions"): same}
