"""Made-up data. Links store only the recipe, so a released generator must never change.

`RandomState` is the one NumPy generator whose stream is promised to stay the same.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import RandomState

from svmviz.arrays import Floats, Ints

# From each point's label, the noise (0 to 1) and a source of randomness, to its coordinates.
Generator = Callable[[Ints, float, RandomState], Floats]

ACROSS = np.array([0.8, 0.6])  # the direction from the negative cloud to the positive one
ALONG = np.array([-0.6, 0.8])


def separable(label: Ints, noise: float, rng: RandomState) -> Floats:
    gap = 0.55 - 0.5 * noise
    across = (2 * label - 1) * (gap + np.abs(rng.normal(0.7, 0.5, len(label))))
    along = rng.normal(0.35 * (2 * label - 1), 0.85)
    return np.asarray(np.outer(across + 1.5, ACROSS) + np.outer(along, ALONG))


def overlapping(label: Ints, noise: float, rng: RandomState) -> Floats:
    return np.outer(2 * label - 1, 1.15 * ACROSS) + _jitter(label, 0.45 + noise, rng)


def outlier(label: Ints, noise: float, rng: RandomState) -> Floats:
    X: Floats = separable(label, noise, rng) - 1.5 * ACROSS + np.outer(2 * label - 1, 0.3 * ACROSS)
    nearest_negative = (X[label == 0] @ ACROSS).max()
    X[np.flatnonzero(label)[-1]] = (nearest_negative + 0.15) * ACROSS + 0.6 * ALONG
    return X


def moons(label: Ints, noise: float, rng: RandomState) -> Floats:
    arc = _polar(1.7, rng.uniform(0, np.pi, len(label))) - [0.85, 0.4]
    return (2 * label[:, None] - 1) * arc + _jitter(label, 0.9 * noise, rng)


def circles(label: Ints, noise: float, rng: RandomState) -> Floats:
    ring = _polar(2.1 - 1.25 * label, rng.uniform(0, 2 * np.pi, len(label)))
    return ring + _jitter(label, 0.6 * noise, rng)


def xor(label: Ints, noise: float, rng: RandomState) -> Floats:
    side = 2 * (_rank_in_class(label) % 2) - 1
    corner = 1.25 * np.column_stack([side, side * (2 * label - 1)])
    return corner + _jitter(label, 0.15 + 0.9 * noise, rng)


def spirals(label: Ints, noise: float, rng: RandomState) -> Floats:
    out = np.sqrt(rng.uniform(0.02, 1, len(label)))
    return _polar(2.6 * out, 2.6 * np.pi * out + np.pi * label) + _jitter(label, 0.35 * noise, rng)


def checkerboard(label: Ints, noise: float, rng: RandomState) -> Floats:
    column = rng.randint(4, size=len(label))
    row = 2 * rng.randint(2, size=len(label)) + (column + label) % 2
    cell: Floats = np.column_stack([column, row]) + rng.uniform(0.08, 0.92, (len(label), 2))
    return 1.25 * (cell - 2) + _jitter(label, 0.3 * noise, rng)


def unequal(label: Ints, noise: float, rng: RandomState) -> Floats:
    return overlapping(label, noise, rng) * [60.0, 5.0] + [200, 20]


def islands(label: Ints, noise: float, rng: RandomState) -> Floats:
    side = np.where(rng.uniform(size=len(label)) < 0.6, -1.0, 1.0)
    return _with_strays(np.outer(side, [1.5, 0.7]) + _jitter(label, 0.3 + 0.6 * noise, rng), rng)


def loop(label: Ints, noise: float, rng: RandomState) -> Floats:
    ring = _polar(2.0, rng.uniform(0, 2 * np.pi, len(label)))
    return _with_strays(ring + _jitter(label, 0.05 + 0.5 * noise, rng), rng)


def _with_strays(X: Floats, rng: RandomState) -> Floats:
    X[::20] = rng.uniform(-3, 3, X[::20].shape)
    return X


def clusters(label: Ints, noise: float, rng: RandomState) -> Floats:
    angle = 2 * np.pi * label / (label.max() + 1) + 0.5
    return _polar(1.7, angle) + _jitter(label, 0.2 + noise, rng)


def pinwheel(label: Ints, noise: float, rng: RandomState) -> Floats:
    out = rng.uniform(0.15, 1, len(label))
    angle = 2 * np.pi * label / (label.max() + 1) + 2.4 * out
    return _polar(2.7 * out, angle) + _jitter(label, 0.45 * noise, rng)


def curve(function: Callable[[Floats], Floats]) -> Generator:
    def generate(label: Ints, noise: float, rng: RandomState) -> Floats:
        x = rng.uniform(-3, 3, len(label))
        return np.column_stack([x, function(x) + rng.normal(0, 0.9 * noise, len(label))])

    return generate


def graded(label: Ints, noise: float, rng: RandomState) -> Floats:
    # Stretched askew, so that the first guess (best minus worst) is not the best direction.
    rise = np.outer(label - label.max() / 2, [0.75, 0.1])
    askew = np.outer(rng.normal(0, 1.1, len(label)), [0.7, 0.85])
    return rise + askew + _jitter(label, 0.6 * noise, rng)


def _jitter(label: Ints, size: float, rng: RandomState) -> Floats:
    return size * rng.standard_normal((len(label), 2))


def _polar(radius: Floats | float, angle: Floats) -> Floats:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def _rank_in_class(label: Ints) -> Ints:
    return np.where(label == 1, np.cumsum(label), np.cumsum(1 - label))
