"""The latest fit of a session, kept until its points or its settings change."""

import hashlib
import threading
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from svmviz.core.errors import DataError
from svmviz.core.points import PointSet
from svmviz.core.setting_kinds import Settings
from svmviz.estimators.base import quietly
from svmviz.experiments.experiment import Experiment, Result
from svmviz.locale import language
from svmviz.models.model import Advice
from svmviz.models.problem import CannotFit, require_something_to_learn
from svmviz.session.boards import State
from svmviz.session.places import Place
from svmviz.stage.runs import Show

MANY_POINTS, LONG_TEXT = 2000, 100_000
# Large fits run one at a time, which bounds their memory and leaves a core for everyone else.
LARGE_WORK = threading.RLock()


class Fits:
    def __init__(self) -> None:
        self._latest: tuple[Any, Result[Any]] | None = None
        self._memos: dict[str, tuple[Any, Any]] = {}

    def of(self, place: Place, now: State) -> Result[Any]:
        page, stored = place.experiment, now.stored
        fitted = page.shown(now.points, stored, refits=True)
        about = (place.at, now.version, fitted.values)
        if not self._latest or self._latest[0] != (about, language()):
            if self._latest and self._latest[1].experiment is not page:
                self._memos = {}
            self._latest = None  # frees the old fit before the new one needs the room
            self._memos.pop("check", None)
            name = hashlib.sha256(repr(about).encode()).hexdigest()[:16]
            self._latest = (about, language()), self._fit(page, now.points, fitted, name)
        return replace(self._latest[1], settings=page.shown(now.points, stored))

    def _fit(
        self, page: Experiment[Any], points: PointSet, settings: Settings, name: str
    ) -> Result[Any]:
        large = len(points) > MANY_POINTS or len(repr(settings)) > LONG_TEXT
        lock = LARGE_WORK if large else nullcontext()
        problem = page.pose(points, page.task, settings)
        try:
            require_something_to_learn(problem)
            with lock, quietly():
                learned = page.fit(problem, settings)
                show = page.tutor.show(learned, settings) if page.tutor else page.view(learned)
        except CannotFit as obstacle:
            advice = Advice(str(obstacle))
            learned, show = None, Show((), obstacle.status, advice, faults=obstacle.faults)
        except DataError as error:
            learned, show = None, Show((), "unusable", Advice(str(error)))
        problem = show.model.problem if show.model else problem
        return Result(page, problem, settings, learned, show, name, self._memos, lock)
