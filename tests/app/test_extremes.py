"""Every control at both ends of its range, on awkward data: no traceback and no NaN on screen."""

import json
import re

import numpy as np
import pytest

from svmviz.analysis import fits
from svmviz.analysis.checks import check, check_each
from svmviz.analysis.lab import fit_five_kernels, fit_lifted, gram_matrices
from svmviz.analysis.lineup import line_up, scoreboard
from svmviz.analysis.multiclass import fit_team
from svmviz.analysis.multiclass_check import check_team
from svmviz.analysis.problem import pose
from svmviz.analysis.ranking import check_ranking, fit_ranking
from svmviz.analysis.tables import model_table
from svmviz.analysis.tuning import pose_for_tuning
from svmviz.analysis.tuning import sweep as tune
from svmviz.core import settings as s
from svmviz.core.points import PointSet
from svmviz.core.recipes import generate
from svmviz.core.setting import Choice, Settings, Toggle
from svmviz.figures.lift import lift_figure
from svmviz.figures.margins import kkt_figure, losses_figure
from svmviz.stage.lineup import show_lineup, show_together
from svmviz.stage.multiclass import show_team
from svmviz.stage.payload import Link, payload
from svmviz.stage.ranking import show_ranking
from svmviz.stage.runs import replay
from svmviz.stage.sweep import show_sweep
from svmviz.ui.panels import maths

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

BLOBS = generate({"shape": "overlapping", "size": 20}, "two_classes")
CROWD = np.random.RandomState(0).randn(1001, 2)
AWKWARD = {
    "collinear": PointSet(np.outer(np.arange(12.0), [1, 2]), np.arange(12) % 3 // 2),
    "identical": PointSet(np.full((8, 2), 0.1), np.arange(8) % 2),
    "tiny": PointSet(BLOBS.X * 1e-9, BLOBS.label),
    "huge": PointSet(BLOBS.X * 1e9, BLOBS.label),
    "one against a thousand": PointSet(CROWD, (np.arange(1001) == 500).astype(np.intp)),
}
COMMON = (s.STANDARDISE, s.TEST_SHARE)
SGD = (s.C, s.OPTIMIZER, s.BATCH_SIZE, s.SGD_STEPS, *COMMON)
SMO = (s.C, s.HARD_MARGIN, s.SUPPORT_ONLY, s.FAST, *COMMON)
SHAPE = {
    "linear": (),
    "rbf": (s.GAMMA,),
    "laplacian": (s.GAMMA,),
    "sigmoid": (s.GAMMA, s.COEF0),
    "poly": (s.GAMMA, s.DEGREE, s.COEF0),
}
SWEEPS = {
    "perceptron": (
        fits.fit_perceptron,
        replay,
        check,
        "two_classes",
        {},
        (s.RULE, s.PERCEPTRON_RATE, *COMMON),
    ),
    "sgd": (fits.fit_sgd, replay, check, "two_classes", {}, SGD),
    "constant rate": (
        fits.fit_sgd,
        replay,
        check,
        "two_classes",
        {"schedule": "constant"},
        (s.RATE, s.C, s.OPTIMIZER),
    ),
    **{
        kernel: (fits.fit_kernel, replay, check, "two_classes", {"kernel": kernel}, (*SMO, *own))
        for kernel, own in SHAPE.items()
    },
    "compare": (line_up, show_lineup, scoreboard, "two_classes", {}, (s.C, s.COMPARE_KERNEL)),
    "regression": (
        fits.fit_tube,
        replay,
        check,
        "regression",
        {},
        (s.C, s.EPSILON, s.KERNEL, *COMMON),
    ),
    "lift": (fit_lifted, replay, check, "two_classes", {}, (s.C, s.LIFT, *COMMON)),
    "five kernels": (
        fit_five_kernels,
        show_together,
        check_each,
        "two_classes",
        {},
        (s.GAMMA, s.DEGREE),
    ),
    "tuning": (
        tune,
        show_sweep,
        lambda found: check(found.chosen),
        "two_classes",
        {},
        (s.C, s.KERNEL, s.GAMMA, s.HELD_OUT),
    ),
    "ranking": (fit_ranking, show_ranking, check_ranking, "ranking", {}, (s.C, s.STANDARDISE)),
    "multiclass": (
        fit_team,
        show_team,
        check_team,
        "many_classes",
        {},
        (s.C, s.KERNEL, s.STRATEGY, s.MACHINE),
    ),
}
TOPICS = [topic for topic in vars(maths).values() if isinstance(topic, maths.Topic)]


def ends(setting):
    if isinstance(setting, Toggle):
        return [not setting.default]
    if isinstance(setting, Choice):
        return [option for option in setting.options if option != setting.default]
    return [setting.low, setting.high]


def variations(base, controls):
    singly = [base | {control.name: value} for control in controls for value in ends(control)]
    return [base, *singly, base | {control.name: ends(control)[-1] for control in controls}]


@pytest.mark.parametrize("data", AWKWARD)
@pytest.mark.parametrize("sweep", SWEEPS)
def test_no_traceback_and_no_nan(sweep, data, monkeypatch):
    # Smaller budgets reach the same outcomes sooner.
    monkeypatch.setattr(fits, "smo_budget", lambda n: 500)
    monkeypatch.setattr("svmviz.analysis.references.iteration_budget", lambda n: 2000)
    learn, present, compare, task, base, controls = SWEEPS[sweep]
    points = AWKWARD[data]
    if task == "regression":
        points = PointSet(points.X, 0 * points.label)
    for values in variations(base, controls):
        settings = Settings(values)
        posing = pose_for_tuning if sweep == "tuning" else pose
        learned = learn(posing(points, task, settings), settings)
        show, compared = present(learned), compare(learned)
        json.dumps(payload(show, "fit", Link()), allow_nan=False)
        words = [compared.verdict, str(compared.rows), *(run["headline"] for run in show.runs)]
        if show.fit:
            assert not model_table(show.fit).isna().any(axis=None), values
        if show.fit and task == "two_classes":
            words += [topic.here(show.fit) for topic in TOPICS if topic is not maths.MISTAKE_BOUND]
        if sweep == "lift":
            scene = lift_figure(learned, show.problem.lift).layout.scene
            assert np.isfinite([scene.xaxis.range, scene.yaxis.range, scene.zaxis.range]).all()
        if sweep == "five kernels":
            words += [str(gram.eigenvalues) for gram in gram_matrices(show.problem, settings)]
        assert not re.search(r"\b(nan|inf)\b", " ".join(words), re.IGNORECASE), values
        assert show.advice or show.status == "converged" or sweep == "compare", values
    if show.fit and show.fit.coef is not None and task == "two_classes":
        assert "NaN" not in kkt_figure(show.fit).to_json() + losses_figure(show.fit).to_json()
