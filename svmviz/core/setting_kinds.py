"""The kinds of setting. Controls, validation and links all derive from one declaration."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal, Self, TypeVar

from svmviz.core.errors import DataError
from svmviz.core.limits import LARGEST_COORDINATE
from svmviz.core.points import PointSet, Value
from svmviz.locale import _

T = TypeVar("T", bound=Value)
Widget = Literal["toggle", "choice", "slider", "number", "text", "none"]
Section = Literal["model", "more", "data", "recipe", "none"]


@dataclass(frozen=True, kw_only=True, eq=False)
class Setting(Generic[T]):
    name: str  # stored in scenes, so it never changes
    default: T
    label: str = ""
    plain_label: str = ""  # on a slide that hides notation
    help: str = ""
    section: Section = "model"  # where its control stands
    needs: Mapping[str, tuple[Value, ...]] = field(default_factory=dict)  # see `when`
    # A setting about the points ends when they are replaced, or at their next edit.
    lasts: Literal["always", "points", "edit"] = "always"
    ends: tuple[str, ...] = ()  # the settings that go back to their defaults when this one changes
    shared: bool = True  # with the other pages that work on the same points
    refits: bool = True  # False if it changes only what is shown
    origin: "Setting[T]" = field(default=None, repr=False)  # type: ignore[arg-type]  # set below

    def __post_init__(self) -> None:
        """A copy is a variant of the declaration that it came from, unless it is renamed."""
        if not self.origin or self.origin.name != self.name:
            object.__setattr__(self, "origin", self)

    def when(self, **needs: Iterable[Value]) -> Self:
        """Shown and read only while each of these other settings has one of the given values."""
        return replace(self, needs={**self.needs, **{n: tuple(v) for n, v in needs.items()}})

    def under_more(self, shared: bool = True) -> Self:
        return replace(self, section="more", shared=shared)

    def offered(self, points: PointSet, earlier: Mapping[str, Value]) -> "Setting[T]":
        """The setting as it stands for these points, and the settings listed before it."""
        return self

    def checked(self, value: Any) -> T:
        if not self.allows(value):
            message = _("The setting “{name}” cannot be {value}. It takes {allowed}.")
            shown = repr(value)[:40]
            raise DataError(message.format(name=self.name, value=shown, allowed=self.allowed))
        return type(self.default)(value)

    def allows(self, value: Any) -> bool:
        raise NotImplementedError

    @property
    def allowed(self) -> str:
        raise NotImplementedError

    @property
    def extremes(self) -> Iterable[Value]:
        """Another setting that allows these allows all that this one does."""
        return [self.default]

    def implied(self, value: Value) -> Mapping[str, Value]:
        return {}

    def widget(self) -> tuple[Widget, dict[str, Any]]:
        return "none", {}


@dataclass(frozen=True, kw_only=True, eq=False)
class Toggle(Setting[bool]):
    allowed = "true, false"

    def allows(self, value: Any) -> bool:
        return isinstance(value, bool)

    def widget(self) -> tuple[Widget, dict[str, Any]]:
        return "toggle", {}


@dataclass(frozen=True, kw_only=True, eq=False)
class Choice(Setting[str]):
    options: Mapping[str, str]  # value: label
    implies: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)  # on choosing a value

    def allows(self, value: Any) -> bool:
        return isinstance(value, str) and value in self.options

    @property
    def allowed(self) -> str:
        return ", ".join(self.options)

    @property
    def extremes(self) -> Iterable[Value]:
        return self.options

    def implied(self, value: Value) -> Mapping[str, Value]:
        return self.implies.get(str(value), {})

    def widget(self) -> tuple[Widget, dict[str, Any]]:
        options = [(value, _(label)) for value, label in self.options.items()]
        return "choice", {"options": options, "implies": dict(self.implies)}


@dataclass(frozen=True, kw_only=True, eq=False)
class Count(Setting[int]):
    low: int
    high: int
    stops: tuple[int, ...] = ()  # where a slider rests, when an even spacing would not do
    # For a choice among things that only the points know: the name of each number on offer.
    naming: Callable[[PointSet, Mapping[str, Value]], Mapping[int, str]] | None = None
    names: Mapping[int, str] | None = None

    def offered(self, points: PointSet, earlier: Mapping[str, Value]) -> Self:
        return replace(self, names=self.naming(points, earlier)) if self.naming else self

    def allows(self, value: Any) -> bool:
        in_range = type(value) is int and self.low <= value <= self.high
        return in_range and (self.names is None or value in self.names)

    @property
    def allowed(self) -> str:
        return _("a whole number from {low:,} to {high:,}").format(low=self.low, high=self.high)

    @property
    def extremes(self) -> Iterable[Value]:
        return self.low, self.high

    def widget(self) -> tuple[Widget, dict[str, Any]]:
        if self.names is not None:
            return "choice", {"options": list(self.names.items())}
        if self.high > 100 and not self.stops:
            return "number", {"stops": [self.low, self.high], "whole": True}
        return "slider", {"stops": [*(self.stops or range(self.low, self.high + 1))], "whole": True}


@dataclass(frozen=True, kw_only=True, eq=False)
class Number(Setting[float]):
    low: float
    high: float
    step: float | None = None  # None for a log scale
    scaled: bool = False  # it is in the model's units, and marked so while those are standardised

    def allows(self, value: Any) -> bool:
        return type(value) in (int, float) and self.low <= value <= self.high

    @property
    def allowed(self) -> str:
        return _("a number from {low:,g} to {high:,g}").format(low=self.low, high=self.high)

    @property
    def extremes(self) -> Iterable[Value]:
        return self.low, self.high

    def widget(self) -> tuple[Widget, dict[str, Any]]:
        details = {"scaled": self.scaled, "logarithmic": not self.step}
        if self.step:
            count = round((self.high - self.low) / self.step)
            stops = [round(self.low + k * self.step, 9) for k in range(count + 1)]
            return "slider", {"stops": stops, **details}
        decades = range(math.floor(math.log10(self.low)), math.ceil(math.log10(self.high)) + 1)
        stops = [float(f"{digit}e{decade}") for decade in decades for digit in (1, 2, 5)]
        return "slider", {"stops": list(filter(self.allows, stops)), **details}


@dataclass(frozen=True, kw_only=True, eq=False)
class Text(Setting[str]):
    longest: int

    def allows(self, value: Any) -> bool:
        return is_text(value, self.longest)

    @property
    def allowed(self) -> str:
        return _("text of up to {count:,} characters").format(count=self.longest)

    def widget(self) -> tuple[Widget, dict[str, Any]]:
        return "text", {"longest": self.longest}


@dataclass(frozen=True, kw_only=True, eq=False)
class Numbers(Setting[tuple[float, ...]]):
    """What the hand placed on the plot. It has no control."""

    longest: int

    def allows(self, value: Any) -> bool:
        fits = isinstance(value, list | tuple) and len(value) <= self.longest
        return fits and all(type(v) in (int, float) and abs(v) <= LARGEST_COORDINATE for v in value)

    @property
    def allowed(self) -> str:
        return _("a list of up to {count:,} numbers").format(count=self.longest)


def by_name(settings: Iterable[Setting[Any]]) -> dict[str, Setting[Any]]:
    """What each name means in a scene: its declaration, or a variant that allows more."""
    known: dict[str, Setting[Any]] = {}
    for new in settings:
        old = known.setdefault(new.name, new.origin)
        if new.origin is not old.origin:
            raise ValueError(
                f"Two different settings are called {new.name!r}. Rename the new one, or make it "
                "a variant of the other with `replace`."
            )
        if all(map(old.allows, new.extremes)):
            continue
        if not all(map(new.allows, old.extremes)):
            raise ValueError(f"One variant of {new.name!r} must allow all that the others do.")
        known[new.name] = new
    return known


def is_text(value: Any, longest: int) -> bool:
    # JSON can spell half a surrogate pair, which no encoding can write back.
    return (
        isinstance(value, str)
        and len(value) <= longest
        and value.encode(errors="replace").decode() == value
    )


@dataclass(frozen=True)
class Settings:
    """The values that a page shows. Any other setting reads as its default."""

    values: Mapping[str, Value] = field(default_factory=dict)

    def __getitem__(self, setting: Setting[T]) -> T:
        return self.values.get(setting.name, setting.default)  # type: ignore[return-value]
