"""The same points under our three solvers and three of scikit-learn's models."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.tree import DecisionTreeClassifier

from svmviz.arrays import Floats
from svmviz.core import settings as s
from svmviz.core.setting_kinds import Setting, Settings, Toggle
from svmviz.estimators.kernel_svm import KernelSVM
from svmviz.experiments.experiment import Experiment, Panel, Result
from svmviz.experiments.panels import maths, seeds
from svmviz.experiments.panels.blocks import Block, Prose
from svmviz.experiments.panels.common import TYPE_POINTS, check_blocks
from svmviz.locale import N_, _
from svmviz.models import budget, perceptron, sgd
from svmviz.models.account import Account
from svmviz.models.checks import Check, Ruling
from svmviz.models.fitted import Fitted
from svmviz.models.kernel import KernelModel, kernel_arguments
from svmviz.models.model import Advice
from svmviz.models.problem import CannotFit, Problem
from svmviz.models.repeats import Repeats, can_repeat, repeat
from svmviz.solvers.running.work import portion
from svmviz.stage.runs import (
    Show,
    blank_run,
    pack,
    perceptron_run,
    sgd_run,
    smo_or_blank,
    still_run,
)
from svmviz.stage.specs import BoxesSpec

KERNEL = replace(s.KERNEL, name="compare_kernel", label=N_("SMO's kernel"), default="linear")
# What the other pages' demonstrations change must not reach this one unseen.
OWN: tuple[Setting[Any], ...] = (
    sgd.SCHEDULE,
    sgd.RATE,
    sgd.BATCH_SIZE,
    sgd.STEPS,
    s.SOLVER_SEED,
    s.FAST,
)
SVMS = ("SMO", "LinearSVC")
TWO_SVMS = Toggle(
    name="two_svms", label=N_("Only SMO and LinearSVC"), default=False, section="more"
)
MANY_SEEDS = Toggle(
    name="many_seeds",
    label=N_("Repeat over many seeds"),
    default=False,
    help=N_("One example can be luck. This draws it again and again, and tests every model."),
)
PERCEPTRON_RATE = replace(perceptron.RATE, label=N_("The perceptron's rate"))


class Tree(Fitted):
    def decide(self, X: Floats) -> Floats:
        return np.asarray(self.estimator.predict(X), np.float64)

    def leaves(self) -> list[list[float]]:
        """Each as [left, right, bottom, top, class]."""
        nodes, boxes = self.estimator.tree_, []
        pending = [(0, [-1e30, 1e30, -1e30, 1e30])]
        while pending:
            node, box = pending.pop()
            if nodes.children_left[node] < 0:
                boxes.append([*box, int(np.argmax(nodes.value[node]))])
                continue
            below, above = box.copy(), box.copy()
            axis = 2 * nodes.feature[node]
            below[axis + 1] = above[axis] = float(nodes.threshold[node])
            pending += [(nodes.children_left[node], below), (nodes.children_right[node], above)]
        return boxes


@dataclass(frozen=True)
class Lineup:
    perceptron: perceptron.PerceptronModel
    sgd: sgd.SGDModel
    smo: KernelModel | None  # None if its kernel cannot be used
    lines: dict[str, Fitted]
    tree: Tree
    faults: dict[str, str]
    two_svms: bool
    repeats: Repeats | None = None
    note: str = ""  # why there are no repeats


def fit(problem: Problem, settings: Settings) -> Lineup:
    lines = {
        "LinearSVC": sgd.their_linear_svc(problem, settings[s.C]),
        _("Logistic regression"): Fitted.attempt(LogisticRegression(C=settings[s.C]), problem),
    }
    smo, faults = None, {}
    try:
        estimator = KernelSVM(**kernel_arguments(settings, problem, choice=KERNEL))
        with budget.for_fits(problem), portion(2 / 3):  # the other five have fixed limits
            smo = replace(KernelModel.fit(estimator, problem), title="SMO")
    except CannotFit as obstacle:
        faults = obstacle.faults
    lineup = Lineup(
        perceptron.fit_perceptron(problem, settings),
        sgd.fit_sgd(problem, settings),
        smo,
        {name: line for name, line in lines.items() if line},
        Tree.fit(DecisionTreeClassifier(max_depth=5, random_state=0), problem),
        faults,
        settings[TWO_SVMS],
    )
    return repeated(lineup, problem, settings) if settings[MANY_SEEDS] else lineup


def repeated(lineup: Lineup, problem: Problem, settings: Settings) -> Lineup:
    smo = lineup.smo
    if not can_repeat(problem.points.recipe):
        note = _(
            "These points have no seed: they were drawn, edited, loaded or taken from a book. "
            "Choose an example such as Moons to repeat it."
        )
        return replace(lineup, note=note)
    if not (smo and smo.is_usable):
        return replace(lineup, note=_("Nothing is repeated until SMO can fit these points."))
    ours = {_("Perceptron"): lineup.perceptron, "SGD": lineup.sgd, "SMO": smo}
    models: dict[str, Fitted] = {**ours, **lineup.lines, _("Decision tree"): lineup.tree}
    with budget.for_fits(problem):
        repeats = repeat(models, problem, settings[s.TEST_SHARE])
    if not repeats.seeds:
        note = _(
            "The page's budget ended before one seed was done. Try fewer points, or a smaller C."
        )
        return replace(lineup, note=note)
    studies = replace(smo.studies, source=seeds.source(repeats, models))
    return replace(lineup, smo=replace(smo, studies=studies), repeats=repeats)


def view(lineup: Lineup) -> Show:
    tree = BoxesSpec(
        kind="boxes",
        title=_("Decision tree"),
        headline="scikit-learn",
        status="",
        steps=0,
        boxes=lineup.tree.leaves(),
        f=pack(lineup.tree.f),
    )
    smo = lineup.smo
    runs = (
        perceptron_run(lineup.perceptron, _("Perceptron")),
        sgd_run(lineup.sgd, "SGD", with_optimum=False),
        smo_or_blank(smo, "SMO") if smo else blank_run("SMO", _("Mend its kernel")),
        *(still_run(line, title) for title, line in lineup.lines.items()),
        tree,
    )
    status = smo.status if smo else "unusable"
    standings = seeds.standings(lineup.repeats) if lineup.repeats else None
    show = Show(
        runs, status, model=smo, note=lineup.note, faults=lineup.faults, standings=standings
    )
    if not lineup.two_svms:
        return show
    # With room beside the plots, the readout is SMO's, and so is any advice.
    advice = smo.advice() if smo else Advice(_("Mend its kernel"))
    advice = advice and replace(
        advice, text=_("{model}: {advice}").format(model="SMO", advice=advice.text)
    )
    return replace(show, runs=tuple(run for run in runs if run["title"] in SVMS), advice=advice)


def scoreboard(lineup: Lineup) -> Check:
    """The verdict is on SMO. Only the lines that minimise SGD's objective are held to it."""
    scores, ruler = ("train_accuracy", "validation_accuracy", "test_accuracy"), lineup.sgd
    ours = {_("Perceptron"): lineup.perceptron, "SGD": ruler, "SMO": lineup.smo}
    accounts = []
    for name, model in ours.items():
        if model and model.is_usable:
            account = model.account.keeping((*scores, "margin", "kernel_margin", "primal"))
            is_line = model.C and model.w is not None
            account = account.adding(excess=ruler.excess(model)) if is_line else account
            accounts.append(
                replace(account.adding(steps=model.steps, seconds=model.seconds), name=name)
            )
    for name, one in {**lineup.lines, _("Decision tree"): lineup.tree}.items():
        figures = ruler.measure(one) if name == "LinearSVC" else one.accuracies()
        standardised = one.problem.scaler is not None
        accounts.append(Account(name, figures | {"seconds": one.seconds}, None, standardised))
    if lineup.two_svms:
        told = (*scores, "primal", "excess", "margin", "kernel_margin")
        accounts = [account.keeping(told) for account in accounts if account.name in SVMS]
    lesson = _(
        "With the linear kernel, SGD and SMO minimise the same P, each to its own tolerance. The "
        "perceptron stops at any line that works. LinearSVC squares the hinge and penalises b, "
        "logistic regression lets every point pull, and the tree cuts along the axes."
    )
    unusable = Check("SMO", "SVC", Ruling("none", _("its kernel cannot be used")))
    checked = lineup.smo.check() if lineup.smo else unusable
    return replace(checked.noting(lesson), accounts=accounts, reference=None)


def figures(result: Result[Lineup]) -> Iterator[Block]:
    if result.learned.repeats:
        yield from seeds.table(result.learned.repeats)
        yield Prose("subtitle", _("The points on the plots"))
    yield from check_blocks(result)


PAGE = Experiment(
    name="compare",
    title=N_("Compare"),
    summary=N_("The same points under our three solvers, and three other models."),
    place=5,
    example={"shape": "outlier"},
    settings=(
        s.C,
        perceptron.RULE,
        *s.kernel_settings(KERNEL),
        MANY_SEEDS,
        TWO_SVMS,
        sgd.OPTIMIZER.under_more(),
        *(setting.under_more(shared=False) for setting in (*OWN, PERCEPTRON_RATE)),
        *s.PREPARATION,
    ),
    fit=fit,
    view=view,
    check=scoreboard,
    panels=(
        Panel(N_("Figures"), figures),
        TYPE_POINTS,
        maths.maths_panel(maths.PERCEPTRON_RULE, maths.SLACK, maths.SUBGRADIENT, maths.DUAL),
    ),
)
