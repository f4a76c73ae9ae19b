"""Choosing C and γ: a run through C, beside a cross-validated map of both."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np

from svmviz.core import settings as s
from svmviz.core.numbers import number
from svmviz.core.points import VALIDATION, PointSet, wants_standardising
from svmviz.core.scenes import Scene
from svmviz.core.setting_kinds import Settings
from svmviz.core.tasks import TWO_CLASSES, Task
from svmviz.experiments.experiment import DEEPER, Experiment, Panel, Result, following
from svmviz.experiments.panels import evaluation, maths
from svmviz.experiments.panels.blocks import Block, Chart, Columns, Prose
from svmviz.experiments.panels.common import CHECK, POINTS
from svmviz.locale import N_, _
from svmviz.models import budget
from svmviz.models.checks import Check
from svmviz.models.evaluation import Data, standardising
from svmviz.models.kernel import KernelModel, fit_kernel
from svmviz.models.model import Remedies
from svmviz.models.problem import Problem, kept_back, split
from svmviz.solvers.running.work import portion
from svmviz.stage.runs import Show, account_spec, kernel_of, pack, replay
from svmviz.stage.specs import SweepSpec

ALIASES = {s.STANDARDISE.name: s.SCALING.name, s.TEST_SHARE.name: s.HELD_OUT.name}


@dataclass(frozen=True)
class Sweep:
    models: list[KernelModel]  # by rising C
    chosen: KernelModel  # at the visitor's own C
    faults: Mapping[str, str]  # in the typed grid
    note: str  # the σ of the chosen γ, for a course that uses it


def pose(points: PointSet, task: Task, settings: Settings) -> Problem:
    """Standardised unless that is switched off, so that one grid of C and γ suits any data."""
    return split(points, task, kept_back(points, settings[s.HELD_OUT]), settings[s.SCALING] == "on")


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
    models = sorted([chosen, *others], key=lambda model: model.C)
    uses_sigma = settings[evaluation.GRID_WIDTH] == "sigma"
    note = chosen.kernel.definition.width(chosen.kernel.gamma) if uses_sigma else ""
    return Sweep(models, chosen, evaluation.faults(settings), note)


def check(sweep: Sweep) -> Check:
    with budget.share(budget.SWEEP_CHECK):
        return sweep.chosen.check()


def view(sweep: Sweep) -> Show:
    show, chosen = replace(_replayed(sweep), faults=sweep.faults, note=sweep.note), sweep.chosen
    if not show.advice:
        return show
    # Standardising was switched off on purpose, and a higher train accuracy is not the aim here.
    is_sound = chosen.status == "converged" and chosen.is_valid and not chosen.is_flat
    is_sound &= not wants_standardising(chosen.problem.points.X)  # or the plot is a thin bar
    if is_sound and any(s.STANDARDISE.name in one for one in show.advice.remedies.values()):
        return replace(show, advice=None)
    remedies: Remedies = {
        label: {ALIASES.get(name, name): value for name, value in values.items()}
        for label, values in show.advice.remedies.items()
    }
    return replace(show, advice=replace(show.advice, remedies=remedies))


def _replayed(sweep: Sweep) -> Show:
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


def subject(result: Result[Sweep]) -> evaluation.Subject:
    model, problem = result.learned.chosen, result.problem
    points, scaling = problem.points, standardising if problem.scaler else None
    data = Data(points.X, problem.y, problem.split, scaling)
    key = (points.fingerprint, problem.test.tobytes(), scaling)
    return evaluation.Subject(
        data, key, model.kernel, model.C, model.name, model.peer, model.is_usable, glances=True
    )


def mistakes(result: Result[Sweep]) -> Iterator[Block]:
    from svmviz.figures.scores import confusion_figure, roc_figure

    model, problem = result.learned.chosen, result.problem
    if not model.is_usable:
        yield Prose("caption", _("This needs a fitted model."))
        return
    (part, rows), caption = (
        problem.named_parts[-1],
        _("On the {count:,} held-out points, at C = {C}."),
    )
    if problem.points.supplies(VALIDATION):
        caption = _("On the {count:,} test points, at C = {C}.")
    if part == "validation":
        caption = _(
            "On the {count:,} validation points, at C = {C}. If you chose C on them, that "
            "flatters the model."
        )
    if part == "train" or len(set(problem.y[rows])) < 2:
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
    settings=(s.C, *s.kernel_settings(), *evaluation.SETTINGS, s.SCALING, s.HELD_OUT),
    pose=pose,
    fit=fit,
    view=view,
    check=check,
    follow=following("classes", "smo", aliases=ALIASES),
    map=evaluation.grid_map(subject),
    upgrade=upgrade,
    panels=(
        CHECK,
        *evaluation.panels(subject),
        Panel(N_("Confusion matrix and ROC"), mistakes),
        POINTS,
        maths.maths_panel(maths.SLACK, maths.CROSS_VALIDATION, losses=False),
    ),
)
