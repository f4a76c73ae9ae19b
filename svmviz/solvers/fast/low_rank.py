"""A factor G with K ≈ G·Gᵀ, by pivoted Cholesky: a few features that do the kernel's work."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg.blas import dtrsm
from scipy.linalg.lapack import dpstrf

from svmviz.arrays import Floats, Ints
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.own_kernels import OwnKernel
from svmviz.solvers.rows import Rows, dense, is_sparse
from svmviz.solvers.running.work import meter, newton_step

CANDIDATES = 100  # pivots are chosen a block at a time, so that matrix products do the work
ROUNDING = 1e-14  # relative to K's diagonal: what is left below this is noise


@dataclass(frozen=True)
class Factor:
    G: Floats  # a row for each point
    missing: Floats  # the diagonal of K - G·Gᵀ

    def leading(self, negligible: float) -> Floats:
        """G without the last features, which move f by about `negligible` for each unit of C."""
        peaks = np.maximum(self.G.max(axis=0), -self.G.min(axis=0))
        effects = peaks * np.sqrt(np.einsum("ij,ij->j", self.G, self.G))
        dropped = np.searchsorted(effects[::-1].cumsum(), negligible)
        return self.G[:, : max(1, len(effects) - dropped)]

    def error(self, alpha: Floats) -> float:
        """The most by which G can misjudge any f(xᵢ), by Cauchy-Schwarz on K - G·Gᵀ."""
        lengths = np.sqrt(self.missing)
        return float(lengths.max() * (lengths @ alpha))


def expected_rank(kernel: Kernel, X: Rows) -> int | None:
    """Exact for the linear kernel, a ceiling for the polynomial, and a guess for the rest.

    None if the kernel matrix may have no Cholesky factor.
    """
    if isinstance(kernel, OwnKernel):
        return sampled_rank(kernel, X)
    if not kernel.is_valid:
        return None
    n, d = X.shape
    rank = n
    if kernel.name == "linear":
        rank = d
    elif kernel.name == "poly":
        rank = math.comb(d + kernel.degree, d)
    elif kernel.name == "rbf" and not is_sparse(X):
        rank = np.prod([5 + 1.5 * math.sqrt(kernel.gamma) * np.ptp(column) for column in X.T])
    return int(min(rank, n))


def sampled_rank(kernel: Kernel, X: Rows) -> int | None:
    sample = X[:: 1 + X.shape[0] // (2 * CANDIDATES)]
    K = kernel(sample, sample)
    meter().spend(newton_step(*K.shape) * 2, values=K.size)
    noise = 100 * ROUNDING * np.abs(K).max()
    if not np.abs(K - K.T).max() < noise:
        return None
    eigenvalues = np.linalg.eigvalsh(K)
    if eigenvalues[0] < -noise:
        return None
    rank = int((eigenvalues > noise).sum())
    return rank if rank < len(K) else int(X.shape[0])


def factorise(kernel: Kernel, X: Rows, precision: float, max_rank: int) -> Factor:
    """Match every entry of K to `precision`, or as closely as `max_rank` features can."""
    n, d = X.shape
    if kernel.name == "linear" and d <= min(n, max_rank):
        return Factor(np.asfortranarray(dense(X)), np.zeros(n))

    missing = kernel.diagonal(X).copy()
    precision = max(precision, ROUNDING * missing.max())
    features, rank = np.empty((min(n, max_rank), n)), 0
    if n <= min(3 * CANDIDATES, max_rank):
        lower, order = pivot(kernel(X, X), precision)
        G = lower[order.argsort()]
        meter().spend(newton_step(*G.shape), values=n * n)
        return Factor(G, np.maximum(missing - np.einsum("ij,ij->i", G, G), 0))

    while (worst := missing.max()) > precision and rank < len(features):
        rows, known = candidates(missing), features[:rank]
        block = kernel(X[rows], X[rows]) - known[:, rows].T @ known[:, rows]
        # A pivot far smaller than the largest one left would magnify rounding errors.
        lower, order = pivot(block, max(precision / 2, worst * 1e-3))
        added = min(lower.shape[1], len(features) - rank)
        if added == 0 or not meter().affords(values=2 * added * n):
            break
        meter().spend(n * added * (10 + rank / 10), values=block.size + added * n)
        rows = rows[order[:added]]
        rest = kernel(X[rows], X) - known[:, rows].T @ known
        new = dtrsm(1.0, lower[:added, :added], rest.T, side=1, lower=1, trans_a=1, overwrite_b=1).T
        features[rank : rank + added] = new
        rank += added
        missing = np.maximum(missing - np.einsum("ij,ij->j", new, new), 0)
    return Factor(features[:rank].T, missing)


def candidates(missing: Floats) -> Ints:
    """The worst-matched row, and others drawn evenly in proportion to what they miss."""
    total = missing.cumsum()
    drawn = total.searchsorted((np.arange(CANDIDATES) + 0.5) * (total[-1] / CANDIDATES))
    return np.unique(np.append(drawn, missing.argmax()))


def pivot(block: Floats, smallest: float) -> tuple[Floats, Ints]:
    """The Cholesky factor of the block with its rows reordered, down to the `smallest` pivot."""
    lower, order, rank, _ = dpstrf(block.T, tol=smallest, lower=1, overwrite_a=1)
    return np.tril(lower[:, :rank]), order.astype(np.intp) - 1
