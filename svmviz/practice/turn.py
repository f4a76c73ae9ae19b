"""A run that a student takes by hand: what is asked at each step, and how it is marked."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from svmviz.arrays import Floats
from svmviz.locale import _
from svmviz.models.model import Model
from svmviz.practice.numbers import Notation, Unreadable, indexed, joined, read

MAX_MOVES = 200
M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class Reply:
    right: bool
    moves: tuple[float, ...]  # to append
    message: str
    is_try: bool = True  # a blank is none, and earns no help


class Field(NamedTuple):
    name: str
    label: str
    tolerance: float


@dataclass(frozen=True)
class Step:
    """The next step, for the points that are picked."""

    prompt: str
    hint: str
    worked: str
    given: dict[str, str] = field(default_factory=dict)
    objection: str = ""  # why these points will not do
    fields: Sequence[Field] = ()
    expected: Sequence[float] | Floats = ()
    slips: Sequence[tuple[Floats, str]] = ()  # what a common mistake gives, and its name
    move: tuple[float, ...] = ()
    extras: dict[str, Any] = field(default_factory=dict)  # for the question

    def matches(self, typed: Floats, values: Sequence[float] | Floats) -> bool:
        tolerances = np.array([each.tolerance for each in self.fields])
        return bool((np.abs(typed - values) <= tolerances * (1 + 1e-9)).all())

    def wrong(self, cause: str, attempt: int) -> Reply:
        more = self.worked if attempt >= 3 else self.hint if attempt == 2 else ""
        return Reply(False, (), f"{cause} {more}".strip())


class Turn(Generic[M]):
    """Rows count from 0 among all the visitor's points. Places count among the training points."""

    picks: int | None  # how many points a step takes; None for any number
    move_size = 1
    model: M  # the student's steps, and nothing after them
    moves: tuple[float, ...]  # those that were valid

    def __init__(self, solved: M) -> None:
        self._solved = solved
        self._X, self._y = solved.problem.training
        self._rows: list[int] = solved.problem.train.tolist()
        self._place: dict[float, int] = {row: place for place, row in enumerate(self._rows)}

    @property
    def done(self) -> bool:
        return self._is_over() or self.model.steps >= self.most_moves

    @property
    def most_moves(self) -> int:
        return MAX_MOVES

    @property
    def solver_steps(self) -> int:
        return self._solved.steps

    def finished(self) -> M:
        """The solver goes on from the student's moves."""
        raise NotImplementedError

    def step(self, places: list[int]) -> Step:
        raise NotImplementedError

    def question(self, picked: Sequence[int] = ()) -> dict[str, Any]:
        step = Step(self._ending(), "", "") if self.done else self.step(self._places(picked))
        notes = [step.prompt]
        if step.given and self._solved.problem.scaler:
            notes.append(_("The solver works in standardised units, so use the numbers below."))
        limits = ", ".join(
            f"{each.label} ± {Notation(fractions=False)(each.tolerance)}" for each in step.fields
        )
        return {
            "prompt": " ".join(notes),
            "pick": 0 if self.done else self.picks,
            "given": [{"label": label, "text": text} for label, text in step.given.items()],
            "fields": [each._asdict() for each in step.fields],
            "tolerance": limits and _("Close enough: {limits}.").format(limits=limits),
            **step.extras,
        }

    def answer(self, picked: Sequence[int], typed: Mapping[str, str], attempt: int = 1) -> Reply:
        if self.done:
            return blank(self._ending())
        if any(row not in self._place for row in picked):
            return blank(_("Pick only points that the solver trains on."))
        places = self._places(picked)
        step = self.step(places)
        if self.picks not in (None, len(places)) or (step.objection and not places):
            return blank(step.objection or step.prompt)
        try:
            marked = self._mark(step, typed, attempt) if step.fields else None
        except Unreadable as error:
            return blank(step.objection or str(error))
        if marked is None or step.objection:
            return step.wrong(step.objection or step.prompt, attempt)
        return marked

    def _mark(self, step: Step, typed: Mapping[str, str], attempt: int) -> Reply:
        values = np.array([read(each.label, typed.get(each.name, "")) for each in step.fields])
        if step.matches(values, step.expected):
            return Reply(True, step.move, _("Right. {worked}").format(worked=step.worked))
        for slip, cause in step.slips:
            if step.matches(values, slip):
                return step.wrong(cause, attempt)
        pairs = zip(step.fields, np.abs(values - step.expected), strict=True)
        off = joined([each.label for each, error in pairs if not error <= each.tolerance])
        return step.wrong(_("Not yet: check {fields}.").format(fields=off), attempt)

    def _is_over(self) -> bool:
        raise NotImplementedError

    def _ending(self) -> str:
        message = _("No more steps to take. Yours: {yours:,}. The solver's: {theirs:,}.")
        return message.format(yours=self.model.steps, theirs=self.solver_steps)

    def _places(self, picked: Sequence[int]) -> list[int]:
        return [self._place[row] for row in dict.fromkeys(picked) if row in self._place]

    def _split(self, moves: Sequence[float]) -> Iterator[Sequence[float]]:
        """Whole moves, up to the limit."""
        size = self.move_size
        count = min(len(moves) // size, self.most_moves)
        return (moves[size * t : size * (t + 1)] for t in range(count))

    def _with(self, trace: Any, **attributes: Any) -> M:
        """The page's model with another run. Pages cache theirs, so it is left as it is."""
        estimator = copy(self._solved.estimator)
        vars(estimator).update(
            trace_=trace, status_=trace.status, n_iter_=trace.steps, **attributes
        )
        return replace(self._solved, estimator=estimator)


def blank(message: str) -> Reply:
    return Reply(False, (), message, is_try=False)


def vector_fields(symbol: str, size: int, tolerance: float) -> list[Field]:
    return [Field(f"{symbol}{k + 1}", indexed(symbol, k), tolerance) for k in range(size)]


def point_name(row: int) -> str:
    return _("Point {point}").format(point=row + 1)
