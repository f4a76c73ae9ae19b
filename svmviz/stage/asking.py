"""What a phone, the projector and a slide are sent about a question. See `make types`."""

from typing import Literal, TypedDict

from svmviz.core.documents import Points
from svmviz.decks.asks import Kind
from svmviz.decks.markup import Markup

Phase = Literal["open", "closed", "revealed"]
Words = list[Markup | str]


class Plane(TypedDict):
    points: Points
    scale: tuple[float, float] | None  # of each feature, where the slide standardises them
    markers: Literal["plain", "classes", "grades"]
    names: list[str]
    hasTarget: bool


class Prompt(TypedDict):
    """All that a student may know before Reveal. A slide's title may tell too much."""

    kind: Kind
    words: Words
    choices: list[Words]
    plane: Plane | None
    mostDrawn: int


class Solution(TypedDict):
    # A line's w and b in the data's units, the points' rows, a number, or a choice from 0.
    right: list[float]
    tolerance: float
    street: list[float]  # the SVM's w and b, where it has a straight line
    text: str


class Mark(TypedDict):
    """One student's result."""

    isRight: bool | None  # None where no answer is simply right
    text: str
    solution: Solution


class Marked(TypedDict):
    """For a student who is alone."""

    id: str  # of the change that submitted it
    mark: Mark | None
    refusal: str


class Tally(TypedDict):
    total: int
    votes: list[int]  # for each choice, or each point
    spread: list[float]  # the numbers, or the margins of the lines that have one
    drawn: list[list[float]]  # each line's two places, or each new point and its class
    best: list[float]  # of the lines
    text: str


class Given(TypedDict):
    """An answer, as its phone keeps it. The server adds the receipt once it has the answer."""

    round: str
    serial: float  # rises with each change of mind
    value: list[float] | str  # a number is sent as it was typed
    name: str
    receipt: str


class Seat(TypedDict):
    """What a phone shows."""

    heard: int  # the number of the phone's latest message
    status: Literal["outside", "inside", "interrupted"]
    problem: str
    code: str
    round: str
    isRepeat: bool
    phase: Phase
    prompt: Prompt | None
    label: int  # the class to draw
    wantsName: bool
    kept: Given | None
    refusal: str  # of the answer that the phone last sent
    mark: Mark | None
    explanation: Words


class RoundView(TypedDict):
    id: str
    at: str
    phase: Phase


class Results(TypedDict):
    prompt: Prompt
    isRepeat: bool
    tallies: list[Tally]  # none while it is open, and two after Ask again
    solution: Solution | None


class Invitation(TypedDict):
    address: str  # to type
    picture: str  # a QR code, as a data address
    note: str


class RoomView(TypedDict):
    """What the teacher's browser is told."""

    heard: int
    status: Literal["open", "lost", "gone", "interrupted"]  # a lost room wants its backup
    problem: str
    code: str
    invitation: Invitation | None
    joined: int
    answers: int
    wantsNames: bool
    rounds: list[RoundView]
    showing: str
    results: Results | None
    backup: dict[str, dict[str, str]] | None  # the tables that may have changed
    steered: float  # dates them
    held: str  # names them, so that they are not sent twice
    csv: str
