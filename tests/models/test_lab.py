import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.core.setting_kinds import Settings
from svmviz.models import lab
from svmviz.models.lifts import LIFTS
from svmviz.solvers.separability import is_separable
from tests.visits import learned, visit


def problem_of(shape):
    return visit("kernel_svm", shape).result().problem


@pytest.mark.parametrize("lift", LIFTS.values(), ids=LIFTS)
def test_the_kernel_is_the_dot_product_of_the_lifted_points(lift):
    for x, z in np.random.RandomState(0).randn(20, 2, 2):
        assert lift.kernel(x, z) == pytest.approx(lift(x) @ lift(z))


def test_a_plane_among_the_squares_is_the_polynomial_kernels_boundary():
    problem = problem_of("circles")
    fit = learned("kernel_lab", "circles", lift="squares")[""]
    svc = SVC(kernel="poly", degree=2, gamma=1, coef0=0, tol=1e-6).fit(*problem.training)
    assert fit.f == pytest.approx(svc.decision_function(problem.X), abs=0.02)


@pytest.mark.parametrize(
    ("shape", "name"), [("circles", "bowl"), ("xor", "saddle"), ("circles", "squares")]
)
def test_a_plane_parts_the_lifted_points_where_no_line_parts_the_flat_ones(shape, name):
    fit = learned("kernel_lab", shape, lift=name, C=100)[""]
    assert not is_separable(*problem_of(shape).training)
    assert fit.accuracy(fit.problem.train) >= 0.97


def test_only_the_sigmoid_fails_mercers_condition_on_the_opening_example():
    matrices = lab.gram_matrices(problem_of("circles"), Settings())
    assert [gram.kernel.name for gram in matrices if not gram.passes] == ["sigmoid"]
    assert np.count_nonzero(matrices[0].eigenvalues) == 2  # the plane has two dimensions


def test_covers_formula_counts_what_can_be_counted_by_hand():
    assert lab.cover_share(4, 2) == 14 / 16  # all but XOR and its opposite
    assert lab.cover_share(20, 9) == 0.5
    assert lab.cover_share(20, 19) == 1


@pytest.mark.parametrize("n", [4, 20, 40])
def test_the_experiment_follows_covers_formula(n):
    formula = [lab.cover_share(n, d) for d in range(1, n)]
    assert lab.cover_experiment(n, 0) == pytest.approx(formula, abs=0.11)  # three standard errors


def test_the_experiments_test_of_separability_agrees_with_a_linear_programme():
    rng = np.random.RandomState(1)
    for _ in range(30):
        X, y = rng.randn(16, 15), np.repeat([-1.0, 1.0], 8)
        d = lab.dimensions_needed(X, y)
        assert is_separable(X[:, :d], y)
        assert not is_separable(X[:, : d - 1], y)
