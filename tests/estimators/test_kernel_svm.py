import pickle
import tracemalloc
from functools import partial
from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from sklearn.datasets import load_digits, make_blobs
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import SVC

from svmviz import KernelSVM
from tests.solvers.naive import VALID_KERNELS, dual_objective, kernel_matrix, moons

solvers = pytest.mark.parametrize("solver", ["smo", "fast"])


@solvers
@pytest.mark.parametrize("C", [0.1, 1, 30])
@pytest.mark.parametrize("kernel", VALID_KERNELS)
def test_the_dual_is_within_1e_4_of_svc(kernel, C, solver):
    X, y = moons(120)
    ours = KernelSVM(kernel, C, coef0=1, solver=solver).fit(X, y)
    named = partial(kernel_matrix, ours.kernel_) if kernel == "laplacian" else kernel
    theirs = SVC(kernel=named, C=C, coef0=1).fit(X, y)
    K, alpha = kernel_matrix(ours.kernel_, X, X), np.zeros(len(y))
    alpha[theirs.support_] = abs(theirs.dual_coef_[0])
    assert dual_objective(K, y, ours.trace_.alpha) == pytest.approx(
        dual_objective(K, y, alpha), rel=1e-4
    )
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=0.03)


@solvers
@pytest.mark.parametrize("kernel", ["linear", "rbf"])
@pytest.mark.parametrize("classes", [2, 4])
def test_attributes_have_the_shapes_and_signs_of_svc(classes, kernel, solver):
    X, codes = make_blobs(80, centers=classes, cluster_std=2.5, random_state=1)
    y, elsewhere = np.array(list("dbca"))[codes], np.random.RandomState(0).randn(200, 2) * 6
    ours = KernelSVM(kernel, tol=1e-7, solver=solver).fit(X, y)
    theirs = SVC(kernel=kernel, tol=1e-7).fit(X, y)
    for name in ("classes_", "support_", "support_vectors_", "n_support_"):
        assert_array_equal(getattr(ours, name), getattr(theirs, name), strict=True)
    for name in ["dual_coef_", "intercept_"] + ["coef_"] * (kernel == "linear"):
        assert_allclose(getattr(ours, name), getattr(theirs, name), atol=1e-3, strict=True)
    assert hasattr(ours, "coef_") == (kernel == "linear")
    assert ours.n_iter_.shape == theirs.n_iter_.shape
    assert_array_equal(ours.predict(elsewhere), theirs.predict(elsewhere))
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)


def test_each_pair_of_classes_has_the_trace_of_its_own_fit():
    X, y = make_blobs(60, centers=3, cluster_std=3, random_state=0)
    for trace, left_out in zip(KernelSVM(gamma=0.2).fit(X, y).trace_, [2, 1, 0], strict=True):
        alone = KernelSVM(gamma=0.2).fit(X[y != left_out], y[y != left_out])
        assert_array_equal(trace.alpha, alone.trace_.alpha)


@pytest.mark.parametrize("kernel", VALID_KERNELS)
def test_replaying_the_trace_gives_the_model(kernel):
    X, y = moons()
    model = KernelSVM(kernel).fit(X, y)
    alpha = model.trace_.alpha_at(model.n_iter_[0])
    f = kernel_matrix(model.kernel_, X, X) @ (alpha * y) + model.trace_.b[-1]
    assert_allclose(model.decision_function(X), f, atol=1e-10)


def test_a_stored_model_holds_little_but_its_support_vectors():
    X, y = moons(2000)
    KernelSVM(solver="fast").fit(X[:50], y[:50])  # so that no import is counted
    tracemalloc.start()
    model = KernelSVM(solver="fast").fit(X, y)
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 150_000
    assert pickle.loads(pickle.dumps(model)).score(X, y) == model.score(X, y) > 0.9


@pytest.mark.parametrize(("kernel", "accuracy"), [("linear", 0.976), ("rbf", 0.987)])
def test_digits(kernel, accuracy):
    X, test_X, y, test_y = train_test_split(*load_digits(return_X_y=True), random_state=33)
    scaler = StandardScaler().fit(X)
    X, test_X = scaler.transform(X), scaler.transform(test_X)
    ours = KernelSVM(kernel, solver="fast").fit(X, y)
    assert round(ours.score(test_X, test_y), 3) == accuracy
    assert_array_equal(ours.predict(test_X), SVC(kernel=kernel).fit(X, y).predict(test_X))


@solvers
@pytest.mark.parametrize("kernel", VALID_KERNELS)
def test_sparse_input_gives_the_dense_model(kernel, solver):
    X, y = moons()
    X[X < 0] = 0
    model = KernelSVM(kernel, tol=1e-6, solver=solver)
    expected = model.fit(X, y).decision_function(X)
    model.fit(sparse.csc_matrix(X), y)
    assert_allclose(model.decision_function(X), expected, atol=1e-4)
    assert_allclose(model.decision_function(sparse.coo_array(X)), expected, atol=1e-4)


def test_text_is_never_made_dense():
    rng = np.random.RandomState(0)
    y = rng.randint(2, size=1500)
    words = (50_000 ** rng.rand(1500, 20)).astype(np.int32)
    words[:, 0] = 100 + 2 * rng.randint(30, size=1500) + y
    where = np.repeat(np.arange(1500, dtype=np.int32), 20), words.ravel()
    X = normalize(sparse.csr_matrix((np.ones(words.size), where), shape=(1500, 50_000)))
    tracemalloc.start()
    ours = KernelSVM("linear", solver="fast", max_steps=20).fit(X, y)
    coef, peak = ours.coef_, tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert ours.status_ == "converged"
    assert peak < 20e6  # of 600 MB if dense
    assert_allclose(coef, SVC(kernel="linear").fit(X, y).coef_.toarray(), atol=5e-3)


@pytest.mark.parametrize(
    ("kernel", "features", "C", "max_steps"),
    [("rbf", 2, 1, 1000), ("laplacian", 7, 10, 1000), ("rbf", 3, 1000, 5000), ("rbf", 2, 1, 9)],
)
def test_machines_stepped_together_have_the_traces_of_their_own_fits(
    kernel, features, C, max_steps
):
    sizes = [260, 1, *range(5, 35, 5)]  # the largest leaves room for three classes in a group
    X, y = make_blobs(sizes, features, cluster_std=4, random_state=0)
    X = X.round()  # so that there are ties to break, and points that coincide
    model = KernelSVM(kernel, C, gamma=0.1, max_steps=max_steps)
    for trace, pair in zip(model.fit(X, y).trace_, combinations(range(8), 2), strict=True):
        rows = np.isin(y, pair)
        alone = model.fit(X[rows], y[rows]).trace_
        assert trace.status == alone.status
        for field in ["pair", "moved_to", "slope", "curvature", "b", "violation", "dual", "alpha"]:
            assert_array_equal(getattr(trace, field), getattr(alone, field), strict=True)
        assert_allclose(trace.primal, alone.primal)


@solvers
def test_fifty_classes_match_svc_and_are_predicted_in_blocks(solver):
    X, y = make_blobs(500, 4, centers=50, random_state=0)
    settings = {"C": 7.3, "tol": 1e-7}  # at C = 1 one machine has no free α, and so no single b
    ours, theirs = KernelSVM(**settings, solver=solver).fit(X, y), SVC(**settings).fit(X, y)
    assert ours.n_iter_.any() == (solver == "smo")
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-3)
    many = np.tile(X, (20, 1))
    tracemalloc.start()
    predicted, peak = ours.predict(many), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert_array_equal(predicted, np.tile(theirs.predict(X), 20))
    assert peak < 40e6  # all the machines' decisions at once would take 98 MB


@solvers
@pytest.mark.parametrize("kernel", ["rbf", "poly", "sigmoid"])
def test_a_gamma_of_zero_is_a_constant_kernel_as_in_svc(kernel, solver):
    X, y = (each[:61] for each in moons())
    ours = KernelSVM(kernel, gamma=0.0, coef0=1, solver=solver).fit(X, y)
    theirs = SVC(kernel=kernel, gamma=0.0, coef0=1).fit(X, y)
    assert ours.status_ == "converged"
    assert_allclose(ours.decision_function(X), theirs.decision_function(X), atol=1e-6)
    assert ours.set_params(C=np.inf).fit(X, y).status_ == "not_separable"
