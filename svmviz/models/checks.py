"""Our answer beside scikit-learn's: a sentence that gives the verdict, and a small table."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from svmviz.locale import _
from svmviz.models.fitted import Fitted

Row = Mapping[str, str]  # column heading: value

# For a kernel that it lacks, scikit-learn takes a function and builds the whole matrix.
CALLABLE_KERNEL_POINTS = 2000
THEIR_STEPS = (5000, 300_000)  # the least and the most


@dataclass(frozen=True)
class Check:
    agrees: bool
    verdict: str
    rows: Mapping[str, Row]  # by the model's name
    peer: str = "SVC"
    likeness: str = ""  # the evidence, in a few words
    reference: Fitted | None = None  # the one to draw over ours


def their_budget(n: int) -> dict[str, int]:
    """Left alone, `SVC` can run for minutes."""
    return {"max_iter": int(np.clip(30_000_000 // n, *THEIR_STEPS)), "cache_size": 30}


def overflowed() -> str:
    return _("scikit-learn's numbers overflowed. Standardise, or lower γ or the degree.")


def their_limit() -> str:
    return _(
        "scikit-learn reached its step limit, so its figures are not the optimum. "
        "Standardising or a smaller C would help it."
    )
