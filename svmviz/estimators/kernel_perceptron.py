"""The perceptron's dual form as a scikit-learn classifier."""

from typing import Any, ClassVar, Self

import numpy as np

from svmviz.estimators.base import STANDARDISE
from svmviz.estimators.inputs import encode_classes, training_data
from svmviz.estimators.kernel_machine import Gamma, KernelChoice, KernelMachine, KernelParams
from svmviz.estimators.one_against_rest import OneAgainstRest
from svmviz.estimators.parameters import (
    BOOLEAN,
    KERNEL_PARAMETERS,
    POSITIVE,
    check_parameters,
    row_of,
)
from svmviz.solvers.kernel_perceptron import kernel_perceptron
from svmviz.solvers.overflow import finite


class KernelPerceptron(OneAgainstRest, KernelMachine):
    """f(x) = Σ αᵢyᵢk(xᵢ, x) + b, where αᵢ grows by the rate at each mistake on point i.

    It goes round the points in order, from row `first_point`.
    """

    _cures: ClassVar = {
        "step_limit": "Raise max_steps, or use KernelSVM, which allows mistakes.",
        "not_separable": "This kernel cannot separate the classes: use another, or KernelSVM.",
        "diverged": f"{STANDARDISE}, lower gamma or degree, or mend a kernel that gives NaN.",
    }

    def __init__(
        self,
        kernel: KernelChoice = "linear",
        learning_rate: float = 1.0,
        max_steps: int = 1000,
        gamma: Gamma = "scale",
        degree: int = 3,
        coef0: float = 1.0,
        fit_intercept: bool = True,
        kernel_params: KernelParams = None,
        first_point: int = 0,
    ) -> None:
        self.kernel = kernel
        self.learning_rate = learning_rate
        self.max_steps = max_steps
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.fit_intercept = fit_intercept
        self.kernel_params = kernel_params
        self.first_point = first_point

    def fit(self, X: Any, y: Any) -> Self:
        check_parameters(self, learning_rate=POSITIVE, fit_intercept=BOOLEAN, **KERNEL_PARAMETERS)
        X, y = training_data(self, X, y)
        check_parameters(self, first_point=row_of(len(y)))
        self.classes_, codes = encode_classes(y)
        self.kernel_ = self._resolve_kernel(X)
        (kernel, points), sides = self._for_training(X), self._sides(codes)
        rate, has_b = float(self.learning_rate), bool(self.fit_intercept)
        traces = [
            kernel_perceptron(kernel, points, side, rate, self.max_steps, has_b, self.first_point)
            for side in sides
        ]

        alpha = np.array([trace.alpha for trace in traces])
        self.alpha_ = alpha[0] if len(traces) == 1 else alpha
        self.intercept_ = np.array([trace.b[-1] for trace in traces])
        self._keep_support(X, np.flatnonzero(alpha.any(axis=0)), alpha * sides)
        if kernel.name == "linear":
            with np.errstate(over="ignore", invalid="ignore"):
                self._normals = finite((alpha * sides) @ X)
        self.n_iter_ = max(trace.steps for trace in traces)
        self._conclude(traces)
        return self
