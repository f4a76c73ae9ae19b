"""Whether a hyperplane can separate two classes, decided by a linear programme."""

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.overflow import finite
from svmviz.solvers.rows import Rows, centre_of, is_sparse

BATCH = 300  # a few points usually settle it, so the programme takes on this many at a time
MAX_WORK = 2e8  # rows × stored entries, summed over the programmes: about two seconds
MAX_RANK = 250  # of dense data, beyond which a proof would need more work than that


def is_separable(X: Rows, y: Floats, through_origin: bool = False) -> bool:
    """Is there a (w, b) with y·(w·x + b) >= 1 for every point? Only a proof counts as no.

    The search for one is bounded, so on many features a yes may mean that none was found.
    """
    from scipy import sparse
    from scipy.optimize import linprog

    if through_origin:
        # Every y·x lies on one side of a plane through 0 just when a plane parts them from 0.
        rows_and_origin: list[Rows] = [X * y[:, None], np.zeros((1, X.shape[1]))]
        X = sparse.vstack(rows_and_origin, "csr") if is_sparse(X) else np.vstack(rows_and_origin)
        y = np.append(np.ones(len(y)), -1)
    if not is_sparse(X) and min(X.shape) > MAX_RANK:
        return True
    # Moving and stretching the axes changes nothing but the programme's conditioning.
    points = X / (abs(X).max() or 1) if is_sparse(X) else whitened(X - centre_of(X))
    blocks: list[Rows] = [sparse.csr_array(points), np.ones((len(y), 1))]
    signed: Rows = sparse.csr_array(sparse.hstack(blocks) * y[:, None])
    signed = signed[:, np.unique(signed.indices)]  # hashed text leaves most columns empty
    rows = np.arange(0, len(y), 1 + len(y) // BATCH)
    work = 0
    while (work := work + len(rows) * signed[rows].nnz) <= MAX_WORK:
        # The least total slack is 0 if these rows can be separated, and at least 1 if not.
        blocks = [signed[rows], sparse.eye_array(len(rows))]
        reach: Rows = sparse.hstack(blocks)
        cost = np.append(np.zeros(signed.shape[1]), np.ones(len(rows)))
        bounds = [(0, None) if is_slack else (None, None) for is_slack in cost]
        result = linprog(cost, A_ub=-reach, b_ub=-np.ones(len(rows)), bounds=bounds)
        if result.x is None or cost @ result.x > 0.5:
            return result.x is None
        margins = signed @ result.x[cost == 0]
        unseen = np.setdiff1d(np.argsort(margins)[:BATCH], rows)
        if not (margins[unseen] < 0.5).any():
            return True
        rows = np.append(rows, unseen)
    return True


def whitened(X: Floats) -> Floats:
    """A linear map of the points with uncorrelated columns of unit size, and none redundant."""
    X = finite(X)
    sizes = np.abs(X).max(axis=0, initial=0)
    directions, strengths, _ = np.linalg.svd(X / np.where(sizes > 0, sizes, 1), full_matrices=False)
    return np.asarray(directions[:, strengths > 1e-13 * strengths.max(initial=0)] * len(X) ** 0.5)
