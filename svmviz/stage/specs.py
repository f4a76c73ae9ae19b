"""The runs that the stage can replay. Each has its class in web/runs."""

from typing import Any, Literal, NewType, NotRequired, TypedDict

from svmviz.core.documents import Points

Packed = NewType("Packed", str)  # a typed array as base64, since JSON has no NaN or infinity


class KernelSpec(TypedDict):
    name: str
    gamma: float
    degree: int
    coef0: float
    params: dict[str, float]  # the kernel's own
    tree: NotRequired[Any]  # of a typed formula


class AccountSpec(TypedDict):
    """An `Account`, as models/account.py has it."""

    w: list[float] | None
    figures: dict[str, float]


class RunSpec(TypedDict):
    kind: str
    headline: str
    status: str
    steps: int
    title: NotRequired[str]
    kernel: NotRequired[KernelSpec]
    classes: NotRequired[tuple[int, int]]  # negative and positive; -1 stands for all the others
    points: NotRequired[Points]  # to show instead of the visitor's
    byHand: NotRequired[int]  # how many of its first steps a student chose
    asking: NotRequired[bool]  # a question is open, so no mark may single out a point
    rest: NotRequired[int]  # the step that it opens on, if that is not the last
    account: NotRequired[AccountSpec]  # of the state that it opens on
    noise: NotRequired[float]  # an f this small is rounding
    flat: NotRequired[bool]  # in that state, f is a constant to within the solver's tolerance


class StillSpec(RunSpec):
    w: list[float] | None
    coef: Packed
    b: float
    margins: bool


class BoxesSpec(RunSpec):
    boxes: list[list[float]]
    f: Packed


class PerceptronSpec(RunSpec):
    rule: str
    rate: float
    point: Packed
    path: Packed
    mistakes: Packed
    bound: float | None
    hasB: bool


class SMOSpec(RunSpec):
    valid: bool
    C: float | None
    epsilon: float
    tolerance: float  # of f
    rows: Packed
    signs: Packed
    start: Packed
    pair: Packed
    movedTo: Packed
    slope: Packed
    curvature: Packed
    b: Packed
    violation: Packed
    dual: Packed
    primal: Packed
    f: Packed
    bRange: tuple[float, float] | None
    weights: tuple[float, float]  # of the negative class and the positive one
    scale: Packed  # for each state, what α and b are divided by; empty for 1
    nu: NotRequired[float]
    platt: NotRequired[tuple[float, float]]
    missed: NotRequired[list[int]]
    undecided: NotRequired[int]  # support vectors that leaving one out had no budget for
    ridge: NotRequired[StillSpec]


class MarginSpec(SMOSpec):
    kept: Packed  # the steps whose f is known
    heights: Packed  # f after each of them but the last, in single precision
    tips: list[str]  # for each point, with a tab between two cells
    columns: list[str]  # what those cells are called
    ink: NotRequired[Packed]  # 8 by 8 bytes for each point


class SGDSpec(RunSpec):
    lossName: str
    adam: bool
    path: Packed
    batch: Packed
    rate: Packed
    shrink: Packed
    pull: Packed
    centre: list[float]
    penalty: Packed
    loss: Packed
    lowest: float | None
    optimum: SMOSpec | StillSpec | None  # to draw as the thing that it is heading for


class StreetSpec(SMOSpec):
    handles: list[float]
    separable: bool | None  # None if that is not known


class LiftSpec(RunSpec):
    lift: str
    axes: list[str]
    formula: str
    separable: bool | None  # by some plane; None if that is not known
    w: list[float]
    b: float


class MappedSpec(SMOSpec):
    """The same run, where a typed feature map takes the points."""

    axes: list[str]
    features: list[Any]  # the tree of each


class SweepSpec(RunSpec):
    valid: bool
    tolerance: float  # of f
    values: list[float]
    coef: Packed
    b: Packed
    unfinished: list[int]
    errors: list[list[float]]  # in percent: of the training points, then of the held-out ones


class VotesSpec(RunSpec):
    machines: list[StillSpec]


class LineSpec(RunSpec):
    path: Packed


class RankingSpec(LineSpec):
    objective: Packed
    pairs: int
    ordered: list[int]
    violated: list[int]


class Given(TypedDict):
    label: str
    text: str


class Blank(TypedDict):
    name: str
    label: str
    tolerance: float


class Slider(TypedDict):
    """A pair's segment: at δ, the first α has gained y·δ, and the second has lost it."""

    rows: list[int]
    alpha: list[float]
    signs: list[float]
    bounds: list[float | None]
    slope: float
    eta: float
    low: float
    high: float
    dual: float


class Question(TypedDict):
    prompt: str
    pick: int | None  # how many points; None for any number
    given: list[Given]
    fields: list[Blank]
    tolerance: str
    slider: NotRequired[Slider]
    batch: NotRequired[list[int]]


class Practice(TypedDict):
    """The student's turn."""

    problem: str  # changes with the points and the settings, and not with a step
    asked: str  # what Check my answer takes
    setting: str  # that stores the moves
    moves: list[float]
    moveSize: int
    solverSteps: int
    question: Question | None  # None once the run is over
    hasLine: bool
    hasAlpha: bool


class Reply(TypedDict):
    """To the latest thing that the student submitted."""

    id: str  # of that change
    said: list[str]
    right: NotRequired[bool]
    picked: NotRequired[list[int]]
    question: NotRequired[Question]  # for those points
    drawn: NotRequired[StillSpec]
    faults: NotRequired[list[int]]
    file: NotRequired[tuple[str, str]]  # its name and its text


class Precision(TypedDict):
    """When SMO stops, and what it takes for a tie. See solvers/ties.py."""

    tol: float
    tie: float
    widestTie: float
    flat: float


Form = Literal["classes", "tube", "nu", "one_class"]


class Standings(TypedDict):
    """The result of many fits, which stands under the controls."""

    headline: str
    caveats: list[str]
    heading: str
    rows: list[tuple[str, str]]  # a model and its figure
