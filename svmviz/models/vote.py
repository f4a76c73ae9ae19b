"""The vote of a machine for each pair of classes, on as many rows as the budget pays for."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.arrays import Ints
from svmviz.core.points import TRAINING, stratified_rows
from svmviz.estimators.base import quietly
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.models import budget
from svmviz.models.account import Account
from svmviz.models.fitted import timed
from svmviz.models.wide import OURS, VOTE, Examples, accuracies, allowing_for, checked_rows, svc
from svmviz.solvers.rows import dense
from svmviz.solvers.running.work import allowing

MACHINE, BALLOT = 1e5, 20  # the work of setting up one machine, and of its vote on one row
FIRST_ROWS, FIRST_PER_CLASS = 400, 4  # the first sample has at least so many


@dataclass(frozen=True, eq=False)
class Vote:
    """What one model of all the classes made of every row."""

    examples: Examples
    predicted: Ints
    support: Ints  # rows, the weightiest first
    seconds: float
    converged: bool

    def account(self, name: str = OURS) -> Account:
        scores = accuracies(self.predicted == self.examples.label, self.examples.split)
        return Account(name, scores | {"support": len(self.support) or math.nan})


@dataclass(frozen=True, eq=False)
class Votes:
    rows: Ints  # that took part: all that are held out, and the training rows or a sample of them
    available: int  # training rows
    ours: Vote | None = None  # if the budget paid for any
    theirs: Vote | None = None  # if SVC can be asked

    @property
    def is_sampled(self) -> bool:
        return self.ours is not None and len(self.ours.examples.train) < self.available


def vote_of(model: Any, examples: Examples) -> Vote:
    train = examples.train
    return _polled(
        model, examples, timed(model.fit, examples.features(train), examples.label[train])
    )


def _polled(model: Any, examples: Examples, seconds: float) -> Vote:
    support = examples.train[:0]
    if hasattr(model, "support_"):
        weight = np.abs(dense(model.dual_coef_)).sum(axis=0)
        support = examples.train[model.support_[np.argsort(-weight, kind="stable")]]
    converged = getattr(model, "status_", "converged") == "converged"
    predicted = model.predict(examples.features(np.arange(len(examples.label))))
    return Vote(examples, predicted, support, seconds, converged)


def votes(examples: Examples, params: Mapping[str, Any]) -> Votes:
    train = examples.train
    with quietly():
        rows, ours = _afforded(examples, params)
        found = Votes(rows, len(train), ours)
        if not (ours and ours.converged) or found.is_sampled:
            return found
        if len(checked_rows(examples, train)) < len(train):
            return found
        model = svc(params, len(train))
        try:
            theirs = vote_of(model, examples)
        except ValueError:  # which is how scikit-learn reports an overflow
            return found
    return found if model.fit_status_ else Votes(rows, len(train), ours, theirs)


def _afforded(examples: Examples, params: Mapping[str, Any]) -> tuple[Ints, Vote | None]:
    """Each sample prices a larger one. A fit that is cut short leaves some pairs with no machine,
    so it never counts."""
    train, classes = examples.train, len(examples.classes)
    held, machines = np.flatnonzero(examples.split != TRAINING), math.comb(classes, 2)
    size, best, owed = min(len(train), max(FIRST_ROWS, FIRST_PER_CLASS * classes)), None, 0.0
    with budget.share(VOTE) as whole:
        while True:
            sample = train[stratified_rows(examples.label[train], size)]
            model = KernelSVM(**params, max_steps=budget.MOST_STEPS, solver="fast")
            X = examples.features(sample)
            with allowing(whole.left - owed), allowing_for(VOTE, params, X) as work:
                work.spend(MACHINE * machines)
                seconds = timed(model.fit, X, examples.label[sample])
            places = size + len(held)
            polling = places * machines * BALLOT
            polling += len(model.support_) * budget.support_price(model.kernel_, X, places)
            if work.ran_out or polling > whole.left:
                break
            best, owed = (np.union1d(sample, held), model, seconds), polling
            # The work grows as the square of the rows, or more slowly.
            larger = size * math.sqrt(max(whole.left - owed, 0) / (work.spent + polling))
            if size == len(train) or larger < min(1.3 * size, len(train)):
                break
            size = min(int(larger), len(train))
    if best is None:
        return np.arange(len(examples.label)), None
    rows, model, seconds = best
    return rows, _polled(model, examples.only(rows), seconds)
