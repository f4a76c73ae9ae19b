"""The states of a recorded run as a plot needs them: f on a grid, and the rows to ring."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.arrays import Bools, Floats
from svmviz.figures.plot.subject import Subject, dense
from svmviz.solvers.overflow import finite
from svmviz.solvers.rows import balanced_sum
from svmviz.solvers.traces import KernelPerceptronTrace, PerceptronTrace, SGDTrace, SMOTrace

MAX_FRAMES = 40
ON_MARGIN = 1.01  # a model without α never puts a point exactly on y·f = 1
OTHER_DATA = "animate=True needs the X and y that the model was fitted to."


@dataclass(frozen=True)
class State:
    f: Floats  # at each place of the grid
    ringed: Bools  # for each point
    latest: Floats | None = None  # where f is a pocket's, the f that the run has moved on to


@np.errstate(over="ignore", invalid="ignore")
def replayed_states(
    subject: Subject, points: Floats, signs: Floats | None, grid: Floats
) -> dict[int, State]:
    """Some states of the last step's trace, by step. A regression has no signs."""
    model, trace = subject.last, getattr(subject.last, "trace_", None)
    if trace is None or trace.steps == 0:
        raise ValueError(
            'animate=True needs recorded steps: fit an svmviz model, without solver="fast".'
        )
    X, grid, steps = subject.inputs(points), subject.inputs(grid), shown_steps(trace.steps)
    if isinstance(trace, SMOTrace | KernelPerceptronTrace):
        return kernel_states(model, X, grid, steps, *dual_weights(model, X, signs, steps))
    assert signs is not None  # only a dual records a regression
    if isinstance(trace, SGDTrace):
        path = trace.path()
        return {
            step: State(plane(path[step], grid), signs * plane(path[step], X) <= ON_MARGIN)
            for step in steps
        }
    return perceptron_states(trace, X, signs, grid, steps)


def shown_steps(last: int) -> list[int]:
    """Early steps change most, so more of them are shown."""
    if last < MAX_FRAMES:
        return list(range(last + 1))
    spread = np.linspace(0, 1, MAX_FRAMES) ** 2 * (last - MAX_FRAMES + 1)
    return [frame + round(skipped) for frame, skipped in enumerate(spread)]


def plane(w_and_b: Floats, X: Floats) -> Floats:
    return finite(X @ w_and_b[:-1] + w_and_b[-1])


def perceptron_states(
    trace: PerceptronTrace, X: Floats, signs: Floats, grid: Floats, steps: list[int]
) -> dict[int, State]:
    if trace.point.max() >= len(X):
        raise ValueError(OTHER_DATA)
    path, best, nobody = trace.path(X, signs), trace.best, signs == 0
    if not any(np.allclose(path[state, :-1], trace.w) for state in (best, -1)):
        raise ValueError(OTHER_DATA)
    if best == trace.steps:
        return {step: State(plane(path[step], grid), nobody) for step in steps}

    def in_pocket(step: int) -> Floats:
        return np.asarray(path[best if step >= best else trace.mistakes[: step + 1].argmin()])

    return {
        step: State(plane(in_pocket(step), grid), nobody, plane(path[step], grid)) for step in steps
    }


def dual_weights(
    model: Any, X: Floats, signs: Floats | None, steps: list[int]
) -> tuple[Floats, Floats]:
    """Each point's weight in f, a row for each step, and b at each step."""
    trace, support = model.trace_, model.support_
    if len(trace.alpha) != len(X) * (2 if signs is None else 1):
        raise ValueError(OTHER_DATA)
    alphas = np.array([trace.alpha_at(step) for step in steps])
    weights = alphas[:, : len(X)] - alphas[:, len(X) :] if signs is None else alphas * signs
    same_signs = np.array_equal(np.sign(weights[-1, support]), np.sign(model.dual_coef_[0]))
    if not (same_signs and np.allclose(X[support], dense(model.support_vectors_), 1e-12, 1e-12)):
        raise ValueError(OTHER_DATA)
    scale = trace.scale[steps]  # the ν-SVM's margin
    return weights / scale[:, None], trace.b[steps] / scale


def kernel_states(
    model: Any, X: Floats, grid: Floats, steps: list[int], weights: Floats, b: Floats
) -> dict[int, State]:
    used, kernel = weights.any(axis=0), model.kernel_
    if model.kernel == "linear" and np.allclose(weights.sum(axis=1), 0, atol=1e-9 * weights.max()):
        sums = grid @ balanced_sum(X, weights).T
    else:
        blocks = np.array_split(grid, 20)
        sums = np.concatenate([kernel(block, X[used]) @ weights[:, used].T for block in blocks])
    return {step: State(finite(sums[:, k] + b[k]), weights[k] != 0) for k, step in enumerate(steps)}
