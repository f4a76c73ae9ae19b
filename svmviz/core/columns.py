"""A table with all its columns, and the packed form in which a scene stores it."""

import base64
import zlib
from dataclasses import dataclass, replace
from typing import Annotated, Any

import msgspec
import numpy as np
from scipy.sparse import csc_array

from svmviz.arrays import Ints
from svmviz.core import limits
from svmviz.core.documents import damaged
from svmviz.core.errors import DataError
from svmviz.core.points import PARTS, stratified_rows
from svmviz.locale import _

UNPACKED_BYTES = 8 * limits.TABLE_CHARACTERS
MOST_ITEMS = 2 * limits.TABLE_VALUES + 200_000  # each is an object while the table is read

Name = Annotated[str, msgspec.Meta(max_length=limits.NAME_CHARACTERS)]
Index = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class _Column(msgspec.Struct, array_like=True):
    name: Name
    levels: Annotated[list[Name], msgspec.Meta(max_length=limits.TABLE_LEVELS + 1)]
    gaps: list[Index]  # the zeros before each value
    values: list[float]


class _Packed(msgspec.Struct):
    columns: Annotated[list[_Column], msgspec.Meta(min_length=1, max_length=limits.FILE_COLUMNS)]
    classes: Annotated[list[Name], msgspec.Meta(max_length=limits.TABLE_LEVELS)]
    label: Annotated[list[Index], msgspec.Meta(min_length=1, max_length=limits.STAGE_POINTS)]
    numbers: list[Index]
    split: list[Index]


@dataclass(frozen=True, eq=False)
class ColumnTable:
    names: list[str]
    levels: list[list[str]]  # the texts in each column, and none for one of numbers
    values: Any  # a CSC array. A text stands as its place among the levels
    classes: list[str]
    label: Ints
    numbers: Ints  # of the rows, in their file
    split: Ints  # each row's part, if the data came already split

    def __len__(self) -> int:
        return len(self.label)

    @property
    def size(self) -> int:
        """Its values other than 0 once encoded: a text that is stored as 0 becomes a 1 too."""
        is_text = [bool(levels) for levels in self.levels]
        return int(np.where(is_text, len(self), np.diff(self.values.indptr)).sum())

    def packed(self) -> str:
        X, columns = self.values.sorted_indices(), []
        for k, (name, levels) in enumerate(zip(self.names, self.levels, strict=True)):
            span = slice(*X.indptr[k : k + 2])
            gaps = np.diff(X.indices[span], prepend=-1) - 1
            columns.append(_Column(name, levels, gaps.tolist(), X.data[span].tolist()))
        rows = (each.tolist() for each in (self.label, self.numbers, self.split))
        content = msgspec.json.encode(_Packed(columns, self.classes, *rows))
        return base64.b64encode(zlib.compress(content, 4)).decode()

    @classmethod
    def unpacked(cls, text: str) -> "ColumnTable":
        """It may come from a stranger's link, so it is checked in full."""
        try:
            content = zlib.decompressobj().decompress(base64.b64decode(text), UNPACKED_BYTES)
            if content.count(b",") > MOST_ITEMS:
                raise damaged("table")
            found = msgspec.json.decode(content, type=_Packed)
        except (ValueError, zlib.error, msgspec.DecodeError, RecursionError) as error:
            raise damaged("table") from error
        columns, n = found.columns, len(found.label)
        is_sound = (
            len(found.numbers) == len(found.split) == n
            and max(found.label) < len(found.classes)
            and max(found.split) < len(PARTS)
            and len({column.name for column in columns}) == len(columns)
            and all(_is_sound(column, n) for column in columns)
        )
        if not is_sound:
            raise damaged("table")
        values = np.concatenate([np.array(column.values, float) for column in columns])
        rows = np.concatenate([np.cumsum(np.array(c.gaps, np.int32) + 1) - 1 for c in columns])
        starts = np.cumsum([0, *(len(column.values) for column in columns)])
        X = csc_array((values, rows.astype(np.int32), starts.astype(np.int32)), (n, len(columns)))
        names, levels = [c.name for c in columns], [c.levels for c in columns]
        label, numbers, split = map(np.array, (found.label, found.numbers, found.split))
        table = cls(names, levels, X, found.classes, label, numbers, split)
        if table.size > limits.TABLE_VALUES:
            message = _("The table has {count:,} values other than 0. The page holds {limit:,}.")
            raise DataError(message.format(count=table.size, limit=limits.TABLE_VALUES))
        return table

    def sample(self, size: int) -> "ColumnTable":
        """Each class keeps its share of each part."""
        rows = stratified_rows(self.label + len(self.classes) * self.split, size)
        kept = {name: getattr(self, name)[rows] for name in ("values", "label", "numbers", "split")}
        return replace(self, **kept)

    def within_limits(self) -> tuple[int, str]:
        """How many rows a scene can hold, and those rows packed."""
        share = limits.TABLE_VALUES / max(self.size, 1)
        size = min(len(self), limits.STAGE_POINTS, int(share * len(self)))
        while True:
            kept = self.sample(size) if size < len(self) else self
            packed = kept.packed()
            excess = max(len(packed) / limits.TABLE_CHARACTERS, kept.size / limits.TABLE_VALUES)
            if excess <= 1:
                return size, packed
            size = int(0.97 * size / excess)


def _is_sound(column: _Column, n: int) -> bool:
    values = np.array(column.values, float)
    if len(values) != len(column.gaps) or sum(column.gaps) + len(values) > n:
        return False
    if column.levels:
        return bool(np.isin(values, np.arange(len(column.levels))).all())
    return bool((np.abs(values) <= limits.LARGEST_COORDINATE).all())
