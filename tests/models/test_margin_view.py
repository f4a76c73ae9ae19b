"""The margin view's across coordinate, against a plain SVD."""

import tracemalloc

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.preprocessing import scale

from svmviz import KernelSVM
from svmviz.models.margin_view import kernel_across, linear_across, principal_across
from svmviz.solvers.kernels import Kernel

RNG = np.random.default_rng(1)


def naive(X, w):
    rest = X - X.mean(axis=0)
    rest = rest - np.outer(rest @ w, w) / (w @ w)
    across = np.linalg.norm(w) * rest @ np.linalg.svd(rest, full_matrices=False)[2][0]
    return across if across[0] < 0 else -across


@pytest.mark.parametrize("held", [np.asarray, csr_array, lambda X: X + 1e6])
@pytest.mark.parametrize("load", [load_iris, load_breast_cancer])
def test_a_linear_view_is_the_widest_projection_perpendicular_to_w(load, held):
    X = scale(load().data)
    w = np.cos(np.arange(X.shape[1]))
    assert np.allclose(linear_across(held(X), w), naive(X, w), atol=1e-5)


def test_two_features_are_only_turned_and_magnified():
    X, w = RNG.normal(size=(20, 2)), np.array([3.0, 4.0])
    drawn = np.column_stack([linear_across(X, w), X @ w])
    assert np.allclose(np.hypot(*(drawn - drawn[0]).T), 5 * np.hypot(*(X - X[0]).T))


def test_a_kernel_view_is_the_linear_view_of_its_features():
    X = RNG.normal(size=(60, 3))
    features = np.einsum("ni,nj->nij", X, X).reshape(60, 9)
    w = RNG.normal(size=60) @ features
    across = kernel_across(Kernel("poly", degree=2), X, features @ w, w @ w)
    assert np.allclose(across, naive(features, w))


@pytest.mark.parametrize("held", [np.asarray, csr_array])
def test_a_sampled_kernel_view_never_stretches_a_distance(held):
    X, y = load_breast_cancer(return_X_y=True)
    X = scale(X)
    model = KernelSVM().fit(X, y)
    sums = model.decision_function(X) - model.intercept_
    w_squared = model.dual_coef_[0] @ sums[model.support_]
    across = kernel_across(model.kernel_, held(X), sums, w_squared)
    drawn = np.subtract.outer(across, across) ** 2 + np.subtract.outer(sums, sums) ** 2
    assert (drawn <= w_squared * (2 - 2 * model.kernel_(X, X)) + 1e-9).all()
    assert across.std() > 0.5


def test_a_kernel_with_no_feature_space_has_no_view():
    X = RNG.normal(size=(40, 3))
    assert kernel_across(Kernel("sigmoid"), X, X[:, 0], 1.0) is None
    assert kernel_across(Kernel("rbf"), X, np.zeros(40), 0.0) is None


def test_rows_with_nothing_across_stand_in_a_line():
    line, w = np.outer(np.arange(5.0), [1, 2, 2]), np.array([1.0, 2, 2])
    assert np.allclose(linear_across(line, w), 0)
    assert not linear_across(np.ones((5, 3)), w).any()
    assert not linear_across(line[:, :1], w[:1]).any()
    assert not kernel_across(Kernel("linear"), line, line @ w, 9.0).any()
    assert np.allclose(linear_across(line, 0 * w), [-6, -3, 0, 3, 6])
    assert np.allclose(principal_across(line, np.arange(5.0)), [-2, -1, 0, 1, 2])


def test_a_large_table_is_not_copied():
    X = RNG.random((4000, 1900))
    tracemalloc.start()
    linear_across(X, X[0])
    kernel_across(Kernel("rbf", 1e-3), X, np.zeros(4000), 1.0)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < X.nbytes / 2
