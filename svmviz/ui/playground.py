"""The heart of a page: fit the board's points, show the stage, and open panels on request."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import streamlit as st

from svmviz.analysis.outcomes import Advice
from svmviz.analysis.problem import CannotFit, Problem, pose, require_something_to_learn
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet, Task
from svmviz.core.setting import Settings, Value
from svmviz.core.settings import FAST, OVERLAY
from svmviz.locale import _, language
from svmviz.stage.component import show_overlay, show_stage
from svmviz.stage.payload import payload
from svmviz.stage.runs import Run, Show
from svmviz.ui.server import turn
from svmviz.ui.state import Board, presenting, toggle_presenting, visitor

T = TypeVar("T")
R = TypeVar("R")
MANY_POINTS = 2000
Posing = Callable[[PointSet, Task, Settings], Problem]


@dataclass
class Result(Generic[T]):
    """What a page learned, kept until the points or a setting that it read change."""

    board: Board
    learned: T | None
    show: Show
    context: tuple[Any, ...]
    used: Mapping[str, Value]
    step: int | None
    _memos: dict[Any, Any] = field(default_factory=dict)

    @property
    def name(self) -> str:
        """The same for the same fit in any language, so that the stage keeps its place."""
        board, points = self.board, self.show.problem.points
        about = repr(
            (board.page.name, board.openings, board.acknowledged, sorted(self.used.items()))
        )
        return hashlib.sha256(
            about.encode() + board.revision.encode() + points.X.tobytes()
        ).hexdigest()[:16]

    def once(self, work: Callable[..., R], *arguments: Any) -> R:
        """`work(learned, *arguments)`, done at most once for this result."""
        key = (work.__module__, work.__qualname__)
        if key not in self._memos or self._memos[key][0] != arguments:
            with st.spinner(_("Working…")), _turn(self.board):
                self._memos[key] = (arguments, work(self.learned, *arguments))
        answer: R = self._memos[key][1]
        return answer


@dataclass(frozen=True)
class Panel:
    title: str
    draw: Callable[[Result[Any]], None]
    needs_fit: bool = True


def playground(
    board: Board,
    learn: Callable[[Problem, Settings], T],
    present: Callable[[T], Show],
    panels: Sequence[Panel] = (),
    overlay: Callable[[Result[T]], Run | None] | None = None,
    editable: bool = True,
    beside: Callable[[Result[T]], None] | None = None,
    first: Callable[[], None] | None = None,
    posing: Posing = pose,
) -> None:
    """`beside` draws next to the stage, and `first` draws controls that depend on the points."""

    # An edit reruns this alone, not the frame and the sidebar.
    @st.fragment
    def live() -> None:
        if first:
            first()
        with st.container(key="playground"):
            with st.container(key="progress"):
                result = _result(board, posing, learn, present)
            left, right = st.columns(2) if beside else (st.container(), None)
            with left:
                _stage(result, editable)
            ready = result.learned is not None
            if beside and right and ready:
                with right:
                    beside(result)
            if panels:
                with st.container(key="panels"):
                    _panels(result, panels)
            if overlay:
                wanted = ready and board.settings[OVERLAY] and not board.dragging
                show_overlay(result.name, overlay(result) if wanted else None)
        if request := visitor().sharing:
            from svmviz.ui.share import share_dialog

            visitor().sharing = None
            share_dialog(board, result.show, request[0])

    live()


def selection_key(board: Board) -> str:
    """The key of the table whose selected row is marked on the stage."""
    return f"rows-{board.revision}-{board.acknowledged}"


def _turn(board: Board) -> Any:
    return turn(len(board.points) > MANY_POINTS)


def _result(
    board: Board,
    posing: Posing,
    learn: Callable[[Problem, Settings], T],
    present: Callable[[T], Show],
) -> Result[T]:
    # In the middle of a drag only the answer matters, not the steps.
    settings = Settings(board.settings.values | ({FAST.name: True} if board.dragging else {}))
    context = (board.name, board.page, board.points, board.openings, learn, language())
    last: Result[T] | None = visitor().result
    if last and last.context == context and last.used.items() <= settings.values.items():
        return last
    visitor().result = last = None  # frees the old fit before the new one needs the room
    problem = posing(board.points, board.page.task, settings)
    learned = None
    try:
        require_something_to_learn(problem)
        with st.spinner(_("Fitting…")), _turn(board):
            learned = learn(problem, settings)
            show = present(learned)
    except CannotFit as obstacle:
        show = Show(problem, (), obstacle.status, Advice(str(obstacle)))
    used = {name: settings.values[name] for name in settings.read}
    if not board.dragging:
        board.settings.values |= used
    visitor().result = result = Result(board, learned, show, context, used, board.step)
    board.step = None
    return result


def _stage(result: Result[Any], editable: bool) -> None:
    board = result.board
    key = f"stage-{board.name}-{language()}"
    selected = st.session_state.get(selection_key(board), {}).get("selection", {}).get("rows")
    data = payload(
        result.show,
        result.name,
        board.link,
        settings=board.settings.values,
        step=result.step,
        marked=selected[0] if selected else None,
        editable=editable,
        presenting=presenting(),
    )

    def receive(name: str, handle: Callable[[Board, Any], None]) -> None:
        before = dict(board.settings.values)
        try:
            handle(board, st.session_state[key][name])
        except DataError as error:
            visitor().problem = str(error)
        if visitor().problem or board.settings.values != before:
            st.rerun()  # the frame and the sidebar have to follow

    show_stage(data, key, lambda: receive("edit", Board.apply), lambda: receive("request", _serve))


def _serve(board: Board, request: Any) -> None:
    action = request.get("action") if isinstance(request, dict) else None
    if action == "change":
        board.change(request.get("settings"))
    elif action == "share":
        step = request.get("step")
        visitor().sharing = (step if type(step) is int else None,)
    elif action == "present":
        toggle_presenting()
        st.rerun()


def _panels(result: Result[Any], panels: Sequence[Panel]) -> None:
    board = result.board
    titles = [_(panel.title) for panel in panels]
    tabs = st.tabs(titles, on_change="rerun", key=f"panels-{board.page.name}-{language()}")
    for panel, tab in zip(panels, tabs, strict=True):
        if not tab.open or board.dragging or presenting():
            continue
        with tab:
            if panel.needs_fit and result.learned is None:
                st.caption(_("This needs a fitted model."))
            else:
                panel.draw(result)
