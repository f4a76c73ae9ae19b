"""What the stage must work out with no server, held to Python. Its SMO is in test_follower.py."""

import numpy as np
import pytest

from svmviz.core.points import PointSet
from svmviz.experiments.multiclass import code
from svmviz.models.account import MEASURES, Account
from svmviz.models.lifts import LIFTS
from svmviz.session import views
from svmviz.solvers.kernels import KERNELS, Kernel
from svmviz.solvers.losses import LOSSES
from svmviz.stage.runs import account_spec, kernel_spec
from tests.node import needs_node, run_node
from tests.visits import visit

pytestmark = needs_node
RARE = (np.arange(40) % 4 == 1).astype(np.intp)
X = (np.random.RandomState(0).randn(40, 2) + RARE[:, None]) * [3, 0.5] + [10, -2]
UNEVEN = PointSet(X.round(3), RARE)
CONSTANT = PointSet(np.column_stack([UNEVEN.X[:, 0], np.full(40, 0.1)]), RARE)
PREPARED = {"standardise": "on", "test_share": 0.3}


def ask(question, given):
    return run_node("twice.js", [question, given])


@pytest.mark.parametrize(
    ("page", "points", "settings"),
    [
        ("kernel_svm", UNEVEN, {"balanced": True}),
        ("kernel_svm", CONSTANT, {"weight": 5}),
        ("kernel_svm", UNEVEN, {"margin_by": "nu", "nu": 0.9}),  # more than these classes allow
        ("regression", None, {"target_epsilon": [0.25]}),
    ],
    ids=["balanced", "constant column", "capped ν", "typed ε"],
)
def test_a_preview_poses_pythons_problem(page, points, settings):
    session = visit(page, points, **PREPARED, **settings)
    view, problem = views.view(session), session.result().problem
    posed, [run] = ask("posed", view), view["fit"]["runs"]
    assert np.flatnonzero(posed["role"]).tolist() == problem.test.tolist() != []
    assert posed["scaler"]["mean"] == pytest.approx(problem.scaler.mean)
    assert posed["scaler"]["scale"] == pytest.approx(problem.scaler.scale)
    for key in ("C", "weights", "epsilon", "nu", "tolerance", "valid"):
        assert posed["spec"].get(key) == pytest.approx(run.get(key)), key


@pytest.mark.parametrize(
    ("strategy", "watched"), [("one", None), ("one", (0, 2)), ("rest", None), ("rest", (-1, 1))]
)
def test_a_preview_has_pythons_machines(strategy, watched):
    session = visit("multiclass", strategy=strategy, duel=code(watched) if watched else 0)
    team = session.result().learned
    assert team.watched == watched
    duels = [watched] if watched else list(team.machines)
    assert [tuple(duel) for duel in ask("duels", views.view(session))] == duels


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_a_state_is_measured_as_python_measures_it(kernel):
    session = visit("kernel_svm", UNEVEN, kernel=kernel, weight=3, C=2, **PREPARED)
    model, measured = session.result().learned, ask("measured", views.view(session))
    train = model.problem.train
    assert measured["w"] == pytest.approx(model.account.w)
    assert measured["objective"] == pytest.approx(model.primal(model))
    assert np.take(measured["slack"], train) == pytest.approx(model.slack(model)[train], abs=1e-9)
    assert measured["cases"] == model.kkt_cases.tolist()
    assert set(measured["cases"]) == {0, 1, 2}


def test_the_lifts_are_pythons():
    place = np.array([2.0, -3.0])
    lifted = {name: pytest.approx(lift(place)) for name, lift in LIFTS.items()}
    assert ask("lifts", place.tolist()) == lifted


def test_the_losses_are_pythons():
    margins = np.array([-800, -1, 0, 0.5, 1, 3, 800])
    costs = {name: pytest.approx(loss.value(margins)) for name, loss in LOSSES.items()}
    assert ask("losses", margins.tolist()) == costs


def test_the_same_kernels_are_valid():
    kernels = [Kernel(name, coef0=coef0) for name in KERNELS for coef0 in (-1, 0, 1)]
    assert ask("valid", [kernel_spec(k) for k in kernels]) == [k.is_valid for k in kernels]


@pytest.mark.parametrize("standardised", [False, True])
def test_the_readout_labels_and_writes_a_figure_as_the_tables_do(standardised):
    counts = dict.fromkeys(["machines", "support", "mistakes", "outliers"], 1234)
    parts = ("margin", "accuracy", "rmse", "in_tube", "ordered")
    figures = counts | {key: 0.12345 for key in MEASURES if key.endswith(parts)}
    account = Account("", figures, standardised=standardised)
    said = ask("figures", [account_spec(account), list(figures), standardised])
    assert dict(said) == account.row()
