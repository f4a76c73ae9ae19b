import numpy as np
import pytest
from sklearn import config_context
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import SVC

from svmviz import RankSVM
from tests.solvers.naive import differences

RNG = np.random.RandomState(0)
X, QID = RNG.randn(40, 3), RNG.choice(["cats", "dogs"], 40)
GRADES = np.round(X @ [1, -1, 0] + RNG.randn(40))


@pytest.mark.parametrize("C", [0.01, 1, 10])
def test_it_matches_svc_on_the_explicit_pairs(C):
    pairs = differences(X, GRADES, QID)
    # With each pair given both ways round, the best b is 0 and every loss counts twice.
    reference = SVC(kernel="linear", C=C / 2, tol=1e-6)
    reference.fit(np.vstack([pairs, -pairs]), np.repeat([1, -1], len(pairs)))
    model = RankSVM(C, tol=1e-7).fit(X, GRADES, QID)
    assert model.coef_ == pytest.approx(reference.coef_[0], abs=5e-3)
    assert model.predict(X) == pytest.approx(X @ model.coef_)
    assert model.score(X, GRADES, QID) == (pairs @ model.coef_ > 0).mean()


def test_only_items_of_one_query_are_compared():
    X, grades = [[0], [1], [10], [11]], [3, 4, 1, 2]
    assert RankSVM().fit(X, grades, qid=[7, 7, 9, 9]).coef_ == pytest.approx([1], abs=0.01)
    assert RankSVM().fit(X, grades).coef_[0] < 0


def test_a_tie_in_score_is_not_the_right_order():
    assert RankSVM().fit([[0], [1]], [0, 1]).score([[0], [0], [1]], [0, 1, 2]) == 2 / 3


def test_it_says_when_its_steps_run_out():
    model = RankSVM(max_steps=2).fit(X, GRADES)
    assert (model.status_, model.n_iter_, model.trace_.w.shape) == ("step_limit", 2, (3, 3))


@pytest.mark.parametrize(
    ("grades", "qid", "cause"),
    [
        ([1, 1], None, "no query has two different grades"),
        ([1, 2], [1, 2], "no query has two different grades"),
        ([1, 2], [1], "qid needs one entry for each of 2 rows"),
        (["good", "bad"], None, "y must hold numbers"),
    ],
)
def test_data_without_pairs_is_refused(grades, qid, cause):
    with pytest.raises(ValueError, match=cause):
        RankSVM().fit([[0], [1]], grades, qid)


def queries_that_disagree_with_the_whole():
    """Within a query a larger x is better, and across queries it is worse."""
    qid, place = np.divmod(np.arange(48), 4)
    return (10.0 * qid + place)[:, None], place - 10 * qid, qid


@pytest.mark.parametrize("model", [RankSVM(), make_pipeline(MaxAbsScaler(), RankSVM())], ids=repr)
def test_cross_validation_scores_within_queries(model):
    X, grades, qid = queries_that_disagree_with_the_whole()
    with config_context(enable_metadata_routing=True):
        params = {"qid": qid, "groups": qid}
        assert (
            cross_val_score(model, X, grades, cv=GroupKFold(3), params=params).tolist() == [1] * 3
        )


def test_scoring_across_the_queries_of_the_fit_warns():
    X, grades, qid = queries_that_disagree_with_the_whole()
    with pytest.warns(UserWarning, match="enable_metadata_routing"):
        assert cross_val_score(RankSVM(), X, grades, cv=3, params={"qid": qid}).max() < 0.5
