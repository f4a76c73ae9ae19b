"""The values of a grid, read as courses print them: `C ∈ {2^-5, 2^-3, …, 2^15}`."""

import math
import re
from typing import NamedTuple

import numpy as np

from svmviz.core.errors import DataError
from svmviz.core.numbers import number
from svmviz.locale import _

MOST_VALUES = 21
PLAIN, RAISED = "-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
SPELLINGS = {"−": "-", "–": "-", "**": "^", ".^": "^", "…": " ... ", "⋯": " ... ", "\\ldots": "..."}
NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
NAME = re.compile(r"\s*\\?([^\W\d]\w*)\s*(?:=|∈|:|<-|\\in|\sin\b)")
ITEM = re.compile(
    rf"""(?P<dots>\.\.\.)
    | (?:np\.)?logspace\(\s*(?P<start>{NUMBER})\s*,\s*(?P<stop>{NUMBER})\s*,\s*(?P<count>\d+)\s*\)
    | (?P<base>{NUMBER})\s*\^\s*[({{\[]?\s*(?P<powers>{NUMBER}(?::{NUMBER}){{0,2}})
    | (?P<top>{NUMBER})(?:\s*/\s*(?P<bottom>{NUMBER}))?
    | (?P<gap>c\(|and\b|[\s,;，；、()\[\]{{}}]+)""",
    re.VERBOSE,
)


class Entry(NamedTuple):
    value: float
    base: float | None = None  # if it was written as a power

    @property
    def label(self) -> str:
        if not self.base or self.base == 1:
            return number(self.value, 4)
        power = f"{round(math.log(self.value, self.base), 6) + 0.0:g}"
        raised = f"^{power}" if "." in power else power.translate(str.maketrans(PLAIN, RAISED))
        return f"{self.base:g}{raised}"


def read_values(text: str) -> tuple[str, list[Entry]]:
    """The name that the list was given, if any, and its different values in their order."""
    text = re.sub(f"[{RAISED}]+", lambda run: "^" + run[0], text.lower())
    text = text.translate(str.maketrans(RAISED, PLAIN))
    for spelling, usual in SPELLINGS.items():
        text = text.replace(spelling, usual)
    text = re.sub(r"\.{2,}", " ... ", text)  # or 1..10 would be 1. and .10
    named = NAME.match(text)
    entries, at, is_open = list[Entry](), named.end() if named else 0, False
    text = text.rstrip().removesuffix(".") if not text.rstrip().endswith("..") else text
    while at < len(text):
        item = ITEM.match(text, at)
        # "0.1.3" and "1-5" are not two numbers.
        if not item or (item[0][-1].isdigit() and re.match(r"\.\d|[-+]", text[item.end() :])):
            message = _("“{text}” is not a number. Type a list such as 0.1, 1, 10 or 2^-5, 2^-3.")
            raise DataError(message.format(text=re.split(r"[\s,;]", text[at:])[0][:20]))
        at, new = item.end(), _entries(item)
        entries += _between(entries, new[0]) if is_open and new else []
        entries, is_open = entries + new, bool(item["dots"]) or (is_open and not new)
    if is_open:
        raise _unclear()
    if not entries:
        raise DataError(_("Type at least one value."))
    different = {tidied(one.value): one.base for one in entries}
    _limit(len(different))
    return named[1] if named else "", [Entry(*pair) for pair in different.items()]


def tidied(value: float) -> float:
    return float(f"{value:.12g}")


@np.errstate(all="ignore")
def _entries(item: re.Match[str]) -> list[Entry]:
    values, base = np.empty(0), None
    if item["top"]:
        values = np.array([float(item["top"])]) / float(item["bottom"] or 1)
    elif item["count"]:
        _limit(int(item["count"]))
        values, base = (
            np.logspace(float(item["start"]), float(item["stop"]), int(item["count"])),
            10.0,
        )
    elif item["base"]:
        powers, base = [float(part) for part in item["powers"].split(":")], float(item["base"])
        step = powers[1] if len(powers) == 3 else math.copysign(1, powers[-1] - powers[0])
        steps = (powers[-1] - powers[0]) / step if step else -1
        if not steps >= 0:
            raise _unclear()
        _limit(steps + 1 - 1e-9)
        values = base ** (powers[0] + step * np.arange(int(steps + 1e-9) + 1))
    if not (np.isfinite(values) & (values > 0)).all() or (base is not None and base <= 0):
        message = _("Each value must be a finite number above 0, and “{text}” is not.")
        raise DataError(message.format(text=item[0][:20]))
    return [Entry(float(value), base) for value in values]


@np.errstate(all="ignore")
def _between(before: list[Entry], end: Entry) -> list[Entry]:
    """What the dots stand for: equal steps, or else equal ratios, that land on the end."""
    if len(before) < 2:
        raise _unclear()
    known = np.array([one.value for one in (*before[-3:], end)])
    for by_ratio in (True,) if end.base else (False, True):
        *line, last = np.log(known) if by_ratio else known
        step = line[-1] - line[-2]
        count = (last - line[-1]) / step
        is_even = np.allclose(np.diff(line), step, atol=0) and abs(count - np.round(count)) < 1e-6
        if is_even and 0.5 < count < (1000 if by_ratio else MOST_VALUES):
            filled = line[-1] + step * np.arange(1, round(count))
            return [Entry(float(v), end.base) for v in (np.exp(filled) if by_ratio else filled)]
    raise _unclear()


def _unclear() -> DataError:
    message = _(
        "These steps do not lead evenly to a last value. Write each value out, or put two before "
        "the dots, as in 2^-5, 2^-3, ..., 2^15."
    )
    return DataError(message)


def _limit(count: float) -> None:
    if count > MOST_VALUES:
        raise DataError(_("A grid takes at most {limit} values of each.").format(limit=MOST_VALUES))
