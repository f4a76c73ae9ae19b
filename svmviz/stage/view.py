"""What the stage is sent. `make types` writes the same shapes to web/view.d.ts."""

from collections.abc import Mapping
from typing import Literal, NotRequired, TypedDict

from svmviz.core.changes import Sent, Snapshot
from svmviz.core.documents import Points
from svmviz.core.points import Value
from svmviz.core.setting_kinds import Section, Widget
from svmviz.decks.asks import Kind
from svmviz.decks.markup import Markup
from svmviz.decks.storage import KeptShelf
from svmviz.models.checks import Outcome
from svmviz.stage.asking import Marked, Prompt
from svmviz.stage.specs import (
    Form,
    KernelSpec,
    Packed,
    Practice,
    Precision,
    Reply,
    RunSpec,
    Standings,
)


class TargetUnits(TypedDict):
    """For a setting that is stored in the model's units, and shown and typed in the target's."""

    exact: str  # the setting that keeps what was typed, whatever the scaling does afterwards
    unit: float  # about the target's spread
    ends: tuple[float, float]  # of the stored value


class Control(TypedDict):
    name: str
    key: str  # under which the board stores it
    widget: Widget
    section: Section
    label: str
    plainLabel: str
    help: str
    default: Value
    needs: dict[str, tuple[Value, ...]]
    lasts: str
    refits: bool
    options: NotRequired[list[tuple[Value, str]]]
    implies: NotRequired[dict[str, Mapping[str, Value]]]
    stops: NotRequired[list[float]]
    whole: NotRequired[bool]
    limits: NotRequired[tuple[float, float]]  # of a typed value, where it may pass the stops
    logarithmic: NotRequired[bool]
    scaled: NotRequired[bool]
    inTargetUnits: NotRequired[TargetUnits]
    longest: NotRequired[int]


class Action(TypedDict):
    """A button, and the change that it makes. A heading has none."""

    label: str
    change: NotRequired[Sent]
    help: NotRequired[str]
    describes: NotRequired[str]
    section: NotRequired[Literal["first", "more"]]  # above the controls, or under More
    plays: NotRequired[bool]  # the run that the change leads to


class Notice(TypedDict):
    text: str
    actions: list[Action]


class TaskView(TypedDict):
    markers: Literal["plain", "classes", "grades"]
    signed: bool
    hasTarget: bool
    features: tuple[str, str]
    translations: list[tuple[str, str]]  # of the points' features: as stored, and as shown
    names: list[str]
    pens: list[tuple[int, str, str]]
    tooFew: str


class Scaler(TypedDict):
    mean: tuple[float, float]
    scale: tuple[float, float]


class Scene(Snapshot):
    points: Points
    past: list[str]  # by their ids
    future: list[str]


class Unseen(TypedDict):
    """The states of a scene's past and future that the browser has not seen."""

    states: list[Snapshot]
    drawings: dict[str, Points]


class Follow(TypedDict):
    """How to pose the page's dual from its settings, and the kind of run that shows the answer."""

    form: Form
    kind: str
    own: NotRequired[KernelSpec | None]  # a typed kernel, which only Python parses
    fixed: NotRequired[dict[str, Value]]
    aliases: NotRequired[dict[str, str]]  # what this page calls a setting


class FollowView(Follow):
    precision: Precision


class Listed(TypedDict):
    title: str
    lessons: list[tuple[str, str]]  # the name of each, and its title


class Card(TypedDict):
    title: str
    question: list[Markup | str]
    task: list[Markup | str]
    answer: list[Markup | str]
    decks: list[Listed]
    controls: list[str]
    more: bool  # the other controls are under More
    shows: list[str]  # see decks/parts.py
    hides: list[str]
    keeps: list[str]  # the settings that it takes over from the slide before
    arrivals: list[int]  # the points that are new since then
    table: bool
    reveals: dict[str, Value]  # the settings that go with the answer
    conceals: dict[str, Value]  # and what they are without it
    prompt: Prompt | None  # its question, for a student who is alone
    hasQuestion: bool
    kinds: list[Kind]  # of question, that can be asked on it
    marked: Marked | None
    playground: str  # the page that can take its scene, if the host has it
    missing: bool  # the address names a lesson that is not here


class Authoring(TypedDict):
    lendable: list[Listed]
    longestText: int
    turn: bool | None  # None if the slide's page has no Your turn
    parts: list[tuple[str, str]]  # all that a slide can show, by name and label
    asks: list[tuple[str, str, bool]]  # each kind of question, its label, and if the page takes it
    askNote: str  # what the slide's question lacks, or how its number was read


class Handout(TypedDict):
    """The answer to a "fetch": what can be shared, or the content of one file in base64."""

    id: str
    link: str
    code: str  # the link's QR code, as a data address
    notes: list[str]
    files: list[tuple[str, str]]  # the name of each, and its label
    content: str


class Fit(TypedDict):
    name: str  # the stage keeps its place in a run for as long as this is the same
    settings: dict[str, Value]
    scaler: Scaler | None
    heldOut: Packed
    hidden: Packed
    runs: list[RunSpec]
    status: str
    notice: Notice | None
    step: int | None
    note: str  # under the controls
    standings: Standings | None
    faults: dict[str, str]  # by the setting at fault
    judged: bool  # a verdict will follow
    practice: Practice | None
    points: NotRequired[Points]  # where the fit has placed its rows, on a page with no drawing


class View(TypedDict):
    session: str  # empty where there is no server
    acknowledged: int  # the number of the last change that this answers
    serial: int  # rises with every change, so that an older view cannot replace a newer
    at: str
    board: str
    boards: list[str]  # all that the session has
    linked: bool  # the board came from a link, which a tab's older copy must not replace
    bulk: str  # names the settings that are too long to send every time
    scene: Scene
    history: Unseen
    task: TaskView
    controls: list[Control]
    actions: list[Action]
    tools: Literal["all", "move", "none"]
    follow: FollowView | None
    fit: Fit
    card: Card | None
    authoring: Authoring | None
    shelf: KeptShelf | str | None  # only its version, if the browser said that it has it
    handouts: list[Handout]
    reply: Reply | None
    problem: str
    badLink: str  # why a link could not be opened
    language: str
    messages: dict[str, str]
    asks: list[str]  # what this host can do: "share", "upload", "present", "room", "map"
    presenting: bool


class Verdict(TypedDict):
    outcome: Outcome
    brief: str
    text: str
    rows: dict[str, dict[str, str]]


class GridMap(TypedDict):
    caption: str
    C: list[float]
    gamma: list[float]  # empty for a kernel that has no use for it
    accuracy: list[list[float | None]]  # None where the search has not got to
    unfinished: list[list[bool]]
    best: dict[str, Value]
    across: NotRequired[list[str]]  # each C, as it was typed
    up: NotRequired[list[str]]
    width: NotRequired[str]  # what `up` gives: γ or σ


class Afterword(TypedDict):
    """What takes longer than the fit, and follows it so that the boundary never waits."""

    fit: str
    verdict: Verdict | None
    overlay: RunSpec | None
    map: GridMap | None
