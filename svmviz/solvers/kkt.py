"""Where SMO stands: the multipliers, each point's error, and how far they are from KKT.

Errors are kept without b, which cancels in every step. A point whose α·y can still rise needs
error + b >= 0, and one whose α·y can still fall needs error + b <= 0. KKT holds if one b suits all.
In the ν-SVM each class has a b of its own, and half their difference is the margin ρ.
"""

from dataclasses import dataclass
from math import inf

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Gram
from svmviz.solvers.ties import tie_share

# Rounding must not leave a multiplier a hair from its bound, where it would count as free.
NEARLY = 1 - 1e-12
NO_MARGIN = 1e-11  # a ρ this small beside α·k(x, x) is rounding


@dataclass(slots=True)
class Breach:
    """How far a set of points is from agreeing on b."""

    size: float
    rising: Floats  # the errors, with ∞ where α·y cannot rise
    falling: Floats  # and with -∞ where it cannot fall
    middle: float  # halfway from the lowest that can rise to the highest that can fall


def find_breach(rising: Floats, falling: Floats) -> Breach:
    lowest, highest = rising.item(rising.argmin()), falling.item(falling.argmax())
    if lowest == inf:  # every α is at its bound, and b has only one limit
        lowest = highest
    elif highest == -inf:
        highest = lowest
    size = highest - lowest
    return Breach(size, rising, falling, lowest + size / 2)


class State:
    def __init__(self, problem: Dual, K: Gram, alpha: Floats) -> None:
        self.problem, self.K, self.alpha = problem, K, alpha.copy()
        y, C = problem.y, problem.C
        self.errors = K.times(alpha * y) - y * problem.p if alpha.any() else -y * problem.p
        self.first_error = float(np.abs(self.errors).max())  # the scale on which errors tie
        # By direction: the α at which α·y can go no further, and ∞ for the points that are there.
        top = np.where(y > 0, C, 0.0)
        self._edge = {+1: top, -1: np.where(y > 0, 0.0, C) if problem.is_hard else C - top}
        self._stuck = {way: np.where(alpha == edge, inf, 0.0) for way, edge in self._edge.items()}
        self.rho, self.unit = 0.0, problem.unit  # `tol` is measured in `unit`, or in ρ if any
        if problem.by_class:
            self._outsiders = np.where([y < 0, y > 0], inf, 0)
            pull = min(problem.mean_bound, problem.start.sum()) * np.abs(K.diagonal).max()
            self._least_rho = max(NO_MARGIN * float(pull), 1e-290)
        self.check_kkt()

    def check_kkt(self) -> None:
        rising, falling = self.errors + self._stuck[+1], self.errors - self._stuck[-1]
        if self.problem.by_class:
            self.breaches = [find_breach(rising + out, falling - out) for out in self._outsiders]
            positive, negative = self.breaches
            self.violation = max(positive.size, negative.size)
            tie = tie_share(self.violation, self.first_error) * self.violation
            self.breach = positive if positive.size >= negative.size - tie else negative
            rho = (positive.middle - negative.middle) / 2
            self.rho, self.unit = rho if rho > self._least_rho else 0.0, max(rho, self._least_rho)
        else:
            self.breach = find_breach(rising, falling)
            self.violation = self.breach.size

    def room(self, i: int, way: int) -> float:
        distance: float = self._edge[way].item(i) - self.alpha.item(i)
        return abs(distance)

    def move(self, i: int, way: int, delta: float) -> None:
        alpha, edge = self.alpha.item(i), self._edge[way].item(i)
        arrives = delta >= abs(edge - alpha) * NEARLY
        self.alpha[i] = alpha = edge if arrives else alpha + way * self.problem.y.item(i) * delta
        if alpha == edge:
            self._stuck[way][i] = inf
        if alpha != self._edge[-way].item(i):
            self._stuck[-way][i] = 0.0


def violation(errors: Floats, alpha: Floats, y: Floats, C: Floats) -> float:
    can_rise, can_fall = np.where(y > 0, [alpha < C, alpha > 0], [alpha > 0, alpha < C])
    return float(errors[can_fall].max(initial=-inf) - errors[can_rise].min(initial=inf))
