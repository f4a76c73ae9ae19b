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
from svmviz.locale import _
from svmviz.models import checks
from svmviz.models.account import Account
from svmviz.models.checks import CALLABLE_KERNEL_POINTS, Check, Ruling, their_budget
from svmviz.models.fitted import Fitted, accuracies
from svmviz.models.kernel import KernelModel, fit_kernel, smo_budget
from svmviz.models.problem import Problem

REST = -1
Duel = tuple[int, int]  # the negative class, or REST, and the positive class


@dataclass(frozen=True, eq=False)
class Team:
    problem: Problem
    machines: dict[Duel, KernelModel]
    watched: Duel | None  # the machine that is shown alone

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

    def predict(self, X: Floats) -> Ints:
        """The largest f, or the most votes. A tie goes to the earlier class, as in LIBSVM."""
        present = np.unique(self.problem.points.label)
        scores = np.full((present.max() + 1, len(X)), -np.inf)
        scores[present] = 0
        for (negative, positive), machine in self.machines.items():
            f = machine.decide(X)
            if negative == REST:
                scores[positive] = f
            else:
                scores[positive] += f > 0
                scores[negative] += f <= 0
        return np.asarray(scores.argmax(axis=0))

    @cached_property
    def account(self) -> Account:
        name = _("The team") + " (svmviz KernelSVM)"
        return self._account(name, self.predict(self.problem.X), self.support)

    def _account(self, name: str, said: Ints, support: Ints) -> Account:
        right = said == self.problem.y
        figures = accuracies(self.problem, lambda rows: float(right[rows].mean()))
        return Account(name, figures | {"machines": len(self.machines), "support": len(support)})

    def check(self) -> Check:
        """Of the one machine in view, or else of the team."""
        if self.watched:
            return self.machines[self.watched].check()
        problem, n, worst = self.problem, len(self.problem.train), self.worst
        if obstacle := worst.obstacle():
            return Check(_("The team"), "SVC", obstacle)
        ours = self.account.adding(seconds=sum(one.seconds for one in self.machines.values()))
        if not worst.kernel.definition.in_sklearn and n > CALLABLE_KERNEL_POINTS:
            evidence = _("with this kernel it takes at most {size:,} points")
            ruling = Ruling("none", evidence.format(size=CALLABLE_KERNEL_POINTS))
            return Check(_("The team"), "SVC", ruling, [ours])
        svc = worst.peer().set_params(**their_budget(n))
        theirs = Fitted.attempt(OneVsRestClassifier(svc) if self.against_rest else svc, problem)
        if theirs is None:
            return Check(_("The team"), "SVC", checks.overflowed(worst.cures()), [ours])
        machines = theirs.estimator.estimators_ if self.against_rest else [svc]
        support = np.unique(np.concatenate([machine.support_ for machine in machines]))
        name = "scikit-learn " + ("OneVsRestClassifier(SVC)" if self.against_rest else "SVC")
        said, plane = theirs.estimator.predict(problem.X), problem.plane()
        alike = float(np.mean(said == self.predict(problem.X)))
        other = self._account(name, said, support).adding(alike=alike, seconds=theirs.seconds)
        likeness = float(np.mean(self.predict(plane) == theirs.estimator.predict(plane)))
        gave_up = any(machine.fit_status_ for machine in machines)
        return Check(_("The team"), "SVC", self._judge(likeness, gave_up), [ours, other])

    def as_one(self) -> Any:
        steps = max(machine.estimator.max_steps for machine in self.machines.values())
        machine = clone(self.worst.estimator).set_params(max_steps=steps, solver="fast")
        return OneVsRestClassifier(machine) if self.against_rest else machine

    def _judge(self, likeness: float, they_gave_up: bool) -> Ruling:
        if self.worst.status != "converged":
            return checks.our_limit(self.worst.cures())
        if they_gave_up:
            return checks.their_limit(self.worst.cures())
        if likeness >= 0.99:
            return Ruling("agrees", checks.on_the_plane(likeness))
        # The votes differ, so ask each machine why.
        found = checks.worst([machine.check() for machine in self.machines.values()])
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


def fit_team(
    problem: Problem, settings: Settings, wanted: list[Duel], watched: Duel | None
) -> Team:
    label, machines = problem.points.label, {}
    for duel in wanted:
        takes_part = np.isin(label, duel) | (duel[0] == REST)
        train, test = (rows[takes_part[rows]] for rows in (problem.train, problem.test))
        points = replace(problem.points, label=(label == duel[1]).astype(np.intp))
        two_classes = replace(problem, points=points, task=TWO_CLASSES, train=train, test=test)
        # The machines share one page's budget of steps, and only the watched one records them.
        steps = smo_budget(len(train) * len(wanted) // 2)
        solver = {} if duel == watched else {"solver": "fast"}
        machine = fit_kernel(two_classes, settings, 1, max_steps=steps, **solver)
        machines[duel] = replace(machine, title=duel_name(problem.points, duel))
    return Team(problem, machines, watched)
