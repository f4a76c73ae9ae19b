"""The one budget of a view: what each part may spend, and what its work costs.

Work is counted and never timed, so that a link replays alike everywhere. Our solvers count their
own (solvers/running/work.py), and stop when it runs out. scikit-learn's cannot, so they are given
as many steps as could be paid for at worst. A unit is about a nanosecond of a fast processor.
"""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import numpy as np

from svmviz.arrays import Floats
from svmviz.formulas.kernels import FormulaKernel
from svmviz.formulas.tree import OPERATIONS, Tree, is_constant, points_read
from svmviz.models.problem import Problem
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.rows import Rows, is_sparse
from svmviz.solvers.running.work import Meter, allowing, meter, portion

T = TypeVar("T")
R = TypeVar("R")

WHOLE = 2.7e9
FEW_POINTS = 1000  # up to which a check is cheap, and leaves more to the fits and their studies

# Shares of the whole, besides those of `for_fits` and `for_check`. The first four are Tuning's.
SWEEP, SWEEP_CHECK, MAP = 0.25, 0.09, 0.52
PANEL = 0.14  # the one that is open: the folds, ours and scikit-learn's, or the learning curve
HINT = 0.1  # for refits that only decide on a word of advice
MOVES = 0.1  # for replaying a student's steps
PICTURE = 0.3  # for the boundary in an exported page
RANKING_CHECK = 0.9  # our ranking is quick, and theirs has to visit every pair

MOST_STEPS = 20_000  # of one run of SMO, however cheap: the stage is sent them all
THEIR_STEPS = (5000, 300_000)  # likewise for scikit-learn, on the most points and on the fewest
THEIR_CACHE = 30  # megabytes
SAMPLES = (2000, 1000, 500, 200, 100, 50)  # the sizes that a check may fall back on
PLANE = 40 * 40  # places at which a check compares two models
FIT, SOLVE = 1e6, 5e5  # before the first step: of an estimator, and of a bare solver
THEIR_FOLD = 1e6  # checking the rows that it scores
PAIR = 60  # in one pass of scikit-learn's over a ranking's pairs
RIDGE_ENTRY = 80  # solving, for each entry of its matrix

# What one kernel value costs us, and scikit-learn.
VALUES = {"linear": 1, "poly": 5, "rbf": 8, "laplacian": 10, "sigmoid": 16}
THEIR_VALUES = {"linear": 8, "poly": 10, "rbf": 16, "sigmoid": 38}
OTHER_VALUE, UNDERFLOW = 20, 16
NARROW = 10  # columns, up to which these prices hold
THEIR_WIDTH = 2  # times what more columns cost us
THEIR_PREDICTION, COPY = 35, 10  # a value in its f, and one that it takes from a function of ours
# And each part of a typed formula. A sine takes from 12 to 75, by the size of its angle.
PARTS = {"sin": 45, "cos": 45, "^": 25, "exp": 20, "tanh": 17, "sqrt": 5, "dist2": 6}
OTHER_PART = 3


def share(part: float) -> AbstractContextManager[Meter]:
    return allowing(part * WHOLE)


def _check_share(problem: Problem) -> float:
    return 0.2 if len(problem.points) <= FEW_POINTS else 0.45


def for_check(problem: Problem) -> AbstractContextManager[Meter]:
    return share(_check_share(problem))


def for_fits(problem: Problem) -> AbstractContextManager[Meter]:
    """For all that a page learns before it draws: its fits, refits and studies."""
    return share(1 - _check_share(problem))


def for_text(part: float) -> AbstractContextManager[Meter]:
    """A dot product of two sentences costs more than one in the plane."""
    return allowing(part * WHOLE, OTHER_VALUE)


def in_turn(job: Callable[[T], R], items: Collection[T]) -> list[R]:
    """Each job may spend what is left, but for half an equal share for each job after it."""
    kept, done = 1 / (2 * max(len(items), 1)), list[R]()
    with portion(1) as whole:
        for later, item in zip(reversed(range(len(items))), items, strict=True):
            fair = whole.left / (later + 1)
            with allowing(max(fair, whole.left - later * kept * whole.limit)):
                done.append(job(item))
    return done


def formula_price(tree: Tree) -> int:
    """A part that reads only x, or only z, is mostly worked out once for a whole row of values."""
    if not isinstance(tree, list) or is_constant(tree):
        return 0
    name, *operands = tree
    is_square = name == "^" and operands[1] == 2
    own = OTHER_PART if is_square else PARTS.get(name, OTHER_PART)
    own = own if len(points_read(tree)) == 2 else math.ceil(own / 3)
    return own + (sum(map(formula_price, operands)) if name in OPERATIONS else 0)


@lru_cache(maxsize=64)
def typed_price(kernel: FormulaKernel) -> int:
    return OTHER_PART + formula_price(kernel.tree)


def value_price(kernel: Kernel, X: Rows) -> int:
    typed = getattr(kernel, "function", None)
    if isinstance(typed, FormulaKernel):
        return typed_price(typed)
    return VALUES.get(kernel.name, OTHER_VALUE) + UNDERFLOW * _underflows(kernel, X) + _width(X)


def _width(X: Rows) -> int:
    """What many columns add to a kernel value. The size of a sparse X counts what it stores."""
    per_row = int(X.size) // max(X.shape[0], 1)
    return OTHER_VALUE + per_row if is_sparse(X) else per_row // 2 * (per_row > NARROW)


def _underflows(kernel: Kernel, X: Rows) -> bool:
    """exp is slow near 0, where it comes if k all but vanishes at the points' mean distance."""
    if not kernel.uses_distance or is_sparse(X):
        return False
    with np.errstate(all="ignore"):
        return bool(kernel.of(2 * X.var(axis=0).sum(keepdims=True)) < 1e-100)


def support_price(kernel: Kernel, X: Floats, places: int) -> int:
    """Of one support vector's part in f at so many places. A linear f needs only w."""
    return 0 if kernel.name == "linear" else places * value_price(kernel, X)


@contextmanager
def fitting(kernel: Kernel, problem: Problem, overhead: float = FIT) -> Iterator[Meter]:
    """For one run of our solvers. It keeps back enough to compute f at every point."""
    X = problem.X
    with for_fits(problem), solving(kernel, X, X.shape[0], overhead) as work:
        yield work


def solving(kernel: Kernel, X: Rows, places: int, overhead: float) -> AbstractContextManager[Meter]:
    """All that is left, at this kernel's prices, for a run whose f is wanted at so many places."""
    outer = meter()
    outer.spend(overhead)
    work = math.floor(outer.left) if outer.left < math.inf else math.inf
    return allowing(work, value_price(kernel, X), support_price(kernel, X, places))


def most_ridge_points(kernel: Kernel, problem: Problem) -> int:
    """Kernel ridge builds the whole matrix and solves it, within a fifth of the budget."""
    per_entry = value_price(kernel, problem.X) + RIDGE_ENTRY
    return next((n for n in SAMPLES if n * n * per_entry <= WHOLE / 5), 0)


@dataclass(frozen=True)
class Quote:
    """What it costs to have scikit-learn fit a problem, and to compare its model with ours."""

    n: int
    per_step: float  # at worst
    besides: float  # its kernel matrix, and both models' predictions

    @classmethod
    def of(
        cls, kernel: Kernel, problem: Problem, support: int, starts_full: bool = False
    ) -> "Quote":
        """Its model is taken to have our number of support vectors. With ν, so has its start."""
        X, n = problem.X, len(problem.train)
        predictions = support * support_price(kernel, X, len(X) + 2 * PLANE)
        multipliers = n * (2 if problem.task.has_target else 1)
        return cls._of_fit(kernel, X, n, multipliers, predictions, starts_full * support)

    @classmethod
    def of_fold(cls, kernel: Kernel, X: Rows, scored: int, support: float) -> "Quote":
        """To fit X, and predict so many other rows. A function gets every pair."""
        n = X.shape[0]
        each = n * (value_price(kernel, X) + COPY)
        if kernel.definition.in_sklearn:
            each = support * (THEIR_PREDICTION + THEIR_WIDTH * _width(X))
        return cls._of_fit(kernel, X, n, n, THEIR_FOLD + scored * each)

    @classmethod
    def _of_fit(
        cls, kernel: Kernel, X: Rows, n: int, multipliers: int, after: float, start: int = 0
    ) -> "Quote":
        per_step, besides = 200 + 6 * multipliers, FIT + after
        if not kernel.definition.in_sklearn:  # it takes a function, and builds the whole matrix
            matrix = n * n * (value_price(kernel, X) + COPY) if n <= SAMPLES[0] else math.inf
            return cls(n, per_step, besides + matrix)
        column = n * (
            THEIR_VALUES.get(kernel.name, THEIR_PREDICTION)
            + UNDERFLOW * _underflows(kernel, X)
            + THEIR_WIDTH * _width(X)
        )
        if 4 * n * n <= THEIR_CACHE * 2**20:  # it keeps every column, in single precision
            return cls(n, per_step, besides + n * column)
        return cls(n, per_step + 2 * column, besides + start * column)

    def price(self, steps: float) -> float:
        return self.besides + steps * self.per_step

    def allows(self, steps: float) -> bool:
        return meter().affords(self.price(min(steps, most_of_their_steps(self.n))))

    def limits(self) -> dict[str, int]:
        """Arguments that keep it within what is left."""
        affordable = max((meter().left - self.besides) / self.per_step, 1)
        steps = int(min(affordable, most_of_their_steps(self.n)))
        return {"max_iter": steps, "cache_size": THEIR_CACHE}


def their_predictions(kernel: Kernel, problem: Problem, support: float) -> float:
    """Of its own f, twice at the points and once on the plane. A function gets every pair."""
    places = 2 * len(problem.points) + PLANE
    if kernel.definition.in_sklearn:
        return places * support * THEIR_PREDICTION
    return places * len(problem.train) * (value_price(kernel, problem.X) + COPY)


def most_of_their_steps(n: int) -> int:
    """Left alone, `SVC` can run for minutes."""
    return int(np.clip(30_000_000 // n, *THEIR_STEPS))


def their_passes(pairs: int) -> int:
    return int(min(100_000, RANKING_CHECK * WHOLE / (PAIR * pairs)))


def sample_size(kernel: Kernel, problem: Problem, machines: int = 1) -> int:
    """The most points on which both sides can be fitted again and compared, or 0.

    Half of what is left goes to our fit. At worst, every point is a support vector.
    """
    value = value_price(kernel, problem.X) + THEIR_VALUES.get(kernel.name, COPY)
    for size in SAMPLES:
        price = machines * 2 * size * (size + PLANE) * value
        if size < len(problem.train) and price < meter().left / 2:
            return size
    return 0
