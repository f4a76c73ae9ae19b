"""Seeded data, and the maths written out in the slowest and plainest way."""

import numpy as np
from sklearn.datasets import make_moons

KERNELS = ["linear", "poly", "rbf", "laplacian", "sigmoid"]
VALID_KERNELS = KERNELS[:-1]


def moons(n=80, seed=0):
    X, y = make_moons(n, noise=0.25, random_state=seed)
    return X, 2.0 * y - 1


def blobs(n=80, distance=1.5, seed=0, features=2):
    """Unit-variance classes whose centres lie `distance` apart along every axis."""
    y = np.resize([1.0, -1.0], n)
    return np.random.RandomState(seed).randn(n, features) + y[:, None] * distance / 2, y


def kernel_matrix(kernel, X, Z):
    distance, dot = np.linalg.norm(X[:, None] - Z, axis=2), X @ Z.T
    return {
        "linear": lambda: dot,
        "poly": lambda: (kernel.gamma * dot + kernel.coef0) ** kernel.degree,
        "rbf": lambda: np.exp(-kernel.gamma * distance**2),
        "laplacian": lambda: np.exp(-kernel.gamma * distance),
        "sigmoid": lambda: np.tanh(kernel.gamma * dot + kernel.coef0),
    }[kernel.name]()


def dual_objective(K, y, alpha):
    return alpha.sum() - (alpha * y) @ K @ (alpha * y) / 2


def primal_objective(w, b, X, y, C):
    return w @ w / 2 + C * np.maximum(1 - y * (X @ w + b), 0).sum()


def assert_kkt(alpha, y, f, C, tol=1e-3):
    assert ((alpha >= 0) & (alpha <= C)).all()
    assert abs(alpha @ y) <= 1e-9 * alpha.max()
    assert ((y * f)[alpha < C] >= 1 - tol).all()
    assert ((y * f)[alpha > 0] <= 1 + tol).all()


def differences(X, grades, queries):
    """xᵢ - xⱼ for every pair of one query in which i outranks j."""
    better, worse = np.nonzero((grades[:, None] > grades) & (queries[:, None] == queries))
    return X[better] - X[worse]
