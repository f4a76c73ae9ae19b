import numpy as np
import pytest

from svmviz.core.points import PointSet
from svmviz.core.recipes import generate
from svmviz.core.setting_kinds import Settings
from svmviz.core.tasks import RANKING
from svmviz.experiments.catalogue import PAGES
from svmviz.models.problem import CannotFit, pose
from svmviz.models.ranking import Items, fit_ranking


def fitted(points):
    return fit_ranking(pose(points, RANKING, Settings()), Settings())


def test_the_differences_are_the_pairs_within_each_query():
    rng = np.random.RandomState(0)
    X, grade, query = rng.randn(40, 2), rng.randint(5, size=40) * 1.0, rng.randint(4, size=40)
    better, worse = np.nonzero((grade[:, None] > grade) & (query[:, None] == query))
    expected = sorted(map(tuple, X[better] - X[worse]))
    items = Items(X, grade, query)
    assert sorted(map(tuple, items.differences(10**6))) == expected
    assert len(items.differences(25)) == 25
    assert set(map(tuple, items.differences(25))) <= set(expected)


def test_on_the_opening_example_the_order_improves_as_w_turns():
    fit = fitted(generate(PAGES["ranking"].example, RANKING))
    trace = fit.estimator.trace_
    assert trace.ordered[-1] / trace.pairs > max(0.98, trace.ordered[1] / trace.pairs + 0.05)
    assert fit.check().outcome == "agrees"


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_with_many_pairs_scikit_learn_gets_a_sample_and_the_verdict_says_so():
    found = fitted(generate({"shape": "graded", "size": 2000}, RANKING)).check()
    assert "20,000 of the 1,500,000 pairs" in found.verdict


def test_grades_that_never_meet_in_a_query_get_a_message():
    with pytest.raises(CannotFit, match="no query has two different grades"):
        fitted(PointSet(np.eye(2), np.array([0, 1]), np.array([0, 1])))
