"""A page's fit as an ordinary estimator, which works in the data's own units and labels."""

from typing import Any

import numpy as np
from sklearn import clone
from sklearn.compose import TransformedTargetRegressor
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler

from svmviz.arrays import Floats
from svmviz.estimators.base import quietly
from svmviz.experiments import kernel_lab, multiclass
from svmviz.experiments.experiment import Result
from svmviz.models.lifts import LIFTS
from svmviz.solvers.kernels import KERNELS


def fitted(result: Result[Any], X: Any, y: Any) -> Any:
    """The page's estimator, fitted again to the same rows, behind the page's scaling and lift."""
    problem, estimator = result.problem, _unfitted(result)
    steps = [StandardScaler()] if problem.scaler else []
    if problem.lift:
        steps.append(FunctionTransformer(_lifted, kw_args={"lift": problem.lift.name}))
    if problem.scaler and problem.task.has_target:
        estimator = TransformedTargetRegressor(estimator, transformer=StandardScaler())
    if steps:
        # "Support vectors only" keeps the scaling of the points that it drops.
        seen = np.union1d(problem.train, problem.hidden)
        X = make_pipeline(*steps).fit(X.take(seen, axis=0)).transform(X)
    query = problem.points.query
    extras = {} if query is None else {"qid": query[problem.train]}
    with quietly():
        estimator.fit(
            X.take(problem.train, axis=0), None if y is None else y[problem.train], **extras
        )
    return make_pipeline(*steps, estimator) if steps else estimator


def _unfitted(result: Result[Any]) -> Any:
    if result.experiment is multiclass.PAGE:
        team = result.learned
        steps = max(machine.estimator.max_steps for machine in team.machines.values())
        machine = clone(team.worst.estimator).set_params(max_steps=steps, solver="fast")
        return OneVsRestClassifier(machine) if team.against_rest else machine
    if result.experiment is kernel_lab.PAGE and not result.show.model:
        return clone(result.learned[KERNELS["rbf"].title].estimator)
    assert result.show.model
    return clone(result.show.model.estimator)


def _lifted(X: Any, lift: str) -> Floats:
    """A function with a name, so that the pipeline can be pickled."""
    return LIFTS[lift](np.asarray(X, np.float64))
