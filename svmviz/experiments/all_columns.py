"""Every column of a table at once, in the margin view."""

from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from svmviz.core import limits
from svmviz.core import settings as s
from svmviz.core.columns import ColumnTable
from svmviz.core.errors import DataError
from svmviz.core.numbers import number
from svmviz.core.points import PointSet, Value
from svmviz.core.setting_kinds import Choice, Setting, Settings, Text, Toggle
from svmviz.experiments.experiment import REAL, Experiment, Panel, Result, change_to
from svmviz.experiments.panels import evaluation, wide
from svmviz.experiments.panels.blocks import Block, Chart, Columns, Field, Prose, Sheet
from svmviz.experiments.panels.common import CHECK
from svmviz.exports.wide_script import literal, wide_script
from svmviz.locale import N_, _
from svmviz.models.columns import Encoded, encoded, table_of
from svmviz.models.evaluation import Data
from svmviz.models.problem import CannotFit, Problem
from svmviz.models.vote import Votes
from svmviz.models.wide import OURS, Machine, check_machine, fit_machine, pairs_of, svc
from svmviz.solvers.kernels import KERNELS
from svmviz.solvers.rows import is_sparse
from svmviz.stage.runs import Show, in_margin_view
from svmviz.stage.view import Action

MOST_BARS = 20
MOST_CELLS, SENT_CELLS = 12, 25_000  # that the pointer shows of one row, and of all the rows
LISTED_CELLS = 200_000  # in the panel of rows
CREDITS = {
    "breast_cancer": N_("Data by W. Wolberg, W. N. Street and O. Mangasarian, from scikit-learn."),
    "iris": N_("Data from R. A. Fisher's paper, by way of scikit-learn."),
    "wine": N_("Data by M. Forina and others, from scikit-learn."),
}

LEFT_OUT = Text(
    name="left_out",  # a name on each line
    label=N_("Columns to leave out"),
    default="",
    longest=limits.FILE_COLUMNS * (limits.NAME_CHARACTERS + 1),
    section="none",
)
OF_ONE_TABLE = s.GAMMA.name, wide.PAIR.name, LEFT_OUT.name  # which say nothing about the next
TABLE = Text(
    name="column_table",
    default="",
    longest=limits.TABLE_CHARACTERS,
    section="none",
    ends=OF_ONE_TABLE,
)
EXAMPLE = Choice(
    name="example_table",
    label=N_("Example"),
    default="breast_cancer",
    options={"iris": N_("Iris"), "wine": N_("Wine"), "breast_cancer": N_("Breast cancer")},
    ends=OF_ONE_TABLE,
).when(column_table=[""])
SEARCH = Toggle(name="search", label=N_("Search a grid for the best settings"), default=False)
KERNEL = replace(s.KERNEL, options=wide.KERNELS, implies={})
SCALING, HELD_OUT = s.STANDARDISE.under_more(), s.HELD_OUT.under_more()


@dataclass(frozen=True, eq=False)
class Learned:
    data: Encoded
    machine: Machine
    settings: Settings

    def votes(self) -> Votes:
        return self.data.votes(**self.machine.params)


def _table(settings: Settings) -> ColumnTable:
    return table_of(settings[TABLE], settings[EXAMPLE])


def _encoded(settings: Settings) -> Encoded:
    left_out = frozenset(filter(None, settings[LEFT_OUT].split("\n")))
    return encoded(_table(settings), left_out, settings[HELD_OUT], settings[SCALING])


def data_bytes(settings: Settings) -> int:
    with suppress(CannotFit, DataError):  # the fit will say what is wrong
        return _encoded(settings).bytes
    return 0


def _usual_gamma(settings: Settings) -> float:
    return min(max(_encoded(settings).usual_gamma, s.GAMMA.low), s.GAMMA.high)


def _opening_pair(table: ColumnTable) -> int:
    """The first whose classes are both at least half as large as the second largest."""
    sizes = np.bincount(table.label, minlength=len(table.classes))
    smaller = [min(sizes[a], sizes[b]) for a, b in pairs_of(table.classes)]
    return next((k for k, size in enumerate(smaller) if 2 * size >= max(smaller)), 0)


def adapt(setting: Setting[Any], earlier: Mapping[str, Value]) -> Setting[Any]:
    """The settings that depend on the table."""
    settings = Settings(earlier)
    with suppress(CannotFit, DataError):  # the fit will say what is wrong
        if setting.name == s.GAMMA.name and settings[KERNEL] != "linear":
            return replace(setting, default=float(f"{_usual_gamma(settings):.3g}"))
        if setting.name == evaluation.GRID_C.name:  # few enough for one view's budget
            return replace(setting, default="0.1, 1, 10, 100")
        if setting.name == evaluation.GRID_GAMMA.name and settings[KERNEL] != "linear":
            widths = evaluation.widths_around(_usual_gamma(settings), settings)
            return replace(setting, default=widths)
        if setting is wide.PAIR:
            table = _table(settings)
            return replace(wide.pairs_among(table.classes), default=_opening_pair(table))
        if setting.name in (HELD_OUT.name, evaluation.FOLDS.name):
            split = _table(settings).split
            return setting.offered(PointSet(np.empty((0, 2)), split, split=split), earlier)
    return setting


def fit(problem: Problem, settings: Settings) -> Learned:
    data, kernel = _encoded(settings), settings[KERNEL]
    shape = {p.name: settings[p] for p in s.KERNEL_SHAPE if p.name in KERNELS[kernel].parameters}
    params = {"kernel": kernel, "C": settings[s.C], **shape}
    pair = pairs_of(data.table.classes)[settings[wide.PAIR]]
    return Learned(data, fit_machine(data.examples, params, pair, settings[s.FAST]), settings)


def view(learned: Learned) -> Show:
    data, machine = learned.data, learned.machine
    table, rows = data.table, machine.rows
    values = table.values[:, data.used].tocsr()[rows]
    names, levels = [table.names[k] for k in data.used], [table.levels[k] for k in data.used]
    most = min(max(SENT_CELLS // len(rows), 4), MOST_CELLS)

    def cell(k: int, value: float) -> str:
        return levels[k][int(value)][:30] if levels[k] else f"{value:.6g}"

    if data.is_counts:  # most of a row is 0, so it shows what is not
        spans = (slice(*values.indptr[i : i + 2]) for i in range(len(rows)))
        filled = (zip(values.indices[at][:most], values.data[at], strict=False) for at in spans)
        cells = [[f"{names[k][:30]}\u00a0{cell(k, v)}" for k, v in row] for row in filled]
        columns, is_cut = list[str](), np.diff(values.indptr) > most
    else:
        cells = [[cell(*one) for one in enumerate(row)] for row in values[:, :most].toarray()]
        columns, is_cut = (
            [name[:30] for name in names[:most]],
            np.full(len(rows), len(names) > most),
        )
    tips = [
        "\t".join([str(place), *row, *["…"] * int(cut)])
        for place, row, cut in zip(table.numbers[rows], cells, is_cut, strict=True)
    ]
    note = machine.kernel.definition.width(machine.kernel.gamma)
    show = in_margin_view(machine, tips, [_("Row"), *columns], note=note)
    return replace(show, faults=evaluation.faults(learned.settings))


def actions(points: PointSet, settings: Settings) -> list[Action]:
    every = [change_to(_("Use every column"), left_out="")] * bool(settings[LEFT_OUT])
    back = change_to(_("Back to the example"), column_table="")
    return [*every, *[back] * bool(settings[TABLE])]


def about(result: Result[Learned]) -> Iterator[Block]:
    data, machine = result.learned.data, result.learned.machine
    size = _("Rows: {rows:,} · Columns: {columns:,} · Features: {features:,}")
    yield Prose(
        "subtitle",
        size.format(rows=len(data.table), columns=len(data.used), features=len(data.names)),
    )
    if machine.title:
        yield from wide.vote_blocks(result.once("vote", result.learned.votes))
        yield Prose("caption", _("The search, the weights and the panels are of that pair too."))
    yield Field(LEFT_OUT, data.table.names)
    if any(data.table.levels[k] for k in data.used):
        message = _("A text column has a feature for each text in its training rows: 1 or 0.")
        yield Prose("caption", message)
    if data.is_scaled and is_sparse(data.X):
        yield Prose("caption", _("These columns are mostly 0, so they are scaled and not shifted."))
    if not result.settings[TABLE]:
        yield Prose("caption", _(CREDITS[result.settings[EXAMPLE]]))


def picker(settings: Settings) -> Iterator[Block]:
    """Too few columns, or too many, are mended where they were chosen."""
    with suppress(DataError):  # the fit has said what is wrong
        yield Field(LEFT_OUT, _table(settings).names)


def weights(learned: Learned) -> Iterator[Block]:
    from svmviz.figures.words import pull_figure

    data, machine = learned.data, learned.machine
    if (w := machine.w) is None:
        yield Prose("caption", _("Choose the linear kernel to see each feature's weight."))
        return
    order, (own, b) = np.argsort(-np.abs(w), kind="stable"), data.in_table_units(w, machine.b)
    marked = _("{figure} (standardised)").format(figure="w")
    yield Prose("subtitle", _("The features that weigh most"))
    bars = {data.names[k]: float(w[k]) for k in order[:MOST_BARS]}
    figure = pull_figure(bars, machine.names, 70 + 20 * max(len(bars), 8))
    yield Chart(figure, _("The features that weigh most"))
    message = _("In the table's own units, f = w·x + b, with b = {b}.").format(b=number(b, 4))
    scaled = _("The bars are standardised weights, which can be compared.")
    yield Prose("caption", f"{scaled * data.is_scaled} {message}".strip())
    columns = {_("Feature"): [data.names[k] for k in order], "w": own[order]}
    columns |= {marked: w[order]} if data.is_scaled else {}
    yield Sheet(columns, _("Every weight"), precise=("w", marked))


def listing(result: Result[Learned]) -> Iterator[Block]:
    data, machine = result.learned.data, result.learned.machine
    table, shown = data.table, data.used[: LISTED_CELLS // len(machine.rows)]
    columns = {_("Row in the data"): table.numbers[machine.rows]}
    for k, cells in zip(shown, table.values[:, shown].toarray()[machine.rows].T, strict=True):
        texts = np.array(table.levels[k])
        # The space keeps a column that is called "f" or "Label" apart from the page's own.
        columns[f"{table.names[k]} "] = texts[cells.astype(np.intp)] if len(texts) else cells
    yield from wide.rows_blocks(machine, columns)
    if len(shown) < len(data.used):
        yield Prose("caption", _("These are the first {count} columns.").format(count=len(shown)))


def subject(result: Result[Learned]) -> evaluation.Subject:
    data, machine = result.learned.data, result.learned.machine
    X, scaling = data.X[machine.rows], data.scaling_for(machine.pair)
    about_the_data = (TABLE, EXAMPLE, LEFT_OUT, HELD_OUT, SCALING, wide.PAIR)
    key: Hashable = tuple(result.settings[one] for one in about_the_data)  # type: ignore[misc]
    peer = partial(svc, machine.params, len(machine.rows))
    rows = Data(X, machine.y, machine.split, scaling)
    return evaluation.Subject(rows, key, machine.kernel, machine.params["C"], OURS, peer)


def features_in_python(data: Encoded) -> Iterator[str]:
    X = data.X
    yield "# A text column has a feature for each text in its training rows."
    yield literal("features", data.names, "list")
    if is_sparse(X):
        yield from (
            literal(name, getattr(X, name).tolist()) for name in ("data", "indices", "indptr")
        )
        yield "parts = data, indices.astype(np.int32), indptr.astype(np.int32)"
        yield f"X = scipy.sparse.csr_array(parts, {X.shape})"
    else:
        yield literal("X", X.tolist())
    if data.is_scaled and is_sparse(X):
        yield "scaler = sklearn.preprocessing.StandardScaler(with_mean=False)"
        yield "X = scaler.fit(X[split == 0]).transform(X)"
    elif data.is_scaled:
        yield "seen = X[split == 0]"
        yield "X = (X - seen.mean(0)) / np.where(np.ptp(seen, 0) > 0, seen.std(0), 1)"


def script(learned: Learned) -> str:
    votes = learned.votes() if learned.machine.title else None
    return wide_script(learned.machine, features_in_python(learned.data), votes)


_kernel, *_shape = s.kernel_settings(KERNEL)
PAGE = Experiment(
    name="all_columns",
    title=N_("All the columns"),
    summary=N_("Train on every column of a table, and still see the street."),
    place=11.5,
    group=REAL,
    shares_points=False,
    tools="none",
    # Each comes after those that `adapt` needs for it.
    settings=(
        *(TABLE, s.C, EXAMPLE, wide.PAIR, LEFT_OUT, SCALING, HELD_OUT, _kernel),
        *(one if one.name == s.GAMMA.name else one.under_more() for one in _shape),
        *(s.FAST, evaluation.FOLDS, SEARCH.under_more()),
        *(one.when(search=[True]) for one in evaluation.SETTINGS if one is not evaluation.FOLDS),
    ),
    adapt=adapt,
    fit=fit,
    view=view,
    check=lambda learned: check_machine(learned.machine),
    actions=actions,
    body=lambda result: [Columns([about(result), weights(result.learned)])],
    without_fit=picker,
    map=lambda result, asked: (
        evaluation.grid_map(subject)(result, asked) if result.settings[SEARCH] else None
    ),
    script=script,
    data_bytes=data_bytes,
    panels=(CHECK, *evaluation.panels(subject), Panel(N_("Rows"), listing)),
)
