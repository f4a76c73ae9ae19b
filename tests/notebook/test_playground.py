"""The widget's Python side, driven by the messages that its stage would send."""

import json
import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn import clone
from sklearn.datasets import make_blobs, make_moons

from svmviz import DataError, KernelSVM, playground, plot
from svmviz.experiments.catalogue import EXPERIMENTS

pytestmark = pytest.mark.filterwarnings("error")
PLOTTED = [name for name, page in EXPERIMENTS.items() if not page.body]
X, Y = make_moons(60, noise=0.2, random_state=0)
PEOPLE = pd.DataFrame(X * [10, 30_000] + [40, 60_000], columns=["age", "pay"])
PETS = np.array(["cat", "dog"])[Y]


def send(widget, **change):
    view = json.loads(widget._stage_view)
    change |= {"at": view["at"], "number": view["acknowledged"] + 1}
    widget._handle_custom_msg({"session": view["session"], "changes": [change]}, [])
    return json.loads(widget._stage_view)


def draw(widget, x1, x2, pen):
    return send(widget, kind="stroke", to=[x1, x2, pen, 0])


def test_it_opens_empty_and_has_a_model_once_two_classes_are_drawn():
    widget = playground(kernel="linear", C=np.float64(10))
    assert (widget.X.shape, widget.y.shape, widget.model) == ((0, 2), (0,), None)
    draw(widget, 1, 1, 1)
    assert widget.model is None
    draw(widget, -1, -1, 0)
    assert (widget.X.tolist(), widget.y.tolist()) == ([[1, 1], [-1, -1]], [1, -1])
    assert isinstance(widget.model, KernelSVM)
    np.testing.assert_allclose(np.ravel(widget.model.coef_), [0.5, 0.5])
    send(widget, kind="set", values={"C": 0.1})
    assert widget.model.C == 0.1


@pytest.mark.parametrize("page", PLOTTED)
def test_every_page_opens_empty_and_on_an_example(page):
    assert (len(playground(page=page).X) == 0) == (page != "home")
    widget = playground(page=page, shape=EXPERIMENTS[page].example["shape"], size=30)
    assert len(pickle.loads(pickle.dumps(widget.model)).predict(widget.X)) == 30
    actions = send(widget, kind="undo")["actions"]
    assert "go" not in [action["change"]["kind"] for action in actions if "change" in action]


@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("kernel_svm", {"test_share": 0.25}),
        ("kernel_svm", {"support_only": True}),
        ("kernel_svm", {"standardise": "off"}),
        ("home", {"hard_margin": False}),
        ("perceptron", {"rule": "random"}),
        ("kernel_svm", {"weight": 5, "standardise": "off"}),
        ("kernel_svm", {"margin_by": "nu", "kernel": "formula"}),
        ("perceptron", {"start_w1": 3, "start_b": -1}),
        ("perceptron", {"perceptron_form": "dual", "perceptron_kernel": "rbf"}),
        ("soft_margin", {"weight": 5}),
        ("compare", {}),
        ("tuning", {}),
        ("kernel_lab", {"lift": "saddle"}),
    ],
)
def test_the_model_is_the_pages_in_the_datas_own_units_and_labels(page, settings):
    widget = playground(PEOPLE, PETS, page=page, **settings)
    shown = widget._session.result().show.model.f
    np.testing.assert_allclose(widget.model.decision_function(widget.X), shown, atol=1e-8)
    assert widget.model.predict(PEOPLE).tolist() == np.where(shown > 0, "dog", "cat").tolist()
    assert plot(widget.model, widget.X, widget.y).data


def test_a_weighted_model_can_be_fitted_again_to_the_same_labels():
    model = playground(X, PETS, weight=5).model
    again = clone(model).fit(X, PETS)
    np.testing.assert_allclose(again.decision_function(X), model.decision_function(X))


def test_one_class_has_no_labels():
    widget = playground(PEOPLE, page="one_class")
    assert widget.y is None
    shown = widget._session.result().show.model.f
    np.testing.assert_allclose(widget.model.decision_function(widget.X), shown, atol=1e-8)


def test_of_five_kernels_the_model_is_the_rbf_one():
    assert playground(X, Y, page="kernel_lab", experiment="kernels").model.kernel == "rbf"


@pytest.mark.parametrize("strategy", ["one", "rest"])
def test_many_classes_vote_as_on_the_page_and_a_new_class_gets_a_new_number(strategy):
    points, blob = make_blobs(90, centers=3, cluster_std=2.5, random_state=1)
    widget = playground(100 * points, 10 * blob, page="multiclass", strategy=strategy)
    assert draw(widget, 900, 900, 3)["task"]["names"][:4] == ["0", "10", "20", "21"]
    assert widget.y.tolist() == [*(10 * blob), 21]
    team = widget._session.result().learned
    voted = np.array([0, 10, 20, 21])[team.predict(team.problem.X)]
    assert widget.model.predict(widget.X).tolist() == voted.tolist()


def test_regression_predicts_in_the_targets_units():
    widget = playground(PEOPLE["age"], PEOPLE["pay"], page="regression", test_share=0.2)
    assert draw(widget, 50, 70_000, 0)["scene"]["points"]["features"] == ["age", "pay"]
    assert (widget.X["age"].iloc[-1], widget.y[-1]) == (50, 70_000)
    result = widget._session.result()
    shown = result.problem.in_target_units(result.show.model.f, shift=True)
    np.testing.assert_allclose(widget.model.predict(widget.X), shown, rtol=1e-3)


def test_ranking_keeps_its_grades():
    grades = np.array([1.5, 3, 10])[np.digitize(X[:, 0], [0, 1])]
    widget = playground(PEOPLE, grades, page="ranking")
    assert widget.y.tolist() == grades.tolist()
    assert widget.model.score(widget.X, widget.y) > 0.95


@pytest.mark.parametrize(
    "labels", [(0, 1), (-1, 1), (False, True), (2.0, 7.0), ("cat", "dog"), ("-", "+")], ids=str
)
def test_drawn_points_get_the_users_labels(labels):
    widget = playground(X, pd.Series(np.array(labels)[Y], dtype="category"), C=100)
    draw(widget, 1, -0.5, 1)
    assert widget.y.dtype == np.array(labels).dtype
    assert widget.y.tolist() == [*np.array(labels)[Y], labels[1]]
    assert widget.model.score(widget.X, widget.y) > 0.9
    assert widget.model.classes_.tolist() == list(labels)
    assert plot(widget.model, widget.X, widget.y).data


@pytest.mark.parametrize(("given", "both"), [(0, {0, 1}), (1, {-1, 1}), ("a", {"a", "other"})])
def test_one_class_is_joined_by_another_of_its_type(given, both):
    widget = playground([[0, 0]], [given])
    draw(widget, 1, 1, 0)
    draw(widget, 2, 2, 1)
    assert (widget.y[0], set(widget.y.tolist())) == (given, both)


def test_names_carry_over_until_the_points_are_cleared_and_return_on_undo():
    widget = playground(PEOPLE, PETS)
    pd.testing.assert_frame_equal(widget.X, PEOPLE)
    send(widget, kind="clear")
    draw(widget, 1, 1, 1)
    assert (widget.X.tolist(), widget.y.tolist()) == ([[1, 1]], [1])
    send(widget, kind="undo")
    points = send(widget, kind="undo")["scene"]["points"]
    assert (points["features"], points["classes"]) == (["age", "pay"], ["cat", "dog"])
    assert widget.y.tolist() == PETS.tolist()


def test_what_is_read_is_a_copy():
    given = X.copy()
    widget = playground(given, Y)
    given[:] = widget.X[:] = 0
    np.testing.assert_array_equal(widget.X, X)


@pytest.mark.parametrize(
    ("data", "settings", "message"),
    [
        ((X,), {}, "without y"),
        ((X, Y), {"page": "one_class"}, "Leave y out"),
        ((None, Y), {}, "without X"),
        ((X[:, :1], Y), {}, r"two columns of X.*\(60, 1\)"),
        ((X, Y), {"page": "regression"}, "one column"),
        ((X, Y[1:]), {}, "each of 60 rows"),
        (([[0, 1], [2, np.nan]], [0, 1]), {}, "X has a value that is missing.*position 1"),
        (([[0, 1], [2]], [0, 1]), {}, "only numbers"),
        ((PEOPLE.assign(age=PETS), Y), {}, "only numbers"),
        ((X[:2], ["a", None]), {}, "missing value, at position 1"),
        ((X[:2], ["a", 1]), {}, "all text, or all whole numbers"),
        ((X, X[:, 0]), {}, 'page="regression"'),
        ((X[:3], [1, 2, 3]), {}, 'page="multiclass"'),
        ((X[:7], range(7)), {"page": "multiclass"}, "7 labels, and this page takes 6"),
        ((X, PETS), {"page": "ranking"}, "grades in y must be numbers"),
        ((np.zeros((10_001, 2)), np.zeros(10_001)), {}, "holds 10,000"),
        ((), {"page": "digits"}, "It takes: .*kernel_svm"),
        ((), {"gama": 1}, "no setting called 'gama'. There are: .*gamma"),
        ((), {"page": "perceptron", "C": 1}, "no setting called 'C'"),
        ((), {"C": 0}, "a number from 0.001"),
        ((X, Y), {"shape": "moons"}, "cannot be given with X"),
    ],
)
def test_bad_input_is_refused_with_its_cause(data, settings, message):
    with pytest.raises(DataError, match=message):
        playground(*data, **settings)
