"""A run of SGD, recorded with its objective and judged at its end."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.losses import Loss
from svmviz.solvers.rows import Rows, centre_of, is_sparse, overflows, squared_norms, variances
from svmviz.solvers.running.signed import signed_rows
from svmviz.solvers.sgd import draw_batches, sgd
from svmviz.solvers.step_rules import Optimizer, automatic_rates, step_rule
from svmviz.solvers.traces import SGDTrace, Status

BLOWN_UP = 1e6  # times the objective at w = 0
CLOSE_ENOUGH = 1.01  # times the lowest possible objective
MAX_KEPT = 1_000_000  # steps × features, beyond which the steps would outweigh sparse data


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def descend(
    X: Rows,
    y: Floats,
    C: float,
    weights: Floats,
    loss: Loss,
    optimizer: Optimizer,
    rate: float | Literal["auto"],
    batch_size: int,
    max_steps: int,
    rng: np.random.RandomState,
    lower_bound: float,
) -> tuple[SGDTrace, Floats]:
    """The trace and its last (w, b). SGD cannot tell that it has arrived: `lower_bound` judges."""
    counted = np.flatnonzero(weights)
    if len(counted) < len(y):
        X, y, weights = X[counted], y[counted], weights[counted]
    n, d = X.shape
    C, weights = C * weights.mean(), weights / weights.mean()
    centre = centre_of(X, weights)  # centring removes most of the zigzag between w and b
    signed, decay = signed_rows(X, y, centre), 1 / (C * n)
    if rate == "auto":
        spread = float(variances(X, centre, weights).mean()) or 1.0
        stiffness = (
            steepness(X, centre, weights, min(batch_size, n)) if loss.is_steep else (spread, 1.0)
        )
        rates = automatic_rates(optimizer, spread, stiffness, decay, max_steps)
    else:
        rates = np.full((max_steps, 2), rate, np.float64)
    batches = draw_batches(n, min(batch_size, n), max_steps, rng)

    def first(count: int) -> Iterator[tuple[Floats, Floats, Floats]]:
        return sgd(signed, weights, loss, decay, batches[:count], step_rule(optimizer, rates, d))

    keep = not is_sparse(X) or max_steps * d <= MAX_KEPT
    changes, penalties, losses = (
        [np.zeros((0, 2, d + 1))],
        [np.zeros(1)],
        [C * n * loss.value(np.zeros(1))],
    )
    steps, end = first(max_steps), np.zeros(d + 1)
    while block := list(islice(steps, 1 + 100_000 // max(n, d))):  # a block bounds the memory
        path, end = np.array([wb for *_, wb in block]), block[-1][-1]
        penalties.append(0.5 * np.square(path[:, :d]).sum(axis=1))
        losses.append(C * (weights @ loss.value(signed @ path.T)))
        if keep:
            changes.append(np.array([step[:2] for step in block]))

    penalty, cost = np.concatenate(penalties), np.concatenate(losses)
    status, T = judge(penalty + cost, lower_bound, overflows(X))
    if max_steps > T:
        end = next(islice(first(T), T - 1, None))[-1] if T else np.zeros(d + 1)
    shrink, pull = np.concatenate(changes)[:T].transpose(1, 0, 2)
    trace = SGDTrace(
        status,
        centre,
        counted[batches[:T]],
        rates[:T, 0],
        shrink,
        pull,
        penalty[: T + 1],
        cost[: T + 1],
    )
    return trace, trace.path()[-1] if keep else np.append(end[:d], end[d] - end[:d] @ centre)


def steepness(X: Rows, centre: Floats, weights: Floats, batch_size: int) -> tuple[float, float]:
    """How sharply a batch's squared loss can curve, along w and along b.

    That is the variance along the data's main axis, plus what its farthest point adds to a batch.
    """
    centred = signed_rows(X, np.ones(len(weights)), centre)
    axis, variance = np.append(np.cos(np.arange(len(centre))), 0), 0.0
    for _ in range(20):  # power iteration
        axis = (weights * (centred @ (axis / (np.linalg.norm(axis) or 1)))) @ centred / len(weights)
        variance = float(np.linalg.norm(axis[:-1]))
        axis[-1] = 0
    reach = (
        squared_norms(X) + centre @ centre - 2 * (X @ centre)
        if is_sparse(X)
        else squared_norms(X - centre)
    )
    farthest, heaviest = (weights * reach).max() / batch_size, weights.max() / batch_size
    return 2 * (variance + farthest), 2 * (1 + heaviest)


def judge(objective: Floats, lower_bound: float, overflowed: bool) -> tuple[Status, int]:
    """The status, and how many steps are worth keeping."""
    sane = objective < BLOWN_UP * objective[0]
    if sane[-1] and not overflowed:
        arrived = objective[-1] <= CLOSE_ENOUGH * lower_bound
        return "converged" if arrived else "step_limit", len(objective) - 1
    last = int(sane.argmin())  # keep the step that blew up, unless it overflowed
    return "diverged", last if np.isfinite(objective[last]) else max(0, last - 1)
