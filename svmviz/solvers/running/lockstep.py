"""The steps of smo.py, taken on many small classification problems at once.

Fifty classes need 1,225 machines of a few dozen steps each, where NumPy's calls cost far more than
their arithmetic. Here each array has a row for every machine. Every operation is smo.py's, in its
order, so the steps are the same to the last bit.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.solvers.kkt import NEARLY
from svmviz.solvers.running.work import lockstep, meter
from svmviz.solvers.ties import FLAT, TIE, TINY, WIDEST_TIE
from svmviz.solvers.traces import SMOTrace

PATIENCE = 5  # steps a point, after which a machine is left to a solver of its own


@np.errstate(over="ignore")
def solve_in_lockstep(
    K: Floats, problems: Sequence[tuple[Ints, Floats, Floats]], tol: float, max_steps: int
) -> list[tuple[int, SMOTrace]]:
    """The problems that converge soon, by index. Each is (its rows of K, y, C).

    K's diagonal must be a constant.
    """
    sizes = np.array([len(y) for _, y, _ in problems])
    real = np.arange(sizes.max()) < sizes[:, None]  # the padding has C = 0, and cannot move
    rows = np.repeat([[own[0]] for own, *_ in problems], sizes.max(), axis=1)
    y, C, alpha, ends = np.zeros((4, *real.shape))
    rows[real], y[real], C[real] = map(np.concatenate, zip(*problems, strict=True))
    no_rise, no_fall = np.where([y * C > 0, y * C < 0], 0, np.inf)
    errors, dual, machines = -y, np.zeros(len(y)), np.arange(len(y))
    converged: list[int] = []
    steps, states = [np.zeros((7, 0))], []

    for _ in range(min(max_steps, PATIENCE * sizes.max()) + 1):
        # In the flattened arrays, machine m's point i is at starts[m] + i.
        starts = np.arange(len(machines)) * real.shape[1]
        rising, falling = errors + no_rise, errors - no_fall
        lowest = rising.take(starts + rising.argmin(axis=1))
        violation = falling.take(starts + falling.argmax(axis=1)) - lowest
        b = -lowest - violation / 2
        primal = alpha.sum(axis=1) - dual + np.vecdot(C, np.maximum(y * (-b[:, None] - errors), 0))
        states.append(np.array([machines, b, np.maximum(violation, 0), dual, primal]))
        if (done := violation < tol).any():
            converged += machines[done].tolist()
            ends[machines[done]] = alpha[done]
            if done.all():
                break
            going = np.flatnonzero(~done)
            machines, dual, starts = machines[going], dual[going], starts[: len(going)]
            lowest, violation = lowest[going], violation[going]
            rows, y, C, alpha, errors, rising, falling, no_rise, no_fall = (
                array.take(going, axis=0)
                for array in (rows, y, C, alpha, errors, rising, falling, no_rise, no_fall)
            )

        if not meter().affords(lockstep(y.size)):
            break
        meter().spend(lockstep(y.size))
        width = TIE * np.maximum(violation, 1)  # every error began at ±1
        tie = np.where(width < WIDEST_TIE * violation, width / violation, WIDEST_TIE)
        i = (rising <= (lowest + tie * violation)[:, None]).argmax(axis=1)
        Ki = columns(K, rows, starts + i)
        curvatures = 2 * K[0, 0] - 2 * Ki
        slopes = falling - errors.take(starts + i)[:, None]
        promise = slopes / np.sqrt(np.maximum(curvatures, FLAT * abs(K[0, 0]) + TINY))
        enough = promise.take(starts + promise.argmax(axis=1)) * (1 - tie)
        j = (promise >= enough[:, None]).argmax(axis=1)
        pair = starts + np.array([i, j])
        slope, eta = slopes.take(pair[1]), curvatures.take(pair[1])
        old, signs, bounds = alpha.take(pair), y.take(pair), C.take(pair)
        ways = signs * [[1], [-1]]
        edges = np.where(ways > 0, bounds, 0)
        rooms = np.abs(edges - old)
        top = np.divide(slope, eta, out=np.full(len(eta), np.inf), where=eta > 0)
        delta = np.minimum(top, rooms.min(axis=0))
        new = np.where(delta >= rooms * NEARLY, edges, old + ways * delta)
        alpha.put(pair, new)
        no_rise.put(pair, np.where(new == bounds * (signs > 0), np.inf, 0))
        no_fall.put(pair, np.where(new == bounds * (signs < 0), np.inf, 0))
        errors += delta[:, None] * (Ki - columns(K, rows, pair[1]))
        dual = dual + delta * (slope - delta * eta / 2)
        steps.append(np.array([machines, i, j, *new, slope, eta]))

    logs = list(zip(by_machine(steps, len(sizes)), by_machine(states, len(sizes)), strict=True))
    return [
        (m, SMOTrace.of("converged", np.zeros(sizes[m]), *logs[m], ends[m, : sizes[m]]))
        for m in converged
    ]


def columns(K: Floats, rows: Ints, points: Ints) -> Floats:
    return K.take(rows + len(K) * rows.take(points)[:, None])


def by_machine(log: list[Floats], count: int) -> Iterator[Floats]:
    """Deal the entries out, in order, to the machine that their first figure names."""
    table = np.concatenate(log, axis=1).T
    table = table[table[:, 0].argsort(kind="stable")]
    cuts = table[:, 0].searchsorted(np.arange(count + 1)).tolist()
    return (table[start:stop, 1:] for start, stop in pairwise(cuts))
