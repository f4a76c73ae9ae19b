"""The soft-margin SVM, trained by stochastic gradient descent, as a scikit-learn classifier."""

from typing import Any, ClassVar, Literal, Self

import numpy as np
from sklearn.utils import check_random_state

from svmviz.estimators.base import STANDARDISE
from svmviz.estimators.inputs import encode_classes, training_data
from svmviz.estimators.linear import LinearClassifier
from svmviz.estimators.parameters import (
    CLASS_WEIGHT,
    POSITIVE,
    check_parameters,
    one_of,
    whole_number,
)
from svmviz.estimators.weights import ClassWeight, bounds, class_weights, point_weights
from svmviz.solvers.fast.optimum import lower_bound
from svmviz.solvers.losses import LOSSES, LossName
from svmviz.solvers.running.descents import descend
from svmviz.solvers.step_rules import Optimizer


class LinearSVM(LinearClassifier):
    """Minimises ½‖w‖² + C·Σ loss(y·f(x)) in `max_steps` mini-batch steps.

    `status_` is "converged" only if the dual proves the end to be within 1% of the optimum.
    """

    _cures: ClassVar = {
        "step_limit": f"{STANDARDISE}, raise max_steps or lower C.",
        "diverged": f"{STANDARDISE}, or lower learning_rate.",
    }

    def __init__(
        self,
        C: float = 1.0,
        optimizer: Optimizer = "sgd",
        learning_rate: float | Literal["auto"] = "auto",
        batch_size: int = 32,
        max_steps: int = 1000,
        random_state: int | np.random.RandomState | None = None,
        loss: LossName = "hinge",
        class_weight: ClassWeight = None,
    ) -> None:
        self.C = C
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.max_steps = max_steps
        self.random_state = random_state
        self.loss = loss
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        check_parameters(
            self,
            C=POSITIVE,
            optimizer=one_of("sgd", "adam"),
            learning_rate=POSITIVE | one_of("auto"),
            batch_size=whole_number(1),
            max_steps=whole_number(0),
            loss=one_of(*LOSSES),
            class_weight=CLASS_WEIGHT,
        )
        X, y = training_data(self, X, y)
        self.classes_, codes = encode_classes(y)
        # As each loss's peer: SVC balances counts, LinearSVC and LogisticRegression weights.
        counted = None if self.loss == "hinge" else sample_weight
        self.class_weight_ = class_weights(self.class_weight, self.classes_, codes, counted)
        weights = point_weights(self.class_weight_, sample_weight, self.classes_, codes)
        C, rng = float(self.C), check_random_state(self.random_state)
        schedule = self.optimizer, self.learning_rate, self.batch_size, self.max_steps

        runs = []
        for side in self._sides(codes):
            lowest = lower_bound(X, side, bounds(C, weights), self.loss)
            runs.append(descend(X, side, C, weights, LOSSES[self.loss], *schedule, rng, lowest))
        traces, planes = zip(*runs, strict=True)
        self._keep_planes(traces, planes)
        self._conclude(traces)
        return self
