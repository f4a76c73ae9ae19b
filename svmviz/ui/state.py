"""A visitor's state. It is read and written here alone, and no other visitor can reach it."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from svmviz.core.documents import mapping, points_from, settings_from
from svmviz.core.errors import DataError
from svmviz.core.pages import PAGES, Page
from svmviz.core.points import PointSet
from svmviz.core.recipes import generate
from svmviz.core.scenes import Scene
from svmviz.core.setting import Settings, Value
from svmviz.stage.payload import Link

T = TypeVar("T")


def _token() -> str:
    return secrets.token_hex(6)


@dataclass
class Board:
    """One point set and its settings, shared by the pages that work on it."""

    name: str
    page: Page
    points: PointSet
    settings: Settings = field(default_factory=Settings)
    session: str = field(default_factory=_token)
    revision: str = field(default_factory=_token)  # changes when the server replaces the points
    acknowledged: int = 0  # the number of the stage's latest edit
    pristine: bool = True  # still showing a page's own example
    dragging: bool = False
    step: int | None = None  # where a scene that has just been opened should stand
    openings: int = 0

    @property
    def link(self) -> Link:
        return Link(self.name, self.session, self.revision, self.acknowledged, self.pristine)

    def replace_points(self, points: PointSet, pristine: bool = False) -> None:
        self.points, self.pristine, self.dragging = points, pristine, False
        self.revision = _token()
        self.settings.values |= points.recipe or {}

    def generate(self, recipe: Mapping[str, Value], pristine: bool = False) -> None:
        self.replace_points(generate(recipe, self.page.task), pristine)

    def open(self, scene: Scene) -> None:
        self.page, self.settings, self.step = (
            PAGES[scene.page],
            Settings(scene.settings),
            scene.step,
        )
        self.openings += 1
        self.replace_points(scene.points)

    def scene(self, step: int | None = None) -> Scene:
        return Scene(self.page.name, self.points, dict(self.settings.values), step)

    def change(self, settings: Any) -> None:
        self.settings.values |= settings_from(settings)

    def apply(self, edit: Any) -> None:
        """Take an edit from the stage. One made on points since replaced is left to its undo."""
        edit = mapping(edit, "edit")
        number = edit.get("number")
        if edit.get("revision") != self.revision or type(number) is not int:
            return
        self.acknowledged, self.dragging = number, edit.get("live") is True
        try:
            if edit.get("points") is not None:
                self.points, self.pristine = points_from(edit["points"], self.page.task), False
            self.change(edit.get("settings") or {})
            self.settings.values |= self.points.recipe or {}
        except DataError:
            self.replace_points(self.points)  # tells the stage to go back to these
            raise


@dataclass
class Visitor:
    language: str = "en"
    route: str = ""  # the page in the address bar
    visits: int = 0  # counts changes of page
    boards: dict[str, Board] = field(default_factory=dict)
    result: Any = None  # the latest fit alone, which bounds a visitor's memory
    problem: str = ""  # a message that the next run shows
    sharing: tuple[int | None] | None = None  # the step, once the stage has asked to share
    memos: dict[str, tuple[Any, Any]] = field(default_factory=dict)  # see `remembered`
    lesson: str = ""
    revealed: str = ""  # the lesson whose answer shows

    def board_for(self, page: Page, name: str = "") -> Board:
        name = name or page.board
        if name not in self.boards:
            self.boards[name] = Board(name, page, generate(page.example, page.task))
            self.boards[name].settings.values |= self.boards[name].points.recipe or {}
        board = self.boards[name]
        if board.page is not page:
            board.page = page
            if board.pristine:
                board.generate(page.example, pristine=True)
        return board


def visitor() -> Visitor:
    if "visitor" not in st.session_state:
        st.session_state["visitor"] = Visitor()
    found: Visitor = st.session_state["visitor"]
    return found


def remembered(slot: str, inputs: Any, work: Callable[[], T]) -> T:
    """`work()`, kept until `inputs` change or the visitor leaves the page. A slot holds one."""
    memos = visitor().memos
    if slot not in memos or memos[slot][0] != inputs:
        memos.pop(slot, None)  # frees the old answer before the new one needs the room
        memos[slot] = (inputs, work())
    answer: T = memos[slot][1]
    return answer


def forget(slot: str) -> None:
    visitor().memos.pop(slot, None)


def visitor_language() -> str:
    return visitor().language if get_script_run_ctx(suppress_warning=True) else "en"


def presenting() -> bool:
    return st.query_params.get("present") == "1"


def toggle_presenting() -> None:
    if presenting():
        del st.query_params["present"]
    else:
        st.query_params["present"] = "1"
