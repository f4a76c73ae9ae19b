"""The kernel, opened up: an explicit lift into 3-D, or the kernels side by side."""

from dataclasses import replace

import numpy as np

from svmviz.core import settings as s
from svmviz.core.setting import Choice, Settings
from svmviz.experiments.experiment import DEEPER, Experiment
from svmviz.experiments.panels import lab, maths
from svmviz.experiments.panels.common import CHECK
from svmviz.locale import N_, _
from svmviz.models.checks import Check
from svmviz.models.kernel import KernelModel, fit_kernel, linear_optimum
from svmviz.models.lifts import LIFTS
from svmviz.models.problem import Problem
from svmviz.solvers.kernels import KERNELS
from svmviz.stage.runs import Show, replay, smo_run
from svmviz.stage.specs import LiftSpec
from svmviz.stage.view import Follow

LIFT_STEPS = 3  # the points rise, the plane appears, and its cut falls
MODE = Choice(
    name="experiment",
    label=N_("Show"),
    default="lift",
    options={"lift": N_("The lift"), "kernels": N_("Five kernels")},
)
LIFT = Choice(
    name="lift",
    label=N_("Feature map φ"),
    default="bowl",
    options={name: lift.title for name, lift in LIFTS.items()},
).when(experiment=["lift"])
Models = dict[str, KernelModel]  # by title; the lift's has none


def fit(problem: Problem, settings: Settings) -> Models:
    if settings[MODE] == "lift":
        return {"": linear_optimum(replace(problem, lift=LIFTS[settings[LIFT]]), settings[s.C])}
    kernels = [(name, kernel.title) for name, kernel in KERNELS.items()]
    return {_(title): fit_kernel(problem, settings, len(kernels), kernel=k) for k, title in kernels}


def view(models: Models) -> Show:
    """The worst outcome speaks for all. A model that overflowed has nothing to draw."""
    worst = min(
        models.values(), key=lambda one: (one.status != "diverged", one.status == "converged")
    )
    runs = [smo_run(one, title) for title, one in models.items() if one.status != "diverged"]
    lift = worst.problem.lift
    if not lift:
        return Show(
            tuple(runs), worst.status, None if worst.status == "converged" else worst.advice()
        )
    if not runs:
        return replay(worst)
    risen = LiftSpec(
        kind="lift",
        title=_("Lifted"),
        headline="φ = ({})".format(", ".join(lift.axes)),
        status="",
        steps=LIFT_STEPS,
        rest=0,
        lift=lift.name,
        axes=list(lift.axes),
        formula=lift.formula,
        w=np.ravel(worst.estimator.coef_).tolist(),
        b=worst.b,
    )
    return replay(worst, smo_run(worst, _("In the plane")), risen)


def check(models: Models) -> Check:
    """Those that disagree give their reasons."""
    checks = {title: model.check() for title, model in models.items()}
    if "" in checks:
        return checks[""]
    reasons = [f"{title}: {found.verdict}" for title, found in checks.items() if not found.agrees]
    rows = {
        f"{title}, {name}": {heading: cell for heading, cell in row.items() if heading != "w"}
        for title, found in checks.items()
        for name, row in found.rows.items()
    }
    verdict = " ".join(reasons) or _("Every kernel agrees with scikit-learn.")
    differing = ", ".join(title for title, found in checks.items() if not found.agrees)
    return Check(not reasons, verdict, rows, likeness=differing)


def follow(settings: Settings) -> Follow | None:
    lifted = Follow(form="classes", kind="lift", aliases={"kernel": LIFT.name})
    return lifted if settings[MODE] == "lift" else None


PAGE = Experiment(
    name="kernel_lab",
    title=N_("Kernel lab"),
    summary=N_("A curved boundary is a flat one in another space."),
    place=7,
    group=DEEPER,
    example={"shape": "circles"},
    settings=(
        *(MODE, LIFT, s.C),
        *(setting.when(experiment=["kernels"]) for setting in s.KERNEL_SHAPE),
        s.FAST.under_more(shared=False).when(experiment=["kernels"]),
        *s.PREPARATION,
        *lab.SETTINGS,
    ),
    fit=fit,
    view=view,
    check=check,
    follow=follow,
    panels=(
        *(CHECK, lab.ONE_NUMBER, lab.MERCER, lab.COVER),
        maths.maths_panel(maths.KERNEL_TRICK, maths.MERCER, losses=False),
    ),
)
