"""Sequential minimal optimisation (Platt, 1998) on the dual of the SVM.

    maximise    D = Σ pᵢαᵢ - ½·ΣΣ αᵢαⱼyᵢyⱼk(xᵢ, xⱼ)        every pᵢ is 1 in classification
    subject to  0 <= αᵢ <= Cᵢ  and  Σ αᵢyᵢ = 0

A step raises αᵢyᵢ and lowers αⱼyⱼ by the same δ, which keeps the sum. With the error E = f(x) - y
and the curvature η = k(xᵢ, xᵢ) + k(xⱼ, xⱼ) - 2k(xᵢ, xⱼ), D gains (Eⱼ - Eᵢ)·δ - ½ηδ².
"""

import math
from collections.abc import Iterator

import numpy as np

from svmviz.solvers.kkt import State
from svmviz.solvers.ties import FLAT, TINY, first_highest, first_lowest, tie_share

Step = tuple[int, int, float, float, float]  # i, j, the slope Eⱼ - Eᵢ, η and δ


def smo(state: State, tol: float) -> Iterator[Step]:
    while state.violation >= tol * state.unit:
        yield take_step(state, *select_pair(state))


def select_pair(state: State) -> tuple[int, int]:
    """The worst violator in I_up, and its best partner in I_low (Fan, Chen and Lin, 2005)."""
    K, breach, tie = state.K, state.breach, tie_share(state.violation, state.first_error)
    i = breach.I_up.item(first_lowest(breach.E_up, tie * state.violation))
    slopes = breach.E_low - state.errors.item(i)
    curvatures = (K.diagonal + K.diagonal.item(i) - 2.0 * K.column(i))[breach.I_low]
    least = FLAT * abs(K.diagonal.item(i)) + TINY  # stands in for a curvature that is not positive
    promise = slopes / np.sqrt(np.maximum(curvatures, least))  # gain = slope²/2η
    return i, breach.I_low.item(first_highest(promise, tie))


def take_step(state: State, i: int, j: int) -> Step:
    """Optimise any two multipliers, and hold the others still."""
    slope, K = state.errors.item(j) - state.errors.item(i), state.K
    if slope < 0:
        return take_step(state, j, i)  # uphill is the other way
    eta = K.diagonal.item(j) + K.diagonal.item(i) - 2 * K.column(i).item(j)
    delta = clip(state, i, j, solve_one_variable(slope, eta))
    update(state, i, j, delta)
    return i, j, slope, eta, delta


def solve_one_variable(slope: float, eta: float) -> float:
    """The top of the parabola. Without a top, D rises for as far as δ can go, or is flat."""
    return slope / eta if eta > 0 else math.inf if slope or eta else 0.0


def clip(state: State, i: int, j: int, delta: float) -> float:
    """Keep both multipliers between 0 and C."""
    return min(delta, state.room(i, +1), state.room(j, -1))


def update(state: State, i: int, j: int, delta: float) -> None:
    """Move the two multipliers, which changes every point's error."""
    state.move(i, +1, delta)
    state.move(j, -1, delta)
    state.errors += delta * (state.K.column(i) - state.K.column(j))
    state.check_kkt()


def compute_b(state: State) -> float:
    """The b that brings a free support vector's error to 0: the middle of what KKT allows."""
    if state.problem.by_class:  # the ν-SVM has such a value for each class
        return -sum(breach.middle for breach in state.breaches) / 2
    return -state.breach.middle
