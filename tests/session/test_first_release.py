"""Links, settings and a lesson from commit 95b0931, with the fits that it gave."""

import json
from pathlib import Path

import pytest

from svmviz.core import scenes
from svmviz.decks.lessons import read_lessons
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.models.kernel import KernelModel
from svmviz.session import Session

FIXTURES = Path(__file__).parents[1] / "fixtures"
MODELS = {
    "compare": lambda lineup: [lineup.perceptron, lineup.sgd, lineup.smo],
    "kernel_lab": lambda models: list(models.values()),
    "tuning": lambda sweep: [sweep.chosen],
    "multiclass": lambda team: [
        m for duel, m in team.machines.items() if team.watched in (None, duel)
    ],
}


@pytest.mark.parametrize(
    "case", json.loads((FIXTURES / "fits-v1.json").read_text()), ids=lambda c: c["page"]
)
def test_a_link_gives_the_same_fit_and_so_does_sharing_it_again(case):
    link, fits = case["link"], []
    for _round in range(2):
        session = Session()
        session.open_link(link)
        models = MODELS.get(case["page"], lambda model: [model])(session.result().learned)
        for model, released in zip(models, case["fits"], strict=True):
            assert model.status == released["status"]
            if isinstance(model, KernelModel):
                assert_same_optimum(model, released)
            else:
                assert model.steps == released["steps"]
                assert model.f[:4] == pytest.approx(released["f"], rel=1e-6, abs=1e-6)
        fits.append([(model.steps, model.f.tolist()) for model in models])
        link = scenes.to_link(session.scene())
    assert fits[0] == fits[1]


def assert_same_optimum(model, released):
    """That commit left SMO's ties to rounding, so it took one of many ways to the optimum."""
    tol = model.estimator.tol
    assert bool(model.steps) == bool(released["steps"])
    assert model.f[:4] == pytest.approx(released["f"], abs=2 * tol)  # each may be off by `tol`
    assert model.primal(model) == pytest.approx(model.dual(model), rel=2 * tol)


@pytest.mark.parametrize("page", CATALOGUE.tasks)
def test_a_scene_may_hold_any_released_setting_and_keeps_it(page):
    released = json.loads((FIXTURES / "settings-v1.json").read_text())
    points = {"x1": [0, 1], "x2": [0, 1], "label": [0, 0]}
    document = {"version": 1, "page": page, "settings": released, "points": points}
    session = Session()
    session.open(scenes.from_document(document, CATALOGUE))
    assert session.scene().settings.keys() >= released.keys()


def test_a_lesson_file_opens():
    lessons, faults = read_lessons(CATALOGUE, FIXTURES)
    assert faults == []
    assert lessons["lesson-v1"].text("task") == "Lower C from 1000 to 1, and watch the margin."
    assert lessons["lesson-v1"].scene.settings == {"kernel": "linear", "C": 1000}
