"""The perceptron (Rosenblatt, 1958).

Start from w = 0, b = 0, or any other plane. While some point has y·f(x) <= 0, take one and move
towards it:

    w += rate·y·x        b += rate·y

On separable data this stops within (R/γ)² updates. On other data it never settles, so the
pocket (Gallant, 1990) keeps the weights that have made the fewest mistakes.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.solvers.rows import Rows, overflows, point
from svmviz.solvers.running.margins import Margins
from svmviz.solvers.separability import is_separable
from svmviz.solvers.traces import PerceptronTrace, Status

Rule = Literal["worst", "cyclic", "random"]


@np.errstate(over="ignore", invalid="ignore")
def perceptron(
    X: Rows,
    y: Floats,
    rule: Rule,
    rate: float,
    max_steps: int,
    rng: np.random.RandomState,
    pocket: bool,
    start: Floats,
    fit_intercept: bool,
    chosen: Sequence[int] = (),  # the points of the first steps, in place of the rule's
    first: int = 0,  # the point at which the cyclic rule begins
) -> PerceptronTrace:
    w, b = start[:-1].copy(), float(start[-1])
    points: list[int] = []
    mistakes: list[int] = []
    measure = Margins(X, y)
    margins, best = measure.at(w, b), (0, w, b)  # the margins are y·f
    status: Status

    while True:
        wrong = np.flatnonzero(margins <= 0)
        mistakes.append(len(wrong))
        if not pocket or len(wrong) < mistakes[best[0]]:
            best = len(points), w, b
        if len(wrong) == 0:
            status = "converged"
            break
        if len(points) == max_steps:
            # Running out of steps proves nothing, so ask a linear programme.
            could = is_separable(X, y, through_origin=not fit_intercept)
            status = "step_limit" if could else "not_separable"
            break

        if len(points) < len(chosen):
            i = chosen[len(points)]
        else:
            i = choose_point(rule, margins, wrong, points[-1] if points else first - 1, rng)
        step = rate * float(y[i])
        new_w, new_b = w + step * point(X, i), b + step if fit_intercept else b
        margins = measure.after(i, step, new_w, new_b)
        if not np.isfinite(margins).all():
            status = "diverged"
            break
        w, b = new_w, new_b
        points.append(i)

    status = "diverged" if overflows(X) or overflows(start) else status
    order, counts = np.array(points, np.intp), np.array(mistakes)
    return PerceptronTrace(status, rate, order, counts, w, b, *best, start, fit_intercept)


def choose_point(
    rule: Rule, margins: Floats, wrong: Ints, previous: int, rng: np.random.RandomState
) -> int:
    if rule == "worst":
        # Not the largest loss max(0, -y·f): there a point on H would tie with correct points.
        return int(margins.argmin())
    if rule == "cyclic":
        return next_in_order(wrong, previous)
    return int(wrong[rng.randint(len(wrong))])


def next_in_order(wrong: Ints, previous: int) -> int:
    later = wrong[wrong > previous]
    return int(later[0] if len(later) else wrong[0])
