"""All that differs between the solvers that a student can work by hand."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from svmviz.core.points import Value
from svmviz.core.setting_kinds import Settings
from svmviz.core.tasks import TwoClasses
from svmviz.estimators.base import quietly
from svmviz.models import budget
from svmviz.models.model import Model
from svmviz.models.problem import Problem, pose
from svmviz.practice import answers, exercises, working
from svmviz.practice.checking import Finding
from svmviz.practice.exercises import Exercise
from svmviz.practice.perceptron import PerceptronTurn
from svmviz.practice.sgd import SGDTurn
from svmviz.practice.smo import SMOTurn
from svmviz.practice.turn import Turn
from svmviz.solvers.kernels import Kernel


@dataclass(frozen=True)
class Method:
    page: str  # where its exercises open
    turn: Callable[[Any, Sequence[float]], Turn[Any]]
    draft: exercises.Drafter
    work: Callable[[Problem, Settings], working.Working]
    marker: Callable[[Any], answers.Marker[Any]]
    sheet_marker: Callable[[Any], answers.Marker[Any]] | None = None  # if a sheet asks otherwise


METHODS = {  # by `Model.solver`
    "perceptron": Method(
        "perceptron",
        PerceptronTurn,
        exercises.draft_perceptron,
        working.by_perceptron,
        answers.PerceptronMarker,
        answers.PerceptronSheetMarker,
    ),
    "sgd": Method(
        "soft_margin",
        SGDTurn,
        exercises.draft_sgd,
        working.by_sgd,
        answers.SGDMarker,
        answers.SGDSheetMarker,
    ),
    "smo": Method("kernel_svm", SMOTurn, exercises.draft_smo, working.by_smo, answers.SMOMarker),
}
ON_PAGE = {method.page: method for method in METHODS.values()}


def turn_for(model: Model, moves: Sequence[float] = ()) -> Turn[Any]:
    return METHODS[model.solver].turn(model, moves)


def marker_for(model: Model, is_exercise: bool = False) -> answers.Marker[Any]:
    method = METHODS[model.solver]
    return (method.sheet_marker if is_exercise and method.sheet_marker else method.marker)(model)


@np.errstate(all="ignore")
def check_answer(
    model: Model,
    w: Sequence[str] = (),
    b: str = "",
    alpha: str | Sequence[str] = "",
    is_exercise: bool = False,
) -> Finding:
    """w and b are in the data's units. `alpha` has an entry for each training point."""
    with budget.fitting(model.kernel or Kernel("linear"), model.problem):
        return marker_for(model, is_exercise).check(w, b, alpha)


def exercise(page: str, seed: int) -> Exercise:
    return exercises.draw(ON_PAGE[page].draft, page, seed)


def is_exercise(model: Model, seed: int, settings: Mapping[str, Value]) -> bool:
    """Does this seed's sheet pose this very problem, with a question of its own?"""
    method = METHODS[model.solver]
    if not method.sheet_marker:
        return False
    return exercise(method.page, seed).is_posed_by(model.problem.points, settings)


def work(exercise: Exercise) -> working.Working:
    settings = Settings(exercise.settings)
    with quietly():
        return ON_PAGE[exercise.page].work(pose(exercise.points, TwoClasses(), settings), settings)
