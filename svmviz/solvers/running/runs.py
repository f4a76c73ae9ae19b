"""A run of SMO within a budget, kept step by step or only at its end."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Gram
from svmviz.solvers.kkt import State
from svmviz.solvers.overflow import finite
from svmviz.solvers.running.hard_margin import is_hopeless, no_solution
from svmviz.solvers.running.work import meter, smo_step
from svmviz.solvers.smo import Step, clip, compute_b, smo, take_step, update
from svmviz.solvers.traces import SMOTrace, Status

Chosen = Iterable[tuple[int, int] | tuple[int, int, float]]  # a pair, and perhaps its δ


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def solve_recorded(problem: Dual, tol: float, max_steps: int, chosen: Chosen = ()) -> SMOTrace:
    """The first steps move the `chosen` pairs, and SMO selects the rest."""
    if problem.overflows:
        return SMOTrace.overflowed(len(problem.y))
    if problem.is_hard and is_hopeless(problem):
        return no_solution(problem)
    centred, centre = problem.centred()
    K = centred.gram()
    start = State(centred, K, problem.start)
    trace = confirmed(centred, K, record(start, tol, max_steps, chosen), tol)
    if centre is None:
        return trace
    # Back in the data's own coordinates, each state's b is lower by w·centre.
    pulls = problem.y * (centred.X @ centre)
    shifts = np.append(0, (trace.changes() * pulls[trace.pair]).sum(axis=1).cumsum())
    shifts += problem.start @ pulls
    shifts[-1] = problem.normal(trace.alpha) @ centre
    return replace(trace, b=finite(trace.b - shifts))


def record(state: State, tol: float, max_steps: int, chosen: Chosen) -> SMOTrace:
    start, dual, alpha = state.alpha.copy(), dual_objective(state), state.alpha
    steps: list[tuple[float, ...]] = []
    if not is_sound(state):
        return SMOTrace.overflowed(len(alpha))
    states = [figures(state, dual, tol)]
    moves = chain((chosen_step(state, *move) for move in chosen), afforded(state, tol))
    for i, j, slope, eta, delta in islice(moves, max_steps):
        if not math.isfinite(delta * eta + state.violation + state.unit):
            trace = SMOTrace.of("diverged", start, steps, states, alpha)  # without this step
            return replace(trace, alpha=trace.alpha_at(trace.steps))
        dual += delta * (slope - delta * eta / 2)
        steps.append((i, j, alpha.item(i), alpha.item(j), slope, eta))
        states.append(figures(state, dual, tol))
    return SMOTrace.of(status_of(state, tol), start, steps, states, alpha)


def afforded(state: State, tol: float) -> Iterator[Step]:
    """SMO's steps, for as long as the work allowed lasts."""
    work, support = meter(), int(np.count_nonzero(state.alpha))
    price = smo_step(len(state.alpha)) * (1.5 if state.problem.by_class else 1)
    if not work.affords(support=support):
        return
    for taken, step in enumerate(smo(state, tol), 1):
        work.spend(price)
        yield step
        if taken % 10 == 0:  # a count at every step would slow it
            support = int(np.count_nonzero(state.alpha))
        if not work.affords(support=support):
            return


def chosen_step(state: State, i: int, j: int, delta: float = 0) -> Step:
    """The whole step, or with a δ > 0, αᵢyᵢ up and αⱼyⱼ down by that much within the box."""
    if i == j or not 0 <= min(i, j) <= max(i, j) < len(state.alpha):
        raise ValueError(f"A step needs two different multipliers, not {i} and {j}.")
    if state.problem.by_class and state.problem.y[i] != state.problem.y[j]:
        raise ValueError(f"A step of the ν-SVM needs two points of one class, not {i} and {j}.")
    if delta <= 0:
        return take_step(state, i, j)
    slope, K, delta = state.errors.item(j) - state.errors.item(i), state.K, clip(state, i, j, delta)
    update(state, i, j, delta)
    return i, j, slope, K.diagonal.item(j) + K.diagonal.item(i) - 2 * K.column(i).item(j), delta


def run(problem: Dual, K: Gram, alpha: Floats, tol: float, max_steps: int) -> SMOTrace:
    """Go on from this α, and keep the last state alone."""
    state = State(problem, K, alpha)
    steps = islice(afforded(state, tol), max_steps)
    if not (all(math.isfinite(eta * delta) for _, _, _, eta, delta in steps) and is_sound(state)):
        return SMOTrace.overflowed(len(alpha))
    last = figures(state, dual_objective(state), tol)
    return SMOTrace.without_steps(status_of(state, tol), state.alpha, *last)


def confirmed(problem: Dual, K: Gram, trace: SMOTrace, tol: float) -> SMOTrace:
    """SMO updates its errors step by step. Where rounding could have misled it, look afresh."""
    rounding = 1e-15 * trace.alpha.sum() * np.abs(K.diagonal).max()
    if trace.status != "converged" or rounding < tol * problem.unit * trace.scale[-1]:
        return trace
    return replace(trace, status=run(problem, K, trace.alpha, 2 * tol, 0).status)


def is_sound(state: State) -> bool:
    return math.isfinite(state.violation + state.unit)


def status_of(state: State, tol: float) -> Status:
    if state.violation >= tol * state.unit:
        return "step_limit"
    return "not_separable" if state.problem.by_class and not state.rho else "converged"


def dual_objective(state: State) -> float:
    return 0.5 * float(state.alpha @ (state.problem.p - state.problem.y * state.errors))


def figures(state: State, dual: float, tol: float) -> tuple[float, ...]:
    """b, the violation, D and P, and for the ν-SVM, ρ."""
    problem, b, rho = state.problem, compute_b(state), state.rho
    shortfall = problem.y * (-b - state.errors)
    slack = np.maximum(shortfall + rho if rho else shortfall, 0.0)
    penalty = float(problem.p.dot(state.alpha)) - dual  # ½‖w‖²
    if problem.is_hard:
        # A w that falls a little short counts at the length that would make it feasible.
        short = float(slack.max(initial=0, where=problem.C > 0))
        primal = penalty / (1 - short) ** 2 if short <= min(tol, 0.5) else math.inf
    else:
        primal = penalty + float(problem.C.dot(slack))
    if not problem.starts_at_zero:  # P gains ν·n for each unit of margin, which one class calls -b
        primal -= float(problem.start.sum()) * (rho if problem.by_class else -b)
    shared = b, max(state.violation, 0), dual, primal
    return (*shared, rho) if problem.by_class else shared
