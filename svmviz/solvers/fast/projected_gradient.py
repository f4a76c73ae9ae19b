"""Accelerated projected gradient ascent on the dual, for a linear kernel with many features.

Text has nearly as many support vectors as documents, and SMO would visit them two at a time. This
moves them all at once, for two passes over the data a step (FISTA: Beck and Teboulle, 2009).
"""

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.dual import Dual
from svmviz.solvers.kkt import violation
from svmviz.solvers.rows import squared_norms
from svmviz.solvers.running.work import meter, smo_step

MAX_WORK = 6e8  # steps × stored entries of X
MAX_STEPS = 1000


def projected_gradient(problem: Dual, tol: float) -> Floats:
    """An α that keeps the constraints, and meets KKT at `tol` unless the work runs out first."""
    X, y, p, C = problem.X, problem.y, problem.p, problem.C
    curvature = float(squared_norms(X).max()) or 1.0  # raised whenever it proves too low
    alpha, slope = np.zeros(len(y)), p
    ahead, slope_ahead, streak = alpha, slope, 0

    for _ in range(min(MAX_STEPS, int(MAX_WORK / (X.size + 1)))):
        target = ahead + slope_ahead / curvature
        meter().spend(8 * smo_step(len(y)) + 2 * X.size)
        if not (0 < np.abs(target).max() < np.inf and meter().affords()):
            break
        new = project(target, y, C)
        new_slope = p - y * (X @ (X.T @ (y * new)))
        move = new - ahead
        if not move @ (slope_ahead - new_slope) <= curvature * (move @ move):
            curvature *= 1.5
            continue
        if violation(-y * new_slope, new, y, C) < tol:
            return new
        streak = streak + 1 if move @ (new - alpha) > 0 else 0  # drop momentum that points downhill
        momentum = streak / (streak + 3)
        ahead = new + momentum * (new - alpha)
        slope_ahead = new_slope + momentum * (new_slope - slope)
        alpha, slope = new, new_slope
    return alpha


def project(target: Floats, y: Floats, C: Floats) -> Floats:
    """The nearest α in the box with Σαy = 0: clip target - shift·y, for the right shift."""
    from scipy.optimize import brentq

    def clipped(shift: float) -> Floats:
        return np.minimum(np.maximum(target - shift * y, 0), C)

    reach = float(np.abs(target).max())
    shift = brentq(lambda s: float(clipped(s) @ y), -reach, reach, xtol=1e-16 * reach, disp=False)
    return clipped(shift)
