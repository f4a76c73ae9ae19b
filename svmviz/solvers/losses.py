"""What a point costs, as a function of its margin m = y·f."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from svmviz.arrays import Floats

LossName = Literal["hinge", "squared_hinge", "log_loss"]
Curve = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Loss:
    value: Curve
    pull: Curve  # minus the slope: how hard the point pulls on (w, b). At the optimum it is α/C
    curvature: Curve  # the slope's own slope
    dual: Curve  # of α/C: the point's term in the dual, for each unit of C
    is_steep: bool = False  # the pull has no limit, so too long a step feeds on itself


def sigmoid(m: Floats) -> Floats:
    return np.exp(-np.logaddexp(0, -m))


def entropy(share: Floats) -> Floats:
    from scipy.special import xlog1py, xlogy

    return np.asarray(-xlogy(share, share) - xlog1py(1 - share, -share))


LOSSES: dict[str, Loss] = {
    "hinge": Loss(
        value=lambda m: np.maximum(1 - m, 0),
        pull=lambda m: (m < 1).astype(np.float64),
        curvature=np.zeros_like,
        dual=lambda share: share,
    ),
    "squared_hinge": Loss(
        value=lambda m: np.maximum(1 - m, 0) ** 2,
        pull=lambda m: 2 * np.maximum(1 - m, 0),
        curvature=lambda m: np.where(m < 1, 2.0, 0.0),
        dual=lambda share: share - share**2 / 4,
        is_steep=True,
    ),
    "log_loss": Loss(
        value=lambda m: np.logaddexp(0, -m),  # ln(1 + exp(-m))
        pull=lambda m: sigmoid(-m),
        curvature=lambda m: sigmoid(m) * sigmoid(-m),
        dual=entropy,
    ),
}
