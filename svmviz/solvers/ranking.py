"""The ranking SVM, by cutting planes with a line search (Franc and Sonnenburg, 2008).

    minimise  P = ½‖w‖² + C·Σ max(0, 1 - w·(xᵢ - xⱼ))    over the pairs where i outranks j

Keep only the pairs violated at some w and drop the max: that gives a plane which touches the loss
there and lies below it everywhere else. A few such planes stand in for millions of pairs. Each step
finds the best w for the planes alone, which bounds P from below, and searches the line towards it
for a lower P. Every point tried on the way cuts a new plane.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.fast.interior_point import interior_point
from svmviz.solvers.pairs import Pairs
from svmviz.solvers.rows import centre_of, overflows
from svmviz.solvers.traces import RankTrace, Status

TRIES_PER_LINE = 3


@dataclass(frozen=True)
class Cut:
    """The plane `violated - pull·w`, which touches the loss at this w."""

    w: Floats
    objective: float
    violated: int
    pull: Floats  # Σ (xᵢ - xⱼ) over the violated pairs


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def rank(X: Floats, pairs: Pairs, C: float, tol: float, max_steps: int) -> RankTrace:
    status: Status = "diverged" if overflows(X) else "converged"
    X = X - centre_of(X)  # only differences matter

    def cut_at(w: Floats) -> Cut:
        violated, per_item = pairs.violations(X @ w)
        pull = per_item @ X
        return Cut(w, float(w @ w / 2 + C * (violated - pull @ w)), violated, pull)

    best = cut_at(np.zeros(X.shape[1]))
    cuts, states, bounds = [best], [best], [0.0]
    while status == "converged" and bounds[-1] < (1 - tol) * best.objective:
        if len(states) > max_steps:
            status = "step_limit"
            break
        goal, bound = minimise_planes(cuts, C, pairs.count, tol / 10)
        if not math.isfinite(bound):
            status = "diverged"
            break
        tried = search_line(cut_at, best, goal, C)
        best = min(best, *tried, key=lambda cut: cut.objective)
        cuts += tried
        states.append(best)
        bounds.append(min(max(bounds[-1], bound), best.objective))

    return RankTrace(
        status,
        pairs.count,
        w=np.array([state.w for state in states]),
        objective=np.array([state.objective for state in states]),
        lower_bound=np.array(bounds),
        violated=np.array([state.violated for state in states]),
        ordered=np.array([pairs.ordered(X @ state.w) for state in states]),
    )


def minimise_planes(cuts: list[Cut], C: float, pairs: int, tol: float) -> tuple[Floats, float]:
    """The best w if the loss were the highest of the planes, and a lower bound on P.

    Its dual is an SVM's: each plane is a positive point, and one negative point at the origin keeps
    the sum of their multipliers within the bound.
    """
    G = np.array([np.zeros_like(cuts[0].w), *(cut.pull for cut in cuts)]) / pairs
    p = np.array([0, *(cut.violated for cut in cuts)]) / pairs
    y = np.append(-1.0, np.ones(len(cuts)))
    basis = np.linalg.qr(G.T)[0] if G.shape[1] > len(G) else np.eye(G.shape[1])
    goal, bound = G[0], -math.inf
    for iterate in interior_point(G @ basis, y, p, C * pairs):
        alpha, goal = iterate.room[0, 1:], basis @ iterate.wb[:-1]
        alpha = alpha * min(1, C * pairs / alpha.sum())
        bound = max(bound, alpha @ p[1:] - np.square(alpha @ G[1:]).sum() / 2)
        if bound >= (1 - tol) * (goal @ goal / 2 + C * pairs * (p - G @ goal).max()):
            break
    return goal, bound


def search_line(cut_at: Callable[[Floats], Cut], start: Cut, goal: Floats, C: float) -> list[Cut]:
    """Close in on the point where P stops falling, by the secant rule on its slope."""
    direction = goal - start.w

    def slope(cut: Cut) -> float:
        return float((cut.w - C * cut.pull) @ direction)

    tried = [cut_at(goal)]
    falling, rising = start, tried[0]
    while len(tried) < TRIES_PER_LINE and slope(falling) < 0 < slope(rising):
        share = np.clip(slope(falling) / (slope(falling) - slope(rising)), 0.1, 0.9)
        cut = cut_at(falling.w + share * (rising.w - falling.w))
        falling, rising = (cut, rising) if slope(cut) < 0 else (falling, cut)
        tried.append(cut)
    return tried
