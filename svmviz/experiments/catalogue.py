"""Every page, found by looking in this folder, and all that a scene may name."""

import pkgutil
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any

from svmviz import experiments
from svmviz.core import tasks
from svmviz.core.scenes import Catalogue
from svmviz.core.setting_kinds import by_name
from svmviz.decks.lessons import STORY_FILE, Lesson, read_lessons
from svmviz.experiments.experiment import Experiment, Page
from svmviz.locale import N_

_MODULES = [
    import_module(found.name)
    for found in pkgutil.iter_modules(experiments.__path__, f"{experiments.__name__}.")
    if found.name != __name__
]
EXPERIMENTS: dict[str, Experiment[Any]] = {
    page.name: page for module in _MODULES if (page := vars(module).get("PAGE"))
}
STORY = Page(
    name="start",
    title=N_("Start"),
    summary=N_("What is a support vector machine? Find out by hand, in five minutes."),
    place=0,
    shows_title=False,
)
LESSONS = Page(
    name="lessons",
    title=N_("Lessons"),
    summary=N_("Predict, try it, then see the answer."),
    place=6,
    shows_title=False,
)
AUTHOR = Page(
    name="author",
    title=N_("My deck"),
    summary=N_("Write lessons of your own. They stay in this browser until you share them."),
    place=100,
    group=N_("For teachers"),
)
JOIN = Page(
    name="join",
    title=N_("Join a room"),
    summary=N_("Answer your teacher's questions."),
    place=99,
    group=N_("In a lecture"),
)
PAGES = {
    page.name: page
    for page in sorted([*EXPERIMENTS.values(), STORY, LESSONS], key=lambda page: page.place)
}
ROUTES = PAGES | {JOIN.name: JOIN, AUTHOR.name: AUTHOR}
CATALOGUE = Catalogue(
    {name: page.task for name, page in EXPERIMENTS.items()},
    by_name([*tasks.INGREDIENTS, *(s for page in EXPERIMENTS.values() for s in page.declared)]),
    frozenset(name for name, page in EXPERIMENTS.items() if page.body),
)


@cache
def lessons() -> tuple[dict[str, Lesson], list[str]]:
    return read_lessons(CATALOGUE)


def story() -> dict[str, Lesson]:
    own = (one for one in lessons()[0].values() if one.file == STORY_FILE)
    return {one.slide.name: replace(one, name=one.slide.name) for one in own}
