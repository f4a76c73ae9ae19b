"""Support vector regression as a scikit-learn regressor, with the attributes of `SVR`."""

from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin

from svmviz.arrays import Floats
from svmviz.estimators.dual_machine import DualMachine, Solver
from svmviz.estimators.inputs import as_numbers, new_data, training_data
from svmviz.estimators.kernel_machine import Gamma, KernelChoice, KernelParams
from svmviz.estimators.parameters import DUAL_PARAMETERS, NOT_NEGATIVE, POSITIVE, check_parameters
from svmviz.estimators.weights import bounds, sample_weights
from svmviz.solvers.dual import Dual
from svmviz.solvers.rows import Rows


class KernelSVR(RegressorMixin, DualMachine):
    """Minimises ½‖w‖² + C·Σ max(0, |yᵢ - f(xᵢ)| - ε).

    The trace has 2n multipliers, and the coefficient of point i is α[i] - α[n + i].
    """

    def __init__(
        self,
        kernel: KernelChoice = "rbf",
        C: float = 1.0,
        epsilon: float = 0.1,
        gamma: Gamma = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        tol: float = 1e-3,
        max_steps: int = 100_000,
        solver: Solver = "smo",
        kernel_params: KernelParams = None,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.epsilon = epsilon
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.tol = tol
        self.max_steps = max_steps
        self.solver = solver
        self.kernel_params = kernel_params

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        check_parameters(self, C=POSITIVE, epsilon=NOT_NEGATIVE, **DUAL_PARAMETERS)
        X, y = training_data(self, X, y)
        self.kernel_ = self._resolve_kernel(X)
        problem = self._pose(X, y, sample_weight)
        trace = self._solve(problem)
        self._keep_one_machine(X, problem, trace)
        self._conclude([trace])
        return self

    def predict(self, X: Any) -> Floats:
        return self._decisions(new_data(self, X))[:, 0]

    def dual_problems(self, X: Any, y: Any = None, sample_weight: Any = None) -> list[Dual]:
        return [self._pose(new_data(self, X), np.asarray(y), sample_weight)]

    def _pose(self, X: Rows, y: Any, sample_weight: Any) -> Dual:
        C = bounds(float(self.C), sample_weights(sample_weight, len(y)))
        return Dual.of_tube(*self._for_training(X), as_numbers(y), C, float(self.epsilon))
