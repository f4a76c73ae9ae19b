"""A course's own evaluation, for any page that fits a two-class SVM: settings, map and panels.

A page lists `SETTINGS` after its kernel's, passes `faults` to its `Show`, and gives `grid_map` and
`panels` a function from its result to a `Subject`.
"""

import math
import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from svmviz.core import settings as s
from svmviz.core.errors import DataError
from svmviz.core.numbers import number, percent
from svmviz.core.points import Value
from svmviz.core.setting_kinds import Choice, Number, Setting, Settings, Text
from svmviz.experiments.experiment import Panel, Result
from svmviz.experiments.panels.blocks import Block, Chart, Figures, Prose
from svmviz.locale import N_, _
from svmviz.models import budget, evaluation
from svmviz.models.evaluation import Data, Grid, Trial
from svmviz.models.problem import CannotFit
from svmviz.models.typed_grid import Entry, read_values, tidied
from svmviz.solvers.kernels import KERNELS, Kernel
from svmviz.stage.view import GridMap

WITH_GAMMA = [name for name, kernel in KERNELS.items() if "gamma" in kernel.parameters]
C_NAMES = {"c": "C", "cost": "C"}
WIDTH_NAMES = {"gamma": "γ", "γ": "γ", "sigma": "σ", "σ": "σ"}
GRID_C = Text(
    name="grid_C",
    label=N_("Values of C to try"),
    default="0.01, 0.1, 1, 10, 100, 1000, 10000",
    longest=200,
    help=N_("A list such as 0.1, 1, 10, or powers such as 2^-5, 2^-3, ..., 2^15."),
    section="more",
)
GRID_WIDTH = Choice(
    name="grid_width",
    label=N_("The kernel's width is given as"),
    default="gamma",
    options={"gamma": "γ", "sigma": "σ"},
    help=N_("Some courses write the RBF kernel with σ, where γ = 1/(2σ²)."),
    section="more",
).when(kernel=["rbf"])
GRID_GAMMA = replace(
    GRID_C,
    name="grid_gamma",
    label=N_("Values of γ or σ to try"),
    default="0.01, 0.05, 0.2, 0.5, 2, 5, 20, 100",
    help="",
).when(kernel=WITH_GAMMA)
FOLDS = s.Folds(
    name="folds", label=N_("Folds"), default=evaluation.FOLDS, low=2, high=20, section="more"
)
SETTINGS: tuple[Setting[Any], ...] = (GRID_C, GRID_WIDTH, GRID_GAMMA, FOLDS)


@dataclass(frozen=True)
class Subject:
    """The model on show, and the rows that it came from."""

    data: Data
    key: Hashable  # differs whenever `data` does
    kernel: Kernel
    C: float
    name: str
    peer: Callable[[], Any]  # scikit-learn's, unfitted
    is_usable: bool = True
    glances: bool = False  # its map opens unasked, so the usual one must be quick


SubjectOf = Callable[[Result[Any]], Subject]


@dataclass(frozen=True)
class Axis:
    name: str
    values: tuple[float, ...]  # of C or γ, even where σ was typed
    labels: list[str]


def _sigma(gamma: float) -> float:
    return math.sqrt(0.5 / gamma)


def _ends(name: str, setting: Number) -> tuple[float, float]:
    low, high = setting.low, setting.high
    return (_sigma(high), _sigma(low)) if name == "σ" else (low, high)


def widths_around(gamma: float, settings: Settings) -> str:
    """A list of powers of ten, for a table whose usual γ this is."""
    name = WIDTH_NAMES[settings[GRID_WIDTH]] if settings[s.KERNEL] == "rbf" else "γ"
    middle, steps = (_sigma(gamma), range(-1, 2)) if name == "σ" else (gamma, range(-2, 2))
    (low, high), power = _ends(name, s.GAMMA), round(math.log10(middle))
    values = (float(f"1e{power + step}") for step in steps)
    return ", ".join(number(value) for value in values if low <= value <= high)


def _axis(name: str, entries: list[Entry], setting: Number) -> Axis:
    low, high = _ends(name, setting)
    for entry in entries:
        if not low <= entry.value <= high:
            message = _("{name} takes values from {low} to {high}, and {value} is outside them.")
            ends = {"low": number(low), "high": number(high)}
            raise DataError(message.format(name=name, value=entry.label, **ends))
    values = (tidied(0.5 / one.value**2) if name == "σ" else one.value for one in entries)
    return Axis(name, tuple(values), [one.label for one in entries])


def _read(text: str, names: Mapping[str, str], usual: str) -> tuple[str, list[Entry]]:
    """A pasted list may say what it is of. A name is never guessed at: sigma2 is not σ."""
    name, entries = read_values(text)
    if name and name not in names:
        message = _(
            "This list takes values of {names}, not of “{name}”. Convert them if need be, and "
            "remove the name."
        )
        typed = re.search(re.escape(name), text, re.IGNORECASE)
        known = " / ".join(dict.fromkeys(names.values()))
        raise DataError(message.format(names=known, name=(typed[0] if typed else name)[:20]))
    return names.get(name, usual), entries


def _C_axis(settings: Settings) -> Axis:
    return _axis(*_read(settings[GRID_C], C_NAMES, "C"), s.C)


def _gamma_axis(settings: Settings) -> Axis | None:
    if settings[s.KERNEL] not in WITH_GAMMA:
        return None
    name, entries = _read(settings[GRID_GAMMA], WIDTH_NAMES, WIDTH_NAMES[settings[GRID_WIDTH]])
    if name == "σ" and settings[s.KERNEL] != "rbf":
        raise DataError(_("σ is for the RBF kernel. Give values of γ for this one."))
    return _axis(name, entries, s.GAMMA)


def faults(settings: Settings) -> dict[str, str]:
    """What is wrong with the typed grid, to show at each control."""
    found = {}
    for setting, read in ((GRID_C, _C_axis), (GRID_GAMMA, _gamma_axis)):
        try:
            read(settings)
        except DataError as error:
            found[setting.name] = str(error)
    return found


def _trial(subject: Subject, settings: Settings) -> Trial:
    """A course's own grid is followed to the letter."""
    is_usual = subject.glances and all(settings[one] == one.default for one in SETTINGS)
    return evaluation.trial_of(subject.data, settings[FOLDS], glance=is_usual)


def _scored_on(trial: Trial) -> str:
    """Ends a sentence."""
    rows = _("{count:,} training points")
    if trial.used < trial.available:
        rows = _("a sample of {count:,} of the {all:,} training points")
    rows = rows.format(count=trial.used, all=trial.available)
    if trial.validates:
        message = _("on the {count:,} validation points, after fitting {rows}")
        return message.format(count=len(trial.folds[0].scored), rows=rows)
    return _("over {folds} folds of {rows}").format(folds=len(trial.folds), rows=rows)


def grid_map(subject_of: SubjectOf) -> Callable[[Result[Any], bool], GridMap | None]:
    """For `Experiment.map`. Asking again for a map that is not complete goes on with it."""

    def map_of(result: Result[Any], asked: bool) -> GridMap | None:
        subject, settings = subject_of(result), result.settings
        try:
            across, up = _C_axis(settings), _gamma_axis(settings)
            trial = _trial(subject, settings)
        except (CannotFit, DataError) as obstacle:
            return GridMap(
                caption=str(obstacle), C=[], gamma=[], accuracy=[], unfinished=[], best={}
            )

        def further(grid: Grid) -> Grid:
            def work() -> Grid:
                with budget.share(budget.MAP):
                    return evaluation.search(grid, subject.kernel, trial)

            return result.once(f"map{len(grid.scores) or ''}", work)

        # The map does not depend on the chosen cell, so choosing one must not compute it again.
        others = [one for one in (*s.kernel_settings(), *SETTINGS) if one.origin is not s.GAMMA]
        inputs = (subject.key, [settings.values.get(one.name) for one in others])
        is_known = result.knows("map", inputs)
        if not (asked or is_known or "map" in result.answers):
            return None
        empty = Grid(across.values, up.values if up else (subject.kernel.gamma,))
        grid = result.remember("map", inputs, lambda: further(empty))
        if asked and is_known and not grid.is_complete:
            grid = further(grid)
            result.memos["map"] = inputs, grid
        return _drawn(grid, trial, across, up)

    return map_of


def _drawn(grid: Grid, trial: Trial, across: Axis, up: Axis | None) -> GridMap:
    height, winners = len(grid.gammas), grid.winners
    scores = [*grid.scores, *[None] * (len(grid.cells) - len(grid.scores))]
    rows = [scores[row::height] for row in range(height)]
    caption = [_("Accuracy in %, {how}.").format(how=_scored_on(trial))]
    if not grid.is_complete:
        caption += [
            _("Tried so far: {done} of {all}.").format(done=len(grid.scores), all=len(scores))
        ]
    elif not trial.is_glance:
        message = _("The best scores {score}.")
        if len(winners) > 1:
            message = _("{count} tie at {score}, and the first that was tried is taken.")
        top = percent(grid.scores[winners[0]].unseen)
        caption += [message.format(count=len(winners), score=top)]
    if max(one.unseen for one in grid.scores) > grid.scores[winners[0]].unseen:
        caption += [_("A cell with a * cannot be the best.")]
    best: dict[str, Value] = dict(zip(("C", "gamma") if up else ("C",), grid.best, strict=False))
    return GridMap(
        caption=" ".join(caption),
        C=list(grid.C),
        gamma=list(up.values) if up else [],
        accuracy=[[one.unseen if one else None for one in row] for row in rows],
        unfinished=[[bool(one and not one.is_finished) for one in row] for row in rows],
        best=best,
        across=across.labels,
        up=up.labels if up else [],
        width=up.name if up else "",
    )


def cross_validation(subject: Subject, settings: Settings) -> Iterator[Block]:
    trial = _trial(subject, settings)
    is_too_dear = False
    with budget.share(budget.PANEL):
        ours = evaluation.score(subject.kernel, subject.C, trial.folds)
        found = {subject.name: ours}
        with suppress(ValueError):  # which is how scikit-learn reports an overflow
            theirs = evaluation.their_score(subject.peer(), subject.kernel, trial.folds, ours)
            found |= {"scikit-learn SVC": theirs} if theirs else {}
            is_too_dear = not theirs
    caption = [_("Accuracy {how}.").format(how=_scored_on(trial))]
    if trial.validates:
        caption += [_("Your validation set takes the place of folds.")]
    else:
        caption += [_("Each fold is scaled on its own.")] * bool(subject.data.scaling)
        caption += [_("The held-out points take no part.")] * bool(subject.data.split.any())
    if trial.is_glance and trial.used < trial.available:
        message = _("With your own grid or number of folds, under More, it uses up to {most:,}.")
        caption.insert(1, message.format(most=evaluation.MOST_ROWS))
    yield Prose("caption", " ".join(caption))
    heading = _("Validation accuracy") if trial.validates else _("Cross-validated")
    yield Figures(
        {
            name: {heading: percent(one.unseen) + "*" * (not one.is_finished)}
            for name, one in found.items()
        }
    )
    if not all(one.is_finished for one in found.values()):
        yield Prose("caption", "\\" + _("* A fit stopped short of its optimum."))
    if is_too_dear:
        message = _(
            "scikit-learn's SVC is left out: its fits would exceed the page's budget of work."
        )
        yield Prose("caption", message)


def learning_curve(subject: Subject, settings: Settings) -> Iterator[Block]:
    from svmviz.figures.learning import learning_figure

    trial = evaluation.trial_of(subject.data, settings[FOLDS], most=len(subject.data.y))
    with budget.share(budget.PANEL):
        curve = evaluation.learning_curve(subject.kernel, subject.C, trial)
    unseen = _("validation error %") if trial.validates else _("cross-validated error %")
    message = _(
        "The model at C = {C}, fitted to more and more points. The last size is scored {how}."
    )
    caption = [message.format(C=number(subject.C), how=_scored_on(trial))]
    if (done := len(curve.scores)) < len(curve.sizes):
        message = _(
            "The model at C = {C}, fitted to more and more points. The page's budget of work "
            "ran out at {size:,} of {all:,}."
        )
        caption = [
            message.format(C=number(subject.C), size=curve.sizes[done - 1], all=curve.sizes[-1])
        ]
        caption += [_("With fewer folds, under More, each size costs less.")] * (
            len(trial.folds) > 2
        )
    if not all(one.is_finished for one in curve.scores):
        caption += [_("A cross marks a fit that stopped short of its optimum.")]
    yield Prose("caption", " ".join(caption))
    yield Chart(learning_figure(curve, unseen), _("Learning curve"))


def panels(subject_of: SubjectOf) -> tuple[Panel, Panel]:
    def panel(title: str, blocks: Callable[[Subject, Settings], Iterator[Block]]) -> Panel:
        def guarded(result: Result[Any]) -> list[Block]:
            subject = subject_of(result)
            if not subject.is_usable:
                return [Prose("caption", _("This needs a fitted model."))]
            try:
                return result.once(title, lambda: list(blocks(subject, result.settings)))
            except CannotFit as obstacle:
                return [Prose("warning", str(obstacle))]

        return Panel(title, guarded)

    return (
        panel(N_("Cross-validation"), cross_validation),
        panel(N_("Learning curve"), learning_curve),
    )
