"""The best hyperplane for a loss, and a proof of how low its objective can go.

P = ½‖w‖² + Σ Cᵢ·loss(yᵢf(xᵢ))        Cᵢ is C times the point's weight
"""

from typing import NamedTuple

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.newton import newton
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.losses import LOSSES, LossName
from svmviz.solvers.overflow import finite
from svmviz.solvers.rows import Rows, balanced_sum

CERTIFICATE_STEPS = 2000  # any value of the dual is a valid bound, so its solver may stop early
OPTIMUM_STEPS = 20_000


class Optimum(NamedTuple):
    w: Floats
    b: float
    objective: float


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def optimum(
    X: Rows, y: Floats, C: float, loss: LossName = "hinge", weights: Floats | None = None
) -> Optimum:
    bounds = np.full(len(y), float(C)) if weights is None else C * weights
    if loss == "hinge":
        problem = Dual.of_classes(Kernel("linear"), X, y, bounds)
        end = solve_fast(problem, 1e-9, OPTIMUM_STEPS)
        w, b = finite(problem.normal(end.alpha)), float(end.b[-1])
    else:
        w, b = newton(X, y, bounds, LOSSES[loss])
    return Optimum(w, b, float(w @ w / 2 + bounds @ LOSSES[loss].value(y * (X @ w + b))))


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def lower_bound(X: Rows, y: Floats, C: Floats, loss: LossName) -> float:
    """A value of the dual. No hyperplane has a lower P, however roughly this one was found."""
    if loss == "hinge":
        problem = Dual.of_classes(Kernel("linear"), X, y, C)
        return float(solve_fast(problem, 1e-3, CERTIFICATE_STEPS).dual[-1])
    w, b = newton(X, y, C, LOSSES[loss])
    shares = LOSSES[loss].pull(y * (X @ w + b))
    # The dual needs Σαy = 0 exactly, so the heavier class gives way.
    totals = np.bincount(y > 0, C * shares)
    shares = shares * (totals.min() / totals[(y > 0).astype(int)])
    normal = balanced_sum(X, C * shares * y)
    return float(C @ LOSSES[loss].dual(shares) - normal @ normal / 2)
