"""The kernel SVM as a scikit-learn classifier, with the attributes of `SVC`."""

from typing import Any, Self

import numpy as np

from svmviz.estimators.inputs import encode_classes, training_data
from svmviz.estimators.kernel_classifier import KernelClassifier
from svmviz.estimators.kernel_machine import Gamma, Solver
from svmviz.estimators.parameters import INFINITY, KERNEL_PARAMETERS, POSITIVE, check_parameters
from svmviz.solvers.dual import Dual
from svmviz.solvers.running.one_against_one import Machine, machines, solve_together


class KernelSVM(KernelClassifier):
    """f(x) = Σ αᵢyᵢk(xᵢ, x) + b, with α from the dual. `C=math.inf` is the hard margin.

    `solver="smo"` records every step, and "fast" only the end. Many classes get a machine for each
    pair. Its trace covers the rows of those two classes, in order, with y = +1 for the later one.
    """

    def __init__(
        self,
        kernel: str = "rbf",
        C: float = 1.0,
        gamma: Gamma = "scale",
        degree: int = 3,
        coef0: float = 0.0,
        tol: float = 1e-3,
        max_steps: int = 100_000,
        solver: Solver = "smo",
    ) -> None:
        self.kernel = kernel
        self.C = C
        self.gamma = gamma
        self.degree = degree
        self.coef0 = coef0
        self.tol = tol
        self.max_steps = max_steps
        self.solver = solver

    def fit(self, X: Any, y: Any) -> Self:
        check_parameters(self, C=POSITIVE | INFINITY, **KERNEL_PARAMETERS)
        X, y = training_data(self, X, y, sparse=True)
        self.classes_, codes = encode_classes(y)
        self.kernel_ = self._resolve_kernel(X)
        pairs, C = machines(codes), np.full(len(y), float(self.C))

        def pose(machine: Machine) -> Dual:
            points = X if len(pairs) == 1 else X[machine.rows]
            return Dual.of_classes(self.kernel_, points, machine.y, C[machine.rows])

        done = solve_together(self.kernel_, X, C, codes, pairs, self.tol, self.max_steps)
        if self.solver == "fast":
            done = {pair: trace.end() for pair, trace in done.items()}
        traces = [done.get(pair) or self._solve(pose(machine)) for pair, machine in pairs.items()]
        self._keep_machines(X, codes, pairs, traces)
        self._conclude(traces)
        return self
