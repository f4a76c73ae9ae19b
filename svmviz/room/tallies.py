"""A round's answers together: for the projector, and for the teacher's file."""

from collections.abc import Iterable, Sequence

import numpy as np

from svmviz.core.numbers import count
from svmviz.decks.slides import translated
from svmviz.exports import tables
from svmviz.locale import _
from svmviz.room import marking
from svmviz.room.questions import TASKS, Question
from svmviz.room.records import Answer
from svmviz.stage.asking import Tally


def tally(question: Question, values: Sequence[list[float]], is_revealed: bool) -> Tally:
    found = Tally(total=len(values), votes=[], spread=[], drawn=[], best=[], text="")
    if question.kind == "line":
        return _of_lines(question, values, found)
    if question.kind == "draw":
        found["drawn"] = [[*place, one[0]] for one in values for place in _places(one[1:])]
        return found | {
            "text": _("Points that the room sent: {n}.").format(n=count(len(found["drawn"])))
        }
    if question.kind == "number":
        found["spread"] = sorted(one[0] for one in values)
    else:
        size = len(question.choices or question.points["label"])
        chosen = np.array([row for one in values for row in one], np.intp)
        found["votes"] = np.bincount(chosen, minlength=size).tolist()
    if is_revealed and question.right and values:
        right = sum(bool(marking.is_right(question, one)) for one in values)
        said = (
            _("{n} of {total} picked all the support vectors, and no other point.")
            if question.points
            else _("Right: {n} of {total}.")
        )
        found["text"] = said.format(n=count(right), total=count(len(values)))
    return found


def _of_lines(question: Question, lines: Sequence[list[float]], found: Tally) -> Tally:
    if not lines:
        return found
    streets = marking.streets(question, lines)
    best = min(range(len(lines)), key=lambda k: (streets[k].mistakes, -streets[k].margin))
    spread = sorted(one.margin for one in streets if not one.mistakes)
    if spread:
        said = _("{n} of {total} separate the points. The room's best street is {best} wide.")
        figure = marking.width(question, spread[-1])
    else:
        said = _("None of {total} separates the points. The room's best line gets {best} wrong.")
        figure = count(streets[best].mistakes)
    text = said.format(n=count(len(spread)), total=count(len(lines)), best=figure)
    return found | {"spread": spread, "drawn": list(lines), "best": lines[best], "text": text}


def _places(values: Sequence[float]) -> list[tuple[float, float]]:
    return list(zip(values[::2], values[1::2], strict=True))


def results_csv(rounds: Iterable[tuple[Question, Sequence[Answer]]]) -> bytes:
    """Rows are in the order of their answers, so that nothing ties one to another round's."""
    heading = [_("round"), _("question"), _("name"), _("answer")]
    heading += [_("right"), _("margin"), _("mistakes")]
    rows = []
    for position, (question, answers) in enumerate(rounds, 1):
        answers = sorted(answers, key=lambda one: (one.value, one.name))
        lines = [one.value for one in answers] if question.kind == "line" else []
        streets = iter(marking.streets(question, lines) if lines else ())
        for one in answers:
            mistakes, margin = next(streets, ("", ""))
            right = marking.is_right(question, one.value)
            told = [position, translated(question.title), one.name, _written(question, one.value)]
            rows.append([*told, "" if right is None else int(right), margin, mistakes])
    return tables.rows_csv(heading, rows)


def _written(question: Question, value: Sequence[float]) -> str | float:
    match question.kind:
        case "number":
            return value[0]
        case "choice":
            k = int(value[0])
            return f"{marking.LETTERS[k]} {translated(question.choices[k])}".strip()
        case "pick":
            x1, x2 = question.points["x1"], question.points["x2"]
            return " ".join(str((x1[int(row)], x2[int(row)])) for row in value)
        case "line":
            return " ".join(map(str, _places(value)))
        case "draw":
            name = TASKS[question.task].names(question.point_set())[int(value[0])]
            return " ".join([*map(str, _places(value[1:])), name]).strip()
