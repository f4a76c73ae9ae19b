"""The optimum of the dual, without a record of the way there.

SMO is quickest on an easy problem, but its step count explodes with C and with the data's scale.
The interior-point method's does not, but it needs a kernel matrix of low rank. So SMO goes first,
and is left to it only while that looks the shorter way. It also has the last word: its test of KKT
decides the status.
"""

import math
from dataclasses import replace

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.low_rank import expected_rank
from svmviz.solvers.fast.projected_gradient import projected_gradient
from svmviz.solvers.fast.through_features import through_features
from svmviz.solvers.kernels import Gram
from svmviz.solvers.overflow import finite
from svmviz.solvers.running.hard_margin import is_hopeless, no_solution
from svmviz.solvers.running.runs import confirmed, run
from svmviz.solvers.running.work import meter, newton_step, portion
from svmviz.solvers.traces import SMOTrace

FIRST_LOOK = 10  # steps of SMO that tell an easy problem from a hard one
FEW = 100  # points, enough to hold the support vectors of an easy problem
WIDE = 200  # features, from which gradient steps are worth trying before Newton's
MANY = 10 * FEW  # points, from which solving for a few of them first saves time
MAX_WORK = 6e8  # points × rank², the cost of one interior-point iteration
OVERESTIMATE = 3  # the expected rank is a guess, so one this many times too high is still tried
VAST = 1e300  # a k(x, x) that would overflow in the factorisation
LEAP_ITERATIONS = 15  # that the interior-point method usually takes


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def solve_fast(problem: Dual, tol: float, max_steps: int) -> SMOTrace:
    if problem.overflows:
        return SMOTrace.overflowed(len(problem.y))
    if not problem.C.all():  # a multiplier bounded by 0 has no inside to start from
        rows, alpha = np.flatnonzero(problem.C), np.zeros(len(problem.C))
        end = solve_fast(problem.among(rows), tol, max_steps)
        alpha[rows] = end.alpha
        return replace(end, start=alpha, alpha=alpha)
    centred, centre = problem.centred()
    end = optimise(centred, tol, max_steps)
    if centre is None:
        return end
    return replace(end, b=finite(end.b - problem.normal(end.alpha) @ centre))


def optimise(problem: Dual, tol: float, max_steps: int) -> SMOTrace:
    K, n = problem.gram(), len(problem.y)
    if not problem.starts_at_zero:  # the other methods hold Σαy at 0, and no other sum
        return confirmed(problem, K, run(problem, K, problem.start, tol, max_steps), tol)
    expected, size = expected_rank(problem.kernel, problem.X), float(K.diagonal.max())
    rank, max_rank = n if expected is None else expected, int(math.sqrt(MAX_WORK / n))
    may_factorise = expected is not None and rank <= OVERESTIMATE * max_rank and size < VAST
    may_factorise = may_factorise and meter().affords(values=2 * n * min(rank, max_rank))
    # With fewer features than steps, the first look can already have found the boundary.
    has_few_features = may_factorise and rank < FIRST_LOOK and n > MANY

    spent = min(FIRST_LOOK, max_steps)
    end = run(problem, K, problem.start, tol, spent)
    if end.status != "converged" and problem.is_hard and is_hopeless(problem):
        return no_solution(problem)
    if end.status == "step_limit" and problem.kernel.name == "linear" and rank > WIDE:
        end = run(problem, K, projected_gradient(problem, tol), tol, 0)
    if end.status == "step_limit" and has_few_features and on_course(problem, end):
        end = run(problem, K, among_nearest(problem, K, end, tol), tol, 0)
    if end.status == "step_limit" and may_factorise:  # half the budget is kept for after the leap
        more = min(patience(problem, min(rank, max_rank), size, end), (max_steps - spent) // 2)
        if more:
            with portion(1 / 2):
                end, spent = run(problem, K, end.alpha, tol, more), spent + more
    if end.status == "converged":
        return confirmed(problem, K, end, tol)
    if may_factorise:
        leap = through_features(problem, K, tol, max_steps - spent, max_rank)
        if leap is not None:
            return leap
    support = int(np.count_nonzero(end.alpha))  # to go on, their columns must be summed afresh
    if not meter().affords(values=n * support * (problem.kernel.name != "linear"), support=support):
        return end
    return confirmed(problem, K, run(problem, K, end.alpha, tol, max_steps - spent), tol)


def on_course(problem: Dual, so_far: SMOTrace) -> bool:
    """Has the worst violation halved? Where the classes overlap, that takes a step per point."""
    return bool(so_far.violation[-1] < np.abs(problem.p).max())


def among_nearest(problem: Dual, K: Gram, so_far: SMOTrace, tol: float) -> Floats:
    """The best α for the few points that press hardest on the margins. Often no other matters."""
    beyond = problem.y * (K.times(so_far.alpha * problem.y) + so_far.b[-1]) - problem.p
    rows = np.union1d(beyond.argpartition(FEW)[:FEW], np.flatnonzero(so_far.alpha))
    alpha = np.zeros(len(beyond))
    alpha[rows] = optimise(problem.among(rows), tol, 0).alpha
    return alpha


def patience(problem: Dual, rank: int, size: float, so_far: SMOTrace) -> int:
    """How many more steps SMO deserves before the leap to the interior-point method.

    The costs are rules of thumb. They choose the way to the optimum, and only their ratio matters.
    """
    n = len(problem.y)
    step_cost = 1000 * (20 + n / 70)  # Python's overhead, and a few passes over the points
    leap_in_steps = LEAP_ITERATIONS * newton_step(n, rank) / step_cost
    if on_course(problem, so_far):  # if SMO then fails to finish, it has added half to the cost
        return int(leap_in_steps / 2)
    # A step for each pair of points, and more as C·k(x, x) makes the box long beside a step.
    likely_steps = n / 2 * max(1, problem.C.max() * size) ** (1 / 3)
    return int(leap_in_steps) if likely_steps < leap_in_steps else 0
