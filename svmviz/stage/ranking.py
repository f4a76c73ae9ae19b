"""A ranking SVM as two runs: the items being ordered, and their differences being separated."""

import numpy as np

from svmviz.analysis.fits import Fit
from svmviz.analysis.outcomes import Advice, headline
from svmviz.analysis.ranking import Items
from svmviz.core.documents import points_document
from svmviz.core.points import PointSet
from svmviz.locale import _
from svmviz.stage.runs import Show, pack

SHOWN_PAIRS = 120


def show_ranking(fit: Fit) -> Show:
    problem, trace = fit.problem, fit.model.trace_
    shared = {"status": fit.status, "steps": trace.steps}
    shared["path"] = pack(np.column_stack([trace.w, np.zeros(len(trace.w))]))
    items = shared | {
        "kind": "ranking",
        "title": _("Items"),
        "headline": headline(fit),
        "objective": pack(trace.objective),
        "pairs": trace.pairs,
        "ordered": trace.ordered.tolist(),
        "violated": trace.violated.tolist(),
    }
    rows = Items.of(problem).differences(SHOWN_PAIRS)
    across, up = (f"Δ {name}" for name in problem.points.features)
    both_ways = PointSet(np.vstack([rows, -rows]), np.repeat([1, 0], len(rows)), None, (across, up))
    differences = shared | {
        "kind": "differences",
        "title": _("Differences"),
        "headline": _("{shown:,} of {count:,} pairs").format(shown=len(rows), count=trace.pairs),
        "points": points_document(both_ways),
    }
    trouble = Advice(_("This is not the optimum. Standardise, or lower C."))
    advice = None if fit.status == "converged" else trouble
    return Show(problem, (items, differences), fit.status, advice, fit)
