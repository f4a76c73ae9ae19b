"""A run of SGD, recorded with its objective and judged at its end."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.rows import Rows, centre_of, is_sparse, overflows, variances
from svmviz.solvers.running.signed import signed_rows
from svmviz.solvers.sgd import draw_batches, sgd
from svmviz.solvers.step_rules import Optimizer, rates_of, step_rule
from svmviz.solvers.traces import SGDTrace, Status

BLOWN_UP = 1e6  # times the objective at w = 0
CLOSE_ENOUGH = 1.01  # times the lowest possible objective
MAX_KEPT = 1_000_000  # steps × features, beyond which the steps would outweigh sparse data


@np.errstate(over="ignore", invalid="ignore", divide="ignore")
def descend(
    X: Rows,
    y: Floats,
    C: float,
    optimizer: Optimizer,
    rate: float | Literal["auto"],
    batch_size: int,
    max_steps: int,
    rng: np.random.RandomState,
    lower_bound: float,
) -> tuple[SGDTrace, Floats]:
    """The trace and its last (w, b). SGD cannot tell that it has arrived: `lower_bound` judges."""
    n, d = X.shape
    centre = centre_of(X)  # centring removes most of the zigzag between w and b
    signed, decay = signed_rows(X, y, centre), 1 / (C * n)
    rates = rates_of(optimizer, rate, variances(X, centre), decay, max_steps)
    batches = draw_batches(n, min(batch_size, n), max_steps, rng)

    def first(count: int) -> Iterator[tuple[Floats, Floats, Floats]]:
        return sgd(signed, d, decay, batches[:count], step_rule(optimizer, rates, d))

    keep = not is_sparse(X) or max_steps * d <= MAX_KEPT
    changes, penalties, losses = [np.zeros((0, 2, d + 1))], [np.zeros(1)], [np.full(1, C * n)]
    steps, end = first(max_steps), np.zeros(d + 1)
    while block := list(islice(steps, 1 + 100_000 // max(n, d))):  # a block bounds the memory
        path, end = np.array([wb for *_, wb in block]), block[-1][-1]
        penalties.append(0.5 * np.square(path[:, :d]).sum(axis=1))
        losses.append(C * np.maximum(1 - signed @ path.T, 0).sum(axis=0))
        if keep:
            changes.append(np.array([step[:2] for step in block]))

    penalty, loss = np.concatenate(penalties), np.concatenate(losses)
    status, T = judge(penalty + loss, lower_bound, overflows(X))
    if max_steps > T:
        end = next(islice(first(T), T - 1, None))[-1] if T else np.zeros(d + 1)
    shrink, pull = np.concatenate(changes)[:T].transpose(1, 0, 2)
    trace = SGDTrace(
        status, centre, batches[:T], rates[:T, 0], shrink, pull, penalty[: T + 1], loss[: T + 1]
    )
    return trace, trace.path()[-1] if keep else np.append(end[:d], end[d] - end[:d] @ centre)


def judge(objective: Floats, lower_bound: float, overflowed: bool) -> tuple[Status, int]:
    """The status, and how many steps are worth keeping."""
    sane = objective < BLOWN_UP * objective[0]
    if sane[-1] and not overflowed:
        arrived = objective[-1] <= CLOSE_ENOUGH * lower_bound
        return "converged" if arrived else "step_limit", len(objective) - 1
    last = int(sane.argmin())  # keep the step that blew up, unless it overflowed
    return "diverged", last if np.isfinite(objective[last]) else max(0, last - 1)
