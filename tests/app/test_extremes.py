"""Every control at both ends of its range, on awkward data: no traceback and no NaN on screen."""

import json
import re

import numpy as np
import pytest

from svmviz import views
from svmviz.core.points import PointSet
from svmviz.core.setting import Choice, Count, Number, Toggle
from svmviz.experiments.catalogue import EXPERIMENTS
from svmviz.experiments.panels import blocks
from svmviz.models import checks, kernel
from svmviz.models.exports import model_table
from svmviz.solvers.kernels import KERNELS
from tests.visits import scene_of, visit

BLOBS = scene_of("soft_margin", {"shape": "overlapping", "size": 20}).points
CROWD = np.random.RandomState(0).randn(1001, 2)
AWKWARD = {
    "collinear": PointSet(np.outer(np.arange(12.0), [1, 2]), np.arange(12) % 3 // 2),
    "identical": PointSet(np.full((8, 2), 0.1), np.arange(8) % 2),
    "tiny": PointSet(BLOBS.X * 1e-9, BLOBS.label),
    "huge": PointSet(BLOBS.X * 1e9, BLOBS.label),
    "one against a thousand": PointSet(CROWD, (np.arange(1001) == 500).astype(np.intp)),
}
SWEEPS = [
    *((name, {}) for name, page in EXPERIMENTS.items() if not page.body),
    *(("kernel_svm", {"kernel": name}) for name in KERNELS if name != "rbf"),
    ("soft_margin", {"schedule": "constant"}),
    ("kernel_lab", {"experiment": "kernels"}),
]


def ends(setting):
    if isinstance(setting, Toggle):
        return [not setting.default]
    if isinstance(setting, Choice):
        return [option for option in setting.options if option != setting.default]
    return [setting.low, setting.high] if isinstance(setting, Count | Number) else []


def variations(session, base):
    """Beyond the page's own sweep, one on another base varies what that base brings into view."""
    page, shown = session.place.experiment, session.result().settings.values
    usual = visit(page.name).result().settings.values.keys() - {"C", "standardise"} if base else ()
    controls = [
        setting
        for setting in page.settings
        if setting.refits
        and setting.name in shown
        and setting.name not in (*base, *usual)
        and ends(setting)
    ]
    singly = [{control.name: value} for control in controls for value in ends(control)]
    return [{}, *singly, {control.name: ends(control)[-1] for control in controls}]


def words_in(parts):
    """A chart's numbers must be finite. Plotly would quietly leave out any that is not."""
    for block in parts:
        if isinstance(block, blocks.Columns):
            yield from (word for part in block.parts for word in words_in(part))
        elif isinstance(block, blocks.Chart):
            for trace in block.figure.data:
                numbers = [
                    v
                    for axis in "xyz"
                    if axis in trace and trace[axis] is not None
                    for v in np.ravel(trace[axis])
                ]
                assert np.isfinite([v for v in numbers if isinstance(v, float)]).all(), (
                    block.description
                )
        elif (
            isinstance(block, blocks.Finding | blocks.Figures)
            or getattr(block, "kind", "") == "caption"
        ):
            yield str(block)


@pytest.mark.parametrize("data", AWKWARD)
@pytest.mark.parametrize(("page", "base"), SWEEPS, ids=str)
def test_no_traceback_and_no_nan(page, base, data, monkeypatch):
    # Smaller budgets reach the same outcomes sooner.
    monkeypatch.setattr(kernel, "MOST_STEPS", 500)
    monkeypatch.setattr(checks, "THEIR_STEPS", (2000, 2000))
    points, experiment = AWKWARD[data], EXPERIMENTS[page]
    points = PointSet(points.X, points.label % experiment.task.labels)
    for position, values in enumerate(variations(visit(page, points, **base), base)):
        session = visit(page, points, **base, **values)
        view, result = views.view(session), session.result()
        json.dumps([view, views.afterword(session)], allow_nan=False)
        show, words = result.show, [run["headline"] for run in view["fit"]["runs"]]
        explained = show.advice or show.concealed or page == "compare"
        assert explained or show.status == "converged", values
        if result.learned is None:
            continue
        if show.model:
            assert not model_table(show.model).isna().any(axis=None), values
        # Charts are slow to build, so the other panels see the first variation and the last.
        panels = experiment.panels if position == 0 or len(values) > 1 else ()
        words += [str(result.check().rows), result.check().verdict, result.check().likeness]
        words += [word for panel in panels for word in words_in(panel.blocks(result))]
        assert not re.search(r"\b(nan|inf)\b", " ".join(words), re.IGNORECASE), values
