"""The classic run on scikit-learn's digits: a quarter held out, standardised, one against one."""

import math
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
from sklearn.datasets import load_digits
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from svmviz.arrays import Floats, Ints
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _, ngettext
from svmviz.models.account import Account
from svmviz.models.checks import Check, Ruling, our_limit
from svmviz.models.fitted import timed

NAMES = [str(digit) for digit in range(10)]


@dataclass(frozen=True, eq=False)
class Digits:
    images: Floats  # 8 by 8, with ink from 0 to 16
    X: Floats
    y: Ints
    train: Ints
    test: Ints


@dataclass(frozen=True, eq=False)
class Reading:
    """What one model made of the test images."""

    predicted: Ints
    support: Ints  # rows of the data, the weightiest first
    seconds: float
    converged: bool

    @property
    def accuracy(self) -> float:
        return float(np.mean(self.predicted == digits().y[digits().test]))

    def account(self, name: str = "svmviz KernelSVM") -> Account:
        support = len(self.support) or math.nan
        return Account(name, {"test_accuracy": self.accuracy, "support": support})


@cache
def digits() -> Digits:
    source = load_digits()
    rows = np.arange(len(source.target))
    train, test = train_test_split(rows, test_size=0.25, random_state=33)
    X = StandardScaler().fit(source.data[train]).transform(source.data)
    return Digits(source.images, X, source.target, train, test)


# These hold nothing of any visitor's, so all of them share the answers.
@lru_cache(maxsize=64)
def our_reading(kernel: str, C: float) -> Reading:
    model = KernelSVM(kernel, C, solver="fast")
    return replace(_read_by_support(model), converged=model.status_ == "converged")


@lru_cache(maxsize=64)
def svc_reading(kernel: str, C: float) -> Reading:
    return _read_by_support(SVC(kernel=kernel, C=C))


@lru_cache(maxsize=64)
def linear_svc_reading(C: float) -> Reading:
    return _read(LinearSVC(C=C, random_state=0, max_iter=100))


def _read(model: Any) -> Reading:
    data = digits()
    seconds = timed(model.fit, data.X[data.train], data.y[data.train])
    return Reading(model.predict(data.X[data.test]), np.empty(0, np.intp), seconds, True)


def _read_by_support(model: Any) -> Reading:
    reading = _read(model)
    weightiest = np.argsort(-np.abs(model.dual_coef_).sum(axis=0), kind="stable")
    return replace(reading, support=digits().train[model.support_[weightiest]])


def check_digits(kernel: str, C: float) -> Check:
    ours, theirs = our_reading(kernel, C), svc_reading(kernel, C)
    accounts = [ours.account().adding(seconds=ours.seconds)]
    for name, one in {"SVC": theirs, "LinearSVC": linear_svc_reading(C)}.items():
        alike = float(np.mean(one.predicted == ours.predicted))
        account = one.account(f"scikit-learn {name}")
        accounts.append(account.adding(alike=alike, seconds=one.seconds))
    different = int(np.count_nonzero(ours.predicted != theirs.predicted))
    message = ngettext(
        "they read {count} test image differently",
        "they read {count} test images differently",
        different,
    )
    if not ours.converged:
        ruling = our_limit("")
    elif different:
        evidence, reason = message.format(count=different), _("Both stop at a tolerance.")
        ruling = Ruling("agrees" if different < 5 else "differs", evidence, reason)
    else:
        ruling = Ruling("agrees", _("they read every test image alike"))
    aside = _("LinearSVC is another model: one against the rest, with a squared hinge.")
    return Check(_("Our SVM"), "SVC", ruling, accounts).noting(aside)


def report(reading: Reading) -> dict[str, dict[str, str]]:
    """The classification report, with a column for each digit."""
    truth = digits().y[digits().test]
    *scores, counts = precision_recall_fscore_support(truth, reading.predicted, zero_division=0)
    rows = {
        name: {digit: f"{value:.2f}" for digit, value in zip(NAMES, values, strict=True)}
        | {_("Mean"): f"{np.mean(values):.3f}"}
        for name, values in zip((_("Precision"), _("Recall"), "F1"), scores, strict=True)
    }
    return rows | {_("Images"): dict(zip(NAMES, map(str, counts), strict=True))}
