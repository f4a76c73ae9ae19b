"""What a panel is made of. An experiment lists these, and the host draws them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from svmviz.arrays import Floats
from svmviz.core.setting_kinds import Setting


@dataclass(frozen=True)
class Prose:
    """Only a warning, a subtitle or code may hold a visitor's words: the others are markup."""

    kind: Literal["markdown", "caption", "latex", "warning", "subtitle", "code"]
    text: str


@dataclass(frozen=True)
class Finding:
    text: str
    tone: Literal["good", "open", "plain"]  # green, amber, or neither


@dataclass(frozen=True)
class Figures:
    rows: Mapping[str, Mapping[str, str]]  # from each row's name to its cells by heading
    corner: str = ""


@dataclass(frozen=True)
class Chart:
    figure: Any  # Plotly's
    description: str  # what a screen reader says instead


@dataclass(frozen=True)
class Sheet:
    table: Any  # a DataFrame, or its columns
    description: str
    marks_points: bool = False  # a ticked row is marked on the stage
    precise: Sequence[str] = ()  # columns shown to four significant digits, however small


@dataclass(frozen=True)
class Gallery:
    pictures: Sequence[tuple[Floats, str]]  # ink from 0 to 1, and a caption


@dataclass(frozen=True)
class Field:
    """A box for a setting that only this panel reads."""

    setting: Setting[Any]
    options: Sequence[str] = ()  # to pick several of, which the setting holds one on each line


@dataclass(frozen=True)
class TypedPoints:
    """The points as a table to type into. It is part of the stage, and uses its queue."""


@dataclass(frozen=True)
class Columns:
    parts: Sequence[Iterable["Block"]]
    widths: Sequence[int] = ()
    boxed: bool = False


Block = Prose | Finding | Figures | Chart | Sheet | Gallery | Field | TypedPoints | Columns
