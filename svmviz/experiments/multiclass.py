"""Many classes: one against one, and one against the rest."""

from collections.abc import Mapping
from dataclasses import replace

from svmviz.core import limits
from svmviz.core import settings as s
from svmviz.core.points import PointSet, Value
from svmviz.core.scenes import Scene
from svmviz.core.setting_kinds import Choice, Count, Settings
from svmviz.core.tasks import MANY_CLASSES
from svmviz.experiments.experiment import BEYOND, Experiment, following
from svmviz.experiments.panels import maths
from svmviz.experiments.panels.common import CHECK, TYPE_POINTS
from svmviz.locale import N_, _
from svmviz.models.model import on_cramped_points
from svmviz.models.problem import Problem
from svmviz.models.team import Duel, Team, duel_name, duels, fit_team
from svmviz.stage.runs import Show, account_spec, kernel_of, smo_run, still_run
from svmviz.stage.specs import VotesSpec


def code(duel: Duel) -> int:
    """Two digits, for the positive class and the negative one, from 1. The rest is 0."""
    return 10 * (duel[1] + 1) + duel[0] + 1


def machines(points: PointSet, earlier: Mapping[str, Value]) -> dict[int, str]:
    wanted = duels(points, str(earlier[STRATEGY.name]))
    return {0: _("All the machines")} | {code(duel): duel_name(points, duel) for duel in wanted}


STRATEGY = Choice(
    name="strategy",
    label=N_("One against"),
    default="one",
    options={"one": N_("One"), "rest": N_("The rest")},
    implies={"one": {"duel": 0}, "rest": {"duel": 0}},
)
DUEL = Count(name="duel", label=N_("Show"), default=0, low=0, high=66, naming=machines)
# Scenes of the first release name a machine by its place in the list.
MACHINE = Count(
    name="machine", default=0, low=0, high=limits.STAGE_CLASSES**2, section="none", refits=False
)


def upgrade(scene: Scene) -> Scene:
    settings = Settings(scene.settings)
    listed = dict(enumerate(duels(scene.points, settings[STRATEGY]), 1))
    if settings[MACHINE] not in listed:
        return scene
    named = {DUEL.name: code(listed[settings[MACHINE]]), MACHINE.name: 0}
    return replace(scene, settings={**scene.settings, **named})


def fit(problem: Problem, settings: Settings) -> Team:
    wanted = duels(problem.points, settings[STRATEGY])
    watched = {code(duel): duel for duel in wanted}.get(settings[DUEL])
    return fit_team(problem, settings, wanted, watched)


def view(team: Team) -> Show:
    worst = team.worst
    trouble = None if worst.status == "converged" else worst.advice()
    if worst.status == "diverged":
        return Show((), worst.status, trouble)
    if team.watched:
        one = team.machines[team.watched]
        run = smo_run(one, one.title)
        run["classes"] = team.watched
        return Show((run,), one.status, one.advice())
    votes = VotesSpec(
        kind="votes",
        headline=_("One against the rest") if team.against_rest else _("One against one"),
        status=worst.status,
        steps=0,
        account=account_spec(team.account),
        machines=[
            {**still_run(one, kernel=kernel_of(one)), "classes": duel}
            for duel, one in team.machines.items()
        ],
    )
    advice = trouble or on_cramped_points(team.problem, team.machines.values())
    return Show((votes,), worst.status, advice)


PAGE = Experiment(
    name="multiclass",
    title=N_("Many classes"),
    summary=N_("Two-class machines team up to tell many classes apart."),
    place=9,
    group=BEYOND,
    task=MANY_CLASSES,
    example={"shape": "clusters"},
    settings=(
        *(s.C, STRATEGY, DUEL, MACHINE),
        *s.kernel_settings(replace(s.KERNEL, default="linear")),
        *(s.FAST, *s.PREPARATION),
    ),
    fit=fit,
    view=view,
    as_one=Team.as_one,
    check=Team.check,
    follow=following("classes", "votes"),
    upgrade=upgrade,
    panels=(
        CHECK,
        TYPE_POINTS,
        maths.maths_panel(maths.ONE_AGAINST_ONE, maths.ONE_AGAINST_REST, losses=False),
    ),
)
