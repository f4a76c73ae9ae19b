"""No warning, no NaN and no false status, whatever the data's shape or scale."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose

from svmviz import KernelSVM, KernelSVR, LinearSVM, Perceptron, RankSVM
from tests.solvers.naive import KERNELS, assert_kkt, blobs, moons

# The one warning that is due says that a fit did not converge, which these tests read in `status_`.
pytestmark = pytest.mark.filterwarnings(
    "error", r"ignore:\w+ ended with status_:sklearn.exceptions.ConvergenceWarning"
)

X, Y = moons(60)
AWKWARD = {
    "tiny": (X * 1e-9, Y),
    "huge": (X * 1e9, Y),
    "far away": (X + 1e9, Y),
    "unequal scales": (X * [10, 3e4], Y),
    "collinear": (X[:, :1] * [1, 2], Y),
    "identical": (np.ones_like(X), Y),
    "one against a thousand": (blobs(1001)[0], np.append(1.0, -np.ones(1000))),
}
awkward = pytest.mark.parametrize("name", AWKWARD)


def assert_finite(model, X):
    for name in ("coef_", "intercept_", "dual_coef_"):
        assert np.isfinite(getattr(model, name, 0)).all()
    assert np.isfinite(getattr(model, "decision_function", model.predict)(X)).all()


@awkward
@pytest.mark.parametrize("solver", ["smo", "fast"])
@pytest.mark.parametrize("kernel", KERNELS)
def test_converged_means_that_kkt_holds(kernel, solver, name):
    X, y = AWKWARD[name]
    for C in (1e-3, 1, 1e6, math.inf):
        model = KernelSVM(kernel, C, coef0=1, max_steps=200, solver=solver).fit(X, y)
        assert_finite(model, X)
        if model.status_ == "converged":
            assert_kkt(model.trace_.alpha, y, model.decision_function(X), C)


@awkward
@pytest.mark.parametrize("C", [1e-3, 1, 1e6])
def test_the_fast_solver_converges_with_the_default_kernel(name, C):
    assert KernelSVM(C=C, max_steps=200, solver="fast").fit(*AWKWARD[name]).status_ == "converged"


@awkward
def test_the_other_estimators(name):
    X, y = AWKWARD[name]
    assert Perceptron(max_steps=50).fit(X, y).status_ == "not_separable"
    for C in (1e-3, 1e6):
        assert_finite(LinearSVM(C, max_steps=50, random_state=0).fit(X, y), X)
        assert_finite(KernelSVR("linear", C, max_steps=50, solver="fast").fit(X, y), X)
        assert RankSVM(C).fit(X, y).status_ == "converged"


@pytest.mark.parametrize("solver", ["smo", "fast"])
@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e9)])
def test_a_hard_margin_follows_its_data_anywhere(solver, scale, offset):
    X, y = blobs(distance=6)
    model = KernelSVM("linear", math.inf, tol=1e-5, solver=solver)
    expected, moved = model.fit(X, y).decision_function(X), X * scale + offset
    assert_allclose(model.fit(moved, y).decision_function(moved), expected, atol=1e-3)
    assert model.status_ == "converged"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("solver", "C"), [("smo", 1e3), ("fast", 1e3), ("fast", 1e6)])
@pytest.mark.slow
def test_a_soft_margin_far_from_the_origin_keeps_its_b(solver, C, seed):
    X, y = moons(60, seed)
    X = X + 1e9 - 1e9  # the digits that survive the move
    model = KernelSVM("linear", C, solver=solver)
    expected = model.fit(X, y).decision_function(X)
    assert_allclose(model.fit(X + 1e9, y).decision_function(X + 1e9), expected, atol=0.01)
    assert_kkt(model.trace_.alpha, y, model.decision_function(X + 1e9), C)


def test_a_C_beyond_the_arithmetic_gives_the_right_line_and_admits_it_is_unproved():
    huge = KernelSVM("linear", solver="fast").fit(X * 1e9, Y)
    limit = KernelSVM("linear", 1e6, solver="fast").fit(X, Y)
    assert huge.status_ == "step_limit"
    assert_allclose(huge.decision_function(X * 1e9), limit.decision_function(X), atol=0.01)


@pytest.mark.parametrize(
    "model",
    [
        Perceptron(),
        LinearSVM(learning_rate=1.0),
        LinearSVM(optimizer="adam", learning_rate=1.0),
        KernelSVM("linear"),
        KernelSVM("linear", solver="fast"),
        KernelSVM("poly", gamma=1),
        KernelSVM("poly", gamma=1, solver="fast"),
        KernelSVR("linear"),
        RankSVM(),
    ],
    ids=repr,
)
def test_overflow_is_called_diverged(model):
    model.fit(X * 1e200, Y)
    assert model.status_ == "diverged"
    assert_finite(model, X * 1e200)


@pytest.mark.parametrize(
    "data", [X * 5e307, X + 1e308, X * 1e160, np.vstack([X[1:], [-1e308, 0]])], ids=range(4)
)
@pytest.mark.parametrize(
    "model",
    [
        Perceptron(),
        LinearSVM(max_steps=50),
        RankSVM(),
        *(
            estimator(kernel, solver=solver)
            for estimator in (KernelSVM, KernelSVR)
            for kernel in KERNELS
            for solver in ("smo", "fast")
        ),
    ],
    ids=repr,
)
def test_values_too_large_to_square_never_converge(model, data):
    for labels in (Y, np.arange(len(Y)) % 6):
        assert model.fit(data, labels).status_ == "diverged"
        assert_finite(model, data)


@pytest.mark.parametrize("solver", ["smo", "fast"])
def test_targets_too_large_to_square_never_converge(solver):
    assert KernelSVR(solver=solver).fit(X, Y * 1e308).status_ == "diverged"
