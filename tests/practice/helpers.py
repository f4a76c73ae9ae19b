"""Small models to practise on."""

import numpy as np

from svmviz.core.points import PointSet
from svmviz.core.tasks import TwoClasses
from svmviz.estimators.base import quietly
from svmviz.models.problem import split


def fitted(kind, estimator, X, y, tested=(), standardise=False, **extras):
    points = PointSet(np.array(X, float), (np.array(y) > 0).astype(np.intp))
    problem = split(points, TwoClasses(), np.isin(np.arange(len(y)), tested), standardise)
    with quietly():
        return kind.fit(estimator, problem, **extras)


def blobs(n=20, gap=1.0, offset=0.0):
    y = np.tile([1, -1], n // 2)
    return np.random.RandomState(0).randn(n, 2) + gap * y[:, None] + offset, y
