"""Everything that a visit shows or hands out, and what must hold between those surfaces."""

import contextlib
import io
import json
import re

import numpy as np
import pandas as pd
import pytest

from svmviz.core import scenes
from svmviz.core.numbers import percent
from svmviz.experiments.panels import blocks, maths
from svmviz.hosts.handouts import scene_files
from svmviz.hosts.notebook.data import given
from svmviz.hosts.notebook.estimator import fitted
from svmviz.locale import _, language
from svmviz.models.account import MEASURES
from svmviz.models.checks import ALIKE
from svmviz.models.kernel import KernelModel
from svmviz.models.perceptron import PerceptronModel
from svmviz.session import views

MISSING_FIGURE = re.compile(r"\b((?i:nan|inf|infinity)|undefined|null|None)\b|–|\{\w+[:}]")
# All of our own text is translated, so English on a Chinese page is some library's.
ENGLISH = re.compile(r"[A-Za-z]{2,},? [a-z]{2,},? [a-z]{2,}")
ADVICE_THAT_NEEDS = {
    "tandardising": lambda result: result.problem.scaler is None,
    "Standardise": lambda result: result.problem.scaler is None,
    "γ": lambda result: "gamma" in result.settings.values,
    "smaller C": lambda result: "C" in result.settings.values or result.experiment.name == "home",
}
TOPICS = [topic for topic in vars(maths).values() if isinstance(topic, maths.Topic)]
ONLY_FOR = {maths.MISTAKE_BOUND: PerceptronModel, maths.KKT: KernelModel}


def assert_readable(texts):
    for text in texts:
        assert not MISSING_FIGURE.search(text), text
        assert language() == "en" or not ENGLISH.search(text), text


def words_in(parts):
    for block in parts:
        match block:
            case blocks.Columns(columns):
                yield from (word for column in columns for word in words_in(column))
            case blocks.Chart(figure, description):
                # Plotly would quietly leave out a number that is not finite.
                axes = [trace[axis] for trace in figure.data for axis in "xyz" if axis in trace]
                numbers = [v for axis in axes for v in np.ravel(axis) if isinstance(v, float)]
                assert np.isfinite(numbers).all(), description
                yield from (note.text for note in figure.layout.annotations)
            case blocks.Figures(rows):
                yield from (text for row in rows.values() for cell in row.items() for text in cell)
            case blocks.Sheet(table):
                assert not pd.DataFrame(table).isna().any(axis=None)
            case blocks.Finding(text) | blocks.Prose("caption" | "markdown" | "warning", text):
                yield text
            case blocks.Prose("latex", text):
                yield re.sub(r"\\[A-Za-z]+|[{}]", " ", text)  # these braces are no placeholders


def maths_of(model):
    """Every topic's numbers for a two-class model, whether or not its page lists that topic."""
    if not (model and model.is_usable and model.problem.task.signed):
        return []
    return [topic.here(model) for topic in TOPICS if isinstance(model, ONLY_FOR.get(topic, object))]


def look(session, with_charts):
    """Returns the view, and the table beside it, for the stage to be held to."""
    view, afterword, result = views.view(session), views.afterword(session), session.result()
    json.dumps([view, afterword], allow_nan=False)
    fit, verdict = view["fit"], afterword["verdict"]
    advice = [fit["notice"]["text"] if fit["notice"] else "", verdict["text"] if verdict else ""]
    texts = [*advice, fit["note"], *fit["faults"].values(), *(r["headline"] for r in fit["runs"])]
    if standings := fit["standings"]:
        texts += [standings["headline"], *standings["caveats"], *map(" ".join, standings["rows"])]
    assert fit["status"] in ("converged", "turn") or fit["notice"] or len(fit["runs"]) > 2
    assert bool(verdict) == fit["judged"]
    assert not (verdict and (result.is_hidden or result.show.own))
    for word, applies in ADVICE_THAT_NEEDS.items():
        assert word not in " ".join(advice) or applies(result), advice
    if result.learned is not None and not result.show.concealed:
        page = result.experiment
        shown = [panel.blocks for panel in page.panels]
        shown += [page.body] if page.body else []
        texts += [word for parts in shown for word in words_in(parts(result))]
        assert_earned(result.check(), result.show.model)
    assert_readable([*texts, *maths_of(result.show.model)])
    assert_exports_agree(session, with_charts)
    return view, result.check() if verdict else None


def assert_earned(check, ours):
    """The verdict against its own words, and against the two models."""
    share = re.search(r"([\d.]+)% of the plane", check.brief)
    assert not share or (check.outcome == "agrees" and float(share[1]) >= 100 * ALIKE), check.brief
    assert check.subject in check.brief
    theirs = check.reference
    if not (ours and theirs and ours.problem is theirs.problem and ours.is_usable):
        return
    plane = ours.problem.plane()
    f, g = ours.decide(plane), theirs.decide(plane)
    # A narrow RBF's f is 0 all over the plane, and tells two models apart only at the points.
    gap, size = np.r_[f - g, ours.f - theirs.f], np.r_[f, ours.f]
    same_f = np.abs(gap).max() <= 1e-9 * np.abs(size).max()
    alike = np.mean((f > ours.noise) == (g > ours.noise))
    if ours.problem.task.has_target:
        alike = np.mean(np.abs(ours.f - theirs.f) <= 0.02 * np.ptp(ours.problem.y) + 0.01)
    assert not same_f or check.outcome == "agrees", check.brief
    if check.outcome == "agrees":
        assert alike >= ALIKE or ours.is_flat, (check.brief, alike)
    if check.outcome == "another":
        assert not theirs.gave_up, check.brief
        assert ours.status == "converged" or "excess" in ours.account.figures, check.brief
    if share and not ours.problem.task.has_target:
        assert share[1] + "%" == percent(alike)


def assert_exports_agree(session, with_page):
    result = session.result()
    files = {
        name: make()
        for name, (_label, make) in scene_files(session, session.scene()).items()
        if with_page or name != "run.html"
    }
    assert json.loads(files["scene.json"])["version"] == scenes.VERSION
    assert not (result.is_hidden and files.keys() & {"fit.py", "results.csv"})
    model = result.model
    if "fit.py" in files:
        wide = getattr(result.learned, "machine", result.learned)
        assert_script_prints(files["fit.py"], (model or wide).account)
    if "results.csv" in files:
        assert_table_gives(pd.read_csv(io.BytesIO(files["results.csv"])), model)
        assert_notebook_scores(result, model)


def assert_script_prints(script, account):
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(script, {})
    ours = printed.getvalue().partition(f"\n{account.name}\n")[2]
    lines = re.match(r"(  .*\n)*", ours)[0].replace(" (standardised)", "").splitlines()
    said = dict(line.strip().split(": ") for line in lines)
    if account.w is not None:
        w = np.array(said.pop("w").strip("[]").split(), float)
        assert w == pytest.approx(account.w, rel=1e-4, abs=1e-7 * np.abs(account.w).max())
    figures = {key: value for key, value in account.figures.items() if key != "excess"}
    assert len(said) == len(figures), (said, figures)
    for (key, value), text in zip(figures.items(), said.values(), strict=True):
        if MEASURES[key].write is percent:
            assert float(text[:-1]) == pytest.approx(100 * value, abs=0.051), key
        else:
            assert float(text) == pytest.approx(value, rel=1e-4, abs=1e-9), key


def assert_table_gives(table, model):
    figures, problem = model.account.figures, model.problem
    assert set(table[_("model")]) == {model.name}
    seen = table.drop(problem.test)
    if "train_accuracy" in figures:
        assert (seen["y·f"] > model.noise).mean() == figures["train_accuracy"]
    if "train_rmse" in figures:
        assert np.sqrt((seen["y − f"] ** 2).mean()) == pytest.approx(figures["train_rmse"])
    if "support" in figures and "α" in table:
        assert np.count_nonzero(table["α"]) == figures["support"]
    if model.account.w is not None:
        terms = problem.points.X[:, : len(model.account.w)] * model.account.w
        level = figures.get("b", -figures.get("rho", 0))
        noise = 1e-9 * (np.abs(terms).max() + abs(level))
        if "rho" not in figures or not problem.scaler:
            assert table["f"].tolist() == pytest.approx(terms.sum(axis=1) + level, abs=noise)


def assert_notebook_scores(result, model):
    problem, figures = model.problem, model.account.figures
    if (
        "train_accuracy" not in figures
        or model.is_flat
        or np.abs(model.f).min() < max(model.noise, 1e-9)
    ):
        return
    data, rows = given(None, None, problem.task), problem.parts[0][1]
    X, y = data.X(problem.points), data.y(problem.points)
    assert fitted(result, data).score(X[rows], y[rows]) == figures["train_accuracy"]


def assert_stage_agrees(said, check):
    """The stage's sentences, its own measure of the last state, and its box against the table."""
    assert_readable(said["texts"])
    for box in said["boxes"]:
        sent, measured = box["sent"], box["measured"]
        for key in sent["figures"].keys() & measured["figures"].keys():
            found = measured["figures"][key]
            assert found == pytest.approx(sent["figures"][key], rel=1e-4, abs=1e-6), (
                key,
                found,
                sent,
            )
    if check and len(said["boxes"]) in (1, 2):
        for box in said["boxes"]:
            if not box["sent"]["figures"]:
                continue
            rows = [
                row
                for row in check.rows.values()
                if all(row.get(label, text) == text for label, text in box["figures"].items())
                and all(
                    f"{name} = {row[name]}" in box["equation"] for name in "wb" if row.get(name)
                )
            ]
            assert rows, (box, check.rows)
