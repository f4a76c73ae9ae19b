"""An exercise in words: its task, and its solution from the solver's own trace."""

from dataclasses import dataclass

import numpy as np

from svmviz.core.setting_kinds import Settings
from svmviz.locale import _
from svmviz.models.kernel import KernelModel, fit_kernel
from svmviz.models.model import Model
from svmviz.models.perceptron import PerceptronModel, fit_perceptron
from svmviz.models.problem import Problem
from svmviz.models.sgd import fit_sgd
from svmviz.practice.exercises import PERCEPTRON_STEPS, SGD_STEPS, sheet_pairs
from svmviz.practice.numbers import Notation, indexed, listed, written
from svmviz.practice.perceptron import PerceptronTurn
from svmviz.practice.sgd import SGDTurn
from svmviz.practice.smo import WHOLE_STEP, SMOTurn


@dataclass(frozen=True)
class Working:
    title: str
    task: str
    steps: list[list[str]]  # the lines of each
    answer: str
    model: Model  # after the last step
    room: int = 0  # blank steps on the sheet, where the true number is part of the answer


def by_perceptron(problem: Problem, settings: Settings) -> Working:
    model: PerceptronModel = fit_perceptron(problem, settings)
    rows, steps = model.estimator.trace_.point.tolist(), []
    for t, row in enumerate(rows):
        turn = PerceptronTurn(model, rows[:t])
        line = _("Point {point} is the next mistake.").format(point=row + 1)
        steps.append([margins(turn.model), line, turn.step([row]).worked])
    task = _(
        "Start from w = (0, 0) and b = 0, with a learning rate of 1. Go through the points in "
        "order, again and again, and update on each one with y·f ≤ 0. Give w and b after each "
        "update, until no mistake is left."
    )
    answer = f"{plane(model)}; {margins(model)}"
    return Working(_("Perceptron"), task, steps, answer, model, PERCEPTRON_STEPS)


def by_sgd(problem: Problem, settings: Settings) -> Working:
    model, steps = fit_sgd(problem, settings), []
    ours = model.estimator
    batches, rate = np.sort(ours.trace_.batch[:SGD_STEPS]).tolist(), ours.trace_.rate[0]
    turns = [SGDTurn(model, [1] * t) for t in range(SGD_STEPS + 1)]
    for batch, turn, after in zip(batches, turns, turns[1:], strict=False):
        y, b = problem.y[batch], turn.model.b
        change = rate * (y @ (y * turn.model.f[batch] < 1)) / len(batch)
        line = Notation.of(b, change, after.model.b)
        new_b = f"b = {line(b)} {line.plus(change)} = {line(after.model.b)}"
        steps.append([margins(turn.model, batch), turn.step([]).worked, new_b])
    task = _(
        "Start from w = (0, 0) and b = 0, with C = {C} and a learning rate of 1. Take one step of "
        "SGD on each of these batches of points in turn: {batches}. Say which points pull "
        "(y·f < 1), and give the new w and b. With sums over those points, w gains "
        "(Σy·x)/2 − w/(C·n) and b gains (Σy)/2, where n = 4. The mean of the points is 0, so they "
        "need no centring."
    ).format(C=written(ours.C), batches=groups(batches))
    return Working(_("Soft margin"), task, steps, plane(turns[-1].model), turns[-1].model)


def by_smo(problem: Problem, settings: Settings) -> Working:
    solved: KernelModel = fit_kernel(problem, settings)
    pairs = sheet_pairs(solved.posed())
    model = SMOTurn(solved, [each for pair in pairs for each in (*pair, WHOLE_STEP)]).model
    trace, steps = model.trace, []
    moves: list[float] = []
    for t, pair in enumerate(trace.pair.tolist(), 1):
        step = SMOTurn(model, moves).step(pair)
        moves += [*pair, WHOLE_STEP]
        given = [f"{label}: {text}" for label, text in step.given.items()]
        result = f"α = {written(trace.alpha_at(t))}, b = {written(trace.b[t])}"
        steps.append([*given[:2], step.worked, f"{result}, D = {written(trace.dual[t])}"])
    task = _(
        "Use the kernel k(x, z) = {kernel} and C = {C}. Start from α = 0, and take a step of SMO "
        "on each of these pairs of points in turn: {pairs}. Give the curvature η and the clipped "
        "α of each step, keeping Σαy = 0. Any b will do in the errors E = f − y, since it cancels. "
        "At the end find b, and check the KKT conditions."
    ).format(
        kernel="x·z" if model.kernel.name == "linear" else "(x·z + 1)²",
        C=written(model.C),
        pairs=groups(trace.pair.tolist()),
    )
    answer = f"α = {written(trace.alpha)}; {plane(model)}; {margins(model)}. "
    answer += _("KKT holds: y·f ≥ 1 wherever α < C, and y·f ≤ 1 wherever α > 0.")
    return Working(_("Kernel SVM"), task, steps, answer, model)


def plane(model: Model) -> str:
    return ("" if model.w is None else f"w = {written(model.w)}, ") + f"b = {written(model.b)}"


def margins(model: Model, rows: list[int] | None = None) -> str:
    values = model.problem.y * model.f
    return ", ".join(
        f"{indexed('y', row)}{indexed('f', row)} = {written(values[row])}"
        for row in rows or range(len(values))
    )


def groups(rows: list[list[int]]) -> str:
    """Not in brackets, where they would read as coordinates."""
    return "; ".join(map(listed, rows))
