"""The panels that many pages have."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from svmviz import solvers
from svmviz.experiments.experiment import Panel, Result
from svmviz.experiments.panels.blocks import (
    Block,
    Chart,
    Columns,
    Figures,
    Finding,
    Prose,
    Sheet,
    TypedPoints,
)
from svmviz.exports.tables import model_table
from svmviz.locale import N_, _
from svmviz.models.checks import Check
from svmviz.models.kernel import KernelModel


def check_blocks(result: Result[Any]) -> Iterator[Block]:
    if result.is_hidden:
        yield Prose("caption", _("This would give the answer away. Reveal it first."))
        return
    yield from verdict_blocks(result.check())


def verdict_blocks(check: Check) -> Iterator[Block]:
    tones: dict[str, Any] = {"agrees": "good", "differs": "open"}
    yield Finding(check.verdict, tones.get(check.outcome, "plain"))
    if check.rows:
        yield Figures(check.rows)


def _points(result: Result[Any]) -> Iterator[Block]:
    model = result.model
    if not (model and model.is_usable):
        yield Prose("caption", _("This needs a fitted model."))
        return
    yield Sheet(model_table(model), _("Every point under the final model"), True)
    hint = _("{model}, at its last step. Click a heading to sort, or tick a row to mark its point.")
    yield Prose("caption", hint.format(model=model.subject))


def _points_and_kkt(result: Result[KernelModel]) -> Iterator[Block]:
    from svmviz.figures.margins import kkt_figure

    model: Any = result.model
    description = _("Each point's α against its y·f, in the three KKT cases")
    chart = [Chart(kkt_figure(model), description)] if model and model.is_usable else []
    yield Columns([_points(result), chart], (3, 2))


def code_panel(*modules: str) -> Panel:
    """The solver's real source."""

    def blocks(result: Result[Any]) -> Iterator[Block]:
        for module in modules:
            path = Path(solvers.__file__).with_name(f"{module}.py")
            message = _("This is the code that runs: {file}")
            yield Prose("caption", message.format(file=f"`svmviz/solvers/{module}.py`"))
            yield Prose("code", path.read_text(encoding="utf-8"))

    return Panel(N_("The code"), blocks, needs_fit=False)


CHECK = Panel(N_("Check against scikit-learn"), check_blocks)
POINTS = Panel(N_("Points"), _points)
POINTS_AND_KKT = Panel(N_("Points"), _points_and_kkt)
TYPE_POINTS = Panel(N_("Type points"), lambda result: [TypedPoints()], needs_fit=False)
