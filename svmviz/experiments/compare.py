"""The same points under our three solvers and three of scikit-learn's models."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from svmviz.arrays import Floats
from svmviz.core import settings as s
from svmviz.core.numbers import duration, excess, number
from svmviz.core.setting import Setting, Settings
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.experiments.experiment import Experiment
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, TYPE_POINTS
from svmviz.locale import N_, _
from svmviz.models import perceptron, sgd
from svmviz.models.checks import Check
from svmviz.models.fitted import Fitted
from svmviz.models.kernel import KernelModel, kernel_arguments
from svmviz.models.problem import Problem
from svmviz.stage.runs import Show, pack, perceptron_run, sgd_run, smo_run, still_run
from svmviz.stage.specs import BoxesSpec

KERNEL = replace(s.KERNEL, name="compare_kernel", label=N_("SMO's kernel"), default="linear")
# What the other pages' demonstrations change must not reach this one unseen.
OWN: tuple[Setting[Any], ...] = (
    sgd.SCHEDULE,
    sgd.RATE,
    sgd.BATCH_SIZE,
    sgd.STEPS,
    s.SOLVER_SEED,
    s.FAST,
)
PERCEPTRON_RATE = replace(perceptron.RATE, label=N_("The perceptron's rate"))


class Tree(Fitted):
    def decide(self, X: Floats) -> Floats:
        return np.asarray(self.estimator.predict(X), np.float64)

    def leaves(self) -> list[list[float]]:
        """Each as [left, right, bottom, top, class]."""
        nodes, boxes = self.estimator.tree_, []
        pending = [(0, [-1e30, 1e30, -1e30, 1e30])]
        while pending:
            node, box = pending.pop()
            if nodes.children_left[node] < 0:
                boxes.append([*box, int(np.argmax(nodes.value[node]))])
                continue
            below, above = box.copy(), box.copy()
            axis = 2 * nodes.feature[node]
            below[axis + 1] = above[axis] = float(nodes.threshold[node])
            pending += [(nodes.children_left[node], below), (nodes.children_right[node], above)]
        return boxes


@dataclass(frozen=True)
class Lineup:
    perceptron: perceptron.PerceptronModel
    sgd: sgd.SGDModel
    smo: KernelModel
    lines: dict[str, Fitted]
    tree: Tree


def fit(problem: Problem, settings: Settings) -> Lineup:
    lines = {
        "LinearSVC": sgd.their_linear_svc(problem, settings[s.C]),
        _("Logistic regression"): Fitted.attempt(LogisticRegression(C=settings[s.C]), problem),
    }
    return Lineup(
        perceptron.fit_perceptron(problem, settings),
        sgd.fit_sgd(problem, settings),
        KernelModel.fit(KernelSVM(**kernel_arguments(settings, problem, choice=KERNEL)), problem),
        {name: line for name, line in lines.items() if line},
        Tree.fit(DecisionTreeClassifier(max_depth=5, random_state=0), problem),
    )


def view(lineup: Lineup) -> Show:
    tree = BoxesSpec(
        kind="boxes",
        title=_("Decision tree"),
        headline="scikit-learn",
        status="",
        steps=0,
        boxes=lineup.tree.leaves(),
        f=pack(lineup.tree.f),
    )
    runs = (
        perceptron_run(lineup.perceptron, _("Perceptron")),
        sgd_run(lineup.sgd, "SGD", with_optimum=False),
        smo_run(lineup.smo, "SMO"),
        *(still_run(line, title) for title, line in lineup.lines.items()),
    )
    return Show((*runs, tree), lineup.smo.status, model=lineup.smo)


def scoreboard(lineup: Lineup) -> Check:
    ours = {_("Perceptron"): lineup.perceptron, "SGD": lineup.sgd, "SMO": lineup.smo}
    primal, optimum, rows = lineup.sgd.primal, lineup.sgd.optimum, {}
    for name, one in {**ours, **lineup.lines, _("Decision tree"): lineup.tree}.items():
        is_svm = name in ("SGD", "SMO", "LinearSVC")
        comparable = is_svm and one.w is not None and optimum.status == "converged"
        rows[name] = one.accuracies() | {
            _("Margin"): number(one.margin if is_svm else math.nan),
            _("Primal P"): number(primal(one) if is_svm else math.nan, 5),
            _("Above the optimum"): excess(primal(one), primal(optimum)) if comparable else "–",
            _("Steps"): f"{ours[name].steps:,}" if name in ours else "–",
            _("Time"): duration(one.seconds),
        }
    verdict = _(
        "With the linear kernel, SGD and SMO minimise the same P, each to its own tolerance. The "
        "perceptron stops at any line that works. LinearSVC squares the hinge and penalises b, "
        "logistic regression lets every point pull, and the tree cuts along the axes."
    )
    checked = lineup.smo.check()
    return replace(checked, verdict=f"SMO: {checked.verdict} {verdict}", rows=rows, reference=None)


PAGE = Experiment(
    name="compare",
    title=N_("Compare"),
    summary=N_("The same points under our three solvers, and three other models."),
    place=5,
    example={"shape": "outlier"},
    settings=(
        s.C,
        perceptron.RULE,
        sgd.OPTIMIZER,
        *s.kernel_settings(KERNEL),
        *(setting.under_more(shared=False) for setting in (*OWN, PERCEPTRON_RATE)),
        *s.PREPARATION,
    ),
    fit=fit,
    view=view,
    check=scoreboard,
    panels=(
        replace(CHECK, title=N_("Figures")),
        TYPE_POINTS,
        maths.maths_panel(maths.PERCEPTRON_RULE, maths.SLACK, maths.SUBGRADIENT, maths.DUAL),
    ),
)
