"""The perceptron: one mistake at a time."""

from svmviz.core import settings as s
from svmviz.experiments.experiment import Experiment
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, POINTS, TYPE_POINTS, code_panel
from svmviz.locale import N_
from svmviz.models.perceptron import RATE, RULE, PerceptronModel, fit_perceptron
from svmviz.stage.runs import Show, perceptron_run, replay


def view(model: PerceptronModel) -> Show:
    return replay(model) if model.status == "diverged" else replay(model, perceptron_run(model))


PAGE = Experiment(
    name="perceptron",
    title=N_("Perceptron"),
    summary=N_("Fix one mistake at a time, and stop at the first line that works."),
    place=2,
    example={"shape": "separable", "noise": 0.6},
    settings=(RULE, RATE, s.SOLVER_SEED.when(rule=["random"]), s.OVERLAY, *s.PREPARATION),
    fit=fit_perceptron,
    view=view,
    check=PerceptronModel.check,
    panels=(
        CHECK,
        POINTS,
        TYPE_POINTS,
        maths.maths_panel(maths.DISTANCE, maths.PERCEPTRON_RULE, maths.MISTAKE_BOUND),
        code_panel("perceptron"),
    ),
)
