"""`plot` beyond two features, and beyond eight classes."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_matrix
from scipy.spatial.distance import pdist
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.ensemble import GradientBoostingClassifier, HistGradientBoostingClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC, NuSVC, OneClassSVM
from sklearn.tree import DecisionTreeClassifier

import svmviz
from svmviz import KernelPerceptron, KernelSVM, LinearSVM, NuSVM, Perceptron, plot
from tests.estimators.test_strings import TRAIN, letters
from tests.estimators.test_strings import Y as WORD_LABELS

pytestmark = pytest.mark.filterwarnings("error", "ignore::sklearn.exceptions.ConvergenceWarning")

IRIS, SPECIES = load_iris(return_X_y=True)
X, Y = IRIS[50:], SPECIES[50:] - 1
TABLE = pd.DataFrame(X, columns=list("abcd"), index=range(500, 600))
STREET = {"H: f = 0": 0, "H1: f = +1": 1, "H2: f = -1": -1}


def shown(figure):
    return [layer for layer in figure.data if layer.visible]


def lines(figure):
    return {layer.name: layer.y[0] for layer in shown(figure) if layer.mode == "lines"}


def places(figure, y):
    """Each row's place, from the last two layers."""
    found = np.zeros((len(y), 2))
    for layer, label in zip(shown(figure)[-2:], np.unique(y)[::-1], strict=True):
        found[y == label] = np.column_stack([layer.x, layer.y])
    return found


def rings(figure):
    (layer,) = (layer for layer in shown(figure) if layer.name == "support vectors")
    return np.column_stack([layer.x, layer.y])


@pytest.mark.parametrize("data", [X, TABLE, X.tolist(), csr_matrix(X)], ids=lambda d: type(d))
@pytest.mark.parametrize(
    "model",
    [
        KernelSVM(),
        KernelSVM("linear"),
        NuSVM(),
        LinearSVM(random_state=0),
        SVC(),
        SVC(kernel="linear"),
        SVC(kernel="poly"),
        SVC(kernel="sigmoid"),
        SVC(kernel=rbf_kernel),
        NuSVC(),
        LinearSVC(),
        LogisticRegression(),
        make_pipeline(StandardScaler(with_mean=False), SVC()),
        GridSearchCV(make_pipeline(StandardScaler(with_mean=False), KernelSVM()), {}, cv=2),
    ],
    ids=lambda model: type(model).__name__,
)
@pytest.mark.parametrize("trained", [slice(None), slice(None, None, 2)], ids=["seen", "unseen"])
def test_each_point_is_at_its_f(model, data, trained):
    figure = plot(model.fit(data[trained], Y[trained]), data, Y)
    assert lines(figure) == STREET
    assert_allclose(places(figure, Y)[:, 1], model.decision_function(data), atol=1e-8)
    if hasattr(model, "support_"):
        assert_allclose(rings(figure), places(figure, Y)[trained][model.support_], atol=1e-7)


def test_a_linear_view_is_a_projection_at_one_scale():
    flat = X[:, 2:] @ np.array([[0.6, 0.8, 0], [0, 0, 1]])  # a plane within three dimensions
    model = SVC(kernel="linear").fit(flat, Y)
    figure = plot(model, flat, Y)
    assert_allclose(pdist(places(figure, Y)), np.linalg.norm(model.coef_) * pdist(flat), atol=1e-8)
    figure = plot(model.fit(X, Y), X, Y)
    assert (figure.layout.yaxis.scaleanchor, figure.layout.yaxis.scaleratio) == ("x", 1)


@pytest.mark.parametrize("model", [KernelSVM(C=10, tol=1e-8), SVC(C=10, tol=1e-8)])
@pytest.mark.parametrize("pair", [*combinations(range(3), 2)])
def test_a_pair_of_many_classes_is_the_machine_of_those_two(model, pair):
    rows = np.isin(SPECIES, pair)
    alone = SVC(C=10, gamma=0.5, tol=1e-8).fit(IRIS[rows], SPECIES[rows])
    expected = plot(alone, IRIS[rows], SPECIES[rows])
    figure = plot(model.set_params(gamma=0.5).fit(IRIS, SPECIES), IRIS, SPECIES, pair=pair[::-1])
    assert_allclose(places(figure, SPECIES[rows]), places(expected, SPECIES[rows]), atol=1e-3)
    assert len(rings(figure)) == len(alone.support_)
    assert not figure.layout.updatemenus


def test_the_menu_shows_each_pair_as_the_argument_does():
    names = np.array(["a", "b", "<c>"])[SPECIES]
    model = SVC(kernel="linear").fit(IRIS, names)
    figure = plot(model, IRIS, names)
    buttons = figure.layout.updatemenus[0].buttons
    assert [one.label for one in buttons][1:] == ["&lt;c&gt; against b", "a against b"]
    chosen = [
        layer for layer, on in zip(figure.data, buttons[2].args[0]["visible"], strict=True) if on
    ]
    alone = plot(model, IRIS, names, pair=("a", "b"))
    assert [layer.update(visible=True) for layer in chosen] == list(alone.data)
    assert tuple(buttons[2].args[1]["yaxis.range"]) == alone.layout.yaxis.range


def test_too_many_pairs_for_a_menu_say_how_to_choose():
    y = np.arange(150) % 11
    figure = plot(SVC().fit(IRIS, y), IRIS, y)
    assert "One of 55 pairs" in figure.layout.annotations[0].text


@pytest.mark.parametrize("model", [LinearSVC(), KernelPerceptron("rbf")])
def test_one_against_the_rest_has_no_street_between_a_pair(model):
    figure = plot(model.fit(IRIS, SPECIES), IRIS, SPECIES, pair=(1, 2))
    assert lines(figure) == {"equal scores": 0}
    assert_allclose(places(figure, Y)[:, 1], np.diff(model.decision_function(X))[:, 1], atol=1e-9)


@pytest.mark.parametrize(
    ("model", "levels", "across"),
    [
        (Perceptron(), {"H: f = 0": 0}, "perpendicular"),
        (KernelPerceptron("rbf"), {"H: f = 0": 0}, "feature space"),
        (GradientBoostingClassifier(n_estimators=5), {"H: f = 0": 0}, "principal"),
        (DecisionTreeClassifier(), {"P = ½": 0.5}, "principal"),
        (FixedThresholdClassifier(SVC(), threshold=1.0), {"f = 0": 0}, "principal"),
        (OneClassSVM(), {"H: f = 0": 0}, "feature space"),
        (svmviz.OneClassSVM(kernel="linear"), {"H: f = 0": 0}, "perpendicular"),
        (SVC(kernel="sigmoid", gamma=0.01), STREET, "principal"),
    ],
)
def test_only_what_a_model_has_is_drawn(model, levels, across):
    figure = plot(model.fit(X, Y), X, Y)
    assert lines(figure) == levels
    assert across in figure.layout.xaxis.title.text


MIXED = pd.DataFrame({"size": X[:, 2], "kind": np.where(X[:, 3] > 1.7, "wide", "slim")})
ENCODER = make_column_transformer((OneHotEncoder(), ["kind"]), remainder=StandardScaler())
HOLES = np.where(np.eye(100, 4), np.nan, X)


@pytest.mark.parametrize(
    ("model", "data", "y"),
    [
        (make_pipeline(ENCODER, SVC()), MIXED, Y),
        (make_pipeline(TfidfVectorizer(analyzer="char"), LinearSVC()), TRAIN, WORD_LABELS),
        (make_pipeline(TfidfVectorizer(analyzer="char"), KernelSVM()), TRAIN, WORD_LABELS),
        (KernelSVM(letters), TRAIN, WORD_LABELS),
        (SVC(kernel=letters), TRAIN, WORD_LABELS),
        (HistGradientBoostingClassifier(max_iter=3), HOLES, Y),
    ],
)
@pytest.mark.parametrize("start", [0, 5])
def test_points_need_not_be_numbers(model, data, y, start):
    figure = plot(model.fit(data, y), data[start:], y[start:])
    f = model.decision_function(data[start:])
    assert_allclose(places(figure, y[start:])[:, 1], f, atol=1e-9)


def test_one_feature_is_drawn_across_and_a_point_names_its_row():
    model = SVC().fit(TABLE[["c"]], Y)
    figure = plot(model, TABLE[["c"]], Y)
    assert_allclose(places(figure, Y), np.c_[TABLE.c, model.decision_function(TABLE[["c"]])])
    assert set(rings(figure)[:, 0]) == set(model.support_vectors_[:, 0])
    assert (figure.layout.xaxis.title.text, figure.data[-1].text[0]) == ("c", "500")


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: plot(SVR().fit(X, Y), X, Y), "regression on one or two features.* has 4"),
        (lambda: plot(SVC().fit(X, Y), X), "needs y"),
        (lambda: plot(SVC().fit(X, Y), X[:, :3], Y), "4 columns, and has 3"),
        (lambda: plot(SVC().fit(X, Y), X[0], Y), "not a table"),
        (lambda: plot(SVC().fit(X, Y), X[:0], Y[:0]), "has none"),
        (lambda: plot(SVC(kernel="linear").fit(X, Y), HOLES, Y), "NaN"),
        (lambda: plot(KernelSVM().fit(IRIS, SPECIES), HOLES, Y), "NaN"),
        (lambda: plot(KernelSVM().fit(X, Y), X, Y, animate=True), "needs two features"),
        (lambda: plot(SVC().fit(X, Y), X, Y, pair=(0, 7)), "two different classes"),
        (lambda: plot(SVC().fit(X, Y), X, Y, pair=1), "two different classes"),
        (lambda: plot(SVC().fit(IRIS, SPECIES), IRIS[:9], SPECIES[:9], pair=(1, 2)), "no point"),
        (lambda: plot(SVC().fit(X[:, :2], Y), X[:, :2], Y, pair=(0, 1)), "margin view"),
    ],
)
def test_what_cannot_be_drawn_is_named(draw, cause):
    with pytest.raises(ValueError, match=cause):
        draw()


@pytest.mark.parametrize("classes", [9, 17, 70])
def test_no_two_classes_share_a_colour(classes):
    y = np.arange(2 * classes) // 2
    ring = np.column_stack([np.cos(2 * np.pi * y / classes), np.sin(2 * np.pi * y / classes)])
    figure = plot(DecisionTreeClassifier().fit(ring, y), ring, y)
    assert len({layer.marker.color for layer in figure.data[-classes:]}) == classes
    assert len({colour for _at, colour in figure.data[0].colorscale}) == classes


def test_a_regression_on_strings_is_refused_in_words():
    model = SVR(kernel=letters).fit(TRAIN, WORD_LABELS)
    with pytest.raises(ValueError, match="not rows of numbers"):
        plot(model, TRAIN, WORD_LABELS)
