"""Where SMO stands: the multipliers, each point's error, and how far they are from KKT.

    I_up  = {i : αᵢyᵢ can rise} = {yᵢ = +1 and αᵢ < C} ∪ {yᵢ = -1 and αᵢ > 0}
    I_low = {i : αᵢyᵢ can fall} = {yᵢ = +1 and αᵢ > 0} ∪ {yᵢ = -1 and αᵢ < C}

The errors E are kept without b, which cancels in every step. KKT asks for a b with Eᵢ + b >= 0 on
I_up and Eⱼ + b <= 0 on I_low. There is one if max E on I_low <= min E on I_up (Keerthi et al.,
2001). In the ν-SVM each class has a b of its own, and half their difference is the margin ρ.
"""

from dataclasses import dataclass
from math import inf, isfinite, nan

import numpy as np

from svmviz.arrays import Bools, Floats, Ints
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Gram
from svmviz.solvers.ties import tie_share

# Rounding must not leave a multiplier a hair from its bound, where it would count as free.
NEARLY = 1 - 1e-12
NO_MARGIN = 1e-11  # a ρ this small beside α·k(x, x) is rounding


def index_sets(alpha: Floats, y: Floats, C: Floats) -> tuple[Bools, Bools]:
    """For each point, whether it is in I_up and whether it is in I_low. A free α is in both."""
    return np.where(y > 0, alpha < C, alpha > 0), np.where(y > 0, alpha > 0, alpha < C)


@dataclass(slots=True)
class Breach:
    """How far a set of points is from agreeing on b."""

    I_up: Ints
    I_low: Ints
    E_up: Floats  # the errors on each
    E_low: Floats
    size: float  # max E_low - min E_up
    middle: float  # halfway between those two


def find_breach(errors: Floats, I_up: Ints, I_low: Ints) -> Breach:
    E_up, E_low = errors[I_up], errors[I_low]
    if len(I_up) and len(I_low):
        lowest, highest = E_up.item(E_up.argmin()), E_low.item(E_low.argmax())
    else:  # every α is at a bound, and b has only one limit
        lowest = highest = float(E_up.min() if len(I_up) else E_low.max(initial=-inf))
    size = highest - lowest
    return Breach(I_up, I_low, E_up, E_low, size, lowest + size / 2)


class State:
    def __init__(self, problem: Dual, K: Gram, alpha: Floats) -> None:
        self.problem, self.K, self.alpha = problem, K, alpha.copy()
        y = problem.y
        self.errors = K.times(alpha * y) - y * problem.p if alpha.any() else -y * problem.p
        self.first_error = float(np.abs(self.errors).max())  # the scale on which errors tie
        self.in_up, self.in_low = index_sets(alpha, y, problem.C)
        self._sets: list[tuple[Ints, Ints]] = []  # kept until an α reaches or leaves a bound
        self.rho, self.unit = 0.0, problem.unit  # `tol` is measured in `unit`, or in ρ if any
        if problem.by_class:
            self._classes = y > 0, y < 0
            pull = min(problem.mean_bound, problem.start.sum()) * np.abs(K.diagonal).max()
            self._least_rho = max(NO_MARGIN * float(pull), 1e-290)
        self.check_kkt()

    def list_sets(self) -> list[tuple[Ints, Ints]]:
        """I_up and I_low: of all the points, or in the ν-SVM, of each class."""
        up, low = self.in_up, self.in_low
        if self.problem.by_class:
            return [((up & own).nonzero()[0], (low & own).nonzero()[0]) for own in self._classes]
        return [(up.nonzero()[0], low.nonzero()[0])]

    def check_kkt(self) -> None:
        errors = self.errors
        self._sets = self._sets or self.list_sets()
        if self.problem.by_class:
            self.breaches = [find_breach(errors, *sets) for sets in self._sets]
            positive, negative = self.breaches
            self.violation = max(positive.size, negative.size)
            tie = tie_share(self.violation, self.first_error) * self.violation
            self.breach = positive if positive.size >= negative.size - tie else negative
            rho = (positive.middle - negative.middle) / 2
            self.rho, self.unit = rho if rho > self._least_rho else 0.0, max(rho, self._least_rho)
        else:
            self.breach = find_breach(errors, *self._sets[0])
            self.violation = self.breach.size
        if not isfinite(errors.item(errors.argmax()) - errors.item(errors.argmin())):
            self.violation = nan  # an overflow in any error ends the run

    def room(self, i: int, way: int) -> float:
        """How far αᵢyᵢ can rise (way = +1) or fall (way = -1)."""
        alpha: float = self.alpha.item(i)
        return self.problem.C.item(i) - alpha if way * self.problem.y.item(i) > 0 else alpha

    def move(self, i: int, way: int, delta: float) -> None:
        alpha, y, C = self.alpha.item(i), self.problem.y.item(i), self.problem.C.item(i)
        bound = C if way * y > 0 else 0.0
        arrives = delta >= abs(bound - alpha) * NEARLY
        self.alpha[i] = new = bound if arrives else alpha + way * y * delta
        if not (0 < alpha < C and 0 < new < C):
            self.in_up[i], self.in_low[i] = (new < C, new > 0) if y > 0 else (new > 0, new < C)
            self._sets = []


def violation(errors: Floats, alpha: Floats, y: Floats, C: Floats) -> float:
    in_up, in_low = index_sets(alpha, y, C)
    return float(errors[in_low].max(initial=-inf) - errors[in_up].min(initial=inf))
