"""What the margin view needs of a model: each two-class f, with its w or its kernel."""

from copy import copy
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array

from svmviz.arrays import Floats, Ints
from svmviz.caching import cached_property
from svmviz.estimators.inputs import as_rows, new_data
from svmviz.estimators.items import are_items, as_items, own_kernel
from svmviz.estimators.kernel_classifier import KernelClassifier
from svmviz.figures.plot.subject import Subject, dense
from svmviz.models.margin_view import kernel_across, linear_across, principal_across
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.rows import Rows, is_sparse

Pair = tuple[int, int]  # places among the classes: the earlier, and the later, which f > 0 favours


@dataclass(frozen=True)
class Projection:
    points: Floats  # across and up, for each row that was asked for
    across: str  # the axis's title
    is_true_to_scale: bool = False
    support: Floats | None = None  # the support vectors' places


@dataclass(frozen=True, eq=False)
class Machines:
    """A model on the rows of X. One or two classes have one machine, the pair (0, 1)."""

    subject: Subject
    X: Any
    classes: int

    @property
    def last(self) -> Any:
        return self.subject.last

    @cached_property
    def received(self) -> Any:
        """X as the last step receives it."""
        rows = self.X
        for step in self.subject.before:
            rows = step.transform(rows)
        return rows

    @cached_property
    def inputs(self) -> Rows | None:
        """The same as an array, or None if the last step takes more than finite numbers."""
        return as_array(self.received)

    @property
    def is_pairwise(self) -> bool:
        """Was a machine trained for each pair? Otherwise a pair's f is a difference of scores."""
        return self.classes <= 2 or (self.subject.has_support and hasattr(self.last, "n_support_"))

    @property
    def method(self) -> str:
        for method in ("decision_function", "predict_proba"):
            if hasattr(self.last, method):
                return method
        raise ValueError(
            "With other than two features, plot needs decision_function or predict_proba, and "
            f"this {type(self.last).__name__} has neither."
        )

    @cached_property
    def normals(self) -> Floats | None:
        is_linear = self.method == "decision_function" and hasattr(self.last, "coef_")
        return np.atleast_2d(dense(self.last.coef_)) if is_linear else None

    def scores(self, rows: Any) -> Floats:
        """A column for each pair, or for each class, in scikit-learn's order and with its signs."""
        last = self.last
        if isinstance(last, KernelClassifier):
            return last._decisions(new_data(last, rows))
        if self.subject.has_support and self.normals is not None:
            # LIBSVM would visit every support vector for every row.
            return np.asarray(check_array(rows, "csr") @ self.normals.T + last.intercept_)
        if self.classes > 2 and self.is_pairwise:
            last = copy(last).set_params(decision_function_shape="ovo")
        answers = np.asarray(getattr(last, self.method)(rows), np.float64)
        return answers.reshape(len(answers), -1)

    @cached_property
    def at_rows(self) -> Floats:
        return self.scores(self.received)

    @cached_property
    def at_vectors(self) -> Floats:
        if self.is_training_data:
            return np.asarray(self.at_rows[self.last.support_])
        vectors = self.vectors
        if hasattr(self.received, "columns"):
            vectors = type(self.received)(vectors, columns=self.received.columns)
        return self.scores(vectors if vectors.ndim == 2 else vectors.tolist())

    def of_pair(self, columns: Floats, pair: Pair) -> Any:
        """The pair's part of anything that has the scores' columns."""
        if self.classes <= 2:
            return columns[..., -1]
        if self.is_pairwise:
            return -columns[..., list(combinations(range(self.classes), 2)).index(pair)]
        return columns[..., pair[1]] - columns[..., pair[0]]

    @cached_property
    def vectors(self) -> Rows:
        """The support vectors. None without any, and for a precomputed kernel."""
        if not self.subject.has_support or self.last.kernel == "precomputed":
            return None
        if callable(self.last.kernel) and hasattr(self.last, "_BaseLibSVM__Xfit"):
            # With a callable kernel, LIBSVM's wrapper keeps them nowhere else.
            trained = as_array(self.last._BaseLibSVM__Xfit)
            return None if trained is None else trained[self.last.support_]
        vectors = self.last.support_vectors_
        return as_rows(vectors) if vectors.shape[0] else None

    @cached_property
    def is_training_data(self) -> bool:
        """As far as the support vectors can tell: each is the row that it was."""
        inputs, vectors, rows = self.inputs, self.vectors, self.last.support_
        if inputs is None or rows.max(initial=0) >= inputs.shape[0]:
            return False
        if vectors is None:  # a precomputed kernel has a column for each training point
            return inputs.shape == (inputs.shape[0],) * 2 or not len(rows)
        if inputs.ndim == 1:
            return all(map(np.array_equal, inputs[rows], vectors))
        return bool(abs(inputs[rows] - vectors).max() <= 1e-9 * abs(vectors).max())

    def coefficients(self, pair: Pair) -> Floats:
        """α·y of each support vector in the pair's machine."""
        table = dense(self.last.dual_coef_)
        if self.classes <= 2 or not self.is_pairwise:
            return np.asarray(self.of_pair(table.T, pair))
        # LIBSVM's layout: a point has a coefficient against each class but its own.
        (first, second), owner = pair, np.repeat(range(self.classes), self.last.n_support_)
        return np.asarray(
            -(table[second - 1] * (owner == first) + table[first] * (owner == second))
        )

    @property
    def kernel(self) -> Kernel:
        last = self.last
        if hasattr(last, "kernel_"):
            kernel: Kernel = last.kernel_
            return kernel
        if callable(last.kernel):
            return own_kernel(last.kernel, self.inputs)
        return Kernel(last.kernel, last._gamma, last.degree, last.coef0)

    def project(self, pair: Pair, rows: Ints) -> Projection:
        """Support vectors that are not among the rows are projected along with them."""
        f, inputs = self.of_pair(self.at_rows, pair)[rows], self.inputs
        if inputs is None:
            return Projection(np.column_stack([rows, f]), "row")
        inputs = inputs if len(rows) == inputs.shape[0] else inputs[rows]
        ringed, w_squared = None, 0.0
        if self.subject.has_support and (self.is_training_data or self.vectors is not None):
            weights = self.coefficients(pair)
            used = np.flatnonzero(weights)
            on_vectors = self.of_pair(self.at_vectors, pair)[used]
            w_squared = weights[used] @ (on_vectors - self.of_pair(self.last.intercept_, pair))
            if self.is_training_data and np.isin(self.last.support_[used], rows).all():
                ringed = rows.searchsorted(self.last.support_[used])
            elif self.vectors is not None:
                inputs, f = stacked(inputs, self.vectors[used]), np.append(f, on_vectors)
                ringed = np.arange(len(rows), len(f))
        across, title, is_true = self._across(pair, inputs, f, w_squared)
        places = np.column_stack([across, f])
        support = None if ringed is None else places[ringed]
        return Projection(places[: len(rows)], title, is_true, support)

    def _across(
        self, pair: Pair, inputs: Rows, f: Floats, w_squared: float
    ) -> tuple[Floats, str, bool]:
        if self.normals is not None:
            if (w := self.of_pair(self.normals.T, pair)).any():
                return linear_across(inputs, w), "widest direction perpendicular to w", True
        elif self.vectors is not None:
            sums = f - self.of_pair(self.last.intercept_, pair)
            if (across := kernel_across(self.kernel, inputs, sums, w_squared)) is not None:
                return across, "widest direction perpendicular to w, in feature space", True
        if inputs.ndim == 1:
            return np.arange(len(f), dtype=float), "points, in order", False
        return principal_across(inputs, f), "first principal component, rescaled", False


def as_array(X: Any) -> Rows | None:
    if are_items(X):
        return as_items(X)
    if hasattr(X, "tocsr"):
        return as_rows(X.tocsr().astype(np.float64, copy=False))
    try:
        rows = np.asarray(X, np.float64)
    except (TypeError, ValueError):
        return None
    return rows if np.isfinite(rows).all() else None


def stacked(X: Rows, Z: Rows) -> Rows:
    if is_sparse(X) or is_sparse(Z):
        return sparse.vstack([sparse.csr_array(X), sparse.csr_array(Z)], "csr")
    return np.concatenate([X, Z])
