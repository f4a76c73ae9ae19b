"""The numbers that homework asks for: the Gram matrix, the dual, α and b, and f multiplied out."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

import numpy as np

from svmviz.arrays import Floats
from svmviz.formulas.homework.features import FeatureSpace, feature_space
from svmviz.formulas.homework.kkt import ExactDual
from svmviz.formulas.homework.latex import dual_latex, gram_latex, polynomial_latex
from svmviz.formulas.homework.numbers import Real, Shown, as_typed, total
from svmviz.formulas.homework.polynomial import (
    ANY_POINT,
    MAX_BITS,
    MAX_EFFORT,
    Point,
    coefficients,
    coordinate,
    effort,
    expand,
    value_of,
)
from svmviz.formulas.kernels import FeatureMap, FormulaKernel
from svmviz.formulas.tree import Tree
from svmviz.solvers.kernels import Kernel

MAX_POINTS = 12

AnyKernel = Callable[[Floats, Floats], Floats]


@dataclass(frozen=True)
class WorkedOut:
    gram: list[list[Shown]]
    alpha: list[Shown]
    b: Shown
    is_exact: bool  # α and b are proved to meet KKT exactly; otherwise they are the solver's
    coefficients: dict[tuple[int, int], Shown] | None  # of x₁ⁱx₂ʲ in f, by (i, j)
    gram_latex: str
    dual_latex: str
    f_latex: str | None  # None unless f is a polynomial of modest degree
    space: FeatureSpace | None  # None unless the kernel is a feature map


@np.errstate(all="ignore")
def work_out(
    kernel: AnyKernel,
    X: Floats,
    signs: Floats,
    alpha: Floats,
    b: float,
    bounds: float | Floats,
    width: int = 48,
) -> WorkedOut | None:
    """From a solver's answer to the two-class dual, with C or a bound for each point.

    None unless there are 1 to `MAX_POINTS` points of one or two features, and all are finite.
    `width` is about how many characters go on a line of LaTeX.
    """
    X, alpha = np.asarray(X, np.float64), np.asarray(alpha, np.float64)
    if X.shape[1:] not in ((1,), (2,)) or not 0 < len(X) <= MAX_POINTS:
        return None
    rounded_gram = kernel(X, X)
    if not all(np.isfinite(part).all() for part in (X, 2 * rounded_gram, alpha, b)):
        return None
    y, tree = [int(sign) for sign in signs], tree_of(kernel)
    limits = [C if math.isinf(C) else as_typed(C) for C in np.full(len(X), bounds).tolist()]
    is_line = X.shape[1] == 1
    points = [(coordinate(x[0]), {} if is_line else coordinate(x[1])) for x in X.tolist()]
    gram = gram_of(tree, points, rounded_gram)

    exact = exact_solution(gram, y, limits, alpha, b)
    multipliers, intercept = exact or (alpha.tolist(), float(b))
    weights = [a * sign for a, sign in zip(multipliers, y, strict=True)]
    x: Point = (ANY_POINT[0], {}) if is_line else ANY_POINT
    f = None if tree is None else multiplied_out(tree, x, points, weights, intercept)
    return WorkedOut(
        [[Shown(k) for k in row] for row in gram],
        [Shown(a) for a in multipliers],
        Shown(intercept),
        exact is not None,
        None if f is None else {powers: Shown(c) for powers, c in f.items() if c},
        gram_latex(gram),
        dual_latex(gram, y, limits, width),
        None if f is None else polynomial_latex(f, width, "x" if is_line else "x_1"),
        feature_space(kernel, X, points, weights) if isinstance(kernel, FeatureMap) else None,
    )


def tree_of(kernel: AnyKernel) -> Tree | None:
    dot = ["dot", "x", "z"]
    match getattr(kernel, "function", kernel):  # an estimator wraps a callable kernel
        case FormulaKernel(tree=tree) if effort(tree) <= MAX_EFFORT:
            return tree
        case Kernel(name="linear"):
            return dot
        case Kernel("poly", gamma, degree, coef0):
            return ["^", ["+", ["*", gamma, dot], coef0], float(degree)]
    return None


def gram_of(tree: Tree | None, points: list[Point], rounded: Floats) -> list[list[Real]]:
    gram: list[list[Real]] = rounded.tolist()
    if tree is not None:
        for (i, x), (j, z) in product(enumerate(points), repeat=2):
            with suppress(ArithmeticError):
                gram[i][j] = value_of(expand(tree, x, z))
    return gram


def exact_solution(
    gram: list[list[Real]], y: list[int], bounds: list[Real], alpha: Floats, b: float
) -> tuple[list[Fraction], Fraction] | None:
    fractions = [[k for k in row if isinstance(k, Fraction)] for row in gram]
    if list(map(list, zip(*gram, strict=True))) != fractions:
        return None  # an entry is rounded, or the matrix is not symmetric
    entries = [k for row in fractions for k in row]
    largest = math.lcm(*(k.denominator for k in entries)) * math.ceil(max(map(abs, entries)))
    if largest.bit_length() > MAX_BITS:
        return None  # slow to solve, and too long to read
    solution = ExactDual(fractions, y, bounds).polish(alpha, b)
    # An α at a rounded bound is itself rounded.
    if solution and any(
        isinstance(C, float) and a == C for a, C in zip(solution[0], bounds, strict=True)
    ):
        return None
    return solution


def multiplied_out(
    tree: Tree, x: Point, points: list[Point], weights: Sequence[Real], b: Real
) -> dict[tuple[int, int], Real] | None:
    """The coefficients of f(x) = Σ weightᵢ·k(x, xᵢ) + b."""
    parts: dict[tuple[int, int], list[Real]] = {(0, 0): [b]}
    try:
        for point, weight in zip(points, weights, strict=True):
            for powers, c in coefficients(expand(tree, x, point)).items() if weight else ():
                parts.setdefault(powers, []).append(weight * c)
        return {powers: total(terms) for powers, terms in parts.items()}
    except ArithmeticError:
        return None
