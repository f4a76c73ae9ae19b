"""The dual solved on a low-rank factor of its kernel, then held to the kernel itself."""

from dataclasses import replace

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.crossover import solve_features
from svmviz.solvers.fast.low_rank import factorise
from svmviz.solvers.kernels import Gram
from svmviz.solvers.kkt import violation
from svmviz.solvers.running.runs import confirmed, run
from svmviz.solvers.running.work import meter, portion
from svmviz.solvers.traces import SMOTrace

# α·k(x, x) beyond which rounding visibly moves f: that of α itself, and that of a truncated factor.
MAX_PULL, MAX_PULL_TRUNCATED = 1e12, 1e9


def through_features(
    problem: Dual, K: Gram, tol: float, max_steps: int, max_rank: int
) -> SMOTrace | None:
    """SMO finishes within `max_steps`.

    None if `max_rank` features cannot match the kernel, or the work allowed does not suffice.
    """
    y, p = problem.y, problem.p
    max_pull = MAX_PULL if problem.kernel.name in ("linear", "poly") else MAX_PULL_TRUNCATED
    workable_C = min(problem.C.max(), max_pull / max(K.diagonal.max(), 1e-200))
    factor = factorise(problem.kernel, problem.X, tol / (10 * workable_C * len(y)), max_rank)
    if factor.missing.max() > 1e-3 * K.diagonal.max():
        return None
    cap = min(workable_C, 0.1 / factor.missing.max())  # a larger α would magnify what is missing
    C = np.minimum(problem.C, cap)
    with portion(3 / 4) as work:  # SMO has the rest, to finish or to take over
        alpha = solve_features(factor.leading(tol / cap), y, p, C, tol / 10)

    error, support = factor.error(alpha), int(np.count_nonzero(alpha))
    is_close = error < tol / 10 and problem.kernel.is_valid
    values = 0 if is_close else len(y) * support
    if (work.ran_out and not support) or not meter().affords(values=values, support=support):
        return None
    if is_close:
        # The factor is provably close enough to stand in for the costly product with K.
        K, tol = replace(K, times=lambda v: factor.G @ (v @ factor.G)), tol - 2 * error
    product = K.times(alpha * y)
    at_alpha = replace(K, times=lambda _: product)
    start = run(replace(problem, C=C), at_alpha, alpha, tol, 0)
    if (problem.C[alpha == cap] > cap).any():
        start = judged_at_true_C(problem, start, product - y * p)
        if workable_C == cap:
            return start  # the true C is out of reach, and steps towards it would only add noise
    if start.status != "step_limit":
        return start
    end = run(problem, at_alpha, alpha, tol, max_steps)
    if end.status == "converged":
        return confirmed(problem, K, end, tol)
    return min(start, end, key=lambda trace: (trace.status == "diverged", trace.primal[-1]))


def judged_at_true_C(problem: Dual, trace: SMOTrace, errors: Floats) -> SMOTrace:
    """The answer for a smaller C keeps its boundary, but its figures must be the problem's own."""
    alpha, y, b, dual = trace.alpha, problem.y, trace.b[-1], trace.dual[-1]
    slack = -y * (errors + b)
    primal = problem.p @ alpha - dual + problem.C[slack > 0] @ slack[slack > 0]
    breach = violation(errors, alpha, y, problem.C)
    return SMOTrace.without_steps("step_limit", alpha, b, breach, dual, primal)
