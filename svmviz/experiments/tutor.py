"""Your turn: a page's run with its future hidden, and the answers to what the student submits."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar, cast

import numpy as np

from svmviz import practice
from svmviz.caching import cached_property
from svmviz.core.changes import Submit
from svmviz.core.points import Value
from svmviz.core.scenes import Scene
from svmviz.core.setting_kinds import Count, Numbers, Setting, Settings, Toggle
from svmviz.experiments.experiment import Response, Result
from svmviz.exports import sheets
from svmviz.locale import N_, _
from svmviz.models.model import Model
from svmviz.stage.runs import Show, kernel_of, pack
from svmviz.stage.specs import Practice, Question, Reply, RunSpec, StillSpec

M = TypeVar("M", bound=Model)
TURN = Toggle(name="turn", label=N_("Your turn"), default=False, section="none", shared=False)
GOES_ON = Toggle(name="solver_goes_on", default=False, section="none", lasts="edit")
EXERCISE = Count(name="exercise", default=0, low=0, high=9999, section="none", lasts="edit")
# The parts of a run's spec that come from the optimum, or from where the solver ends.
BLANKED, DROPPED = ("bound", "lowest", "optimum", "bRange"), ("platt", "missed", "undecided")


@dataclass(frozen=True)
class ByHand(Generic[M]):
    solver: str  # names the setting that stores the moves
    view: Callable[[M], Show]

    @cached_property
    def moves(self) -> Numbers:
        name, longest = f"{self.solver}_moves", 3 * practice.MAX_MOVES
        return Numbers(name=name, default=(), longest=longest, section="none", lasts="edit")

    def settings(self, **needs: list[Value]) -> list[Setting[Any]]:
        during = (self.moves, GOES_ON, EXERCISE)
        return [TURN.when(**needs), *(one.when(turn=[True], **needs) for one in during)]

    def show(self, learned: M, settings: Settings) -> Show:
        if not settings[TURN]:
            return self.view(learned)
        turn = practice.turn_for(learned, settings[self.moves])
        over = settings[GOES_ON] or turn.done
        model = turn.finished() if over else turn.model
        show = self.view(replace(model, title=_("Your run")) if turn.moves else model)
        runs = tuple(cast(RunSpec, {**run, "byHand": turn.model.steps}) for run in show.runs)
        marker = practice.marker_for(learned, self._is_exercise(learned, settings))
        state = Practice(
            problem=self._problem_name(learned, settings),
            asked=marker.asked(),
            setting=self.moves.name,
            moves=list(turn.moves),
            moveSize=turn.move_size,
            solverSteps=turn.solver_steps,
            question=None if over else cast(Question, turn.question()),
            hasLine=learned.w is not None,
            hasAlpha=marker.takes_multipliers,
        )
        if turn.done and turn.moves and show.status == "step_limit":
            # The student's steps ran out. Their line is what is marked, and not the optimum.
            runs = tuple(cast(RunSpec, {**run, "optimum": None}) for run in runs)
            return replace(show, runs=runs, advice=None, practice=state, own=True)
        if over:
            return replace(show, runs=runs, practice=state)
        return Show(tuple(map(concealed, runs)), "turn", None, turn.model, show.note, state, True)

    def respond(self, result: Result[M], submitted: Submit) -> Response:
        reply, what = Reply(id=submitted.id, said=[]), submitted.what
        page, typed = result.experiment.name, submitted.typed
        if what == "exercise":
            drawn = practice.exercise(page, EXERCISE.checked(submitted.seed))
            values = drawn.settings | {TURN.name: True, EXERCISE.name: drawn.seed}
            return Response(reply, scene=Scene(page, drawn.points, values))
        if what in ("sheet", "solution"):
            drawn = practice.exercise(page, EXERCISE.checked(submitted.seed))
            text = (sheets.sheet if what == "sheet" else sheets.solution)(drawn)
            return Response(reply | {"file": (f"{page}-{drawn.seed}-{what}.html", text)})
        if not result.show.practice:
            return Response(reply)
        if what == "check":
            is_exercise = self._is_exercise(result.learned, result.settings)
            return Response(checked(result.learned, typed, is_exercise, reply))

        turn = practice.turn_for(result.learned, result.settings[self.moves])
        if submitted.steps != turn.model.steps:  # a second press, on a step that is taken
            return Response(reply)
        picked = submitted.picked
        if what == "step":
            # Counted here, since only the marking can tell a try from a blank.
            misses: list[str] = result.remember("misses", result.name, list)
            marked = turn.answer(picked, typed, len(misses) + 1)
            reply |= {"said": [marked.message], "right": marked.right}
            if marked.is_try:
                misses.append(marked.message)
            if marked.right:
                misses.clear()
                return Response(reply, {self.moves.name: (*turn.moves, *marked.moves)})
        question = cast(Question, turn.question(picked))
        return Response(reply | {"picked": picked, "question": question})

    def _problem_name(self, model: M, settings: Settings) -> str:
        """The same until the points or a setting of the fit change. A step by hand is neither."""
        points, steps = model.problem.points, (self.moves.name, GOES_ON.name)
        values = {name: value for name, value in settings.values.items() if name not in steps}
        about = points.X.tobytes() + points.label.tobytes() + repr(values).encode()
        return hashlib.sha256(about).hexdigest()[:16]

    def _is_exercise(self, model: M, settings: Settings) -> bool:
        return practice.is_exercise(model, settings[EXERCISE], settings.values)


def concealed(run: RunSpec) -> RunSpec:
    kept = {name: None if name in BLANKED else part for name, part in run.items()}
    kept = {name: part for name, part in kept.items() if name not in DROPPED}
    return cast(RunSpec, kept | {"headline": _("Your turn"), "status": "", "asking": True})


def checked(model: Model, typed: Mapping[str, str], is_exercise: bool, reply: Reply) -> Reply:
    *w, b, alpha = (typed.get(name, "") for name in ("w1", "w2", "b", "alpha"))
    finding = practice.check_answer(model, w, b, alpha, is_exercise)
    reply = reply | {"said": finding.messages, "right": finding.right, "faults": finding.rows}
    if finding.b is None:
        return reply
    drawn = StillSpec(
        kind="still",
        headline=_("your answer"),
        status="",
        steps=0,
        w=finding.w,
        coef=pack(np.array(finding.coef or [])),
        b=finding.b,
        margins=False,
    )
    if model.kernel:
        drawn["kernel"] = kernel_of(model)
    return {**reply, "drawn": drawn}
