"""Numbers that know whether they are exact: a Fraction is, and a float is not."""

import math
from dataclasses import dataclass
from fractions import Fraction

Real = Fraction | float

TYPED_DENOMINATOR = 10**6
READABLE = 10**5  # a fraction with longer parts is shown as a decimal
CANCELLED = 1e-10  # of the terms that were added up, below which a rounded sum is only noise


def as_typed(value: float) -> Real:
    """The simple fraction that this float stands for, such as 1/10 for 0.1, if there is one."""
    fraction = Fraction(value).limit_denominator(TYPED_DENOMINATOR)
    return fraction if float(fraction) == value else float(value)


def total(terms: list[Real]) -> Real:
    result: Real = sum(terms)
    if not math.isfinite(result):
        raise OverflowError
    is_noise = isinstance(result, float) and abs(result) < CANCELLED * max(map(math.fabs, terms))
    return 0.0 if is_noise else result


@dataclass(frozen=True)
class Shown:
    value: Real

    @property
    def is_exact(self) -> bool:
        """Is the text the value itself, and not a rounding of it?"""
        if not isinstance(self.value, Fraction):
            return False
        above, below = abs(self.value.numerator), self.value.denominator
        return max(above, below) < READABLE or (below == 1 and above < READABLE**2)

    @property
    def text(self) -> str:
        return self._typed.replace("-", "−")

    @property
    def latex(self) -> str:
        if "/" in self._typed:
            above, below = self._typed.lstrip("-").split("/")
            return rf"{'-' if self.value < 0 else ''}\frac{{{above}}}{{{below}}}"
        digits, _e, exponent = self._typed.partition("e")
        return rf"{digits} \cdot 10^{{{exponent}}}" if exponent else digits

    @property
    def _typed(self) -> str:
        if self.is_exact:
            return str(self.value)
        digits, _e, exponent = f"{float(self.value) + 0.0:.4g}".partition("e")
        return f"{digits}e{int(exponent)}" if exponent else digits
