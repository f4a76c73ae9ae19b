"""Numbers as a visitor reads them."""

import math
from collections.abc import Iterable


def number(value: float, digits: int = 3) -> str:
    if math.isnan(value):
        return "–"
    if 10**digits - 1 <= abs(value) < 1e6:
        return f"{value:,.0f}".replace("-", "−")
    text = f"{value + 0.0:.{digits}g}".replace("e+", "e").replace("e0", "e").replace("e-0", "e-")
    return text.replace("-", "−").replace("inf", "∞")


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
    thousandths = math.floor(share * 1000 + 0.5)
    return f"{number((min(thousandths, 999) if share < 1 - 1e-9 else thousandths) / 10, 4)}%"


def excess(value: float, best: float) -> str:
    """How far `value` lies above `best`."""
    share = max(value / best - 1, 0) if best > 0 else math.nan
    return "< 0.01%" if share < 1e-4 else f"{number(100 * share, 2)}%"


def duration(seconds: float) -> str:
    return f"{number(1000 * seconds, 2)} ms"
