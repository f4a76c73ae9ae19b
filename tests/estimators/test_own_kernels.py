import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC, SVR

from svmviz import KernelPerceptron, KernelSVM, KernelSVR, NuSVM, OneClassSVM
from tests.solvers.naive import assert_kkt, moons

X, Y = moons()
NEW = moons(30, seed=1)[0]
solvers = pytest.mark.parametrize("solver", ["smo", "fast"])


def quadratic(X, Z):
    products = X @ Z.T
    return (1 + (products if isinstance(products, np.ndarray) else products.toarray())) ** 2


def f(model, X):
    return getattr(model, "decision_function", model.predict)(X)


@solvers
@pytest.mark.parametrize("y", [Y, np.digitize(X[:, 0], [0, 1])], ids=["two", "three"])
@pytest.mark.parametrize(("own", "peer"), [(KernelSVM, SVC), (KernelSVR, SVR)])
def test_a_function_and_its_matrix_match_scikit_learn(own, peer, y, solver):
    theirs = peer(kernel="precomputed", tol=1e-7).fit(quadratic(X, X), y)
    called = own(quadratic, tol=1e-7, solver=solver).fit(X, y)
    given = own("precomputed", tol=1e-7, solver=solver).fit(quadratic(X, X), y)
    expected = f(theirs, quadratic(NEW, X))
    assert_allclose(f(pickle.loads(pickle.dumps(called)), NEW), expected, atol=1e-3)
    assert_allclose(f(pickle.loads(pickle.dumps(given)), quadratic(NEW, X)), expected, atol=1e-3)
    assert_array_equal(given.support_, theirs.support_)
    assert given.support_vectors_.shape == theirs.support_vectors_.shape
    assert_allclose(f(called.fit(csr_array(X), y), csr_array(NEW)), expected, atol=1e-3)


@pytest.mark.parametrize("estimator", [NuSVM, OneClassSVM, KernelPerceptron])
def test_the_other_kernel_machines_take_them_too(estimator):
    expected = f(estimator(kernel="poly", gamma=1, degree=2, coef0=1).fit(X, Y), NEW)
    given = estimator(kernel="precomputed").fit(quadratic(X, X), Y)
    assert_allclose(f(estimator(kernel=quadratic).fit(X, Y), NEW), expected, atol=0.01)
    assert_allclose(f(given, quadratic(NEW, X)), expected, atol=0.01)


def test_cross_validation_cuts_a_precomputed_matrix_both_ways():
    scores = cross_val_score(KernelSVM("precomputed"), quadratic(X, X), Y)
    assert_array_equal(scores, cross_val_score(KernelSVM(quadratic), X, Y))


@solvers
def test_a_function_is_never_asked_for_the_whole_matrix(solver):
    X, y = moons(3000)
    sizes = []

    def counted(X, Z):
        sizes.append(len(X) * len(Z))
        return quadratic(X, Z)

    model = KernelSVM(counted, 1000, max_steps=50, solver=solver).fit(X, y)
    assert model.predict(X).shape == (3000,)
    assert max(sizes) <= 3000**2 / 30
    assert model.status_ == ("converged" if solver == "fast" else "step_limit")


def test_a_function_with_a_diagonal_is_asked_for_columns_alone():
    def kernel(X, Z):
        assert len(Z) == 1
        return quadratic(X, Z)

    kernel.diagonal = lambda X: (1 + (X**2).sum(axis=1)) ** 2
    expected = KernelSVM(quadratic, tol=1e-7).fit(X, Y).intercept_
    assert_allclose(KernelSVM(kernel, tol=1e-7).fit(X, Y).intercept_, expected, atol=1e-5)


@solvers
def test_a_function_that_is_no_valid_kernel_still_ends_where_kkt_holds(solver):
    model = KernelSVM(lambda X, Z: np.sin(3 * X @ Z.T), 10, solver=solver).fit(X, Y)
    assert model.status_ == "converged"
    assert_kkt(model.trace_.alpha, Y, model.decision_function(X), 10)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("function", [np.sqrt, lambda dot: dot / 0, lambda dot: np.exp(1e4 * dot)])
@pytest.mark.parametrize(
    "model", [KernelSVM(), KernelSVM(solver="fast"), NuSVM(), KernelPerceptron()], ids=repr
)
def test_nan_or_overflow_from_a_function_is_called_diverged(model, function):
    model.set_params(kernel=lambda X, Z: function(X @ Z.T)).fit(X, Y)
    assert model.status_ == "diverged"
    assert np.isfinite(model.decision_function(X)).all()


def test_wrong_shapes_are_named():
    with pytest.raises(ValueError, match="must return an array of shape"):
        KernelSVM(lambda X, Z: 1.0).fit(X, Y)
    with pytest.raises(ValueError, match="square matrix"):
        KernelSVM("precomputed").fit(X, Y)
    with pytest.raises(ValueError, match="expecting 80 features"):
        KernelSVM("precomputed").fit(quadratic(X, X), Y).predict(quadratic(NEW, NEW))
