"""The kernel SVM as a scikit-learn classifier, with the attributes of `SVC`."""

from typing import Any, Self

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.estimators.dual_machine import Solver
from svmviz.estimators.inputs import encode_classes, training_data
from svmviz.estimators.kernel_classifier import KernelClassifier
from svmviz.estimators.kernel_machine import Gamma, KernelChoice, KernelParams
from svmviz.estimators.parameters import (
    CLASS_WEIGHT,
    DUAL_PARAMETERS,
    INFINITY,
    POSITIVE,
    check_parameters,
)
from svmviz.estimators.weights import ClassWeight, bounds, class_weights, point_weights
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.rows import Rows
from svmviz.solvers.running.one_against_one import machines, solve_together


class KernelSVM(KernelClassifier):
    """f(x) = Σ αᵢyᵢk(xᵢ, x) + b, with α from the dual. `C=math.inf` is the hard margin.

    `solver="smo"` records every step, and "fast" only the end. Many classes get a machine for each
    pair. Its trace covers the rows of those two classes, in order, with y = +1 for the later one.
    """

    def __init__(
        self,
        kernel: KernelChoice = "rbf",
        C: float = 1.0,
        gamma: Gamma = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        tol: float = 1e-3,
        max_steps: int = 100_000,
        solver: Solver = "smo",
        class_weight: ClassWeight = None,
        kernel_params: KernelParams = None,
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.tol = tol
        self.max_steps = max_steps
        self.solver = solver
        self.class_weight = class_weight
        self.kernel_params = kernel_params

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        check_parameters(self, C=POSITIVE | INFINITY, class_weight=CLASS_WEIGHT, **DUAL_PARAMETERS)
        X, y = training_data(self, X, y)
        self.classes_, codes = encode_classes(y)
        self.class_weight_ = class_weights(self.class_weight, self.classes_, codes)
        self.kernel_ = self._resolve_kernel(X)
        pairs, C = machines(codes), self._bounds(codes, sample_weight)
        solved = solve_together(self.kernel_, X, C, codes, pairs, self.tol, self.max_steps)
        if self.solver == "fast":
            solved = {pair: trace.end() for pair, trace in solved.items()}
        self._conclude(self._fit_machines(X, codes, C, pairs, solved))
        return self

    def _bounds(self, codes: Ints, sample_weight: Any) -> Floats:
        if self.class_weight is None and sample_weight is None:
            return np.full(len(codes), float(self.C))
        per_class = class_weights(self.class_weight, self.classes_, codes)
        return bounds(float(self.C), point_weights(per_class, sample_weight, self.classes_, codes))

    def _pose(self, kernel: Kernel, X: Rows, y: Floats, bounds: Floats) -> Dual:
        return Dual.of_classes(kernel, X, y, bounds)
