"""A slide's question, as it stands on a visitor's board."""

from typing import Any

from svmviz.core.changes import Submit
from svmviz.core.errors import DataError
from svmviz.decks.asking import kinds_on
from svmviz.decks.asks import Ask, Kind
from svmviz.estimators.base import quietly
from svmviz.experiments.catalogue import CATALOGUE
from svmviz.experiments.experiment import Result
from svmviz.locale import _
from svmviz.room import marking
from svmviz.room.questions import Question, prompt_of, question_of, solved
from svmviz.session.places import Place
from svmviz.stage.asking import Marked, Prompt

LETTERED = Ask("choice", {"en": ("",) * 4})  # for choices that the teacher says aloud


def kinds_at(place: Place) -> list[Kind]:
    return list(kinds_on(place.experiment.name, CATALOGUE))


def question(place: Place, result: Result[Any], kind: Kind | None = None) -> Question:
    """The slide's own, or one of this kind."""
    ask = LETTERED if kind == "choice" else Ask(kind) if kind else None
    ask = ask or (place.lesson.slide.ask if place.lesson else None)
    if not (place.lesson and ask and ask.kind in kinds_at(place)):
        raise DataError(_("There is no question to ask here."))
    return question_of(place.lesson.slide, result.problem, ask)


def with_answer(place: Place, result: Result[Any], kind: Kind | None = None) -> Question:
    with quietly():
        return solved(question(place, result, kind), result.problem, result.show.model)


def prompt(place: Place, result: Result[Any]) -> Prompt | None:
    if not (place.lesson and place.lesson.slide.ask):
        return None
    try:
        return prompt_of(question(place, result))
    except DataError:
        return None  # the slide stands without it, and Ask the room names the cause


def marked(place: Place, result: Result[Any], submitted: Submit) -> Marked:
    try:
        asked = with_answer(place, result)
        mark = marking.mark(asked, marking.accepted(asked, submitted.given))
    except DataError as error:
        return Marked(id=submitted.id, mark=None, refusal=str(error))
    return Marked(id=submitted.id, mark=mark, refusal="")
