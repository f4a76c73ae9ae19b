"""Compare's repeats over many seeds."""

import contextlib
import io
import re

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.core.recipes import generate
from svmviz.core.tasks import TWO_CLASSES
from svmviz.experiments import compare
from svmviz.exports.script import script
from svmviz.models import budget, repeats
from svmviz.solvers.running.work import allowing
from tests.visits import learned, scene_of

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def test_the_opening_example_reaches_every_seed_and_the_sentence_is_the_count():
    lineup = learned("compare", many_seeds=True)
    found = lineup.repeats
    assert found.seeds == list(range(20))
    assert len(found.mistakes) == 6
    svm, perceptron = found.mistakes["SMO"], found.mistakes["Perceptron"]
    counts = sum(svm < perceptron), sum(svm == perceptron), sum(svm > perceptron)
    standings = compare.view(lineup).standings
    assert "on {} of 20 seeds, tied on {} and lost on {}.".format(*counts) in standings["headline"]
    assert "budget" not in " ".join(standings["caveats"])
    assert dict(standings["rows"])["Perceptron"] == f"{perceptron.mean() / found.tested:.1%}"


@pytest.fixture
def few(monkeypatch):
    monkeypatch.setattr(repeats, "SEEDS", 3)


def test_each_seed_is_tested_on_fresh_points_as_scikit_learn_would_be(few):
    recipe = {"shape": "overlapping", "seed": 9998}
    found = learned("compare", recipe, many_seeds=True).repeats
    assert found.seeds == [9998, 9999, 0]
    for seed, mistakes in zip(found.seeds, found.mistakes["SMO"], strict=True):
        own = generate(recipe | {"seed": seed}, TWO_CLASSES)
        problem = repeats.drawn(recipe, seed, 0, False)
        X, label = problem.X[problem.test], problem.points.label[problem.test]
        assert np.array_equal(problem.training[0], own.X)
        assert not {*map(tuple, X)} & {*map(tuple, own.X)}
        theirs = SVC(kernel="linear").fit(own.X, own.label)
        assert abs(mistakes - sum(theirs.predict(X) != label)) <= 1


def test_a_real_data_set_is_split_anew_and_scaled_on_its_training_rows():
    recipe = scene_of("compare", {"shape": "iris", "negative": 1, "positive": 2}).points.recipe
    first, second = (repeats.drawn(recipe, seed, 0, True) for seed in (0, 1))
    assert (len(first.train), len(first.test)) == (70, 30)
    assert not np.array_equal(first.points.X[first.test], second.points.X[second.test])
    assert np.allclose(first.training[0].mean(axis=0), 0)


@pytest.mark.parametrize("points", ["li_hang", scene_of("compare").points.rows(np.arange(30))])
def test_points_without_a_seed_say_so(points):
    lineup = learned("compare", points, many_seeds=True)
    assert lineup.repeats is None
    assert "no seed" in lineup.note


@pytest.mark.parametrize(("whole", "said"), [(3e8, "after [1-9] of 20"), (5e7, "before one seed")])
def test_the_budget_ends_the_repeats_and_the_page_says_where(monkeypatch, whole, said):
    monkeypatch.setattr(budget, "WHOLE", whole)
    with allowing(np.inf) as work:
        show = compare.view(learned("compare", many_seeds=True))
    assert re.search(said, show.standings["caveats"][-1] if show.standings else show.note)
    assert work.spent < whole


@pytest.mark.parametrize("shape", ["unequal", "wine"])
def test_the_script_prints_the_same_errors(few, shape):
    lineup = learned("compare", shape, many_seeds=True, test_share=0.2, compare_kernel="rbf")
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(script(lineup.smo), {})
    said = re.findall(r"Mean test error of \w+: (.*)%", printed.getvalue())
    found = lineup.repeats
    expected = [100 * each.mean() / found.tested for each in found.mistakes.values()]
    assert list(map(float, said)) == pytest.approx(expected, abs=0.051)


def test_a_perceptron_that_did_not_converge_is_named_beside_the_wins(few):
    def caveats(shape):
        return " ".join(
            compare.view(learned("compare", shape, many_seeds=True)).standings["caveats"]
        )

    assert "did not converge on 3 of them. It is tested where its run ends" in caveats("moons")
    assert "converge" not in caveats("separable")
