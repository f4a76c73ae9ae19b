"""What the kernel classifier and the kernel regressor share."""

from typing import Any, Literal

import numpy as np
from sklearn.base import BaseEstimator

from svmviz.arrays import Floats
from svmviz.estimators.inputs import new_data
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.overflow import finite
from svmviz.solvers.rows import Rows, is_sparse, squared_norms
from svmviz.solvers.running.runs import solve_recorded
from svmviz.solvers.traces import SMOTrace

Gamma = float | Literal["scale", "auto"]
Solver = Literal["smo", "fast"]


class KernelMachine(BaseEstimator):
    _normals: Floats

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    @property
    def coef_(self) -> Floats:
        """w, a row for each machine. Only the linear kernel has one."""
        if self.kernel_.name != "linear":
            raise AttributeError("coef_ exists only for the linear kernel.")
        return self._normals

    def _weights(self) -> Floats:
        """The weight of each support vector, a row for each machine."""
        return np.asarray(self.dual_coef_)

    def _resolve_kernel(self, X: Rows) -> Kernel:
        gamma = self.gamma
        if isinstance(gamma, str):
            spread = X.shape[1] * (variance(X) if gamma == "scale" else 1.0)
            gamma = 1 / spread if 1e-300 < spread < np.inf else 1.0
        return Kernel(self.kernel, float(gamma), int(self.degree), float(self.coef0))

    @np.errstate(over="ignore", invalid="ignore")
    def _solve(self, problem: Dual) -> tuple[SMOTrace, Floats]:
        """The trace, and w, which is empty unless the kernel is linear."""
        solve = solve_fast if self.solver == "fast" else solve_recorded
        trace = solve(problem, float(self.tol), int(self.max_steps))
        is_linear = problem.kernel.name == "linear"
        return trace, finite(problem.normal(trace.alpha)) if is_linear else np.empty(0)

    @np.errstate(over="ignore", invalid="ignore")
    def _decisions(self, X: Any) -> Floats:
        """f(x), a column for each machine."""
        X = new_data(self, X, sparse=True)
        if self.kernel_.name == "linear":
            return finite(X @ self.coef_.T + self.intercept_)
        sums = self.kernel_.weighted_sum(X, self.support_vectors_, self._weights().T)
        return finite(sums + self.intercept_)


@np.errstate(over="ignore", invalid="ignore")
def variance(X: Rows) -> float:
    if is_sparse(X):
        return float(squared_norms(X).mean() / X.shape[1] - X.mean() ** 2)
    return float(X.var())
