"""Support vector regression: the ε-tube."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from svmviz.core import settings as s
from svmviz.core.points import PointSet, Value, wants_standardising
from svmviz.core.setting_kinds import Number, Numbers, Settings, Toggle, Widget
from svmviz.core.tasks import REGRESSION
from svmviz.estimators.kernel_svr import KernelSVR
from svmviz.experiments.experiment import BEYOND, Experiment, following
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, POINTS, TYPE_POINTS, code_panel
from svmviz.locale import N_
from svmviz.models import budget
from svmviz.models.kernel import kernel_arguments
from svmviz.models.problem import Problem
from svmviz.models.studies import with_ridge
from svmviz.models.tube import TubeModel
from svmviz.solvers.running.work import portion
from svmviz.stage.runs import replay_smo
from svmviz.stage.view import TargetUnits

# What the visitor typed or slid to, in the target's units. It prevails while the points last.
EXACT = Numbers(name="target_epsilon", default=(), longest=1, section="none", lasts="points")


@dataclass(frozen=True, kw_only=True, eq=False)
class Epsilon(Number):
    """Stored in the model's units, which suit any data. Its control works in the target's."""

    decade: int = 0  # of the target's spread

    def offered(self, points: PointSet, earlier: Mapping[str, Value]) -> Self:
        spread = points.X[:, 1].std() if len(points) and wants_standardising(points.X) else 0
        return replace(self, decade=round(math.log10(spread)) if spread > 1e-100 else 0)

    def implied(self, value: Value) -> Mapping[str, Value]:
        return {EXACT.name: ()}

    def widget(self) -> tuple[Widget, dict[str, Any]]:
        widget, details = super().widget()
        units = TargetUnits(exact=EXACT.name, unit=10.0**self.decade, ends=(self.low, self.high))
        stops = [float(f"{stop:f}e{self.decade}") for stop in details["stops"]]
        return widget, details | {"stops": stops, "inTargetUnits": units}


EPSILON = Epsilon(
    name="epsilon",
    label="ε",
    default=0.3,
    low=1e-3,
    high=100.0,
    help=N_("Half the height of the tube, in the target's units. Errors inside it cost nothing."),
)
RIDGE = Toggle(name="ridge", label=N_("Show kernel ridge"), default=False, section="more")


def fit(problem: Problem, settings: Settings) -> TubeModel:
    unit = problem.scaler.scale[1] if problem.scaler else 1
    epsilon = float(abs(settings[EXACT][0]) / unit) if settings[EXACT] else settings[EPSILON]
    with budget.for_fits(problem):
        with portion(2 / 3 if settings[RIDGE] else 1):
            arguments = kernel_arguments(settings, problem)
            model = TubeModel.fit(KernelSVR(epsilon=epsilon, **arguments), problem)
        return model.studied(with_ridge) if settings[RIDGE] else model


PAGE = Experiment(
    name="regression",
    title=N_("Regression"),
    summary=N_("Fit the flattest tube that holds most of the points."),
    place=10,
    group=BEYOND,
    task=REGRESSION,
    example={"shape": "wave", "size": 60},
    settings=(EPSILON, EXACT, s.C, *s.kernel_settings(), RIDGE, s.FAST, s.OVERLAY, *s.PREPARATION),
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
