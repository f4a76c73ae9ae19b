"""Many classes, told apart by a team of two-class machines."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
from sklearn.multiclass import OneVsRestClassifier

from svmviz.arrays import Floats, Ints
from svmviz.caching import cached_property
from svmviz.core.numbers import duration, percent
from svmviz.core.points import PointSet
from svmviz.core.setting import Settings
from svmviz.core.tasks import TWO_CLASSES
from svmviz.locale import _
from svmviz.models.checks import CALLABLE_KERNEL_POINTS, Check, overflowed, their_budget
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

    def check(self) -> Check:
        problem, n = self.problem, len(self.problem.train)
        if not self.worst.kernel.definition.in_sklearn and n > CALLABLE_KERNEL_POINTS:
            message = _(
                "scikit-learn needs the whole matrix of this kernel: use {size:,} points or fewer."
            )
            return Check(False, message.format(size=CALLABLE_KERNEL_POINTS), {})
        svc = self.worst.peer().set_params(**their_budget(n))
        theirs = Fitted.attempt(OneVsRestClassifier(svc) if self.against_rest else svc, problem)
        if theirs is None:
            return Check(False, overflowed(), {})

        machines = theirs.estimator.estimators_ if self.against_rest else [svc]
        support = np.unique(np.concatenate([machine.support_ for machine in machines]))
        ours_say, they_say = self.predict(problem.X), theirs.estimator.predict(problem.X)
        same, plane = float(np.mean(ours_say == they_say)), problem.plane()

        def row(said: Ints, support: Ints, same: str, seconds: float) -> dict[str, str]:
            return accuracies(problem, lambda rows: float(np.mean((said == problem.y)[rows]))) | {
                _("Support vectors"): f"{len(support):,}",
                _("Same predictions"): same,
                _("Time"): duration(seconds),
            }

        seconds = sum(machine.seconds for machine in self.machines.values())
        peer = "OneVsRestClassifier(SVC)" if self.against_rest else "SVC"
        rows = {
            "svmviz KernelSVM": row(ours_say, self.support, "–", seconds),
            f"scikit-learn {peer}": row(they_say, support, percent(same), theirs.seconds),
        }
        share = percent(float(np.mean(self.predict(plane) == theirs.estimator.predict(plane))))
        likeness = _("same prediction on {share} of the plane").format(share=share)
        agrees, verdict = True, _("Agrees with scikit-learn on every point.")
        if same < 1 and (self.worst.status != "converged" or any(m.fit_status_ for m in machines)):
            agrees, verdict = False, _("A machine stopped before its optimum, so the two differ.")
        elif same < 1:
            agrees, verdict = (
                same >= 0.99,
                _(
                    "The predictions agree on {share} of the points. Both stop at a tolerance, "
                    "so a point on a boundary can go either way, and a sigmoid kernel has more "
                    "than one answer."
                ).format(share=percent(same)),
            )
        return Check(agrees, verdict, rows, "SVC", likeness)


def duels(points: PointSet, strategy: str) -> list[Duel]:
    present = np.unique(points.label).tolist()
    return list(combinations(present, 2)) if strategy == "one" else [(REST, k) for k in present]


def fit_team(
    problem: Problem, settings: Settings, wanted: list[Duel], watched: Duel | None
) -> Team:
    label, machines = problem.points.label, {}
    for duel in wanted:
        train = problem.train
        train = train if duel[0] == REST else train[np.isin(label[train], duel)]
        points = replace(problem.points, label=(label == duel[1]).astype(np.intp))
        two_classes = replace(problem, points=points, task=TWO_CLASSES, train=train)
        # The machines share one page's budget of steps, and only the watched one records them.
        steps = smo_budget(len(train) * len(wanted) // 2)
        solver = {} if duel == watched else {"solver": "fast"}
        machines[duel] = fit_kernel(two_classes, settings, 1, max_steps=steps, **solver)
    return Team(problem, machines, watched)
