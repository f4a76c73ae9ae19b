"""Numbers on paper: how they are written, how they are read, and how close is close enough."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from svmviz.arrays import Floats
from svmviz.locale import _
from svmviz.solvers.formula import evaluate_number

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
    except ValueError as error:
        raise Unreadable(_("{field}: {problem}").format(field=label, problem=error)) from error
    if abs(value) > LARGEST_TYPED:
        raise Unreadable(_("{field} is too large.").format(field=label))
    return value


def as_fraction(value: float, largest: int = LARGEST_DENOMINATOR) -> Fraction | None:
    if not abs(value) < 1e6:
        return None
    fraction = Fraction(value).limit_denominator(largest)
    return fraction if abs(fraction - value) < 1e-12 else None


def rounded(value: float, digits: int) -> str:
    fraction = as_fraction(value) if digits <= 12 else None  # beyond that, 1e-12 is no noise
    return f"{value:.{digits}g}" if fraction is None else str(fraction)


def written(values: ArrayLike, digits: int = 5) -> str:
    """A number or a vector, in fractions where they are short."""
    text = ", ".join(rounded(float(value), digits) for value in np.ravel(values))
    return (f"({text})" if np.ndim(values) else text).replace("-", "−").replace("inf", "∞")


def factor(value: float, digits: int = 5) -> str:
    """In brackets, where a sign or a slash would be misread inside a product."""
    text = written(value, digits)
    return f"({text})" if "−" in text or "/" in text else text


def indexed(symbol: str, row: int) -> str:
    return symbol + str(row + 1).translate(SUBSCRIPTS)


def listed(rows: Sequence[int]) -> str:
    return ", ".join(str(row + 1) for row in rows) or "–"


def tolerance_for(change: ArrayLike) -> float:
    """A power of ten well under the change, so that the old value never passes for the new."""
    size = float(np.abs(np.asarray(change)).max())
    most = min(size / 20, max(0.01, size / 10_000))  # two decimals, or five digits if large
    return 10.0 ** math.floor(math.log10(most)) if size > 1e-290 else 0.01


@np.errstate(all="ignore")
def enough_digits(rule: Callable[..., Floats], given: Sequence[ArrayLike], slack: ArrayLike) -> int:
    """The fewest digits of what is given with which the rule still lands well within the slack."""

    def on_paper(value: float, digits: int) -> float:
        return float(Fraction(rounded(value, digits))) if math.isfinite(value) else value

    exact = rule(*given)
    for digits in range(4, 17):
        copied = [np.vectorize(on_paper)(each, digits) for each in given]
        if (4 * np.abs(rule(*copied) - exact) <= np.asarray(slack)).all():
            return digits
    return 17
