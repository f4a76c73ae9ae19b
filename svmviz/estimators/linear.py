"""What the perceptron and the linear SVM share: a hyperplane, or one for each class."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from svmviz.arrays import Floats
from svmviz.estimators.base import Estimator
from svmviz.estimators.one_against_rest import OneAgainstRest
from svmviz.solvers.overflow import finite
from svmviz.solvers.rows import Rows


class LinearClassifier(OneAgainstRest, Estimator):
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _keep_planes(self, traces: Sequence[Any], planes: Sequence[Floats]) -> None:
        self.coef_, self.intercept_ = np.array(planes)[:, :-1], np.array(planes)[:, -1]
        self.n_iter_ = max(trace.steps for trace in traces)

    @np.errstate(over="ignore", invalid="ignore")
    def _decisions(self, X: Rows) -> Floats:
        return finite(X @ self.coef_.T + self.intercept_)
