"""The first lesson: two clouds, a line for the visitor to move, and the best line to reveal."""

import math

import numpy as np

from svmviz.analysis.fits import Fit, linear_optimum
from svmviz.analysis.problem import CannotFit, Problem
from svmviz.core.setting import Settings
from svmviz.locale import _
from svmviz.stage.runs import Show, still_run


def widest_street(problem: Problem, settings: Settings) -> Fit:
    fit = linear_optimum(problem, math.inf)
    if fit.status != "converged" or problem.scaler:
        raise CannotFit(
            "not_separable", _("No street fits between these clouds. Ask for new ones.")
        )
    return fit


def show_street(best: Fit) -> Show:
    run = still_run(best, caption=_("Find the widest street"))
    return Show(
        best.problem, (run | {"kind": "street", "handles": _opening_line(best)},), best.status
    )


def _opening_line(best: Fit) -> list[list[float]]:
    """A line that separates the clouds, but is turned well away from the best."""
    X, y = best.problem.training
    w = np.ravel(best.model.coef_)
    centre = X.mean(axis=0)
    for turn in (0.35, -0.35, 0.2, -0.2, 0.1, -0.1, 0):
        angle = math.atan2(w[1], w[0]) + turn
        normal = np.array([math.cos(angle), math.sin(angle)])
        low, high = (X[y < 0] @ normal).max(), (X[y > 0] @ normal).min()
        if high - low > 0.9 / np.linalg.norm(w):
            break
    middle = centre + (0.65 * low + 0.35 * high - centre @ normal) * normal
    along = 0.3 * np.ptp(X, axis=0).max() * np.array([-normal[1], normal[0]])
    return [(middle + along).tolist(), (middle - along).tolist()]
