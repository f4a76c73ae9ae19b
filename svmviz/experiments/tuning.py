"""Choosing C and γ: a run through C, beside a cross-validated map of both."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from svmviz.core import settings as s
from svmviz.core.numbers import number, percent
from svmviz.core.points import PointSet
from svmviz.core.scenes import Scene
from svmviz.core.setting_kinds import Settings
from svmviz.core.tasks import TWO_CLASSES, Task
from svmviz.experiments.experiment import DEEPER, Experiment, Panel, Result, following
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.blocks import Block, Chart, Columns, Figures, Prose
from svmviz.experiments.panels.common import CHECK, POINTS
from svmviz.locale import N_, _
from svmviz.models import budget, tuning
from svmviz.models.checks import Check
from svmviz.models.kernel import KernelModel, fit_kernel
from svmviz.models.problem import CannotFit, Problem, held_out, split
from svmviz.solvers.running.work import portion
from svmviz.stage.runs import Show, account_spec, kernel_of, pack, replay
from svmviz.stage.specs import SweepSpec
from svmviz.stage.view import GridMap


@dataclass(frozen=True)
class Sweep:
    models: list[KernelModel]  # by rising C
    chosen: KernelModel  # at the visitor's own C


def pose(points: PointSet, task: Task, settings: Settings) -> Problem:
    """Always standardised, so that one grid of C and γ suits any data."""
    return split(points, task, held_out(points.label, settings[s.HELD_OUT]), standardise=True)


def values_of_C(problem: Problem, settings: Settings) -> list[float]:
    n = len(problem.train)
    count = 19 if n <= 500 else 7 if n <= 2000 else 4
    return sorted({settings[s.C], *(float(f"{C:.1g}") for C in np.logspace(-2, 4, count))})


def fit(problem: Problem, settings: Settings) -> Sweep:
    values = values_of_C(problem, settings)
    values.remove(settings[s.C])
    with budget.share(budget.SWEEP):
        with portion(2 / 3):  # the visitor's own C comes first
            chosen = fit_kernel(problem, settings, solver="fast")
        others = budget.in_turn(lambda C: chosen.again(problem, C=C), values)
    return Sweep(sorted([chosen, *others], key=lambda model: model.C), chosen)


def check(sweep: Sweep) -> Check:
    with budget.share(budget.SWEEP_CHECK):
        return sweep.chosen.check()


def view(sweep: Sweep) -> Show:
    chosen = sweep.chosen
    if chosen.status == "diverged":
        return replay(chosen)
    models = [model for model in sweep.models if model.status != "diverged"]
    run = SweepSpec(
        kind="sweep",
        headline=_("Play runs from a tiny C to a huge one"),
        status="",
        steps=len(models) - 1,
        rest=models.index(chosen),
        account=account_spec(chosen.account),
        flat=chosen.is_flat,
        noise=chosen.noise,
        valid=chosen.is_valid,
        tolerance=chosen.tolerance,
        kernel=kernel_of(chosen),
        values=[model.C for model in models],
        coef=pack([model.coef for model in models]),
        b=pack([model.b for model in models]),
        unfinished=[step for step, model in enumerate(models) if model.status != "converged"],
        errors=[
            [100 * (1 - model.accuracy(rows)) for model in models]
            for _tested, rows in chosen.problem.parts
        ],
    )
    return replay(chosen, run)


def upgrade(scene: Scene) -> Scene:
    """A step in the run through C is a value of C."""
    if scene.step is None:
        return scene
    settings = Settings(scene.settings)
    values = values_of_C(pose(scene.points, TWO_CLASSES, settings), settings)
    C = values[min(scene.step, len(values) - 1)]
    return replace(scene, settings={**scene.settings, s.C.name: C}, step=None)


def grid_map(result: Result[Sweep], asked: bool) -> GridMap | None:
    def search() -> GridMap:
        try:
            parts = tuning.folds(result.problem)
        except CannotFit as obstacle:
            return GridMap(
                caption=str(obstacle), C=[], gamma=[], accuracy=[], unfinished=[], best={}
            )
        with budget.share(budget.MAP):
            grid = tuning.search_grid(result.learned.chosen.estimator, parts)
        message = _("Accuracy in %, over {folds} folds of {count:,} training points.")
        gammas = list(grid.gammas) if len(grid.gammas) > 1 else []
        return GridMap(
            caption=message.format(folds=len(parts), count=len(parts[0].points)),
            C=list(tuning.GRID_C),
            gamma=gammas,
            accuracy=grid.accuracy.tolist(),
            unfinished=(grid.unfinished > 0).tolist(),
            best=dict(zip(("C", "gamma") if gammas else ("C",), grid.best, strict=False)),
        )

    # The map does not depend on the chosen cell, so choosing one must not compute it again.
    others = [one for one in (*s.kernel_settings(), s.HELD_OUT) if one.origin is not s.GAMMA]
    shape = [result.settings.values.get(one.name) for one in others]
    inputs = (result.problem.points.fingerprint, shape, _("Points"))
    if not (asked or result.knows("map", inputs) or "map" in result.answers):
        return None
    return result.remember("map", inputs, lambda: result.once("map", search))


def cross_validation(result: Result[Sweep]) -> Iterator[Block]:
    model = result.learned.chosen
    if not model.is_usable:
        yield Prose("caption", _("This needs a fitted model."))
        return
    try:
        parts = tuning.folds(model.problem)
    except CannotFit as obstacle:
        yield Prose("warning", str(obstacle))
        return
    with budget.share(budget.FOLDS):
        found = {model.name: tuning.cross_validate(model.kernel, model.C, parts, budget.MOST_STEPS)}
    with suppress(ValueError):  # which is how scikit-learn reports an overflow
        svc = model.peer().set_params(max_iter=budget.most_of_their_steps(len(parts[0].train)))
        found["scikit-learn SVC"] = tuning.their_cross_validation(svc, parts)
    message = _(
        "Over {folds} folds of {count:,} training points. Each fold is scaled on its own. The "
        "held-out points take no part."
    )
    yield Prose("caption", message.format(folds=len(parts), count=len(parts[0].points)))
    yield Figures(
        {
            name: {_("Cross-validated"): percent(score) + "*" * (not is_finished)}
            for name, (score, is_finished) in found.items()
        }
    )
    if not all(is_finished for _score, is_finished in found.values()):
        yield Prose("caption", "\\" + _("* A fit stopped short of its optimum."))


def mistakes(result: Result[Sweep]) -> Iterator[Block]:
    from svmviz.figures.scores import confusion_figure, roc_figure

    model, problem = result.learned.chosen, result.problem
    if not model.is_usable:
        yield Prose("caption", _("This needs a fitted model."))
        return
    rows, caption = problem.test, _("On the {count:,} held-out points, at C = {C}.")
    if len(set(problem.y[rows])) < 2:
        rows = problem.train
        caption = _(
            "On the {count:,} training points, at C = {C}. That flatters the model: add points, "
            "or hold more out, so that both classes are tested."
        )
    yield Prose("caption", caption.format(count=len(rows), C=number(model.C)))
    names, f = problem.task.names(problem.points), model.f[rows]
    matrix = Chart(
        confusion_figure(problem.points.label[rows], 1 * (f > 0), names), _("Confusion matrix")
    )
    yield Columns([[matrix], [Chart(roc_figure(problem.y[rows], f), _("ROC curve"))]])


PAGE = Experiment(
    name="tuning",
    title=N_("Tuning"),
    summary=N_("Choose C and γ by how well the model does on points that it has not seen."),
    place=8,
    group=DEEPER,
    # This seed has no far point to squeeze the rest, and its test error falls and rises evenly.
    example={"shape": "moons", "noise": 0.6, "size": 150, "seed": 683},
    settings=(s.C, *s.kernel_settings(), s.HELD_OUT),
    pose=pose,
    fit=fit,
    view=view,
    check=check,
    follow=following(
        "classes",
        "smo",
        fixed={s.STANDARDISE.name: "on"},
        aliases={s.TEST_SHARE.name: s.HELD_OUT.name},
    ),
    map=grid_map,
    upgrade=upgrade,
    panels=(
        CHECK,
        Panel(N_("Cross-validation"), cross_validation),
        Panel(N_("Confusion matrix and ROC"), mistakes),
        POINTS,
        maths.maths_panel(maths.SLACK, maths.CROSS_VALIDATION, losses=False),
    ),
)
