"""The perceptron in dual form, where the points appear only inside a kernel.

    f(x) = Σ αⱼyⱼk(xⱼ, x) + b

Start from α = 0, b = 0, and go round the points in order. For each one with y·f(x) <= 0:

    αᵢ += rate        b += rate·yᵢ

So αᵢ counts the mistakes made on point i. With k(x, z) = x·z these are the perceptron's own steps.
"""

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.kernels import Gram, Kernel
from svmviz.solvers.perceptron import next_in_order
from svmviz.solvers.rows import Rows, overflows
from svmviz.solvers.running.hard_margin import cannot_separate
from svmviz.solvers.traces import KernelPerceptronTrace, Status


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def kernel_perceptron(
    kernel: Kernel,
    X: Rows,
    y: Floats,
    rate: float,
    max_steps: int,
    fit_intercept: bool,
    first: int = 0,  # the point at which the round begins
) -> KernelPerceptronTrace:
    K = Gram.of(kernel, X)
    f = np.zeros(len(y))  # in units of the rate, which scales f and changes no decision
    points: list[int] = []
    mistakes: list[int] = []
    status: Status

    while True:
        wrong = np.flatnonzero(y * f <= 0)
        mistakes.append(len(wrong))
        if len(wrong) == 0:
            status = "converged"
            break
        if len(points) == max_steps:
            is_hopeless = cannot_separate(kernel, X, y, through_origin=not fit_intercept)
            status = "not_separable" if is_hopeless else "step_limit"
            break

        i = next_in_order(wrong, points[-1] if points else first - 1)
        f += y[i] * (K.column(i) + fit_intercept)
        if not (np.isfinite(rate * f).all() and rate * (len(points) + 1) < np.inf):
            status = "diverged"
            break
        points.append(i)

    point = np.array(points, np.intp)
    alpha = rate * np.bincount(point, minlength=len(y)).astype(np.float64)
    b = rate * np.append(0, y[point].cumsum()) if fit_intercept else np.zeros(len(mistakes))
    status = "diverged" if overflows(X) else status
    return KernelPerceptronTrace(status, rate, point, np.array(mistakes), b, alpha)
