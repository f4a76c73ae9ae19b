"""The perceptron as a scikit-learn classifier."""

from typing import Any, ClassVar, Literal, Self

import numpy as np
from sklearn.utils import check_random_state

from svmviz.arrays import Floats
from svmviz.estimators.base import STANDARDISE
from svmviz.estimators.inputs import encode_classes, training_data
from svmviz.estimators.linear import LinearClassifier
from svmviz.estimators.parameters import (
    BOOLEAN,
    POSITIVE,
    check_parameters,
    one_of,
    row_of,
    whole_number,
)
from svmviz.solvers.perceptron import Rule, perceptron


class Perceptron(LinearClassifier):
    """Moves a hyperplane towards one misclassified point at a time.

    `rule` picks that point: the "worst", the next in "cyclic" order, or one at "random".
    With a `pocket` the model is the best state seen, not the last. "auto" has one unless the rule
    is "cyclic", which matches scikit-learn. The cyclic order begins at row `first_point`.
    """

    _cures: ClassVar = {
        "step_limit": f"{STANDARDISE}, or raise max_steps.",
        "not_separable": "No hyperplane separates the classes: use LinearSVM or KernelSVM.",
        "diverged": f"{STANDARDISE}, or lower learning_rate.",
    }

    def __init__(
        self,
        rule: Rule = "worst",
        learning_rate: float = 1.0,
        max_steps: int = 1000,
        random_state: int | np.random.RandomState | None = None,
        pocket: bool | Literal["auto"] = "auto",
        fit_intercept: bool = True,
        first_point: int = 0,
    ) -> None:
        self.rule = rule
        self.learning_rate = learning_rate
        self.max_steps = max_steps
        self.random_state = random_state
        self.pocket = pocket
        self.fit_intercept = fit_intercept
        self.first_point = first_point

    def fit(self, X: Any, y: Any, coef_init: Any = None, intercept_init: Any = None) -> Self:
        check_parameters(
            self,
            rule=one_of("worst", "cyclic", "random"),
            learning_rate=POSITIVE,
            max_steps=whole_number(0),
            pocket=BOOLEAN | one_of("auto"),
            fit_intercept=BOOLEAN,
        )
        rng = check_random_state(self.random_state)
        pocket = self.rule != "cyclic" if self.pocket == "auto" else self.pocket
        X, y = training_data(self, X, y)
        check_parameters(self, first_point=row_of(len(y)))
        self.classes_, codes = encode_classes(y)
        sides, has_b = self._sides(codes), bool(self.fit_intercept)
        w = initial("coef_init", coef_init, (len(sides), X.shape[1]))
        b = initial("intercept_init", intercept_init, (len(sides),))
        if b.any() and not has_b:
            raise ValueError("intercept_init must be 0 when fit_intercept is False.")

        options = self.rule, float(self.learning_rate), self.max_steps, rng, pocket
        traces = [
            perceptron(X, side, *options, start, has_b, first=self.first_point)
            for side, start in zip(sides, np.column_stack([w, b]), strict=True)
        ]
        self._keep_planes(traces, [np.append(trace.best_w, trace.best_b) for trace in traces])
        self._conclude(traces)
        return self


def initial(name: str, given: Any, shape: tuple[int, ...]) -> Floats:
    """A start with the shape of the fitted attribute. One machine may leave out the first axis."""
    values = np.zeros(shape) if given is None else np.asarray(given, np.float64)
    if shape not in (values.shape, (1, *values.shape)) or not np.isfinite(values).all():
        raise ValueError(f"{name} must be finite numbers of shape {shape}, not {given!r}.")
    return values.reshape(shape)
