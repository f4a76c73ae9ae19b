from dataclasses import replace

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmviz.core.recipes import generate
from svmviz.core.tasks import TWO_CLASSES
from svmviz.experiments.catalogue import PAGES
from svmviz.experiments.tuning import subject
from svmviz.models.evaluation import trial_of
from svmviz.models.problem import CannotFit
from tests.visits import learned, visit


def posed(points):
    return visit("tuning", points).result().problem


def folds(result):
    return trial_of(subject(result).data, glance=True).folds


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
    result = visit("tuning", replace(points, X=points.X * [1, 1000])).result()
    ours = result.experiment.map(result, True)
    search = GridSearchCV(
        make_pipeline(StandardScaler(), SVC()),
        {"svc__C": ours["C"], "svc__gamma": ours["gamma"]},
        cv=[(fold.train, fold.scored) for fold in folds(result)],
    ).fit(result.problem.points.X, points.label)
    theirs = search.cv_results_["mean_test_score"].reshape(len(ours["C"]), -1).T
    accuracy, best = np.array(ours["accuracy"]), ours["best"]
    # At a tiny C, f is within the solvers' tolerance of 0 everywhere, and its sign is anyone's.
    assert accuracy[:, 2:] == pytest.approx(theirs[:, 2:], abs=0.02)
    assert accuracy.max() == pytest.approx(search.best_score_)
    assert (
        accuracy[ours["gamma"].index(best["gamma"]), ours["C"].index(best["C"])] == accuracy.max()
    )


def test_no_fold_learns_from_its_own_points_or_the_held_out_ones():
    parts = folds(visit("tuning").result())
    assert sorted(np.concatenate([part.scored for part in parts])) == EXAMPLE.train.tolist()
    for part in parts:
        assert sorted([*part.train, *part.scored]) == EXAMPLE.train.tolist()
        assert part.arrays()[0].mean(axis=0) == pytest.approx([0, 0])


def test_too_few_points_for_folds_get_a_message():
    with pytest.raises(CannotFit, match="two training points of each class"):
        folds(visit("tuning", "li_hang").result())
