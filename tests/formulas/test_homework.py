import math
from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from svmviz import KernelSVM
from svmviz.formulas.homework.numbers import Shown, as_typed
from svmviz.formulas.homework.working import work_out
from svmviz.formulas.kernels import feature_map, formula_kernel
from svmviz.solvers.kernels import Kernel
from tests.solvers.naive import moons

pytestmark = pytest.mark.filterwarnings("error")

XOR = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([-1, 1, 1, -1])
LI_HANG = np.array([[3.0, 3], [4, 3], [1, 1]]), np.array([1, 1, -1])
LINEAR, QUADRATIC = Kernel("linear"), Kernel("poly", 1, 2, 1)


def solved(kernel, X, y, C=math.inf, weights=1.0, **options):
    weights = np.full(len(y), weights)
    model = SVC(kernel="precomputed", C=min(C, 1e6)).fit(kernel(X, X), y, weights)
    alpha = np.zeros(len(y))
    alpha[model.support_] = abs(model.dual_coef_[0])
    return work_out(kernel, X, y, alpha, model.intercept_[0], C * weights, **options)


def texts(numbers):
    return [number.text for number in numbers]


@pytest.mark.parametrize(
    "kernel",
    [
        QUADRATIC,
        formula_kernel("(1 + x·z)²"),
        formula_kernel("(1 + (‖x‖² + ‖z‖² - ‖x - z‖²)/2)^2"),
        feature_map("(1, √2x1, √2x2, x1², √2x1x2, x2²)"),
    ],
)
def test_xor(kernel):
    work = solved(kernel, *XOR)
    assert (texts(work.alpha), work.b.text, work.is_exact) == (["1/8"] * 4, "0", True)
    assert texts(work.gram[0]) == ["9", "1", "1", "1"]
    assert work.f_latex == r"\begin{aligned} f(x) = {} & -x_1x_2 \end{aligned}"


def test_li_hangs_example_is_written_out():
    work = solved(LINEAR, *LI_HANG, width=99)
    assert (texts(work.alpha), work.b.text) == (["1/4", "0", "1/4"], "−2")
    assert r"f(x) = {} & \frac{1}{2}x_1 + \frac{1}{2}x_2 - 2 " in work.f_latex
    assert r"K = \begin{pmatrix} 18 & 21 & 6 \\" in work.gram_latex
    dual = work.dual_latex.replace(r"\alpha_", "a").replace("{", "").replace("}", "")
    assert r"(18a1^2 + 42a1a2 - 12a1a3 + 25a2^2 - 14a2a3 + 2a3^2\bigr)" in dual
    assert r"a1 + a2 - a3 = 0 \\ & ai \ge 0" in dual


def test_with_no_free_alpha_b_is_the_midpoint_and_each_bound_is_written():
    work = solved(LINEAR, *LI_HANG, C=0.1, weights=[1, 2, 1])
    assert (texts(work.alpha), work.b.text) == (["1/10", "0", "1/10"], "−3/10")
    assert r"0 \le \alpha_{1}, \alpha_{3} \le \frac{1}{10}" in work.dual_latex
    assert r"0 \le \alpha_{2} \le \frac{1}{5}" in work.dual_latex


@pytest.mark.parametrize("kernel", [LINEAR, QUADRATIC])
@pytest.mark.parametrize("solver", ["smo", "fast"])
def test_homework_on_a_grid_is_solved_with_no_duality_gap_at_all(kernel, solver):
    for seed in range(25):
        rng = np.random.RandomState(seed)
        n, C = rng.randint(3, 13), Fraction(rng.choice(["1/10", "1", "10"]))
        X, y = rng.randint(-3, 4, (n, 2)), np.resize([1, -1], n)
        model = KernelSVM(kernel.name, float(C), 1, 2, 1, solver=solver).fit(X, y)
        work = work_out(kernel, X, y, model.trace_.alpha, model.intercept_[0], float(C))
        assert work.is_exact, seed
        alpha, gram = np.array([a.value for a in work.alpha]), kernel(X, X).astype(int)
        sums = gram @ (alpha * y)
        slack = np.maximum(0, 1 - y * (sums + work.b.value)).sum()
        assert (alpha * y) @ sums + C * slack == alpha.sum()
        assert (alpha @ y, min(alpha) >= 0, max(alpha) <= C) == (0, True, True)


@pytest.mark.parametrize("alpha", [[0.2501, 0, 0.2501], [0.2498, 0.0002, 0.25]])
def test_a_rounded_answer_is_polished_even_with_a_stray_support_vector(alpha):
    work = work_out(LINEAR, *LI_HANG, alpha, -2.0004, math.inf)
    assert texts(work.alpha) == ["1/4", "0", "1/4"]


@pytest.mark.parametrize(("alpha", "b"), [([0.125, 0, 0.125], -0.5), ([0, 0, 0], 0)])
def test_an_unfinished_run_is_not_replaced_by_the_optimum(alpha, b):
    work = work_out(LINEAR, *LI_HANG, alpha, b, math.inf)
    assert [a.value for a in work.alpha] == alpha
    assert not work.is_exact
    assert r"\approx" in work.f_latex


@pytest.mark.parametrize(
    ("kernel", "data", "C"),
    [
        (Kernel("rbf"), XOR, 1),
        (formula_kernel("pi x·z"), LI_HANG, 1),
        (formula_kernel("√2 x·z"), LI_HANG, 1),
        (formula_kernel("x·z + exp(-999)"), LI_HANG, 1),
        (formula_kernel("x·z + x1/1000"), LI_HANG, 1),
        (LINEAR, moons(12), 1),
        (LINEAR, LI_HANG, 10**-1.5),
    ],
)
def test_what_is_not_exact_is_shown_in_decimals(kernel, data, C):
    work = solved(kernel, *data, C)
    assert not work.is_exact
    assert not any(number.is_exact for number in [*work.alpha, work.b])
    assert_allclose([[float(k.value) for k in row] for row in work.gram], kernel(data[0], data[0]))


@pytest.mark.parametrize(
    "kernel",
    [
        Kernel("poly", 0.3, 10, 1),
        formula_kernel("e x·z/3 + dist(x, z)^4 - x2^0 + sin(z1) x1"),
        feature_map("(x1, -x2, ‖x‖², (√2 + √3 + √5) x1)"),
    ],
)
def test_the_polynomial_is_f(kernel):
    (X, y), alpha, (x1, x2) = moons(12), np.linspace(0, 1, 12), (0.7, -1.3)
    work = work_out(kernel, X, y, alpha, 0.5, 1.0)
    value = sum(c.value * x1**i * x2**j for (i, j), c in work.coefficients.items())
    assert value == pytest.approx((kernel(np.array([[x1, x2]]), X) @ (alpha * y))[0] + 0.5)


@pytest.mark.parametrize(
    "text",
    [
        "exp(x·z)",
        "dist(x, z)",
        "1/(1 + x1²)",
        "2^x1",
        "(x·z)^11",
        "(((x·z/2)^9)^9)^9",
        "(x·z)^10" + "+ z1^10" * 9,
    ],
)
def test_other_formulas_are_not_multiplied_out(text):
    work = work_out(formula_kernel(text), *XOR, np.ones(4), 0.0, 1.0)
    assert (work.f_latex, work.coefficients) == (None, None)


@pytest.mark.parametrize(
    ("text", "row"),
    [("1/(1 + ‖x - z‖²)", ["1", "1/2", "1/9"]), ("min(x1, z1) + |x2 z2|", ["12", "12", "4"])],
)
def test_a_kernel_need_not_be_a_polynomial_to_be_exact(text, row):
    work = solved(formula_kernel(text), *LI_HANG)
    assert (texts(work.gram[0]), work.is_exact) == (row, True)


def test_towers_of_powers_are_rounded_before_they_grow():
    kernel = formula_kernel("(" * 7 + "1 - x1 z1/99" + ")^9" * 7)
    assert work_out(kernel, *LI_HANG, np.zeros(3), 0.0, 1.0).gram[0][0] == Shown(0.0)


def test_a_long_dual_wraps_and_loses_no_term():
    dual = solved(Kernel("rbf"), *moons(12), C=1, width=40).dual_latex
    assert max(line.count(r"\alpha") for line in dual.split(r"\\") if "." in line) <= 8
    assert all(rf"\alpha_{{{i}}}\alpha_{{{j}}}" in dual for j in range(13) for i in range(1, j))


def test_too_many_points_or_an_overflow_give_nothing():
    assert solved(LINEAR, *moons(13), C=1) is None
    assert work_out(formula_kernel("exp(999 x·z)"), *XOR, np.ones(4), 0.0, 1.0) is None


@pytest.mark.parametrize(
    ("value", "text", "latex", "is_exact"),
    [
        (as_typed(-1 / 3), "−1/3", r"-\frac{1}{3}", True),
        (as_typed(1e6), "1000000", "1000000", True),
        (as_typed(math.pi), "3.142", "3.142", False),
        (0.125, "0.125", "0.125", False),
        (-0.0, "0", "0", False),
        (Fraction(1, 3_000_000), "3.333e−7", r"3.333 \cdot 10^{-7}", False),
    ],
)
def test_how_a_number_is_shown(value, text, latex, is_exact):
    shown = Shown(value)
    assert (shown.text, shown.latex, shown.is_exact) == (text, latex, is_exact)


def test_the_cubic_map_is_small_enough_to_multiply_out():
    phi = feature_map("(1, √3x1, √3x2, √3x1², √6x1x2, √3x2², x1³, √3x1²x2, √3x1x2², x2³)")
    assert solved(phi, *XOR).f_latex == solved(Kernel("poly", 1, 3, 1), *XOR).f_latex
