"""Classes told apart one against one, with the attributes and the votes of `SVC`."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin

from svmviz.arrays import Floats, Ints
from svmviz.estimators.inputs import new_data
from svmviz.estimators.kernel_machine import KernelMachine, normal
from svmviz.solvers.overflow import finite
from svmviz.solvers.rows import Rows
from svmviz.solvers.running.one_against_one import Machine, Pair
from svmviz.solvers.traces import SMOTrace

BLOCK_ENTRIES = 500_000  # points × machines that are predicted together


class KernelClassifier(ClassifierMixin, KernelMachine):
    def decision_function(self, X: Any) -> Floats:
        """f(x) for two classes. For more, each class's votes plus less than ⅓ for confidence."""
        X = new_data(self, X, sparse=True)
        if len(self.classes_) == 2:
            return self._decisions(X)[:, 0]
        return np.vstack([votes + sure / (np.abs(sure) + 1) / 3 for votes, sure in self._polls(X)])

    def predict(self, X: Any) -> NDArray[Any]:
        """The class with the most votes, and the earliest of those that tie."""
        polls = self._polls(new_data(self, X, sparse=True))
        winners = np.concatenate([votes.argmax(axis=1) for votes, _ in polls])
        return np.asarray(self.classes_[winners])

    def _keep_machines(
        self, X: Rows, codes: Ints, pairs: dict[Pair, Machine], traces: Sequence[SMOTrace]
    ) -> None:
        classes = len(self.classes_)
        sign = 1 if classes == 2 else -1  # with many classes, SVC's f > 0 favours the earlier one
        coefficients, normals = np.zeros((classes - 1, len(codes))), []
        for ((first, second), machine), trace in zip(pairs.items(), traces, strict=True):
            weights = sign * machine.y * trace.alpha
            # LIBSVM's layout: a point has a coefficient against each class but its own.
            coefficients[np.where(machine.y > 0, first, second - 1), machine.rows] = weights
            if self.kernel_.name == "linear":
                normals.append(normal(X if classes == 2 else X[machine.rows], weights))

        support = np.flatnonzero(coefficients.any(axis=0))
        self.support_ = support[np.argsort(codes[support], kind="stable")].astype(np.int32)
        self.support_vectors_ = X[self.support_]
        self.n_support_ = np.bincount(codes[support], minlength=classes).astype(np.int32)
        self.dual_coef_ = coefficients[:, self.support_]
        self.intercept_ = sign * np.array([trace.b[-1] for trace in traces])
        self._normals = np.array(normals)
        self.n_iter_ = np.array([trace.steps for trace in traces], np.int32)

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
