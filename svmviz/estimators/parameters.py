"""What each parameter may be, declared once for all the estimators."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any

import numpy as np

from svmviz.solvers.kernels import KERNELS


@dataclass(frozen=True)
class Allowed:
    description: str
    accepts: Callable[[Any], bool]

    def __or__(self, other: "Allowed") -> "Allowed":
        return Allowed(
            f"{self.description} or {other.description}",
            lambda value: self.accepts(value) or other.accepts(value),
        )


def one_of(*names: str) -> Allowed:
    return Allowed(" or ".join(map(repr, names)), lambda v: isinstance(v, str) and v in names)


def whole_number(least: int) -> Allowed:
    return Allowed(
        f"a whole number of at least {least}", lambda v: isinstance(v, Integral) and int(v) >= least
    )


FINITE = Allowed("a finite number", lambda v: isinstance(v, Real) and math.isfinite(v))
POSITIVE = Allowed("a finite number above 0", lambda v: FINITE.accepts(v) and v > 0)
NOT_NEGATIVE = Allowed("a finite number of at least 0", lambda v: FINITE.accepts(v) and v >= 0)
SHARE = Allowed("a number above 0 and at most 1", lambda v: POSITIVE.accepts(v) and v <= 1)
DICT = Allowed("None or a dict", lambda v: v is None or isinstance(v, dict))
CLASS_WEIGHT = DICT | one_of("balanced")
BOOLEAN = Allowed("True or False", lambda v: isinstance(v, bool | np.bool_))
INFINITY = Allowed("math.inf", lambda v: isinstance(v, Real) and float(v) == math.inf)

KERNEL_PARAMETERS = {
    "kernel": one_of(*KERNELS, "precomputed") | Allowed("a function k(X, Z)", callable),
    "gamma": NOT_NEGATIVE | one_of("scale", "auto"),
    "degree": whole_number(0),
    "coef0": FINITE,
    "kernel_params": DICT,
    "max_steps": whole_number(0),
}
DUAL_PARAMETERS = KERNEL_PARAMETERS | {"tol": POSITIVE, "solver": one_of("smo", "fast")}


def row_of(count: int) -> Allowed:
    return Allowed(
        f"a row of X, from 0 to {count - 1}", lambda v: whole_number(0).accepts(v) and v < count
    )


def check_parameters(estimator: object, **declared: Allowed) -> None:
    for name, allowed in declared.items():
        value = getattr(estimator, name)
        if not allowed.accepts(value):
            owner = type(estimator).__name__
            raise ValueError(f"{owner}'s {name} must be {allowed.description}, not {value!r}.")
