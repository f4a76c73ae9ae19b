"""Newton's method on P = ½‖w‖² + Σ Cᵢ·loss(yᵢf(xᵢ)), for a loss without a corner.

Conjugate gradients solve each step's system, so no matrix of features by features is built.
"""

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.losses import Loss
from svmviz.solvers.rows import Rows, centre_of, variances
from svmviz.solvers.running.signed import signed_rows

MAX_STEPS = 200
MAX_INNER_STEPS = 200


def newton(X: Rows, y: Floats, C: Floats, loss: Loss) -> tuple[Floats, float]:
    from scipy.sparse.linalg import LinearOperator, cg

    centre, size = centre_of(X, C), X.shape[1] + 1
    signed, spreads = signed_rows(X, y, centre), np.append(variances(X, centre, C), 1)
    penalised = np.append(np.ones(size - 1), 1e-12)  # b's system must not be singular

    def direction(margins: Floats, downhill: Floats) -> Floats:
        bends, shape = C * loss.curvature(margins), (size, size)
        diagonal = penalised + bends.sum() * spreads  # a guess, which evens out the features' units
        hessian = LinearOperator(shape, lambda v: penalised * v + (bends * (signed @ v)) @ signed)
        evened = LinearOperator(shape, lambda v: v / diagonal)
        return np.asarray(cg(hessian, downhill, rtol=1e-6, maxiter=MAX_INNER_STEPS, M=evened)[0])

    wb = np.zeros(size)
    for _ in range(MAX_STEPS):
        w, margins = wb[:-1], signed @ wb
        downhill = (C * loss.pull(margins)) @ signed - np.append(w, 0)
        step = direction(margins, downhill)
        if not 1e-18 * (w @ w / 2 + C @ loss.value(margins)) < downhill @ step < np.inf:
            break
        wb = wb + step * best_length(w, step[:-1], margins, signed @ step, C, loss)
    return wb[:-1], float(wb[-1] - wb[:-1] @ centre)


def best_length(
    w: Floats, step: Floats, margins: Floats, gains: Floats, C: Floats, loss: Loss
) -> float:
    """The share of the step, at most all of it, at which P stops falling."""
    from scipy.optimize import brentq

    def slope(length: float) -> float:
        return float((w + length * step) @ step - (C * loss.pull(margins + length * gains)) @ gains)

    return float(brentq(slope, 0, 1, xtol=1e-15, disp=False)) if slope(0) < 0 < slope(1) else 1.0
