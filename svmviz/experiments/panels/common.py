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
from svmviz.locale import N_, _
from svmviz.models.exports import model_table
from svmviz.models.kernel import KernelModel


def check_blocks(result: Result[Any]) -> Iterator[Block]:
    check = result.check()
    yield Finding(check.verdict, check.agrees)
    if check.rows:
        yield Figures(check.rows)


def _points(result: Result[Any]) -> Iterator[Block]:
    if result.show.model:
        yield Sheet(model_table(result.show.model), _("Every point under the final model"), True)
        hint = _("For the final model. Click a heading to sort, or tick a row to mark its point.")
        yield Prose("caption", hint)


def _points_and_kkt(result: Result[KernelModel]) -> Iterator[Block]:
    from svmviz.figures.margins import kkt_figure

    description = _("Each point's α against its y·f, in the three KKT cases")
    yield Columns([_points(result), [Chart(kkt_figure(result.learned), description)]], (3, 2))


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
