"""Arithmetic on points that may be held as a dense array or as a sparse matrix."""

from collections.abc import Callable
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.overflow import finite

Rows = Any  # a NumPy array or a SciPy CSR array, a point a row


def is_sparse(X: Rows) -> bool:
    return not isinstance(X, np.ndarray)


def dense(X: Rows) -> Floats:
    return np.asarray(X.toarray() if is_sparse(X) else X)


def point(X: Rows, i: int) -> Floats:
    return dense(X[i : i + 1]).ravel()


def dot_products(X: Rows, Z: Rows) -> Floats:
    return dense(X @ Z.T)


def overflows(X: Rows) -> bool:
    """Are the values too large to square? Distances and dot products then mean nothing."""
    values = X.data if is_sparse(X) else X
    return not 4 * float(np.vdot(values, values)) < np.inf


def squared_norms(X: Rows) -> Floats:
    return np.asarray((X * X).sum(axis=1) if is_sparse(X) else np.einsum("ij,ij->i", X, X))


def squared_distances(X: Rows, Z: Rows) -> Floats:
    if is_sparse(X) or is_sparse(Z):
        return np.maximum(squared_norms(X)[:, None] + squared_norms(Z) - 2 * dot_products(X, Z), 0)
    from scipy.spatial.distance import cdist

    # Differences first: ‖x‖² - 2x·z + ‖z‖² loses every digit on data far from the origin.
    return np.asarray(cdist(X, Z, "sqeuclidean"), np.float64)


def dot_products_with(X: Rows) -> Callable[[int], Floats]:
    """A function from i to xᵢ·z for every row z, laid out for being called many times."""
    if not is_sparse(X):
        features = np.ascontiguousarray(X.T)
        return lambda i: X[i].dot(features)
    by_feature = X.tocsc()

    def products(i: int) -> Floats:
        # Only the features that xᵢ has can contribute.
        entries = slice(X.indptr[i], X.indptr[i + 1])
        return np.asarray(by_feature[:, X.indices[entries]] @ X.data[entries])

    return products


def distances_from(X: Rows) -> Callable[[int], Floats]:
    """The same for ‖xᵢ - z‖²."""
    if is_sparse(X):
        norms, products = squared_norms(X), dot_products_with(X)
        return lambda i: np.maximum(norms + norms[i] - 2 * products(i), 0)
    if X.shape[1] != 2:
        return lambda i: squared_distances(X[i : i + 1], X)[0]
    across, up = np.ascontiguousarray(X.T)
    return lambda i: np.square(across - across[i]) + np.square(up - up[i])


def centre_of(X: Rows, weights: Floats | None = None) -> Floats:
    """The mean, taken from the first point so that a constant column centres to exactly 0."""
    shares = np.full(X.shape[0], 1 / X.shape[0]) if weights is None else weights / weights.sum()
    return finite(shares @ X if is_sparse(X) else X[0] + shares @ (X - X[0]))


def variances(X: Rows, centre: Floats, weights: Floats) -> Floats:
    if is_sparse(X):
        return np.asarray(np.maximum(weights @ (X * X) / weights.sum() - centre**2, 0))
    centred = X - centre
    centred -= np.average(centred, 0, weights)  # what the centre's rounding has left
    return np.asarray(np.average(centred**2, 0, weights))


def balanced_sum(X: Rows, weights: Floats) -> Floats:
    """Σ weightᵢ·xᵢ for weights that add up to 0, which lets any point serve as the origin."""
    return np.asarray(weights @ (X if is_sparse(X) else X - X[:1]))
