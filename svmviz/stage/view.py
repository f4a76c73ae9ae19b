"""What the stage is sent. `make types` writes the same shapes to web/view.d.ts."""

from collections.abc import Mapping
from typing import Any, Literal, NotRequired, TypedDict

from svmviz.core.documents import Points
from svmviz.core.points import Value
from svmviz.core.setting import Section, Widget
from svmviz.stage.specs import Form, KernelSpec, Packed, Practice, Reply, RunSpec


class Control(TypedDict):
    name: str
    key: str  # under which the board stores it
    widget: Widget
    section: Section
    label: str
    help: str
    default: Value
    needs: dict[str, tuple[Value, ...]]
    lasts: str
    refits: bool
    options: NotRequired[list[tuple[Value, str]]]
    implies: NotRequired[dict[str, Mapping[str, Value]]]
    stops: NotRequired[list[float]]
    whole: NotRequired[bool]
    logarithmic: NotRequired[bool]
    inTargetUnits: NotRequired[bool]
    longest: NotRequired[int]


class Action(TypedDict):
    """A button, and the changes that it makes. A heading has none."""

    label: str
    changes: list[dict[str, Any]]
    help: NotRequired[str]
    describes: NotRequired[str]


class Notice(TypedDict):
    text: str
    actions: list[Action]


class TaskView(TypedDict):
    markers: Literal["plain", "classes", "grades"]
    signed: bool
    hasTarget: bool
    features: tuple[str, str]
    names: list[str]
    pens: list[tuple[int, str, str]]
    tooFew: str


class Scaler(TypedDict):
    mean: tuple[float, float]
    scale: tuple[float, float]


class Scene(TypedDict):
    points: Points
    settings: dict[str, Value]
    version: str
    origin: str
    past: list[str]
    future: list[str]


class Follow(TypedDict):
    """How to pose the page's dual from its settings, and the kind of run that shows the answer."""

    form: Form
    kind: str
    own: NotRequired[KernelSpec | None]  # a typed kernel, which only Python parses
    fixed: NotRequired[dict[str, Value]]
    aliases: NotRequired[dict[str, str]]  # what this page calls a setting


class Card(TypedDict):
    lessons: list[tuple[str, str]]  # where each is, and its title
    question: str
    task: str
    answer: str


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
    practice: Practice | None


class View(TypedDict):
    session: str  # empty where there is no server
    acknowledged: int  # the number of the last change that this answers
    serial: int  # rises with every change, so that an older view cannot replace a newer
    at: str
    board: str
    linked: bool  # the board came from a link, which a tab's older copy must not replace
    bulk: str  # names the settings that are too long to send every time
    scene: Scene
    task: TaskView
    controls: list[Control]
    actions: list[Action]
    tools: Literal["all", "move", "none"]
    follow: Follow | None
    fit: Fit
    card: Card | None
    reply: Reply | None
    problem: str
    language: str
    messages: dict[str, str]
    asks: list[str]  # what this host can do: "share", "upload", "present", "map"
    presenting: bool
    marked: int | None


class Verdict(TypedDict):
    agrees: bool
    brief: str
    text: str
    rows: dict[str, dict[str, str]]


class GridMap(TypedDict):
    caption: str
    C: list[float]
    gamma: list[float]  # empty for a kernel that has no use for it
    accuracy: list[list[float]]
    unfinished: list[list[bool]]
    best: dict[str, Value]


class Afterword(TypedDict):
    """What takes longer than the fit, and follows it so that the boundary never waits."""

    fit: str
    verdict: Verdict | None
    overlay: RunSpec | None
    map: GridMap | None
