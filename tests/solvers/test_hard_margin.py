import math

import numpy as np
import pytest
from scipy.sparse import csr_array

from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.running.runs import solve_recorded
from svmviz.solvers.separability import is_separable
from tests.solvers.naive import KERNELS, blobs, moons

XOR = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([-1.0, 1, 1, -1])
solvers = pytest.mark.parametrize("solve", [solve_recorded, solve_fast])


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-9, 0), (1e9, 0), (1, 1e9)])
def test_one_stray_point_among_thousands_decides_separability(scale, offset):
    X, y = blobs(2000, distance=10)
    X = X * scale + offset
    assert is_separable(X, y)
    X[1001] = X[y > 0].mean(axis=0)
    assert not is_separable(X, y)


@solvers
@pytest.mark.parametrize("storage", [np.array, csr_array])
@pytest.mark.parametrize(
    ("kernel", "status"),
    [
        (Kernel("linear"), "not_separable"),
        (Kernel("poly", degree=1, coef0=1), "not_separable"),
        (Kernel("poly", degree=3, coef0=0), "not_separable"),  # odd, while XOR is even
        (Kernel("poly", degree=2, coef0=0), "converged"),
        (Kernel("poly", degree=3, coef0=1), "converged"),
        (Kernel("rbf"), "converged"),
        (Kernel("laplacian"), "converged"),
    ],
)
def test_xor_needs_the_right_feature_space(solve, storage, kernel, status):
    X, y = XOR
    assert solve(Dual.of_classes(kernel, storage(X), y, math.inf), 1e-3, 1000).status == status


@solvers
@pytest.mark.parametrize("name", KERNELS)
def test_no_kernel_separates_opposite_points_at_one_spot(solve, name):
    X, y = moons(40)
    X[y.argmax()], X[y.argmin()] = (0.0, 1), (-0.0, 1)
    trace = solve(Dual.of_classes(Kernel(name), X, y, math.inf), 1e-3, 1000)
    assert (trace.status, trace.steps, trace.alpha.max()) == ("not_separable", 0, 0)


def test_a_proof_that_would_cost_too_much_is_not_sought(monkeypatch):
    X, y = blobs(600, distance=0, features=20)
    assert not is_separable(X, y)
    monkeypatch.setattr("svmviz.solvers.separability.MAX_WORK", 1e5)
    assert is_separable(X, y)
