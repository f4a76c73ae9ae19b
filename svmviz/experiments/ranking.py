"""The ranking SVM, as two runs: the items being ordered, and their differences being separated."""

import numpy as np

from svmviz.core import settings as s
from svmviz.core.documents import points_document
from svmviz.core.points import PointSet
from svmviz.core.tasks import RANKING
from svmviz.experiments.experiment import BEYOND, Experiment
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, POINTS, TYPE_POINTS, code_panel
from svmviz.locale import N_, _
from svmviz.models.ranking import Items, RankingModel, fit_ranking
from svmviz.stage.runs import Show, heading, pack, replay
from svmviz.stage.specs import LineSpec, RankingSpec

SHOWN_PAIRS = 120


def view(model: RankingModel) -> Show:
    problem, trace = model.problem, model.estimator.trace_
    path = pack(np.column_stack([trace.w, np.zeros(len(trace.w))]))
    items: RankingSpec = {
        **heading("ranking", model, _("Items")),
        "path": path,
        "objective": pack(trace.objective),
        "pairs": trace.pairs,
        "ordered": trace.ordered.tolist(),
        "violated": trace.violated.tolist(),
    }
    rows = Items.of(problem).differences(SHOWN_PAIRS)
    across, up = (f"Δ {name}" for name in problem.points.features)
    both_ways = PointSet(np.vstack([rows, -rows]), np.repeat([1, 0], len(rows)), None, (across, up))
    differences: LineSpec = {
        "kind": "differences",
        "title": _("Differences"),
        "status": model.status,
        "steps": model.steps,
        "headline": _("{shown:,} of {count:,} pairs").format(shown=len(rows), count=trace.pairs),
        "path": path,
        "points": points_document(both_ways),
    }
    return replay(model, items, differences)


PAGE = Experiment(
    name="ranking",
    title=N_("Ranking"),
    summary=N_("Learn an order by classifying the differences between items."),
    place=11,
    group=BEYOND,
    task=RANKING,
    example={"shape": "graded", "size": 40},
    settings=(s.C, s.STANDARDISE),
    fit=fit_ranking,
    view=view,
    check=RankingModel.check,
    panels=(
        CHECK,
        POINTS,
        TYPE_POINTS,
        maths.maths_panel(maths.PAIRS, maths.COUNTING_PAIRS, losses=False),
        code_panel("ranking", "pairs"),
    ),
)
