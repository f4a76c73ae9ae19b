"""What a page can add to a fitted model on request, and the lines that repeat it in a script."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

from svmviz.arrays import Floats
from svmviz.locale import _
from svmviz.models import budget
from svmviz.solvers.running.leave_one_out import margins_left_out
from svmviz.solvers.running.work import allowing, meter, portion

if TYPE_CHECKING:
    from svmviz.models.kernel import KernelModel

FOLDS, MOST_LEFT_OUT = 5, 600
CLEAR = 0.02  # a y·f this far from 0 has the same sign whichever way the optimum is reached


@dataclass(frozen=True)
class Studies:
    platt: tuple[float, float] | None = None  # P(y = +1) = 1/(1 + exp(A·f + B))
    missed: list[int] | None = None  # the points that are misclassified when left out
    undecided: tuple[int, ...] = ()  # those whose refit the budget did not reach, or finish
    ridge: tuple[Floats, float] | None = None  # a coefficient for each point, and b
    refusals: tuple[str, ...] = ()
    source: str = ""

    def refusing(self, reason: str) -> "Studies":
        return replace(self, refusals=(*self.refusals, reason))


class Scores(ClassifierMixin, BaseEstimator):  # type: ignore[misc]  # scikit-learn ships no types
    """Hands scores that are already cross-validated to scikit-learn's calibration."""

    def fit(self, X: Floats, y: Any) -> "Scores":
        self.classes_ = np.unique(y)
        return self

    def decision_function(self, X: Floats) -> Floats:
        return X[:, 0]

    predict = decision_function


def with_probabilities(studies: Studies, model: "KernelModel") -> Studies:
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.model_selection import StratifiedKFold

    problem, (X, y) = model.problem, model.problem.training
    scores = np.zeros((len(y), 1))
    folds = min(FOLDS, int(np.bincount(y > 0).min()))
    if folds < 2:
        return studies.refusing(
            _("Cross-validation needs at least two training points of each class.")
        )
    try:
        for kept, tested in StratifiedKFold(folds).split(X, y):
            fold = problem.only(problem.train[kept])
            refit = model.again(fold, solver="fast") if _can_start(model) else None
            if refit is None or refit.status == "step_limit":
                return studies.refusing(
                    _(
                        "No probabilities: their refits did not finish within the page's budget. "
                        "Try fewer points."
                    )
                )
            scores[tested, 0] = refit.decide(X[tested])
        calibrated = CalibratedClassifierCV(Scores(), cv=folds, ensemble=False).fit(scores, y)
    except ValueError:
        if model.nu:
            return studies.refusing(_("Probabilities need a smaller ν, which suits every fold."))
        return studies.refusing(_("These scores are too large to turn into probabilities."))
    sigmoid = calibrated.calibrated_classifiers_[0].calibrators[0]
    # CalibratedClassifierCV calls the classes 0 and 1, so their weights have to as well.
    weights = model.class_weight
    renamed = {"class_weight": {0: weights[-1], 1: weights[1]}} if weights else {}
    changes = {"solver": "fast", **renamed}
    arguments = ", ".join(f"{name}={value!r}" for name, value in changes.items())
    source = f"""
from sklearn.calibration import CalibratedClassifierCV

quick = sklearn.clone(ours).set_params({arguments})
calibrated = CalibratedClassifierCV(quick, cv={folds}, ensemble=False).fit(X, 1 * (y > 0))
sigmoid = calibrated.calibrated_classifiers_[0].calibrators[0]
print("P(y = +1) = 1/(1 + exp(A*f + B)), with A, B =", sigmoid.a_, sigmoid.b_)
"""
    return replace(
        studies, platt=(float(sigmoid.a_), float(sigmoid.b_)), source=studies.source + source
    )


def _can_start(model: "KernelModel") -> bool:
    """A refit has to pay for about as many support vectors as the model has."""
    return meter().affords(budget.FIT + model.support * model.work.per_support / 2)


def with_leave_one_out(studies: Studies, model: "KernelModel") -> Studies:
    """Without a point at α = 0 the optimum is the same, and that point is on the right side."""
    problem = model.problem
    if len(problem.train) > MOST_LEFT_OUT:
        message = _("Leaving each point out takes at most {count} training points.")
        return studies.refusing(message.format(count=MOST_LEFT_OUT))
    if model.status != "converged":
        return studies.refusing(_("Leaving each point out has to start from the optimum."))

    found = _left_out(model)
    missed = [row for row, is_missed in found.items() if is_missed]
    undecided = tuple(row for row, is_missed in found.items() if is_missed is None)
    bound = '"of at most", len(ours.support_) / len(y)'
    told = (
        '"between", error, "and", (missed + len(undecided)) / len(y)'
        if undecided
        else f"error, {bound}"
    )
    source = f"""
# Without any point but a support vector, the model is the same.
undecided = {np.searchsorted(problem.train, undecided).tolist()}  # when the page's budget ran out
missed = 0
for row in np.setdiff1d(ours.support_, undecided):
    rest = np.arange(len(y)) != row
    if y[row] * ours.decision_function(X[[row]])[0] <= 0 or len(set(y[rest])) < 2:
        missed += 1
        continue
    refit = sklearn.clone(ours).set_params(solver="fast").fit(X[rest], y[rest])
    missed += y[row] * refit.decision_function(X[[row]])[0] <= 0
error = missed / len(y)
print("leave-one-out error:", {told})
"""
    return replace(studies, missed=missed, undecided=undecided, source=studies.source + source)


def _left_out(model: "KernelModel") -> dict[int, bool | None]:
    """Whether each support vector is missed when it is left out, or None if that is not known."""
    problem, y, alpha = model.problem, model.problem.training[1], model.trace.alpha
    # Leaving a point out can only lower its own y·f.
    is_lost = (y * model.f[problem.train] <= 0) | (np.bincount(y > 0)[1 * (y > 0)] < 2)
    margins = np.full(len(y), np.nan)
    if model.is_valid:  # or else the dual has several answers, and the start picks among them
        with allowing(meter().left, model.work.per_value):
            dual, rows = model.posed().centred()[0], (alpha > 0) & ~is_lost
            margins = margins_left_out(dual, alpha, rows, model.estimator.tol)

    def is_missed(i: int) -> bool | None:
        if is_lost[i] or abs(margins[i]) > CLEAR:
            return bool(is_lost[i] or margins[i] < 0)
        if not _can_start(model):
            return None
        with portion(1 / 2):
            refit = model.again(problem.only(np.delete(problem.train, i)), solver="fast")
        margin = y[i] * refit.decide(problem.X[problem.train[[i]]])[0]
        return bool(margin <= 0) if refit.status == "converged" else None

    return {int(problem.train[i]): is_missed(i) for i in np.flatnonzero(alpha).tolist()}


def with_ridge(studies: Studies, model: "KernelModel") -> Studies:
    """The same kernel and C, with the squared error for a loss. It has no b, so y is centred."""
    from sklearn.kernel_ridge import KernelRidge

    problem, (X, y) = model.problem, model.problem.training
    if len(y) > (most := budget.most_ridge_points(model.kernel, problem)):
        message = _(
            "Kernel ridge needs the whole kernel matrix, so it takes at most {count:,} points."
        )
        return studies.refusing(message.format(count=most))
    ridge = KernelRidge(alpha=1 / (2 * model.estimator.C), kernel="precomputed")
    coef = np.zeros(len(problem.points))
    coef[problem.train] = ridge.fit(model.estimator.kernel_(X, X), y - y.mean()).dual_coef_
    source = """
from sklearn.kernel_ridge import KernelRidge

ridge = KernelRidge(alpha=1 / (2 * ours.C), kernel="precomputed")
ridge.fit(ours.kernel_(X, X), y - y.mean())
print("points needed:", len(ours.support_), "against", np.count_nonzero(ridge.dual_coef_))
"""
    return replace(studies, ridge=(coef, float(y.mean())), source=studies.source + source)
