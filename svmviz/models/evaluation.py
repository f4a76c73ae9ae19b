"""Scoring C and γ on rows that a fit has not seen: folds, a grid search and a learning curve.

All of it works on plain arrays of any width, dense or sparse. Test rows never get past `trial_of`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from sklearn import clone
from sklearn.model_selection import StratifiedKFold
from sklearn.preprocessing import StandardScaler

from svmviz.arrays import Floats, Ints
from svmviz.core.points import TRAINING, VALIDATION, stratified_rows
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _
from svmviz.models import budget
from svmviz.models.problem import CannotFit, Scaler, rank_in_class
from svmviz.solvers.dual import Dual
from svmviz.solvers.fast.strategy import solve_fast
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.rows import Rows, is_sparse
from svmviz.solvers.running.work import allowing, meter, portion

FOLDS = 5
GLANCE_ROWS, GLANCE_STEPS = 180, 2000  # the usual grid takes hundreds of fits, all in one view
MOST_ROWS = 2000  # beyond which one cell of a grid may cost more than a view has
CURVE_SIZES, TOL = 8, KernelSVM().tol
SCALING = 6  # the work for each entry
Scaling = Callable[[Rows], Callable[[Rows], Rows]]  # from training rows, to what scales any rows


def standardising(X: Rows) -> Callable[[Rows], Rows]:
    """Sparse columns are not shifted, which would fill them."""
    if is_sparse(X):
        transform: Callable[[Rows], Rows] = StandardScaler(with_mean=False).fit(X).transform
        return transform
    scaler = Scaler.of(X)
    return lambda rows: (rows - scaler.mean) / scaler.scale


@dataclass(frozen=True, eq=False)
class Data:
    X: Rows  # not yet scaled
    y: Floats  # -1 or +1
    split: Ints  # TRAINING, VALIDATION or TESTING, for each row
    scaling: Scaling | None = None


@dataclass(frozen=True, eq=False)
class Fold:
    data: Data
    train: Ints
    scored: Ints

    def arrays(self) -> tuple[Rows, Floats, Rows, Floats]:
        """X and y to fit, then to score. The scaling is fitted to the first alone."""
        data = self.data
        X, unseen = data.X[self.train], data.X[self.scored]
        if data.scaling:
            scale = data.scaling(X)
            X, unseen = scale(X), scale(unseen)
        return X, data.y[self.train], unseen, data.y[self.scored]


@dataclass(frozen=True, eq=False)
class Trial:
    """How a model is scored: on the validation rows, as a single fold, or by cross-validation."""

    folds: Sequence[Fold]
    used: int  # training rows
    available: int
    is_glance: bool = False

    @property
    def validates(self) -> bool:
        return len(self.folds) == 1


def trial_of(data: Data, folds: int = FOLDS, glance: bool = False, most: int = MOST_ROWS) -> Trial:
    """A glance deals a small sample into folds. Otherwise they are those of `GridSearchCV`."""
    everything, validation = (np.flatnonzero(data.split == part) for part in (TRAINING, VALIDATION))
    glance = glance and not len(validation)
    rows = everything[_sample(1 * (data.y[everything] > 0), GLANCE_ROWS if glance else most, folds)]
    if len(validation):
        return Trial([Fold(data, rows, validation)], len(rows), len(everything))
    label = 1 * (data.y[rows] > 0)
    count = min(folds, np.bincount(label, minlength=2).min())
    if count < 2:
        message = _("Cross-validation needs at least two training points of each class.")
        raise CannotFit("one_class", message)
    fold = rank_in_class(label) % count
    cuts: Iterable[Any] = (
        ((fold != k, fold == k) for k in range(count))
        if glance
        else StratifiedKFold(count).split(rows, label)
    )
    parts = [Fold(data, rows[train], rows[scored]) for train, scored in cuts]
    return Trial(parts, len(rows), len(everything), glance)


def _sample(label: Ints, size: int, folds: int) -> Ints:
    rows = stratified_rows(label, size)
    is_scarce = np.bincount(label[rows], minlength=2) < folds  # each fold needs one of each
    return np.union1d(rows, np.flatnonzero(is_scarce[label] & (rank_in_class(label) < folds)))


class Score(NamedTuple):
    unseen: float  # the mean accuracy over the folds
    is_finished: bool  # every fit reached its optimum
    seen: float = np.nan  # on the rows that were fitted, if that was asked for
    support: float = 0  # the mean number of support vectors


def score(
    kernel: Kernel,
    C: float,
    folds: Sequence[Fold],
    steps: int = budget.MOST_STEPS,
    seen: bool = False,
) -> Score:
    def one(fold: Fold) -> Score:
        X, y, unseen, truth = fold.arrays()
        overhead = budget.SOLVE + SCALING * (X.size + unseen.size)
        with budget.solving(kernel, X, len(y) + len(truth), overhead) as work:
            end = solve_fast(Dual.of_classes(kernel, X, y, C), TOL, steps)
            used = np.flatnonzero(end.alpha)
            work.spend(values=len(used) * (len(truth) + seen * len(y)))

        def accuracy(rows: Rows, signs: Floats) -> float:
            f = kernel.weighted_sum(rows, X[used], (end.alpha * y)[used]) + end.b[-1]
            return float(np.mean((f > 0) == (signs > 0)))

        fitted = accuracy(X, y) if seen else np.nan
        return Score(accuracy(unseen, truth), end.status == "converged", fitted, len(used))

    with np.errstate(over="ignore", invalid="ignore"):
        scores, finished, fitted, support = zip(*budget.in_turn(one, folds), strict=True)
    # Equal scores must tie, in whatever order their folds were added up.
    unseen = round(float(np.mean(scores)), 12)
    return Score(unseen, all(finished), float(np.mean(fitted)), float(np.mean(support)))


def their_score(svc: Any, kernel: Kernel, folds: Sequence[Fold], ours: Score) -> Score | None:
    """The same for scikit-learn's, or None if what is left is unlikely to see it through."""
    X, y, unseen, truth = folds[0].arrays()
    # Our count is too low if we stopped short. It takes about a step for each support vector.
    support = ours.support if ours.is_finished else len(y)
    quote = budget.Quote.of_fold(kernel, X, len(truth), support)
    quote = replace(quote, besides=quote.besides + SCALING * (X.size + unseen.size))
    likely = quote.price(support)
    if not meter().affords(len(folds) * likely):
        return None
    scores, finished = [], []
    for done, fold in enumerate(folds, 1):
        X, y, unseen, truth = fold.arrays()
        with allowing(meter().left - (len(folds) - done) * likely) as work:
            machine = clone(svc).set_params(**quote.limits()).fit(X, y)
            work.spend(quote.price(int(machine.n_iter_.sum())))
        scores.append(machine.score(unseen, truth))
        finished.append(not machine.fit_status_)
    return Score(float(np.mean(scores)), all(finished))


def _while_it_lasts(jobs: Iterable[Callable[[], Score]]) -> Iterator[Score]:
    """Whole jobs, until the budget cuts one short. The first counts even then, so work advances."""
    for done, job in enumerate(jobs):
        if done and not meter().left:
            return
        with portion(1) as work:
            found = job()
        is_cut = work.ran_out and not found.is_finished
        if not (is_cut and done):
            yield found
        if is_cut:
            return


@dataclass(frozen=True)
class Grid:
    C: tuple[float, ...]
    gammas: tuple[float, ...]  # a single one for a kernel that has no use for it
    scores: tuple[Score, ...] = ()  # of the first cells, as far as the search has got

    @property
    def cells(self) -> list[tuple[float, float]]:
        return list(product(self.C, self.gammas))

    @property
    def is_complete(self) -> bool:
        return len(self.scores) == len(self.cells)

    @property
    def winners(self) -> list[int]:
        """The best cells, of which `GridSearchCV` takes the first. Finished fits come first."""
        ranks = [(one.is_finished, one.unseen) for one in self.scores]
        top = max(ranks)
        return [k for k, rank in enumerate(ranks) if rank == top]

    @property
    def best(self) -> tuple[float, float]:
        return self.cells[self.winners[0]]


def search(grid: Grid, kernel: Kernel, trial: Trial) -> Grid:
    """Goes on from where `grid` has got to. A glance shares the budget among all its cells."""
    steps = GLANCE_STEPS if trial.is_glance else budget.MOST_STEPS

    def cell(place: tuple[float, float]) -> Score:
        return score(replace(kernel, gamma=place[1]), place[0], trial.folds, steps)

    left = grid.cells[len(grid.scores) :]
    if trial.is_glance:  # a small C is quick, and leaves its share to the large ones
        return replace(grid, scores=(*grid.scores, *budget.in_turn(cell, left)))
    found = _while_it_lasts(partial(cell, place) for place in left)
    return replace(grid, scores=(*grid.scores, *found))


@dataclass(frozen=True)
class Curve:
    sizes: Sequence[int]  # of the training set
    scores: Sequence[Score]  # of the first sizes, as far as the budget went


def learning_curve(kernel: Kernel, C: float, trial: Trial) -> Curve:
    """Each training set holds the one before it, and keeps the classes' shares."""
    most = min(len(fold.train) for fold in trial.folds)
    spaced = np.geomspace(20, most, 10) if most > 500 else np.linspace(0, most, CURVE_SIZES + 1)
    sizes = sorted({max(round(size), 2) for size in spaced if size})

    def at(size: int) -> Score:
        smaller = [
            replace(
                fold, train=fold.train[stratified_rows(1 * (fold.data.y[fold.train] > 0), size)]
            )
            for fold in trial.folds
        ]
        return score(kernel, C, smaller, seen=True)

    return Curve(sizes, list(_while_it_lasts(partial(at, size) for size in sizes)))
