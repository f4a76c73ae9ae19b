"""The kinds of setting. Widgets, validation and links all derive from one declaration."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from svmviz.core.errors import DataError
from svmviz.locale import _

Value = bool | int | float | str
T = TypeVar("T", bound=Value)


@dataclass(frozen=True, kw_only=True)
class Setting(Generic[T]):
    name: str  # stored in scenes, so it never changes
    label: str
    default: T
    help: str = ""

    def allows(self, value: Any) -> bool:
        raise NotImplementedError

    def checked(self, value: Any) -> T:
        if not self.allows(value):
            message = _("The setting “{name}” cannot be {value}.")
            raise DataError(message.format(name=self.name, value=repr(value)[:40]))
        return type(self.default)(value)


@dataclass(frozen=True, kw_only=True)
class Toggle(Setting[bool]):
    def allows(self, value: Any) -> bool:
        return isinstance(value, bool)


@dataclass(frozen=True, kw_only=True)
class Choice(Setting[str]):
    options: Mapping[str, str]  # value: label

    def allows(self, value: Any) -> bool:
        return isinstance(value, str) and value in self.options


@dataclass(frozen=True, kw_only=True)
class Count(Setting[int]):
    low: int
    high: int
    stops: tuple[int, ...] = ()  # where a slider rests, when an even spacing would not do

    def allows(self, value: Any) -> bool:
        return type(value) is int and self.low <= value <= self.high


@dataclass(frozen=True, kw_only=True)
class Number(Setting[float]):
    low: float
    high: float
    step: float | None = None  # None for a log scale

    def allows(self, value: Any) -> bool:
        return type(value) in (int, float) and self.low <= value <= self.high


@dataclass(frozen=True, kw_only=True)
class Text(Setting[str]):
    longest: int

    def allows(self, value: Any) -> bool:
        return is_text(value, self.longest)


def is_text(value: Any, longest: int) -> bool:
    # JSON can spell half a surrogate pair, which no encoding can write back.
    return (
        isinstance(value, str)
        and len(value) <= longest
        and value.encode(errors="replace").decode() == value
    )


class Settings:
    """Values by setting. Reading one records its default, so a scene holds all that it used."""

    def __init__(self, values: Mapping[str, Value] | None = None) -> None:
        self.values = dict(values or {})
        self.read: set[str] = set()

    def __getitem__(self, setting: Setting[T]) -> T:
        self.read.add(setting.name)
        # A page may offer fewer options than the declaration, and another page may have set one.
        if not setting.allows(self.values.get(setting.name)):
            self.values[setting.name] = setting.default
        return setting.checked(self.values[setting.name])

    def __setitem__(self, setting: Setting[T], value: T) -> None:
        self.values[setting.name] = setting.checked(value)

    def pick(self, settings: Iterable[Setting[Any]]) -> dict[str, Value]:
        return {setting.name: self[setting] for setting in settings}
