import re
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.calibration import CalibratedClassifierCV
from sklearn.cluster import KMeans
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.ensemble import GradientBoostingClassifier, IsolationForest
from sklearn.frozen import FrozenEstimator
from sklearn.impute import SimpleImputer
from sklearn.linear_model import HuberRegressor, LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import FixedThresholdClassifier, GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC, LinearSVR, NuSVC, NuSVR, OneClassSVM
from sklearn.tree import DecisionTreeClassifier

import svmviz
from svmviz import (
    KernelPerceptron,
    KernelSVM,
    KernelSVR,
    LinearSVM,
    NuSVM,
    Perceptron,
    RankSVM,
    plot,
)
from svmviz.formulas.kernels import formula_kernel
from tests.solvers.naive import moons

pytestmark = pytest.mark.filterwarnings("error", "ignore::sklearn.exceptions.ConvergenceWarning")

X, Y = moons(60)
STAFF = pd.DataFrame({"age": 30 + 12 * X[:, 0], "pay": 70_000 + 50_000 * X[:, 1]})
THREE = np.digitize(X[:, 0], [0, 1])
LINE = np.linspace(0, 6, 40)[:, None]
WAVE = np.sin(LINE[:, 0]) + np.random.RandomState(0).normal(0, 0.2, 40)


def layers(figure):
    return {layer.name: layer for layer in figure.data}


def points_of(layer):
    return np.column_stack([layer.x, layer.y])


@pytest.mark.parametrize(
    "model",
    [
        KernelSVM(),
        LinearSVM(random_state=0),
        SVC(),
        LinearSVC(),
        LogisticRegression(),
        NuSVC(),
        SVC(kernel=rbf_kernel),
    ],
)
def test_the_field_the_lines_and_the_rings_are_the_models(model):
    drawn = layers(plot(model.fit(X, Y), X, Y))
    field = drawn["f"]
    assert field.z[5, 90] == pytest.approx(model.decision_function([[field.x[90], field.y[5]]])[0])
    for name, level in [("H: f = 0", 0), ("H1: f = +1", 1), ("H2: f = -1", -1)]:
        assert drawn[name].contours.start == drawn[name].contours.end == level
        assert drawn[name].line.dash == ("dash" if level else "solid")
        assert_array_equal(drawn[name].z, field.z)
    if hasattr(model, "support_"):
        assert_array_equal(points_of(drawn["support vectors"]), X[model.support_])
    else:
        inside = Y * model.decision_function(X) <= 1.01
        assert_array_equal(points_of(drawn["points with y·f ≤ 1"]), X[inside])


def test_classes_differ_in_colour_and_shape_on_axes_of_one_scale():
    labels = np.where(Y > 0, "yes", "no")
    figure = plot(Perceptron().fit(X, labels), X, labels)
    assert list(layers(figure)) == ["f", "H: f = 0", "yes (+1)", "no (-1)"]
    positive, negative = figure.data[2:]
    assert (positive.marker.color, positive.marker.symbol) == ("#2563eb", "circle")
    assert (negative.marker.color, negative.marker.symbol) == ("#ea7317", "diamond")
    assert_array_equal(points_of(positive), X[Y > 0])
    assert (figure.layout.yaxis.scaleanchor, figure.layout.yaxis.scaleratio) == ("x", 1)


def test_names_stay_text():
    table = pd.DataFrame(X, columns=["<b>age</b>", "$x$ & y"])
    labels = np.where(Y > 0, "z", '<a href="x">a</a>')
    figure = plot(SVC().fit(table, labels), table, labels)
    assert figure.layout.xaxis.title.text == "&lt;b&gt;age&lt;/b&gt;"
    assert figure.layout.yaxis.title.text == "&#36;x&#36; &amp; y"
    assert figure.data[-1].name == '&lt;a href="x"&gt;a&lt;/a&gt; (-1)'


@pytest.mark.parametrize("points", [[[1, 5], [3, 5]], [[1, 5], [1, 5]]])
def test_flat_data_still_gets_a_height(points):
    low, high = plot(KernelSVM().fit(points, [0, 1]), points, [0, 1]).layout.yaxis.range
    assert low < 4.5 < 5.5 < high


@pytest.mark.parametrize(
    "model",
    [Perceptron(max_steps=7), LinearSVM(random_state=0), KernelSVM(), KernelSVM("linear")],
)
def test_the_animation_runs_from_nothing_to_the_fitted_model(model):
    figure = plot(model.fit(X, Y), X, Y, animate=True)
    steps = [int(frame.name) for frame in figure.frames]
    assert (steps[0], steps[-1]) == (0, model.trace_.steps)
    assert len(set(steps)) == min(model.trace_.steps + 1, 40)
    assert [int(step.label) for step in figure.layout.sliders[0].steps] == steps
    assert figure.layout.updatemenus[0].buttons[0].label == "Play"
    assert not figure.frames[0].data[0].z.any()
    assert_allclose(figure.frames[-1].data[0].z, figure.data[0].z, atol=1e-5)


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda: plot(KernelSVM(), X, Y), "fitted model"),
        (lambda: plot(make_pipeline(StandardScaler(), SVC()), X, Y), "fitted model"),
        (lambda: plot(StandardScaler().fit(X), X, Y), "StandardScaler cannot"),
        (lambda: plot(SVC().fit(X, Y), X), "needs y"),
        (lambda: plot(SVC().fit(X, Y), X, X), "one target"),
        (lambda: plot(SVC().fit(X, Y), X[:, :1], Y), "2 columns"),
        (lambda: plot(SVC().fit(STAFF, Y), STAFF[["pay", "age"]], Y), "the columns"),
        (lambda: plot(SVC(kernel="precomputed").fit(X @ X.T, Y), X, Y), "given by name"),
        (lambda: plot(KernelSVM().fit(X, THREE), X, THREE, animate=True), "one or two classes"),
        (lambda: plot(SVC().fit(X[:, :1], Y), X, Y), "1 columns, and has 2"),
        (lambda: plot(SVC().fit(X, Y), X, Y[:9]), "a row for each of 9 labels"),
        (lambda: plot(SVC().fit(X, Y), X, 2 * Y), "not one of the model's classes"),
        (lambda: plot(SVC().fit(X, Y), X, Y, animate=True), "recorded steps"),
        (lambda: plot(KernelSVM(solver="fast").fit(X, Y), X, Y, animate=True), "recorded steps"),
        (lambda: plot(KernelSVM().fit(X, Y), X + 1, Y, animate=True), "was fitted to"),
        (lambda: plot(Perceptron().fit(X, Y), X[:9], Y[:9], animate=True), "was fitted to"),
    ],
)
def test_what_cannot_be_drawn_is_named(draw, cause):
    with pytest.raises(ValueError, match=cause):
        draw()


def scaled(model):
    return make_pipeline(StandardScaler(), model)


def grid_of(layer):
    return np.stack(np.meshgrid(layer.x, layer.y), axis=-1).reshape(-1, 2)


def test_unlike_ranges_get_a_scale_each():
    layout = plot(scaled(SVC()).fit(STAFF, Y), STAFF, Y).layout
    assert layout.yaxis.scaleanchor is None
    assert (
        5 < layout.xaxis.range[0] < STAFF.age.min() < STAFF.age.max() < layout.xaxis.range[1] < 70
    )


@pytest.mark.parametrize(
    ("model", "last"),
    [
        (scaled(KernelSVM()), lambda model: model[-1]),
        (scaled(make_pipeline("passthrough", PolynomialFeatures(), SVC())), lambda m: m[-1][-1]),
        (GridSearchCV(scaled(SVC()), {"svc__C": [1, 9]}), lambda m: m.best_estimator_[-1]),
        (
            make_pipeline(make_column_transformer((StandardScaler(), ["pay", "age"])), SVC()),
            lambda m: m[-1],
        ),
        (FrozenEstimator(scaled(SVC()).fit(STAFF, Y)), lambda model: model.estimator[-1]),
    ],
)
def test_a_wrapped_model_is_drawn_in_the_datas_units(model, last):
    drawn = layers(plot(model.fit(STAFF, Y), STAFF, Y))
    f = model.decision_function(pd.DataFrame(grid_of(drawn["f"]), columns=STAFF.columns))
    assert_allclose(drawn["H1: f = +1"].z.ravel(), f, atol=1e-5)
    assert_array_equal(points_of(drawn["support vectors"]), STAFF.iloc[last(model).support_])


def test_support_vectors_are_found_when_other_points_are_shown():
    model = scaled(SVC()).fit(X, Y)
    rings = layers(plot(model, X[:9] + 0.1, Y[:9]))["support vectors"]
    assert_allclose(points_of(rings), X[model[-1].support_])

    model = make_pipeline(PolynomialFeatures(), SVC()).fit(X, Y)
    rings = layers(plot(model, X[30:], Y[30:]))["support vectors"]
    assert_array_equal(points_of(rings), X[sorted(i for i in model[-1].support_ if i >= 30)])


def test_a_pipeline_may_fill_in_missing_values():
    holed = np.where(np.arange(120).reshape(60, 2) == 7, np.nan, X)
    figure = plot(make_pipeline(SimpleImputer(), SVC()).fit(holed, Y), holed, Y)
    assert np.isfinite([figure.layout.xaxis.range, figure.layout.yaxis.range]).all()


@pytest.mark.parametrize("model", [DecisionTreeClassifier(), CalibratedClassifierCV(SVC())])
def test_a_model_without_f_is_shaded_by_its_probability(model):
    drawn = layers(plot(model.fit(X, Y), X, Y))
    assert list(drawn) == ["P(1.0)", "P = ½", "1.0 (+1)", "-1.0 (-1)"]
    line = drawn["P = ½"]
    assert_array_equal(line.z.ravel() > line.contours.start, model.predict(grid_of(line)) > 0)


def test_boosting_has_no_margin():
    drawn = layers(plot(GradientBoostingClassifier(n_estimators=5).fit(X, Y), X, Y))
    assert list(drawn) == ["f", "H: f = 0", "1.0 (+1)", "-1.0 (-1)"]


def test_a_moved_threshold_moves_the_boundary():
    model = FixedThresholdClassifier(LogisticRegression(), threshold=0.9).fit(X, Y)
    regions = layers(plot(model, X, Y))["predicted class"]
    assert_array_equal(regions.z.ravel() == 0, model.predict(grid_of(regions)) > 0)


@pytest.mark.parametrize("model", [KernelSVM(), scaled(LinearSVC()), KMeans(3, random_state=0)])
def test_many_classes_get_a_region_a_colour_and_a_shape_each(model):
    drawn = layers(plot(model.fit(X, THREE), X, THREE))
    regions = drawn["predicted class"]
    assert (regions.z.ravel() != model.predict(grid_of(regions))).mean() < 1e-4
    assert len({drawn[name].marker.symbol for name in "012"}) == 3
    assert len({drawn[name].marker.color for name in "012"}) == 3
    assert ("support vectors" in drawn) == hasattr(model, "support_")


def test_anything_that_predicts_is_drawn_with_a_border_where_its_answer_changes():
    rule = SimpleNamespace(predict=lambda points: np.where(points[:, 0] > 1, "right", "left"))
    drawn = layers(plot(rule, X))
    assert_array_equal(points_of(drawn["right"]), X[X[:, 0] > 1])
    assert np.nanmax(abs(drawn["boundary"].x - 1)) < 0.01


@pytest.mark.parametrize("model", [OneClassSVM(nu=0.2), IsolationForest(n_estimators=5)])
def test_one_class_needs_no_labels_and_has_no_margin(model):
    drawn = layers(plot(model.fit(X), X))
    assert_array_equal(points_of(drawn["outliers"]), X[model.predict(X) < 0])
    assert "H1: f = +1" not in drawn
    assert ("support vectors" in drawn) == hasattr(model, "support_")


@pytest.mark.parametrize(
    "model", [KernelSVR(epsilon=0.2), scaled(SVR(epsilon=0.2)), LinearSVR(epsilon=0.2, C=0.1)]
)
def test_a_regression_has_its_tube(model):
    drawn = layers(plot(model.fit(LINE, WAVE), LINE, WAVE))
    curve = drawn["prediction"]
    assert_allclose(curve.y, model.predict(curve.x[:, None]))
    assert_allclose(drawn["tube: ε = 0.2"].y, np.r_[curve.y + 0.2, curve.y[::-1] - 0.2])


def test_the_tube_of_a_transformed_target_is_in_the_datas_units():
    price = pd.Series(500 + 100 * WAVE, name="<i>price")
    model = TransformedTargetRegressor(SVR(epsilon=0.3), transformer=StandardScaler())
    figure = plot(model.fit(LINE, price), LINE, price)
    tube, curve, rings, _points = figure.data
    assert_allclose(tube.y[: len(curve.y)] - curve.y, 0.3 * price.std(ddof=0))
    assert_array_equal(rings.y, price[model.regressor_.support_])
    assert figure.layout.yaxis.title.text == "&lt;i&gt;price"


def test_nu_svr_gets_the_tube_that_it_learned():
    model = NuSVR(nu=0.3, tol=1e-6).fit(LINE, WAVE)
    tube, curve, *_rest = plot(model, LINE, WAVE).data
    same = SVR(epsilon=tube.y[0] - curve.y[0], tol=1e-6).fit(LINE, WAVE)
    assert_allclose(same.predict(LINE), model.predict(LINE), atol=1e-4)


def test_a_regression_draws_no_tube_or_rings_that_it_does_not_have():
    assert list(layers(plot(HuberRegressor().fit(LINE, WAVE), LINE, WAVE))) == [
        "prediction",
        "points",
    ]
    assert "support vectors" not in layers(plot(SVR().fit(LINE, WAVE), LINE + 0.01, WAVE))


@pytest.mark.parametrize("model", [KernelSVR(), RankSVM()])
def test_a_number_predicted_from_two_features_is_a_field(model):
    drawn = layers(plot(model.fit(X, THREE), X, THREE))
    field = drawn["prediction"]
    assert_allclose(field.z.ravel(), model.predict(grid_of(field)), atol=1e-5)
    assert_array_equal(drawn["points"].marker.color, THREE)


@pytest.mark.parametrize("last", [KernelSVM(), LinearSVM(random_state=0), Perceptron(max_steps=9)])
def test_a_pipeline_is_animated_in_the_datas_units(last):
    figure = plot(scaled(last).fit(STAFF, Y), STAFF, Y, animate=True)
    assert_allclose(figure.frames[-1].data[0].z, figure.data[0].z, atol=1e-5)


def test_a_regression_is_animated():
    figure = plot(KernelSVR().fit(LINE, WAVE), LINE, WAVE, animate=True)
    assert np.ptp(figure.frames[0].data[1].y) == 0
    for last, fitted in zip(figure.frames[-1].data, figure.data[:3], strict=True):
        assert_allclose(points_of(last), points_of(fitted), atol=1e-9)


def test_a_pocket_is_animated_beside_the_latest_weights():
    model = Perceptron(rule="cyclic", max_steps=30).fit(X, Y)
    path, best = model.trace_.path(X, Y), model.trace_.mistakes.argmin()
    model.coef_, model.intercept_ = path[best, None, :2], path[best, 2:]
    fields = asdict(model.trace_) | {"best": best, "steps": 30, "path": model.trace_.path}
    model.trace_ = SimpleNamespace(**fields)
    figure = plot(model, X, Y, animate=True)
    field, _boundary, latest = figure.frames[-1].data
    assert_allclose(field.z, figure.data[0].z, atol=1e-5)
    assert_allclose(latest.z.ravel(), grid_of(latest) @ path[-1, :2] + path[-1, 2], atol=1e-5)


def test_every_example_in_the_manual_runs():
    page = (Path(__file__).parents[1] / "docs" / "plot.md").read_text(encoding="utf-8")
    names = {}
    exec("".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), names)
    assert names["figure"].frames


@pytest.mark.parametrize(
    "model",
    [
        NuSVM(nu=0.3),
        NuSVM(kernel="linear"),
        svmviz.OneClassSVM(nu=0.2),
        svmviz.OneClassSVM(kernel="linear"),
        KernelPerceptron("rbf"),
        KernelPerceptron(max_steps=31),
        KernelSVM(formula_kernel("(1 + x·z)^3")),
        KernelSVM(rbf_kernel),
        Perceptron(max_steps=50, fit_intercept=False),
    ],
)
def test_every_recorded_run_ends_at_its_fitted_model(model):
    figure = plot(scaled(model).fit(STAFF, Y), STAFF, Y, animate=True)
    assert_allclose(figure.frames[-1].data[0].z, figure.data[0].z, 1e-5, 1e-5)
    assert ("H1: f = +1" in layers(figure)) == isinstance(model, NuSVM | KernelSVM)
    assert ("support vectors" in layers(figure)) == hasattr(model, "support_")
