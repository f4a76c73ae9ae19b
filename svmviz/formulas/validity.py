"""Is a function a kernel? Its Gram matrix on some points can show that it is not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from svmviz.arrays import Floats
from svmviz.locale import _
from svmviz.solvers.rows import Rows

SAMPLE = 200
ROUNDING = 1e-10  # of the matrix's size


@dataclass(frozen=True)
class GramFlaw:
    kind: Literal["not_finite", "not_symmetric", "negative_eigenvalue"]
    message: str
    rows: tuple[int, int] | None = None  # two points that show it, counted from 0
    eigenvalue: float | None = None


@np.errstate(all="ignore")
def gram_flaw(kernel: Callable[[Rows, Rows], Floats], X: Rows) -> GramFlaw | None:
    """The gravest flaw on up to `SAMPLE` evenly spaced rows. None does not prove k valid."""
    if X.shape[0] == 0:
        return None
    rows = np.linspace(0, X.shape[0] - 1, min(X.shape[0], SAMPLE)).round().astype(int)
    gram = kernel(X[rows], X[rows])

    def at_worst(
        kind: Literal["not_finite", "not_symmetric"], text: str, badness: Floats
    ) -> GramFlaw:
        i, j = (int(rows[k]) for k in np.unravel_index(badness.argmax(), badness.shape))
        return GramFlaw(kind, text.format(i=i + 1, j=j + 1), (i, j))

    if np.isnan(gram).any():
        text = _(
            "k has no value for points {i} and {j}. "
            "Look for 0/0, the root of a negative number, or an overflow."
        )
        return at_worst("not_finite", text, 1.0 * np.isnan(gram))
    if np.isinf(gram).any():
        text = _("k is infinite for points {i} and {j}: it overflows or divides by zero.")
        return at_worst("not_finite", text, np.abs(gram))
    size = float(np.abs(gram).max()) or 1.0
    gram = gram / size  # so that nothing below overflows
    if (asymmetry := np.abs(gram - gram.T)).max() > ROUNDING:
        text = _(
            "This is not a kernel: its Gram matrix is not symmetric. "
            "k(x, z) differs from k(z, x) for points {i} and {j}."
        )
        return at_worst("not_symmetric", text, asymmetry)
    eigenvalues = np.linalg.eigvalsh(gram)
    if eigenvalues[0] < -ROUNDING * np.abs(eigenvalues).max():
        text = _(
            "This is not a kernel: its Gram matrix has a negative eigenvalue, {value}. "
            "The solver may stop at a point that is not the best."
        )
        lowest = float(eigenvalues[0] * size)
        message = text.format(value=f"{lowest:.3g}".replace("-", "−"))
        return GramFlaw("negative_eigenvalue", message, eigenvalue=lowest)
    return None
