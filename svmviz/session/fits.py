"""The latest fit of a session, shared with all who have the same points and settings."""

import hashlib
import threading
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

import msgspec

from svmviz.caching import Answers, Commons
from svmviz.core import limits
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

MANY_POINTS, LONG_TEXT, MANY_BYTES = 2000, 100_000, 2 * limits.MEGABYTE
# Large fits run one at a time, which bounds their memory and leaves a core for everyone else.
LARGE_WORK = threading.RLock()


class Fits:
    def __init__(self, commons: Commons) -> None:
        self._commons = commons
        self._latest: tuple[Any, str, Result[Any]] | None = None
        self._memos: dict[str, tuple[Any, Any]] = {}

    def of(self, place: Place, now: State) -> Result[Any]:
        page, points, stored = place.experiment, now.points, now.stored
        fitted = page.shown(points, stored, refits=True)
        about = (place.at, now.version, fitted.values)
        if not self._latest or self._latest[0] != (about, language()):
            if self._latest and self._latest[2].experiment is not page:
                self._memos = {}
            self._latest = None  # frees the old fit before the new one needs the room
            shared = self._commons.get(
                (page, points.fingerprint, _digest(fitted.values), language()),
                lambda: _fit(page, points, fitted),
                _weight if now.id == now.origin else None,  # as a link or a slide opens
            )
            self._latest = (about, language()), _digest(about)[:16], shared
        _about, name, shared = self._latest
        return replace(shared, settings=page.shown(points, stored), name=name, memos=self._memos)


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()


def _weight(result: Result[Any]) -> int:
    """In bytes, roughly: the models behind the runs, a text's counts of words, and a table."""
    runs, settings = msgspec.json.encode(result.show.runs, enc_hook=str), repr(result.settings)
    data = result.experiment.data_bytes(result.settings)
    return limits.MEGABYTE + 4 * len(runs) + 40 * len(settings) + data


def _fit(page: Experiment[Any], points: PointSet, settings: Settings) -> Result[Any]:
    large = len(points) > MANY_POINTS or len(repr(settings)) > LONG_TEXT
    lock = LARGE_WORK if large or page.data_bytes(settings) > MANY_BYTES else nullcontext()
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
    return Result(page, problem, settings, learned, show, "", {}, Answers(), lock)
