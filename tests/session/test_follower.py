"""The browser's solver, held to Python's through a seeded series of edits."""

from types import SimpleNamespace

import numpy as np
import pytest

from svmviz.core.points import PointSet
from svmviz.models.lifts import LIFTS
from svmviz.session import views
from svmviz.solvers.kernels import KERNELS
from tests.node import needs_node, run_node
from tests.visits import apply, visit

pytestmark = needs_node
MACHINES = {
    "soft_margin": lambda model: [model.optimum],
    "multiclass": lambda team: list(team.machines.values()),
    "kernel_lab": lambda models: list(models.values()),
    "tuning": lambda sweep: [sweep.chosen],
}
CASES = [
    *(
        (page, {"kernel": k})
        for page in ("kernel_svm", "regression", "multiclass")
        for k in KERNELS
    ),
    *(("kernel_lab", {"lift": lift}) for lift in LIFTS),
    ("multiclass", {"strategy": "rest", "kernel": "rbf"}),
    ("kernel_svm", {"hard_margin": True, "gamma": 5}),
    *((page, {}) for page in ("soft_margin", "tuning")),
    ("kernel_svm", {"weight": 5}),
    ("kernel_svm", {"balanced": True}),
    ("kernel_svm", {"kernel": "formula", "formula": "exp(-dist(x, z)) + x·z"}),
    ("kernel_svm", {"kernel": "features", "features": "(x1, x2, x1^3)"}),
    ("kernel_svm", {"margin_by": "nu", "nu": 0.4}),
    ("one_class", {}),
    ("home", {"hard_margin": False}),
]


def edits(session, rng):
    """A drag, a spray, the eraser, and each slider."""
    for step in range(9):
        points = session.scene().points
        i = int(rng.randint(len(points)))
        row, label = [i, *points.X[i].tolist()], int(points.label[i])
        near = [*(points.X[i] + rng.normal(0, 0.4, 2)).tolist(), label, 0]
        settings = [
            {"C": 20},
            {"C": 0.05},
            {"gamma": 2, "C": 1},
            {"standardise": "on"},
            {"test_share": 0.3},
        ]
        strokes = [
            {"rows": [row], "to": near},
            {"to": near},
            {"rows": [row]},
            {"rows": [row], "to": near},
        ]
        yield (
            {"kind": "set", "values": settings[step // 2]}
            if step % 2 == 0
            else {"kind": "stroke", **strokes[step // 2]}
        )


@pytest.mark.parametrize(("page", "settings"), CASES, ids=str)
@pytest.mark.slow
def test_the_dual_objective_is_pythons_to_a_thousandth(page, settings):
    session, sent, fitted = visit(page, coef0=0.5, **settings), [], []
    for change in edits(session, np.random.RandomState(0)):
        apply(session, change)
        sent.append(views.view(session))
        fitted.append(MACHINES.get(page, lambda model: [model])(session.result().learned))
    compared = 0
    for previews, models in zip(run_node("follow.js", sent), fitted, strict=True):
        if any(model.status != "converged" for model in models):
            continue
        for preview, model in zip(previews, models, strict=True):
            coef, f = np.array(preview["coef"]), np.array(preview["f"])
            theirs = SimpleNamespace(coef=coef, squared_norm=coef @ (f - preview["b"]))
            assert model.dual(theirs) == pytest.approx(model.dual(model), rel=1e-3)
            assert f == pytest.approx(model.f, abs=0.05 * max(1, np.abs(model.f).max()))
            compared += 1
    assert compared >= 6


@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("kernel_svm", {"C": 10}),
        ("kernel_svm", {"kernel": "linear", "C": 10}),
        ("kernel_svm", {"margin_by": "nu", "nu": 0.4}),
        ("regression", {}),
        ("one_class", {}),
    ],
    ids=str,
)
def test_from_a_cold_start_it_ends_on_pythons_very_multipliers(page, settings):
    session = visit(page, **settings)
    [[preview]] = run_node("follow.js", [views.view(session)])
    assert preview["coef"] == pytest.approx(session.result().learned.coef, abs=1e-8)


def test_its_tolerance_shrinks_as_pythons_does_when_nu_n_is_below_one():
    cloud = PointSet(np.random.RandomState(0).randn(20, 2).round(3), np.zeros(20, np.intp))
    session = visit("one_class", cloud, nu=0.01)
    [[preview]] = run_node("follow.js", [views.view(session)])
    assert preview["coef"] == pytest.approx(session.result().learned.coef, abs=1e-8)


def test_a_hard_margin_that_stops_existing_gives_no_boundary_and_comes_back():
    session = visit("kernel_svm", "separable", kernel="linear", hard_margin=True)
    sent = [views.view(session)]
    for change in ({"kind": "stroke", "to": [-3, -3, 1, 0]}, {"kind": "undo"}):
        apply(session, change)
        sent.append(views.view(session))
    before, during, after = run_node("follow.js", sent)
    assert during is None
    assert after[0]["f"] == pytest.approx(before[0]["f"], abs=0.02)
