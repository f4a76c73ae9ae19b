"""The one-class SVM as a scikit-learn outlier detector, with the attributes of its namesake."""

from typing import Any, Self

import numpy as np
from sklearn.base import OutlierMixin

from svmviz.arrays import Floats, Ints
from svmviz.estimators.inputs import new_data, training_points
from svmviz.estimators.nu_machine import NuMachine
from svmviz.estimators.parameters import DUAL_PARAMETERS, SHARE, check_parameters
from svmviz.estimators.weights import sample_weights
from svmviz.solvers.dual import Dual
from svmviz.solvers.rows import Rows


class OneClassSVM(OutlierMixin, NuMachine):
    """f(x) = Σ αᵢk(xᵢ, x) - ρ outlines the data, and leaves at most a share ν of it outside."""

    def fit(self, X: Any, y: Any = None, sample_weight: Any = None) -> Self:
        """`y` is ignored."""
        check_parameters(self, nu=SHARE, **DUAL_PARAMETERS)
        X = training_points(self, X)
        self.kernel_ = self._resolve_kernel(X)
        problem = self._pose(X, sample_weight)
        trace = self._solve(problem)
        self._keep_one_machine(X, problem, trace)
        self.offset_: Floats = -self.intercept_
        self._conclude([trace])
        return self

    def decision_function(self, X: Any) -> Floats:
        return self._decisions(new_data(self, X))[:, 0]

    def score_samples(self, X: Any) -> Floats:
        """f(x) + ρ."""
        return self.decision_function(X) + self.offset_

    def predict(self, X: Any) -> Ints:
        """+1 inside the outline or on it, and -1 for an outlier."""
        return np.where(self.decision_function(X) >= 0, 1, -1)

    def dual_problems(self, X: Any, y: Any = None, sample_weight: Any = None) -> list[Dual]:
        return [self._pose(new_data(self, X), sample_weight)]

    def _pose(self, X: Rows, sample_weight: Any) -> Dual:
        weights = sample_weights(sample_weight, X.shape[0])
        return Dual.of_one_class(*self._for_training(X), weights, float(self.nu))
