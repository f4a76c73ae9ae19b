"""Many classes, told apart by a team of two-class machines."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.multiclass import OneVsRestClassifier

from svmviz.arrays import Floats, Ints
from svmviz.caching import cached_property
from svmviz.core.points import PointSet
from svmviz.core.setting_kinds import Settings
from svmviz.core.tasks import MANY_CLASSES, TWO_CLASSES
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _
from svmviz.models import budget, checks
from svmviz.models.account import Account
from svmviz.models.checks import Check, Ruling
from svmviz.models.fitted import Fitted, accuracies
from svmviz.models.kernel import KernelModel, kernel_arguments
from svmviz.models.problem import Problem
from svmviz.solvers.running.work import meter, portion

REST = -1
Duel = tuple[int, int]  # the negative class, or REST, and the positive class


@dataclass(frozen=True, eq=False)
class Team:
    problem: Problem
    machines: dict[Duel, KernelModel]
    watched: Duel | None  # the machine that is shown alone
    title: str = ""

    @property
    def against_rest(self) -> bool:
        return next(iter(self.machines))[0] == REST

    @property
    def worst(self) -> KernelModel:
        order = ("diverged", "step_limit", "converged")
        return min(self.machines.values(), key=lambda machine: order.index(machine.status))

    @cached_property
    def support(self) -> Ints:
        return np.flatnonzero(np.any([machine.coef for machine in self.machines.values()], axis=0))

    @property
    def subject(self) -> str:
        return self.title or _("The team")

    @cached_property
    def said(self) -> Ints:
        """The class that it gives each point."""
        return self._vote([machine.f for machine in self.machines.values()])

    def predict(self, X: Floats) -> Ints:
        return self._vote([machine.decide(X) for machine in self.machines.values()])

    def _vote(self, decisions: list[Floats]) -> Ints:
        """The largest f, or the most votes. A tie goes to the earlier class, as in LIBSVM."""
        present = np.unique(self.problem.points.label)
        scores = np.full((present.max() + 1, len(decisions[0])), -np.inf)
        scores[present] = 0
        for (negative, positive), f in zip(self.machines, decisions, strict=True):
            if negative == REST:
                scores[positive] = f
            else:
                scores[positive] += f > 0
                scores[negative] += f <= 0
        return np.asarray(scores.argmax(axis=0))

    @cached_property
    def account(self) -> Account:
        return self._account(f"{self.subject} (svmviz KernelSVM)", self.said, self.support)

    def _account(self, name: str, said: Ints, support: Ints) -> Account:
        right = said == self.problem.y
        figures = accuracies(self.problem, lambda rows: float(right[rows].mean()))
        return Account(name, figures | {"machines": len(self.machines), "support": len(support)})

    def check(self) -> Check:
        """Of the one machine in view, or else of the team."""
        if self.watched:
            return self.machines[self.watched].check()
        if obstacle := self.worst.obstacle():
            return Check(self.subject, "SVC", obstacle)
        ours = self.account.adding(seconds=sum(one.seconds for one in self.machines.values()))
        with budget.for_check(self.problem):
            return self._ask(ours) if self._is_affordable else self._ask_on_a_sample(ours)

    @cached_property
    def _quote(self) -> budget.Quote:
        """Their machines have one limit of steps, and their own predictions cast the votes."""
        problem, kernel, machines = self.problem, self.worst.kernel, self.machines.values()
        quotes = [machine.quote for machine in machines]
        supports = (
            [machine.support for machine in machines] if self.against_rest else [len(self.support)]
        )
        besides = sum(budget.their_predictions(kernel, problem, support) for support in supports)
        besides += sum(quote.besides for quote in quotes)
        return budget.Quote(len(problem.train), sum(quote.per_step for quote in quotes), besides)

    @property
    def _is_affordable(self) -> bool:
        return self._quote.allows(max(one.their_likely_steps for one in self.machines.values()))

    def _ask_on_a_sample(self, ours: Account) -> Check:
        worst, fits = self.worst, len(self.machines) if self.against_rest else 3
        is_finished = worst.status == "converged"
        size = budget.sample_size(worst.kernel, self.problem, fits) if is_finished else 0
        if size:
            problem = self.problem.sample(size)
            with portion(1 / 2):
                again = budget.in_turn(
                    lambda duel: self.machines[duel].again(between(problem, duel)), self.machines
                )
            title = _("{model}, on a sample").format(model=self.subject)
            team = Team(problem, dict(zip(self.machines, again, strict=True)), None, title)
            if team.worst.status == "converged" and team._is_affordable:
                return checks.on_a_sample(team.check(), len(problem.train))
        ruling = checks.unaffordable(is_finished, worst.cures())
        return Check(self.subject, "SVC", ruling, [ours])

    def _ask(self, ours: Account) -> Check:
        problem, worst = self.problem, self.worst
        svc = worst.peer().set_params(**self._quote.limits())
        theirs = Fitted.attempt(OneVsRestClassifier(svc) if self.against_rest else svc, problem)
        if theirs is None:
            return Check(self.subject, "SVC", checks.overflowed(worst.cures()), [ours])
        machines = theirs.estimator.estimators_ if self.against_rest else [svc]
        meter().spend(self._quote.price(np.mean([machine.n_iter_ for machine in machines]).item()))
        support = np.unique(np.concatenate([machine.support_ for machine in machines]))
        name = "scikit-learn " + ("OneVsRestClassifier(SVC)" if self.against_rest else "SVC")
        said, plane = theirs.estimator.predict(problem.X), problem.plane()
        alike = float(np.mean(said == self.said))
        other = self._account(name, said, support).adding(alike=alike, seconds=theirs.seconds)
        likeness = float(np.mean(self.predict(plane) == theirs.estimator.predict(plane)))
        gave_up = any(machine.fit_status_ for machine in machines)
        return Check(self.subject, "SVC", self._judge(likeness, gave_up), [ours, other])

    def as_one(self) -> Any:
        machine = clone(self.worst.estimator).set_params(solver="fast")
        return OneVsRestClassifier(machine) if self.against_rest else machine

    def _judge(self, likeness: float, they_gave_up: bool) -> Ruling:
        if self.worst.status != "converged":
            return checks.our_limit(self.worst.cures())
        if they_gave_up:
            return checks.their_limit(self.worst.cures())
        if likeness >= 0.99:
            return Ruling("agrees", checks.on_the_plane(likeness))
        # The votes differ, so ask each machine why.
        found = checks.worst(budget.in_turn(KernelModel.check, self.machines.values()))
        if found.outcome != "agrees":
            return found.ruling
        reason = (
            _("Each machine agrees with scikit-learn's. Rounding picks among scores so close.")
            if self.against_rest
            else _(
                "Each machine agrees with scikit-learn's. Where f is 0, rounding casts its vote."
            )
        )
        return Ruling("another", _("they break ties differently"), reason)


def duel_name(points: PointSet, duel: Duel) -> str:
    names = MANY_CLASSES.names(points)
    message = (
        _("{positive} against the rest") if duel[0] == REST else _("{positive} against {negative}")
    )
    return message.format(positive=names[duel[1]], negative=names[duel[0]])


def duels(points: PointSet, strategy: str) -> list[Duel]:
    present = np.unique(points.label).tolist()
    return list(combinations(present, 2)) if strategy == "one" else [(REST, k) for k in present]


def between(problem: Problem, duel: Duel) -> Problem:
    """The two-class problem of one machine."""
    label = problem.points.label
    takes_part = np.isin(label, duel) | (duel[0] == REST)
    train, test = (rows[takes_part[rows]] for rows in (problem.train, problem.test))
    points = replace(problem.points, label=(label == duel[1]).astype(np.intp))
    return replace(problem, points=points, task=TWO_CLASSES, train=train, test=test)


def fit_team(
    problem: Problem, settings: Settings, wanted: list[Duel], watched: Duel | None
) -> Team:
    """The machines share one budget. The watched one goes first, and alone records its steps."""

    def fit(duel: Duel) -> KernelModel:
        estimator = KernelSVM(**arguments)
        estimator.set_params(solver=estimator.solver if duel == watched else "fast")
        machine = KernelModel.fit(estimator, between(problem, duel))
        return replace(machine, title=duel_name(problem.points, duel))

    order = sorted(wanted, key=lambda duel: duel != watched)
    with budget.for_fits(problem):
        arguments = kernel_arguments(settings, problem)
        machines = dict(zip(order, budget.in_turn(fit, order), strict=True))
    return Team(problem, {duel: machines[duel] for duel in wanted}, watched)
