"""A page's fit as an ordinary estimator, which works in the data's own units and labels."""

from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.compose import TransformedTargetRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, StandardScaler
from sklearn.utils.validation import validate_data

from svmviz.arrays import Floats
from svmviz.estimators.base import quietly
from svmviz.experiments.experiment import Result
from svmviz.hosts.notebook.data import Data
from svmviz.models.lifts import LIFTS
from svmviz.models.model import Model
from svmviz.solvers.kernels import KERNELS


def fitted(result: Result[Any], data: Data) -> Any:
    """The page's estimator, behind the page's scaling and lift."""
    problem = result.problem
    X, y, train = data.X(problem.points), data.y(problem.points), problem.train
    steps = [StandardScaler()] if problem.scaler else []
    if problem.lift:
        steps.append(FunctionTransformer(_lifted, kw_args={"lift": problem.lift.name}))
    if steps:
        # "Support vectors only" keeps the scaling of the points that it drops.
        seen = np.union1d(train, problem.hidden)
        X = make_pipeline(*steps).fit(X.take(seen, axis=0)).transform(X)
    if (estimator := _to_fit_again(result)) is not None:
        with quietly():
            estimator.fit(X.take(train, axis=0), np.asarray(y)[train])
    else:
        estimator = deepcopy(_shown(result).estimator)
        validate_data(estimator, X, skip_check_array=True)  # gives it a DataFrame's names
        if problem.task.signed:
            _relabel(estimator, data.labels_of(problem.points))
    return make_pipeline(*steps, estimator) if steps else estimator


def _shown(result: Result[Any]) -> Model:
    """Only the lab's kernels, side by side, have no one model."""
    model: Model = result.show.model or result.learned[KERNELS["rbf"].title]
    return model


def _to_fit_again(result: Result[Any]) -> Any:
    """An estimator for what a page does with several, or with a scaled target."""
    if result.experiment.as_one:
        return result.experiment.as_one(result.learned)
    if result.problem.scaler and result.problem.task.has_target:
        return TransformedTargetRegressor(_shown(result).estimator, transformer=StandardScaler())
    return None


def _relabel(estimator: Any, labels: NDArray[Any]) -> None:
    names = dict(zip(estimator.classes_.tolist(), labels.tolist(), strict=True))
    estimator.classes_ = labels
    if isinstance(weights := estimator.get_params().get("class_weight"), dict):
        estimator.set_params(class_weight={names[sign]: one for sign, one in weights.items()})


def _lifted(X: Any, lift: str) -> Floats:
    """A function with a name, so that the pipeline can be pickled."""
    return LIFTS[lift](np.asarray(X, np.float64))
