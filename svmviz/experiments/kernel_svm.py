"""The kernel SVM, by sequential minimal optimisation."""

from dataclasses import replace
from typing import cast

import numpy as np

from svmviz.core import settings as s
from svmviz.core.changes import Go
from svmviz.core.limits import LARGEST_COORDINATE
from svmviz.core.numbers import percent
from svmviz.core.points import PointSet, Value
from svmviz.core.setting_kinds import Choice, Settings, Toggle
from svmviz.experiments.experiment import Experiment, following
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, POINTS_AND_KKT, TYPE_POINTS, code_panel
from svmviz.experiments.panels.homework import BY_HAND
from svmviz.experiments.tutor import TURN, ByHand
from svmviz.formulas.kernels import FeatureMap
from svmviz.locale import N_, _
from svmviz.models import budget
from svmviz.models.kernel import KernelModel, fit_kernel
from svmviz.models.model import Advice
from svmviz.models.nu import NU, fit_nu
from svmviz.models.problem import Problem
from svmviz.models.studies import with_leave_one_out, with_probabilities
from svmviz.solvers.running.work import portion
from svmviz.stage.runs import Show, replay_smo
from svmviz.stage.specs import MappedSpec, RunSpec
from svmviz.stage.view import Action, Follow

SUPPORT_ONLY = Toggle(
    name="support_only",
    label=N_("Support vectors only"),
    default=False,
    help=N_("Fade every other point, and fit again without them. An edit brings them back."),
    lasts="edit",
)


MARGIN_BY = Choice(
    name="margin_by",
    label=N_("Set the margin by"),
    default="C",
    options={"C": "C", "nu": "ν"},
    section="more",
)
PROBABILITIES = Toggle(
    name="probabilities", label=N_("Probabilities"), default=False, section="more"
)
LEAVE_ONE_OUT = Toggle(
    name="leave_one_out", label=N_("Leave one out"), default=False, section="more"
)
SOFT: dict[str, list[Value]] = {"margin_by": ["C"], "hard_margin": [False]}


def fit(problem: Problem, settings: Settings) -> KernelModel:
    """The studies have what the fit leaves. A student's turn runs SMO again, so it keeps half."""
    with budget.for_fits(problem), portion(1 / 2 if settings[TURN] else 1):
        by_C = on_the_support if settings[SUPPORT_ONLY] else fit_kernel
        model = (
            fit_nu(problem, settings) if settings[MARGIN_BY] == "nu" else by_C(problem, settings)
        )
        model = model.studied(with_probabilities) if settings[PROBABILITIES] else model
        return model.studied(with_leave_one_out) if settings[LEAVE_ONE_OUT] else model


def on_the_support(problem: Problem, settings: Settings) -> KernelModel:
    with portion(1 / 2):
        whole = fit_kernel(problem, settings, solver="fast")
    if whole.status == "converged":
        return fit_kernel(problem.keeping(np.flatnonzero(whole.coef)), settings)
    reason = _("The search for the support vectors did not finish, so every point is kept.")
    return fit_kernel(problem, settings).studied(lambda studies, _model: studies.refusing(reason))


def view(model: KernelModel) -> Show:
    show = replay_smo(model)
    runs = tuple(run for own in show.runs for run in with_its_space(own, model))
    return replace(show, runs=runs, advice=show.advice or on_the_dropped_points(model))


def with_its_space(run: RunSpec, model: KernelModel) -> list[RunSpec]:
    """A feature map into two or three dimensions is drawn there too."""
    phi, problem = model.own, model.problem
    if not (isinstance(phi, FeatureMap) and len(phi.features) in (2, 3)):
        return [run]
    if not (np.abs(phi.transform(problem.X)) <= LARGEST_COORDINATE).all():
        return [run]
    mapped = {
        **run,
        "kind": "mapped_plane" if len(phi.features) == 2 else "mapped_space",
        "title": _("In φ-space, from standardised x") if problem.scaler else _("In φ-space"),
        "axes": phi.labels,
        "features": list(phi.features),
    }
    title = _("On the line") if problem.points.on_a_line else _("In the plane")
    return [{**run, "title": title}, cast(MappedSpec, mapped)]


def on_the_dropped_points(model: KernelModel) -> Advice | None:
    """The boundary is that of all the points if the dropped ones, at α = 0, still meet KKT."""
    problem = model.problem
    if not len(problem.hidden):
        return None
    kept, everything = len(problem.train), len(problem.train) + len(problem.hidden)
    message = _(
        "Fitted again on the {kept:,} support vectors alone, out of {everything:,} points. The "
        "boundary is the same, from {saving} less data."
    )
    if not model.is_valid or model.slack(model)[problem.hidden].max() > 0.02:
        message = _(
            "Fitted again on {kept:,} support vectors out of {everything:,} points. The boundary "
            "may differ, because this dual has more than one answer."
        )
    saving = percent(1 - kept / everything)
    return Advice(message.format(kept=kept, everything=everything, saving=saving))


def follow(settings: Settings) -> Follow | None:
    return following("nu" if settings[MARGIN_BY] == "nu" else "classes", "smo")(settings)


def to_the_lift(points: PointSet, settings: Settings) -> list[Action]:
    lift = Go("kernel_lab", values={"experiment": "lift"})
    return (
        [] if points.on_a_line else [Action(label=_("See a kernel's lift in 3-D →"), change=lift)]
    )


TUTOR = ByHand("smo", view)

PAGE = Experiment(
    name="kernel_svm",
    title=N_("Kernel SVM"),
    summary=N_("Bend the boundary with a kernel. SMO finds the optimum, two points at a time."),
    place=4,
    example={"shape": "moons"},
    settings=(
        s.C.when(**SOFT),
        NU.when(margin_by=["nu"]),
        *s.kernel_settings(),
        s.HARD_MARGIN.when(margin_by=["C"]),
        SUPPORT_ONLY.when(margin_by=["C"]),
        MARGIN_BY,
        s.WEIGHT.when(**SOFT),
        s.BALANCED.when(**SOFT),
        PROBABILITIES,
        LEAVE_ONE_OUT.when(margin_by=["C"]),
        *(s.FAST, s.OVERLAY, *s.PREPARATION),
        *TUTOR.settings(margin_by=["C"]),
    ),
    fit=fit,
    view=view,
    tutor=TUTOR,
    check=KernelModel.check,
    follow=follow,
    actions=to_the_lift,
    panels=(
        CHECK,
        POINTS_AND_KKT,
        TYPE_POINTS,
        BY_HAND,
        maths.maths_panel(
            *(maths.DISTANCE, maths.MARGIN, maths.PRIMAL, maths.SLACK, maths.LAGRANGIAN),
            *(maths.DUAL, maths.KKT, maths.KERNEL_TRICK, maths.SMO_STEP, maths.NU_BOUNDS),
        ),
        code_panel("smo", "kkt", "kernels"),
    ),
)
