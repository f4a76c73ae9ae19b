"""One answer: whether it can be taken, and how good it is."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.core.numbers import count, number, percent
from svmviz.locale import _, ngettext
from svmviz.practice import numbers
from svmviz.room.questions import MOST_DRAWN, Question
from svmviz.stage.asking import Mark, Solution

LETTERS = "ABCDEF"
LONGEST_TYPED = 100  # characters


class Street(NamedTuple):
    """The widest that fits around a line, in the model's units."""

    mistakes: int
    margin: float  # 0 if there are any


def accepted(question: Question, given: Sequence[float] | str, label: int = 0) -> list[float]:
    """As it is stored: two places, rows, a class and then places, a number, or a choice."""
    if isinstance(given, str) and question.kind == "number":
        if len(given) > LONGEST_TYPED:
            raise DataError(_("Type at most {limit} characters.").format(limit=LONGEST_TYPED))
        try:
            return [numbers.read(_("Your answer"), given)]
        except numbers.Unreadable as error:
            raise DataError(str(error)) from error
    value = [] if isinstance(given, str) else list(given)
    if question.kind == "draw":
        value = [label, *value]
    elif question.kind == "pick":
        value = sorted(set(value))
    if not is_whole(question, value):
        raise DataError(_("That is not an answer to this question. Try again."))
    return value


def is_whole(question: Question, value: Sequence[float]) -> bool:
    largest = numbers.LARGEST_TYPED if question.kind == "number" else limits.LARGEST_COORDINATE
    if not value or not all(abs(one) <= largest for one in value):
        return False
    match question.kind:
        case "line":
            return len(value) == 4 and bool(np.hypot(*np.subtract(value[:2], value[2:])) > 1e-100)
        case "pick":
            return set(value) <= set(range(len(question.points["label"])))
        case "draw":
            return value[0] in question.labels and len(value) in range(3, 2 * MOST_DRAWN + 2, 2)
        case "choice":
            return len(value) == 1 and value[0] in range(len(question.choices))
        case "number":
            return len(value) == 1


def streets(question: Question, lines: Sequence[Sequence[float]]) -> list[Street]:
    """Whichever way round a line does better. A point on the line is a mistake."""
    points = question.point_set()
    ends = question.in_model_units(np.reshape(lines, (-1, 2, 2)))
    along = ends[:, 1] - ends[:, 0]
    normals = along[:, ::-1] * (1, -1) / np.hypot(*along.T)[:, None]
    offsets = question.in_model_units(points.X) - ends[:, :1]
    clearances = (2 * points.label - 1) * np.einsum("lpk,lk->lp", offsets, normals)
    mistakes = np.minimum((clearances <= 0).sum(axis=1), (clearances >= 0).sum(axis=1))
    margins = np.where(mistakes, 0, 2 * np.abs(clearances).min(axis=1))
    return [Street(*one) for one in zip(mistakes.tolist(), margins.tolist(), strict=True)]


def best_street(question: Question) -> Street | None:
    if not question.right:
        return None
    points, w = question.point_set(), np.array(question.right[:2])
    mistakes = int(np.sum((2 * points.label - 1) * (points.X @ w + question.right[2]) <= 0))
    norm = float(np.hypot(*(w * (question.scale or (1, 1)))))
    return Street(mistakes, 0 if mistakes else 2 / norm)


def width(question: Question, margin: float) -> str:
    text = number(margin)
    return _("{width} (standardised)").format(width=text) if question.scale else text


def is_right(question: Question, value: Sequence[float]) -> bool | None:
    if not question.right or question.kind == "line":
        return None
    if question.kind == "number":
        slack = question.tolerance + 1e-12 * abs(question.right[0])
        return abs(value[0] - question.right[0]) <= slack
    return list(value) == question.right


def solution_of(question: Question) -> Solution:
    street = question.right if question.kind == "line" else question.street
    return Solution(
        right=question.right, tolerance=question.tolerance, street=street, text=_told(question)
    )


def _told(question: Question) -> str:
    if not question.right:
        unmarked = {
            "line": _("The SVM finds no line for these points."),
            "pick": _("This slide's model has no support vectors to show."),
        }
        return unmarked.get(question.kind, "")
    right = question.right[0]
    if question.kind == "choice":
        return _("The answer is {answer}.").format(answer=LETTERS[int(right)])
    if question.kind == "number":
        within = f" ± {number(question.tolerance)}" if question.tolerance else ""
        digits = 3 if question.tolerance > abs(right) / 200 else 8
        return _("The answer is {answer}.").format(answer=number(right, digits) + within)
    if question.kind == "pick":
        n = len(question.right)
        told = ngettext("There is {n} support vector.", "There are {n} support vectors.", n)
        return told.format(n=count(n))
    best = best_street(question)
    if best and best.margin:
        return _("The widest street is {width} wide.").format(width=width(question, best.margin))
    told = _("No line separates these points. The SVM's, with C = 1, gets {n} wrong.")
    return told.format(n=count(best.mistakes if best else 0))


def mark(question: Question, value: Sequence[float] | None) -> Mark:
    if value is None:
        return Mark(isRight=None, text=_("You sent no answer."), solution=solution_of(question))
    return Mark(
        isRight=is_right(question, value),
        text=_said(question, value),
        solution=solution_of(question),
    )


def _said(question: Question, value: Sequence[float]) -> str:
    match question.kind:
        case "choice":
            return _("You chose {choice}.").format(choice=LETTERS[int(value[0])])
        case "number":
            return _("You sent {number}.").format(number=number(value[0], 6))
        case "draw":
            return _("Points that you added: {n}.").format(n=len(value) // 2)
        case "pick" if not question.right:
            return _("Points that you picked: {n}.").format(n=count(len(value)))
        case "pick":
            said = _("Support vectors that you picked: {found}. Other points: {others}.")
            found = len(set(value) & set(question.right))
            return said.format(found=count(found), others=count(len(value) - found))
        case "line":
            return _of_a_line(question, value)


def _of_a_line(question: Question, line: Sequence[float]) -> str:
    [(mistakes, margin)], best = streets(question, [line]), best_street(question)
    if mistakes:
        return ngettext(
            "The line that you sent leaves {n} point on the wrong side.",
            "The line that you sent leaves {n} points on the wrong side.",
            mistakes,
        ).format(n=count(mistakes))
    if not (best and best.margin):
        return _("The line that you sent has a street {width} wide.").format(
            width=width(question, margin)
        )
    said = _("The line that you sent has a street {width} wide: {share} of the widest.")
    return said.format(width=width(question, margin), share=percent(min(margin / best.margin, 1)))
