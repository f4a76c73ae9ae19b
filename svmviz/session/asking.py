"""A slide's question, as it stands on a visitor's board."""

from collections.abc import Callable
from typing import Any

from svmviz.core.changes import Submit
from svmviz.core.errors import DataError
from svmviz.decks.asks import Ask, Kind, kinds_for
from svmviz.estimators.base import quietly
from svmviz.experiments.experiment import Result
from svmviz.locale import _
from svmviz.room import marking
from svmviz.room.questions import ON_THE_PLANE, Question, prompt_of, question_of, solved
from svmviz.session.places import Place
from svmviz.stage.asking import Marked, Prompt

LETTERED = Ask("choice", {"en": ("",) * 4})  # for choices that the teacher says aloud


def kinds_at(place: Place) -> list[Kind]:
    kinds = kinds_for(place.experiment.task)
    return [kind for kind in kinds if not (place.experiment.body and kind in ON_THE_PLANE)]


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


class Slides:
    """What a room needs of a teacher's session, which may have moved on since they asked."""

    def __init__(
        self, place_of: Callable[[str], Place], result_at: Callable[[Place], Result[Any]]
    ) -> None:
        self._place_of, self._result_at = place_of, result_at

    def title(self, at: str) -> dict[str, str]:
        place = self._place_of(at)
        texts = place.lesson.slide.texts if place.lesson and place.at == at else {}
        return {code: text["title"] for code, text in texts.items()}

    def question(self, at: str, kind: Kind | None) -> Question:
        if (place := self._place_of(at)).at != at:
            raise DataError(_("There is no question to ask here."))
        return with_answer(place, self._result_at(place), kind)
