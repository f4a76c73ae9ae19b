"""A course's own split, grid and folds, against scikit-learn's."""

import io
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmviz.core import scenes
from svmviz.core.changes import Example
from svmviz.core.errors import DataError
from svmviz.core.tasks import TWO_CLASSES
from svmviz.experiments.catalogue import CATALOGUE, EXPERIMENTS
from svmviz.experiments.tuning import subject
from svmviz.exports.script import script
from svmviz.exports.tables import points_csv
from svmviz.models import budget, evaluation
from svmviz.models.typed_grid import read_values
from svmviz.reading import choosing, held_out, read_table
from svmviz.reading.all_columns import column_table
from svmviz.session import views
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.running.work import allowing
from tests.courses import EIGHT, EXERCISE_6, course, their_best
from tests.node import needs_node, run_node
from tests.visits import apply, press, visit

THREE_PARTS = course(0, 60, 30, 30)


def mapped(session):
    result = session.result()
    return result.experiment.map(result, True)


def panel(session, title):
    result = session.result()
    return list(next(one for one in result.experiment.panels if one.title == title).blocks(result))


@pytest.mark.parametrize("seed", range(4))
def test_exercise_6_gets_scikit_learns_best_pair_in_one_view(seed):
    points = course(seed)
    session = visit("tuning", points, **EXERCISE_6)
    found, (C, sigma, score) = mapped(session), their_best(points)
    assert found["best"] == {"C": C, "gamma": pytest.approx(0.5 / sigma**2)}
    assert "on the 200 validation points, after fitting 211 training points" in found["caption"]
    assert None not in np.ravel(found["accuracy"])
    assert (found["width"], found["up"]) == ("σ", [f"{one:g}" for one in EIGHT])
    session.set(**found["best"])
    figures = session.result().model.account.figures
    assert figures["validation_accuracy"] == pytest.approx(score)
    assert "test_accuracy" not in figures
    assert not session.result().show.advice
    for gamma in found["gamma"][::7]:  # the ends lie beyond the slider's
        session.set(gamma=gamma)
        assert session.result().model.kernel.gamma == gamma


def test_typed_folds_are_grid_search_cvs_on_every_row():
    points = course(1, 240, 0, 50)
    found = mapped(visit("tuning", points, grid_C="2^(0:2:4)", grid_gamma="0.1 1", folds=10))
    grid = {"svc__C": [1, 4, 16], "svc__gamma": [0.1, 1]}
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), grid, cv=10)
    theirs = search.fit(points.X[:240], points.label[:240]).cv_results_["mean_test_score"]
    assert np.transpose(found["accuracy"]).ravel() == pytest.approx(theirs)
    assert "over 10 folds of 240 training points" in found["caption"]


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
def test_any_width_will_do(form):
    X = np.random.default_rng(0).poisson(0.3, (120, 40)) * np.arange(1.0, 41)
    y, split = np.where(X[:, :9].sum(axis=1) > 11, 1.0, -1.0), np.repeat([0, 1], [80, 40])
    trial = evaluation.trial_of(evaluation.Data(form(X), y, split, evaluation.standardising))
    ours = evaluation.search(evaluation.Grid((1, 10), (0.01, 0.03)), Kernel("rbf"), trial)
    grid = {"svc__C": ours.C, "svc__gamma": ours.gammas}
    search = GridSearchCV(
        make_pipeline(StandardScaler(), SVC()), grid, cv=PredefinedSplit(split - 1)
    )
    theirs = search.fit(X, y).cv_results_["mean_test_score"]
    assert [one.unseen for one in ours.scores] == pytest.approx(theirs)


@pytest.mark.parametrize("sizes", [(60, 30, 30), (60, 0, 30)])
def test_nothing_is_scaled_or_chosen_on_the_test_set(sizes):
    def outcome(points):
        session = visit("tuning", points, grid_C="1, 10")
        curve = [trace.y for trace in panel(session, "Learning curve")[1].figure.data]
        return mapped(session), curve, session.result().model.b

    points = course(0, *sizes)
    tested = points.split == 2
    spoilt = replace(points, X=points.X + 50 * tested[:, None], label=points.label ^ tested)
    assert outcome(points) == outcome(spoilt)


def test_a_search_says_how_far_it_got_and_goes_on(monkeypatch):
    whole = mapped(visit("tuning", course(), **EXERCISE_6))
    monkeypatch.setattr(budget, "MAP", 0.05)
    session = visit("tuning", course(), **EXERCISE_6)
    result = session.result()
    with allowing(np.inf) as work:
        first = mapped(session)
    assert work.spent < 1.1 * budget.MAP * budget.WHOLE
    done = sum(score is not None for score in np.ravel(first["accuracy"]))
    assert f"Tried so far: {done} of 64." in first["caption"]
    assert result.experiment.map(result, False) == first
    assert [mapped(session) for _press in range(20)][-1] == whole


def test_the_learning_curve_ends_on_the_model_on_show(monkeypatch):
    session = visit("tuning", course(), gamma=2)
    train, unseen = panel(session, "Learning curve")[1].figure.data
    figures = session.result().model.account.figures
    assert train.x[-1] == 211
    assert train.y[-1] == pytest.approx(100 - 100 * figures["train_accuracy"], abs=0.01)
    assert unseen.y[-1] == pytest.approx(100 - 100 * figures["validation_accuracy"], abs=0.01)
    monkeypatch.setattr(budget, "PANEL", 0.003)
    caption, chart = panel(visit("tuning", course(), gamma=3), "Learning curve")
    assert f"ran out at {chart.figure.data[0].x[-1]} of 211" in caption.text


def test_an_earlier_scene_is_standardised_whatever_other_pages_had_set():
    assert visit("tuning", standardise="off").result().problem.scaler
    assert not visit("tuning", scaling="off").result().problem.scaler


def test_advice_can_switch_standardising_back_on():
    session = visit("tuning", replace(course(), X=course().X / 1e7), scaling="off")
    press(session, "Standardise")
    assert session.result().problem.scaler


def test_unequal_scales_that_are_left_unscaled_get_a_way_back():
    assert not visit("tuning", course(), scaling="off").result().show.advice
    session = visit("tuning", replace(course(), X=course().X * [40, 1e5]), scaling="off")
    press(session, "Standardise")
    assert session.result().problem.scaler


def test_generate_uses_the_values_on_show_beside_ones_own_points():
    session = visit("tuning", course(0, 20, 0, 0))
    shown = {one["name"]: one["default"] for one in views.view(session)["controls"]}
    apply(session, Example())
    recipe = session.board.now.points.recipe
    assert [recipe[name] for name in ("size", "noise")] == [shown["size"], shown["noise"]]
    assert shown["size"] == 150


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("0.01, 0.03 0.1;1e3，1/2.", [0.01, 0.03, 0.1, 1000, 0.5]),
        ("C ∈ {2^-5, 2^{-3}, …, 2^3}", 2.0 ** np.arange(-5, 4, 2)),
        ("2⁻¹, 2**0, 2^(1), 2^−2", [0.5, 1, 2, 0.25]),
        ("cost = c(0.1, 1, 10, ..., 1000)", [0.1, 1, 10, 100, 1000]),
        ("1, 2, ..., 4", [1, 2, 3, 4]),
        ("1, 10..1000", [1, 10, 100, 1000]),
        ("2.^(3:-2:-1)", [8, 2, 0.5]),
        ("np.logspace(-1, 1, 3)", [0.1, 1, 10]),
        ("[1, 1, and 10^1]", [1, 10]),
    ],
)
def test_grids_are_read_as_printed(text, values):
    assert [one.value for one in read_values(text)[1]] == pytest.approx(values)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "at least one"),
        ("1, ten", "“ten” is not a number"),
        ("0.1.3", "not a number"),
        ("1-5", "not a number"),
        ("0, 1", "above 0"),
        ("9^999", "finite"),
        ("1/0", "finite"),
        ("0.01, 0.03, ..., 30", "Write each value out"),
        ("1, 2, ...", "Write each value out"),
        *((text, "two before the dots") for text in ("1..10", "10^-3..10^3", "2^-5...2^15")),
        ("2^(1:0:3)", "Write each value out"),
        ("2^(1:1e99)", "at most 21"),
        ("1e9", "C takes values from 0.001 to 100000"),
    ],
)
def test_a_bad_grid_is_explained_and_the_model_stays(text, cause):
    session = visit("tuning", course(0, 20, 0, 0), grid_C=text)
    assert cause in views.view(session)["fit"]["faults"]["grid_C"]
    assert cause in mapped(session)["caption"]
    assert session.result().model.is_usable


def test_the_split_outlasts_drawing_undo_and_links():
    session = visit("tuning", THREE_PARTS)
    X, split = THREE_PARTS.X.tolist(), THREE_PARTS.split.tolist()
    for change in (
        {"kind": "stroke", "to": [0, 0, 1, 0]},
        {"kind": "stroke", "rows": [[70, *X[70]]], "to": [1, 1, 0, 0]},
        {"kind": "add", "points": [[2, 2, 0]]},
        {"kind": "stroke", "rows": [[0, *X[0]]]},
    ):
        apply(session, change)
    assert session.result().problem.split.tolist() == [*split[1:], 0, 0]
    apply(session, {"kind": "undo"})
    linked = scenes.from_link(scenes.to_link(session.scene()), CATALOGUE)
    assert linked.points.split.tolist() == [*split, 0, 0]
    with pytest.raises(DataError, match="two classes"):
        scenes.from_document(scenes.to_document(linked) | {"page": "multiclass"}, CATALOGUE)


def test_training_points_of_one_class_get_a_message():
    points = replace(THREE_PARTS, split=THREE_PARTS.label)
    assert "must include both classes" in visit("tuning", points).result().show.advice.text


def test_the_script_prints_both_held_out_scores():
    model = visit("tuning", THREE_PARTS).result().model
    printed = subprocess.check_output([sys.executable, "-c", script(model)], text=True)
    for name in ("validation", "test"):
        share = model.account.figures[f"{name}_accuracy"]
        assert printed.count(f"{name.title()} accuracy: {share:.1%}") == 2


@needs_node
def test_a_preview_splits_as_python_does():
    session = visit("kernel_svm", THREE_PARTS, test_share=0.3, standardise="on")
    posed, problem = run_node("twice.js", ["posed", views.view(session)]), session.result().problem
    assert np.flatnonzero(posed["role"]).tolist() == problem.test.tolist() == [*range(60, 120)]
    assert posed["scaler"]["mean"] == pytest.approx(problem.scaler.mean)


def table_of(text):
    return read_table(io.StringIO(text))


def as_proposed(table):
    return held_out.divided(table, {one.part: one for one in held_out.places(table) if one.part})


def test_an_exported_csv_comes_back_split():
    parts = as_proposed(read_table(io.BytesIO(points_csv(THREE_PARTS, TWO_CLASSES))))
    read = parts.points(None, parts.training.label)
    back = choosing.with_classes(read, [[one] for one in choosing.classes_in(read)])
    for name in ("X", "label", "split"):
        assert np.array_equal(getattr(back, name), getattr(THREE_PARTS, name))


@pytest.mark.parametrize(
    ("heading", "cells", "split"),
    [
        ("which", "train Dev train test", [0, 0, 1, 2]),
        ("train", "T T F T", [0, 0, 0, 2]),
        ("is_test", "0 1 0 1", [0, 0, 2, 2]),
        ("test", "0 1 0 1", None),
        ("fold", "1 2 1 2", None),
    ],
)
def test_only_a_column_that_says_so_is_taken_for_the_split(heading, cells, split):
    rows = (f"{k}.5,{k * k}.5,{k // 2},{cell}" for k, cell in enumerate(cells.split()))
    table = table_of("\n".join([f"a,b,label,{heading}", *rows]))
    read = as_proposed(table).points(None, "label")
    assert held_out.places(table)
    assert (read.split is None) if split is None else (read.split.tolist() == split)
    assert (heading in read.feature_names) == (split is None)


def test_a_second_file_is_matched_by_heading_or_in_order():
    def joined(text):
        table = table_of("a,b,label\n1.5,2.5,0\n3.5,4.5,1")
        return held_out.divided(table, {2: table_of(text)}).points(["a", "b"], "label")

    assert joined("label,b,a\n1,8,7\n0,6,5").X[2].tolist() == [7, 8]
    assert "matched in order" in joined("7,8,1\n5,6,0").notes[-1]
    with pytest.raises(DataError, match='Test set: There is no column "label"'):
        joined("a,b\n7,8\n5,6")
    with pytest.raises(DataError, match="No training row has the class -1"):
        joined("a,b,label\n7,8,1\n5,6,-1")


def second_file(training, test, answer=None):
    """The test rows, which must be the same in the plane and with all the columns."""
    first = table_of(training)
    first = first if answer is None else first.settled(answer)
    parts = held_out.divided(first, {2: table_of(test)})
    read = parts.points(None, "label")
    wide, _notes = column_table(parts, read.feature_names, "label")
    assert np.array_equal(wide.values.toarray(), read.X)
    assert [wide.classes[k] for k in wide.label] == [*map(str, read.y)]
    return read.X[read.split == 2].tolist(), read.y[read.split == 2].tolist(), read.notes


COMMAS = 'a,b,label\n"1,200",5,0\n"1,950",1,1\n"2,300",2,0'
POINTS = "a;b;label\n1.200;5;0\n1.900;1;1\n2.300;2;0"


@pytest.mark.parametrize(
    ("training", "answer", "cell", "value"),
    [
        ("a;b;label\n1.200;0,5;0\n950;1,5;1\n2.300;2,5;0", None, "1.250", 1250),
        ("a;b;label\n120;0,5;0\n950;1,5;1\n230;2,5;0", None, "1.250", 1250),
        ("a;b;label\n1,2;5;0\n9,5;1;1\n2,3;2;0", None, "1,250", 1.25),
        ("a;b;label\n1,2;5;0\n9,5;1;1\n2,3;2;0", None, "1.25", 1.25),
        ("a;b;label\n1.2;5;0\n9.5;1;1\n2.3;2;0", None, "1.250", 1.25),
        (COMMAS, True, "1,250", 1250),
        (COMMAS, False, "1,250", 1.25),
        (POINTS, True, "1.250", 1250),
        (POINTS, False, "1.250", 1.25),
    ],
)
def test_a_second_file_takes_the_training_files_marks(training, answer, cell, value):
    X, _y, notes = second_file(training, f"A;B;Label\n{cell};2;0\n7;3;1", answer)
    assert [[value, 2], [7, 3]] == X
    wrong = "decimals" if value == 1250 else "thousands"
    assert not any(note.startswith("Test set") and wrong in note for note in notes)


def test_numbers_that_are_stored_as_such_take_no_mark():
    training = table_of("a;b;label\n1.200;0,5;0\n950;1,5;1")
    frame, book = pd.DataFrame({"a": [1.234, 2.345], "b": [2, 3], "label": [0, 1]}), io.BytesIO()
    frame.to_excel(book, index=False)
    for source in (frame, book, io.StringIO(frame.to_json(orient="records"))):
        read = held_out.divided(training, {2: read_table(source)}).points(["a", "b"], "label")
        assert read.X[2:, 0].tolist() == [1.234, 2.345]


def test_a_doubt_that_the_training_file_cannot_settle_is_left_to_ask():
    training, test = table_of("x,y,label\n120,5,0\n950,1,1"), table_of(COMMAS)
    asked = held_out.divided(training, {2: test}).tables[2]
    assert asked.settled(True).points(["x", "y"], "label").X[0, 0] == 1200


@pytest.mark.parametrize(
    ("rows", "X"),
    [
        ("+1 1:1 2:3\n-1 1:2 2:1", [[0, 1, 3, 0], [0, 2, 1, 0]]),
        ("+1 1:1 4:3\n-1 1:2 3:1", [[0, 1, 0, 0], [0, 2, 0, 1]]),
    ],
)
def test_a_feature_that_a_libsvm_file_never_uses_is_0(rows, X):
    assert second_file("+1 0:4 1:1 2:3 3:1\n-1 1:2 2:1\n+1 1:3 3:2", rows)[0] == X


@pytest.mark.parametrize(
    ("known", "own", "read"),
    [("Yes No Yes No", "yes NO.", "Yes No"), ("1 3+ 2 3+", "1 2", "1 2")],
)
def test_a_second_file_takes_the_training_files_spellings(known, own, read):
    def file(labels):
        rows = (f"{k}.5,{k * k}.5,{label}" for k, label in enumerate(labels.split()))
        return "\n".join(["a,b,label", *rows])

    assert second_file(file(known), file(own))[1] == read.split()


@pytest.mark.parametrize(
    "rows", ["X2,X1,Label\n20,1,a\n30,2,b", "X2,z,X1,LABEL\n20,0,1,a\n30,5,2,b"]
)
def test_headings_are_matched_in_any_case_before_their_order(rows):
    X, _y, notes = second_file("x1,x2,label\n1.5,20,a\n2,35,b\n3,10,a", rows)
    assert X == [[1, 20], [2, 30]]
    assert not any("in order" in note for note in notes)


@pytest.mark.parametrize(
    ("setting", "name"),
    [
        *(("grid_gamma", name) for name in ("sigma2", "σ2", "gamma_inv", "log2g", "C")),
        *(("grid_C", name) for name in ("log2C", "lambda", "gamma")),
    ],
)
def test_a_list_of_something_else_is_refused_by_name(setting, name):
    result = visit("tuning", **{setting: f"{name} = 1, 2"}).result()
    assert f"not of “{name}”" in result.show.faults[setting]
    assert not result.experiment.map(result, True)["C"]


@pytest.mark.parametrize(("name", "gamma"), [("Sigma", 0.125), ("σ", 0.125), ("\\gamma", 2)])
def test_a_lists_own_name_says_what_it_is_of(name, gamma):
    result = visit("tuning", grid_C="C = 1", grid_gamma=f"{name} = 2").result()
    assert result.experiment.map(result, True)["gamma"] == [gamma]


def test_principal_components_go_by_the_training_rows():
    X = np.random.default_rng(0).normal(size=(30, 4))
    assert choosing.principal_components(X, 20)[:20] == pytest.approx(
        choosing.principal_components(X[:20])
    )


def test_a_subject_changes_with_its_scaling():
    keys = {subject(visit("tuning", scaling=one).result()).key for one in ("on", "off")}
    assert len(keys) == 2


@pytest.mark.parametrize(
    "page", [n for n, one in EXPERIMENTS.items() if one.board == "two_classes"]
)
def test_every_page_that_shares_the_points_keeps_their_split(page):
    session = visit(page, THREE_PARTS)
    result = session.result()
    assert result.problem.test.tolist() == [*range(60, 120)]
    assert views.view(session)["scene"]["points"]["split"] == THREE_PARTS.split.tolist()
    views.afterword(session)
    for one in result.experiment.panels:
        list(one.blocks(result))
