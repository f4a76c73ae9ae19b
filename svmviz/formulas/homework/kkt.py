"""Turns a solver's rounded α into the exact solution beside it, and proves that it is one.

Once it is known which α are 0, which are at their bound and which are free, KKT is linear:
y·f = 1 at every free point, and Σαᵢyᵢ = 0. Here that system is solved in fractions.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import numpy as np

from svmviz.arrays import Floats
from svmviz.formulas.homework.numbers import Real

NEAR = 0.02  # generous beside a solver's tolerance of 0.001
MAX_DOUBTS = 5  # each doubles the number of systems to try

Pinned = dict[int, Fraction]  # the α that are not free, by row


@dataclass(frozen=True)
class ExactDual:
    gram: list[list[Fraction]]
    y: list[int]
    bounds: list[Real]  # a fraction, or math.inf

    def polish(self, alpha: Floats, b: float) -> tuple[list[Fraction], Fraction] | None:
        """α and b that meet KKT exactly and give the solver's f, or None if none is found."""
        gram = np.array(self.gram, float)
        f = gram @ (alpha * self.y) + b
        for pinned in self.likely_pins(alpha, f):
            exact = self.solve(pinned, alpha)
            if exact is not None and (exact_b := self.proven_b(exact)) is not None:
                exact_f = [float(total + exact_b) for total in self.sums(exact)]
                if np.allclose(exact_f, f, NEAR, NEAR):
                    return exact, exact_b
        return None

    def likely_pins(self, alpha: Floats, f: Floats) -> Iterator[Pinned]:
        """The solver's own choice first, then others for the points that are close to changing."""
        ends = [
            Fraction(0) if a <= C / 2 else Fraction(C)
            for a, C in zip(alpha, self.bounds, strict=True)
        ]
        gaps = np.abs(alpha - np.array(ends, float)) / (alpha.max() or 1)
        is_pinned = gaps < 1e-9
        closeness = np.where(is_pinned, np.abs(self.y * f - 1), gaps)
        doubtful = [i for i in closeness.argsort()[:MAX_DOUBTS] if closeness[i] < NEAR]
        for flips in product([False, True], repeat=len(doubtful)):
            pins = is_pinned.copy()
            pins[doubtful] ^= np.array(flips, bool)
            yield {i: end for i, end in enumerate(ends) if pins[i]}

    def solve(self, pinned: Pinned, rounded: Floats) -> list[Fraction] | None:
        """The unknowns are b and each free αᵢyᵢ."""
        n = len(self.y)
        free, alpha = (
            sorted(set(range(n)) - set(pinned)),
            [pinned.get(i, Fraction(0)) for i in range(n)],
        )
        sums, balance = self.sums(alpha), self.balance(alpha)
        rows = [[Fraction(1), *(self.gram[i][j] for j in free), self.y[i] - sums[i]] for i in free]
        rows.append([Fraction(0), *[Fraction(1)] * len(free), -balance])
        guesses = [simple_near(rounded[i], NEAR / 10 * rounded.max()) * self.y[i] for i in free]
        solution = solve_linear(rows, [Fraction(0), *guesses])
        if solution is None:
            return None
        for i, weight in zip(free, solution[1:], strict=True):
            alpha[i] = weight * self.y[i]
        return alpha

    def proven_b(self, alpha: list[Fraction]) -> Fraction | None:
        """KKT holds exactly if α is feasible and some b suits every point. This is the middle b."""
        floors: list[Fraction] = []
        ceilings: list[Fraction] = []
        for a, y, C, total in zip(alpha, self.y, self.bounds, self.sums(alpha), strict=True):
            if not 0 <= a <= C:
                return None
            if a < C:  # y·f >= 1
                (floors if y > 0 else ceilings).append(y - total)
            if a > 0:  # y·f <= 1
                (ceilings if y > 0 else floors).append(y - total)
        if self.balance(alpha) or not floors or not ceilings or max(floors) > min(ceilings):
            return None
        return (max(floors) + min(ceilings)) / 2

    def sums(self, alpha: list[Fraction]) -> list[Fraction]:
        """f - b at each point."""
        return [self.balance([a * k for a, k in zip(alpha, row, strict=True)]) for row in self.gram]

    def balance(self, values: list[Fraction]) -> Fraction:
        return sum((value * y for value, y in zip(values, self.y, strict=True)), Fraction(0))


def solve_linear(rows: list[list[Fraction]], guesses: list[Fraction]) -> list[Fraction] | None:
    """Gauss-Jordan on [A | c]. An unknown that the equations leave open takes its guess."""
    solved: dict[int, list[Fraction]] = {}
    for column in range(len(guesses)):
        if pivot := next((row for row in rows if row[column]), None):
            rows.remove(pivot)
            unit = [entry / pivot[column] for entry in pivot]
            for row in [*rows, *solved.values()]:
                factor = row[column]
                row[:] = [entry - factor * u for entry, u in zip(row, unit, strict=True)]
            solved[column] = unit
    if any(row[-1] for row in rows):
        return None
    left_open = [k for k in range(len(guesses)) if k not in solved]
    return [
        solved[k][-1] - sum(solved[k][j] * guesses[j] for j in left_open) if k in solved else guess
        for k, guess in enumerate(guesses)
    ]


def simple_near(value: float, tolerance: float) -> Fraction:
    near = (Fraction(value).limit_denominator(2**bits) for bits in range(40))
    return next(
        (fraction for fraction in near if math.isclose(fraction, value, abs_tol=tolerance)),
        Fraction(value),
    )
