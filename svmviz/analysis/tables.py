"""A table with a row for each point."""

import numpy as np
import pandas as pd

from svmviz.analysis import measures
from svmviz.analysis.fits import Fit
from svmviz.core.points import PointSet, Task
from svmviz.locale import _

Columns = list[tuple[str, object]]


def points_table(points: PointSet, task: Task) -> pd.DataFrame:
    columns: Columns = [(points.features[0], points.X[:, 0]), (points.features[1], points.X[:, 1])]
    if task != "regression":
        columns.append((_("class"), np.array(points.class_names(task))[points.label]))
    if points.query is not None:
        columns.append(("qid", points.query + 1))
    return _table(columns)


def model_table(fit: Fit) -> pd.DataFrame:
    """The points, with what the final model makes of each."""
    problem = fit.problem
    columns: Columns = [
        (str(name), values) for name, values in points_table(problem.points, problem.task).items()
    ]
    columns.append(("f", fit.f))
    if problem.task == "two_classes":
        columns.append(("y·f", problem.y * fit.f))
    if hasattr(fit.model, "C") and problem.task != "ranking":
        columns.append(("ξ", measures.slack(fit)))
    if fit.coef is not None:
        cases = np.array([_(case) for case in measures.KKT_CASES], object)
        case = cases[measures.kkt_cases(fit.coef, fit.model.C)]
        case[problem.test] = ""
        signed = problem.task == "regression"
        columns.append(("α − α*", fit.coef) if signed else ("α", np.abs(fit.coef)))
        columns.append((_("KKT case"), case))
    if len(problem.test):
        columns.append((_("held out"), np.isin(np.arange(len(fit.f)), problem.test)))
    return _table(columns)


def _table(columns: Columns) -> pd.DataFrame:
    named: dict[str, object] = {}
    for name, values in columns:
        while name in named:  # a visitor's feature may be called "f", or be chosen twice
            name += "′"
        named[name] = np.asarray(values)
    table = pd.DataFrame(named)
    return table.set_axis(pd.RangeIndex(1, len(table) + 1, name="#"))
