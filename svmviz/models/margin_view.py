"""The margin view: f upwards, and across it the direction of most variance perpendicular to w.

With a unit vector u ⟂ w, a point is drawn at (‖w‖·u·(x - mean), f(x)). That is an orthogonal
projection magnified by ‖w‖, so both axes are in the units of f. Each function here gives the first
coordinate of every row. Rows are a dense array or a CSR array, and are never copied whole.
"""

import numpy as np

from svmviz.arrays import Floats
from svmviz.solvers.kernels import Kernel
from svmviz.solvers.rows import Rows, is_sparse, squared_norms

DIRECTIONS = 24  # searched for u, at two passes over the rows each. Exact up to so many features
SAMPLE = 300  # rows among which u is sought in feature space: n·SAMPLE kernel values in all
BLOCK = 500  # rows whose kernel values are held at once
ROUNDING = 1e-10  # a variance that is a smaller share of the whole is none


def linear_across(X: Rows, w: Floats) -> Floats:
    """For f = w·x + b. If w is 0, the first principal component in the units of X."""
    length = float(np.linalg.norm(w))
    return length * _widest(X, w[None] / length) if length else _widest(X, w[None][:0])


def principal_across(X: Rows, f: Floats) -> Floats:
    """For a model with no w: the first principal component, stretched to the spread of f."""
    across = _widest(X, np.zeros((0, X.shape[1])))
    return across * (f.std() / across.std()) if f.std() and across.std() else across


def kernel_across(kernel: Kernel, X: Rows, sums: Floats, w_squared: float) -> Floats | None:
    """For f = w·φ(x) + b, given `sums`, which is f - b at each row, and ‖w‖².

    ‖w‖² is Σ αᵢyᵢ·(f(xᵢ) - b) over the support vectors. Taking w's direction out of φ leaves the
    kernel k(x, z) - (w·φ(x))(w·φ(z))/‖w‖², and u is its first principal component.
    None if there is no w, or the sample shows that the kernel has no feature space.
    """
    if not 0 < w_squared < np.inf:
        return None
    n, along = X.shape[0], sums / np.sqrt(w_squared)
    rows = np.sort(np.random.default_rng(0).permutation(n)[:SAMPLE])
    sample = X[rows]
    whole = _values(kernel, sample, sample)
    if not np.isfinite(whole).all():
        return None
    rest = whole - np.outer(along[rows], along[rows])
    rest -= rest.mean(axis=0)
    rest -= rest.mean(axis=1, keepdims=True)
    variances, vectors = np.linalg.eigh(rest)
    noise = ROUNDING * np.abs(whole.diagonal()).sum()
    if variances[0] < -max(noise, 1e-3 * variances[-1]):
        return None
    if variances[-1] <= noise:
        return np.zeros(n)
    weights = (vectors[:, -1] - vectors[:, -1].mean()) / np.sqrt(variances[-1])
    blocks = (X[start : start + BLOCK] for start in range(0, n, BLOCK))
    across = np.concatenate([_values(kernel, block, sample) @ weights for block in blocks])
    return _oriented(np.sqrt(w_squared) * (across - along * (along[rows] @ weights)))


def _values(kernel: Kernel, X: Rows, Z: Rows) -> Floats:
    """With many columns a matrix product is far quicker, and a near origin keeps its digits."""
    if not kernel.uses_distance or is_sparse(X) or X.shape[1] <= DIRECTIONS:
        return kernel(X, Z)
    X, Z = X - Z[0], Z - Z[0]
    return kernel.of(np.maximum(squared_norms(X)[:, None] + squared_norms(Z) - 2 * X @ Z.T, 0))


def _widest(X: Rows, barred: Floats) -> Floats:
    """Each row along the direction of most variance that is perpendicular to the `barred` rows.

    Lanczos's method, with a fixed number of steps. However near it has come by then, the direction
    is a perpendicular unit vector, so the picture is true.
    """
    basis, images = barred, []
    direction = np.random.default_rng(0).standard_normal(X.shape[1])
    for _ in range(min(DIRECTIONS, X.shape[1] - len(barred))):
        before = np.linalg.norm(direction)
        for _ in range(2):  # once leaves rounding that grows
            direction = direction - (basis @ direction) @ basis
        if not (length := np.linalg.norm(direction)) > ROUNDING * before:
            break
        basis = np.vstack([basis, direction / length])
        image = X @ basis[-1]
        image = image - image[0]  # so that equal rows centre to exactly 0
        images.append(image - image.mean())
        direction = images[-1] @ X
    if not images:
        return np.zeros(X.shape[0])
    found = np.array(images)
    return _oriented(np.linalg.eigh(found @ found.T)[1][:, -1] @ found)


def _oriented(across: Floats) -> Floats:
    """Centred, with the first row that is off the centre on the left."""
    across = across - across.mean()
    first = np.argmax(np.abs(across) > 1e-6 * np.abs(across).max())
    return np.asarray(-across if across[first] > 0 else across)
