"""Classes told apart one against one, with the attributes and the votes of `SVC`."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin

from svmviz.arrays import Floats, Ints
from svmviz.estimators.dual_machine import DualMachine, normal
from svmviz.estimators.inputs import new_data
from svmviz.solvers.dual import Dual
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.overflow import finite
from svmviz.solvers.rows import Rows
from svmviz.solvers.running.one_against_one import Machine, Pair, machines
from svmviz.solvers.traces import SMOTrace

BLOCK_ENTRIES = 500_000  # points × machines that are predicted together


class KernelClassifier(ClassifierMixin, DualMachine):
    def decision_function(self, X: Any) -> Floats:
        """f(x) for two classes. For more, each class's votes plus less than ⅓ for confidence."""
        X = new_data(self, X)
        if len(self.classes_) == 2:
            return self._decisions(X)[:, 0]
        return np.vstack([votes + sure / (np.abs(sure) + 1) / 3 for votes, sure in self._polls(X)])

    def predict(self, X: Any) -> NDArray[Any]:
        """The class with the most votes, and the earliest of those that tie."""
        polls = self._polls(new_data(self, X))
        winners = np.concatenate([votes.argmax(axis=1) for votes, _ in polls])
        return np.asarray(self.classes_[winners])

    def dual_problems(self, X: Any, y: Any = None, sample_weight: Any = None) -> list[Dual]:
        training, codes = self._for_training(new_data(self, X)), self.classes_.searchsorted(y)
        bounds = self._bounds(codes, sample_weight)
        return [self._problem(*training, bounds, each) for each in machines(codes).values()]

    def _bounds(self, codes: Ints, sample_weight: Any) -> Floats:
        """Each point's bound on α."""
        raise NotImplementedError

    def _pose(self, kernel: Kernel, X: Rows, y: Floats, bounds: Floats) -> Dual:
        raise NotImplementedError

    def _problem(self, kernel: Kernel, X: Rows, bounds: Floats, machine: Machine) -> Dual:
        points = X if len(self.classes_) == 2 else X[machine.rows]
        return self._pose(kernel, points, machine.y, bounds[machine.rows])

    def _fit_machines(
        self,
        X: Rows,
        codes: Ints,
        bounds: Floats,
        pairs: dict[Pair, Machine],
        solved: dict[Pair, SMOTrace],
    ) -> list[SMOTrace]:
        """Solve the machines that are not `solved` yet, and set the attributes from them all."""
        classes, training = len(self.classes_), self._for_training(X)
        sign = 1 if classes == 2 else -1  # with many classes, SVC's f > 0 favours the earlier one
        coefficients, traces, normals, intercepts = np.zeros((classes - 1, len(codes))), [], [], []
        for (first, second), machine in pairs.items():
            if (trace := solved.get((first, second))) is None:
                problem = self._problem(*training, bounds, machine)
                trace = self._solve(problem)
                normals.append(sign * normal(problem, trace))
            divisor = sign * trace.scale[-1]
            # LIBSVM's layout: a point has a coefficient against each class but its own.
            used = trace.alpha.nonzero()[0]
            y, rows = machine.y[used], machine.rows[used]
            coefficients[np.where(y > 0, first, second - 1), rows] = y * trace.alpha[used] / divisor
            intercepts.append(trace.b[-1] / divisor)
            traces.append(trace)

        support = np.flatnonzero(coefficients.any(axis=0))
        self._keep_support(X, support[np.argsort(codes[support], kind="stable")], coefficients)
        self.n_support_ = np.bincount(codes[support], minlength=classes).astype(np.int32)
        self.intercept_, self._normals = np.array(intercepts), np.array(normals)
        self.n_iter_ = np.array([trace.steps for trace in traces], np.int32)
        return traces

    def _polls(self, X: Rows) -> Iterator[tuple[Floats, Floats]]:
        classes, size = len(self.classes_), 1 + BLOCK_ENTRIES // len(self.intercept_)
        for start in range(0, X.shape[0], size):
            decisions = self._decisions(X[start : start + size])
            yield tally(-decisions if classes == 2 else decisions, classes)

    def _sums(self, X: Rows) -> Floats:
        classes = len(self.classes_)
        if classes == 2:
            return super()._sums(X)
        spans = (slice(*ends) for ends in pairwise(np.append(0, self.n_support_.cumsum())))
        # For each class, its support vectors' part in each of its machines.
        parts = np.stack([self._part(X, span) for span in spans], axis=1)
        first, second = np.triu_indices(classes, 1)
        return parts[:, first, second - 1] + parts[:, second, first]


@np.errstate(over="ignore", invalid="ignore")
def tally(decisions: Floats, classes: int) -> tuple[Floats, Floats]:
    """Votes and summed confidence per class. A positive decision favours the pair's first."""
    votes, confidence = np.zeros((2, len(decisions), classes))
    start = 0
    for first in range(classes - 1):
        against_later = decisions[:, start : start + classes - 1 - first]
        start += classes - 1 - first
        votes[:, first] += (against_later > 0).sum(axis=1)
        votes[:, first + 1 :] += against_later <= 0
        confidence[:, first] += against_later.sum(axis=1)
        confidence[:, first + 1 :] -= against_later
    return votes, finite(confidence)
