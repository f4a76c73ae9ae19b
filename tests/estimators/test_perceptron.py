import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from sklearn import linear_model
from sklearn.datasets import load_iris, make_moons
from sklearn.svm import SVC

from svmviz import Perceptron
from tests.solvers.naive import blobs, moons

RULES = ["worst", "cyclic", "random"]


def separable(seed):
    X = np.random.RandomState(seed).uniform(-2, 2, (100, 2))
    f = X @ [1, -2] + 1
    return X[abs(f) > 0.3], np.sign(f[abs(f) > 0.3])


def test_li_hang_example_2_1():
    model = Perceptron("cyclic").fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert model.trace_.point.tolist() == [0, 2, 2, 2, 0, 2, 2]
    assert (model.coef_.tolist(), model.intercept_.tolist(), model.n_iter_) == ([[1, 1]], [-3], 7)


def test_a_point_on_the_line_is_a_mistake():
    model = Perceptron().fit([[1, 0], [-1, 0]], [1, -1])
    assert model.decision_function([[1, 0], [-1, 0]]).tolist() == [2, -2]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rule", RULES)
def test_the_mistake_bound(rule, seed):
    X, y = separable(seed)
    widest = SVC(kernel="linear", C=1e5).fit(X, y)
    margin = (y * widest.decision_function(X)).min()
    margin /= np.linalg.norm([*widest.coef_[0], *widest.intercept_])
    model = Perceptron(rule, random_state=seed).fit(X, y)
    assert (model.status_, model.score(X, y)) == ("converged", 1)
    assert model.n_iter_ <= ((X**2).sum(axis=1).max() + 1) / margin**2


@pytest.mark.parametrize("seed", range(4))
def test_the_cyclic_rule_matches_scikit_learn_weight_for_weight(seed):
    X, y = separable(seed)
    ours = Perceptron("cyclic", learning_rate=0.5).fit(X, y)
    theirs = linear_model.Perceptron(shuffle=False, tol=None, eta0=0.5).fit(X, y)
    assert_allclose(ours.coef_, theirs.coef_)
    assert_allclose(ours.intercept_, theirs.intercept_)


@pytest.mark.parametrize("rule", RULES)
def test_replaying_the_trace(rule):
    X, y = moons()
    model = Perceptron(rule, 0.3, max_steps=60, random_state=0).fit(X, y)
    path = model.trace_.path(X, y)
    wrong = y * (path[:, :2] @ X.T + path[:, 2:]) <= 0
    assert_allclose(path[model.trace_.best], [*model.coef_[0], *model.intercept_])
    assert_array_equal(model.trace_.mistakes, wrong.sum(axis=1))
    assert wrong[np.arange(60), model.trace_.point].all()


def test_out_of_steps_is_not_the_same_as_not_separable():
    assert Perceptron(max_steps=1).fit(*separable(0)).status_ == "step_limit"
    assert Perceptron(max_steps=1).fit(*blobs()).status_ == "not_separable"


def test_many_classes_are_one_against_the_rest():
    X, y = load_iris(return_X_y=True)
    model = Perceptron(max_steps=100).fit(X, y)
    assert [trace.status for trace in model.trace_] == ["converged", *["not_separable"] * 2]
    assert model.status_ == "not_separable"
    assert_array_equal(model.coef_[2:], Perceptron(max_steps=100).fit(X, y == 2).coef_)


def test_the_pocket_keeps_the_best_state_of_the_same_run():
    X, labels = make_moons(200, noise=0.2, random_state=0)
    kept, last = Perceptron().fit(X, labels), Perceptron(pocket=False).fit(X, labels)
    trace, path = kept.trace_, kept.trace_.path(X, 2.0 * labels - 1)
    assert last.score(X, labels) == 0.145
    assert kept.score(X, labels) == 1 - trace.mistakes.min() / 200 == pytest.approx(0.785)
    assert (trace.best, last.trace_.best) == (trace.mistakes.argmin(), 1000)
    assert_array_equal(path[trace.best], [*kept.coef_[0], *kept.intercept_])
    assert_array_equal(path[-1], [*last.coef_[0], *last.intercept_])
    assert_array_equal(path[-1], [*trace.w, trace.b])


def test_the_cyclic_rule_has_a_pocket_only_when_asked():
    X, y = moons()
    theirs = linear_model.Perceptron(shuffle=False, tol=None, max_iter=1).fit(X, y)
    first_pass = int(np.argmax(np.diff(Perceptron("cyclic").fit(X, y).trace_.point) <= 0)) + 1
    assert_allclose(Perceptron("cyclic", max_steps=first_pass).fit(X, y).coef_, theirs.coef_)
    trace = Perceptron("cyclic", pocket=True).fit(X, y).trace_
    assert trace.best == trace.mistakes.argmin() < trace.steps


def test_wide_random_labels_end_at_the_step_limit_without_a_linear_programme(monkeypatch):
    monkeypatch.setattr("scipy.optimize.linprog", lambda *_, **__: pytest.fail("It was solved."))
    rng = np.random.RandomState(0)
    model = Perceptron().fit(rng.randn(2000, 1000), rng.randint(2, size=2000))
    assert (model.status_, model.n_iter_) == ("step_limit", 1000)


@pytest.mark.parametrize("rule", RULES)
def test_a_long_run_on_many_features_records_its_true_mistakes(rule):
    X, y = blobs(250, distance=0, features=200)
    model = Perceptron(rule, 0.3, max_steps=5000, random_state=0).fit(X, y)
    path = model.trace_.path(X, y)
    assert (model.status_, model.n_iter_ > 200) == ("converged", True)
    assert_array_equal(model.trace_.mistakes, (y * (path[:, :-1] @ X.T + path[:, -1:]) <= 0).sum(1))


@pytest.mark.parametrize(("fit_intercept", "b"), [(True, -2.5), (False, None)])
def test_a_given_start_matches_scikit_learn_and_replays(fit_intercept, b):
    X, y = separable(0)
    X, w = X - [0, 0.5], np.array([[-3.0, 1.0]])  # now the origin is on the true line
    ours = Perceptron("cyclic", fit_intercept=fit_intercept).fit(X, y, w, b)
    theirs = linear_model.Perceptron(shuffle=False, tol=None, fit_intercept=fit_intercept)
    theirs.fit(X, y, w.copy(), b)
    path = ours.trace_.path(X, y)
    assert (w.tolist(), path[0].tolist()) == ([[-3, 1]], [-3, 1, b or 0])
    assert_allclose(path[-1], [*theirs.coef_[0], *theirs.intercept_])
    assert_array_equal(path[-1], [*ours.coef_[0], *ours.intercept_])


def test_a_start_that_already_separates_takes_no_step():
    model = Perceptron().fit(*separable(0), coef_init=[1, -2], intercept_init=1)
    assert (model.status_, model.n_iter_, model.coef_.tolist()) == ("converged", 0, [[1, -2]])


@pytest.mark.parametrize("storage", [np.array, csr_array])
def test_separability_is_judged_through_the_origin_without_an_intercept(storage):
    model = Perceptron(max_steps=0, fit_intercept=False)
    assert model.fit(storage([[1.0], [2.0]]), [0, 1]).status_ == "not_separable"
    assert model.fit(storage([[-1.0], [2.0]]), [0, 1]).status_ == "step_limit"


@pytest.mark.parametrize(
    "start", [{"coef_init": [1]}, {"coef_init": [1, np.nan]}, {"intercept_init": 1}], ids=str
)
def test_a_bad_start_is_named(start):
    with pytest.raises(ValueError, match=f"{next(iter(start))} must be"):
        Perceptron(fit_intercept=False).fit(*blobs(), **start)
