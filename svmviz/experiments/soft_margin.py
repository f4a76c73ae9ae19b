"""The soft margin, by stochastic gradient descent."""

from typing import Any

from svmviz.core import recipes
from svmviz.core import settings as s
from svmviz.core.changes import Example
from svmviz.core.points import PointSet, Value
from svmviz.core.setting_kinds import Setting, Settings, Toggle
from svmviz.core.tasks import BALANCE
from svmviz.experiments.experiment import Experiment, change_to, following
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, POINTS, TYPE_POINTS, code_panel
from svmviz.experiments.tutor import ByHand
from svmviz.locale import N_, _
from svmviz.models.sgd import BATCH_SIZE, LOSS, OPTIMIZER, RATE, SCHEDULE, STEPS, SGDModel, fit_sgd
from svmviz.stage.runs import Show, replay, sgd_run
from svmviz.stage.view import Action

LOSS_CHART = Toggle(
    name="loss_chart", label=N_("Chart the losses"), default=False, section="more", refits=False
)
OPTIMUM = following("classes", "smo", fixed={"kernel": "linear"})


def view(model: SGDModel) -> Show:
    return replay(model, sgd_run(model))  # even SGD's way to overflow is a lesson


TUTOR = ByHand("sgd", view)
SETTINGS: tuple[Setting[Any], ...] = (
    *(s.C, SCHEDULE, RATE),
    *(setting.under_more() for setting in (OPTIMIZER, BATCH_SIZE, STEPS, s.SOLVER_SEED)),
    *(LOSS, LOSS_CHART),
    *(s.WEIGHT, s.BALANCED),
    *(s.OVERLAY, *s.PREPARATION),
    *TUTOR.settings(),
)
# A demonstration sets all that it depends on: the whole recipe, and every setting of the fit.
UNEQUAL: dict[str, Value] = {"shape": "unequal"} | {
    setting.name: setting.default
    for setting in (recipes.SIZE, recipes.NOISE, recipes.SEED, BALANCE)
}
OSCILLATING: dict[str, Value] = {
    **{setting.name: setting.default for setting in SETTINGS if setting.refits},
    **{"schedule": "constant", "standardise": "off", LOSS_CHART.name: False},
}


def scales(points: PointSet, settings: Settings) -> list[Action]:
    """On the example, each cure takes the other's place, to show that it works alone."""
    start = OSCILLATING if (points.recipe or {}).get("shape") == "unequal" else {}
    actions = [
        Action(label=_("When scales differ")),
        Action(
            label=_("Watch SGD oscillate"),
            help=_("Loads an example. Undo brings your points back."),
            change=Example(UNEQUAL | OSCILLATING),
            plays=True,
        ),
        change_to(_("Cure: standardise"), **start | {"standardise": "on"}),
        change_to(_("Cure: Adam"), **start | {"optimizer": "adam"}),
    ]
    return [{**action, "section": "more"} for action in actions]


PAGE = Experiment(
    name="soft_margin",
    title=N_("Soft margin"),
    summary=N_("Trade a wide margin against violations, by stochastic gradient descent."),
    place=3,
    example={"shape": "overlapping"},
    settings=SETTINGS,
    fit=fit_sgd,
    view=view,
    tutor=TUTOR,
    check=SGDModel.check,
    follow=lambda settings: OPTIMUM(settings) if settings[LOSS] == "hinge" else None,
    actions=scales,
    panels=(
        CHECK,
        POINTS,
        TYPE_POINTS,
        maths.maths_panel(
            maths.DISTANCE, maths.MARGIN, maths.PRIMAL, maths.SLACK, maths.SUBGRADIENT
        ),
        code_panel("sgd", "losses", "step_rules"),
    ),
)
