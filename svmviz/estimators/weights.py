"""How much each point counts: its own weight times its class's."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_array, compute_class_weight

from svmviz.arrays import Floats, Ints

ClassWeight = dict[Any, float] | Literal["balanced"] | None


def sample_weights(sample_weight: Any, n: int) -> Floats:
    if sample_weight is None:
        return np.ones(n)
    given = np.full(n, sample_weight) if np.isscalar(sample_weight) else sample_weight
    weights = check_array(given, ensure_2d=False, dtype=np.float64, input_name="sample_weight")
    if weights.shape != (n,):
        raise ValueError(f"sample_weight needs shape {(n,)}, one a row, not {weights.shape}.")
    if weights.min() < 0 or not weights.any():
        raise ValueError("sample_weight must not be negative, nor zero for every row.")
    return np.array(weights)


def class_weights(
    class_weight: ClassWeight, classes: NDArray[Any], codes: Ints, sample_weight: Any = None
) -> Floats:
    """With `sample_weight`, "balanced" evens out the classes' total weights, not their counts."""
    if class_weight is None:
        return np.ones(len(classes))
    own = point_weights(np.ones(len(classes)), sample_weight, classes, codes)
    if class_weight == "balanced":  # compute_class_weight takes no weights in scikit-learn 1.6
        totals = np.bincount(codes, own)
        weights = totals.sum() / (len(classes) * totals)
    else:
        weights = compute_class_weight(class_weight, classes=classes, y=classes[codes])
    if not (np.isfinite(weights).all() and weights.min() >= 0):
        raise ValueError(f"class_weight must hold finite numbers of at least 0: {class_weight!r}.")
    return np.asarray(weights, np.float64)


def point_weights(
    per_class: Floats, sample_weight: Any, classes: NDArray[Any], codes: Ints
) -> Floats:
    with np.errstate(over="ignore"):
        weights = per_class[codes] * sample_weights(sample_weight, len(codes))
    if weightless := classes[np.bincount(codes, weights) == 0].tolist():
        raise ValueError(f"Every point of class {weightless[0]!r} has a weight of zero.")
    return weights


@np.errstate(over="ignore", invalid="ignore")
def bounds(C: float, weights: Floats) -> Floats:
    """Each point's C. A weight of 0 removes the point, even from a hard margin."""
    products = np.where(weights > 0, C * weights, 0)
    if np.isinf(products.max()) and np.isfinite(C):
        raise ValueError("C times a weight is too large for a float. Lower either.")
    return products
