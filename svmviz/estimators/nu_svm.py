"""The ν-SVM as a scikit-learn classifier, with the attributes of `NuSVC`."""

from decimal import ROUND_DOWN, Context
from typing import Any, Self

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.estimators.inputs import encode_classes, training_data
from svmviz.estimators.kernel_classifier import KernelClassifier
from svmviz.estimators.nu_machine import NuMachine
from svmviz.estimators.parameters import DUAL_PARAMETERS, SHARE, check_parameters
from svmviz.estimators.weights import point_weights, sample_weights
from svmviz.locale import _
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.rows import Rows
from svmviz.solvers.running.one_against_one import machines


class NuSVM(KernelClassifier, NuMachine):
    """At most a share ν of the points are margin errors, and at least ν are support vectors.

    The trace is the dual's own, with α <= 1. The model's α and b are those over `trace_.scale`.
    """

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        check_parameters(self, nu=SHARE, **DUAL_PARAMETERS)
        X, y = training_data(self, X, y)
        self.classes_, codes = encode_classes(y)
        weights = self._bounds(codes, sample_weight)
        check_feasible(float(self.nu), largest_nu(codes, weights))
        self.kernel_ = self._resolve_kernel(X)
        self._conclude(self._fit_machines(X, codes, weights, machines(codes), {}))
        return self

    def _bounds(self, codes: Ints, sample_weight: Any) -> Floats:
        return point_weights(np.ones(len(self.classes_)), sample_weight, self.classes_, codes)

    def _pose(self, kernel: Kernel, X: Rows, y: Floats, bounds: Floats) -> Dual:
        return Dual.of_nu(kernel, X, y, bounds, float(self.nu))


def largest_nu(y: Any, sample_weight: Any = None) -> float:
    """2·min(n₊, n₋)/n, for the most unequal pair of classes. Each class carries half of Σα."""
    codes = np.unique(y, return_inverse=True)[1]
    totals = np.bincount(codes, sample_weights(sample_weight, len(codes)))
    return float(2 * totals.min() / (totals.min() + totals.max()))


def check_feasible(nu: float, largest: float) -> None:
    largest *= 1 + 1e-13  # the caller may have rounded the same fraction the other way
    if nu > largest:
        typeable = Context(4, ROUND_DOWN).create_decimal(largest)  # rounding up would be refused
        message = _(
            "ν = {nu} is infeasible for these class sizes. The largest feasible ν is {largest}."
        )
        raise ValueError(message.format(nu=f"{nu:g}", largest=f"{float(typeable):g}"))
