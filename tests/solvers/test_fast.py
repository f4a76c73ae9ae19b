import math
import tracemalloc

import numpy as np
import pytest
from sklearn.datasets import make_circles

from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.kernels import Kernel
from tests.solvers.naive import (
    VALID_KERNELS,
    assert_kkt,
    blobs,
    dual_objective,
    kernel_matrix,
    moons,
)


def assert_solved(kernel, X, y, C, max_steps):
    trace = solve_fast(Dual.of_classes(kernel, X, y, C), 1e-3, max_steps)
    K = kernel_matrix(kernel, X, X)
    assert (trace.status, trace.steps) == ("converged", 0)
    assert np.array_equal(trace.start, trace.alpha)
    assert_kkt(trace.alpha, y, K @ (trace.alpha * y) + trace.b[0], C)
    assert trace.dual[0] == pytest.approx(dual_objective(K, y, trace.alpha), rel=1e-6)
    assert trace.primal[0] >= trace.dual[0] * (1 - 1e-6)
    return trace


@pytest.mark.parametrize("n", [60, 500])
@pytest.mark.parametrize("C", [1e-3, 1, 1e3, 1e6])
@pytest.mark.parametrize("name", VALID_KERNELS)
def test_a_small_budget_reaches_the_optimum_at_any_C(name, C, n):
    assert_solved(Kernel(name, coef0=1), *moons(n, seed=n), C, max_steps=300)


@pytest.mark.parametrize("name", ["linear", "poly", "rbf"])
def test_points_beyond_the_margin_get_exact_zeros(name):
    trace = assert_solved(Kernel(name, coef0=1), *moons(400), 1000, max_steps=0)
    assert (trace.alpha == 0).sum() > 200
    assert ((trace.alpha > 0) & (trace.alpha < 1000)).sum() < 40


def test_a_narrow_hard_margin_is_found():
    trace = assert_solved(Kernel("rbf"), *moons(120), math.inf, max_steps=300)
    assert trace.alpha.max() > 1e4


def test_pixel_units_need_no_more_steps():
    X, y = blobs(200)
    assert_solved(Kernel("linear"), 100 * X + 400, y, 100, max_steps=0)


@pytest.mark.parametrize("distance", [4, 6, 8])
@pytest.mark.parametrize("C", [1, 1000])
def test_many_points_with_few_near_the_margin(C, distance):
    X, y = blobs(10_000, distance)
    trace = solve_fast(Dual.of_classes(Kernel("linear"), X, y, C), 1e-3, 10)
    assert trace.status == "converged"
    assert_kkt(trace.alpha, y, X @ ((trace.alpha * y) @ X) + trace.b[0], C)


def test_many_features_with_a_linear_kernel():
    X, y = blobs(400, distance=0.1, features=250)
    assert_solved(Kernel("linear"), X / 16, y, 1, max_steps=20)


def test_a_best_w_of_zero():
    X, y = make_circles((150, 50), noise=0.1, factor=0.3, random_state=0)
    trace = assert_solved(Kernel("linear"), X, 2.0 * y - 1, 10, max_steps=0)
    assert trace.dual[0] == pytest.approx(2 * 10 * 50)


def test_a_kernel_without_a_factor_says_when_its_steps_run_out():
    X, y = moons(200)
    trace = solve_fast(Dual.of_classes(Kernel("sigmoid"), X, y, 1), 1e-3, 15)
    assert trace.status == "step_limit"
    assert 0 < np.count_nonzero(trace.alpha) <= 30


@pytest.mark.parametrize("kernel", [Kernel("rbf", 0.3), Kernel("laplacian")])
def test_ten_thousand_points_stay_under_100_megabytes(kernel):
    problem = Dual.of_classes(kernel, *moons(10_000), 1)
    tracemalloc.start()
    trace = solve_fast(problem, 1e-3, 500)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100e6
    assert trace.status == ("converged" if kernel.name == "rbf" else "step_limit")
