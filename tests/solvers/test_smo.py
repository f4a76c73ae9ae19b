import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.running.runs import solve_recorded
from tests.solvers.naive import KERNELS, assert_kkt, dual_objective, kernel_matrix, moons


def run(name, C, seed=0, max_steps=100_000):
    (X, y), kernel = moons(50, seed), Kernel(name, gamma=0.8, coef0=0.5)
    trace = solve_recorded(Dual.of_classes(kernel, X, y, C), 1e-3, max_steps)
    return trace, kernel_matrix(kernel, X, X), y


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("C", [0.05, 1, 20])
@pytest.mark.parametrize("name", KERNELS)
def test_the_dual_never_falls_and_ends_where_kkt_holds(name, C, seed):
    trace, K, y = run(name, C, seed)
    assert trace.status == "converged"
    assert np.diff(trace.dual).min() >= 0
    assert_kkt(trace.alpha, y, K @ (trace.alpha * y) + trace.b[-1], C)


@pytest.mark.parametrize("name", KERNELS)
def test_every_recorded_figure_matches_a_recomputation(name):
    C = 2
    trace, K, y = run(name, C)
    for t in range(trace.steps + 1):
        alpha = trace.alpha_at(t)
        g = K @ (alpha * y)
        lowest_b = (y - g)[np.where(y > 0, alpha < C, alpha > 0)].max()
        highest_b = (y - g)[np.where(y > 0, alpha > 0, alpha < C)].min()
        slack = np.maximum(1 - y * (g + trace.b[t]), 0)
        assert trace.b[t] == pytest.approx((lowest_b + highest_b) / 2)
        assert trace.violation[t] == pytest.approx(max(lowest_b - highest_b, 0))
        assert trace.dual[t] == pytest.approx(dual_objective(K, y, alpha))
        assert trace.primal[t] == pytest.approx((alpha * y) @ g / 2 + C * slack.sum())
        if t < trace.steps:
            i, j = trace.pair[t]
            assert trace.slope[t] == pytest.approx((g - y)[j] - (g - y)[i])
            assert trace.curvature[t] == pytest.approx(K[i, i] + K[j, j] - 2 * K[i, j])
            assert_allclose(trace.changes()[t], (trace.alpha_at(t + 1) - alpha)[[i, j]])
    assert_array_equal(alpha, trace.alpha)


def test_a_run_that_is_cut_short_is_the_start_of_the_full_one():
    full, short = run("rbf", 10)[0], run("rbf", 10, max_steps=7)[0]
    assert (short.status, short.steps) == ("step_limit", 7)
    assert_array_equal(short.alpha, full.alpha_at(7))


@pytest.mark.parametrize("name", ["linear", "rbf"])
def test_a_run_goes_on_from_a_pair_that_the_caller_chooses(name):
    (X, y), kernel = moons(50), Kernel(name)
    problem, K = Dual.of_classes(kernel, X, y, 2), kernel_matrix(kernel, X, X)
    usual = solve_recorded(problem, 1e-6, 10_000)
    i, j = usual.pair[0, 0], usual.pair[2, 1]
    for pair in [(i, j), (j, i)]:
        trace = solve_recorded(problem, 1e-6, 10_000, [*usual.pair[:3], pair])
        assert_array_equal(trace.alpha_at(3), usual.alpha_at(3))
        assert set(trace.pair[3]) == {i, j}
        assert trace.dual[-1] == pytest.approx(usual.dual[-1])
        before = usual.alpha_at(3)
        line = [before + d * y * (np.eye(50)[i] - np.eye(50)[j]) for d in np.linspace(-2, 2, 801)]
        best = max(dual_objective(K, y, a) for a in line if 0 <= a.min() <= a.max() <= 2)
        assert best - 1e-12 <= trace.dual[4] <= best + 0.02


def test_a_chosen_pair_that_cannot_move_changes_nothing():
    X, y = moons(50)
    same_class = tuple(np.flatnonzero(y > 0)[:2])
    trace = solve_recorded(Dual.of_classes(Kernel("rbf"), X, y, 1), 1e-3, 1, [same_class])
    assert (trace.status, trace.steps, trace.alpha.any()) == ("step_limit", 1, False)


@pytest.mark.parametrize("solve", [solve_recorded, solve_fast])
@pytest.mark.parametrize("C", [0.1, 30])
@pytest.mark.parametrize("name", KERNELS)
def test_each_point_keeps_to_its_own_bound(name, C, solve):
    (X, y), kernel = moons(90), Kernel(name, coef0=0.5)
    bounds = C * np.resize([1, 0, 5, 0.01, 2], 90)
    trace = solve(Dual.of_classes(kernel, X, y, bounds), 1e-3, 100_000)
    g = kernel_matrix(kernel, X, X) @ (trace.alpha * y)
    f = g + trace.b[-1]
    assert trace.status == "converged"
    assert_kkt(trace.alpha, y, f, bounds)
    loss = bounds @ np.maximum(1 - y * f, 0)
    assert trace.primal[-1] == pytest.approx((trace.alpha * y) @ g / 2 + loss)
