"""Support vector regression: the ε-tube."""

from svmviz.core import settings as s
from svmviz.core.setting import Number, Settings
from svmviz.core.tasks import REGRESSION
from svmviz.estimators.kernel_svr import KernelSVR
from svmviz.experiments.experiment import BEYOND, Experiment
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, POINTS, TYPE_POINTS, code_panel
from svmviz.locale import N_
from svmviz.models import script
from svmviz.models.kernel import kernel_arguments
from svmviz.models.problem import Problem
from svmviz.models.tube import TubeModel
from svmviz.stage.runs import replay_smo

EPSILON = Number(
    name="epsilon",
    label="ε",
    default=0.3,
    low=1e-3,
    high=100.0,
    help=N_("Half the height of the tube, in the target's units. Errors inside it cost nothing."),
    in_target_units=True,
)


def fit(problem: Problem, settings: Settings) -> TubeModel:
    arguments = kernel_arguments(settings, 2 * len(problem.train))
    return TubeModel.fit(KernelSVR(epsilon=settings[EPSILON], **arguments), problem)


PAGE = Experiment(
    name="regression",
    title=N_("Regression"),
    summary=N_("Fit the flattest tube that holds most of the points."),
    place=10,
    group=BEYOND,
    task=REGRESSION,
    example={"shape": "wave", "size": 60},
    settings=(EPSILON, s.C, *s.kernel_settings(), s.FAST, s.OVERLAY, *s.PREPARATION),
    fit=fit,
    view=lambda model: replay_smo(model, "tube", model.estimator.epsilon),
    check=TubeModel.check,
    follow=lambda settings: {"form": "tube", "kind": "tube"},
    script=script.REGRESSION,
    panels=(
        CHECK,
        POINTS,
        TYPE_POINTS,
        maths.maths_panel(maths.TUBE, maths.TUBE_DUAL, losses=False),
        code_panel("dual", "smo"),
    ),
)
