"""The kernel, opened up: an explicit lift into 3-D, or the kernels side by side."""

from dataclasses import replace

import numpy as np

from svmviz.core import settings as s
from svmviz.core.setting_kinds import Choice, Settings
from svmviz.experiments.experiment import DEEPER, Experiment
from svmviz.experiments.panels import lab, maths
from svmviz.experiments.panels.common import CHECK
from svmviz.locale import N_, _
from svmviz.models import budget
from svmviz.models.checks import Check, Ruling, worst
from svmviz.models.kernel import KernelModel, fit_kernel, linear_optimum
from svmviz.models.lifts import LIFTS
from svmviz.models.problem import CannotFit, Problem
from svmviz.solvers.kernels import FIVE_KERNELS, KERNELS
from svmviz.solvers.separability import is_separable
from svmviz.stage.runs import Show, replay, smo_or_blank, smo_run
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
    if settings[MODE] == "lift" and problem.points.on_a_line:
        raise CannotFit("unusable", _(lab.NO_PLANE))
    if settings[MODE] == "lift":
        return {"": linear_optimum(replace(problem, lift=LIFTS[settings[LIFT]]), settings[s.C])}

    def fit_one(name: str) -> KernelModel:
        return replace(fit_kernel(problem, settings, kernel=name), title=_(KERNELS[name].title))

    with budget.for_fits(problem):
        # The linear and the polynomial take the most steps, so they have what the others leave.
        models = budget.in_turn(fit_one, FIVE_KERNELS[::-1])
    return {model.title: model for model in reversed(models)}


def view(models: Models) -> Show:
    """The worst outcome speaks for all."""
    model = min(
        models.values(), key=lambda one: (one.status != "diverged", one.status == "converged")
    )
    lift = model.problem.lift
    if not lift:
        runs = tuple(smo_or_blank(one, title) for title, one in models.items())
        advice = None if model.status == "converged" else model.advice()
        text = _("{model}: {advice}").format(model=model.title, advice=advice and advice.text)
        return Show(runs, model.status, advice and replace(advice, text=text))
    if not model.is_usable:
        return replay(model)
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
        separable=is_separable(*model.problem.training),
        w=np.ravel(model.estimator.coef_).tolist(),
        b=model.b,
    )
    return replay(model, smo_run(model, _("In the plane")), risen)


def check(models: Models) -> Check:
    """The worst verdict speaks for all."""
    with budget.for_check(next(iter(models.values())).problem):
        checks = budget.in_turn(KernelModel.check, models.values())
    if "" in models:
        return checks[0]
    accounts = [
        replace(account, name=f"{found.subject} ({account.name})", w=None)
        if k
        else replace(account, w=None)
        for found in checks
        for k, account in enumerate(found.accounts)
    ]
    if worst(checks).outcome == "agrees":
        return Check(_("Each kernel"), "SVC", Ruling("agrees", ""), accounts)
    others = [found.verdict for found in checks if found is not worst(checks)]
    return replace(worst(checks).noting(" ".join(others)), accounts=accounts, reference=None)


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
