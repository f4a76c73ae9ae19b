"""The same points under our three solvers and three of scikit-learn's models."""

import math
from dataclasses import dataclass

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from svmviz.analysis import measures
from svmviz.analysis.checks import Check, accuracies
from svmviz.analysis.fits import Fit, fit_perceptron, fit_sgd, kernel_arguments
from svmviz.analysis.numbers import duration, number
from svmviz.analysis.problem import Problem
from svmviz.analysis.references import attempt, their_linear_svc
from svmviz.core import settings as s
from svmviz.core.setting import Settings
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _

TREE_DEPTH = 5


@dataclass(frozen=True)
class Lineup:
    C: float
    ours: dict[str, Fit]
    lines: dict[str, Fit]
    tree: Fit


def line_up(problem: Problem, settings: Settings) -> Lineup:
    C = settings[s.C]
    smo = KernelSVM(**kernel_arguments(settings, len(problem.train), s.COMPARE_KERNEL))
    ours = {
        _("Perceptron"): fit_perceptron(problem, settings),
        "SGD": fit_sgd(problem, settings),
        "SMO": Fit.of(smo, problem),
    }
    lines = {
        "LinearSVC": their_linear_svc(problem, C),
        _("Logistic regression"): attempt(LogisticRegression(C=C), problem),
    }
    tree = Fit.of(DecisionTreeClassifier(max_depth=TREE_DEPTH, random_state=0), problem)
    return Lineup(C, ours, {name: fit for name, fit in lines.items() if fit}, tree)


def leaves(tree: Fit) -> list[list[float]]:
    """Each leaf of a decision tree, as [left, right, bottom, top, class]."""
    nodes, boxes = tree.model.tree_, []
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


def scoreboard(lineup: Lineup) -> Check:
    rows = {}
    for name, fit in (lineup.ours | lineup.lines | {_("Decision tree"): lineup.tree}).items():
        is_svm = name in ("SGD", "SMO", "LinearSVC")
        steps = np.max(getattr(fit.model, "n_iter_", math.nan))
        rows[name] = accuracies(fit) | {
            _("Margin"): number(measures.margin(fit) if is_svm else math.nan),
            _("Primal P"): number(measures.primal(fit, lineup.C) if is_svm else math.nan, 5),
            _("Steps"): number(float(steps)),
            _("Time"): duration(fit.seconds),
        }
    verdict = _(
        "With the linear kernel, SGD and SMO minimise the same P. The perceptron stops at any "
        "line that works. LinearSVC squares the hinge and penalises b, logistic regression lets "
        "every point pull, and the tree cuts along the axes."
    )
    return Check(True, verdict, rows)
