import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_blobs
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC, SVR, LinearSVC

from svmviz import KernelSVM, KernelSVR, LinearSVM, NuSVM, OneClassSVM
from tests.solvers.naive import blobs, moons

LOPSIDED = [[0], [1], [2], [3]], [0, 0, 1, 1], [1, 1, 9, 9]
solvers = pytest.mark.parametrize("solver", ["smo", "fast"])


def weights(n):
    return np.random.RandomState(1).uniform(0.1, 4, n)


@solvers
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("sizes", [[90, 15], [30, 10, 20], [20, 9, 14, 8, 12, 25, 10]])
@pytest.mark.parametrize("class_weight", [None, "balanced", {1: 7.5}], ids=str)
@pytest.mark.slow
def test_weighted_classes_match_svc(class_weight, sizes, kernel, solver):
    X, y = make_blobs(sizes, cluster_std=3, random_state=0)
    settings = {"kernel": kernel, "C": 2, "tol": 1e-7, "class_weight": class_weight}
    ours = KernelSVM(**settings, solver=solver).fit(X, y, weights(len(y)))
    theirs = SVC(**settings).fit(X, y, weights(len(y)))
    assert ours.status_ == "converged"
    assert_allclose(ours.class_weight_, theirs.class_weight_)
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=2e-3)


@solvers
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_weighted_tube_matches_svr(kernel, solver):
    X = moons()[0]
    z, settings = np.sin(3 * X[:, 0]), {"kernel": kernel, "C": 3, "tol": 1e-6}
    ours = KernelSVR(**settings, solver=solver).fit(X, z, weights(80))
    assert_allclose(ours.predict(X), SVR(**settings).fit(X, z, weights(80)).predict(X), atol=1e-3)


@solvers
@pytest.mark.parametrize(
    "model",
    [KernelSVM("linear", math.inf), KernelSVM(), KernelSVR(), NuSVM(), OneClassSVM()],
    ids=repr,
)
def test_a_weight_of_zero_removes_the_point(model, solver):
    X, y = blobs(40, distance=6)
    y[0], kept = -y[0], np.arange(40) > 0  # no hard margin exists with this point
    model = clone(model).set_params(gamma=0.3, tol=1e-8, solver=solver)
    weighted, without = clone(model).fit(X, y, kept), model.fit(X[kept], y[kept])
    assert weighted.status_ == "converged"
    assert_array_equal(weighted.support_, without.support_ + 1)
    assert_allclose(weighted.dual_coef_, without.dual_coef_, atol=1e-5)
    assert_allclose(weighted.intercept_, without.intercept_, atol=1e-5)


def test_the_fast_solver_needs_no_steps_for_weights_at_a_large_C():
    X, y = moons(400)
    model = KernelSVM(C=1e4, max_steps=0, solver="fast").fit(X, y, weights(400))
    assert model.status_ == "converged"
    assert model.trace_.primal[-1] == pytest.approx(model.trace_.dual[-1], rel=1e-3)


@pytest.mark.parametrize(
    ("loss", "peer"),
    [
        ("squared_hinge", LinearSVC(intercept_scaling=100, dual=False, class_weight="balanced")),
        ("log_loss", LogisticRegression(tol=1e-8, class_weight="balanced")),
    ],
)
def test_a_smooth_loss_balances_the_weights_as_its_peer_does(loss, peer):
    ours = LinearSVM(loss=loss, class_weight="balanced", random_state=0).fit(*LOPSIDED)
    assert_allclose(ours.class_weight_, [5, 5 / 9])
    for model in (ours, peer.fit(*LOPSIDED)):
        assert -model.intercept_[0] / model.coef_[0, 0] == pytest.approx(1.5, abs=0.01)
    assert_allclose(ours.coef_, peer.coef_, rtol=0.01)


def test_the_hinge_balances_the_counts_as_svc_does():
    ours = LinearSVM(class_weight="balanced", random_state=0).fit(*LOPSIDED)
    peer = SVC(kernel="linear", class_weight="balanced").fit(*LOPSIDED)
    assert ours.class_weight_.tolist() == peer.class_weight_.tolist() == [1, 1]
    assert_allclose([*peer.coef_[0], *peer.intercept_], [1, -1])
    assert ours.trace_.objective[-1] == pytest.approx(1.5, rel=0.01)  # P on that line


def test_sgd_never_draws_a_point_without_weight():
    (X, y), kept = blobs(), np.arange(80) % 3 > 0
    weighted = LinearSVM(random_state=0).fit(X, y, kept)
    assert kept[weighted.trace_.batch].all()
    assert_array_equal(weighted.coef_, LinearSVM(random_state=0).fit(X[kept], y[kept]).coef_)


@pytest.mark.parametrize(
    "model",
    [KernelSVM(), LinearSVM(), LinearSVM(loss="log_loss", class_weight="balanced"), NuSVM()],
    ids=repr,
)
@pytest.mark.parametrize(
    ("sample_weight", "cause"),
    [
        ([1, 1, -1, 1], "negative"),
        ([1, 1, np.nan, 1], "NaN"),
        ([1, 1, 1], "shape"),
        ([0, 1, 0, 1], "class 1.0 has a weight of zero"),
    ],
)
def test_bad_weights_are_named(model, sample_weight, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(*blobs(4), sample_weight)


def test_a_weight_cannot_overflow_into_a_hard_margin():
    with pytest.raises(ValueError, match="too large"):
        KernelSVM(C=1e200).fit(*blobs(4), [1e200] * 4)


def test_calibrated_probabilities_match_those_of_svc():
    X, y = moons()
    ours, theirs = (
        CalibratedClassifierCV(model(tol=1e-6), ensemble=False).fit(X, y)
        for model in (KernelSVM, SVC)
    )
    assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-3)
