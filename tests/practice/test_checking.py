import math

import pytest

from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.estimators.linear_svm import LinearSVM
from svmviz.estimators.perceptron import Perceptron
from svmviz.models.kernel import KernelModel
from svmviz.models.perceptron import PerceptronModel
from svmviz.models.sgd import SGDModel
from svmviz.practice import check_line, check_multipliers
from svmviz.solvers.fast.optimum import optimum
from tests.practice.helpers import blobs, fitted

# Li Hang's example: w = (1/2, 1/2), b = -2, α = (1/4, 0, 1/4).
BOOK = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]


def svm(data=BOOK, C=math.inf, kernel="linear", tested=()):
    return fitted(KernelModel, KernelSVM(kernel, C), *data, tested)


@pytest.mark.parametrize(
    ("w", "b", "right", "rows", "words"),
    [
        (("1/2", "0,5"), "-2", True, [], "the optimum"),
        (("1", "1"), "-4", True, [], "Divide w and b by 2"),
        (("1/4", "1/4"), "-1", True, [], "another scale"),
        (("-1", "-1"), "4", False, [0, 1, 2], "sides swapped"),
        (("1/2", "1/2"), "-1.5", False, [2], "Point 3 breaks the constraint"),
        (("1", "0"), "-2", False, [], "P is 1/2, which is 1/4 from"),
        (("1",), "0", False, [], "w₂"),
        (("1e300", "1"), "0", False, [], "too large"),
    ],
)
def test_lines(w, b, right, rows, words):
    found = check_line(svm(), w, b)
    assert (found.right, found.rows) == (right, rows)
    assert words in " ".join(found.messages)


@pytest.mark.parametrize(
    ("alpha", "b", "right", "rows", "words"),
    [
        ("(1/4, 0, 1/4)", "", True, [], "b = −2"),
        ("0,25 0 0,25", "-2", True, [], "holds"),
        ("0.25,0,0.25", "-1", False, [0, 2], "needs b = −2"),
        ("1/4; 0; 1/2", "", False, [], "Σαy must be 0"),
        ("3/2, -1, 1/2", "", False, [1], "0 ≤ α ≤ C"),
        ("0, 2/13, 2/13", "", False, [0, 1, 2], "D is 2/13"),
        ("1, 2", "", False, [], "each of the 3"),
    ],
)
def test_multipliers(alpha, b, right, rows, words):
    found = check_multipliers(svm(), alpha, b)
    assert (found.right, found.rows) == (right, rows)
    assert words in " ".join(found.messages)


def test_another_optimal_alpha_or_b_is_right():
    square = svm(([(1, 1), (1, -1), (-1, 1), (-1, -1)], [1, 1, -1, -1]))
    found = check_multipliers(square, ["1/4"] * 4)
    assert found.right
    assert "just as good" in found.messages[-1]
    loose = svm(([(1, 0), (-1, 0)], [1, -1]), C=0.25)
    for found in check_line(loose, ("1/2", "0"), "0.4"), check_multipliers(loose, "1/4, 1/4", ".4"):
        assert found.right
        assert "from −1/2 to 1/2" in found.messages[-1]
    assert not check_line(loose, ("1/2", "0"), "0.6").right


def test_a_kernels_alpha_is_drawn_at_the_visitors_rows():
    model = svm(blobs(), 1.0, "rbf", tested=[0])
    found = check_multipliers(model, [f"{a:.4f}" for a in model.trace.alpha])
    assert (found.right, found.w) == (True, None)
    assert found.coef == pytest.approx(model.coef, abs=1e-4)
    assert "Type α" in check_line(model, ("1", "1"), "0").messages[0]


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge", "log_loss"])
def test_the_soft_margin_is_judged_with_its_loss_and_weights(loss):
    X, y = blobs(gap=0.5)
    model = fitted(SGDModel, LinearSVM(loss=loss, class_weight={1: 5, -1: 1}, max_steps=9), X, y)
    for weights, right in (3.0 + 2 * y, True), (None, False):
        w, b, _objective = optimum(X, y.astype(float), 1.0, loss, weights)
        assert check_line(model, [f"{v:.4f}" for v in w], f"{b:.4f}").right is right


def test_any_separating_line_suits_the_perceptron():
    model = fitted(PerceptronModel, Perceptron(), *BOOK)
    assert check_line(model, ("0", "7"), "-8").right
    assert check_line(model, ("1", "1"), "-2").rows == [2]
    assert check_multipliers(model, "2, 0, 5").w == [1, 1]
