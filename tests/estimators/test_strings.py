"""A kernel function on strings and other items, as `SVC` takes it."""

import math
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import svm
from sklearn.model_selection import cross_val_score

from svmviz import KernelPerceptron, KernelSVM, KernelSVR, NuSVM, OneClassSVM

RNG = np.random.RandomState(0)
WORDS = ["".join(RNG.choice(list("012"), RNG.randint(4, 12))) for _ in range(50)]
TRAIN, NEW = WORDS[:40], WORDS[40:]
Y = np.array([word.count("0") > word.count("1") for word in TRAIN]) * 1
THREE = np.array([int(max("012", key=word.count)) for word in TRAIN])


def letters(X, Z):
    assert type(X) is type(Z) is list
    counts = [np.array([[list(w).count(c) for c in "012"] for w in words]) for words in (X, Z)]
    return counts[0] @ counts[1].T / 4


def f(model, X):
    return getattr(model, "decision_function", model.predict)(X)


@pytest.mark.parametrize("solver", ["smo", "fast"])
@pytest.mark.parametrize(
    ("own", "peer", "y"),
    [
        (KernelSVM, svm.SVC, Y),
        (KernelSVM, svm.SVC, THREE),
        (NuSVM, svm.NuSVC, Y),
        (KernelSVR, svm.SVR, THREE),
        (OneClassSVM, svm.OneClassSVM, None),
    ],
)
def test_strings_match_scikit_learn(own, peer, y, solver):
    ours = own(kernel=letters, tol=1e-7, solver=solver).fit(TRAIN, y)
    theirs = peer(kernel=letters, tol=1e-7).fit(TRAIN, y)
    assert_allclose(f(pickle.loads(pickle.dumps(ours)), NEW), f(theirs, NEW), atol=1e-3)
    assert ours.support_vectors_.tolist() == [TRAIN[row] for row in ours.support_]


@pytest.mark.parametrize("held", [tuple, pd.Series, lambda words: [list(w) for w in words]])
@pytest.mark.parametrize("model", [KernelSVM(letters, math.inf), KernelPerceptron(letters)])
def test_other_containers_and_items(model, held):
    assert_array_equal(model.fit(held(TRAIN), Y).predict(held(TRAIN)), Y)


def test_an_array_of_strings_stays_one():
    words = np.array(["a", "b", "a", "c"])
    model = KernelSVM(lambda X, Z: X[:, None] == Z, 10).fit(words, ["y", "n", "y", "n"])
    assert model.predict(words[:2]).tolist() == ["y", "n"]


def test_cross_validation_and_a_refit_forget_the_earlier_columns():
    model = KernelSVM().fit(pd.DataFrame({"a": Y, "b": THREE}), Y).set_params(kernel=letters)
    assert model.fit(TRAIN, Y).predict(NEW).shape == (10,)
    assert cross_val_score(model, TRAIN, Y).mean() > 0.8


def test_mistakes_are_named():
    with pytest.raises(ValueError, match="inconsistent numbers"):
        KernelSVM(letters).fit(TRAIN, Y[:9])
    with pytest.raises(ValueError, match="a list of one or more items"):
        KernelSVM(letters).fit(TRAIN, Y).predict("0120")
    with pytest.raises(ValueError, match=r"string|2D"):
        KernelSVM().fit(["a", "b"], [0, 1])
