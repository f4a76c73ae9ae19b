"""What the perceptron and the linear SVM share: a hyperplane, or one for each class."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin

from svmviz.arrays import Floats
from svmviz.estimators.base import Estimator
from svmviz.estimators.inputs import encode_classes, new_data, signs, training_data
from svmviz.solvers.overflow import finite
from svmviz.solvers.rows import Rows

# From points and their signs to a trace and the (w, b) that it ends at.
Solve = Callable[[Rows, Floats], tuple[Any, Floats]]


class LinearClassifier(ClassifierMixin, Estimator):
    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _fit_one_against_rest(self, X: Any, y: Any, solve: Solve) -> tuple[Any, ...]:
        X, y = training_data(self, X, y, sparse=True)
        self.classes_, codes = encode_classes(y)
        positives = [1] if len(self.classes_) == 2 else range(len(self.classes_))
        traces, planes = zip(*(solve(X, signs(codes == k)) for k in positives), strict=True)
        self.coef_, self.intercept_ = np.array(planes)[:, :-1], np.array(planes)[:, -1]
        self.n_iter_ = max(trace.steps for trace in traces)
        return traces

    @np.errstate(over="ignore", invalid="ignore")
    def decision_function(self, X: Any) -> Floats:
        """f(x) = w·x + b: shape (n,) for two classes, and a column a class for more."""
        f = finite(new_data(self, X, sparse=True) @ self.coef_.T + self.intercept_)
        return f[:, 0] if f.shape[1] == 1 else f

    def predict(self, X: Any) -> NDArray[Any]:
        f = self.decision_function(X)
        return np.asarray(self.classes_[(f > 0).astype(int) if f.ndim == 1 else f.argmax(axis=1)])
