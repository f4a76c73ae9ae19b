"""A model of the form f(x) = Σ coefficientᵢ·k(x, xᵢ) + b, however it was learned."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.estimators.base import Estimator
from svmviz.estimators.items import by_number, own_kernel
from svmviz.estimators.parameters import FINITE
from svmviz.solvers.kernels import KERNELS, Kernel
from svmviz.solvers.overflow import finite
from svmviz.solvers.own_kernels import OwnKernel, look_up, numbered
from svmviz.solvers.rows import Rows, is_sparse, squared_norms

KernelChoice = str | Callable[[Any, Any], Any]
Gamma = float | Literal["scale", "auto"]
KernelParams = dict[str, float] | None


class KernelMachine(Estimator):
    kernel_: Kernel
    _normals: Floats

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self._is_precomputed
        tags.input_tags.sparse = not self._is_precomputed
        return tags

    @property
    def coef_(self) -> Floats:
        """w, a row for each machine. Only the linear kernel has one."""
        if self.kernel_.name != "linear":
            raise AttributeError("coef_ exists only for the linear kernel.")
        return self._normals

    @property
    def _is_precomputed(self) -> bool:
        return isinstance(self.kernel, str) and self.kernel == "precomputed"

    def _resolve_kernel(self, X: Rows) -> Kernel:
        params = self._resolve_params()
        if callable(self.kernel):
            return own_kernel(self.kernel, X)
        if self._is_precomputed:
            return OwnKernel("precomputed", function=look_up)
        gamma = self.gamma
        if isinstance(gamma, str):
            spread = X.shape[1] * (variance(X) if gamma == "scale" else 1.0)
            gamma = 1 / spread if 1e-300 < spread < np.inf else 1.0
        return Kernel(self.kernel, float(gamma), int(self.degree), float(self.coef0), params=params)

    def _resolve_params(self) -> dict[str, float]:
        """The kernel's own parameters, each as given or at its default."""
        is_own = callable(self.kernel) or self._is_precomputed
        declared, given = {} if is_own else KERNELS[self.kernel].params, self.kernel_params or {}
        for name, value in given.items():
            where = f"{type(self).__name__}'s kernel_params[{name!r}]"
            if name not in declared:
                raise ValueError(f"{where} is unknown. This kernel takes {list(declared)}.")
            low, high = declared[name].low, declared[name].high
            if not (FINITE.accepts(value) and low <= value <= high):
                raise ValueError(f"{where} must be from {low:g} to {high:g}, not {value!r}.")
        return {name: float(given.get(name, one.default)) for name, one in declared.items()}

    def _for_training(self, X: Rows) -> tuple[Kernel, Rows]:
        """The kernel and the points that a solver is given."""
        if X.ndim == 1:
            return by_number(self.kernel_, X)
        if not self._is_precomputed:
            return self.kernel_, X
        if X.shape[0] != X.shape[1]:
            raise ValueError(f"A precomputed kernel must be a square matrix, not {X.shape}.")
        return numbered(X)

    def _keep_support(self, X: Rows, support: Ints, coefficients: Floats) -> None:
        self.support_ = support.astype(np.int32)
        self.support_vectors_ = np.empty((0, 0)) if self._is_precomputed else X[support]
        self.dual_coef_ = coefficients[:, support]

    @np.errstate(over="ignore", invalid="ignore", divide="ignore")
    def _decisions(self, X: Rows) -> Floats:
        """f(x) for checked points, a column for each machine."""
        is_linear = self.kernel_.name == "linear"
        return finite((X @ self.coef_.T if is_linear else self._sums(X)) + self.intercept_)

    def _sums(self, X: Rows) -> Floats:
        """f(x) without b."""
        return self._part(X, slice(None))

    def _part(self, X: Rows, span: slice) -> Floats:
        """What a run of the support vectors adds to f, for each row of `dual_coef_`."""
        is_looked_up = self.kernel_.name == "precomputed"
        centres = self.support_[:, None] if is_looked_up else self.support_vectors_
        return self.kernel_.weighted_sum(X, centres[span], self.dual_coef_[:, span].T)


@np.errstate(over="ignore", invalid="ignore")
def variance(X: Rows) -> float:
    if is_sparse(X):
        return float(squared_norms(X).mean() / X.shape[1] - X.mean() ** 2)
    return float(X.var())
