"""An experiment: all that there is to a page. Controls, links and caches derive from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, Protocol, TypeVar

import numpy as np

from svmviz.caching import Answers, cached_property
from svmviz.core import recipes
from svmviz.core.changes import Set, Submit
from svmviz.core.points import PointSet, Value
from svmviz.core.scenes import Scene
from svmviz.core.setting_kinds import Choice, Setting, Settings
from svmviz.core.tasks import TWO_CLASSES, Task
from svmviz.estimators.base import quietly
from svmviz.experiments.panels.blocks import Block
from svmviz.locale import N_
from svmviz.models.checks import Check
from svmviz.models.model import Model
from svmviz.models.problem import Problem, pose
from svmviz.stage.runs import Show
from svmviz.stage.specs import Form, Reply
from svmviz.stage.view import Action, Follow, GridMap

T = TypeVar("T")
R = TypeVar("R")
T_contra = TypeVar("T_contra", contravariant=True)
DEEPER, BEYOND, REAL = N_("Go deeper"), N_("Beyond two classes"), N_("Real data")


@dataclass(frozen=True, kw_only=True, eq=False)
class Page:
    name: str  # its route, and its script in pages/
    title: str
    summary: str
    place: float  # in the navigation
    group: str = ""  # its heading in the "More" menu; the first lessons have none
    is_first: bool = False  # it is at the app's own address
    shows_title: bool = True

    @property
    def path(self) -> str:
        return "" if self.is_first else self.name


@dataclass(frozen=True)
class Result(Generic[T]):
    """What a page learned, kept until its points or a setting that it shows change."""

    experiment: "Experiment[T]"
    problem: Problem
    settings: Settings
    learned: T  # None after `CannotFit`, and then no panel that needs it is drawn
    show: Show
    name: str
    memos: dict[str, tuple[Any, Any]]  # the visitor's own, which last for their visit to the page
    answers: Answers  # about this fit, for all who have it
    lock: Any  # held during slow work

    @property
    def is_hidden(self) -> bool:
        """Is the answer still the visitor's to find?"""
        return self.show.concealed or (self.show.own and self.experiment.hides(self.settings))

    @property
    def model(self) -> Model | None:
        """The one that tables, sentences and exports may describe."""
        return None if self.is_hidden else self.show.model

    @property
    def is_judged(self) -> bool:
        """Does a verdict stand beside the plot?"""
        return self.learned is not None and not (self.is_hidden or self.show.own)

    @property
    def drawn(self) -> Problem:
        """The points on the plot. A page with a `body` has none but those that its fit places."""
        if not self.experiment.body:
            return self.problem
        return self.show.placed or replace(self.problem.only(np.empty(0, np.intp)), scaler=None)

    def remember(self, slot: str, inputs: Any, work: Callable[[], R]) -> R:
        """`work()`, kept for this visitor until `inputs` change."""
        if not self.knows(slot, inputs):
            self.memos[slot] = (inputs, work())
        answer: R = self.memos[slot][1]
        return answer

    def knows(self, slot: str, inputs: Any) -> bool:
        return slot in self.memos and self.memos[slot][0] == inputs

    def once(self, question: str, work: Callable[[], R]) -> R:
        """Slow `work()` that depends on the fit alone, done once for all who have that fit."""

        def in_turn() -> R:
            with self.lock, quietly():
                return work()

        return self.answers.to(question, in_turn)

    @property
    def is_checked(self) -> bool:
        return "check" in self.answers

    def check(self) -> Check:
        checked: Any = self.show.model if self.show.practice else self.learned  # a student's run
        return self.once("check", lambda: self.experiment.check(checked))


@dataclass(frozen=True)
class Panel:
    title: str
    blocks: Callable[[Result[Any]], Iterable[Block]]
    needs_fit: bool = True


@dataclass(frozen=True)
class Response:
    """To something that a student submitted: what to say, and what it does to the scene."""

    reply: Reply | None = None
    values: Mapping[str, Value] = field(default_factory=dict)
    scene: Scene | None = None


class Tutor(Protocol[T_contra]):
    """Lets the student take a page's steps."""

    def show(self, learned: T_contra, settings: Settings) -> Show: ...

    def respond(self, result: Result[Any], submitted: Submit) -> Response: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class Experiment(Page, Generic[T]):
    task: Task = TWO_CLASSES
    example: Mapping[str, Value] = field(default_factory=lambda: {"shape": "separable"})
    shares_points: bool = True  # with the other pages of its task
    settings: Sequence[Setting[Any]]
    fit: Callable[[Problem, Settings], T]
    view: Callable[[T], Show] = lambda learned: Show()
    check: Callable[[T], Check]
    panels: Sequence[Panel] = ()

    # The rest suit most pages as they are.
    pose: Callable[[PointSet, Task, Settings], Problem] = pose
    follow: Callable[[Settings], Follow | None] = lambda settings: None
    actions: Callable[[PointSet, Settings], list[Action]] = lambda points, settings: []
    hides: Callable[[Settings], bool] = lambda settings: False  # the answer, until it is revealed
    examples: Choice | None = None  # fewer than its task has
    tools: Literal["all", "move", "none"] = "all"
    upload: Literal["points", "sentences", ""] = "points"
    # Under the plot, on a page whose data is not the board's points.
    body: Callable[[Result[T]], Iterable[Block]] | None = None
    without_fit: Callable[[Settings], Iterable[Block]] = lambda settings: ()  # in the body's place
    script: Callable[[T], str] | None = None  # that repeats such a page's fit
    data_bytes: Callable[[Settings], int] = lambda settings: 0  # that its settings unpack to
    # Each of its settings as it stands for its data, given the values of those before it.
    adapt: Callable[[Setting[Any], Mapping[str, Value]], Setting[Any]] = lambda one, earlier: one
    # The map that stands beside the plot, or None if it is not ready and is not to be made now.
    map: Callable[[Result[T], bool], GridMap | None] | None = None
    tutor: Tutor[T] | None = None
    as_one: Callable[[T], Any] | None = None  # an unfitted estimator that does what its several do
    upgrade: Callable[[Scene], Scene] = lambda scene: scene  # from an earlier release

    @property
    def board(self) -> str:
        return self.task.name if self.shares_points else self.name

    @cached_property
    def declared(self) -> list[Setting[Any]]:
        if self.body:
            return list(self.settings)
        shapes = replace(self.examples or recipes.shapes_for(self.task), section="none")
        recipe = [  # which show what Generate would use, until they are set
            replace(setting, default=self.example.get(setting.name, setting.default))
            for setting in recipes.ingredients(self.task)
        ]
        hidden = [replace(setting, section="none") for setting in recipe]
        data = [shapes, *(hidden if self.examples else recipe)]
        return [*(replace(setting, refits=False) for setting in data), *self.settings]

    def key(self, setting: Setting[Any]) -> str:
        """Under which a board stores the setting."""
        return setting.name if setting.shared else f"{self.name}.{setting.name}"

    def offered(
        self, points: PointSet, stored: Mapping[str, Value]
    ) -> list[tuple[Setting[Any], Value]]:
        """Each setting as it stands for these points, with its value."""
        settings, values = [], dict[str, Value]()
        for declared in self.declared:
            settings.append(setting := self.adapt(declared.offered(points, values), values))
            # Another page may have stored an option that this one does not offer.
            value = stored.get(self.key(setting))
            values[setting.name] = (
                setting.checked(value) if setting.allows(value) else setting.default
            )
        return [(setting, values[setting.name]) for setting in settings]

    def shown(
        self, points: PointSet, stored: Mapping[str, Value], refits: bool = False
    ) -> Settings:
        """The settings in view, or only those of them that a fit may read."""
        offered = self.offered(points, stored)
        values = {setting.name: value for setting, value in offered}
        return Settings(
            {
                setting.name: value
                for setting, value in offered
                if all(values[other] in allowed for other, allowed in setting.needs.items())
                and (setting.refits or not refits)
            }
        )


def following(
    form: Form,
    kind: str,
    fixed: dict[str, Value] | None = None,
    aliases: dict[str, str] | None = None,
) -> Callable[[Settings], Follow | None]:
    """For a page whose answer is the optimum of a dual. See `Follow`."""
    return lambda settings: Follow(form=form, kind=kind, fixed=fixed or {}, aliases=aliases or {})


def change_to(label: str, **values: Value) -> Action:
    return Action(label=label, change=Set(values))
