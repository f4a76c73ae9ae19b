"""The ranking SVM on a page: its fit, a sample of its pairs, and scikit-learn on those pairs."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.svm import LinearSVC

from svmviz.arrays import Floats, Ints
from svmviz.core import settings as s
from svmviz.core.numbers import relative
from svmviz.core.setting_kinds import Settings
from svmviz.estimators.rank_svm import RankSVM
from svmviz.locale import _
from svmviz.models import budget
from svmviz.models.checks import Check, Ruling
from svmviz.models.fitted import Fitted, timed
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


class Ranker(Fitted):
    """Any w, as scores w·x."""

    b = 0.0

    def decide(self, X: Floats) -> Floats:
        return np.asarray(X @ np.ravel(self.estimator.coef_))


class RankingModel(Model, Ranker):
    estimator: RankSVM
    peer_name = "LinearSVC"

    @property
    def C(self) -> float:
        return float(self.estimator.C)

    def measure(self, one: Fitted) -> dict[str, float]:
        items = Items.of(self.problem)
        pairs, w = Pairs(items.grade, items.query), np.ravel(one.estimator.coef_)
        scores = (items.X - items.X.mean(axis=0)) @ w
        violated, pull = pairs.violations(scores)
        primal = float(w @ w / 2 + self.C * (violated - pull @ scores))
        return {"b": math.nan, "primal": primal, "ordered": pairs.ordered(scores) / pairs.count}

    def compare(self, one: Fitted) -> dict[str, float]:
        return {}

    def columns(self) -> list[tuple[str, Any]]:
        """Scores as the account's w gives them."""
        return [("f", self.problem.points.X @ np.asarray(self.line[0]))]

    def trouble(self, remedies: Remedies) -> Advice:
        return Advice(self.with_cures(_("This is not the optimum.")), remedies)

    def check(self) -> Check:
        """scikit-learn has no ranking SVM: `LinearSVC` gets each pair both ways at half price."""
        items = Items.of(self.problem)
        count, rows = Pairs(items.grade, items.query).count, items.differences(CHECKED_PAIRS)
        price = self.C / 2 * count / len(rows)
        svc = LinearSVC(C=price, loss="hinge", fit_intercept=False, random_state=0)
        svc.set_params(max_iter=budget.their_passes(len(rows)))
        seconds = timed(svc.fit, np.vstack([rows, -rows]), np.repeat([1, -1], len(rows)))
        theirs = Ranker(self.problem, svc, seconds)
        accounts = [self.account.adding(seconds=self.seconds), self.beside(theirs)]
        check = Check(self.subject, self.peer_name, self.judge(theirs), accounts)
        if len(rows) == count:
            return check.noting(_("LinearSVC was given every pair."))
        note = _("LinearSVC was given a sample of {sample:,} of the {count:,} pairs.")
        return check.noting(note.format(sample=len(rows), count=count))

    def judge(self, theirs: Fitted) -> Ruling:
        ours, others = (self.measure(one)["primal"] for one in (self, theirs))
        if others > 1.01 * ours:
            return Ruling("none", _("scikit-learn stopped before the optimum"), self.cures())
        if not ours <= 1.01 * others:
            return Ruling("differs", _("ours stopped before the optimum"), self.cures())
        gap = relative(abs(ours / others - 1))
        return Ruling("agrees", _("their objectives are {gap} apart").format(gap=gap))


def fit_ranking(problem: Problem, settings: Settings) -> RankingModel:
    items = Items.of(problem)
    if Pairs(items.grade, items.query).count == 0:
        message = _("There are no pairs to order: no query has two different grades.")
        raise CannotFit("one_class", message)
    return RankingModel.fit(RankSVM(settings[s.C]), problem, qid=items.query)
