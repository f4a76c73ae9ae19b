"""What the kernel classifier and the kernel regressor share."""

from typing import Any, ClassVar, Literal

import numpy as np

from svmviz.arrays import Floats
from svmviz.estimators.base import STANDARDISE, Estimator
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.overflow import finite
from svmviz.solvers.rows import Rows, balanced_sum, is_sparse, squared_norms
from svmviz.solvers.running.runs import solve_recorded
from svmviz.solvers.traces import SMOTrace

Gamma = float | Literal["scale", "auto"]
Solver = Literal["smo", "fast"]


class KernelMachine(Estimator):
    kernel_: Kernel
    _normals: Floats
    _cures: ClassVar = {
        "step_limit": f"{STANDARDISE}, lower C, raise max_steps or use solver='fast'.",
        "not_separable": "No hard margin exists with this kernel: use a finite C.",
        "diverged": f"{STANDARDISE}, or lower C, gamma or degree.",
    }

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

    def _resolve_kernel(self, X: Rows) -> Kernel:
        gamma = self.gamma
        if isinstance(gamma, str):
            spread = X.shape[1] * (variance(X) if gamma == "scale" else 1.0)
            gamma = 1 / spread if 1e-300 < spread < np.inf else 1.0
        return Kernel(self.kernel, float(gamma), int(self.degree), float(self.coef0))

    def _solve(self, problem: Dual) -> SMOTrace:
        solve = solve_fast if self.solver == "fast" else solve_recorded
        return solve(problem, float(self.tol), int(self.max_steps))

    @np.errstate(over="ignore", invalid="ignore")
    def _decisions(self, X: Rows) -> Floats:
        """f(x) for checked points, a column for each machine."""
        is_linear = self.kernel_.name == "linear"
        return finite((X @ self.coef_.T if is_linear else self._sums(X)) + self.intercept_)

    def _sums(self, X: Rows) -> Floats:
        """f(x) without b."""
        return self._part(X, slice(None))

    def _part(self, X: Rows, span: slice) -> Floats:
        """What a run of the support vectors adds to f, for each row of `dual_coef_`."""
        return self.kernel_.weighted_sum(X, self.support_vectors_[span], self.dual_coef_[:, span].T)


@np.errstate(over="ignore", invalid="ignore")
def normal(X: Rows, coefficients: Floats) -> Floats:
    """w, rounded as in `Dual.normal`, so that b cancels w·x far from the origin."""
    return finite(balanced_sum(X, coefficients))


@np.errstate(over="ignore", invalid="ignore")
def variance(X: Rows) -> float:
    if is_sparse(X):
        return float(squared_norms(X).mean() / X.shape[1] - X.mean() ** 2)
    return float(X.var())
