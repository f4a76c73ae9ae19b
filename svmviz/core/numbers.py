"""Numbers as a visitor reads them. The stage's core/text.js writes each of them alike."""

import math
from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Context


def number(value: float, digits: int = 3) -> str:
    """With no thousands separator, which inside a vector would read as a comma."""
    if not math.isfinite(value):
        return "–" if math.isnan(value) else "∞" if value > 0 else "−∞"
    size = abs(value)
    plain = size == 0 or 1e-4 <= size < 1e6
    digits = max(digits, len(str(int(size)))) if plain else digits
    rounded = Context(digits, ROUND_HALF_UP).create_decimal(float(value) + 0.0).normalize()
    return format(rounded, "f" if plain else "e").replace("e+", "e").replace("-", "−")


def tidy(value: float, digits: int = 3) -> str:
    """For a quantity of the order of 1, where rounding noise should read as 0."""
    return number(0 if abs(value) < 1e-11 else value, digits)


def vector(values: Iterable[float]) -> str:
    values = list(values)
    noise = 1e-11 * max(map(abs, values))
    text = ", ".join(number(0 if abs(value) < noise else value) for value in values)
    return f"({text})" if len(values) > 1 else text


def percent(share: float) -> str:
    """100% is kept for no mistakes at all."""
    if not math.isfinite(share):
        return "–"
    thousandths = math.floor(share * 1000 + 0.5 + 1e-9)
    return f"{number((min(thousandths, 999) if share < 1 - 1e-9 else thousandths) / 10, 4)}%"


def count(value: float) -> str:
    return f"{round(value):,}"


def relative(share: float) -> str:
    """One figure's distance from another, as a share of it."""
    return "< 0.01%" if share < 1e-4 else f"{number(100 * share, 2)}%"


def duration(seconds: float) -> str:
    return f"{number(1000 * seconds, 2)} ms"
