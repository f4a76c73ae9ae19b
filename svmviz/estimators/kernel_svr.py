"""Support vector regression as a scikit-learn regressor, with the attributes of `SVR`."""

from typing import Any, Self

import numpy as np
from sklearn.base import RegressorMixin

from svmviz.arrays import Floats
from svmviz.estimators.inputs import as_numbers, new_data, training_data
from svmviz.estimators.kernel_machine import Gamma, KernelMachine, Solver, normal
from svmviz.estimators.parameters import KERNEL_PARAMETERS, NOT_NEGATIVE, POSITIVE, check_parameters
from svmviz.solvers.dual import Dual


class KernelSVR(RegressorMixin, KernelMachine):
    """Minimises ½‖w‖² + C·Σ max(0, |yᵢ - f(xᵢ)| - ε).

    The trace has 2n multipliers, and the coefficient of point i is α[i] - α[n + i].
    """

    def __init__(
        self,
        kernel: str = "rbf",
        C: float = 1.0,
        epsilon: float = 0.1,
        gamma: Gamma = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        tol: float = 1e-3,
        max_steps: int = 100_000,
        solver: Solver = "smo",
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

    def fit(self, X: Any, y: Any) -> Self:
        check_parameters(self, C=POSITIVE, epsilon=NOT_NEGATIVE, **KERNEL_PARAMETERS)
        X, y = training_data(self, X, y, sparse=True)
        self.kernel_ = self._resolve_kernel(X)
        problem = Dual.of_tube(self.kernel_, X, as_numbers(y), float(self.C), float(self.epsilon))
        trace = self._solve(problem)

        coefficients = trace.alpha[: len(y)] - trace.alpha[len(y) :]
        self.support_ = np.flatnonzero(coefficients).astype(np.int32)
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.array([len(self.support_)], np.int32)
        self.dual_coef_ = coefficients[None, self.support_]
        self.intercept_ = trace.b[-1:].copy()
        self._normals = np.empty(0)
        if self.kernel_.name == "linear":
            self._normals = normal(problem.X, problem.y * trace.alpha)[None]
        self.n_iter_ = trace.steps
        self._conclude([trace])
        return self

    def predict(self, X: Any) -> Floats:
        return self._decisions(new_data(self, X, sparse=True))[:, 0]
