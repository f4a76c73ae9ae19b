"""The kernel lab's panels, each a small experiment with settings of its own."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from svmviz.core import limits
from svmviz.core import settings as s
from svmviz.core.numbers import number, vector
from svmviz.core.setting_kinds import Count, Settings
from svmviz.experiments.experiment import Panel, Result
from svmviz.experiments.panels.blocks import Block, Chart, Columns, Field, Figures, Finding, Prose
from svmviz.locale import N_, _
from svmviz.models import lab
from svmviz.models.lifts import LIFTS

NO_PLANE = N_(
    "These lifts need two features, and the points have one. To lift them, open Kernel SVM and "
    "type a feature map such as (x1, x1^2)."
)
POINT_X = Count(
    name="point_x", label=N_("x is point number"), default=1, low=1, high=limits.STAGE_POINTS
)
POINT_Z = replace(POINT_X, name="point_z", label=N_("z is point number"), default=2)
COVER_POINTS = Count(name="cover_points", label=N_("Points"), default=20, low=4, high=40)
COVER_SEED = Count(name="cover_seed", label=N_("Seed"), default=0, low=0, high=9999)
# Beside the five kernels, the Gram matrices take these from the stage's controls.
GRAM = [replace(p, name=f"gram_{p.name}").when(experiment=["lift"]) for p in s.KERNEL_SHAPE]
SETTINGS = [
    replace(setting, section="none", refits=False)
    for setting in (POINT_X, POINT_Z, COVER_POINTS, COVER_SEED, *GRAM)
]


def _one_number(result: Result[Any]) -> Iterator[Block]:
    if result.problem.points.on_a_line:
        yield Prose("caption", _(NO_PLANE))
        return
    places = result.problem.coordinates
    yield Columns([[Field(POINT_X)], [Field(POINT_Z)]], (1, 1, 2))
    chosen = [result.settings[POINT_X], result.settings[POINT_Z]]
    if max(chosen) > len(places):
        yield Prose("warning", _("The last point is number {count:,}.").format(count=len(places)))
        return
    x, z = (places[position - 1] for position in chosen)
    message = _(
        "x = {x} and z = {z}. Lifting both and multiplying gives the same number as the kernel, "
        "which never leaves the plane. Hover over a point to see its number."
    ).format(x=vector(x), z=vector(z))
    if result.problem.scaler:
        message += " " + _("The data is standardised, so x, z and φ·φ are in standardised units.")
    yield Finding(message, "plain")
    rows = {
        f"{_(lift.title)} ({', '.join(lift.axes)})": {
            "φ(x)": vector(lift(x)),
            "φ(z)": vector(lift(z)),
            "φ(x)·φ(z)": number(float(lift(x) @ lift(z)), 6),
            "k(x, z)": f"{lift.formula} = {number(lift.kernel(x, z), 6)}",
        }
        for lift in LIFTS.values()
    }
    yield Figures(rows, corner="φ")


def _mercer(result: Result[Any]) -> Iterator[Block]:
    from svmviz.figures.lab import gram_figure, spectrum_figure

    def column(gram: lab.GramMatrix) -> Iterator[Block]:
        title = _(gram.kernel.definition.title)
        yield Prose("markdown", f"**{title}**")
        yield Chart(gram_figure(gram), f"{title}: " + _("The Gram matrix"))
        yield Chart(spectrum_figure(gram), f"{title}: " + _("Its eigenvalues"))
        outcome = _("Passes") if gram.kernel.is_valid else _("Passes here, but not always")
        failure = _("Fails: λ = {value}").format(value=number(gram.eigenvalues[-1]))
        yield Finding(outcome if gram.passes else failure, "good" if gram.passes else "open")

    settings = result.settings
    if GRAM[0].name in settings.values:
        yield Columns([[Field(setting)] for setting in GRAM])
        settings = Settings({p.name.removeprefix("gram_"): settings[p] for p in GRAM})
    matrices = lab.gram_matrices(result.problem, settings)
    message = _(
        "k for every pair of {count} points, sorted by class, and below it the eigenvalues λ. "
        "Blue is positive and orange negative. Mercer's condition is that no λ is ever negative."
    )
    yield Prose("caption", message.format(count=len(matrices[0].values)))
    yield Columns([column(gram) for gram in matrices])


def _cover(result: Result[Any]) -> Iterator[Block]:
    from svmviz.figures.lab import cover_figure

    question = _(
        "Why does lifting help? Scatter n points at random in d dimensions, and toss a "
        "coin for each label. The chance that a hyperplane separates them is:"
    )
    theorem: list[Block] = [
        Prose("markdown", question),
        Prose("latex", r"\frac{1}{2^{n-1}} \sum_{k=0}^{d} \binom{n-1}{k}"),
        Prose("caption", _("It is one half at d = n/2 − 1, and certain from d = n − 1.")),
        Columns([[Field(COVER_POINTS)], [Field(COVER_SEED)]]),
    ]
    measured = lab.cover_experiment(result.settings[COVER_POINTS], result.settings[COVER_SEED])
    chart = Chart(cover_figure(measured), _("Separable labellings against the dimension"))
    yield Columns([theorem, [chart]], (2, 3))


ONE_NUMBER = Panel(N_("φ·φ is k"), _one_number)
MERCER = Panel(N_("Gram matrix and Mercer"), _mercer)
COVER = Panel(N_("Cover's theorem"), _cover, needs_fit=False)
