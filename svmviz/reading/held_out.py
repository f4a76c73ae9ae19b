"""A course's own validation and test sets: where a file may keep them, and reading them with it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from svmviz.core.errors import DataError
from svmviz.core.points import TESTING, TRAINING, VALIDATION
from svmviz.locale import N_, _
from svmviz.reading.conforming import conformed
from svmviz.reading.table import Points, Table, listed, tabulate

TITLES = {VALIDATION: N_("Validation set"), TESTING: N_("Test set")}
WORDS = {
    TRAINING: "train(?:ing)?|trn?|learn(?:ing)?|训练",
    VALIDATION: "val(?:id(?:ate|ation)?)?|dev|cv|验证",
    TESTING: "test(?:ing)?|te|tst|hold ?out|held ?out|测试",
}
HEADING = r"(data ?)?(split|set|subset|partition)|fold|usage|train test|划分|数据集"
TRUTHS = {"1": True, "t": True, "true": True, "yes": True}
TRUTHS |= {"0": False, "f": False, "false": False, "no": False}
MOST_VALUES = 10
TWICE = N_("The same rows cannot be both the validation set and the test set.")


@dataclass(frozen=True)
class Place:
    """Another sheet, or the rows that have one value in a column."""

    name: str
    value: Any = None  # None for a sheet
    part: int | None = None  # what its name says that it is

    def __str__(self) -> str:
        value = f"{self.value:g}" if isinstance(self.value, float) else self.value
        return self.name if value is None else f"{self.name} = {value}"


def about(part: int, message: object) -> str:
    return _("{part}: {message}").format(part=_(TITLES[part]), message=message)


def _plain(name: object) -> str:
    return re.sub(r"[\W_]+", " ", str(name).lower()).strip()


def _part_named(name: object, before: str = "", after: str = "( ?(set|data)|集)?") -> int | None:
    parts = (k for k in WORDS if re.fullmatch(f"{before}({WORDS[k]}){after}", _plain(name)))
    return next(parts, None)


def _part_of_sheet(sheet: str) -> int | None:
    points = "(x|data|features?|inputs?|images?|set|集)?"
    return _part_named(sheet.split(",", maxsplit=1)[0], f"{points} ?", f" ?{points}")


def places(table: Table) -> list[Place]:
    trains = _part_of_sheet(table.sheet or "") in (None, TRAINING)
    others = (sheet for sheet in table.sheets if sheet != table.sheet)
    found = [Place(sheet, part=_part_of_sheet(sheet) if trains else None) for sheet in others]
    for name in table.data.columns:
        flag = _part_named(name, "(is ?)?")
        is_headed = flag is not None or re.fullmatch(HEADING, _plain(name))
        if table.roles.get(name) == "label" or (name in table.numeric and not is_headed):
            continue
        values = table.data[name].dropna().unique()
        if not 1 < len(values) <= MOST_VALUES:
            continue
        own = [Place(name, value, _part_of_value(name, flag, value)) for value in values.tolist()]
        if {place.part for place in own} > {TRAINING} and all(p.part is not None for p in own):
            found += [place for place in own if place.part != TRAINING]
        elif is_headed:
            found += [replace(place, part=None) for place in own]
    return found


def _part_of_value(column: str, flag: int | None, value: Any) -> int | None:
    """A flag called only "test" is as likely to be the result of one."""
    truth = TRUTHS.get(_plain(value).removesuffix(" 0"))
    if truth is None or flag is None:
        return _part_named(value)
    if flag == TRAINING:
        return TRAINING if truth else TESTING
    return (flag if truth else TRAINING) if _plain(column).startswith("is") else None


@dataclass(frozen=True, eq=False)
class Parts:
    """Tables with the same headings, by part. The training rows come first."""

    tables: Mapping[int, Table]

    @property
    def training(self) -> Table:
        return self.tables[TRAINING]

    def points(self, features: Sequence[str] | None, label: str) -> Points:
        """As `Table.points`. Whatever is proposed goes by the training rows alone."""
        first = self.training.points(features, label)
        if len(self.tables) == 1:
            return first
        read, notes = {TRAINING: first}, list(first.notes)
        for part in sorted(self.tables.keys() - {TRAINING}):
            try:
                read[part] = _alike(self.tables[part].points(first.feature_names, label), first)
            except DataError as error:
                raise DataError(about(part, error)) from error
            notes += [about(part, n) for n in read[part].notes if n not in first.notes]
        return replace(
            first,
            X=np.vstack([one.X for one in read.values()]),
            y=np.concatenate([one.y for one in read.values()]),
            notes=tuple(notes),
            qid=None,
            split=np.repeat(list(read), [len(one.y) for one in read.values()]),
        )


def _alike(points: Points, training: Points) -> Points:
    """Two files may write one class differently, as 0 and -1."""
    known = np.unique(training.y).tolist()
    strange = sorted(set(points.y.tolist()) - set(known))
    if strange and len(known) <= MOST_VALUES:
        message = _("No training row has the class {strange}. Their classes are: {known}.")
        raise DataError(message.format(strange=strange[0], known=listed([*map(str, known)])))
    return points


def divided(table: Table, chosen: Mapping[int, Place | Table]) -> Parts:
    """Each part is a table of its own, or rows of this one. All other rows are for training."""
    columns = {part: one for part, one in chosen.items() if isinstance(one, Place)}
    tables = {}
    if columns:
        rows = {part: table.data[one.name].isin([one.value]) for part, one in columns.items()}
        held = np.sum(list(rows.values()), axis=0)
        if held.max() > 1:
            raise DataError(_(TWICE))
        if held.all():
            raise DataError(_("That leaves no rows for training."))
        data = table.data.drop(columns=list({one.name for one in columns.values()}))
        anew = tabulate(data[held == 0], table.roles, table.notes, table.faults, table.remarks)
        table = replace(anew, sheets=table.sheets, sheet=table.sheet, marks=table.marks)
        tables = {part: replace(table, data=data[own]) for part, own in rows.items()}
    tables |= {
        part: conformed(one, table) for part, one in chosen.items() if isinstance(one, Table)
    }
    return Parts({TRAINING: table, **tables})
