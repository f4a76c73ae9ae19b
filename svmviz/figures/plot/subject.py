"""A fitted model seen from the data's own units, however it is wrapped."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import KDTree
from sklearn.compose import TransformedTargetRegressor
from sklearn.frozen import FrozenEstimator

from svmviz.arrays import Floats


@dataclass(frozen=True)
class Subject:
    model: Any
    last: Any  # the estimator at the heart of any pipelines and searches
    before: tuple[Any, ...] = ()  # the transformers that a point passes on its way there
    of_target: tuple[Any, ...] = ()  # and those that y passes

    @classmethod
    def of(cls, model: Any) -> "Subject":
        last, before, of_target = model, [], []
        while True:
            if isinstance(last, FrozenEstimator):
                last = last.estimator
            elif hasattr(last, "best_estimator_"):
                last = last.best_estimator_
            elif hasattr(last, "named_steps"):
                *earlier, last = (step for _name, step in last.steps)
                before += [step for step in earlier if hasattr(step, "transform")]
            elif isinstance(last, TransformedTargetRegressor):
                of_target.append(last.transformer_)
                last = last.regressor_
            else:
                return cls(model, last, tuple(before), tuple(of_target))

    def ask(self, method: str, points: Floats) -> Any:
        answers = np.asarray(getattr(self.model, method)(self.table(points)))
        return answers[:, 0] if answers.shape[1:] == (1,) else answers

    def table(self, points: Floats) -> Any:
        names = getattr(self.model, "feature_names_in_", None)
        return points if names is None else pd.DataFrame(points, columns=names)

    def inputs(self, points: Floats) -> Floats:
        """The points as the last step receives them."""
        rows = self.table(points)
        for step in self.before:
            rows = step.transform(rows)
        return dense(rows)

    def as_last_target(self, values: Floats) -> Floats:
        for step in self.of_target:
            values = np.ravel(step.transform(values[:, None]))
        return values

    def in_target_units(self, values: Floats) -> Floats:
        for step in reversed(self.of_target):
            values = np.ravel(step.inverse_transform(values[:, None]))
        return values

    @property
    def has_margin(self) -> bool:
        is_perceptron = getattr(self.last, "loss", None) == "perceptron" or any(
            kind.__name__.endswith("Perceptron") for kind in type(self.last).__mro__
        )
        return not is_perceptron and (self.has_support or hasattr(self.last, "coef_"))

    @property
    def has_support(self) -> bool:
        return hasattr(self.last, "support_vectors_")

    def support_vectors(self, points: Floats) -> Floats:
        """In the data's units. Where the steps cannot be undone, those that are among `points`."""
        vectors = dense(self.last.support_vectors_)
        if callable(getattr(self.last, "kernel", None)) and not vectors.size:
            # With a callable kernel, LIBSVM's wrapper keeps them nowhere else.
            vectors = dense(self.last._BaseLibSVM__Xfit)[self.last.support_]
        if not self.before:
            return vectors.reshape(-1, points.shape[1])
        inputs, rows = self.inputs(points), self.last.support_
        if not vectors.size:  # a precomputed kernel has a column for each training point
            return points[rows] if len(points) == inputs.shape[1] else points[:0]
        if rows.max() < len(points) and np.allclose(inputs[rows], vectors):
            return np.asarray(points[rows])
        try:
            if np.allclose(self._undone(inputs), points):
                return self._undone(vectors)
        except (AttributeError, ValueError):
            pass  # a step has no inverse
        distances, _nearest = KDTree(vectors).query(inputs)
        return np.asarray(points[distances <= 1e-9 * np.abs(vectors).max()])

    def _undone(self, rows: Any) -> Floats:
        for step in reversed(self.before):
            rows = step.inverse_transform(rows)
        return dense(rows)


def dense(rows: Any) -> Floats:
    return np.asarray(rows.toarray() if hasattr(rows, "toarray") else rows, np.float64)
