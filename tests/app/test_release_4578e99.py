"""What commit 4578e99 wrote still opens. tests/fixtures/4578e99/make.py made it there."""

import gzip
import json
import pickle
from pathlib import Path

import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone

import svmviz
from svmviz.core import scenes
from svmviz.decks import files
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.session import Session

FIXTURES = Path(__file__).parents[1] / "fixtures" / "4578e99"
PICKLES = pickle.loads(gzip.decompress((FIXTURES / "models.pickle.gz").read_bytes()))
SCENES, SETTINGS = (
    json.loads((FIXTURES / f"{name}.json").read_text()) for name in ("scenes", "settings")
)


def decisions(model, X):
    return getattr(model, "decision_function", model.predict)(X)


def as_json(scene):
    return json.loads(scenes.to_json(scene))


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("name", PICKLES)
def test_a_pickle_predicts_as_it_did_and_fits_again(name):
    case = PICKLES[name]
    model, X = pickle.loads(case["pickle"]), case["data"][0]
    for loaded in (model, pickle.loads(pickle.dumps(model))):
        assert_allclose(loaded.predict(X), case["predictions"], atol=1e-12)
        assert_allclose(decisions(loaded, X), case["decisions"], atol=1e-12)
    if "notebook" not in name:  # a pipeline's repr may hold an address
        assert repr(model) == case["repr"]
    again = clone(model).fit(*case["data"])
    assert_allclose(decisions(again, X), case["decisions"], 0, 2e-3)  # each may be off by `tol`
    if name in ("smo rbf", "smo formula"):
        assert model.kernel_ == again.kernel_


def test_every_estimator_is_among_the_pickles():
    kinds = {type(pickle.loads(case["pickle"])).__name__ for case in PICKLES.values()}
    signatures = json.loads((FIXTURES / "signatures.json").read_text())
    released = {name.removesuffix(".fit") for name in signatures if name.endswith(".fit")}
    assert released <= kinds & set(svmviz.__all__)


@pytest.mark.parametrize("name", SETTINGS)
def test_a_setting_takes_every_value_that_it_did(name):
    values = SETTINGS[name]
    if isinstance(values, dict):
        values = [values["unit"] * count for count in (0, values["longest"])]
    assert all(map(CATALOGUE.settings[name].allows, values))


@pytest.mark.parametrize("name", SCENES)
def test_a_link_and_a_file_open_with_their_points_and_settings(name):
    case = SCENES[name]
    written = json.loads(case["file"])
    from_file = scenes.from_json(case["file"].encode(), CATALOGUE)
    assert as_json(from_file) == as_json(scenes.from_link(case["link"], CATALOGUE)) == written
    session = Session()
    session.open_link(case["link"])
    shown = session.scene()
    assert shown.page == written["page"]
    assert [*shown.points.X.sum(axis=0), shown.points.label.sum()] == pytest.approx(case["sums"])
    assert as_json(shown)["settings"].items() >= written["settings"].items()


def test_a_deck_opens_from_its_file_and_its_link():
    from_file = files.from_toml((FIXTURES / "deck.toml").read_bytes(), CATALOGUE)
    from_link = files.from_link((FIXTURES / "deck.link").read_text().strip(), CATALOGUE)
    for deck in (from_file, from_link):
        first, second = deck.slides
        assert deck.title == {"en": "Released", "zh": "已发布"}
        assert first.text("question") == "Is it $\\frac{2}{\\|w\\|}$?\nIt's **wide**."
        assert first.texts["zh"]["task"] == "减小 C。"
        assert (first.controls, first.reveals, first.table) == (("C", "gamma"), {"C": 0.5}, False)
        assert (second.controls, second.table) == (None, True)
        assert first.scene.settings.keys() == SETTINGS.keys()
        for slide, name in ((first, "every setting"), (second, "compare")):
            assert as_json(slide.scene) == json.loads(SCENES[name]["file"])
