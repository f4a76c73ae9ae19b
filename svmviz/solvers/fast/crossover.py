"""From the interior-point method's α, all strictly inside the box, to one with exact zeros."""

import math
from itertools import islice

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.fast.interior_point import Iterate, interior_point
from svmviz.solvers.kkt import violation
from svmviz.solvers.rows import squared_norms
from svmviz.solvers.running.work import meter, newton_step

NEARLY_THERE = 1e-3  # the gap, relative to Σpα, from which snapping is worth a try
MAX_WORK = 3.6e10  # iterations × points × rank²
FEWEST_ITERATIONS = 10  # with work for fewer, it is not worth starting
PATIENCE = 6  # tries without progress, after which rounding has the upper hand


def solve_features(G: Floats, y: Floats, p: Floats, C: Floats, tol: float) -> Floats:
    """The best α found. It always keeps the constraints, and nearly always meets KKT at `tol`."""
    best, least, stalled = np.zeros(len(y)), math.inf, 0
    sizes, damping = np.abs(p), 1e-14 * squared_norms(G).max()
    affordable = int(MAX_WORK / (len(y) * max(1, G.shape[1]) ** 2))
    work, price = meter(), newton_step(*G.shape)
    if not work.affords(FEWEST_ITERATIONS * price):
        return best
    for iterate in islice(interior_point(G, y, p, C, damping), affordable):
        work.spend(price)
        if not work.affords():
            break
        objective = sizes @ iterate.room[0]
        if iterate.gap > NEARLY_THERE * objective:
            continue
        alpha = snap(iterate, y, C)
        work.spend(newton_step(len(y), 0))
        if alpha is not None:
            breach = violation(G @ ((alpha * y) @ G) - y * p, alpha, y, C)
            if breach < least:
                best, least, stalled = alpha, breach, 0
        stalled += iterate.gap < 1e-9 * objective
        if least < tol or stalled == PATIENCE:
            break
    return best


def snap(iterate: Iterate, y: Floats, C: Floats) -> Floats | None:
    """Put every α that is heading for a bound on it, and let the free ones make up for that."""
    below, above = iterate.room
    at_zero, at_C = iterate.aim < -below / 2, iterate.aim > above / 2
    free = ~(at_zero | at_C)
    alpha = np.where(free, below + iterate.aim, C * at_C)

    newton, w = iterate.newton, np.append((iterate.wb + iterate.aim_wb)[:-1], 0)
    for _ in range(2):
        alpha += free * newton.solve(np.zeros(len(y)), newton.signed @ alpha - w)[1]
    alpha = np.minimum(np.maximum(alpha, 0), C)

    excess, leeway = alpha @ y, np.minimum(alpha, C - alpha)
    if abs(excess) < leeway.sum():
        return np.asarray(alpha - y * leeway * (excess / leeway.sum()))
    return alpha if abs(excess) <= 1e-13 * alpha.sum() else None
