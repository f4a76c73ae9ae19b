"""The perceptron as a scikit-learn classifier."""

from typing import Any, ClassVar, Literal, Self

import numpy as np
from sklearn.utils import check_random_state

from svmviz.arrays import Floats
from svmviz.estimators.base import STANDARDISE
from svmviz.estimators.linear import LinearClassifier
from svmviz.estimators.parameters import BOOLEAN, POSITIVE, check_parameters, one_of, whole_number
from svmviz.solvers.perceptron import Rule, perceptron
from svmviz.solvers.rows import Rows
from svmviz.solvers.traces import PerceptronTrace


class Perceptron(LinearClassifier):
    """Moves a hyperplane towards one misclassified point at a time.

    `rule` picks that point: the "worst", the next in "cyclic" order, or one at "random".
    With a `pocket` the model is the best state seen, not the last. "auto" has one unless the rule
    is "cyclic", which matches scikit-learn.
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
    ) -> None:
        self.rule = rule
        self.learning_rate = learning_rate
        self.max_steps = max_steps
        self.random_state = random_state
        self.pocket = pocket

    def fit(self, X: Any, y: Any) -> Self:
        check_parameters(
            self,
            rule=one_of("worst", "cyclic", "random"),
            learning_rate=POSITIVE,
            max_steps=whole_number(0),
            pocket=BOOLEAN | one_of("auto"),
        )
        rng = check_random_state(self.random_state)
        pocket = self.rule != "cyclic" if self.pocket == "auto" else self.pocket

        def solve(X: Rows, y: Floats) -> tuple[PerceptronTrace, Floats]:
            trace = perceptron(
                X, y, self.rule, float(self.learning_rate), self.max_steps, rng, pocket
            )
            return trace, np.append(trace.best_w, trace.best_b)

        self._conclude(self._fit_one_against_rest(X, y, solve))
        return self
