"""A machine for each pair of classes. Where there are many, they share a kernel matrix."""

from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.rows import Rows, is_sparse, overflows
from svmviz.solvers.running.lockstep import solve_in_lockstep
from svmviz.solvers.running.work import meter
from svmviz.solvers.traces import SMOTrace

FEWEST_CLASSES = 6  # from which stepping together is quicker
MAX_CLASS = 300  # points, beyond which each machine is quicker alone
TILE = 1000  # points in a group of classes. The kernel matrix of two groups takes 32 MB

Pair = tuple[int, int]


@dataclass(frozen=True)
class Machine:
    """Two classes: their rows, in order, and y = +1 for the later class."""

    rows: Ints
    y: Floats


def machines(codes: Ints) -> dict[Pair, Machine]:
    """(0, 1), (0, 2), ..., (1, 2), ...: the order of `SVC`'s machines."""
    if codes.max() == 1:
        return {(0, 1): Machine(np.arange(len(codes)), 2.0 * codes - 1)}
    members, found = [np.flatnonzero(codes == k) for k in range(codes.max() + 1)], {}
    for first, second in combinations(range(len(members)), 2):
        rows = np.concatenate([members[first], members[second]])
        rows.sort(kind="stable")
        found[first, second] = Machine(rows, np.where(codes[rows] == second, 1.0, -1.0))
    return found


def solve_together(
    kernel: Kernel,
    X: Rows,
    C: Floats,
    codes: Ints,
    pairs: dict[Pair, Machine],
    tol: float,
    max_steps: int,
) -> dict[Pair, SMOTrace]:
    """The traces that each machine would have alone, for those that are quicker together.

    Only distances are the same to the last bit in a shared matrix: BLAS rounds dot products
    differently for each shape.
    """
    counts = np.bincount(codes)
    suits = kernel.uses_distance and len(counts) >= FEWEST_CLASSES and counts.max() <= MAX_CLASS
    # The last test leaves a C that rounding could mislead to a solver that checks for it.
    if not suits or is_sparse(X) or overflows(X) or 2e-15 * counts.max() * C.max() >= tol:
        return {}
    traces: dict[Pair, SMOTrace] = {}
    size = TILE // counts.max()
    groups = [range(start, min(start + size, len(counts))) for start in range(0, len(counts), size)]
    for firsts, seconds in combinations_with_replacement(groups, 2):
        tile = [(first, second) for first in firsts for second in seconds if first < second]
        values = counts[firsts].sum() * counts[seconds].sum()
        if tile and meter().affords(values=values):
            meter().spend(values=values)
            K, place = shared_matrix(kernel, X, codes, firsts, seconds)
            each = [pairs[pair] for pair in tile]
            problems = [(place[m.rows], m.y, C[m.rows]) for m in each]
            traces |= {tile[k]: end for k, end in solve_in_lockstep(K, problems, tol, max_steps)}
    return traces


def shared_matrix(
    kernel: Kernel, X: Floats, codes: Ints, firsts: range, seconds: range
) -> tuple[Floats, Ints]:
    """The entries that the machines between two groups read, and each row's place among them."""
    rows = np.flatnonzero(np.isin(codes, [*firsts, *seconds]))
    rows = rows[codes[rows].argsort(kind="stable")]
    points, K, place = X[rows], np.empty((len(rows), len(rows))), np.zeros(len(codes), np.intp)
    place[rows] = np.arange(len(rows))
    starts = codes[rows].searchsorted(np.arange(seconds.stop + 1))
    for code in {*firsts, *seconds}:
        own, later = (
            slice(*starts[code : code + 2]),
            slice(starts[max(code + 1, seconds.start)], None),
        )
        K[own, own] = kernel(points[own], points[own])
        if code in firsts:
            K[own, later] = block = kernel(points[own], points[later])
            K[later, own] = block.T
    return K, place
