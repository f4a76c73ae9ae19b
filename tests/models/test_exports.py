import csv
import io
import runpy
from dataclasses import replace

import numpy as np
import pytest
from svmviz.analysis import exports, fits
from svmviz.analysis.lab import fit_lifted
from svmviz.analysis.lifts import LIFTS
from svmviz.analysis.ranking import fit_ranking
from svmviz.analysis.script import script
from tests.analysis.test_checks import learned

from svmviz import read_points
from svmviz.core.recipes import generate

MOONS = generate({"shape": "moons", "size": 40}, "two_classes")


@pytest.mark.parametrize("write", [exports.points_csv, exports.points_libsvm])
def test_exported_points_read_back_exactly(write):
    read = read_points(io.BytesIO(write(MOONS, "two_classes")))
    assert np.array_equal(read.X, MOONS.X)
    assert np.array_equal(read.y, 2 * MOONS.label - 1)


@pytest.mark.parametrize("write", [exports.points_csv, exports.points_libsvm])
def test_queries_survive_export(write):
    points = generate({"shape": "graded", "queries": 3}, "ranking")
    read = read_points(io.BytesIO(write(points, "ranking")))
    assert np.array_equal(read.qid, points.query + 1)
    assert np.array_equal(read.y, points.label)


def test_no_cell_is_a_formula():
    points = replace(MOONS, features=("=1+1", " @SUM(A1)"), classes=("-2+3", "+cmd|x"))
    table = exports.table_csv(learned(fits.fit_kernel, points))
    for content in (exports.points_csv(points, "two_classes"), table):
        cells = {
            cell for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))) for cell in row
        }
        assert {"'=1+1", "' @SUM(A1)", "'-2+3", "'+cmd|x"} <= cells
        assert str(MOONS.X.min()) in cells  # a negative number stays a number


@pytest.mark.parametrize(
    ("learn", "shape", "task", "settings"),
    [
        (fits.fit_perceptron, "separable", "two_classes", {"rule": "random", "solver_seed": 4}),
        (fits.fit_sgd, "unequal", "two_classes", {"optimizer": "adam", "test_share": 0.2}),
        (fits.fit_kernel, "moons", "two_classes", {"kernel": "laplacian", "C": 3}),
        (fits.fit_kernel, "circles", "two_classes", {"kernel": "poly", "hard_margin": True}),
        (fits.fit_kernel, "unequal", "two_classes", {"support_only": True}),
        *((fit_lifted, "circles", "two_classes", {"lift": lift}) for lift in LIFTS),
        (fits.fit_tube, "wave", "regression", {"standardise": "on"}),
    ],
)
def test_the_script_repeats_the_fit(learn, shape, task, settings, tmp_path, capsys):
    hostile = ('"""\nraise SystemExit #', "\\")
    points = replace(generate({"shape": shape}, task), features=hostile, classes=hostile)
    fit = learned(learn, points, task, **settings)
    (tmp_path / "fit.py").write_text(script(fit), encoding="utf-8")
    found = runpy.run_path(str(tmp_path / "fit.py"))
    assert found["features"] == list(hostile)
    assert found["ours"].intercept_ == pytest.approx(fit.model.intercept_, abs=1e-6)
    ours, theirs = (found[name].predict(found["X"]) for name in ("ours", "theirs"))
    assert ours == pytest.approx(fit.predicted[fit.problem.train], abs=1e-6)
    assert np.mean(np.abs(ours - theirs) < 0.01) >= 0.98
    assert "status: converged" in capsys.readouterr().out


def test_the_ranking_script_repeats_the_fit(tmp_path):
    fit = learned(fit_ranking, generate({"shape": "graded", "queries": 3}, "ranking"), "ranking")
    (tmp_path / "fit.py").write_text(script(fit), encoding="utf-8")
    found = runpy.run_path(str(tmp_path / "fit.py"))
    assert found["ours"].coef_ == pytest.approx(fit.model.coef_)
    assert found["theirs"].coef_[0] == pytest.approx(fit.model.coef_, rel=0.05)
