"""Support vector regression: the ε-tube."""

from svmviz.core import settings as s
from svmviz.core.setting import Number, Settings, Toggle
from svmviz.core.tasks import REGRESSION
from svmviz.estimators.kernel_svr import KernelSVR
from svmviz.experiments.experiment import BEYOND, Experiment, following
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, POINTS, TYPE_POINTS, code_panel
from svmviz.locale import N_
from svmviz.models.kernel import kernel_arguments
from svmviz.models.problem import Problem
from svmviz.models.studies import with_ridge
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


RIDGE = Toggle(name="ridge", label=N_("Show kernel ridge"), default=False, section="more")


def fit(problem: Problem, settings: Settings) -> TubeModel:
    arguments = kernel_arguments(settings, problem, share=2)
    model = TubeModel.fit(KernelSVR(epsilon=settings[EPSILON], **arguments), problem)
    return model.studied(with_ridge) if settings[RIDGE] else model


PAGE = Experiment(
    name="regression",
    title=N_("Regression"),
    summary=N_("Fit the flattest tube that holds most of the points."),
    place=10,
    group=BEYOND,
    task=REGRESSION,
    example={"shape": "wave", "size": 60},
    settings=(EPSILON, s.C, *s.kernel_settings(), RIDGE, s.FAST, s.OVERLAY, *s.PREPARATION),
    fit=fit,
    view=lambda model: replay_smo(model, "tube", model.estimator.epsilon),
    check=TubeModel.check,
    follow=following("tube", "tube"),
    panels=(
        CHECK,
        POINTS,
        TYPE_POINTS,
        maths.maths_panel(maths.TUBE, maths.TUBE_DUAL, losses=False),
        code_panel("dual", "smo"),
    ),
)
