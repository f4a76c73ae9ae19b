"""Whether a hard margin exists in a kernel's feature space."""

import math
from itertools import combinations_with_replacement

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.rows import Rows, centre_of, dense, is_sparse
from svmviz.solvers.separability import is_separable, whitened
from svmviz.solvers.traces import SMOTrace

MAX_MONOMIALS = 150  # beyond this the linear programme is too slow, and the solver has to try


def is_hopeless(problem: Dual) -> bool:
    """True only if there is provably no hard margin."""
    counted = problem.C > 0
    return cannot_separate(problem.kernel, problem.X[counted], problem.y[counted])


def cannot_separate(kernel: Kernel, X: Rows, y: Floats, through_origin: bool = False) -> bool:
    if not distinct_points(X[y > 0]).isdisjoint(distinct_points(X[y < 0])):
        return True
    if "gamma" in kernel.definition.parameters and kernel.gamma == 0:
        return True  # the kernel is a constant
    if kernel.name == "linear":
        return not is_separable(X, y, through_origin)
    if kernel.name == "poly" and math.comb(X.shape[1] + kernel.degree, X.shape[1]) <= MAX_MONOMIALS:
        return not is_separable(monomials(kernel, dense(X)), y)
    return False  # the Gaussian and Laplacian separate any distinct points, and others may


def distinct_points(X: Rows) -> set[bytes]:
    if is_sparse(X):
        rows = (slice(*X.indptr[i : i + 2]) for i in range(X.shape[0]))
        return {X.indices[row].tobytes() + X.data[row].tobytes() for row in rows}
    return {x.tobytes() for x in X + 0.0}  # adding 0 turns -0.0 into 0.0


def monomials(kernel: Kernel, X: Floats) -> Floats:
    """Features that span the polynomial kernel's space exactly, whatever the data's scale."""
    base = whitened(X - centre_of(X) if kernel.coef0 else X)
    if kernel.coef0:
        base = np.column_stack([base, np.ones(len(X))])
    terms = combinations_with_replacement(range(base.shape[1]), kernel.degree)
    return np.column_stack([np.ones(len(X)), *(base[:, list(term)].prod(axis=1) for term in terms)])


def no_solution(problem: Dual) -> SMOTrace:
    """The state that SMO would have started from."""
    return SMOTrace.without_steps("not_separable", np.zeros(len(problem.y)), 0, 2, 0, math.inf)
