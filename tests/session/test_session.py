"""Whole visits, without a host."""

import json
import subprocess
import sys
from io import StringIO

import numpy as np
import pytest

from svmviz import read_points
from svmviz.core import scenes
from svmviz.core.tasks import RANKING
from svmviz.experiments.catalogue import CATALOGUE, EXPERIMENTS
from svmviz.exports import tables
from svmviz.reading import choosing
from svmviz.session import Session, views
from tests.visits import apply, press, scene_of, visit

A_VISIT = """
import sys
from svmviz.core.changes import Stroke, Undo
from svmviz.session import views
from svmviz.session import Session

session = Session("kernel_svm")
session.set(C=5)
session.apply(Stroke((0.5, 0.5, 1, 0)))
session.go("compare")
session.apply(Undo())
outcome = views.afterword(session)["verdict"]["outcome"]
print(len(views.view(session)["fit"]["runs"]), outcome == "agrees")
print(len(session.scene().points), session.scene().settings["C"], "streamlit" in sys.modules)
"""


def add(session, x1=0.1, x2=0.2, label=1, query=0, **more):
    apply(session, {"kind": "stroke", "to": [x1, x2, label, query], **more})


def size(session):
    return len(session.scene().points)


def test_a_visit_needs_no_streamlit():
    said = subprocess.check_output([sys.executable, "-c", A_VISIT], text=True)
    assert said.split() == ["6", "True", "100", "5.0", "False"]


def test_a_repeated_message_is_applied_once_and_another_sessions_not_at_all():
    session = Session("kernel_svm")
    changes = [{"kind": "stroke", "to": [k, k, 1, 0], "number": k} for k in (1, 2, 3)]
    for token, sent in (("old", changes), (session.token, changes[:2]), (session.token, changes)):
        session.receive({"session": token, "changes": sent})
    assert (size(session), session.exchange.acknowledged) == (103, 3)


def test_a_refused_change_is_named_and_those_after_it_still_count():
    session = Session("kernel_svm")
    changes = [{"kind": "set", "values": {"C": 1e6}}, {"kind": "set", "values": {"gamma": 2}}]
    numbered = [change | {"number": k} for k, change in enumerate(changes, 1)]
    session.receive({"session": session.token, "changes": numbered})
    assert "from 0.001 to 100,000" in session.exchange.problem
    assert session.result().settings.values.items() >= {"C": 1, "gamma": 2}.items()


def test_a_stroke_that_a_change_of_page_overtakes_lands_on_the_points_that_were_seen():
    session = Session("kernel_svm")
    session.go("perceptron")
    add(session, at="kernel_svm")
    assert np.array_equal(session.scene().points.X[:100], scene_of("kernel_svm").points.X)
    assert size(session) == 101


def test_a_stroke_aimed_at_points_since_replaced_leaves_the_new_ones_alone():
    session = Session("kernel_svm")
    row = [3, *session.scene().points.X[3].tolist()]
    apply(session, {"kind": "example", "recipe": {"shape": "xor"}})
    apply(session, {"kind": "stroke", "rows": [row]})
    assert session.scene().points.recipe["shape"] == "xor"


@pytest.mark.parametrize("page", EXPERIMENTS)
def test_looking_writes_nothing_and_the_view_is_json(page):
    session = Session(page)
    json.dumps([views.view(session), views.afterword(session)], allow_nan=False)
    assert session.board.now.settings == {}


@pytest.mark.parametrize(
    "ending", [{"kind": "clear"}, {"kind": "example", "recipe": {"shape": "li_hang"}}]
)
def test_a_cure_ends_with_its_points_and_comes_back_with_them(ending):
    session = Session("soft_margin")
    press(session, "Cure: standardise")
    apply(session, ending)
    assert session.result().settings.values["standardise"] == "auto"
    apply(session, {"kind": "undo"})
    assert session.result().problem.scaler is not None
    session.go("kernel_svm")
    apply(session, {"kind": "example", "recipe": {"shape": "li_hang"}})
    session.set(kernel="linear", hard_margin=True)
    assert session.result().learned.w == pytest.approx([0.5, 0.5])


def test_compare_fits_from_the_settings_that_it_shows():
    session, plain = Session("soft_margin"), Session("compare").result().learned
    session.set(schedule="constant", rate=5)
    session.go("kernel_svm")
    session.set(fast=True)
    session.go("compare")
    lineup = session.result().learned
    assert (lineup.smo.steps, lineup.sgd.f.tolist()) == (plain.smo.steps, plain.sgd.f.tolist())
    assert session.scene().settings["schedule"] == "auto"


def test_noise_regenerates_an_example_and_spares_a_drawing():
    session = Session("kernel_svm")
    before = session.scene().points.X
    session.set(noise=0.8)
    assert not np.array_equal(session.scene().points.X, before)
    add(session)
    drawn = session.scene().points
    session.set(noise=0.1)
    assert session.scene().points is drawn
    apply(session, {"kind": "example"})
    assert session.scene().points.recipe.items() >= {"shape": "moons", "noise": 0.1}.items()


def test_an_eraser_that_misses_keeps_the_redo():
    session = Session("kernel_svm")
    add(session)
    for change in ({"kind": "undo"}, {"kind": "stroke", "rows": []}, {"kind": "redo"}):
        apply(session, change)
    assert size(session) == 101


def test_a_link_opens_once():
    session, link = Session(), scenes.to_link(scene_of("kernel_svm", "xor"))
    session.open_link(link)
    add(session)
    session.open_link(link)
    assert size(session) == 101


def test_a_files_grades_and_queries_keep_their_names():
    rows = "0,0,3\n0.5,0.2,3\n1,1,4\n1.2,1.4,4\n2,2,5\n2.3,2.2,5"
    session = visit("ranking", choosing.with_grades(read_points(StringIO(f"x1,x2,grade\n{rows}"))))
    assert views.view(session)["task"]["names"] == ["3", "4", "5"]
    add(session, 0.2, 0.4, label=0)
    trace = session.result().learned.estimator.trace_
    assert (trace.pairs, trace.ordered[-1]) == (16, 16)

    lines = "".join(f"{g} qid:{q} 1:{g}.5 2:{q}\n" for q in (205, 101) for g in range(1, 6))
    session.use(choosing.with_grades(read_points(StringIO(lines))))
    add(session, query=0)
    points = scenes.from_link(scenes.to_link(session.scene()), CATALOGUE).points
    assert (points.query_names, RANKING.names(points)) == (["101", "205"], list("12345"))
    written = tables.points_libsvm(points, RANKING).decode().splitlines()
    assert [line.split()[1] for line in written] == ["qid:101"] * 6 + ["qid:205"] * 5
    assert written[0].startswith("1 ")


def test_a_files_classes_get_distinct_pens():
    read = read_points(
        StringIO("a,b,label\n" + "".join(f"{k}.5,{k % 2}.1,{'CDE'[k % 3]}\n" for k in range(9)))
    )
    session = visit("multiclass", choosing.with_classes(read, [["C"], ["D"], ["E"]]))
    assert views.view(session)["task"]["names"] == list("CDEABF")


def test_the_watched_machine_is_never_swapped_for_another():
    session = visit("multiclass", strategy="rest", duel=30)
    assert session.result().learned.watched == (-1, 2)
    session.set(strategy="one")
    assert session.result().learned.watched is None
    session.set(duel=41)
    points = session.scene().points
    rows = [[int(i), *points.X[i].tolist()] for i in np.flatnonzero(points.label == 1)]
    apply(session, {"kind": "stroke", "rows": rows})
    assert session.result().learned.watched == (0, 3)


def test_choosing_the_sigmoid_agrees_with_svc_and_a_stored_one_keeps_its_coef0():
    session = Session("kernel_svm")
    session.set(kernel="sigmoid")
    assert session.result().check().outcome == "agrees"
    stored = visit("kernel_svm", kernel="sigmoid").result()
    assert stored.learned.b == pytest.approx(-4.72, abs=0.01)
    assert "stationary point" in stored.check().verdict


def test_support_vectors_only_scores_every_point_and_ends_at_an_edit():
    whole = visit("kernel_svm", {"shape": "moons", "noise": 0.7}).result()
    session = visit("kernel_svm", {"shape": "moons", "noise": 0.7}, support_only=True)
    assert session.result().learned.accuracies() == whole.learned.accuracies()
    assert "The boundary is the same" in session.result().show.advice.text
    session.set(kernel="sigmoid")
    assert "may differ" in session.result().show.advice.text
    add(session)
    assert len(session.result().problem.train) == 101


def test_a_long_setting_is_sent_only_until_the_stage_has_it():
    session = Session("text")
    session.set(sentences="\n".join(f"{k % 2}\tword{k} and more" for k in range(400)))
    first = views.view(session)
    session.receive({"session": session.token, "held": [first["bulk"]], "changes": []})
    assert "sentences" in first["scene"]["settings"]
    assert len(json.dumps(views.view(session)["scene"])) < 3000


@pytest.mark.parametrize(
    "bad",
    [
        {"kind": "paint"},
        {"kind": "stroke", "to": [0, "1", 1, 0]},
        {"kind": "set"},
        {"kind": "use", "points": {}},
        {"kind": "move", "slide": "a", "position": "first"},
    ],
)
def test_a_change_of_the_wrong_shape_is_refused_alone(bad):
    session = Session("kernel_svm")
    changes = [bad | {"number": 1}, {"kind": "clear", "number": 2}]
    session.receive({"session": session.token, "changes": changes})
    assert (size(session), session.exchange.acknowledged) == (0, 2)
    assert session.exchange.problem == "The part “change” is missing or damaged."
