"""The ranking SVM as a scikit-learn estimator."""

from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.utils.validation import check_consistent_length, column_or_1d

from svmviz.arrays import Floats
from svmviz.estimators.base import STANDARDISE, Estimator
from svmviz.estimators.inputs import as_numbers, new_data, training_data
from svmviz.estimators.parameters import POSITIVE, check_parameters, whole_number
from svmviz.locale import _
from svmviz.solvers.overflow import finite
from svmviz.solvers.pairs import Pairs
from svmviz.solvers.ranking import rank

SCORED_ACROSS = (
    "was fitted within queries but is scored across them. Pass qid to score. In cross-validation, "
    "call sklearn.set_config(enable_metadata_routing=True) and pass params={'qid': qid}."
)


class RankSVM(Estimator):
    """Learns scores w·x that put higher grades first within each query.

    It has converged when the objective is proved within `tol`, relatively, of the optimum.
    """

    # With metadata routing on, qid reaches both without being asked for.
    __metadata_request__fit: ClassVar = {"qid": True}
    # A Pipeline's score routes sample_weight=None too, and fails unless some step knows the name.
    __metadata_request__score: ClassVar = {"qid": True, "sample_weight": None}
    _had_queries = False
    _cures: ClassVar = {
        "step_limit": f"{STANDARDISE}, or raise max_steps.",
        "diverged": f"{STANDARDISE}, or lower C.",
    }

    def __init__(self, C: float = 1.0, tol: float = 1e-3, max_steps: int = 200) -> None:
        self.C = C
        self.tol = tol
        self.max_steps = max_steps

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        return tags

    def fit(self, X: Any, y: Any, qid: Any = None) -> Self:
        """`y` holds the grades. Without `qid`, all the items belong to one query."""
        check_parameters(self, C=POSITIVE, tol=POSITIVE, max_steps=whole_number(0))
        X, y = training_data(self, X, y)
        trace = rank(X, pairs_of(y, qid), float(self.C), float(self.tol), self.max_steps)
        self.coef_: Floats = trace.w[-1].copy()
        self.n_iter_ = trace.steps
        self._had_queries = qid is not None and len(np.unique(qid)) > 1
        self._conclude([trace])
        return self

    @np.errstate(over="ignore", invalid="ignore")
    def decision_function(self, X: Any) -> Floats:
        return finite(new_data(self, X) @ self.coef_)

    def predict(self, X: Any) -> Floats:
        """Scores, not grades: only their order means anything."""
        return self.decision_function(X)

    def score(self, X: Any, y: Any, qid: Any = None) -> float:
        """The share of pairs in the right order. A tie is not right."""
        scores, y = self.decision_function(X), column_or_1d(y)
        check_consistent_length(scores, y)
        if qid is None and self._had_queries:
            self._warn(SCORED_ACROSS, UserWarning, 3)
        pairs = pairs_of(y, qid)
        return pairs.ordered(scores) / pairs.count


def pairs_of(y: NDArray[Any], qid: Any) -> Pairs:
    names = np.zeros(len(y)) if qid is None else np.asarray(qid)
    if names.shape != y.shape:
        raise ValueError(f"qid needs one entry for each of {len(y)} rows, not shape {names.shape}.")
    if len(y) == 1:
        raise ValueError(_("There are no pairs to order: the data holds only one sample."))
    pairs = Pairs(as_numbers(y), np.unique(names, return_inverse=True)[1])
    if pairs.count == 0:
        raise ValueError(_("There are no pairs to order: no query has two different grades."))
    return pairs
