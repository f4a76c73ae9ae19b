"""Multiplies a formula's tree out into a polynomial in x₁ and x₂, exactly where it can."""

import math
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from itertools import product

from svmviz.formulas.homework.numbers import Real, as_typed
from svmviz.formulas.tree import CONSTANTS, Tree, constant_value

MAX_DEGREE = 10  # which allows 66 terms
MAX_EFFORT = 600
MAX_ROOTS = 2  # more kinds of square root than this are rounded
MAX_BITS = 256  # and so is a longer fraction

# The key (i, j, r) stands for x₁ⁱ·x₂ʲ·√r. Keeping roots apart makes √2·√2 exactly 2.
Key = tuple[int, int, int]
Polynomial = dict[Key, Real]
Point = tuple[Polynomial, Polynomial]

ONE: Polynomial = {(0, 0, 1): Fraction(1)}
ANY_POINT: Point = ({(1, 0, 1): Fraction(1)}, {(0, 1, 1): Fraction(1)})


class NoPolynomial(ArithmeticError):
    """The formula is not one, or its degree is too high, or it has no finite value."""


def effort(tree: Tree) -> float:
    """Roughly the work of expanding: 1 for each node, and n² for an nth power."""
    if not isinstance(tree, list):
        return 1
    own = 1.0
    if tree[0] == "^":
        own += (MAX_DEGREE if isinstance(tree[2], list) else min(abs(tree[2]), MAX_DEGREE)) ** 2
    return own + sum(effort(part) for part in tree[1:] if isinstance(part, list))


def expand(tree: Tree, x: Point, z: Point) -> Polynomial:
    if not isinstance(tree, list):
        return constant(as_typed(tree))
    points = {"x": x, "z": z}
    match tree:
        case ["x" | "z" as point, int(index)]:
            return points[point][index - 1]
        case ["dot", u, v]:
            return add(*map(multiply, points[u], points[v]))
        case ["dist2"]:
            differences = [add(a, negate(b)) for a, b in zip(x, z, strict=True)]
            return add(*map(multiply, differences, differences))
        case ["^", ["sqrt", ["dot", "x", "x"] | ["dist2"] as square], float(n)] if n % 2 == 0:
            return expand(["^", square, n / 2], x, z)  # an even power of a length
        case [name] if name in CONSTANTS:
            return constant(CONSTANTS[name])
    return operate(tree[0], [expand(operand, x, z) for operand in tree[1:]])


def operate(name: str, operands: list[Polynomial]) -> Polynomial:
    match name, operands:
        case "+", [p, q]:
            return add(p, q)
        case "-", [p, q]:
            return add(p, negate(q))
        case "neg", [p]:
            return negate(p)
        case "*", [p, q]:
            return multiply(p, q)
        case "/", [p, q]:
            return multiply(p, reciprocal(q))
        case "^", [p, q] if (n := value_of(q)) in range(-MAX_DEGREE, MAX_DEGREE + 1):
            if isinstance(n, Fraction):
                return reduce(multiply, [p if n >= 0 else reciprocal(p)] * abs(int(n)), ONE)
    values = [value_of(operand) for operand in operands]
    match name, values:
        case "sqrt", [Fraction() as a] if a >= 0:
            return collect([((0, 0, a.numerator * a.denominator), Fraction(1, a.denominator))])
        case "abs", [a]:
            return constant(max(a, -a))
        case "min" | "max", [Fraction(), Fraction()]:
            return constant(min(values) if name == "min" else max(values))
    return constant(constant_value([name, *map(float, values)]))


def constant(value: Real) -> Polynomial:
    return collect([((0, 0, 1), value)])


def coordinate(value: float) -> Polynomial:
    """As it was typed, if that was a simple fraction or the root of one."""
    typed = as_typed(value)
    if isinstance(typed, float) and 0.01 < abs(value) < 100:
        square = Fraction(value * value).limit_denominator(100)
        if math.isclose(square, value * value, rel_tol=1e-15):
            root = operate("sqrt", [constant(square)])
            return root if value > 0 else negate(root)
    return constant(typed)


def add(*polynomials: Polynomial) -> Polynomial:
    return collect(term for p in polynomials for term in p.items())


def negate(p: Polynomial) -> Polynomial:
    return {key: -c for key, c in p.items()}


def multiply(p: Polynomial, q: Polynomial) -> Polynomial:
    if degree(p) + degree(q) > MAX_DEGREE:
        raise NoPolynomial
    terms = []
    for ((i, j, r), a), ((k, m, s), b) in product(p.items(), q.items()):
        shared = math.gcd(r, s)
        terms.append(((i + k, j + m, r * s // shared**2), a * b * shared))
    return collect(terms)


def reciprocal(p: Polynomial) -> Polynomial:
    match list(p.items()):
        case [((0, 0, r), c)]:
            return collect([((0, 0, r), 1 / (c * r))])
    return constant(1 / value_of(p))


def degree(p: Polynomial) -> int:
    return max((i + j for i, j, _r in p), default=0)


def collect(terms: Iterable[tuple[Key, Real]]) -> Polynomial:
    """Adds up like terms, and keeps the result small."""
    total: Polynomial = {}
    for (i, j, r), c in terms:
        root = math.isqrt(r)
        key, c = ((i, j, 1), c * root) if root * root == r else ((i, j, r), c)
        total[key] = total.get(key, 0) + c
    if not all(map(math.isfinite, total.values())):
        raise NoPolynomial
    if len({r for _i, _j, r in total} - {1}) > MAX_ROOTS:
        return {(i, j, 1): c for (i, j), c in coefficients(total).items()}
    # A rounded 0 stays, or it would pass for an exact one.
    return {key: shortened(c) for key, c in total.items() if c or isinstance(c, float)}


def shortened(c: Real) -> Real:
    return float(c) if isinstance(c, Fraction) and c.denominator.bit_length() > MAX_BITS else c


def coefficients(p: Polynomial) -> dict[tuple[int, int], Real]:
    """By the powers of x₁ and x₂, with any roots that remain multiplied in."""
    total: dict[tuple[int, int], Real] = {}
    for (i, j, r), c in p.items():
        total[i, j] = total.get((i, j), 0) + (c if r == 1 else c * math.sqrt(r))
    return total


def value_of(p: Polynomial) -> Real:
    if degree(p) > 0:
        raise NoPolynomial
    return coefficients(p).get((0, 0), Fraction(0))
