"""Many classes, told apart by a team of two-class machines."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from svmviz.analysis.fits import Fit, kernel_arguments
from svmviz.analysis.problem import Problem
from svmviz.arrays import Ints
from svmviz.caching import cached_property
from svmviz.core import settings as s
from svmviz.core.points import PointSet
from svmviz.core.setting import Settings
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _

REST = -1
Duel = tuple[int, int]  # the negative class, or REST, and the positive class


@dataclass(frozen=True, eq=False)
class Team:
    problem: Problem
    machines: dict[Duel, Fit]
    watched: Duel | None  # the machine that is shown alone

    @property
    def against_rest(self) -> bool:
        return next(iter(self.machines))[0] == REST

    @property
    def status(self) -> str:
        statuses = {fit.status for fit in self.machines.values()}
        return next(
            status for status in ("diverged", "step_limit", "converged") if status in statuses
        )

    @cached_property
    def support(self) -> Ints:
        rows = [fit.problem.train[fit.model.support_] for fit in self.machines.values()]
        return np.unique(np.concatenate(rows))

    @cached_property
    def predicted(self) -> Ints:
        """The largest f, or the most votes. A tie goes to the earlier class, as in LIBSVM."""
        present = np.unique(self.problem.points.label)
        scores = np.full((present.max() + 1, len(self.problem.points)), -np.inf)
        scores[present] = 0
        for (negative, positive), fit in self.machines.items():
            if negative == REST:
                scores[positive] = fit.f
            else:
                scores[positive] += fit.f > 0
                scores[negative] += fit.f <= 0
        return np.asarray(scores.argmax(axis=0))


def duels(points: PointSet, strategy: str) -> list[Duel]:
    present = np.unique(points.label).tolist()
    return list(combinations(present, 2)) if strategy == "one" else [(REST, k) for k in present]


def duel_name(points: PointSet, duel: Duel) -> str:
    names = points.class_names("many_classes")
    if duel[0] == REST:
        return _("{positive} against the rest").format(positive=names[duel[1]])
    return _("{positive} against {negative}").format(
        positive=names[duel[1]], negative=names[duel[0]]
    )


def fit_team(problem: Problem, settings: Settings) -> Team:
    label, wanted = problem.points.label, duels(problem.points, settings[s.STRATEGY])
    watched = dict(enumerate(wanted, 1)).get(settings[s.MACHINE])
    machines = {}
    for duel in wanted:
        train = (
            problem.train if duel[0] == REST else problem.train[np.isin(label[problem.train], duel)]
        )
        points = replace(problem.points, label=(label == duel[1]).astype(np.intp))
        # The machines share one page's budget of steps.
        arguments = kernel_arguments(settings, len(train) * len(wanted) // 2)
        if duel != watched:
            arguments["solver"] = "fast"
        two_classes = replace(problem, points=points, task="two_classes", train=train)
        machines[duel] = Fit.of(KernelSVM(**arguments), two_classes)
    return Team(problem, machines, watched)
