"""Headers that say what their columns are for: Orange's, and that of the app's own Points CSV."""

import re
from collections.abc import Callable

import pandas as pd

from svmviz.reading import numbers, proposing
from svmviz.reading.grid import Grid
from svmviz.reading.guards import SPARE_ROWS
from svmviz.reading.proposing import Role

ORANGE_TYPES = {"continuous", "discrete", "string", "time", "c", "d", "s", "t"}
ORANGE_FLAGS: dict[str, Role] = {
    **dict.fromkeys(("class", "c"), "label"),
    **dict.fromkeys(("meta", "m", "ignore", "i", "weight", "w"), "ignored"),
}
# Orange's header of one row puts a flag and a type before the name, as in cD#iris.
ORANGE_PREFIX = re.compile(r"(?:([cmiw])[CDST]?|[CDST]([cmiw])?)#(.+)")


def orange_rows(grid: Grid, first_data_row: int) -> range:
    """Orange's rows of names, types and flags. Either of the last two may be empty, so absent."""
    for at in range(1, min(first_data_row, SPARE_ROWS)):
        row = grid.row(at)
        if _are_types(row):
            has_flags = at + 1 < first_data_row and _are_flags(grid.row(at + 1))
            return range(at - 1, at + 1 + has_flags)
        if at == 1 and "class" in row and _are_flags(row) and "" in row:
            return range(2)
    return range(0)


def of_header(header: list[list[str]], body: Grid) -> tuple[list[str], dict[int, Role]]:
    """The columns' names, and the roles that the header's rows give them, by position."""
    if not header:
        return [], {}
    names = header[0]
    if len(header) == 3 or (len(header) == 2 and not _are_types(header[1])):
        return names, _flagged(header[-1][: len(names)])
    prefixes = [ORANGE_PREFIX.fullmatch(name) for name in names]
    roles = _flagged([(found[1] or found[2] or "") if found else "" for found in prefixes])
    if "label" in roles.values():
        pairs = zip(names, prefixes, strict=True)
        return [found[3] if found else name for name, found in pairs], roles
    return names, of_export(names, body.column)


def _are_types(row: list[str]) -> bool:
    """A discrete column may list its values instead. A lone s is more likely seconds."""
    cells = set(row) - {""}
    named = cells & ORANGE_TYPES
    is_row = sum(map(bool, row)) > 1
    return is_row and bool(named - {"s", "t"}) and all(" " in cell for cell in cells - named)


def _are_flags(row: list[str]) -> bool:
    return all(flag in ORANGE_FLAGS or "=" in flag for cell in row for flag in _flags(cell))


def _flags(cell: str) -> list[str]:
    return re.split(r"(?<!\\) ", cell) if cell else []


def _flagged(row: list[str]) -> dict[int, Role]:
    flags = ((position, flag) for position, cell in enumerate(row) for flag in _flags(cell))
    return {position: ORANGE_FLAGS[flag] for position, flag in flags if flag in ORANGE_FLAGS}


def of_export(names: list[str], column: Callable[[int], pd.Series]) -> dict[int, Role]:
    """Two features, the class, then its sign or its place among the classes."""
    # The last of each, because a feature may have been called "class" or "sign".
    orders = [at for at, name in enumerate(names) if proposing.is_order_name(name)][-1:]
    labels = [at for at, name in enumerate(names) if orders and proposing.is_label_heading(name)]
    if not labels or not _ranks(column(orders[0]), column(labels[-1])):
        return {}
    roles: dict[int, Role] = {labels[-1]: "label", orders[0]: "order"}
    others = [at for at, name in enumerate(names) if name and at not in roles]
    return roles | dict.fromkeys(others if len(others) == 2 else (), "feature")


def _ranks(order: pd.Series, classes: pd.Series) -> bool:
    """Whether `order` follows from the class, but for the odd row that someone has edited."""
    pairs = pd.DataFrame({"class": classes, "order": order})[order != ""].value_counts()
    if not 0 < len(pairs) <= proposing.FEW_NAMES:
        return False
    ranked = pairs[[numbers.is_number(rank) for rank in pairs.index.get_level_values("order")]]
    agreeing = ranked.groupby("class").max().sum()
    return bool(agreeing and pairs.sum() - agreeing <= max(1, len(order) // 50))
