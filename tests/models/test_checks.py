"""The figures and verdicts that pages show."""

import math

import numpy as np
import pytest
from svmviz.analysis import fits, measures
from svmviz.analysis.checks import check
from svmviz.analysis.lineup import leaves, line_up
from svmviz.analysis.multiclass import fit_team
from svmviz.analysis.multiclass_check import check_team
from svmviz.analysis.outcomes import advice
from svmviz.analysis.problem import held_out, pose

from svmviz.core.points import PointSet
from svmviz.core.recipes import generate
from svmviz.core.setting import Settings


def learned(learn, points, task="two_classes", **values):
    settings = Settings(values)
    points = generate(points, task) if isinstance(points, dict) else points
    return learn(pose(points, task, settings), settings)


@pytest.mark.parametrize(
    ("learn", "shape", "settings", "agrees", "reason"),
    [
        (fits.fit_perceptron, "separable", {"rule": "cyclic"}, True, "weight for weight"),
        (fits.fit_perceptron, "separable", {}, True, "takes the mistakes in order"),
        (fits.fit_perceptron, "xor", {}, False, "No line separates"),
        (fits.fit_sgd, "overlapping", {}, True, "squares the hinge"),
        (
            fits.fit_sgd,
            "overlapping",
            {"schedule": "constant", "rate": 100, "C": 0.01},
            False,
            "diverged",
        ),
        (fits.fit_sgd, "overlapping", {"schedule": "constant", "rate": 5}, False, "not settled"),
        (fits.fit_kernel, "moons", {"kernel": "laplacian"}, True, "dual objectives match"),
        (fits.fit_kernel, "circles", {"kernel": "poly", "test_share": 0.3}, True, "match"),
        (fits.fit_kernel, "separable", {"kernel": "linear", "hard_margin": True}, True, "match"),
        (fits.fit_kernel, "xor", {"kernel": "linear", "hard_margin": True}, False, "no solution"),
        (fits.fit_kernel, "overlapping", {"kernel": "linear", "C": 1e5}, False, "Ours stopped"),
    ],
)
def test_the_verdict_and_its_reason(learn, shape, settings, agrees, reason):
    result = check(learned(learn, {"shape": shape}, **settings))
    assert reason in result.verdict
    assert result.agrees == agrees


def test_a_large_laplacian_problem_is_checked_on_a_sample():
    result = check(learned(fits.fit_kernel, {"shape": "circles", "size": 2100}, kernel="laplacian"))
    assert result.agrees
    assert "sample of 2,000" in result.verdict


def test_regression_is_checked_against_svr_and_linear_svr():
    result = check(learned(fits.fit_tube, {"shape": "slope"}, "regression", kernel="linear"))
    assert result.agrees
    assert list(result.rows) == ["svmviz KernelSVR", "scikit-learn SVR", "scikit-learn LinearSVR"]


@pytest.mark.parametrize(("strategy", "machines"), [("one", 15), ("rest", 6)])
def test_a_team_predicts_as_scikit_learn_does(strategy, machines):
    recipe = {"shape": "pinwheel", "classes": 6, "noise": 0.8}
    team = learned(fit_team, recipe, "many_classes", strategy=strategy, machine=2)
    assert len(team.machines) == machines
    assert check_team(team).verdict == "Agrees with scikit-learn on every point."


def test_the_measures_of_li_hangs_example():
    fit = learned(fits.fit_kernel, {"shape": "li_hang"}, kernel="linear", hard_margin=True)
    assert measures.margin(fit) == pytest.approx(2 * math.sqrt(2))
    assert (measures.primal(fit, math.inf), measures.dual(fit)) == pytest.approx((0.25, 0.25))
    assert measures.kkt_cases(fit.coef, math.inf).tolist() == [1, 0, 1]
    assert measures.b_interval(fit) is None
    # R² = 26, and the shortest (w, b) with every y·f >= 1 is (½, ½, -2), so 1/γ² = 4.5.
    assert measures.mistake_bound(*fit.problem.training) == pytest.approx(117)


def test_every_b_in_the_interval_is_optimal_and_none_outside():
    fit = learned(
        fits.fit_kernel,
        PointSet(np.array([[1.0, 0], [3, 0]]), np.array([0, 1])),
        kernel="linear",
        C=0.1,
    )
    assert measures.b_interval(fit) == pytest.approx((-1.2, 0.4))
    X, y = fit.problem.training
    slack = [np.maximum(1 - y * (X @ fit.w + b), 0).sum() for b in (-1.3, -1.2, 0.4, 0.5)]
    assert slack == pytest.approx([1.7, 1.6, 1.6, 1.7])


def test_the_perceptrons_rate_only_scales_its_line():
    slow, fast = (
        learned(fits.fit_perceptron, {"shape": "separable"}, perceptron_rate=r) for r in (0.25, 4)
    )
    assert fast.f == pytest.approx(16 * slow.f)


def test_the_test_share_is_stratified_and_holds_still_as_points_are_added():
    label = np.tile([0, 0, 0, 1], 25)
    assert np.bincount(label[held_out(label, 0.2)]).tolist() == [15, 5]
    assert np.array_equal(held_out(np.append(label, 1), 0.2)[:-1], held_out(label, 0.2))
    assert not held_out(np.array([0, 1]), 0.5).any()


def test_held_out_points_do_not_reach_the_scaler():
    problem = learned(lambda problem, settings: problem, {"shape": "unequal"}, test_share=0.3)
    assert problem.training[0].mean(axis=0) == pytest.approx([0, 0])
    assert problem.training[0].std(axis=0) == pytest.approx([1, 1])


def test_the_drawn_leaves_are_the_trees_predictions():
    tree = learned(line_up, {"shape": "moons"}).tree
    boxes = np.array(leaves(tree))
    for (x1, x2), predicted in zip(tree.problem.X, tree.predicted, strict=True):
        inside = (boxes[:, 0] < x1) & (x1 <= boxes[:, 1]) & (boxes[:, 2] < x2) & (x2 <= boxes[:, 3])
        assert (2 * boxes[inside, 4] - 1).tolist() == [predicted]


@pytest.mark.parametrize("seed", range(5))
def test_a_hard_margins_primal_is_never_below_its_dual(seed):
    recipe = {"shape": "separable", "noise": 0.1, "seed": seed}
    fit = learned(fits.fit_kernel, recipe, kernel="linear", hard_margin=True)
    trace = fit.model.trace_
    assert trace.dual[-1] - 1e-9 <= trace.primal[-1] < 1.01 * trace.dual[-1]
    assert measures.primal(fit, math.inf) == pytest.approx(trace.primal[-1])


def test_a_kernel_too_narrow_for_the_datas_units_offers_to_standardise():
    X = np.array([[170.0, 65], [182, 80], [176, 77], [160, 52], [165, 58], [171, 66]])
    people = PointSet(X, np.array([1, 1, 1, 0, 0, 0]))
    note = advice(learned(fits.fit_kernel, people))
    assert note.remedies == {"Standardise": {"standardise": "on"}}
    for cure in ({"standardise": "on"}, {"gamma": 0.01}, {"kernel": "linear"}):
        assert advice(learned(fits.fit_kernel, people, **cure)) is None
