import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_iris

from svmviz import KernelPerceptron, Perceptron
from tests.solvers.naive import KERNELS, kernel_matrix, moons

XOR = [[-1, -1], [-1, 1], [1, -1], [1, 1]], [-1, 1, 1, -1]


def test_li_hang_example_2_2():
    model = KernelPerceptron().fit([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert (model.alpha_.tolist(), model.intercept_.tolist()) == ([2, 0, 5], [-3])
    assert (model.coef_.tolist(), model.support_.tolist()) == ([[1, 1]], [0, 2])
    assert model.trace_.b.tolist() == [0, 1, 0, -1, -2, -1, -2, -3]


@pytest.mark.parametrize("degree", [2, 3])
def test_a_polynomial_kernel_learns_xor(degree):
    model = KernelPerceptron("poly", degree=degree).fit(*XOR)
    assert (model.status_, model.score(*XOR)) == ("converged", 1)
    assert KernelPerceptron().fit(*XOR).status_ == "not_separable"


@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("data", [moons(), load_iris(return_X_y=True)], ids=["two", "three"])
def test_the_linear_kernel_takes_the_steps_of_the_cyclic_perceptron(data, fit_intercept):
    settings = {"learning_rate": 0.5, "max_steps": 60, "fit_intercept": fit_intercept}
    dual, primal = (
        KernelPerceptron(**settings).fit(*data),
        Perceptron("cyclic", **settings).fit(*data),
    )
    assert dual.status_ == primal.status_
    assert_allclose(dual.coef_, primal.coef_)
    assert_allclose(dual.intercept_, primal.intercept_)


@pytest.mark.parametrize("kernel", KERNELS)
def test_replaying_the_trace(kernel):
    X, y = moons()
    model = KernelPerceptron(kernel, 0.5, max_steps=40).fit(X, y)
    trace, K = model.trace_, kernel_matrix(model.kernel_, X, X)
    for t in range(trace.steps + 1):
        f = K @ (trace.alpha_at(t) * y) + trace.b[t]
        assert trace.mistakes[t] == (y * f <= 0).sum()
        assert t == trace.steps or (y * f)[trace.point[t]] <= 0
    assert_array_equal(trace.alpha_at(trace.steps), model.alpha_)
    assert_allclose(model.decision_function(X), f, atol=1e-9)
