import csv
import io
import runpy
from dataclasses import replace

import numpy as np
import pytest

from svmviz import read_points
from svmviz.core.recipes import generate
from svmviz.core.tasks import RANKING, TWO_CLASSES
from svmviz.exports import tables
from svmviz.exports.script import script
from svmviz.models.lifts import LIFTS
from tests.visits import learned, scene_of, visit

MOONS = generate({"shape": "moons", "size": 40}, TWO_CLASSES)


@pytest.mark.parametrize("write", [tables.points_csv, tables.points_libsvm])
def test_exported_points_read_back_exactly(write):
    read = read_points(io.BytesIO(write(MOONS, TWO_CLASSES)))
    assert np.array_equal(read.X, MOONS.X)
    assert np.array_equal(read.y, 2 * MOONS.label - 1)


@pytest.mark.parametrize("write", [tables.points_csv, tables.points_libsvm])
def test_queries_survive_export(write):
    points = generate({"shape": "graded", "queries": 3}, RANKING)
    read = read_points(io.BytesIO(write(points, RANKING)))
    written = zip(read.qid, read.y, *read.X.T, strict=True)
    assert sorted(written) == sorted(zip(points.query + 1, points.label, *points.X.T, strict=True))


def test_no_cell_is_a_formula():
    points = replace(MOONS, features=("=1+1", " @SUM(A1)"), classes=("-2+3", "+cmd|x"))
    table = tables.table_csv(learned("kernel_svm", points))
    for content in (tables.points_csv(points, TWO_CLASSES), table):
        cells = {
            cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row
        }
        assert {"'=1+1", "' @SUM(A1)", "'-2+3", "'+cmd|x"} <= cells
        assert str(MOONS.X.min()) in cells  # a negative number stays a number


@pytest.mark.parametrize(
    ("page", "shape", "settings"),
    [
        ("perceptron", "separable", {"rule": "random", "solver_seed": 4}),
        ("soft_margin", "unequal", {"optimizer": "adam", "test_share": 0.2}),
        ("kernel_svm", "moons", {"kernel": "laplacian", "C": 3}),
        ("kernel_svm", "circles", {"kernel": "poly", "hard_margin": True}),
        ("kernel_svm", "unequal", {"support_only": True}),
        *(("kernel_lab", "circles", {"lift": lift}) for lift in LIFTS),
        ("regression", "wave", {"standardise": "on", "ridge": True}),
        ("perceptron", "separable", {"through_origin": True, "start_w1": 2, "standardise": "on"}),
        ("soft_margin", "overlapping", {"loss": "log_loss", "weight": 3}),
        ("soft_margin", "overlapping", {"loss": "squared_hinge"}),
        ("kernel_svm", "imbalanced", {"balanced": True, "probabilities": True}),
        ("kernel_svm", "moons", {"margin_by": "nu", "nu": 0.3}),
        ("kernel_svm", "circles", {"kernel": "formula", "leave_one_out": True}),
        ("kernel_svm", "circles", {"kernel": "features", "features": "(x1^2, x2^2)"}),
        ("one_class", "islands", {"nu": 0.01}),
    ],
)
def test_the_script_repeats_the_fit(page, shape, settings, tmp_path, capsys):
    hostile = ('"""\nraise SystemExit #', "\\")
    points = replace(scene_of(page, shape).points, features=hostile, classes=hostile)
    result = visit(page, points, **settings).result()
    fit = result.show.model
    (tmp_path / "fit.py").write_text(script(fit), encoding="utf-8")
    found = runpy.run_path(str(tmp_path / "fit.py"))
    assert found["features"] == list(hostile)
    assert found["ours"].intercept_ == pytest.approx(fit.estimator.intercept_, abs=1e-6)
    ours, theirs = (found[name].predict(found["X"]) for name in ("ours", "theirs"))
    assert ours == pytest.approx(fit.estimator.predict(fit.problem.training[0]), abs=1e-6)
    assert np.mean(np.abs(ours - theirs) < 0.01) >= 0.98
    assert "status: converged" in capsys.readouterr().out


def test_the_dual_perceptrons_script_learns_xor_twice(tmp_path):
    dual = {"perceptron_form": "dual", "perceptron_kernel": "poly"}
    fit = visit("perceptron", "xor_corners", **dual).result().show.model
    (tmp_path / "fit.py").write_text(script(fit), encoding="utf-8")
    found = runpy.run_path(str(tmp_path / "fit.py"))
    assert found["ours"].alpha_.tolist() == [1, 1, 1, 1]
    assert found["theirs"].score(found["X"], found["y"]) == 1


def test_the_ranking_script_repeats_the_fit(tmp_path):
    result = visit("ranking", {"shape": "graded", "queries": 3}).result()
    fit = result.learned
    (tmp_path / "fit.py").write_text(script(fit), encoding="utf-8")
    found = runpy.run_path(str(tmp_path / "fit.py"))
    assert found["ours"].coef_ == pytest.approx(fit.estimator.coef_)
    assert found["theirs"].coef_[0] == pytest.approx(fit.estimator.coef_, rel=0.05)


def test_a_regressions_results_are_all_in_the_targets_units():
    wave = scene_of("regression").points
    prices = replace(wave, X=wave.X * [40, 50_000] + [150, 200_000], standardise=True)
    model = learned("regression", prices, C=10)
    table, epsilon = tables.model_table(model), 0.3 * prices.X[:, 1].std()
    assert (table["y"] - table["f"]).tolist() == pytest.approx(table["y − f"].tolist())
    assert table["ξ"].tolist() == pytest.approx(
        np.maximum(table["y − f"].abs() - epsilon, 0).tolist(), abs=1e-6
    )
    assert table["y − f"].abs().mean() < 0.5 * prices.X[:, 1].std()
