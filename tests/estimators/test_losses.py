import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.datasets import make_blobs
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from svmviz import LinearSVM
from svmviz.solvers.fast.optimum import lower_bound, optimum
from tests.solvers.naive import blobs

FORMULAS = {
    "hinge": lambda m: np.maximum(1 - m, 0),
    "squared_hinge": lambda m: np.maximum(1 - m, 0) ** 2,
    "log_loss": lambda m: np.log(1 + np.exp(-m)),
}
losses = pytest.mark.parametrize("loss", FORMULAS)


def objective(w, b, X, y, C, loss):
    return w @ w / 2 + np.sum(C * FORMULAS[loss](y * (X @ w + b)))


def reference(X, y, C, loss):
    """scikit-learn's (w, b), for a C for each point."""
    if loss == "squared_hinge":
        # It is a hard margin with 1/2C added to the kernel's diagonal.
        model = SVC(kernel="precomputed", C=1e9, tol=1e-8).fit(X @ X.T + np.diag(0.5 / C), y)
        return model.dual_coef_[0] @ X[model.support_], model.intercept_[0]
    model = SVC(kernel="linear", tol=1e-8) if loss == "hinge" else LogisticRegression(tol=1e-10)
    model.fit(X, y, C)
    return model.coef_[0], model.intercept_[0]


@losses
@pytest.mark.parametrize("storage", [np.array, csr_array])
@pytest.mark.parametrize(("C", "distance"), [(0.02, 1), (1, 1), (10, 5)])
def test_the_optimum_is_scikit_learns_and_the_dual_proves_it(C, distance, storage, loss):
    (X, y), weights = blobs(distance=distance, features=3), np.resize([1, 3, 0.5], 80)
    w, b, P = optimum(storage(X), y, C, loss, weights)
    theirs = reference(X, y, C * weights, loss)
    assert_allclose(w, theirs[0], atol=2e-3)
    # The hinge's b need not be unique, so it is held to the objective.
    assert objective(*theirs, X, y, C * weights, loss) >= P * (1 - 1e-6)
    assert objective(w, b, X, y, C * weights, loss) == pytest.approx(P)
    assert 0.999 * P <= lower_bound(storage(X), y, C * weights, loss) <= P * (1 + 1e-12)


@pytest.mark.parametrize("loss", ["squared_hinge", "log_loss"])
@pytest.mark.parametrize("distance", [1, 8])
@pytest.mark.parametrize("C", [1e-3, 1e4])
def test_the_optimum_is_found_on_unscaled_data(C, distance, loss):
    X, y = blobs(distance=distance)
    X = X * [10, 3e4] + [40, 8e4]
    bound = lower_bound(X, y, np.full(80, C), loss)
    assert optimum(X, y, C, loss).objective == pytest.approx(bound, rel=1e-5)


@losses
@pytest.mark.parametrize("optimizer", ["sgd", "adam"])
@pytest.mark.parametrize("class_weight", [None, "balanced"])
@pytest.mark.parametrize("C", [0.01, 1, 100])
def test_each_loss_ends_within_one_percent_of_its_own_optimum(C, class_weight, optimizer, loss):
    X, codes = make_blobs([150, 50], centers=[[3, 3], [4.5, 4.5]], random_state=0)
    y = 2.0 * codes - 1
    model = LinearSVM(C, optimizer, random_state=0, loss=loss, class_weight=class_weight).fit(X, y)
    weights = np.where(codes, 2, 2 / 3) if class_weight else np.ones(200)
    figures = [objective(s[:2], s[2], X, y, C * weights, loss) for s in model.trace_.path()]
    assert_allclose(model.trace_.objective, figures)
    assert figures[-1] <= 1.01 * optimum(X, y, C, loss, weights).objective
    assert model.status_ == "converged"
    assert model.set_params(max_steps=1).fit(X, y).status_ == "step_limit"


@pytest.mark.parametrize("batch_size", [1, 32])
def test_the_automatic_rate_keeps_the_squared_hinge_from_blowing_up(batch_size):
    X, y = blobs(200, features=30)
    X[0] *= -50
    model = LinearSVM(batch_size=batch_size, random_state=0, loss="squared_hinge").fit(X, y)
    assert model.trace_.objective[-1] < model.trace_.objective[0]


@losses
def test_far_correct_points_move_the_logistic_line_alone(loss):
    X, y = blobs()
    more = np.vstack([X, np.full((50, 2), 2.5)]), np.append(y, np.ones(50))
    moved = np.abs(optimum(*more, 1, loss).w - optimum(X, y, 1, loss).w).max()
    assert moved > 1e-3 if loss == "log_loss" else moved < 1e-6


@losses
@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_overflow_is_called_diverged(loss):
    X, y = blobs()
    model = LinearSVM(loss=loss, max_steps=20).fit(X * 1e200, y)
    assert model.status_ == "diverged"
    assert np.isfinite(model.coef_).all()
