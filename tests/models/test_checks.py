"""The figures and verdicts that pages show."""

import math

import numpy as np
import pytest

from svmviz.core.points import PointSet
from svmviz.models.perceptron import mistake_bound
from svmviz.models.problem import held_out
from tests.visits import learned, visit


@pytest.mark.parametrize(
    ("page", "shape", "settings", "outcome", "reason"),
    [
        ("perceptron", "separable", {"rule": "cyclic"}, "agrees", "the same model"),
        ("perceptron", "separable", {}, "another", "another valid line"),
        ("perceptron", "xor_corners", {"rule": "cyclic"}, "agrees", "the same model"),
        ("perceptron", "xor", {}, "none", "neither settles"),
        ("soft_margin", "overlapping", {}, "agrees", "squares the hinge"),
        (
            "soft_margin",
            "overlapping",
            {"schedule": "constant", "rate": 100, "C": 0.01},
            "differs",
            "diverged",
        ),
        (
            "soft_margin",
            "overlapping",
            {"schedule": "constant", "rate": 5},
            "differs",
            "not settled",
        ),
        ("kernel_svm", "moons", {"kernel": "laplacian"}, "agrees", "are < 0.01% apart"),
        ("kernel_svm", "circles", {"kernel": "poly", "test_share": 0.3}, "agrees", "< 0.01%"),
        ("kernel_svm", "separable", {"kernel": "linear", "hard_margin": True}, "agrees", "< 0.01%"),
        ("kernel_svm", "xor", {"kernel": "linear", "hard_margin": True}, "none", "no solution"),
        ("kernel_svm", "overlapping", {"kernel": "linear", "C": 1e5}, "differs", "ours stopped"),
    ],
)
def test_the_verdict_and_its_reason(page, shape, settings, outcome, reason):
    result = learned(page, {"shape": shape}, **settings).check()
    assert reason in result.verdict
    assert result.outcome == outcome


def test_a_large_laplacian_problem_is_checked_on_a_sample():
    result = learned("kernel_svm", {"shape": "circles", "size": 2100}, kernel="laplacian").check()
    assert result.outcome == "agrees"
    assert result.brief.startswith("Our SVM, on a sample")
    assert "sample of 2,000" in result.verdict


def test_regression_is_checked_against_svr_and_linear_svr():
    result = learned("regression", "slope", kernel="linear").check()
    assert result.outcome == "agrees"
    assert list(result.rows) == ["svmviz KernelSVR", "scikit-learn SVR", "scikit-learn LinearSVR"]


@pytest.mark.parametrize(("strategy", "machines"), [("one", 15), ("rest", 6)])
def test_a_team_predicts_as_scikit_learn_does(strategy, machines):
    recipe = {"shape": "pinwheel", "classes": 6, "noise": 0.8}
    team = learned("multiclass", recipe, strategy=strategy, kernel="rbf")
    assert len(team.machines) == machines
    assert team.check().brief.startswith("The team agrees with SVC")
    assert team.check().accounts[1].figures["alike"] == 1


def test_the_measures_of_li_hangs_example():
    fit = learned("kernel_svm", {"shape": "li_hang"}, kernel="linear", hard_margin=True)
    assert fit.margin == pytest.approx(2 * math.sqrt(2))
    assert (fit.primal(fit), fit.dual(fit)) == pytest.approx((0.25, 0.25))
    assert fit.kkt_cases.tolist() == [1, 0, 1]
    assert fit.b_interval() is None
    # R² = 26, and the shortest (w, b) with every y·f >= 1 is (½, ½, -2), so 1/γ² = 4.5.
    assert mistake_bound(*fit.problem.training) == pytest.approx(117)


def test_every_b_in_the_interval_is_optimal_and_none_outside():
    fit = learned(
        "kernel_svm",
        PointSet(np.array([[1.0, 0], [3, 0]]), np.array([0, 1])),
        kernel="linear",
        C=0.1,
    )
    assert fit.b_interval() == pytest.approx((-1.2, 0.4))
    X, y = fit.problem.training
    slack = [np.maximum(1 - y * (X @ fit.w + b), 0).sum() for b in (-1.3, -1.2, 0.4, 0.5)]
    assert slack == pytest.approx([1.7, 1.6, 1.6, 1.7])


def test_the_perceptrons_rate_only_scales_its_line():
    slow, fast = (
        learned("perceptron", {"shape": "separable"}, perceptron_rate=r) for r in (0.25, 4)
    )
    assert fast.f == pytest.approx(16 * slow.f)


def test_the_test_share_is_stratified_and_holds_still_as_points_are_added():
    label = np.tile([0, 0, 0, 1], 25)
    assert np.bincount(label[held_out(label, 0.2)]).tolist() == [15, 5]
    assert np.array_equal(held_out(np.append(label, 1), 0.2)[:-1], held_out(label, 0.2))
    assert not held_out(np.array([0, 1]), 0.5).any()


def test_held_out_points_do_not_reach_the_scaler():
    problem = visit("kernel_svm", "unequal", test_share=0.3).result().problem
    assert problem.training[0].mean(axis=0) == pytest.approx([0, 0])
    assert problem.training[0].std(axis=0) == pytest.approx([1, 1])


def test_the_drawn_leaves_are_the_trees_predictions():
    tree = learned("compare", {"shape": "moons"}).tree
    boxes = np.array(tree.leaves())
    for (x1, x2), predicted in zip(tree.problem.X, tree.f, strict=True):
        inside = (boxes[:, 0] < x1) & (x1 <= boxes[:, 1]) & (boxes[:, 2] < x2) & (x2 <= boxes[:, 3])
        assert (2 * boxes[inside, 4] - 1).tolist() == [predicted]


@pytest.mark.parametrize("seed", range(5))
def test_a_hard_margins_primal_is_never_below_its_dual(seed):
    recipe = {"shape": "separable", "noise": 0.1, "seed": seed}
    fit = learned("kernel_svm", recipe, kernel="linear", hard_margin=True)
    trace = fit.estimator.trace_
    assert trace.dual[-1] - 1e-9 <= trace.primal[-1] < 1.01 * trace.dual[-1]
    assert fit.primal(fit) == pytest.approx(trace.primal[-1])


def test_a_kernel_too_narrow_for_the_datas_units_offers_to_standardise():
    X = np.array([[170.0, 65], [182, 80], [176, 77], [160, 52], [165, 58], [171, 66]])
    people = PointSet(X, np.array([1, 1, 1, 0, 0, 0]))
    note = learned("kernel_svm", people).advice()
    assert note.remedies == {"Standardise": {"standardise": "on"}}
    for cure in ({"standardise": "on"}, {"gamma": 0.01}, {"kernel": "linear"}):
        assert learned("kernel_svm", people, **cure).advice() is None


def test_sgds_distance_from_the_optimum_is_one_figure_everywhere():
    model = learned("soft_margin", "outlier", C=10)
    table = visit("compare", "outlier", C=10).result().check().rows
    gap = model.account.text("excess")
    assert gap in model.headline()
    assert gap in model.check().verdict
    assert table["SGD"]["Above the optimum"] == gap
    assert min(model.primal(model), float(table["SMO"]["Primal P"])) >= model.primal(
        model.optimum
    ) * (1 - 1e-4)
