import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array

from svmviz.solvers.fast.low_rank import factorise
from svmviz.solvers.kernels import Gram, Kernel
from tests.solvers.naive import KERNELS, blobs, kernel_matrix, moons


@pytest.mark.parametrize("name", KERNELS)
@pytest.mark.parametrize(("features", "storage"), [(2, np.array), (5, np.array), (5, csr_array)])
def test_every_way_to_read_a_kernel_gives_its_formula(name, features, storage):
    X, y = blobs(30, features=features)
    kernel = Kernel(name, gamma=0.7, degree=5, coef0=0.5)
    K, gram = kernel_matrix(kernel, X, X), Gram.of(kernel, storage(X))
    assert_allclose(kernel(storage(X), X), K, atol=1e-6)
    assert_allclose(gram.diagonal, K.diagonal())
    assert_allclose([gram.column(i) for i in range(30)], K, atol=1e-6)
    assert_allclose(gram.times(y), K @ y, atol=1e-6)


def test_distances_keep_their_digits_far_from_the_origin():
    X = np.array([[0.0, 0.0], [1.0, 1.0]]) + 1e9
    assert Kernel("rbf")(X, X)[0, 1] == pytest.approx(np.exp(-2))


@pytest.mark.parametrize("n", [100, 700])
@pytest.mark.parametrize(("name", "most"), [("linear", 2), ("poly", 10), ("rbf", 140)])
def test_a_few_features_reproduce_the_kernel(name, most, n):
    X, kernel = moons(n)[0], Kernel(name, coef0=1)
    G = factorise(kernel, X, 1e-8, 300).G
    assert G.shape[1] <= most
    assert_allclose(G @ G.T, kernel_matrix(kernel, X, X), atol=1e-8)


def test_a_factor_that_is_cut_short_bounds_its_own_error():
    (X, y), kernel = moons(400), Kernel("laplacian")
    factor = factorise(kernel, X, 1e-8, 50)
    error = np.abs((kernel_matrix(kernel, X, X) - factor.G @ factor.G.T) @ y).max()
    assert factor.G.shape == (400, 50)
    assert 0.1 < error <= factor.error(np.ones(400))
