"""One budget for a view. Work is counted, and never timed."""

import math
import runpy

import numpy as np
import pytest
from sklearn.svm import SVC

from benchmarks.worst import BUMPS, LEFT_OUT, SCENES, SINES, WAVES, follow_up, noisy, opened
from svmviz import KernelSVM, formula_kernel
from svmviz.core import scenes
from svmviz.experiments.panels.evaluation import cross_validation
from svmviz.experiments.tuning import subject
from svmviz.exports.script import script
from svmviz.formulas.kernels import FormulaKernel
from svmviz.hosts.handouts import scene_files
from svmviz.models import budget, evaluation
from svmviz.session import views
from svmviz.solvers.running.work import allowing, meter
from tests.node import needs_node, run_node
from tests.visits import learned, scene_of, visit

pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")


def within_budget(name):
    session = opened(name)
    with allowing(math.inf) as work:
        views.view(session)
        follow_up(session)
    assert 0 < work.spent < 1.05 * budget.WHOLE
    return session.result()


def run_script(model, folder):
    (folder / "fit.py").write_text(script(model), encoding="utf-8")
    return runpy.run_path(str(folder / "fit.py"))


def missed_by_svc(model, rows):
    X, y = model.problem.training
    K, missed = model.kernel(X, X), []
    for row in rows:
        rest = np.arange(len(y)) != row
        svc = SVC(kernel="precomputed", C=min(model.C, 1e9), tol=1e-5)
        svc.fit(K[rest][:, rest], y[rest], model.weights[rest])
        missed += [row] * bool(y[row] * svc.decision_function(K[[row]][:, rest])[0] <= 0)
    return missed


@pytest.mark.parametrize("name", SCENES)
def test_each_of_the_worst_scenes_fits_in_a_link(name):
    page, points, settings = SCENES[name]
    assert scenes.to_link(scene_of(page, points, **settings))


@pytest.mark.slow
@pytest.mark.parametrize(("kernel", "count"), [("RBF", 147), ("Laplacian", 135)])
def test_leaving_out_each_of_600_points_is_finished_within_the_budget(kernel, count):
    model = within_budget(f"leave one out, {kernel}").learned
    assert (len(model.studies.missed), model.studies.undecided) == (count, ())
    rows = np.flatnonzero(model.coef)[::20].tolist()
    assert [row for row in rows if row in model.studies.missed] == missed_by_svc(model, rows)


@pytest.mark.slow
def test_twelve_sines_stop_where_the_budget_ends(monkeypatch):
    sizes, compute = [], FormulaKernel.__call__

    def counted(kernel, X, Z):
        sizes.append(len(X) * len(Z))
        return compute(kernel, X, Z)

    monkeypatch.setattr(FormulaKernel, "__call__", counted)
    result = within_budget("twelve sines")
    assert sum(sizes) * budget.typed_price(result.learned.own) < budget.WHOLE
    assert result.learned.steps > 0
    assert "not the optimum" in result.show.advice.text
    assert result.check().outcome == "none"


@pytest.mark.slow
def test_a_sweep_that_cannot_converge_marks_its_unfinished_fits():
    result = within_budget("tuning, one positive")
    statuses = [model.status for model in result.learned.models]
    unfinished = [step for step, status in enumerate(statuses) if status != "converged"]
    assert result.show.runs[0]["unfinished"] == unfinished != []


@pytest.mark.slow
@pytest.mark.parametrize("name", ["six classes, sigmoid", "five kernels"])
def test_many_machines_share_one_budget_and_none_is_said_to_agree_unfinished(name):
    result = within_budget(name)
    assert result.show.status == "step_limit"
    assert "not the optimum" in result.show.advice.text
    assert result.check().brief.endswith("ours stopped before the optimum")


@pytest.mark.parametrize(
    "settings",
    [
        {"C": 100, "gamma": 5},
        {"kernel": "linear", "weight": 3},
        {"kernel": "poly", "C": 10, "test_share": 0.2},
        {"kernel": "laplacian", "hard_margin": True},
        {"C": 0.001},
    ],
)
def test_leaving_one_out_misses_what_fresh_fits_miss(settings):
    model = learned("kernel_svm", noisy("moons", 50), leave_one_out=True, fast=True, **settings)
    train = model.problem.train
    if len(model.problem.test):
        missed = np.searchsorted(train, model.studies.missed).tolist()
        model = model.again(model.problem.only(train))
    else:
        missed = model.studies.missed
    assert missed == missed_by_svc(model, range(len(train))) != []


def test_a_partial_leave_one_out_gives_a_range_that_holds_the_error(monkeypatch, tmp_path, capsys):
    settings = {**LEFT_OUT, "C": 1}
    whole = learned("kernel_svm", noisy("moons", 60), **settings).studies.missed
    monkeypatch.setattr(budget, "WHOLE", 2e7)
    show = visit("kernel_svm", noisy("moons", 60), **settings).result().show
    missed, undecided = show.model.studies.missed, show.model.studies.undecided
    assert show.runs[0]["undecided"] == len(undecided) > 0
    assert set(missed) <= set(whole) <= {*missed, *undecided}
    run_script(show.model, tmp_path)
    low, high = len(missed) / 60, (len(missed) + len(undecided)) / 60
    assert f"between {low} and {high}" in capsys.readouterr().out


@needs_node
def test_the_stage_gives_a_partial_leave_one_out_as_a_range(monkeypatch):
    monkeypatch.setattr(budget, "WHOLE", 2e7)
    view = views.view(visit("kernel_svm", noisy("moons", 60), **{**LEFT_OUT, "C": 1}))
    said = str(run_node("readout.js", [view]))
    assert "the error is between" in said
    assert "an error of" not in said


def test_studies_are_not_made_from_unfinished_fits(monkeypatch):
    monkeypatch.setattr(budget, "WHOLE", 5e6)
    toggles = {"probabilities": True, "support_only": True, **LEFT_OUT}
    show = visit("kernel_svm", noisy("moons", 200), **toggles).result().show
    assert not {"platt", "missed"} & show.runs[0].keys()
    for words in ("every point is kept", "No probabilities", "start from the optimum"):
        assert words in show.advice.text


@pytest.mark.parametrize(
    ("page", "shape", "settings"),
    [
        ("kernel_svm", "moons", {"C": 1000}),
        ("kernel_svm", "moons", {"C": 1000, "kernel": "laplacian", "fast": True}),
        ("kernel_svm", "moons", {"C": 1000, "fast": True, "turn": True, "solver_goes_on": True}),
        ("kernel_svm", "moons", {"fast": True, **WAVES}),
        ("regression", "wave", {"C": 1000}),
    ],
)
def test_a_script_stops_where_the_page_did(page, shape, settings, monkeypatch, tmp_path):
    monkeypatch.setattr(budget, "WHOLE", 1e7)
    model = visit(page, noisy(shape, 200), **settings).result().show.model
    ours = run_script(model, tmp_path)["ours"]
    assert ours.status_ == model.status == "step_limit"
    assert ours.dual_coef_ == pytest.approx(model.estimator.dual_coef_)


@pytest.mark.parametrize(
    ("page", "points", "subject"),
    [
        ("kernel_svm", {"shape": "moons", "size": 1000}, "Our SVM"),
        ("multiclass", {"shape": "clusters", "size": 1000}, "The team"),
    ],
)
def test_a_check_that_costs_too_much_takes_a_sample_and_says_so(page, points, subject):
    result = visit(page, points, **BUMPS).result()
    with allowing(budget.WHOLE / 6):
        check = result.check()
    assert check.brief.startswith(f"{subject}, on a sample agrees")
    assert "fitted again on a sample of" in check.verdict
    assert check.reference is None


def test_with_nothing_left_scikit_learn_is_not_asked():
    model = learned("kernel_svm")
    with allowing(0):
        assert model.check().brief.endswith("checked against SVC: the page's budget ran out")


def test_a_start_that_is_over_the_budget_is_refused():
    show = visit("one_class", noisy("loop", 10_000), nu=0.5, **SINES).result().show
    assert show.status == "unusable"
    assert "Try a smaller ν" in show.advice.text


def test_an_unfinished_cell_is_not_the_best():
    scores = evaluation.Score(0.8, True), evaluation.Score(0.9, False)
    assert evaluation.Grid((1, 10), (0.5,), scores).best == (1, 0.5)


def test_unfinished_folds_are_marked(monkeypatch):
    result = visit("tuning").result()
    monkeypatch.setattr(budget, "WHOLE", 1e6)
    _caption, figures, note, left_out = cross_validation(subject(result), result.settings)
    (ours,) = (row["Cross-validated"] for row in figures.rows.values())
    assert ours[-1] == "*"
    assert "stopped short" in note.text
    assert "SVC is left out" in left_out.text


def test_tunings_shares_fit_in_the_whole():
    assert round(budget.SWEEP + budget.SWEEP_CHECK + budget.MAP + budget.PANEL, 9) <= 1


@pytest.mark.parametrize(
    ("size", "settings", "fits"),
    [
        (150, {}, 5),
        (150, {"folds": 20}, 20),
        (600, {"folds": 10}, 10),
        (2600, {"folds": 20}, 0),
        (2600, {"folds": 6, **SINES}, 0),
    ],
)
def test_scikit_learns_folds_are_paid_for_or_left_out(size, settings, fits, monkeypatch):
    result, fitted, fit = visit("tuning", noisy("moons", size), **settings).result(), [], SVC.fit
    monkeypatch.setattr(SVC, "fit", lambda *given: fitted.append(1) or fit(*given))
    with allowing(math.inf) as work:
        _caption, figures, *notes = cross_validation(subject(result), result.settings)
    assert work.spent < 1.05 * budget.PANEL * budget.WHOLE
    assert len(fitted) == fits
    assert ("scikit-learn SVC" in figures.rows) == bool(fits)
    assert any("SVC is left out" in note.text for note in notes) == (not fits)


def test_scikit_learn_stops_where_the_share_ends():
    result = visit("tuning", noisy("moons", 150), kernel="linear", C=1e5).result()
    model = subject(result)
    folds, ours = evaluation.trial_of(model.data).folds, evaluation.Score(1, True, support=50)
    with allowing(3e7) as work:
        assert not evaluation.their_score(model.peer(), model.kernel, folds, ours).is_finished
    assert 2.9e7 < work.spent <= 3e7


def test_a_formulas_price_follows_its_tree():
    texts = ("dot(x, z)", "sin(x1) sin(z1)", "sin(dot(x, z))", SINES["formula"])
    prices = [budget.typed_price(formula_kernel(text)) for text in texts]
    assert prices == sorted(set(prices))


def test_a_job_leaves_something_for_each_after_it():
    def greedy(_item):
        meter().spend(left := meter().left)
        return left

    with allowing(800) as work:
        assert budget.in_turn(greedy, range(4)) == [500, 100, 100, 100]
    assert work.spent == 800


def test_an_estimator_has_no_bound_but_its_own_outside_a_page():
    X, y = learned("kernel_svm").problem.training
    with allowing(0):
        assert KernelSVM().fit(X, y).status_ == "step_limit"
    assert KernelSVM().fit(X, y).status_ == "converged"


def test_a_sample_for_cross_validation_keeps_a_scarce_class():
    X = np.random.default_rng(0).normal(size=(600, 2))
    data = evaluation.Data(X, np.where(np.arange(600) < 2, 1.0, -1.0), np.zeros(600, int))
    folds = evaluation.trial_of(data, glance=True).folds
    assert [np.sum(data.y[fold.scored] > 0) for fold in folds] == [1, 1]


@pytest.mark.slow
def test_tunings_script_gives_scikit_learn_the_steps_that_the_page_did():
    session = visit("tuning", {"shape": "moons", "size": 3000, "noise": 1.0}, C=100)
    steps = session.result().check().reference.estimator.max_iter
    assert f"max_iter={steps}" in scene_files(session, session.scene())["fit.py"][1]()
