"""Numbers on paper: how they are written, how they are read, and how close is close enough."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from svmviz.arrays import Floats
from svmviz.formulas.kernels import FormulaError, evaluate_number
from svmviz.locale import _

LARGEST_DENOMINATOR = 64
LARGEST_TYPED = 1e60  # its square, times a kernel value, still fits in a float
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Unreadable(Exception):
    """What was typed is no number. The message names the field."""


def read(label: str, text: str) -> float:
    if not text.strip():
        raise Unreadable(_("Type a number for {field}.").format(field=label))
    try:
        value = evaluate_number(text)
    except FormulaError as error:
        raise Unreadable(_("{field}: {problem}").format(field=label, problem=error)) from error
    if abs(value) > LARGEST_TYPED:
        raise Unreadable(_("{field} is too large.").format(field=label))
    return value


def as_fraction(value: float, largest: int = LARGEST_DENOMINATOR) -> Fraction | None:
    if not abs(value) < 1e6:
        return None
    fraction = Fraction(value).limit_denominator(largest)
    return fraction if abs(fraction - value) < 1e-12 else None


@dataclass(frozen=True)
class Notation:
    """How the numbers of one line are written: all as fractions, or all as decimals."""

    fractions: bool
    digits: int = 5

    @classmethod
    def of(cls, *values: ArrayLike, digits: int = 5) -> "Notation":
        """Fractions, if each of these is a short one. Past 12 digits, 1e-12 is no noise."""
        finite = (float(v) for each in values for v in np.ravel(each) if math.isfinite(v))
        return cls(digits <= 12 and all(as_fraction(v) is not None for v in finite), digits)

    def __call__(self, values: ArrayLike) -> str:
        """A number or a vector."""
        text = ", ".join(self.plain(float(value)) for value in np.ravel(values))
        return (f"({text})" if np.ndim(values) else text).replace("-", "−").replace("inf", "∞")

    def plain(self, value: float) -> str:
        fraction = as_fraction(value) if self.digits <= 12 else None
        if fraction is not None and (self.fractions or fraction.denominator == 1):
            return str(fraction)
        return f"{value + 0.0:.{self.digits}g}"

    def term(self, value: float) -> str:
        """In brackets, where its sign would follow another."""
        return f"({text})" if (text := self(value)).startswith("−") else text

    def factor(self, value: float) -> str:
        """In brackets, where a sign or a slash would be misread inside a product."""
        return f"({text})" if "/" in (text := self(value)) else self.term(value)

    def plus(self, coefficient: float, text: str = "") -> str:
        """The next term of a sum, as in "− 2·x". A coefficient of 1 is not written."""
        sign, size = "−" if coefficient < 0 else "+", abs(coefficient)
        if not text:
            return f"{sign} {self(size)}"
        return f"{sign} {text}" if self(size) == "1" else f"{sign} {self.factor(size)}·{text}"

    def over(self, text: str, divisor: float) -> str:
        return text if self(divisor) == "1" else f"{text}/{self.factor(divisor)}"


def written(values: ArrayLike, digits: int = 5) -> str:
    """A number or a vector that stands alone."""
    return Notation.of(values, digits=digits)(values)


def indexed(symbol: str, row: int) -> str:
    return symbol + str(row + 1).translate(SUBSCRIPTS)


def joined(names: Sequence[str]) -> str:
    """One name or more, as in "w₁, w₂ and b"."""
    *others, last = names
    return _("{some} and {last}").format(some=", ".join(others), last=last) if others else last


def listed(rows: Sequence[int]) -> str:
    return joined([str(row + 1) for row in rows])


def tolerance_for(change: ArrayLike) -> float:
    """A power of ten well under the change, so that the old value never passes for the new."""
    size = float(np.abs(np.asarray(change)).max())
    most = min(size / 20, max(0.01, size / 10_000))  # two decimals, or five digits if large
    return 10.0 ** math.floor(math.log10(most)) if size > 1e-290 else 0.01


@np.errstate(all="ignore")
def enough_digits(rule: Callable[..., Floats], given: Sequence[ArrayLike], slack: ArrayLike) -> int:
    """The fewest digits of what is given with which the rule still lands well within the slack.

    Its result, written to as many digits, lands there too.
    """

    def on_paper(value: float, notation: Notation) -> float:
        return float(Fraction(notation.plain(value))) if math.isfinite(value) else value

    exact = rule(*given)
    for digits in range(4, 17):
        notation = Notation.of(*given, digits=digits)
        copied = [np.vectorize(on_paper)(each, notation) for each in given]
        worked = np.vectorize(on_paper)(exact, Notation.of(*given, exact, digits=digits))
        errors = np.maximum(np.abs(rule(*copied) - exact), np.abs(worked - exact))
        if (4 * errors <= np.asarray(slack)).all():
            return digits
    return 17
