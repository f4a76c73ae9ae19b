"""The ν-SVM and the one-class SVM."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.datasets import make_blobs

from svmviz import KernelSVM, KernelSVR, NuSVM, OneClassSVM
from svmviz.estimators.nu_svm import largest_nu
from svmviz.solvers.running.runs import solve_recorded
from tests.solvers.naive import kernel_matrix, moons

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

X, Y = moons(90)
X = X + 1
WEIGHTS = np.random.RandomState(0).uniform(0.2, 3, 90)
kernels = pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
solvers = pytest.mark.parametrize("solver", ["smo", "fast"])


@solvers
@kernels
@pytest.mark.parametrize("weights", [None, WEIGHTS], ids=["plain", "weighted"])
@pytest.mark.parametrize("nu", [0.45, 0.75])
@pytest.mark.parametrize(("own", "peer"), [(NuSVM, svm.NuSVC), (OneClassSVM, svm.OneClassSVM)])
def test_it_matches_scikit_learn(own, peer, nu, weights, kernel, solver):
    settings = {"nu": nu, "kernel": kernel, "gamma": 0.5, "degree": 2, "coef0": 1, "tol": 1e-7}
    ours, theirs = (
        own(**settings, solver=solver).fit(X, Y, weights),
        peer(**settings).fit(X, Y, weights),
    )
    assert ours.status_ == "converged"
    assert_array_equal(ours.support_, theirs.support_, strict=True)
    for name in ["dual_coef_", "intercept_", "coef_", "offset_"]:
        assert hasattr(ours, name) == hasattr(theirs, name)
        if hasattr(theirs, name):
            assert_allclose(getattr(ours, name), getattr(theirs, name), 1e-3, 1e-3, strict=True)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_many_classes_match_nu_svc(kernel):
    X, y = make_blobs([21, 30, 26, 17], cluster_std=1.5, random_state=1)
    settings = {"nu": 0.55, "kernel": kernel, "tol": 1e-7}
    ours, theirs = NuSVM(**settings).fit(X, y), svm.NuSVC(**settings).fit(X, y)
    assert_allclose(ours.dual_coef_, theirs.dual_coef_, atol=1e-3)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)


@pytest.mark.parametrize("nu", [0.3, 0.6, 1])
def test_nu_lies_between_the_margin_errors_and_the_support_vectors(nu):
    two, one = NuSVM(nu).fit(X, Y), OneClassSVM(nu).fit(X)
    for model, room in [(two, Y * two.decision_function(X) - 1), (one, one.decision_function(X))]:
        assert model.status_ == "converged"
        assert (room < -1e-3).mean() <= nu <= len(model.support_) / 90


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("estimator", [NuSVM, OneClassSVM])
def test_every_recorded_figure_matches_a_recomputation(estimator, kernel):
    model = estimator(0.45, kernel).fit(X, Y)
    trace, K = model.trace_, kernel_matrix(model.kernel_, X, X)
    y = Y if estimator is NuSVM else np.ones(90)
    for t in range(trace.steps + 1):
        alpha = trace.alpha_at(t)
        g, rho = K @ (alpha * y), trace.rho[t] if estimator is NuSVM else 0
        penalty, slack = (alpha * y) @ g / 2, np.maximum(rho - y * (g + trace.b[t]), 0).sum()
        reward = 0.45 * 90 * (rho if estimator is NuSVM else -trace.b[t])
        assert [alpha[y == side].sum() for side in set(y)] == pytest.approx(
            [0.45 * 90 / len(set(y))] * len(set(y))
        )
        assert trace.dual[t] == pytest.approx(-penalty)
        assert trace.primal[t] == pytest.approx(penalty - reward + slack)
    assert trace.steps > 10
    assert np.diff(trace.dual).min() >= 0
    assert trace.primal[-1] == pytest.approx(trace.dual[-1], rel=2e-3)
    assert_allclose(model.decision_function(X), (g + trace.b[-1]) / trace.scale[-1], atol=1e-9)


def test_a_nu_svm_is_the_c_svm_with_c_of_one_over_rho():
    model = NuSVM(0.4, tol=1e-7).fit(X, Y)
    same = KernelSVM(C=1 / model.trace_.rho[-1], tol=1e-7).fit(X, Y)
    assert_allclose(model.decision_function(X), same.decision_function(X), atol=1e-5)


@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_the_units_of_the_data_do_not_change_a_linear_nu_svm(scale):
    expected = NuSVM(0.45, "linear").fit(X, Y).decision_function(X)
    model = NuSVM(0.45, "linear").fit(X * scale, Y)
    assert_allclose(model.decision_function(X * scale), expected, atol=0.01)


@pytest.mark.parametrize(
    ("sizes", "largest"), [([2, 4], "0.6666"), ([3, 17], "0.3"), ([9, 4, 12], "0.5")]
)
def test_an_infeasible_nu_is_told_the_largest_feasible_one(sizes, largest):
    X, y = make_blobs(sizes, random_state=0)
    with pytest.raises(ValueError, match=rf"largest feasible ν is {largest}\.$"):
        NuSVM(largest_nu(y) + 1e-6).fit(X, y)
    for nu in (float(largest), largest_nu(y)):
        model = NuSVM(nu).fit(X, y)
        assert (model.status_, np.isfinite(model.intercept_).all()) == ("converged", True)
    assert largest_nu([0, 0, 0, 1], [1, 1, 1, 3]) == 1


@solvers
def test_a_nu_below_the_overlap_leaves_no_margin(solver):
    model = NuSVM(0.05, "linear", solver=solver).fit(X, Y)
    assert (model.status_, model.trace_.rho[-1]) == ("not_separable", 0)
    assert np.abs(model.decision_function(X)).max() < 1e-9


@solvers
@kernels
@pytest.mark.parametrize("estimator", [NuSVM, OneClassSVM])
def test_overflow_is_called_diverged(estimator, kernel, solver):
    assert estimator(kernel=kernel, solver=solver).fit(X * 1e200, Y).status_ == "diverged"
    huge = estimator(kernel="poly", gamma=1e200, solver=solver).fit(X, Y)
    assert (huge.status_, np.isfinite(huge.decision_function(X)).all()) == ("diverged", True)


@solvers
@pytest.mark.parametrize("weight", [1e-100, 1e-12, 1 / 500, 1e15])
@pytest.mark.parametrize("estimator", [NuSVM, OneClassSVM])
def test_the_units_of_the_weights_change_no_step(estimator, weight, solver):
    plain, scaled = (
        estimator(0.3, solver=solver).fit(X, Y, WEIGHTS * each) for each in (1, weight)
    )
    assert (scaled.status_, scaled.trace_.steps) == ("converged", plain.trace_.steps)
    f = scaled.decision_function(X) / (weight if estimator is OneClassSVM else 1)
    assert_allclose(f, plain.decision_function(X), atol=1e-9)


@solvers
@pytest.mark.parametrize(
    ("nu", "weight", "unit", "flagged"),
    [
        (0.1, 1, 1, range(45, 56)),
        (0.1, 1 / 500, 1 / 500, range(45, 56)),
        (1 / 500, 1, 1, range(50)),
        (1e-6, 1, 1e-6, range(15)),
    ],
)
def test_the_tolerance_of_one_class_scales_with_its_multipliers(nu, weight, unit, flagged, solver):
    cloud = np.random.RandomState(0).randn(500, 2)
    model = OneClassSVM(nu, solver=solver).fit(cloud, sample_weight=weight)
    [problem] = model.dual_problems(cloud, sample_weight=weight)
    f, alpha = model.decision_function(cloud), model.trace_.alpha
    assert (model.status_, problem.unit) == ("converged", pytest.approx(unit))
    assert (model.predict(cloud) < 0).sum() in flagged
    assert max(-f[alpha < weight].min(), f[alpha > 0].max()) < model.tol * unit


@solvers
def test_a_vanishing_nu_gives_the_hard_margin(solver):
    hard = KernelSVM(C=np.inf, gamma=20).fit(X, Y).decision_function(X)
    model = NuSVM(1e-14, gamma=20, solver=solver).fit(X, Y)
    assert model.status_ == "converged"
    assert_allclose(model.decision_function(X), hard, atol=0.01)


def test_one_point_is_its_own_cloud():
    model = OneClassSVM(gamma=1).fit([[1.0, 2.0]])
    assert model.predict([[1, 2], [2, 2]]).tolist() == [1, -1]


@pytest.mark.parametrize(
    "model", [KernelSVM(class_weight="balanced"), KernelSVR(), NuSVM(), OneClassSVM()], ids=repr
)
@pytest.mark.parametrize("y", [Y, np.arange(90) % 3])
def test_a_model_gives_back_the_duals_that_it_solved(model, y):
    traces = np.atleast_1d(model.fit(X, y, WEIGHTS).trace_)
    for trace, problem in zip(traces, model.dual_problems(X, y, WEIGHTS), strict=True):
        assert_array_equal(problem.start, trace.start)
        assert_array_equal(solve_recorded(problem, 1e-3, 100_000).moved_to, trace.moved_to)


@pytest.mark.parametrize(
    ("pair", "cause"),
    [((Y.argmin(), Y.argmax()), "one class"), ((3, 3), "different"), ((0, 90), "different")],
)
def test_a_chosen_pair_must_keep_the_constraints(pair, cause):
    [problem] = NuSVM().fit(X, Y).dual_problems(X, Y)
    with pytest.raises(ValueError, match=cause):
        solve_recorded(problem, 1e-3, 10, [pair])
