"""Each φ(x), and w = Σαᵢyᵢφ(xᵢ), with their square roots kept."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from svmviz.arrays import Floats
from svmviz.formulas.homework.latex import aligned, wrapped
from svmviz.formulas.homework.numbers import Real, Shown, total
from svmviz.formulas.homework.polynomial import (
    MAX_EFFORT,
    Point,
    Polynomial,
    add,
    constant,
    effort,
    expand,
    multiply,
    value_of,
)
from svmviz.formulas.kernels import FeatureMap

LARGEST_ROOT = 1000  # a longer number under the sign is harder to read than a decimal


@dataclass(frozen=True)
class Surd:
    """factor·√root."""

    factor: Shown
    root: int = 1

    @classmethod
    def of(cls, number: Polynomial) -> "Surd":
        match list(number.items()):
            case [((0, 0, root), Fraction() as c)] if root < LARGEST_ROOT and Shown(c).is_exact:
                outside = max(k for k in range(1, root + 1) if root % (k * k) == 0)
                return cls(Shown(c * outside), root // outside**2)
        return cls(Shown(value_of(number)))

    @property
    def text(self) -> str:
        if self.root == 1:
            return self.factor.text
        above, slash, below = self.factor.text.partition("/")
        return f"{_unless_one(above)}√{self.root}{slash}{below}"

    @property
    def latex(self) -> str:
        if self.root == 1:
            return self.factor.latex
        return rf"{_unless_one(self.factor.latex)}\sqrt{{{self.root}}}"


def _unless_one(factor: str) -> str:
    return factor[:-1] if factor.lstrip("-−") == "1" else factor


def written(vector: list[Surd]) -> str:
    text = ", ".join(entry.text for entry in vector)
    return f"({text})" if len(vector) > 1 else text


@dataclass(frozen=True)
class FeatureSpace:
    points: list[list[Surd]]
    mapped: list[list[Surd]]
    w: list[Surd]

    @property
    def w_latex(self) -> str:
        sign = "=" if all(entry.factor.is_exact for entry in self.w) else r"\approx"
        parts = [rf"{entry.latex},\," for entry in self.w]
        parts[0] = rf"\bigl({parts[0]}"
        parts[-1] = parts[-1].removesuffix(r",\,") + r"\bigr)"
        lines = [r"\textstyle\sum_i \alpha_i y_i \varphi(x^{(i)})"]
        return aligned({"w = {}": lines, f"{sign} {{}}": wrapped(parts, 40)})


def feature_space(
    phi: FeatureMap, X: Floats, points: list[Point], weights: Sequence[Real]
) -> FeatureSpace:
    """`weights` are αᵢyᵢ."""
    mapped = [[constant(value) for value in row] for row in phi.transform(X).tolist()]
    for k, feature in enumerate(phi.features if effort(phi.tree) <= MAX_EFFORT else ()):
        for row, point in zip(mapped, points, strict=True):
            with suppress(ArithmeticError):
                row[k] = expand(feature, point, point)
    w = [_weighted(column, weights) for column in zip(*mapped, strict=True)]
    return FeatureSpace(
        [[Surd.of(x) for x in point[: X.shape[1]]] for point in points],
        [[Surd.of(value) for value in row] for row in mapped],
        w,
    )


def _weighted(column: Sequence[Polynomial], weights: Sequence[Real]) -> Surd:
    terms = [multiply(constant(c), value) for c, value in zip(weights, column, strict=True)]
    exact = Surd.of(add(*terms))
    return exact if exact.factor.is_exact else Surd(Shown(total([*map(value_of, terms)])))
