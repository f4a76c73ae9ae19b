"""Choices that come out the same on every machine.

A step that leaves both multipliers free makes their errors equal. Only rounding then tells them
apart, and it differs between processors. So values that are nearly equal tie, and the first wins.
"""

from svmviz.arrays import Floats

TIE = 1e-9  # of the errors' size: far above their rounding, and far below `tol`
WIDEST_TIE = 1e-3  # of the violation, so that whichever point wins is worth a step
FLAT = 1e-12  # of k(x, x): a smaller curvature is rounding, as between two copies of a point
TINY = 1e-300  # the least curvature where k(x, x) is 0


def tie_share(violation: float, first_error: float) -> float:
    """The share of the violation within which errors tie, if the largest began at `first_error`."""
    width = TIE * max(first_error, violation)
    return width / violation if width < WIDEST_TIE * violation else WIDEST_TIE


def first_lowest(values: Floats, width: float) -> int:
    return int((values <= values.item(values.argmin()) + width).argmax())


def first_highest(values: Floats, share: float) -> int:
    """The first within this share of the highest."""
    highest = values.argmax()
    tied = values >= values.item(highest) * (1 - share)
    tied[highest] = True  # even a NaN, so that the step shows the run to have diverged
    return int(tied.argmax())
