"""The kernel SVM, by sequential minimal optimisation."""

from dataclasses import replace

import numpy as np

from svmviz.core import settings as s
from svmviz.core.numbers import percent
from svmviz.core.setting import Settings, Toggle
from svmviz.experiments.experiment import Experiment
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, POINTS_AND_KKT, TYPE_POINTS, code_panel
from svmviz.locale import N_, _
from svmviz.models.kernel import KernelModel, fit_kernel
from svmviz.models.model import Advice
from svmviz.models.problem import Problem
from svmviz.stage.runs import Show, replay_smo
from svmviz.stage.view import Follow

SUPPORT_ONLY = Toggle(
    name="support_only",
    label=N_("Support vectors only"),
    default=False,
    help=N_("Fade every other point, and fit again without them. An edit brings them back."),
    lasts="edit",
)


def fit(problem: Problem, settings: Settings) -> KernelModel:
    if settings[SUPPORT_ONLY]:
        whole = fit_kernel(problem, settings, solver="fast")
        if whole.status == "converged":
            problem = problem.keeping(np.flatnonzero(whole.coef))
    return fit_kernel(problem, settings)


def view(model: KernelModel) -> Show:
    show = replay_smo(model)
    return replace(show, advice=show.advice or on_the_dropped_points(model))


def on_the_dropped_points(model: KernelModel) -> Advice | None:
    """The boundary is that of all the points if the dropped ones, at α = 0, still meet KKT."""
    problem = model.problem
    if not len(problem.hidden):
        return None
    kept, everything = len(problem.train), len(problem.train) + len(problem.hidden)
    message = _(
        "Fitted again on {kept:,} support vectors out of {everything:,} points: the same "
        "boundary, from a stored model that is {saving} smaller."
    )
    if not model.kernel.is_valid or model.slack(model)[problem.hidden].max() > 0.02:
        message = _(
            "Fitted again on {kept:,} support vectors out of {everything:,} points. The boundary "
            "may differ, because this dual has more than one answer."
        )
    saving = percent(1 - kept / everything)
    return Advice(message.format(kept=kept, everything=everything, saving=saving))


def follow(settings: Settings) -> Follow:
    return Follow(form="classes", kind="smo")


PAGE = Experiment(
    name="kernel_svm",
    title=N_("Kernel SVM"),
    summary=N_("Bend the boundary with a kernel. SMO finds the optimum, two points at a time."),
    place=4,
    example={"shape": "moons"},
    settings=(
        s.C.when(hard_margin=[False]),
        *s.kernel_settings(),
        *(s.HARD_MARGIN, SUPPORT_ONLY, s.FAST, s.OVERLAY, *s.PREPARATION),
    ),
    fit=fit,
    view=view,
    check=KernelModel.check,
    follow=follow,
    panels=(
        CHECK,
        POINTS_AND_KKT,
        TYPE_POINTS,
        maths.maths_panel(
            *(maths.DISTANCE, maths.MARGIN, maths.PRIMAL, maths.SLACK, maths.LAGRANGIAN),
            *(maths.DUAL, maths.KKT, maths.KERNEL_TRICK, maths.SMO_STEP),
        ),
        code_panel("smo", "kernels"),
    ),
)
