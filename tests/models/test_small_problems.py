"""Problems as textbooks print them: one feature, a feature map, and a perceptron's first point."""

import contextlib
import io
import pickle

import numpy as np
import pytest

import svmviz
from svmviz import practice
from svmviz.core import scenes
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.experiments.panels.blocks import Columns, Figures, Prose
from svmviz.experiments.panels.homework import BY_HAND
from svmviz.exports.script import script
from svmviz.exports.tables import points_csv, points_libsvm
from svmviz.session import views
from tests.sweep.surfaces import look
from tests.visits import apply, learned, scene_of, visit

QUADRATIC = {"kernel": "poly", "degree": 2, "gamma": 1.0, "coef0": 1.0, "C": 100.0}
HARD_MAP = {"kernel": "features", "hard_margin": True}
STEP = PointSet(np.array([[1.0], [2], [4], [5]]), np.array([0, 0, 1, 1]), features=("age",))


def by_hand(points, **settings):
    """Its tables by their corners, and its LaTeX."""

    def flat(blocks):
        for one in blocks:
            is_nested = isinstance(one, Columns)
            yield from (b for part in one.parts for b in flat(part)) if is_nested else [one]

    blocks = list(flat(BY_HAND.blocks(visit("kernel_svm", points, **settings).result())))
    latex = " ".join(b.text for b in blocks if isinstance(b, Prose) and b.kind == "latex")
    return {b.corner: b.rows for b in blocks if isinstance(b, Figures)}, latex


def test_five_points_with_a_quadratic_kernel():
    tables, latex = by_hand("on_a_line", **QUADRATIC)
    assert list(tables[""]["α"].values()) == ["0", "5/2", "0", "22/3", "29/6"]
    assert r"\frac{2}{3}x^{2} - \frac{16}{3}x + 9" in latex


@pytest.mark.parametrize("phi", ["(x1, x1^2)", "(x, x^2)"])
def test_a_parabola_lifts_them(phi):
    tables, latex = by_hand("on_a_line", features=phi, **HARD_MAP)
    assert tables["Point"]["3"] == {"x": "4", "φ(x)": "(4, 16)"}
    assert r"\bigl(-\frac{16}{3},\, \frac{2}{3}\bigr)" in latex


def test_x_is_a_number_only_with_one_feature():
    session = visit("kernel_svm", "on_a_line", features="(x, x^2)", **HARD_MAP)
    view, _check = look(session, False)
    assert view["fit"]["runs"][1]["axes"] == ["x", "x²"]
    assert view["follow"]["own"]["name"] == "features"
    with contextlib.redirect_stdout(io.StringIO()):
        exec(script(session.result().model), ran := {})
    assert ran["ours"].decision_function([[0], [3]]) == pytest.approx([9, -1], abs=0.05)

    plane = views.view(visit("kernel_svm", "circles", features="(x, x^2)", **HARD_MAP))
    assert "this is a vector" in plane["fit"]["faults"]["features"]
    assert plane["follow"] is None


def test_square_roots_stay_exact():
    """With x = 0 and √2 under (1, √2x, x²), w is (0, 1/2, 1/2) and b is −1."""
    points = PointSet(np.array([[0], [2**0.5]]), np.arange(2), features=("x",))
    tables, latex = by_hand(points, features="(1, sqrt(2)x1, x1^2)", **HARD_MAP)
    assert tables["Point"]["2"] == {"x": "√2", "φ(x)": "(1, 2, 2)"}
    assert r"= {} & \bigl(0,\, \frac{1}{2},\, \frac{1}{2}\bigr)" in latex
    assert "b = -1" in latex


def test_xor_in_six_dimensions():
    phi = "(1, x1^2, sqrt(2)x1 x2, x2^2, sqrt(2)x1, sqrt(2)x2)"
    tables, latex = by_hand("xor_corners", features=phi, **HARD_MAP)
    assert tables["Point"]["1"]["φ(x)"] == "(1, 1, √2, 1, −√2, −√2)"
    assert r"0,\, 0,\, -\frac{1}{2}\sqrt{2},\, 0," in latex


@pytest.mark.parametrize(
    ("phi", "second"),
    [
        ("(x1^2)", []),
        ("(x1, x1^2)", ["mapped_plane"]),
        ("(x1, x1^2, x1^3)", ["mapped_space"]),
        ("(1, x1, x1^2, x1^3)", []),
    ],
)
def test_two_or_three_features_are_drawn(phi, second):
    view, _check = look(visit("kernel_svm", "on_a_line", kernel="features", features=phi), False)
    assert [run["kind"] for run in view["fit"]["runs"]] == ["smo", *second]


@pytest.mark.parametrize("standardise", ["on", "off"])
@pytest.mark.parametrize("page", ["perceptron", "soft_margin", "kernel_svm", "compare"])
def test_every_surface_speaks_of_one_feature(page, standardise):
    linear = {"kernel": "linear"} if page == "kernel_svm" else {}
    session = visit(page, STEP, standardise=standardise, **linear)
    look(session, True)
    assert session.result().model.account.w.shape == (1,)
    assert "[1.0], [2.0]" in script(session.result().model)


def test_files_have_one_column():
    task = CATALOGUE.tasks["perceptron"]
    assert points_csv(STEP, task).decode("utf-8-sig").startswith("age,class\r\n1.0,-1\r\n")
    assert points_libsvm(STEP, task).startswith(b"-1 1:1.0\n")


def test_edits_and_links_keep_the_line():
    session = visit("kernel_svm", STEP)
    apply(session, {"kind": "stroke", "id": "a", "to": [3, 7, 1, 0]})
    points = scenes.from_link(scenes.to_link(session.scene()), CATALOGUE).points
    assert points.features == ("age",)
    assert points.X[-1].tolist() == [3, 0]
    apply(session, {"kind": "clear", "id": "b"})
    assert session.scene().points.on_a_line


def test_a_plane_whose_points_are_level_stays_a_plane():
    link = scenes.to_link(scene_of("perceptron", PointSet(STEP.X, STEP.label)))
    assert len(learned("perceptron", scenes.from_link(link, CATALOGUE).points).w) == 2


def test_only_two_classes_take_one_feature():
    with pytest.raises(DataError, match="features"):
        scenes.from_link(scenes.to_link(scene_of("multiclass", STEP)), CATALOGUE)


@pytest.mark.parametrize("page", ["home", "kernel_lab"])
def test_a_page_that_needs_a_plane_says_so(page):
    assert "two features" in views.view(visit(page, STEP))["fit"]["notice"]["text"]


def test_the_lift_is_offered_only_in_a_plane():
    assert views.view(visit("kernel_svm", STEP))["actions"] == []
    (lift,) = views.view(visit("kernel_svm", "circles"))["actions"]
    assert lift["label"] == "See a kernel's lift in 3-D →"


@pytest.mark.parametrize("standardise", ["on", "off"])
@pytest.mark.parametrize("page", ["perceptron", "soft_margin", "kernel_svm"])
def test_an_answer_has_one_weight(page, standardise):
    settings = {"kernel": "linear"} if page == "kernel_svm" else {}
    settings |= {} if page == "perceptron" else {"C": 100.0}
    model = learned(page, STEP, standardise=standardise, **settings)
    assert practice.check_answer(model, ["1", ""], "-3").right
    assert not practice.check_answer(model, ["1", ""], "-1").right
    look(visit(page, STEP, turn=True, **settings), False)


@pytest.mark.parametrize("form", [{"rule": "cyclic"}, {"perceptron_form": "dual"}])
@pytest.mark.parametrize("first", range(1, 8))
def test_a_first_point_is_the_rows_in_another_order(form, first):
    model = learned("perceptron", "islr", first_point=first, **form)
    X, y = (np.roll(part, 1 - first, axis=0) for part in model.problem.training)
    rolled = svmviz.Perceptron("cyclic", max_steps=2000).fit(X, y)
    assert model.estimator.trace_.point[0] == first - 1
    assert [*model.w, model.b] == [*rolled.coef_[0], *rolled.intercept_]
    assert model.check().outcome == "agrees" or "rule" not in form


def test_the_script_starts_scikit_learn_there_too():
    model = learned("perceptron", "li_hang", rule="cyclic", first_point=2)
    with contextlib.redirect_stdout(io.StringIO()):
        exec(script(model), ran := {})
    assert ran["ours"].first_point == 1
    assert ran["theirs"].coef_.tolist() == ran["ours"].coef_.tolist() == [model.w.tolist()]


def test_your_turn_goes_on_from_the_first_point():
    model = learned("perceptron", "li_hang", rule="cyclic", first_point=3)
    turn = practice.turn_for(model)
    assert turn.step([]).worked.startswith("Point 3 ")
    assert turn.finished().estimator.trace_.point.tolist() == model.estimator.trace_.point.tolist()


def test_a_held_out_point_passes_its_turn_on():
    model = learned("perceptron", "islr", rule="cyclic", first_point=2, test_share=0.5)
    assert model.problem.train[model.estimator.trace_.point[0]] == 2


def test_a_first_point_that_is_not_there():
    fit = views.view(visit("perceptron", "li_hang", rule="cyclic", first_point=4))["fit"]
    message = "“Start from point” is 4, but the last point is number 3."
    assert fit["faults"] == {"first_point": message}


@pytest.mark.parametrize("kind", [svmviz.Perceptron, svmviz.KernelPerceptron])
def test_the_estimators_argument(kind):
    for wrong in (-1, 4, 1.5):
        with pytest.raises(ValueError, match="first_point must be a row of X, from 0 to 3"):
            kind(first_point=wrong).fit(STEP.X, STEP.label)
    released = kind()
    del released.first_point
    assert pickle.loads(pickle.dumps(released)).fit(STEP.X, STEP.label).first_point == 0
