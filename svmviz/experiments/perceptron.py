"""The perceptron: one mistake at a time."""

from dataclasses import replace

from svmviz.core import settings as s
from svmviz.core.setting_kinds import Choice, Settings
from svmviz.experiments.experiment import Experiment
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, POINTS, TYPE_POINTS, code_panel
from svmviz.experiments.panels.homework import UPDATES
from svmviz.experiments.tutor import ByHand
from svmviz.locale import N_
from svmviz.models.perceptron import (
    FIRST_POINT,
    ORIGIN,
    RATE,
    RULE,
    START,
    PerceptronModel,
    fit_dual_perceptron,
    fit_perceptron,
)
from svmviz.models.problem import Problem
from svmviz.stage.runs import Show, perceptron_run, replay

FORM = Choice(
    name="perceptron_form",
    label=N_("Form"),
    default="primal",
    options={"primal": N_("Primal"), "dual": N_("Dual")},
    section="more",
)
KERNEL = replace(
    s.KERNEL,
    name="perceptron_kernel",
    default="linear",
    options={name: s.KERNEL.options[name] for name in ("linear", "poly", "rbf")},
)


def fit(problem: Problem, settings: Settings) -> PerceptronModel:
    if settings[FORM] == "dual":
        return fit_dual_perceptron(problem, settings, settings[KERNEL])
    return fit_perceptron(problem, settings)


def view(model: PerceptronModel) -> Show:
    if model.status == "diverged":
        return replay(model)
    return replay(model, perceptron_run(model))


TUTOR = ByHand("perceptron", view)

PAGE = Experiment(
    name="perceptron",
    title=N_("Perceptron"),
    summary=N_("Fix one mistake at a time, and stop at the first line that works."),
    place=2,
    example={"shape": "separable", "noise": 0.6},
    settings=(
        RULE.when(perceptron_form=["primal"]),
        RATE,
        s.SOLVER_SEED.when(rule=["random"], perceptron_form=["primal"]),
        FORM,
        *(part.when(perceptron_form=["dual"]).under_more() for part in s.kernel_settings(KERNEL)),
        FIRST_POINT,
        ORIGIN.under_more(),
        *(part.when(perceptron_form=["primal"]).under_more() for part in START[:2]),
        START[2].when(perceptron_form=["primal"], through_origin=[False]).under_more(),
        s.OVERLAY.when(perceptron_form=["primal"]),
        *s.PREPARATION,
        *TUTOR.settings(perceptron_form=["primal"]),
    ),
    fit=fit,
    view=view,
    tutor=TUTOR,
    check=PerceptronModel.check,
    panels=(
        CHECK,
        POINTS,
        UPDATES,
        TYPE_POINTS,
        maths.maths_panel(maths.DISTANCE, maths.PERCEPTRON_RULE, maths.MISTAKE_BOUND),
        code_panel("perceptron", "kernel_perceptron"),
    ),
)
