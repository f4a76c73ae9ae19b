"""Explicit feature maps from the plane into three dimensions, each with its kernel."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from svmviz.arrays import Floats
from svmviz.locale import N_


@dataclass(frozen=True)
class Lift:
    name: str  # the stage knows its kernel by this name
    title: str
    axes: tuple[str, str, str]
    features: Callable[[Floats, Floats], tuple[Floats, Floats, Floats]]
    source: str  # the same, for the exported script
    formula: str
    kernel: Callable[[Floats, Floats], float]  # φ(x)·φ(z), without computing φ

    def __call__(self, X: Floats) -> Floats:
        return np.stack(self.features(X[..., 0], X[..., 1]), axis=-1)


LIFTS = {
    lift.name: lift
    for lift in (
        Lift(
            "bowl",
            N_("Bowl"),
            ("x₁", "x₂", "x₁² + x₂²"),
            lambda x1, x2: (x1, x2, x1**2 + x2**2),
            "x1, x2, x1**2 + x2**2",
            "x·z + ‖x‖²‖z‖²",
            lambda x, z: float(x @ z + (x @ x) * (z @ z)),
        ),
        Lift(
            "saddle",
            N_("Saddle"),
            ("x₁", "x₂", "x₁x₂"),
            lambda x1, x2: (x1, x2, x1 * x2),
            "x1, x2, x1 * x2",
            "x·z + x₁x₂z₁z₂",
            lambda x, z: float(x @ z + x.prod() * z.prod()),
        ),
        Lift(
            "squares",
            N_("Squares"),
            ("x₁²", "√2·x₁x₂", "x₂²"),
            lambda x1, x2: (x1**2, math.sqrt(2) * x1 * x2, x2**2),
            "x1**2, np.sqrt(2) * x1 * x2, x2**2",
            "(x·z)²",
            lambda x, z: float(x @ z) ** 2,
        ),
    )
}
