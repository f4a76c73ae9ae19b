"""Mini-batch stochastic gradient descent on the soft margin.

    minimise  P = ½‖w‖² + C·Σ max(0, 1 - yᵢf(xᵢ))

Each step draws a fresh batch B and goes down an unbiased subgradient of P/(C·n). It has two parts:

    shrink = -w/(C·n)                      widens the margin; b is not penalised
    pull   = (1/|B|)·Σ yᵢ·(xᵢ, 1)          over the violators in B, the points with y·f < 1

That is the hinge loss, whose violators all pull alike. With another loss each point pulls by its
slope. A point's weight multiplies its loss and its pull.
"""

from collections.abc import Iterator

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.solvers.losses import Loss
from svmviz.solvers.rows import Rows
from svmviz.solvers.step_rules import TakeStep


def sgd(
    signed: Rows, weights: Floats, loss: Loss, decay: float, batches: Ints, take_step: TakeStep
) -> Iterator[tuple[Floats, Floats, Floats]]:
    """Each step's shrink, pull and new (w, b). `signed` has rows y·(x, 1); `decay` is 1/(C·n)."""
    features = signed.shape[1] - 1
    wb = np.zeros(features + 1)
    shrinking = np.append(np.full(features, -decay), 0)
    for t, rows in enumerate(batches):
        batch = signed[rows]
        pulls = weights[rows] * loss.pull(batch @ wb)
        shrink, pull = take_step(t, shrinking * wb, pulls @ batch / len(rows))
        wb = wb + (shrink + pull)
        yield shrink, pull, wb


def draw_batches(n: int, size: int, count: int, rng: np.random.RandomState) -> Ints:
    """Shuffle the rows, deal them into batches, and shuffle again when they run out."""
    per_epoch = n // size
    epochs = [rng.permutation(n)[: per_epoch * size] for _ in range(count // per_epoch + 1)]
    return np.concatenate(epochs).reshape(-1, size)[:count]
