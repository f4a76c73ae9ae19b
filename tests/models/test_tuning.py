from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmviz import KernelSVM
from svmviz.core.recipes import generate
from svmviz.core.tasks import TWO_CLASSES
from svmviz.experiments.catalogue import PAGES
from svmviz.models import tuning
from svmviz.models.problem import CannotFit
from tests.visits import learned, visit


def posed(points):
    return visit("tuning", points).result().problem


EXAMPLE = posed(generate(PAGES["tuning"].example, TWO_CLASSES))


def test_as_c_grows_the_margin_narrows_and_the_test_error_falls_and_rises():
    found = learned("tuning", C=3)
    assert found.chosen.C == 3
    margins = np.array([fit.margin for fit in found.models])
    assert (np.diff(margins) < 1e-3 * margins[1:]).all()
    first, *middle, last = found.models
    assert len(last.estimator.support_) < len(first.estimator.support_) / 2
    best = max(fit.accuracy(EXAMPLE.test) for fit in middle)
    assert best > max(fit.accuracy(EXAMPLE.test) for fit in (first, last)) + 0.05


def test_the_grid_is_scikit_learns_with_a_scaler_in_the_pipeline():
    points = generate({"shape": "moons", "noise": 0.6, "size": 80}, TWO_CLASSES)
    parts = tuning.folds(posed(replace(points, X=points.X * [1, 1000])))
    ours = tuning.search_grid(KernelSVM(gamma=1.0, solver="fast").fit(*EXAMPLE.training), parts)
    search = GridSearchCV(
        make_pipeline(StandardScaler(), SVC()),
        {"svc__C": tuning.GRID_C, "svc__gamma": tuning.GRID_GAMMA},
        cv=[(part.train, part.test) for part in parts],
    ).fit(parts[0].points.X, parts[0].points.label)
    theirs = search.cv_results_["mean_test_score"].reshape(len(tuning.GRID_C), -1).T
    # At a tiny C, f is within the solvers' tolerance of 0 everywhere, and its sign is anyone's.
    assert ours.accuracy[:, 2:] == pytest.approx(theirs[:, 2:], abs=0.02)
    assert ours.accuracy.max() == pytest.approx(search.best_score_)
    C, gamma = ours.best
    assert ours.accuracy[ours.gammas.index(gamma), tuning.GRID_C.index(C)] == ours.accuracy.max()


def test_no_fold_learns_from_its_own_points_or_the_held_out_ones():
    parts = tuning.folds(EXAMPLE)
    assert np.array_equal(parts[0].points.X, EXAMPLE.points.X[EXAMPLE.train])
    assert sorted(np.concatenate([part.test for part in parts])) == list(range(len(EXAMPLE.train)))
    for part in parts:
        assert part.scaler.mean == pytest.approx(part.points.X[part.train].mean(axis=0))


def test_too_few_points_for_folds_get_a_message():
    with pytest.raises(CannotFit, match="two training points of each class"):
        tuning.folds(posed(generate({"shape": "li_hang"}, TWO_CLASSES)))
