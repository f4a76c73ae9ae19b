"""Mehrotra's predictor-corrector method on the dual, for points given as explicit features G.

KKT asks for α·z = 0 and (C - α)·ξ = 0, where z is a point's room beyond its margin and ξ its slack.
Hold both products at μ > 0 instead, take Newton steps, and let μ fall. That needs some tens of
steps whatever C is, and each solves one system with a row for every feature, not for every point.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dpotrf, dpotrs

from svmviz.arrays import Floats

MAX_ITERATIONS = 150
UP_AND_DOWN = np.array([[1.0], [-1.0]])  # α and C - α move in opposite directions


@dataclass(frozen=True)
class Newton:
    """The linear system of one iteration, factorised."""

    signed: Floats  # a column y·(g, 1) for each point, so y·f is (w, b) @ signed
    freedom: Floats  # how readily each α moves: large if it is free, and tiny near a bound
    cholesky: Floats

    def solve(self, shortfall: Floats, mismatch: Floats) -> tuple[Floats, Floats]:
        """The changes of (w, b) and α that make up each y·f's shortfall and cancel the mismatch."""
        right = self.signed @ (self.freedom * shortfall) + mismatch
        change = dpotrs(self.cholesky, right, lower=1)[0]
        return change, self.freedom * (shortfall - change @ self.signed)


@dataclass(frozen=True)
class Iterate:
    wb: Floats
    room: Floats  # two rows: α and C - α
    gap: float  # the sum of the products, which is P - D once the equations hold
    newton: Newton
    aim: Floats  # the change of α, and of (w, b), that would bring μ to 0 if all were linear
    aim_wb: Floats


def interior_point(
    G: Floats, y: Floats, p: Floats, C: float | Floats, damping: float = 0
) -> Iterator[Iterate]:
    """Ever better iterates, for as long as the arithmetic holds.

    `damping` limits the freedom of every α, which keeps Σαyg equal to w when α is huge.
    """
    n, rank = G.shape
    signed = np.empty((rank + 1, n))
    signed[:rank], signed[rank] = G.T * y, y
    penalised = np.append(np.ones(rank), 0)
    identity, scaled = np.diag(penalised), np.empty_like(signed)

    wb, spare = np.zeros(rank + 1), np.abs(p).max() or 1.0
    room = np.full((2, n), C) * [[0.1], [0.9]]
    state = np.vstack([room, np.maximum(-UP_AND_DOWN * p, 0) + spare])
    change = np.empty_like(state)

    for _ in range(MAX_ITERATIONS):
        room, price = state[:2], state[2:]  # price holds z and ξ
        stiffness = price / room
        freedom = 1 / (stiffness[0] + stiffness[1] + damping)
        np.multiply(signed, np.sqrt(freedom), out=scaled)
        system = scaled @ scaled.T + identity
        cholesky, failed = dpotrf(system.T, lower=1)
        if failed:  # rounding has swallowed the identity
            cholesky, failed = dpotrf(system + 1e-13 * np.diag(system.diagonal()), lower=1)
        gap = float(np.vdot(room, price))
        if failed or not 0 < gap < np.inf:
            return
        newton = Newton(signed, freedom, cholesky)
        shortfall, mismatch = p - wb @ signed, signed @ room[0] - penalised * wb

        # Predict: head straight for μ = 0, and see how far that gets.
        aim_wb, aim = newton.solve(shortfall, mismatch)
        yield Iterate(wb, room, gap, newton, aim, aim_wb)
        change[:2] = UP_AND_DOWN * aim
        change[2:] = -price - stiffness * change[:2]
        reached = state + longest_step(state, change) * change
        target = gap / (2 * n) * (np.vdot(reached[:2], reached[2:]) / gap) ** 3

        # Correct: head for the μ that looks within reach, allowing for the prediction's curvature.
        push = (target - change[:2] * change[2:]) / room
        change_wb, change_alpha = newton.solve(shortfall + push[0] - push[1], mismatch)
        change[:2] = UP_AND_DOWN * change_alpha
        change[2:] = push - price - stiffness * change[:2]
        step = 0.995 * longest_step(state, change)
        state = state + step * change
        wb = wb + step * change_wb


def longest_step(state: Floats, change: Floats) -> float:
    """The share of the change, at most all of it, that keeps everything positive."""
    return -1 / min(float((change / state).min()), -1)
