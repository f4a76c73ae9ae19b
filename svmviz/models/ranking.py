"""The ranking SVM on a page: its fit, a sample of its pairs, and scikit-learn on those pairs."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.svm import LinearSVC

from svmviz.arrays import Floats, Ints
from svmviz.core import settings as s
from svmviz.core.numbers import duration, excess, number, percent, vector
from svmviz.core.setting import Settings
from svmviz.estimators.rank_svm import RankSVM
from svmviz.locale import _
from svmviz.models import script
from svmviz.models.checks import Check
from svmviz.models.fitted import timed
from svmviz.models.model import Advice, Model, Remedies
from svmviz.models.problem import CannotFit, Problem
from svmviz.solvers.pairs import Pairs

CHECKED_PAIRS = 20_000


@dataclass(frozen=True, eq=False)
class Items:
    X: Floats
    grade: Floats
    query: Ints

    @classmethod
    def of(cls, problem: Problem) -> "Items":
        query = problem.points.query
        query = np.zeros(len(problem.points), np.intp) if query is None else query
        return cls(*problem.training, query[problem.train])

    def differences(self, most: int) -> Floats:
        """Better minus worse, for every pair or for a seeded sample of `most` of them."""
        order = np.lexsort((self.grade, self.query))
        query, key = self.query[order], (self.query * (self.grade.max() + 1) + self.grade)[order]
        # In this order an item outranks those from its query's start up to its grade's start.
        first = query.searchsorted(query)
        beaten = key.searchsorted(key) - first
        count, ends = int(beaten.sum()), beaten.cumsum()
        pair = (
            np.arange(count)
            if count <= most
            else np.random.RandomState(0).randint(count, size=most)
        )
        better = ends.searchsorted(pair, "right")
        worse = first[better] + pair - (ends - beaten)[better]
        return np.asarray(self.X[order[better]] - self.X[order[worse]])


class RankingModel(Model):
    estimator: RankSVM
    b = 0.0
    ending = script.RANKING

    def columns(self) -> list[tuple[str, Any]]:
        return [("f", self.f)]

    def trouble(self, remedies: Remedies) -> Advice:
        return Advice(_("This is not the optimum. Standardise, or lower C."), remedies)

    def check(self) -> Check:
        return _check(self)


def fit_ranking(problem: Problem, settings: Settings) -> RankingModel:
    items = Items.of(problem)
    if Pairs(items.grade, items.query).count == 0:
        message = _("There are no pairs to order: no query has two different grades.")
        raise CannotFit("one_class", message)
    return RankingModel.fit(RankSVM(settings[s.C]), problem, qid=items.query)


def _check(ours: RankingModel) -> Check:
    """scikit-learn has no ranking SVM, so `LinearSVC` gets each pair both ways at half price."""
    items, C = Items.of(ours.problem), ours.estimator.C
    pairs, rows = Pairs(items.grade, items.query), items.differences(CHECKED_PAIRS)
    price = C / 2 * pairs.count / len(rows)
    svc = LinearSVC(C=price, loss="hinge", fit_intercept=False, random_state=0)
    svc.set_params(max_iter=min(100_000, 40_000_000 // len(rows)))
    seconds = timed(svc.fit, np.vstack([rows, -rows]), np.repeat([1, -1], len(rows)))

    def objective(w: Floats) -> float:
        scores = (items.X - items.X.mean(axis=0)) @ w
        violated, pull = pairs.violations(scores)
        return float(w @ w / 2 + C * (violated - pull @ scores))

    def describe(w: Floats, seconds: float) -> dict[str, str]:
        return {
            "w": vector(w),
            _("Primal P"): number(objective(w), 5),
            _("Pairs in order"): percent(pairs.ordered(items.X @ w) / pairs.count),
            _("Time"): duration(seconds),
        }

    agrees, verdict = _judge(objective(ours.estimator.coef_), objective(svc.coef_[0]))
    if len(rows) < pairs.count:
        note = _("LinearSVC was given a sample of {sample:,} of the {count:,} pairs.")
        verdict += " " + note.format(sample=len(rows), count=pairs.count)
    table = {
        "svmviz RankSVM": describe(ours.estimator.coef_, ours.seconds),
        "scikit-learn LinearSVC": describe(svc.coef_[0], seconds),
    }
    return Check(agrees, verdict, table, "LinearSVC", _("on the explicit pairs"))


def _judge(ours: float, theirs: float) -> tuple[bool, str]:
    if ours > 1.01 * theirs:
        message = _("Ours stopped short: its objective is {gap} above LinearSVC's.")
        return False, message.format(gap=excess(ours, theirs))
    if theirs > 1.01 * ours:
        message = _("LinearSVC stopped short: its objective is {gap} above ours.")
        return False, message.format(gap=excess(theirs, ours))
    return True, _("Agrees with LinearSVC on the explicit pairs: the objectives are within 1%.")
