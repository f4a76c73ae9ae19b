"""A classifier with one machine for two classes, and one for each class if there are more."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassifierMixin

from svmviz.arrays import Floats, Ints
from svmviz.estimators.inputs import new_data, signs


class OneAgainstRest(ClassifierMixin):
    def decision_function(self, X: Any) -> Floats:
        """f(x): shape (n,) for two classes, and a column a class for more."""
        f: Floats = self._decisions(new_data(self, X))
        return f[:, 0] if f.shape[1] == 1 else f

    def predict(self, X: Any) -> NDArray[Any]:
        f = self.decision_function(X)
        return np.asarray(self.classes_[(f > 0).astype(int) if f.ndim == 1 else f.argmax(axis=1)])

    def _sides(self, codes: Ints) -> list[Floats]:
        """Each machine's y."""
        positives = [1] if len(self.classes_) == 2 else range(len(self.classes_))
        return [signs(codes == k) for k in positives]
