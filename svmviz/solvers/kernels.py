"""The kernels, and the kernel matrix served one column at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from svmviz.arrays import Floats
from svmviz.locale import N_
from svmviz.solvers.rows import (
    Rows,
    distances_from,
    dot_products,
    dot_products_with,
    squared_distances,
    squared_norms,
)
from svmviz.solvers.running.work import meter

CACHE_BYTES = 32_000_000
BLOCK_ENTRIES = 100_000  # a block of the kernel matrix that stays in the processor's cache


@dataclass(frozen=True)
class Kernel:
    name: str
    gamma: float = 1.0
    degree: int = 3
    coef0: float = 0.0
    params: Mapping[str, float] = field(default_factory=dict, hash=False, kw_only=True)

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update({"params": {}} | state)  # released pickles have none

    def __call__(self, X: Rows, Z: Rows) -> Floats:
        """k(x, z) for every row x of X and every row z of Z."""
        return self.of(squared_distances(X, Z) if self.uses_distance else dot_products(X, Z))

    def diagonal(self, X: Rows) -> Floats:
        return self.of(np.zeros(X.shape[0]) if self.uses_distance else squared_norms(X))

    def columns(self, X: Rows) -> Callable[[int], Floats]:
        """A function from i to k(x, xᵢ) for every row x."""
        measure = distances_from(X) if self.uses_distance else dot_products_with(X)
        return lambda i: self.of(measure(i))

    def of(self, value: Floats) -> Floats:
        """The kernel as a function of ‖x - z‖² or of x·z."""
        return self.definition.of(self, value)

    def weighted_sum(self, X: Rows, centres: Rows, weights: Floats) -> Floats:
        """Σ weightᵢ·k(x, centreᵢ) for every row x of X, without holding the whole matrix."""
        if self.name == "linear":
            return np.asarray(X @ (centres.T @ weights))
        size = 1 + BLOCK_ENTRIES // max(1, centres.shape[0])
        blocks = (X[start : start + size] for start in range(0, X.shape[0], size))
        return np.concatenate([self(block, centres) @ weights for block in blocks])

    @property
    def definition(self) -> "Definition":
        return KERNELS[self.name]

    @property
    def uses_distance(self) -> bool:
        return self.definition.uses_distance

    @property
    def is_valid(self) -> bool:
        """Is every kernel matrix positive semi-definite (Mercer's condition)?"""
        return self.definition.is_valid(self)


@dataclass(frozen=True)
class Parameter:
    """A number that one kernel has besides γ, the degree and coef0."""

    label: str
    default: float
    low: float
    high: float
    step: float | None = None  # of its slider; None for a log scale


@dataclass(frozen=True)
class Definition:
    """All that the estimators and the pages know of a kernel."""

    title: str
    formula: str
    of: Callable[[Kernel, Floats], Floats]  # of x·z, or of ‖x - z‖² if it `uses_distance`
    parameters: tuple[str, ...] = ()  # which of gamma, degree and coef0 it uses
    uses_distance: bool = False
    is_valid: Callable[[Kernel], bool] = lambda k: True
    in_sklearn: bool = False  # `SVC` knows it by the same name
    width: Callable[[float], str] = lambda gamma: ""  # γ, as the σ that some books use
    params: Mapping[str, Parameter] = field(default_factory=dict)  # its own, read as `k.params`


KERNELS = {
    "linear": Definition(N_("Linear"), "x·z", lambda k, dot: dot, in_sklearn=True),
    "poly": Definition(
        N_("Polynomial"),
        "(γ x·z + coef0)^degree",
        lambda k, dot: power(k.gamma * dot + k.coef0, k.degree),
        ("gamma", "degree", "coef0"),
        is_valid=lambda k: k.coef0 >= 0,
        in_sklearn=True,
    ),
    "rbf": Definition(
        N_("RBF (Gaussian)"),
        "exp(−γ‖x − z‖²)",
        lambda k, squared: np.exp(-k.gamma * squared),
        ("gamma",),
        uses_distance=True,
        in_sklearn=True,
        width=lambda gamma: f"γ = 1/(2σ²), σ = {(2 * gamma) ** -0.5:.3g}",
    ),
    "laplacian": Definition(
        N_("Laplacian"),
        "exp(−γ‖x − z‖)",
        lambda k, squared: np.exp(-k.gamma * np.sqrt(squared)),
        ("gamma",),
        uses_distance=True,
        width=lambda gamma: f"γ = 1/σ, σ = {1 / gamma:.4g}",
    ),
    "sigmoid": Definition(
        N_("Sigmoid"),
        "tanh(γ x·z + coef0)",
        lambda k, dot: np.tanh(k.gamma * dot + k.coef0),
        ("gamma", "coef0"),
        is_valid=lambda k: False,
        in_sklearn=True,
    ),
}
FIVE_KERNELS = ("linear", "poly", "rbf", "laplacian", "sigmoid")  # the lab's, whatever is added


def power(base: Floats, degree: int) -> Floats:
    """By repeated squaring, since NumPy's `**` is many times slower above degree 2."""
    if degree < 2:
        return base**degree
    even = power(base * base, degree // 2)
    return even * base if degree % 2 else even


@dataclass(frozen=True)
class Gram:
    """A kernel matrix, of which SMO reads only the diagonal and two columns a step."""

    diagonal: Floats
    column: Callable[[int], Floats]
    times: Callable[[Floats], Floats]  # the matrix times a vector, for a start from some α

    @classmethod
    def of(cls, kernel: Kernel, X: Rows) -> "Gram":
        """Columns are computed on demand, and the latest `CACHE_BYTES` of them are kept."""
        diagonal, compute = kernel.diagonal(X), kernel.columns(X)

        @lru_cache(max(2, CACHE_BYTES // (8 * len(diagonal))))
        def column(i: int) -> Floats:
            meter().spend(values=len(diagonal))
            return compute(i)

        def times(weights: Floats) -> Floats:
            used = np.flatnonzero(weights)
            meter().spend(values=len(diagonal) * (1 if kernel.name == "linear" else len(used)))
            return kernel.weighted_sum(X, X[used], weights[used])

        return cls(diagonal, column, times)
