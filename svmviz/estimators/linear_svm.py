"""The soft-margin SVM, trained by stochastic gradient descent, as a scikit-learn classifier."""

from typing import Any, ClassVar, Literal, Self

import numpy as np
from sklearn.utils import check_random_state

from svmviz.arrays import Floats
from svmviz.estimators.base import STANDARDISE
from svmviz.estimators.linear import LinearClassifier
from svmviz.estimators.parameters import POSITIVE, check_parameters, one_of, whole_number
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.rows import Rows
from svmviz.solvers.running.descents import descend
from svmviz.solvers.step_rules import Optimizer
from svmviz.solvers.traces import SGDTrace

CERTIFICATE_STEPS = 2000  # any value of the dual is a valid bound, so its solver may stop early


class LinearSVM(LinearClassifier):
    """Minimises ½‖w‖² + C·Σ max(0, 1 - y·f(x)) in `max_steps` mini-batch steps.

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
    ) -> None:
        self.C = C
        self.optimizer = optimizer
        self.learning_rate = learning_rate
        self.batch_size = batch_size
        self.max_steps = max_steps
        self.random_state = random_state

    def fit(self, X: Any, y: Any) -> Self:
        check_parameters(
            self,
            C=POSITIVE,
            optimizer=one_of("sgd", "adam"),
            learning_rate=POSITIVE | one_of("auto"),
            batch_size=whole_number(1),
            max_steps=whole_number(0),
        )
        C, rng = float(self.C), check_random_state(self.random_state)

        def solve(X: Rows, y: Floats) -> tuple[SGDTrace, Floats]:
            problem = Dual.of_classes(Kernel("linear"), X, y, C)
            bound = solve_fast(problem, 1e-3, CERTIFICATE_STEPS).dual[-1]
            rate, size = self.learning_rate, self.batch_size
            return descend(X, y, C, self.optimizer, rate, size, self.max_steps, rng, bound)

        self._conclude(self._fit_one_against_rest(X, y, solve))
        return self
