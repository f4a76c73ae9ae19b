"""The margin view's pages, held to scikit-learn and to the facts that they state."""

import base64
import zlib
from contextlib import redirect_stdout
from dataclasses import replace
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV, PredefinedSplit
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from svmviz.core import limits, scenes
from svmviz.core.changes import Ask, Undo
from svmviz.core.columns import ColumnTable
from svmviz.core.errors import DataError
from svmviz.core.points import TESTING, VALIDATION
from svmviz.experiments import all_columns
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.experiments.panels.wide import vote_blocks
from svmviz.hosts.streamlit.upload_table import open_table
from svmviz.models import columns, vote
from svmviz.models.wide import pairs_of
from svmviz.reading import read_table
from svmviz.reading.all_columns import column_table, usable_columns
from svmviz.reading.held_out import divided
from svmviz.session import Session, views
from tests.sweep.surfaces import look
from tests.visits import press, visit


def customers(n, seed=0, towns=("Leeds", "York", "Hull")):
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame({"name": [f"person {k}" for k in range(n)], "town": rng.choice(towns, n)})
    frame["age"], frame["pay"] = rng.normal(40, 10, n).round(1), rng.normal(3e4, 5e3, n).round(2)
    score = (frame.age - 40) / 10 + (frame.town == "York") + rng.normal(0, 0.7, n)
    return frame.assign(label=np.where(score > 0.3, "yes", "no"))


def table_of(training, held_out=None):
    first, *others = (
        read_table(StringIO(one.to_csv(index=False)))
        for one in (training, *(held_out or {}).values())
    )
    parts = divided(first, dict(zip(held_out or {}, others, strict=True)))
    return column_table(parts, usable_columns(first, "label"), "label")[0]


def session_of(table, **settings):
    session = Session("all_columns")
    open_table(session, table.packed(), len(table.names))
    session.set(**settings)
    return session


def test_a_supplied_test_set_is_neither_encoded_nor_scaled_on():
    training, test = customers(120), customers(40, 1, ("York", "Bath"))
    test["pay"] *= 3
    session = session_of(table_of(training, {TESTING: test}), kernel="linear")
    learned = session.result().learned
    X = pd.get_dummies(training.iloc[:, 1:-1], prefix_sep=" = ")
    unseen = pd.get_dummies(test.iloc[:, 1:-1], prefix_sep=" = ")
    unseen = unseen.reindex(X.columns, axis=1, fill_value=False)
    theirs = make_pipeline(StandardScaler(), SVC(kernel="linear")).fit(X, training.label)
    f = theirs.decision_function(pd.concat([X, unseen]))
    assert learned.data.names == list(X.columns)
    assert learned.machine.f == pytest.approx(f, abs=0.05)
    w, b = learned.data.in_table_units(learned.machine.w, learned.machine.b)
    assert learned.data.X @ w + b == pytest.approx(learned.machine.f)
    assert "held_out" not in session.result().settings.values
    look(session, with_charts=True)


def test_a_typed_grid_on_a_validation_set_gets_scikit_learns_best_pair():
    training, validation = customers(150).iloc[:, 2:], customers(80, 1).iloc[:, 2:]
    grid = {"C": [0.03, 0.3, 3, 30], "gamma": [0.001, 0.01, 0.1, 1]}
    typed = {f"grid_{name}": str(values)[1:-1] for name, values in grid.items()}
    session = session_of(table_of(training, {VALIDATION: validation}), search=True, **typed)
    session.apply(Ask("map"))
    both, folds = pd.concat([training, validation]), PredefinedSplit([-1] * 150 + [0] * 80)
    named = {f"svc__{name}": values for name, values in grid.items()}
    search = GridSearchCV(make_pipeline(StandardScaler(), SVC()), named, cv=folds)
    best = search.fit(both.iloc[:, :-1], both.label).best_params_
    assert views.afterword(session)["map"]["best"] == {name: best[f"svc__{name}"] for name in grid}


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_each_state_that_is_sent_has_its_true_f(kernel):
    learned = visit("all_columns", kernel=kernel, C=10.0).result().learned
    machine, X = learned.machine, learned.data.examples.features(learned.machine.rows)
    seen, trace = ~machine.tested, machine.trace
    assert [*machine.kept[:3], machine.kept[-1]] == [0, 1, 2, trace.steps]
    assert len(machine.kept) < trace.steps
    K = machine.kernel(X, X[seen])
    for step, f in list(zip(machine.kept, machine.heights, strict=True))[::8]:
        assert f == pytest.approx(K @ (trace.alpha_at(step) * machine.y[seen]) + trace.b[step])
    free = (trace.alpha > 0) & (trace.alpha < 10)
    assert (machine.y * machine.f)[seen][free] == pytest.approx(1, abs=2e-3)


def test_gamma_starts_at_svcs_own_and_a_new_table_starts_afresh():
    session = visit("all_columns", example_table="wine", class_pair=2, gamma=5.0)
    assert views.view(session)["task"]["names"] == ["class_1", "class_2"]
    open_table(session, table_of(customers(60)).packed(), 3)
    assert session.result().learned.machine.kernel.gamma == pytest.approx(1 / 5)
    session.apply(Undo())
    assert session.result().learned.machine.kernel.gamma == 5


def test_columns_are_left_out_and_a_small_table_travels_in_a_link():
    session = session_of(table_of(customers(60)), left_out="town\npay")
    reader = Session()
    reader.open(scenes.from_link(scenes.to_link(session.scene()), CATALOGUE))
    assert reader.result().learned.data.names == ["age"]
    assert views.view(reader)["fit"]["runs"] == views.view(session)["fit"]["runs"]
    reader.set(left_out="town\npay\nage")
    fit = views.view(reader)["fit"]
    assert (fit["notice"]["text"], fit["points"]["label"]) == ("Every column is left out.", [])
    press(reader, "Use every column")
    assert reader.result().learned.data.X.shape[1] == 5


@pytest.mark.parametrize(("kernel", "standardise"), [("linear", "on"), ("rbf", "auto")])
def test_counts_stay_sparse_on_every_surface(monkeypatch, kernel, standardise):
    monkeypatch.setattr(columns, "DENSE_ENTRIES", 100)
    counts = np.random.default_rng(0).poisson(0.1, (90, 40))
    frame = pd.DataFrame(counts).add_prefix("w").assign(label=np.arange(90) % 3)
    session = session_of(table_of(frame), kernel=kernel, standardise=standardise, class_pair=1)
    assert look(session, with_charts=True)[1].outcome == "agrees"
    data, machine = session.result().learned.data, session.result().learned.machine
    assert (data.X.nnz, data.is_scaled) == (np.count_nonzero(counts), standardise == "on")
    if kernel == "linear":
        w, b = data.in_table_units(machine.w, machine.b)
        assert data.X[machine.rows] @ w + b == pytest.approx(machine.f)


@pytest.mark.parametrize("limit", ["STAGE_POINTS", "TABLE_VALUES", "TABLE_CHARACTERS"])
def test_past_each_limit_there_is_a_sample_within_it(monkeypatch, limit):
    table = table_of(customers(2000))
    monkeypatch.setattr(limits, limit, 1500)
    size, packed = table.within_limits()
    sample = ColumnTable.unpacked(packed)
    sizes = {"STAGE_POINTS": size, "TABLE_VALUES": sample.size}
    assert 1200 < sizes.get(limit, len(packed)) <= 1500
    assert sample.label.mean() == pytest.approx(table.label.mean(), abs=0.02)


@pytest.mark.parametrize(
    "column", ['["a",[],[5],[1]]', '["a",["x"],[0],[3]]', '["a",[],[0],[1e300]]', '["a",[],[0]', ""]
)
def test_a_damaged_table_gets_a_message(column):
    rest = '"classes":["p","q"],"label":[0,1],"numbers":[1,2],"split":[0,0]'
    packed = base64.b64encode(zlib.compress(f'{{"columns":[{column}],{rest}}}'.encode())).decode()
    for text in (packed, "é"):
        fit = views.view(visit("all_columns", column_table=text))["fit"]
        assert fit["notice"]["text"] == "The part “table” is missing or damaged."


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"label": "maybe"}, "No training row has the class maybe"),
        ({"age": "old"}, "numbers in one set"),
    ],
)
def test_a_test_set_that_does_not_match_is_refused(change, cause):
    with pytest.raises(DataError, match=cause):
        table_of(customers(40), {TESTING: customers(20).assign(**change)})


def many_classes(n, classes):
    rng = np.random.default_rng(0)
    label = np.arange(n) % classes
    X = rng.normal(size=(classes, 4))[label] + rng.normal(size=(n, 4))
    return pd.DataFrame(X.round(3)).add_prefix("x").assign(label=[f"c{k}" for k in label])


def test_auto_standardises_numbers_that_stand_beside_many_one_hot_features(monkeypatch):
    monkeypatch.setattr(columns, "DENSE_ENTRIES", 2000)
    table = table_of(customers(400, towns=["York", *(f"town {k}" for k in range(30))]))
    learned = session_of(table).result().learned
    assert learned.data.is_scaled
    assert learned.machine.account.figures["test_accuracy"] > 0.75


def test_every_text_counts_towards_the_limit_on_values(monkeypatch):
    table = table_of(customers(100))
    assert table.values.nnz < table.size == 300
    monkeypatch.setattr(limits, "TABLE_VALUES", 299)
    with pytest.raises(DataError, match="has 300 values"):
        ColumnTable.unpacked(table.packed())


def test_a_column_with_no_name_is_not_left_out_by_an_empty_list():
    table = table_of(customers(60))
    table = replace(table, names=["", *table.names[1:]])
    assert len(session_of(table).result().learned.data.used) == 3


def test_the_fast_solver_finishes_what_smo_cannot_afford():
    machine = visit("all_columns", kernel="linear", C=1000.0, standardise="off")
    machine = machine.result().learned.machine
    assert (machine.solver, machine.status) == ("fast", "converged")


def test_a_vote_past_the_budget_is_of_a_sample_that_the_script_repeats(monkeypatch):
    monkeypatch.setattr(vote, "VOTE", 0.03)
    session = session_of(table_of(many_classes(3200, 8)))
    votes = session.result().learned.votes()
    assert votes.ours.converged
    assert 400 <= len(votes.ours.examples.train) < votes.available == 2400
    assert len(votes.rows) - len(votes.ours.examples.train) == 800
    printed = StringIO()
    with redirect_stdout(printed):
        exec(all_columns.script(session.result().learned), {})
    score = votes.ours.account().figures["test_accuracy"]
    assert printed.getvalue().endswith(f"test accuracy: {score:.1%}\n")


def test_a_vote_that_nothing_pays_for_says_so(monkeypatch):
    monkeypatch.setattr(vote, "VOTE", 1e-6)
    votes = session_of(table_of(many_classes(300, 5))).result().learned.votes()
    assert "past the page's budget" in next(vote_blocks(votes)).text


@pytest.mark.parametrize("scaling", ["auto", "off"])
def test_the_usual_search_is_around_the_tables_gamma_and_on_every_row(scaling):
    session = visit("all_columns", search=True, standardise=scaling)
    result = session.result()
    found, usual = result.experiment.map(result, True), result.settings.values["gamma"]
    assert min(found["gamma"]) <= usual < max(found["gamma"]) <= 40 * usual
    assert "over 5 folds of 427 training points" in found["caption"]
    assert scaling == "off" or None not in np.ravel(found["accuracy"])
    assert max(filter(None, np.ravel(found["accuracy"]))) > 0.9


def test_the_search_scales_a_pair_as_the_plot_does():
    learned = visit("all_columns", example_table="wine", class_pair=1).result().learned
    rows = learned.machine.rows[~learned.machine.tested]
    X = learned.data.X[rows]
    scale = learned.data.scaling_for(learned.machine.pair)(X)
    assert scale(X) == pytest.approx(learned.data.examples.features(rows))


def test_another_example_starts_afresh_and_undo_brings_the_last_one_back():
    chosen = {"example_table": "wine", "gamma": 3.0, "class_pair": 2, "left_out": "ash"}
    session = visit("all_columns", C=2.0, **chosen)
    session.set(example_table="wine")
    assert chosen.items() <= session.result().settings.values.items()
    session.set(example_table="iris")
    assert (
        session.result().settings
        == visit("all_columns", example_table="iris", C=2.0).result().settings
    )
    assert views.view(session)["actions"] == []
    session.apply(Undo())
    assert chosen.items() <= session.result().settings.values.items()


def test_the_example_comes_back_with_its_own_gamma():
    session = session_of(table_of(customers(60)), gamma=0.5)
    press(session, "Back to the example")
    machine = session.result().learned.machine
    assert (machine.kernel.gamma, machine.account.text("test_accuracy")) == (0.0333, "96.5%")


def test_a_tiny_class_is_not_in_the_opening_pair_and_is_said_to_be_untested():
    frame = customers(120)
    frame.loc[5, "label"] = "maybe"
    session = session_of(table_of(frame))
    assert set(session.result().learned.machine.names) == {"no", "yes"}
    assert session.result().show.advice is None
    classes = session.result().learned.data.table.classes
    session.set(
        class_pair=[{classes[k] for k in p} for p in pairs_of(classes)].index({"no", "maybe"})
    )
    said = "No test row is “maybe”, so the test accuracy is of “no” alone."
    assert said in session.result().show.advice.text


@pytest.mark.parametrize("example", ["iris", "wine"])
def test_the_examples_open_on_their_first_pair(example):
    assert visit("all_columns", example_table=example).result().learned.machine.pair == (0, 1)
