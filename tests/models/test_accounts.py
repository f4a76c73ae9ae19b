"""What a page says of its models: whose each figure is, in which units, and what earns a tick."""

import io
import math
from dataclasses import replace

import numpy as np
import pytest

from svmviz import read_points
from svmviz.core import scenes
from svmviz.core.points import PointSet
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.exports import tables
from svmviz.hosts.handouts import scene_files
from svmviz.reading import choosing
from svmviz.session import Session, views
from svmviz.solvers.separability import is_separable
from tests.node import needs_node, run_node
from tests.sweep.surfaces import assert_script_prints, words_in
from tests.visits import apply, learned, press, scene_of, visit

WAVE = scene_of("regression").points
PRICES = replace(WAVE, X=WAVE.X * [40, 50_000] + [150, 200_000], standardise=True, recipe=None)
BLOBS = scene_of("soft_margin", {"shape": "overlapping", "size": 20}).points


def stage_of(session):
    """What the readout says, as one text, and its boxes."""
    [said] = run_node("readout.js", [views.view(session)])
    return " ".join(" ".join(said["texts"]).split()), said["boxes"]


def panels_of(session):
    result = session.result()
    return " ".join(w for panel in result.experiment.panels for w in words_in(panel.blocks(result)))


def files_of(session):
    return {name: make for name, (_label, make) in scene_files(session, session.scene()).items()}


def uploaded(text):
    points = read_points(io.BytesIO(text))
    return choosing.with_classes(points, [[value] for value in choosing.classes_in(points)])


@pytest.mark.parametrize("at", ["home", "lessons/widest-street"])
def test_nothing_approves_the_visitors_line_or_gives_the_margin_away(at):
    session = Session(at)
    margin = session.result().learned.account.text("margin")
    assert margin not in panels_of(session)
    assert not files_of(session).keys() & {"results.csv", "fit.py"}
    session.set(revealed=True)
    assert margin in panels_of(session)
    assert "The widest street agrees with SVC" in panels_of(session)
    assert views.afterword(session)["verdict"] is None


@pytest.mark.parametrize("seed", range(10))
def test_the_home_pages_overlapping_blobs_overlap(seed):
    session = Session()
    apply(session, {"kind": "example", "recipe": {"shape": "overlapping", "seed": seed}})
    assert not is_separable(*session.result().problem.training)
    apply(session, {"kind": "example", "recipe": {"shape": "separable"}})
    assert math.inf == session.result().learned.C


@needs_node
def test_a_street_is_said_to_be_impossible_only_where_it_is():
    apart = visit(
        "home", {"shape": "overlapping", "noise": 0.0, "size": 40, "seed": 2}, hard_margin=False
    )
    assert is_separable(*apart.result().problem.training)
    assert views.view(apart)["fit"]["runs"][0]["separable"]
    session = Session()
    points = session.scene().points
    apply(
        session,
        {"kind": "stroke", "to": [*points.X[points.label == 0].mean(axis=0).tolist(), 1, 0]},
    )
    view = views.view(session)
    assert (view["fit"]["notice"], view["fit"]["runs"][0]["C"]) == (None, 1)
    assert "No street is empty" in stage_of(session)[0]
    assert "No street is empty" not in stage_of(apart)[0]


@pytest.mark.parametrize(
    "before",
    [
        {"loss": "squared_hinge"},
        {"loss": "log_loss"},
        {"weight": 50, "batch_size": 1, "noise": 1.0},
    ],
)
@pytest.mark.parametrize("cure", ["Cure: standardise", "Cure: Adam"])
def test_a_demonstration_shows_trouble_and_then_its_cure_whatever_was_set(before, cure):
    session = visit("soft_margin")
    session.set(**before)
    press(session, "Watch SGD oscillate")
    assert session.result().check().outcome == "differs"
    assert session.result().show.status == "step_limit"
    press(session, cure)
    assert (session.result().show.status, session.result().check().outcome) == (
        "converged",
        "agrees",
    )


def test_the_optimum_and_a_diverged_sgd_each_keep_their_own_name_and_figures():
    wild = {"loss": "squared_hinge", "schedule": "constant", "standardise": "off"}
    session = visit("soft_margin", "unequal", **wild)
    [run] = views.view(session)["fit"]["runs"]
    assert (run["headline"], run["account"]["figures"]) == ("SGD diverged", {})
    assert run["optimum"]["headline"] == "The exact optimum"
    assert run["optimum"]["account"]["figures"]["train_accuracy"] == 0.94
    check = session.result().check()
    assert check.brief == "SGD differs from LinearSVC: it diverged"
    assert check.rows["The exact optimum"]["Train accuracy"] == "94%"


@pytest.mark.parametrize("weights", [{"weight": 3}, {"balanced": True}])
def test_probabilities_take_class_weights(weights):
    model = learned("kernel_svm", "imbalanced", probabilities=True, **weights)
    assert model.advice() is None
    assert model.studies.platt[0] < 0


def test_a_textbook_problem_keeps_its_own_units():
    points = uploaded(b"0,0,-1\n1.41421356,0,+1\n")
    phi = {"kernel": "features", "features": "(1, sqrt(2)x1, x1^2)", "hard_margin": True}
    model = learned("kernel_svm", points, **phi)
    x = np.array([-2.0, 0.5, 3])
    assert model.account.figures["b"] == pytest.approx(-1)
    assert model.decide(np.column_stack([x, 0 * x])) == pytest.approx(
        0.5 * x**2 + 0.7071068 * x - 1
    )
    assert model.advice() is None


def test_close_points_come_back_from_a_file_as_the_same_model_with_advice_that_helps():
    X = np.array(
        [
            [0, 0],
            [0.2, 0.5],
            [0.1, 0.3],
            [0.5, 0.1],
            [0.6, 0.6],
            [0.3, 0.2],
            [0.4, 0.5],
            [0.25, 0.4],
        ]
    )
    drawn = PointSet(X, np.array([0, 0, 0, 1, 1, 1, 0, 1]))
    first = learned("kernel_svm", drawn, C=20)
    session = visit("kernel_svm", uploaded(tables.points_csv(drawn, first.problem.task)), C=20)
    assert session.result().learned.account.figures == first.account.figures
    press(session, "Standardise")
    assert session.result().learned.accuracy(np.arange(8)) > first.accuracy(np.arange(8))


def test_a_scene_that_was_stored_standardised_stays_so():
    points = {"x1": [0, 0.5], "x2": [0, 0.5], "label": [0, 1], "standardise": True}
    session = Session()
    session.open(
        scenes.from_document({"version": 1, "page": "kernel_svm", "points": points}, CATALOGUE)
    )
    assert session.result().problem.scaler


def test_a_standardised_line_is_given_in_the_datas_units_and_its_margin_is_marked():
    model = learned("kernel_svm", "unequal", kernel="linear")
    account = model.account
    assert model.problem.points.X @ account.w + account.figures["b"] == pytest.approx(model.f)
    assert {"w", "b", "Margin (standardised)"} <= account.row().keys()


@needs_node
@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_a_regression_on_prices_has_one_b(kernel):
    session = visit("regression", PRICES, kernel=kernel, test_share=0.2)
    account, [box] = session.result().learned.account, stage_of(session)[1]
    assert account.figures["b"] > 10_000
    assert f"b = {session.result().check().rows[account.name]['b']}" in box["equation"]
    assert_script_prints(files_of(session)["fit.py"](), account)


def test_a_typed_epsilon_stays_and_a_stored_one_keeps_its_meaning():
    session = visit("regression", PRICES, epsilon=0.5)
    assert session.result().learned.account.figures["epsilon"] == pytest.approx(
        PRICES.X[:, 1].std() / 2
    )
    session.set(epsilon=0.4, target_epsilon=[20_000])
    stroke = {"kind": "stroke", "to": [100, 900_000, 0, 0]}
    for change in (
        stroke,
        *({"kind": "set", "values": {"standardise": way}} for way in ("off", "on")),
    ):
        apply(session, change)
        assert session.result().learned.account.figures["epsilon"] == pytest.approx(20_000)
    again = Session()
    again.open_link(scenes.to_link(session.scene()))
    assert again.result().learned.account.figures["epsilon"] == pytest.approx(20_000)


@needs_node
@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"lift": "saddle"}, "no flat plane separates the points. This plane gets 63%"),
        ({"lift": "bowl"}, "a flat plane passes between"),
        ({"lift": "squares", "C": 0.001}, "could separate the points, at a larger C"),
    ],
)
def test_the_lift_says_what_its_plane_does(settings, sentence):
    assert sentence in stage_of(visit("kernel_lab", "circles", **settings))[0]


@needs_node
def test_the_sigmoid_has_no_sum_and_nu_has_one_objective():
    sigmoid, nu = visit("kernel_svm", kernel="sigmoid"), visit("kernel_svm", margin_by="nu")
    for session in (sigmoid, nu):
        assert "‖ w ‖" not in stage_of(session)[0]
    assert "Here P =" not in panels_of(sigmoid) + panels_of(nu)
    assert "margin errors" in stage_of(nu)[0]


@needs_node
def test_one_class_says_what_is_there():
    linear = visit("one_class", kernel="linear")
    assert linear.result().show.advice.text.startswith("No outline")
    assert "Outliers" not in str(stage_of(linear)[1][0]["figures"])
    usual = visit("one_class")
    model = usual.result().learned
    flagged = np.count_nonzero(model.estimator.predict(model.problem.X) < 0)
    assert flagged > model.account.figures["outliers"] == 5
    assert f"predict flags {flagged}." in stage_of(usual)[0]
    assert "C" not in (stage_of(usual)[0] + " " + panels_of(usual)).replace(")", " ").split()


def test_at_nu_1_the_cause_is_named_and_the_script_runs():
    session = visit("one_class", nu=1)
    result = session.result()
    assert result.check().outcome == "none"
    assert "ν = 1" in result.check().brief
    assert "γ" not in result.check().verdict + result.show.advice.text
    assert_script_prints(files_of(session)["fit.py"](), result.learned.account)


@pytest.mark.parametrize(
    ("points", "settings"),
    [
        (
            PointSet(BLOBS.X * 1e12, BLOBS.label),
            {"margin_by": "nu", "nu": 0.01, "kernel": "poly", "degree": 8},
        ),
        ("xor", {"kernel": "sigmoid", "coef0": 0, "hard_margin": True}),
    ],
)
def test_a_run_that_blows_up_says_diverged_and_has_no_figures(points, settings):
    result = visit("kernel_svm", points, **settings).result()
    assert (result.learned.headline(), result.check().outcome) == ("Diverged", "none")
    assert result.check().rows == {}


def test_advice_names_only_what_applies():
    hard = visit("kernel_svm", "overlapping", kernel="linear", C=1e5, standardise="on", fast=True)
    assert "tandardis" not in hard.result().check().verdict
    assert hard.result().learned.cures() == "Try a smaller C."
    twice = PointSet(
        np.repeat(BLOBS.X[:9], 2, axis=0), (np.arange(18) // 2 + np.arange(18) % 2) % 3
    )
    assert "kernel" not in visit("multiclass", twice).result().check().verdict


def test_one_machine_in_view_is_the_one_that_is_checked():
    session = visit("multiclass", duel=21, test_share=0.2)
    [run], check = views.view(session)["fit"]["runs"], session.result().check()
    assert check.brief.startswith("B against A agrees")
    assert run["account"]["figures"].items() <= check.accounts[0].figures.items()
    assert {"margin", "test_accuracy"} <= run["account"]["figures"].keys()


def test_a_typo_in_one_kernel_leaves_the_other_plots():
    fit = views.view(visit("compare", compare_kernel="formula", formula="(1 + dot(x, z"))["fit"]
    assert [run["kind"] == "blank" for run in fit["runs"]] == [
        False,
        False,
        True,
        False,
        False,
        False,
    ]
    assert "▸" in fit["faults"]["formula"]


CLOSE = PointSet(np.random.RandomState(0).uniform(0, 0.5, (40, 2)), np.zeros(40, np.intp))


@pytest.mark.parametrize("kernel", [{"kernel": "poly", "coef0": 0}, {"gamma": 0.01}])
def test_one_class_counts_its_outliers_where_the_kernel_barely_varies(kernel):
    model = learned("one_class", CLOSE, **kernel)
    far_outside = np.count_nonzero(model.f < -0.05 * np.ptp(model.f))
    assert far_outside <= model.account.figures["outliers"] <= 4
    assert model.account.figures["flagged"] <= 8


def test_points_are_said_to_surround_the_origin_only_if_they_do():
    around = learned("one_class", kernel="linear")
    assert "surround" in around.advice().text
    assert around.account.row().keys() == {"Support vectors"}
    aside = learned("one_class", replace(CLOSE, X=(CLOSE.X + 1) * 1e-5), kernel="linear")
    assert "surround" not in aside.advice().text


def test_cramped_points_get_no_advice_that_would_not_help():
    blobs = scene_of("soft_margin").points
    cramped = PointSet(blobs.X * 1.9 / np.ptp(blobs.X, axis=0).max(), blobs.label)
    model = learned("kernel_svm", cramped, kernel="linear", C=10)
    assert model.account.figures["train_accuracy"] < 0.95
    assert model.advice() is None


def test_home_hides_nothing_where_there_is_no_street_to_reveal():
    corners = PointSet(np.array([[0.0, 0], [1, 1], [0, 1], [1, 0]]), np.array([0, 0, 1, 1]))
    assert "Reveal" not in panels_of(visit("home", corners))
