import json
import math
import pickle
import random
import shutil
import subprocess
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_matrix
from sklearn.base import clone
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

from svmviz.formulas.kernels import FormulaError, evaluate_number, feature_map, formula_kernel
from svmviz.formulas.tree import OPERATIONS
from svmviz.formulas.validity import SAMPLE, gram_flaw
from svmviz.solvers.kernels import Kernel
from tests.solvers.naive import VALID_KERNELS, moons

pytestmark = pytest.mark.filterwarnings("error")

X, Y = moons(12)
Z = moons(5, seed=1)[0]
x1, x2, z1, z2 = X[:, :1], X[:, 1:], Z[:, 0], Z[:, 1]
DOT, DIST = x1 * z1 + x2 * z2, np.hypot(x1 - z1, x2 - z2)

MEANINGS = {
    "(1 + dot(x, z))^2": (1 + DOT) ** 2,
    "K(x,z) = (1 + x·z)²": (1 + DOT) ** 2,
    "k(x, y) = [1 + <x, y>] ** 2": (1 + DOT) ** 2,
    "（１＋ｘ．ｚ）＾２": (1 + DOT) ** 2,
    "(x^T z + 1)(xᵀz + 1)": (1 + DOT) ** 2,
    "x.T @ z + xz + 2x.z/4": 2.5 * DOT,
    "x₁z₁ + x_2 × Z2": DOT,
    "exp(−‖x − z‖²/2)": np.exp(-(DIST**2) / 2),
    "EXP{-0.5||x-z||^2}": np.exp(-(DIST**2) / 2),
    "e^-(z - x)^2": np.exp(-(DIST**2)),
    "dist(x, z) + norm(z - x) + |x - z|": 3 * DIST,
    "x·z / (||x|| ||z||)": DOT / np.hypot(x1, x2) / np.hypot(z1, z2),
    "‖-2x‖‖z‖": 2 * np.hypot(x1, x2) * np.hypot(z1, z2),
    "||x1| - |z1|| + |x2||z2|": abs(abs(x1) - abs(z1)) + abs(x2 * z2),
    "min(x1, z1, 0) + max(x2, z2)": np.minimum(np.minimum(x1, z1), 0) + np.maximum(x2, z2),
    "tanh(x1) sin(πz1) - cos(pi z2)": np.tanh(x1) * np.sin(np.pi * z1) - np.cos(np.pi * z2),
    "√2x1z1 + sqrt(abs(x2))": 2**0.5 * x1 * z1 + abs(x2) ** 0.5,
    "-x1^2 - 2^3^2 + z1⁻¹": -(x1**2) - 512 + 1 / z1,
    "1/2x1 - 1 - 2 + 1e-1 + 2e + .5z1": x1 / 2 - 2.9 + 2 * math.e + z1 / 2,
    "3": 3,
}


@pytest.mark.parametrize(("text", "expected"), MEANINGS.items(), ids=list(MEANINGS))
def test_what_students_type(text, expected):
    kernel = formula_kernel(text)
    assert_allclose(kernel(X, Z), np.broadcast_to(expected, (12, 5)))
    assert_allclose(kernel.diagonal(X), np.diag(kernel(X, X)))
    assert json.loads(json.dumps(kernel.tree)) == kernel.tree


@pytest.mark.parametrize("form", [np.array, np.ndarray.tolist, csr_matrix])
def test_any_dimension_and_any_form_of_rows(form):
    A = np.random.RandomState(0).randn(400, 5)
    kernel = formula_kernel("exp(-dist(x, z)^2) + (dot(x, z) + 1)^3 + x2 z2")
    expected = rbf_kernel(A, gamma=1) + polynomial_kernel(A, gamma=1) + np.outer(A[:, 1], A[:, 1])
    assert_allclose(kernel(form(A), form(A)), expected, atol=1e-9)
    assert_allclose(kernel.diagonal(form(A)), np.diag(expected))
    with pytest.raises(ValueError, match="only one"):
        kernel(A[:, :1], A[:, :1])


@pytest.mark.parametrize("parse", [formula_kernel, feature_map])
def test_a_kernel_is_a_value_that_scikit_learn_can_carry(parse):
    kernel = parse("‖x‖²")
    assert repr(kernel) == f"{parse.__name__}('‖x‖²')"
    assert {kernel} == {pickle.loads(pickle.dumps(kernel))} != {parse("x1")}
    assert clone(SVC(kernel=kernel)).kernel == kernel


def test_svc_finds_the_same_model_with_a_formula():
    ours, named = SVC(kernel=formula_kernel("exp(-2‖x-z‖²)")), SVC(gamma=2)
    assert_allclose(ours.fit(X, Y).decision_function(Z), named.fit(X, Y).decision_function(Z))


@pytest.mark.parametrize(
    "text", ["(x1, x2, x1*x2)", "φ = [x₁, x₂, x₁x₂]ᵀ", "Phi(x) = (x1), x2, x1 x2", "x1，x2，x1x2"]
)
def test_a_feature_map_has_features_and_a_kernel(text):
    phi = feature_map(text)
    assert_allclose(phi.transform(X), np.hstack([x1, x2, x1 * x2]))
    assert_allclose(phi(X, Z), DOT + x1 * x2 * z1 * z2)


def test_the_textbooks_map_gives_the_quadratic_kernel():
    phi = feature_map("(1, √2 x1, √2 x2, x1², √2 x1x2, x2²)")
    assert phi.names[:2] == ("1", "√2 x1")
    assert_allclose(phi(X, Z), (1 + DOT) ** 2)
    assert_allclose(feature_map("(‖x‖²)")(X, Z), (x1**2 + x2**2) * (z1**2 + z2**2))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1/4", 0.25),
        ("sqrt(2)", 2**0.5),
        ("0,25", 0.25),
        ("−½", -0.5),
        ("max(1,2)", 2),
        ("2√2", 8**0.5),
        ("０。５", 0.5),
        ("3.", 3),
    ],
)
def test_typed_answers(text, value):
    assert evaluate_number(text) == pytest.approx(value)


@pytest.mark.parametrize(
    ("parse", "text", "position", "words"),
    [
        (formula_kernel, "", 0, "ends too early"),
        (formula_kernel, "x1 +", 4, "ends too early"),
        (formula_kernel, "2(1 + x·z", 1, "never closed"),
        (formula_kernel, "(x1]", 3, "does not belong"),
        (formula_kernel, "x1 $ 2", 3, "does not belong"),
        (formula_kernel, "x1\ud800", 2, r"\\ud800"),
        (formula_kernel, "x1 2", 3, "missing"),
        (formula_kernel, "exp(-gamma x·z)", 5, "“gamma” is not known"),
        (formula_kernel, "1 + sinh(x1)", 4, "“sinh” is not known"),
        (formula_kernel, "__import__('os')", 0, "does not belong"),
        (formula_kernel, "1 + x", 4, "vector"),
        (formula_kernel, "x·z^2", 0, "vector"),
        (formula_kernel, "x·(x - z)", 1, "by itself"),
        (formula_kernel, "z1 x3", 3, "x1 and x2"),
        (formula_kernel, "sin x1", 0, "brackets"),
        (formula_kernel, "sin(1, 2)", 0, "one value"),
        (formula_kernel, "min(x1)", 0, "two values"),
        (formula_kernel, "dot(x1, z1)", 0, "two points"),
        (formula_kernel, "x1 + 9^9^9", 6, "too large"),
        (formula_kernel, "1e999", 0, "too large"),
        (formula_kernel, "1+" * 100 + "1", 200, "200 characters"),
        (formula_kernel, "(" * 31 + "1" + ")" * 31, 30, "30 levels"),
        (formula_kernel, "-" * 199 + "1", 30, "30 levels"),
        (feature_map, "(x, x^2)", 1, r"vector.* Try x1, x2 or norm\(x\)\.$"),
        (feature_map, "(dot(x1, x2))", 1, r"Try dot\(x, x\) or norm\(x\)\.$"),
        (feature_map, "(x1, z1)", 5, "only x1"),
        (feature_map, "(x1, , x2)", 5, "does not belong"),
        (feature_map, "(x1, x2", 7, "ends too early"),
        (evaluate_number, "2x1", 1, "only numbers"),
        (evaluate_number, "1/0", 1, "by zero"),
        (evaluate_number, "sqrt(-1)", 0, "no real value"),
    ],
    ids=lambda value: ascii(value)[:24] if isinstance(value, str) else "",
)
def test_a_mistake_is_pointed_at(parse, text, position, words):
    with pytest.raises(FormulaError, match=f"character {position + 1}: .*{words}") as caught:
        parse(text)
    assert pickle.loads(pickle.dumps(caught.value)).position == position


@pytest.mark.parametrize(
    "text",
    [
        "(" * 30 + "x1" + ")" * 30,
        "e" * 198 + "x1",
        "x1" * 100,
        "(" * 29 + "x1" + "x)^2" * 29,
        "(xz+" * 30 + "1" + ")" * 30,
    ],
    ids=["deep", "constants", "long", "squares", "waiting"],
)
def test_the_largest_formulas_stay_small(text):
    kernel, many = formula_kernel(text), np.zeros((1000, 2))
    assert len(json.dumps(kernel.tree)) < 4000
    assert pickle.loads(pickle.dumps(kernel)) == clone(SVC(kernel=kernel)).kernel
    tracemalloc.start()
    matrix = kernel(many, many)
    _now, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < matrix.nbytes + 30e6


def random_texts(count):
    pieces = [*"xz20e½²ᵀ√()()|‖<>,+-*/^.", "x1", "z2", ".5", "exp(", "min(", "dot(", "dist(", "k="]
    rng = random.Random(0)
    return ["".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(count)]


def parsed(parse, texts):
    for text in texts:
        try:
            yield parse(text)
        except FormulaError as error:
            if not 0 <= error.position <= len(text):
                raise


def test_any_text_gets_a_value_or_a_formula_error():
    texts = random_texts(8000)
    kernels = [*parsed(formula_kernel, texts), *parsed(feature_map, texts)]
    assert len(kernels) > 500
    assert all(kernel(X, Z).shape == (12, 5) for kernel in kernels)
    assert all(map(math.isfinite, parsed(evaluate_number, texts)))


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_browser_computes_what_python_does():
    awkward = ["sqrt(x1)", "1/x1", "exp(999 x·z)", "1^sqrt(z1)", "(-1)^(1/x1)", "min(√x1, 0)"]
    kernels = list(parsed(formula_kernel, [*MEANINGS, *awkward, *random_texts(4000)]))
    trees = json.dumps([kernel.tree for kernel in kernels])
    assert all(f'["{name}",' in trees for name in OPERATIONS)
    points = [[0, 0], [1, -2], [-0.3, 0.7], [2.5, 1]]
    module = Path(__file__).parents[2] / "svmviz/stage/web/core/expression.js"
    script = f"""import {{ compile }} from "{module.as_uri()}";
        const points = {points};
        for (const k of {trees}.map(compile))
          console.log(points.flatMap((x) => points.map((z) => k(...x, ...z))).join(" "));"""
    command = ["node", "--input-type=module"]
    lines = subprocess.check_output(command, input=script, text=True).splitlines()
    for kernel, line in zip(kernels, lines, strict=True):
        values = np.array(line.split(), float).reshape(4, 4)
        assert_allclose(values, kernel(points, points), 1e-11, 1e-14, err_msg=kernel.text)


@pytest.mark.parametrize(
    ("text", "kind", "words"),
    [
        ("sqrt(x·z)", "not_finite", "no value"),
        ("1/dist(x, z)", "not_finite", "infinite for points 1 and 1"),
        ("exp(999 x·z)", "not_finite", "overflows"),
        ("x1 z2", "not_symmetric", "not symmetric"),
        ("x·z - 1", "negative_eigenvalue", "negative eigenvalue"),
        ("1e300 dist(x, z)", "negative_eigenvalue", "negative eigenvalue"),
    ],
)
def test_what_is_no_kernel_is_told_why(text, kind, words):
    flaw = gram_flaw(formula_kernel(text), X)
    assert flaw.kind == kind
    assert words in flaw.message


def test_the_eigenvalue_is_the_gram_matrixs():
    flaw = gram_flaw(formula_kernel("dist(x, z)"), np.array([[0.0, 0], [3, 4]]))
    assert flaw.eigenvalue == pytest.approx(-5)


@pytest.mark.parametrize("kernel", [*map(Kernel, VALID_KERNELS), formula_kernel("0")])
@pytest.mark.parametrize("scale", [1e-6, 1, 1e6])
def test_rounding_is_no_flaw(kernel, scale):
    assert gram_flaw(kernel, scale * moons(300)[0]) is None


def test_only_a_sample_is_checked_and_rows_keep_their_numbers():
    sizes, points = [], np.r_[np.ones((4999, 2)), [[-1, 0]]]

    def kernel(A, B):
        sizes.append(len(A))
        return formula_kernel("sqrt(x·z)")(A, B)

    assert gram_flaw(kernel, points).rows == (0, 4999)
    assert sizes == [SAMPLE]


def test_with_one_feature_a_point_is_also_a_number():
    x, z = np.array([[-2.0], [3]]), np.array([[1.0, 5]])
    phi = feature_map("(x, x^2, -2x^3, 1/x, (2x)^3, exp(x/2), x - 1, dot(x, x), |x|, x x1)", True)
    expected = [x, x**2, -2 * x**3, 1 / x, 8 * x**3, np.exp(x / 2), x - 1, x**2, abs(x), x**2]
    assert_allclose(phi.transform(x), np.hstack(expected))
    kernel = formula_kernel("min(x, z) + (z - x)^3 + x·z", one_feature=True)
    assert_allclose(kernel(x, z.T), np.minimum(x, z) + (z - x) ** 3 + x * z)
