"""A question as a room keeps it: in every language, with its points and its right answer."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

import msgspec
import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.core import limits, tasks
from svmviz.core.documents import damaged, points_document, points_from
from svmviz.core.errors import DataError
from svmviz.core.names import translated as in_own_language
from svmviz.core.points import PointSet
from svmviz.decks.asks import MOST_CHOICES, Ask, Kind
from svmviz.decks.markup import rendered
from svmviz.decks.slides import LONGEST_TEXT, MOST_LANGUAGES, Slide, translated
from svmviz.locale import N_, _
from svmviz.models.kernel import linear_optimum
from svmviz.models.model import Model
from svmviz.models.problem import Problem, Scaler
from svmviz.practice.numbers import tolerance_for
from svmviz.solvers.separability import is_separable
from svmviz.stage.asking import Plane, Prompt, Words

# What is asked on the plot, where a slide has no words for it.
ON_THE_PLANE = {
    "line": N_("Place the line that parts the two classes best."),
    "pick": N_("Which points are the support vectors?"),
    "draw": N_("Add points of your class, wherever you like."),
}
MOST_DRAWN = 5  # points, by each student
TASKS = {one.name: one for one in vars(tasks).values() if isinstance(one, tasks.Task)}
Texts = Annotated[
    dict[str, Annotated[str, msgspec.Meta(max_length=LONGEST_TEXT)]],
    msgspec.Meta(max_length=MOST_LANGUAGES),
]
Positive = Annotated[float, msgspec.Meta(gt=0)]


class Question(msgspec.Struct, frozen=True, omit_defaults=True):
    kind: Kind
    title: Texts
    words: Texts = {}
    explanation: Texts = {}
    choices: Annotated[list[Texts], msgspec.Meta(max_length=MOST_CHOICES)] = []
    task: str = tasks.TWO_CLASSES.name
    points: dict[str, Any] = {}
    scale: tuple[Positive, Positive] | None = None
    right: list[float] = []  # see `Solution`
    tolerance: float = 0
    street: list[float] = []

    def point_set(self) -> PointSet:
        return points_from(self.points, TASKS[self.task])

    def in_model_units(self, places: Floats) -> Floats:
        """But for a shift, which changes no distance."""
        return np.asarray(places / np.array(self.scale or (1, 1)))

    @property
    def labels(self) -> list[int]:
        """The classes to deal out for drawing: those that the slide has, and at least two."""
        return sorted({*self.points["label"], 0, min(1, TASKS[self.task].labels - 1)})


def question_of(slide: Slide, problem: Problem, ask: Ask) -> Question:
    """Without the right line or points, which take a fit: see `solved`."""
    title, words, explanation = (
        {code: text[part] for code, text in slide.texts.items()}
        for part in ("title", "question", "answer")
    )
    if ask is not slide.ask:  # the slide's words are about another question
        words, explanation = {} if ask.kind in ON_THE_PLANE else words, {}
    choices = [
        dict(zip(ask.choices, one, strict=True)) for one in zip(*ask.choices.values(), strict=True)
    ]
    question = Question(ask.kind, title, words, explanation, choices, problem.task.name)
    if ask.kind in ON_THE_PLANE:
        points = dict(points_document(_shown(problem, ask.kind)))
        scale = tuple(problem.scaler.scale.tolist()) if problem.scaler else None
        return msgspec.structs.replace(question, points=points, scale=scale)
    if ask.right is None:
        return question
    tolerance = tolerance_for(ask.right) if ask.tolerance is None else ask.tolerance
    right = ask.right - (ask.kind == "choice")
    return msgspec.structs.replace(question, right=[right], tolerance=tolerance)


def _shown(problem: Problem, kind: Kind) -> PointSet:
    """The training points alone, since no others bear on the answer."""
    points = problem.points.rows(_seen(problem))
    if points.on_a_line:
        raise DataError(_("This question needs two features, and the slide's points have one."))
    if kind == "draw":
        return points.sample(limits.QUESTION_POINTS)
    if len(points) > limits.QUESTION_POINTS:
        message = _("A question holds at most {limit} points, and this slide has {count:,}.")
        raise DataError(message.format(limit=limits.QUESTION_POINTS, count=len(points)))
    if len(set(points.label)) < (2 if kind == "line" else 1):
        raise DataError(_("This question needs points of each class on the slide."))
    return points


def _seen(problem: Problem) -> Ints:
    return np.union1d(problem.train, problem.hidden)


def solved(question: Question, problem: Problem, model: Model | None) -> Question:
    """A line has the SVM's, and points have the slide's support vectors, where there are any."""
    if question.kind == "line":
        return msgspec.structs.replace(question, right=_best_line(question, problem))
    if question.kind != "pick" or not model or model.status != "converged":
        return question
    if model.coef is None or "support" not in model.account.figures:
        return question
    right = [float(row) for row in np.flatnonzero(model.coef[_seen(problem)])]
    street = _line_of(model) if problem.task.signed and not problem.lift else []
    return msgspec.structs.replace(question, right=right, street=street)


def _line_of(model: Model) -> list[float]:
    if model.status != "converged" or model.is_flat or model.w is None:
        return []
    w, b = model.problem.line_in_data_units(model.w, model.b)
    return [*w.tolist(), b]


def _best_line(question: Question, problem: Problem) -> list[float]:
    """Where no street is empty, the one with C = 1."""
    problem = replace(problem.only(_seen(problem)), lift=None)
    is_hard = is_separable(*problem.training)
    if is_hard:  # its line is the same at any one scale, and easiest to find at this one
        scale = np.array(question.scale or (1, 1)) * np.ptp(problem.X, axis=0).max()
        problem = replace(problem, scaler=Scaler(problem.points.X.mean(axis=0), scale))
    return _line_of(linear_optimum(problem, math.inf if is_hard else 1.0))


def checked(question: Question) -> Question:
    """Of one that a teacher's browser has brought back."""
    if question.task not in TASKS:
        raise damaged("task")
    right, size = question.right, len(question.choices)
    if question.kind in ON_THE_PLANE:
        size = len(question.point_set())
        if size > limits.QUESTION_POINTS or "recipe" in question.points:
            raise damaged("points")
    fits = {
        "line": size > 1 and (not right or (len(right) == 3 and any(right[:2]))),
        "pick": set(right) <= set(range(size)),
        "draw": not right,
        "number": len(right) <= 1,
        "choice": len(right) <= 1 and set(right) <= set(range(size)),
    }
    if not fits[question.kind] or len(question.street) not in (0, 3):
        raise damaged("right")
    return question


def prompt_of(question: Question) -> Prompt:
    otherwise = _(ON_THE_PLANE.get(question.kind, "")) or translated(question.title)
    return Prompt(
        kind=question.kind,
        words=rendered(translated(question.words) or otherwise),
        choices=[words_of(choice) for choice in question.choices],
        plane=_plane(question) if question.kind in ON_THE_PLANE else None,
        mostDrawn=MOST_DRAWN,
    )


def words_of(texts: Mapping[str, str]) -> Words:
    return rendered(translated(texts))


def _plane(question: Question) -> Plane:
    points, task = question.point_set(), TASKS[question.task]
    return Plane(
        points=points_document(in_own_language(points)),
        scale=question.scale,
        markers=task.markers,
        names=task.names(points),
        hasTarget=task.has_target,
    )
