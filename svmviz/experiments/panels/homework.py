"""The numbers that homework asks for."""

from collections.abc import Iterator
from typing import Any, cast

from svmviz.experiments.experiment import Panel, Result
from svmviz.experiments.panels.blocks import Block, Columns, Figures, Prose, Sheet
from svmviz.formulas.homework.features import FeatureSpace, written
from svmviz.formulas.homework.working import work_out
from svmviz.locale import N_, _
from svmviz.models.kernel import KernelModel
from svmviz.models.model import Model
from svmviz.models.perceptron import PerceptronModel

MOST_POINTS, COPIED_UPDATES = 12, 200


def _units(model: Model) -> Iterator[Block]:
    if model.problem.scaler:
        message = _("These numbers are in standardised units, in which the solver works.")
        yield Prose("warning", message)


def _by_hand(result: Result[KernelModel]) -> Iterator[Block]:
    model = cast(KernelModel, result.model)
    (X, y), rows = model.problem.training, model.problem.train
    alpha, bounds = abs(model.coef[rows]), model.bounds[rows]
    worked = work_out(model.own or model.kernel, X, y, alpha, model.b, bounds)
    if worked is None or model.status != "converged":
        message = _(
            "With {count} training points or fewer, and a fit that converged, this shows the "
            "Gram matrix, the dual and f as numbers. Try the example “XOR on four points”."
        )
        yield Prose("caption", message.format(count=MOST_POINTS))
        return
    yield from _units(model)
    names = [str(row + 1) for row in rows]
    gram = {
        name: {other: cell.text for other, cell in zip(names, cells, strict=True)}
        for name, cells in zip(names, worked.gram, strict=True)
    }
    answer = {
        "y": {name: f"{sign:+.0f}" for name, sign in zip(names, y, strict=True)},
        "α": {name: value.text for name, value in zip(names, worked.alpha, strict=True)},
    }
    left: list[Block] = [Prose("subtitle", _("The Gram matrix")), Figures(gram, "k")]
    right: list[Block] = [Prose("subtitle", _("The dual")), Prose("latex", worked.dual_latex)]
    if worked.space:
        yield from _features(worked.space, names)
    yield Columns([left, right])
    normal = [Prose("latex", worked.space.w_latex)] if worked.space else []
    polynomial = [Prose("latex", worked.f_latex)] if worked.f_latex else []
    yield Prose("subtitle", _("The answer"))
    yield Columns(
        [[Figures(answer)], [*normal, Prose("latex", f"b = {worked.b.latex}"), *polynomial]]
    )


def _features(space: FeatureSpace, names: list[str]) -> Iterator[Block]:
    yield Prose("subtitle", _("Each point in φ-space"))
    rows = {
        name: {"x": written(x), "φ(x)": written(phi)}
        for name, x, phi in zip(names, space.points, space.mapped, strict=True)
    }
    yield Figures(rows, _("Point"))


def _updates(result: Result[PerceptronModel]) -> Iterator[Block]:
    import pandas as pd

    model = cast(PerceptronModel, result.model)
    yield from _units(model)
    table: Any = pd.DataFrame(model.updates()).round(10)
    text = table.head(COPIED_UPDATES + 1).to_csv(sep="\t", index=False, float_format="%.10g")
    hint = _(
        "To copy into a spreadsheet: up to {count} updates. The table's own menu saves them all."
    )
    copy: list[Block] = [Prose("caption", hint.format(count=COPIED_UPDATES)), Prose("code", text)]
    yield Columns([[Sheet(table.set_index(table.columns[0]), _("Every update"))], copy], (3, 2))


BY_HAND = Panel(N_("By hand"), _by_hand)
UPDATES = Panel(N_("Every update"), _updates)
