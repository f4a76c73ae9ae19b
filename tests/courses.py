"""Generated data in the form of exercise 6 of Andrew Ng's course, and scikit-learn's answer."""

import io
from itertools import product

import numpy as np
from scipy.io import savemat
from sklearn.svm import SVC

from svmviz.core.points import PointSet

EIGHT = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30)
TYPED = ", ".join(map(str, EIGHT))
EXERCISE_6 = {"grid_C": TYPED, "grid_gamma": TYPED, "grid_width": "sigma", "scaling": "off"}


def course(seed=0, training=211, validation=200, test=0):
    rng, split = np.random.RandomState(seed), np.repeat([0, 1, 2], [training, validation, test])
    X = (rng.randn(len(split), 2) * [0.2, 0.3] - [0.15, 0.05]).round(4)
    height = X[:, 1] + X[:, 0] + 0.2 + 0.15 * np.sin(12 * X[:, 0]) + 0.06 * rng.randn(len(X))
    return PointSet(X, (height > 0).astype(np.intp), split=split)


def mat_file(points):
    X, y, trains, file = points.X, points.label[:, None], points.split == 0, io.BytesIO()
    savemat(file, {"X": X[trains], "y": y[trains], "Xval": X[~trains], "yval": y[~trains]})
    return file.getvalue()


def their_best(points):
    """C, σ and the validation accuracy, by the exercise's own two loops."""
    X, y, trains = points.X, points.label, points.split == 0

    def scored(C, sigma):
        svc = SVC(C=C, gamma=1 / (2 * sigma**2)).fit(X[trains], y[trains])
        return C, sigma, svc.score(X[~trains], y[~trains])

    return max((scored(*pair) for pair in product(EIGHT, EIGHT)), key=lambda found: found[2])
