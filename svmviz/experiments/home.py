"""The home page, and the first lesson: place a line by hand, and see how wide its street is."""

import math
from dataclasses import replace

import numpy as np

from svmviz.core import recipes
from svmviz.core import settings as s
from svmviz.core.changes import Go
from svmviz.core.points import PointSet
from svmviz.core.setting_kinds import Numbers, Settings, Toggle
from svmviz.core.tasks import TWO_CLASSES
from svmviz.experiments import kernel_svm, perceptron, soft_margin
from svmviz.experiments.experiment import Experiment, Page
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK
from svmviz.locale import N_, _
from svmviz.models.kernel import KernelModel, linear_optimum
from svmviz.models.problem import CannotFit, Problem
from svmviz.solvers.separability import is_separable
from svmviz.stage.runs import Show, replay, smo_run
from svmviz.stage.specs import StreetSpec
from svmviz.stage.view import Action

# Two places on the visitor's line, then half the width of their street.
LINE = Numbers(name="line", default=(), longest=5, section="none", lasts="points", refits=False)
REVEALED = Toggle(name="revealed", default=False, section="none", lasts="points", refits=False)
HULLS = Toggle(
    name="hulls", label=N_("Show the convex hulls"), default=False, section="more", refits=False
).when(hard_margin=[True])
HARD = replace(s.HARD_MARGIN, default=True, section="none")
CLOUDS = replace(
    recipes.shapes_for(TWO_CLASSES),
    options={name: recipes.SHAPE.options[name] for name in ("separable", "overlapping")},
    implies={
        "separable": {HARD.name: True, recipes.NOISE.name: 0.0},
        "overlapping": {HARD.name: False, recipes.NOISE.name: 0.75},
    },
)


def fit(problem: Problem, settings: Settings) -> KernelModel:
    """Where no street is empty, the cheapest takes the place of the widest."""
    if problem.points.on_a_line:
        message = _("Placing a line needs two features, and these points have one.")
        raise CannotFit("unusable", message)
    if settings[HARD] and is_separable(*problem.training):
        return replace(linear_optimum(problem, math.inf), title=_("The widest street"))
    return replace(linear_optimum(problem, settings[s.C]), title=_("The cheapest street"))


def view(best: KernelModel) -> Show:
    if best.status != "converged" or best.is_flat:
        return replay(best)
    soft = math.isfinite(best.C)
    street: StreetSpec = {
        **smo_run(best, kind="street"),
        "headline": _("Find the cheapest street") if soft else _("Find the widest street"),
        "status": "",
        "handles": opening_line(best),
        "separable": not soft or is_separable(*best.problem.training),
    }
    return replace(replay(best, street), own=True, overruled={HARD.name: not soft})


def opening_line(best: KernelModel) -> list[float]:
    """A line that separates the clouds if one can, but is turned well away from the best."""
    X, y = best.problem.training
    w = np.ravel(best.estimator.coef_)
    centre, separates = X.mean(axis=0), best.accuracy(best.problem.train) == 1
    for tilt in (0.35, -0.35, 0.2, -0.2, 0.1, -0.1, 0):
        angle = math.atan2(w[1], w[0]) + tilt
        normal = np.array([math.cos(angle), math.sin(angle)])
        low, high = (X[y < 0] @ normal).max(), (X[y > 0] @ normal).min()
        if high - low > 0.9 / np.linalg.norm(w) or not separates:
            break
    middle = centre + (0.65 * low + 0.35 * high - centre @ normal) * normal
    along = 0.3 * np.ptp(X, axis=0).max() * np.array([-normal[1], normal[0]])
    return [*(middle + along).tolist(), *(middle - along).tolist(), float(1.6 / np.linalg.norm(w))]


def onward(points: PointSet, settings: Settings) -> list[Action]:
    pages: list[Page] = [perceptron.PAGE, soft_margin.PAGE, kernel_svm.PAGE]
    return [
        Action(
            label=_("New to this? Start with the story →"),
            describes=_("Five minutes, by hand, with no formulas."),
            change=Go("start"),
            section="first",
        ),
        Action(label=_("Then watch three solvers look for it")),
        *(
            Action(
                label=f"{k} · {_(page.title)} →",
                describes=_(page.summary),
                change=Go(page.name),
            )
            for k, page in enumerate(pages, 1)
        ),
    ]


PAGE = Experiment(
    name="home",
    title=N_("Margin"),
    summary=N_(
        "Each dot is an example, of one of two kinds. A support vector machine (SVM) parts them "
        "with the widest street."
    ),
    place=1,
    is_first=True,
    example={"shape": "separable", "size": 40, "noise": 0.0, "seed": 2},
    shares_points=False,
    examples=CLOUDS,
    tools="move",
    upload="",
    settings=(s.C.when(hard_margin=[False]), HARD, LINE, REVEALED, HULLS),
    fit=fit,
    view=view,
    check=KernelModel.check,
    follow=lambda settings: {"form": "classes", "kind": "street", "fixed": {"kernel": "linear"}},
    actions=onward,
    hides=lambda settings: not settings[REVEALED],
    panels=(
        maths.maths_panel(maths.DISTANCE, maths.MARGIN, maths.PRIMAL, maths.SLACK, losses=False),
        CHECK,
    ),
)
