"""Our data sets' names are shown in the visitor's language, and stored in English."""

from dataclasses import replace

import pytest

from svmviz import locale
from svmviz.core import names, recipes
from svmviz.core.tasks import TWO_CLASSES
from svmviz.experiments.catalogue import lessons
from svmviz.session import views
from tests.visits import apply, visit


@pytest.fixture(autouse=True)
def chinese(monkeypatch):
    monkeypatch.setattr(locale, "_current_language", lambda: "zh")


@pytest.mark.parametrize("shape", recipes.CLASSICS)
def test_every_name_of_a_classic_data_set_is_translated(shape):
    source = recipes.classic(shape)
    shown = names.translated_names([*map(str, [*source.feature_names, *source.target_names])])
    assert not any(name.isascii() for name in shown)
    assert len(set(shown)) == len(shown)


def test_the_storys_names_are_translated():
    sets = [lesson.scene.points for lesson in lessons()[0].values()]
    shown = {(one.features, one.classes) for one in map(names.translated, sets) if one.classes}
    assert (("浇水（杯/周）", "光照（小时/天）"), ("枯萎", "长得好")) in shown
    assert not any("wilted" in classes for _features, classes in shown)


def test_names_are_shown_translated_and_stored_as_they_were_after_a_stroke():
    session = visit("kernel_svm", "iris")
    apply(session, {"kind": "stroke", "to": [5, 3, 1, 0]})
    view = views.view(session)
    assert "recipe" not in view["scene"]["points"]
    assert view["task"]["names"] == ["山鸢尾", "变色鸢尾"]
    assert view["task"]["translations"][0] == ("sepal length (cm)", "花萼长度（厘米）")
    assert view["scene"]["points"]["classes"] == ["setosa", "versicolor"]
    assert TWO_CLASSES.exported(session.board.now.points)[0][1][0] == "setosa"


def test_a_visitors_own_names_stay():
    wine = recipes.generate({"shape": "wine"}, TWO_CLASSES)
    own = replace(wine, features=("alcohol", "Noise"), classes=("benign", "Close"))
    shown = names.translated(own)
    assert (shown.features, shown.classes) == (own.features, own.classes)
