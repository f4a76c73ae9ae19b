"""The optimum without one point, reached from the optimum with it.

Let the point's coefficient αᵢyᵢ fall to 0. While no other α reaches or leaves a bound, KKT is a
linear system: a free point keeps its error E, any other keeps its α, and Σαy stays 0. So the
optimum moves along a broken line, and some tens of its corners take the place of a whole fit.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Gram
from svmviz.solvers.running.runs import run
from svmviz.solvers.running.work import meter, smo_step

RIDGE = 1e-11  # of K's diagonal, so that the system has a solution at any rank
MOST_CORNERS, MOST_STEPS = 300, 100  # of the line, and then of SMO, which has the last word


@dataclass(frozen=True)
class Optimum:
    problem: Dual
    K: Floats
    coef: Floats  # α·y
    errors: Floats  # f - y
    free: Bools
    # Row j: how every coefficient, and every error, answers a unit change of Eⱼ if j is free, or
    # else of its coefficient.
    coef_rates: Floats
    error_rates: Floats

    @classmethod
    def of(cls, problem: Dual, alpha: Floats) -> "Optimum":
        """Raises `LinAlgError` if no α is free."""
        n, K, coef = len(alpha), problem.kernel(problem.X, problem.X), alpha * problem.y
        meter().spend(n**3 / 5, values=K.size)
        free = (alpha > 0) & (alpha < problem.C)
        if not free.any():
            raise np.linalg.LinAlgError
        ridged = K + RIDGE * K.diagonal().max() * np.eye(n)
        # The unknowns are the changes of the coefficients, and last of b.
        effects = np.column_stack([ridged, np.ones(n)])
        held = np.where(free[:, None], effects, np.eye(n, n + 1))
        rates = np.linalg.inv(np.vstack([held, np.append(np.ones(n), 0)]))[:, :n].T
        errors = K @ coef - problem.y
        errors -= errors[free].mean()  # which adds b
        return cls(problem, K, coef, errors, free, rates[:, :n].copy(), rates @ effects.T)

    def margin_without(self, i: int, tol: float) -> float:
        """y·f at point i under the optimum of the others, or NaN if that is not reached."""
        K, y, C = self.K, self.problem.y, self.problem.C.copy()
        alpha, C[i] = y * self._coef_without(i), 0
        alpha = np.clip(alpha, 0, C)
        alpha[alpha < 1e-12 * alpha.max()] = 0
        alpha = np.where(alpha > C * (1 - 1e-12), C, alpha)
        if not abs(alpha @ y) <= 1e-9 * alpha.sum():
            return math.nan
        meter().spend(5 * smo_step(len(y)) + K.size)
        gram = Gram(K.diagonal(), K.__getitem__, K.dot)
        end = run(replace(self.problem, C=C), gram, alpha, tol, MOST_STEPS)
        margin = y[i] * (K[i] @ (end.alpha * y) + end.b[-1])
        return float(margin) if end.status == "converged" else math.nan

    def _coef_without(self, i: int) -> Floats:
        coef, errors, free = self.coef.copy(), self.errors.copy(), self.free.copy()
        low, high = np.sort([np.zeros(len(coef)), self.problem.y * self.problem.C], axis=0)
        free[i], moved = False, [i]  # the points whose part in the system has changed
        for _ in range(MOST_CORNERS):
            meter().spend(2 * smo_step(len(coef)) + 3 * len(coef) * len(moved))
            by_coef, by_error = self.coef_rates[moved], self.error_rates[moved]
            system = np.where(free[moved], by_error[:, moved], by_coef[:, moved]).T
            mix = np.linalg.solve(system, -coef[i] * np.eye(len(moved))[0])
            coef_change, error_change = mix @ by_coef * free, mix @ by_error * ~free

            # How far until a free α reaches a bound, or another point reaches its margin?
            to_bound = (np.where(coef_change > 0, high, low) - coef) / coef_change
            nears = np.where(coef - low < high - coef, error_change < 0, error_change > 0)
            reach = np.where(coef_change != 0, to_bound, np.inf)
            reach = np.where(nears, -errors / error_change, reach)
            reach[i], coef_change[i] = 1, -coef[i]
            j = int(reach.argmin())
            length = max(reach[j], 0)
            coef += length * coef_change
            errors += length * error_change
            if j == i:
                break
            free[j] = not free[j]
            moved = [k for k in moved if k != j] if j in moved else [*moved, j]
        return coef


@np.errstate(all="ignore")
def margins_left_out(problem: Dual, alpha: Floats, rows: Bools, tol: float) -> Floats:
    """For each of these rows, its y·f when it is left out. NaN where that was not found."""
    margins = np.full(len(alpha), math.nan)
    if not meter().affords(values=2 * len(alpha) ** 2):
        return margins
    with suppress(np.linalg.LinAlgError):
        optimum = Optimum.of(problem, alpha)
        for i in takewhile(lambda _: meter().affords(), np.flatnonzero(rows).tolist()):
            with suppress(np.linalg.LinAlgError):
                margins[i] = optimum.margin_without(i, tol)
    return margins
