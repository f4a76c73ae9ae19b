"""The optimum without one point, reached from the optimum with it."""

import math
from dataclasses import replace

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.dual import Dual, filled
from svmviz.solvers.kernels import Gram
from svmviz.solvers.running.runs import run


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def left_out(problem: Dual, K: Gram, alpha: Floats, i: int, tol: float, max_steps: int) -> float:
    """y·f at point i under the optimum of the others, or NaN if SMO does not get there."""
    y, C, start = problem.y, problem.C.copy(), alpha.copy()
    C[i] = start[i] = 0
    # To keep Σαy at 0, its α goes to the nearest points of its class, or comes off the other's.
    order = np.argsort(K.diagonal - 2 * K.column(i), kind="stable")
    room = np.minimum(np.where(y == y[i], C - start, start), alpha[i])[order]
    start[order] += filled(room, alpha[i]) * y[order] * y[i]
    end = run(replace(problem, C=C), K, np.clip(start, 0, C), tol, max_steps)
    if end.status != "converged":
        return math.nan
    return float(y[i] * (K.column(i) @ (end.alpha * y) + end.b[-1]))
