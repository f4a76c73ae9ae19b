"""Where SMO stands: the multipliers, each point's error, and how far they are from KKT.

Errors are kept without b, which cancels in every step. A point whose α·y can still rise needs
error + b >= 0, and one whose α·y can still fall needs error + b <= 0. KKT holds if one b suits all.
"""

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Gram

# Rounding must not leave a multiplier a hair from its bound, where it would count as free.
NEARLY = 1 - 1e-12


class State:
    def __init__(self, problem: Dual, K: Gram, alpha: Floats) -> None:
        self.problem, self.K, self.alpha = problem, K, alpha.copy()
        y, C = problem.y, problem.C
        self.errors = K.times(alpha * y) - y * problem.p if alpha.any() else -y * problem.p
        # By direction: the α at which α·y can go no further, and ∞ for the points that are there.
        self._edge = {+1: np.where(y > 0, C, 0), -1: np.where(y > 0, 0, C)}
        self._stuck = {way: np.where(alpha == edge, np.inf, 0) for way, edge in self._edge.items()}
        self.check_kkt()

    def check_kkt(self) -> None:
        self.worst = int((self.errors + self._stuck[+1]).argmin())
        self.partner_errors = errors = self.errors - self._stuck[-1]  # -∞ where α·y cannot fall
        self.violation = errors.item(errors.argmax()) - self.errors.item(self.worst)

    def room(self, i: int, way: int) -> float:
        return abs(float(self._edge[way].item(i) - self.alpha.item(i)))

    def move(self, i: int, way: int, delta: float) -> None:
        alpha, edge = self.alpha.item(i), self._edge[way].item(i)
        arrives = delta >= abs(edge - alpha) * NEARLY
        self.alpha[i] = alpha = edge if arrives else alpha + way * self.problem.y.item(i) * delta
        self._stuck[way][i] = np.inf if alpha == edge else 0.0
        self._stuck[-way][i] = np.inf if alpha == self._edge[-way].item(i) else 0.0


def violation(errors: Floats, alpha: Floats, y: Floats, C: Floats) -> float:
    can_rise, can_fall = np.where(y > 0, [alpha < C, alpha > 0], [alpha > 0, alpha < C])
    return float(errors[can_fall].max(initial=-np.inf) - errors[can_rise].min(initial=np.inf))
