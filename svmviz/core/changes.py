"""Every way in which a visitor's work can change. `make types` writes them as TypeScript too."""

import re
from typing import Any, Literal, TypedDict

import msgspec

from svmviz.core.documents import Points
from svmviz.core.points import PointSet, Value
from svmviz.core.scenes import Scene

Values = dict[str, Value]


def _kind(name: str) -> str:
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


class Stamp(
    msgspec.Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=_kind
):
    """What every change carries."""

    at: str = ""  # the place where it was made, if the visitor may have moved on since
    id: str = ""  # names the state that it leads to, in this session and any later one
    gesture: str = ""  # changes in a row that share one are a single step for Undo


class Snapshot(TypedDict):
    """A board's state as the browser keeps it. Its points travel apart, under their version."""

    id: str
    version: str
    origin: str
    settings: Values
    step: int | None
    gesture: str
    basis: str


# On a board


class Set(Stamp, frozen=True):
    values: Values


class Stroke(Stamp, frozen=True):
    """Adds a point, moves the first of `rows` there, or erases them if there is no `to`."""

    to: tuple[float, float, int, int] | None = None  # x₁, x₂, label and query
    rows: list[tuple[int, float, float]] | None = None  # each by its number and its place


class Add(Stamp, frozen=True):
    """Many points in one step, such as a room's."""

    points: list[tuple[float, float, int]]  # x₁, x₂ and label


class Clear(Stamp, frozen=True):
    pass


class Example(Stamp, frozen=True):
    """Without a recipe, the latest example again. A recipe may bring other settings along."""

    recipe: Values | None = None


class Restart(Stamp, frozen=True):
    """Back to a slide's own scene."""


class Undo(Stamp, frozen=True):
    pass


class Redo(Stamp, frozen=True):
    pass


class Submit(Stamp, frozen=True):
    """Something for the page's tutor to answer, or what is `given` to a slide's question."""

    what: Literal["pick", "step", "check", "exercise", "sheet", "solution", "answer"]
    steps: int = 0  # taken so far
    picked: list[int] = msgspec.field(default_factory=list)
    typed: dict[str, str] = msgspec.field(default_factory=dict)
    seed: int = 0
    given: list[float] | str = ""


class Restore(Stamp, frozen=True):
    """A board as the browser's tab remembers it from an earlier session."""

    now: Snapshot
    past: list[Snapshot]
    future: list[Snapshot]
    drawings: dict[str, Points]


# On the shelf. An edit names its slide, so it does nothing once another tab has deleted that.


class Piece(msgspec.Struct, frozen=True):
    """Of a deck's file or of the browser's shelf, which may be too large for one message."""

    start: int  # how many bytes of the earlier pieces it follows
    piece: bytes
    ends_shelf: bool = False


class Shelve(Stamp, frozen=True):
    kept: Any  # the browser's copy, which is read slide by slide, or a `Piece`


class OpenDeck(Stamp, frozen=True):
    file: str
    content: bytes
    start: int = 0  # how many bytes of the file have come ahead, in pieces


class ImportDeck(Stamp, frozen=True):
    file: str
    content: bytes
    name: str  # of the first new slide. The browser chooses it, so that it can go on at once
    start: int = 0


class Borrow(Stamp, frozen=True):
    lessons: list[str]
    name: str


class AddSlide(Stamp, frozen=True):
    name: str
    step: int | None = None


class SaveScene(Stamp, frozen=True):
    """Gives the slide where it was made the scene on its board, with these values on top."""

    step: int | None = None
    values: Values = msgspec.field(default_factory=dict)


class Retitle(Stamp, frozen=True):
    language: str
    text: str


class Write(Stamp, frozen=True):
    slide: str
    language: str
    part: str
    text: str


class ShowControls(Stamp, frozen=True):
    slide: str
    controls: list[str] | None


class ShowParts(Stamp, frozen=True):
    slide: str
    shows: list[str] | None


class ShowTable(Stamp, frozen=True):
    slide: str
    table: bool


class AskForm(TypedDict):
    """A question for the room as it was typed, which may be half written."""

    kind: str  # empty for none. The other kinds' fields are kept, in case the teacher goes back
    choices: dict[str, list[str]]  # by language
    right: int  # of the choices, from 1, or 0 for none
    number: str
    tolerance: str


class SetAsk(Stamp, frozen=True):
    slide: str
    ask: AskForm


class Move(Stamp, frozen=True):
    slide: str
    position: int


class Copy(Stamp, frozen=True):
    slide: str
    name: str


class Delete(Stamp, frozen=True):
    slides: list[str]


class Undelete(Stamp, frozen=True):
    pass


class DiscardUnread(Stamp, frozen=True):
    pass


# Of the host


class Go(Stamp, frozen=True):
    to: str
    carrying: bool = False  # the scene of the slide where it was made, to that scene's page
    step: int | None = None
    values: Values = msgspec.field(default_factory=dict)  # to set there


class Ask(Stamp, frozen=True):
    what: Literal["upload", "present", "map"]


class Fetch(Stamp, frozen=True):
    """What can be shared, or one `file` of it."""

    what: Literal["scene", "deck"]
    step: int | None = None
    file: str = ""


# From the host, and never from a browser


class Use(Stamp, frozen=True):
    points: PointSet


class Open(Stamp, frozen=True):
    scene: Scene


BoardChange = Set | Stroke | Add | Clear | Example | Restart | Undo | Redo | Submit | Restore
Edit = (
    (OpenDeck | ImportDeck | Borrow | AddSlide | SaveScene | Retitle | Write | SetAsk)
    | (ShowControls | ShowParts | ShowTable | Move | Copy | Delete | Undelete | DiscardUnread)
)  # fmt: skip
Sent = BoardChange | Edit | Shelve | Go | Ask | Fetch
Change = Sent | Use | Open


class Message(msgspec.Struct, frozen=True):
    """The stage repeats its changes until a view acknowledges their numbers."""

    session: str
    changes: list[dict[str, Any]]  # decoded one at a time, so that a bad one spoils no other
    held: frozenset[str] = frozenset()  # the names of all that a view need not send again

    def numbered(self) -> list[tuple[int, Sent | None]]:
        return [(n, decoded(one)) for one in self.changes if type(n := one.get("number")) is int]


def decoded(document: Any) -> Sent | None:
    try:
        change: Sent = msgspec.convert(document, Sent)
    except msgspec.ValidationError:
        return None
    return change
