import numpy as np
import pytest
from sklearn.svm import SVC
from svmviz.analysis import lab, measures
from svmviz.analysis.lifts import LIFTS
from svmviz.analysis.problem import pose
from svmviz.figures.lift import lift_figure

from svmviz.core.recipes import generate
from svmviz.core.setting import Settings
from svmviz.solvers.separability import is_separable


def problem_of(shape):
    return pose(generate({"shape": shape}, "two_classes"), "two_classes", Settings())


def places(trace):
    points = np.column_stack([trace.x, trace.y, trace.z]).astype(float)
    return points[~np.isnan(points).any(axis=1)]


@pytest.mark.parametrize("lift", LIFTS.values(), ids=LIFTS)
def test_the_kernel_is_the_dot_product_of_the_lifted_points(lift):
    for x, z in np.random.RandomState(0).randn(20, 2, 2):
        assert lift.kernel(x, z) == pytest.approx(lift(x) @ lift(z))


def test_a_plane_among_the_squares_is_the_polynomial_kernels_boundary():
    problem = problem_of("circles")
    fit = lab.fit_lifted(problem, Settings({"lift": "squares"}))
    svc = SVC(kernel="poly", degree=2, gamma=1, coef0=0, tol=1e-6).fit(*problem.training)
    assert fit.f == pytest.approx(svc.decision_function(problem.X), abs=0.02)


@pytest.mark.parametrize(
    ("shape", "name"), [("circles", "bowl"), ("xor", "saddle"), ("circles", "squares")]
)
def test_the_points_rise_the_plane_parts_them_and_its_cut_falls_on_the_boundary(shape, name):
    problem, lift = problem_of(shape), LIFTS[name]
    fit = lab.fit_lifted(problem, Settings({"lift": name, "C": 100.0}))
    assert not is_separable(*problem.training)
    assert measures.accuracy(fit, problem.train) >= 0.97
    figure = lift_figure(fit, lift)
    positive, _negative, _sheet, cut, shadow, plane = map(places, figure.data)
    at_first, flat = places(figure.frames[0].data[0]), problem.X[problem.y > 0]
    assert at_first[:, :2] == pytest.approx(flat, abs=1e-6)
    assert np.ptp(at_first[:, 2]) == 0
    assert positive == pytest.approx(lift(flat), abs=1e-5)
    assert min(len(cut), len(shadow)) > 50
    assert len(plane) >= 3
    for on_the_plane in (plane, cut, lift(shadow[:, :2])):
        assert np.abs(on_the_plane @ fit.w + fit.b).max() < 0.01 * np.linalg.norm(fit.w)
    assert shadow[:, 2] == pytest.approx(at_first[0, 2])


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
