import math

import numpy as np
import pytest

from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.estimators.linear_svm import LinearSVM
from svmviz.estimators.perceptron import Perceptron
from svmviz.models.kernel import KernelModel
from svmviz.models.perceptron import PerceptronModel
from svmviz.models.sgd import SGDModel
from svmviz.practice import check_answer
from svmviz.solvers.fast.optimum import optimum
from tests.practice.helpers import blobs, fitted

# Li Hang's example: w = (1/2, 1/2), b = -2, α = (1/4, 0, 1/4).
BOOK = [(3, 3), (4, 3), (1, 1)], [1, 1, -1]


def svm(data=BOOK, C=math.inf, kernel="linear", tested=()):
    return fitted(KernelModel, KernelSVM(kernel, C), *data, tested)


def check_multipliers(model, alpha, b=""):
    return check_answer(model, b=b, alpha=alpha)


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
    found = check_answer(svm(), w, b)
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
    for found in (
        check_answer(loose, ("1/2", "0"), "0.4"),
        check_multipliers(loose, "1/4, 1/4", ".4"),
    ):
        assert found.right
        assert "from −1/2 to 1/2" in found.messages[-1]
    assert not check_answer(loose, ("1/2", "0"), "0.6").right


def test_a_kernels_alpha_is_drawn_at_the_visitors_rows():
    model = svm(blobs(), 1.0, "rbf", tested=[0])
    found = check_multipliers(model, [f"{a:.4f}" for a in model.trace.alpha])
    assert (found.right, found.w) == (True, None)
    assert found.coef == pytest.approx(model.coef, abs=1e-4)
    assert "Type α" in check_answer(model, ("1", "1"), "0").messages[0]


@pytest.mark.parametrize("loss", ["hinge", "squared_hinge", "log_loss"])
def test_the_soft_margin_is_judged_with_its_loss_and_weights(loss):
    X, y = blobs(gap=0.5)
    model = fitted(SGDModel, LinearSVM(loss=loss, class_weight={1: 5, -1: 1}, max_steps=9), X, y)
    for weights, right in (3.0 + 2 * y, True), (None, False):
        w, b, _objective = optimum(X, y.astype(float), 1.0, loss, weights)
        assert check_answer(model, [f"{v:.4f}" for v in w], f"{b:.4f}").right is right


def test_any_separating_line_suits_the_perceptron():
    model = fitted(PerceptronModel, Perceptron(), *BOOK)
    assert check_answer(model, ("0", "7"), "-8").right
    assert check_answer(model, ("1", "1"), "-2").rows == [2]
    assert check_multipliers(model, "2, 0, 5").w == [1, 1]


ALPHA = "1/4, 0, 1/4"


@pytest.mark.parametrize(
    ("w", "b", "alpha", "verdict"),
    [
        (("7", "9"), "", ALPHA, "Not yet: check w₁ and w₂. You have α right."),
        (("7", "9"), "-2", ALPHA, "Not yet: check w₁ and w₂. You have b and α right."),
        (("", "9"), "", ALPHA, "Not yet: check w₂. You have α right."),
        (("1/2", "9"), "", "", "Not yet: check w₂. You have w₁ right."),
        (("1/2", "1/2"), "-2", "7, 0, 7", "Not yet: check α. You have w₁, w₂ and b right."),
        (("1/2", "1/2"), "3", ALPHA, "Not yet: check b. You have w₁, w₂ and α right."),
        ((), "3", ALPHA, "Not yet: check b. You have α right."),
        ((), "-2", "7, 0, 7", "Not yet: check α. You have b right."),
        (("1", "1"), "-4", ALPHA, "Not yet: check w₁, w₂ and b. You have α right."),
        (("1/2", "1/2"), "", "", "You have w₁ and w₂ right."),
        ((), "", "", "Type a number for w₁, w₂ and b."),
        (("1/2", "x"), "-2", ALPHA, "w₂: At character 1: only numbers are allowed here."),
    ],
)
def test_one_box_that_is_not_right_spoils_the_answer_and_is_named(w, b, alpha, verdict):
    found = check_answer(svm(), w, b, alpha)
    assert (found.right, found.messages[0]) == (False, verdict)
    assert "Right" not in " ".join(found.messages)


@pytest.mark.parametrize(
    ("w", "b", "named"),
    [(("1/2", "1/2"), "-2", "w₁, w₂, b and α"), (("1/2", ""), "", "w₁ and α")],
)
def test_an_answer_in_both_forms_is_right_if_every_filled_box_is(w, b, named):
    found = check_answer(svm(), w, b, ALPHA)
    assert found.right
    assert found.messages[0].startswith("Right:")
    assert found.messages[1:] == [f"You have {named} right."]


def test_a_w_is_not_ignored_where_there_is_none():
    model = svm(kernel="rbf")
    alpha = [f"{a:.4f}" for a in model.trace.alpha]
    assert not check_answer(model, ("7", "9"), "", alpha).right


def in_data_units(model, w, b):
    """By solving for the plane through f, and not by the conversion under test."""
    X = model.problem.points.X
    line = np.linalg.lstsq(np.column_stack([X, np.ones(len(X))]), model.problem.X @ w + b)[0]
    return [f"{value:.9g}" for value in line]


@pytest.mark.parametrize(
    ("kind", "estimator"),
    [
        (KernelModel, KernelSVM("linear", 1.0)),
        (SGDModel, LinearSVM(max_steps=9, random_state=0)),
        (PerceptronModel, Perceptron()),
        (PerceptronModel, Perceptron(fit_intercept=False)),
    ],
)
def test_a_line_is_typed_in_the_datas_units_and_drawn_in_the_models(kind, estimator):
    X, y = blobs(gap=2.5, offset=10)
    model = fitted(kind, estimator, X * [1000, 0.1], y, standardise=True)
    *w, b = in_data_units(model, model.w, model.b)
    found = check_answer(model, w, b)
    assert found.right
    assert [*found.w, found.b] == pytest.approx([*model.w, model.b], abs=1e-6)
    assert not check_answer(model, [str(v) for v in model.w], str(model.b)).right


def test_the_b_that_goes_with_alpha_is_in_the_datas_units():
    model = fitted(KernelModel, KernelSVM("linear", 0.25), [(9, 0), (13, 0)], [-1, 1], (), True)
    # Standardised, w = 1/2 and b is from −1/2 to 1/2. So here w = 1/4, and b is 11/4 lower.
    assert "b = −11/4" in check_multipliers(model, "1/4, 1/4").messages[0]
    assert "needs b = −11/4" in check_multipliers(model, "1/4, 1/4", "0").messages[-1]
    for found in (
        check_multipliers(model, "1/4, 1/4", "-3"),
        check_answer(model, ("1/4", "0"), "-3"),
    ):
        assert found.right
        assert "from −13/4 to −9/4" in found.messages[-1]


def test_figures_that_round_the_line_away_from_far_points_are_told_so():
    model = svm(([(3000, 0), (3006, 0)], [-1, 1]))
    assert check_answer(model, ("1/3", "0"), "-1001").right
    found = check_answer(model, ("0.333", "0"), "-1001")
    assert not found.right
    assert "more digits" in found.messages[1]


def test_sgds_reply_says_which_line_an_answer_is():
    X, y = blobs(gap=0.5)
    model = fitted(SGDModel, LinearSVM(max_steps=4, random_state=0), X, y)

    def check(w, b):
        found = check_answer(model, [f"{v:.4f}" for v in w], f"{b:.4f}")
        return found.right, found.messages[:2]

    best = model.optimum
    assert check(model.w, model.b) == (
        True,
        ["Right: this is where SGD ends.", "It is not the optimum."],
    )
    assert check(best.w, best.b) == (
        True,
        ["Right: this is the optimum.", "SGD does not end there."],
    )
    for line, name in (model, "where SGD ends"), (best, "the optimum"):
        said = [
            "Not yet: check b. You have w₁ and w₂ right.",
            f"Your answer is compared with {name}.",
        ]
        assert check(line.w, 9) == (False, said)
