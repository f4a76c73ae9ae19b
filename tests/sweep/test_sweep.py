"""Every page through all pairs of its settings' values, on its examples and on awkward points.

SVMVIZ_SWEEP_SEED picks other cases that cover the same pairs.
"""

import os
import random
import warnings
from itertools import combinations, product

import numpy as np
import pytest
from plotly.graph_objects import Figure

from svmviz import locale
from svmviz.core.points import PointSet
from svmviz.experiments.catalogue import EXPERIMENTS
from svmviz.figures import lab, margins, scores, words
from svmviz.models import budget, perceptron, repeats
from tests.node import needs_node, run_node
from tests.sweep.pairs import cover, values_of
from tests.sweep.surfaces import assert_stage_agrees, look
from tests.visits import scene_of, visit

pytestmark = pytest.mark.slow
SEED = int(os.environ.get("SVMVIZ_SWEEP_SEED", 0))
BLOBS = scene_of("soft_margin", {"shape": "overlapping", "size": 20}).points
AWKWARD = {
    "collinear": PointSet(np.outer(np.arange(12.0), [1, 2]), np.arange(12) % 3 // 2),
    "identical": PointSet(np.full((8, 2), 0.1), np.arange(8) % 2),
    "in both classes": PointSet(np.repeat(BLOBS.X[:6], 2, axis=0), np.arange(12) % 2),
    "two": PointSet(np.array([[0, 0], [2**0.5, 0]]), np.arange(2)),
    "tiny": PointSet(BLOBS.X * 1e-9, BLOBS.label),
    "huge": PointSet(BLOBS.X * 1e12, BLOBS.label),
    "prices": PointSet(BLOBS.X * [40, 5e4] + [150, 2e5], BLOBS.label, standardise=True),
    "one against all": PointSet(BLOBS.X, (np.arange(20) == 7).astype(np.intp)),
}
CROWD = PointSet(np.random.RandomState(0).randn(1001, 2), (np.arange(1001) == 500).astype(np.intp))
CHARTS_EVERY = 12  # cases. Plotly takes longer than all the rest
CHARTS = [
    (m, name) for m in (lab, margins, scores, words) for name in vars(m) if name.endswith("_figure")
]
BLANK = Figure()


def cases_of(page):
    example = scene_of(page.name).points
    offered = [
        s for s, _value in page.offered(example, {}) if s.name in {s.name for s in page.settings}
    ]
    data = [None] if page.body else [*page.declared[0].options, *AWKWARD]
    values = {"data": data, "language": list(locale.LANGUAGES)}
    values |= {setting.name: values_of(setting) for setting in offered}
    return cover(values, {s.name: s.needs for s in offered}, random.Random(SEED))


def session_of(page, data, **settings):
    if data in AWKWARD:
        points = AWKWARD[data]
        labels = points.label % page.task.labels
        return visit(
            page.name, PointSet(points.X, labels, standardise=points.standardise), **settings
        )
    recipe = data and {**page.declared[0].implied(data), "shape": data, "size": 24}
    return visit(
        page.name, recipe and {k: v for k, v in recipe.items() if k not in settings}, **settings
    )


@pytest.fixture(autouse=True)
def small_budgets(monkeypatch):
    """They reach the same outcomes sooner."""
    monkeypatch.setattr(budget, "MOST_STEPS", 300)
    monkeypatch.setattr(perceptron, "MOST_STEPS", 200)
    monkeypatch.setattr(repeats, "SEEDS", 2)
    monkeypatch.setattr(budget, "THEIR_STEPS", (2000, 2000))


@needs_node
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", [name for name, page in EXPERIMENTS.items() if not page.body])
def test_one_positive_against_a_thousand(name):
    """Too slow for every pair of settings, so each page meets it once."""
    points = PointSet(CROWD.X, CROWD.label % EXPERIMENTS[name].task.labels)
    view, check = look(visit(name, points), with_charts=False)
    assert_stage_agrees(run_node("readout.js", [view])[0], check)


@needs_node
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_surface_tells_the_same_truth(name, monkeypatch):
    page, seen, faults = EXPERIMENTS[name], [], []

    def trying(case, work, *arguments):
        monkeypatch.setattr(locale, "_current_language", lambda: case["language"])
        try:
            with warnings.catch_warnings(action="ignore"):
                return work(*arguments)
        except Exception as error:
            faults.append(f"{case}\n    {type(error).__name__}: {str(error)[:400]}")

    def first_look(case, with_charts):
        settings = {key: value for key, value in case.items() if key != "language"}
        with monkeypatch.context() as patch:
            for module, chart in [] if with_charts else CHARTS:
                patch.setattr(module, chart, lambda *given: BLANK)
            seen.append((case, *look(session_of(page, **settings), with_charts)))

    for number, case in enumerate(cases_of(page)):
        trying(case, first_look, case, number % CHARTS_EVERY == 0)
    stages = run_node("readout.js", [view for _case, view, _check in seen])
    for (case, _view, check), said in zip(seen, stages, strict=True):
        trying(case, assert_stage_agrees, said, check)
    assert not faults, f"{len(faults)} cases fail:\n" + "\n".join(faults)
    assert seen


def test_every_pair_in_view_is_covered():
    values = {"kernel": ["linear", "rbf", "poly"], "gamma": [1, 2], "C": [1, 2, 3], "fast": [0, 1]}
    cases = cover(values, {"gamma": {"kernel": ["rbf", "poly"]}}, random.Random(0))
    met = {pair for case in cases for pair in combinations(case.items(), 2)}
    for first, second in combinations(values, 2):
        for a, b in product(values[first], values[second]):
            hidden = (first, a, second) == ("kernel", "linear", "gamma")
            assert (((first, a), (second, b)) in met) != hidden
    assert len(cases) < 15
