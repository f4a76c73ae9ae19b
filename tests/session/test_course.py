"""The pages' further topics, against scikit-learn or a textbook."""

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

from svmviz.experiments.panels.homework import BY_HAND
from svmviz.session import views
from tests.visits import learned, visit


@pytest.mark.parametrize(
    ("page", "shape", "settings"),
    [
        ("kernel_svm", "circles", {"kernel": "formula", "formula": "(1 + x·z)**2"}),
        ("kernel_svm", "xor", {"kernel": "features"}),
        ("kernel_svm", "imbalanced", {"balanced": True}),
        ("kernel_svm", "imbalanced", {"weight": 7, "kernel": "linear"}),
        ("kernel_svm", "moons", {"margin_by": "nu", "nu": 0.3}),
        *(("soft_margin", "overlapping", {"loss": x}) for x in ("squared_hinge", "log_loss")),
        ("one_class", "loop", {}),
    ],
    ids=str,
)
def test_scikit_learn_agrees(page, shape, settings):
    assert views.afterword(visit(page, shape, **settings))["verdict"]["outcome"] == "agrees"


@pytest.mark.parametrize(
    ("formula", "cause"),
    [("x1 +* z1", "5"), ("x1", "symmetric"), ("dist(x, z)", "eigenvalue"), ("log(x)", "log")],
)
def test_a_faulty_formula_is_explained(formula, cause):
    advice = visit("kernel_svm", kernel="formula", formula=formula).result().show.advice
    assert cause in advice.text


def test_xor_is_worked_out_in_fractions():
    result = visit("kernel_svm", "xor_corners", kernel="formula", hard_margin=True).result()
    assert repr(list(BY_HAND.blocks(result))).count("'1/8'") == 4


def test_the_dual_perceptron_ends_where_li_hang_does():
    ours = learned("perceptron", "li_hang", perceptron_form="dual").estimator
    assert (ours.alpha_.tolist(), ours.intercept_.tolist()) == ([2, 0, 5], [-3])


def test_an_infeasible_nu_gets_the_largest_feasible_one():
    show = visit("kernel_svm", "imbalanced", margin_by="nu", nu=0.9).result().show
    assert show.model.estimator.nu == pytest.approx(0.2, abs=0.01)
    assert "only up to 0.2" in show.advice.text


def test_leaving_out_only_support_vectors_finds_every_miss():
    model = learned("kernel_svm", "overlapping", leave_one_out=True)
    X, y = model.problem.training
    guesses = cross_val_predict(SVC(gamma=0.5), X, y, cv=LeaveOneOut())
    assert model.studies.missed == np.flatnonzero(guesses != y).tolist() != []


def test_the_probabilities_are_scikit_learns():
    model = learned("kernel_svm", "overlapping", probabilities=True)
    (X, y), (A, B) = model.problem.training, model.studies.platt
    theirs = CalibratedClassifierCV(SVC(gamma=0.5), ensemble=False).fit(X, y).predict_proba(X)
    assert 1 / (1 + np.exp(A * model.f + B)) == pytest.approx(theirs[:, 1], abs=0.005)


def test_kernel_ridge_needs_every_point_and_the_tube_a_few():
    model = learned("regression", ridge=True)
    assert np.count_nonzero(model.studies.ridge[0]) == len(model.coef)
    assert np.count_nonzero(model.coef) < len(model.coef) / 2


@pytest.mark.parametrize("page", ["perceptron", "soft_margin", "kernel_svm"])
def test_a_students_turn_sends_nothing_of_the_outcome(page):
    session = visit(page, turn=True, probabilities=True)
    view = views.view(session)
    (run,) = view["fit"]["runs"]
    assert (run["steps"], run["status"], view["follow"]) == (0, "", None)
    assert not any(run.get(part) for part in ("bound", "lowest", "optimum", "platt"))
    assert views.afterword(session)["verdict"] is None
