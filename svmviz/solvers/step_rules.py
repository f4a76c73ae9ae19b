"""How SGD turns a subgradient into a step: the rate's schedule, and plain steps or Adam's."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from svmviz.arrays import Floats

Optimizer = Literal["sgd", "adam"]
Rates = Callable[[int], Floats]  # from a step to the rate of each entry of (w, b)
TakeStep = Callable[[int, Floats, Floats], tuple[Floats, Floats]]


def step_rule(optimizer: Optimizer, rates: Floats, features: int) -> TakeStep:
    """A function from (t, shrink, pull) to the two changes. `rates` has w's and b's a row."""
    which = np.append(np.zeros(features, np.intp), 1)
    if optimizer == "adam":
        return adam(lambda t: rates[t][which], features + 1)
    return plain(lambda t: rates[t][which])


def automatic_rates(
    optimizer: Optimizer, spread: float, stiffness: tuple[float, float], decay: float, steps: int
) -> Floats:
    """Rates for w and b that suit the data's scale and fall to zero, so the last step is calm.

    `spread` is the features' mean variance, and a plain step is safe at a rate of 1/`stiffness`.
    """
    falling = (1 - np.arange(steps) / steps) ** 2
    if optimizer == "adam":
        # ½‖w‖² <= C·n at the optimum, so a small C needs small steps.
        return np.column_stack([0.2 * falling / np.sqrt(max(spread, decay)), 0.2 * falling])
    # Above 1/decay, shrinking would overshoot zero.
    w_rate = falling / (stiffness[0] + decay * (1 + np.arange(steps) / 10))
    return np.column_stack([w_rate, falling / stiffness[1]])


def plain(rates: Rates) -> TakeStep:
    return lambda t, shrink, pull: (rates(t) * shrink, rates(t) * pull)


def adam(rates: Rates, size: int, beta1: float = 0.9, beta2: float = 0.999) -> TakeStep:
    """Adam (Kingma and Ba, 2015): the running mean of the gradient over its running size.

    The mean is kept for shrink and pull apart. Their sum is the usual Adam step.
    """
    mean_shrink, mean_pull, mean_square = np.zeros((3, size))

    def take_step(t: int, shrink: Floats, pull: Floats) -> tuple[Floats, Floats]:
        nonlocal mean_shrink, mean_pull, mean_square
        mean_shrink = beta1 * mean_shrink + (1 - beta1) * shrink
        mean_pull = beta1 * mean_pull + (1 - beta1) * pull
        mean_square = beta2 * mean_square + (1 - beta2) * (shrink + pull) ** 2
        magnitude = np.sqrt(mean_square / (1 - beta2 ** (t + 1))) + 1e-8
        scale = rates(t) / (1 - beta1 ** (t + 1)) / magnitude
        return scale * mean_shrink, scale * mean_pull

    return take_step
