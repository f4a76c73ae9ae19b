"""What a page can add to a fitted model on request, and the lines that repeat it in a script."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from sklearn import clone

from svmviz.arrays import Floats
from svmviz.locale import _

if TYPE_CHECKING:
    from svmviz.models.kernel import KernelModel

FOLDS, MOST_LEFT_OUT, MOST_RIDGE_POINTS = 5, 600, 2000


@dataclass(frozen=True)
class Studies:
    platt: tuple[float, float] | None = None  # P(y = +1) = 1/(1 + exp(A·f + B))
    missed: list[int] | None = None  # the points that are misclassified when left out
    ridge: tuple[Floats, float] | None = None  # a coefficient for each point, and b
    refusals: tuple[str, ...] = ()
    source: str = ""

    def refusing(self, reason: str) -> "Studies":
        return replace(self, refusals=(*self.refusals, reason))


def with_probabilities(studies: Studies, model: "KernelModel") -> Studies:
    from sklearn.calibration import CalibratedClassifierCV

    X, y = model.problem.training
    folds = min(FOLDS, int(np.bincount(y > 0).min()))
    if folds < 2:
        return studies.refusing(
            _("Cross-validation needs at least two training points of each class.")
        )
    # CalibratedClassifierCV calls the classes 0 and 1, so their weights have to as well.
    weights = model.class_weight
    renamed = {"class_weight": {0: weights[-1], 1: weights[1]}} if weights else {}
    changes = {"solver": "fast", "max_steps": model.estimator.max_steps // folds, **renamed}
    try:
        quick = clone(model.estimator).set_params(**changes)
        calibrated = CalibratedClassifierCV(quick, cv=folds, ensemble=False).fit(X, 1 * (y > 0))
    except ValueError:
        if model.nu:
            return studies.refusing(_("Probabilities need a smaller ν, which suits every fold."))
        return studies.refusing(_("These scores are too large to turn into probabilities."))
    sigmoid = calibrated.calibrated_classifiers_[0].calibrators[0]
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


def with_leave_one_out(studies: Studies, model: "KernelModel") -> Studies:
    """Without a point at α = 0 the optimum is the same, and that point is on the right side."""
    problem = model.problem
    if len(problem.train) > MOST_LEFT_OUT:
        message = _("Leaving each point out takes at most {count} training points.")
        return studies.refusing(message.format(count=MOST_LEFT_OUT))

    def is_missed(row: int) -> bool:
        others = problem.train[problem.train != row]
        # Leaving a point out can only lower its own y·f.
        if problem.y[row] * model.f[row] <= 0 or len(set(problem.y[others])) < 2:
            return True
        refit = clone(model.estimator).set_params(solver="fast", max_steps=2000)
        refit.fit(problem.X[others], problem.y[others])
        return bool(problem.y[row] * refit.decision_function(problem.X[[row]])[0] <= 0)

    source = """
missed = 0
for row in ours.support_:  # without any other point, the model is the same
    rest = np.arange(len(y)) != row
    if y[row] * ours.decision_function(X[[row]])[0] <= 0 or len(set(y[rest])) < 2:
        missed += 1
        continue
    refit = sklearn.clone(ours).set_params(solver="fast", max_steps=2000).fit(X[rest], y[rest])
    missed += y[row] * refit.decision_function(X[[row]])[0] <= 0
print("leave-one-out error:", missed / len(y), "of at most", len(ours.support_) / len(y))
"""
    missed = list(filter(is_missed, np.flatnonzero(model.coef).tolist()))
    return replace(studies, missed=missed, source=studies.source + source)


def with_ridge(studies: Studies, model: "KernelModel") -> Studies:
    """The same kernel and C, with the squared error for a loss. It has no b, so y is centred."""
    from sklearn.kernel_ridge import KernelRidge

    problem, (X, y) = model.problem, model.problem.training
    if len(y) > MOST_RIDGE_POINTS:
        message = _(
            "Kernel ridge needs the whole kernel matrix, so it takes at most {count:,} points."
        )
        return studies.refusing(message.format(count=MOST_RIDGE_POINTS))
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
