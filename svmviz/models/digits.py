"""The classic run on scikit-learn's digits: a quarter held out, standardised, one against one."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import numpy as np
from sklearn.datasets import load_digits
from sklearn.metrics import precision_recall_fscore_support
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, LinearSVC

from svmviz.arrays import Floats, Ints
from svmviz.core.points import TESTING, TRAINING
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.locale import _, ngettext
from svmviz.models.checks import Check, Ruling, our_limit
from svmviz.models.vote import Vote, vote_of
from svmviz.models.wide import Examples

NAMES = [str(digit) for digit in range(10)]


@dataclass(frozen=True, eq=False)
class Digits:
    ink: Floats  # 8 by 8, from 0 to 1
    examples: Examples
    test: Ints
    gamma: float  # what `SVC` calls "scale"

    def params(self, kernel: str, C: float) -> dict[str, Any]:
        return {"kernel": kernel, "C": C, "gamma": self.gamma}


@cache
def digits() -> Digits:
    source = load_digits()
    split = np.full(len(source.target), TRAINING)
    train, test = train_test_split(np.arange(len(split)), test_size=0.25, random_state=33)
    split[test] = TESTING
    X = StandardScaler().fit(source.data[train]).transform(source.data)
    examples = Examples(X.__getitem__, source.target, NAMES, split, standardised=True)
    return Digits(source.images / 16, examples, test, float(1 / (X.shape[1] * X[train].var())))


# These hold nothing of any visitor's, so all of them share the answers.
@lru_cache(maxsize=64)
def our_reading(kernel: str, C: float) -> Vote:
    return vote_of(KernelSVM(kernel, C, solver="fast"), digits().examples)


@lru_cache(maxsize=64)
def svc_reading(kernel: str, C: float) -> Vote:
    return vote_of(SVC(kernel=kernel, C=C), digits().examples)


@lru_cache(maxsize=64)
def linear_svc_reading(C: float) -> Vote:
    return vote_of(LinearSVC(C=C, random_state=0, max_iter=100), digits().examples)


def check_digits(kernel: str, C: float) -> Check:
    ours, theirs, test = our_reading(kernel, C), svc_reading(kernel, C), digits().test
    accounts = [ours.account().adding(seconds=ours.seconds)]
    for name, one in {"SVC": theirs, "LinearSVC": linear_svc_reading(C)}.items():
        alike = float(np.mean((one.predicted == ours.predicted)[test]))
        account = one.account(f"scikit-learn {name}")
        accounts.append(account.adding(alike=alike, seconds=one.seconds))
    different = int(np.count_nonzero((ours.predicted != theirs.predicted)[test]))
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


def report(reading: Vote) -> dict[str, dict[str, str]]:
    """The classification report, with a column for each digit."""
    truth, read = digits().examples.label[digits().test], reading.predicted[digits().test]
    *scores, counts = precision_recall_fscore_support(truth, read, zero_division=0)
    rows = {
        name: {digit: f"{value:.2f}" for digit, value in zip(NAMES, values, strict=True)}
        | {_("Mean"): f"{np.mean(values):.3f}"}
        for name, values in zip((_("Precision"), _("Recall"), "F1"), scores, strict=True)
    }
    return rows | {_("Images"): dict(zip(NAMES, map(str, counts), strict=True))}
