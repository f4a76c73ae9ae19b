"""What each change makes of a board's state."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from svmviz.core import limits, recipes
from svmviz.core.changes import Add, Example, Set, Stroke
from svmviz.core.documents import damaged, points_from, settings_from
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet, Value
from svmviz.core.scenes import Scene
from svmviz.core.setting_kinds import Settings
from svmviz.core.tasks import Task
from svmviz.experiments.catalogue import CATALOGUE, EXPERIMENTS
from svmviz.experiments.experiment import Experiment
from svmviz.locale import _
from svmviz.session.boards import State


def opened(scene: Scene, name: str, basis: str = "") -> State:
    page = EXPERIMENTS[scene.page]
    scene = page.upgrade(scene)
    state = State(name, scene.points, name, name, step=scene.step, basis=basis)
    return _storing(page, state, scene.settings)


def scene_of(page: Experiment[Any], now: State, step: int | None) -> Scene:
    points, stored = now.points, now.stored
    own = {key.removeprefix(f"{page.name}."): value for key, value in stored.items() if "." in key}
    shown = page.shown(points, stored).values
    # Every control's value is written out, so that a new default changes no stored scene.
    controls = {s.name: shown[s.name] for s in page.settings if s.name in shown and s.label}
    known = CATALOGUE.settings.keys() - (points.recipe or {}).keys()
    values = {name: value for name, value in (stored | own | controls).items() if name in known}
    return Scene(page.name, points, values, step)


def with_values(page: Experiment[Any], now: State, change: Set) -> State:
    values = settings_from(change.values, CATALOGUE.settings)
    for setting in page.declared:
        if setting.name in values:
            values = {**setting.implied(values[setting.name]), **values}
            if values[setting.name] != now.settings.get(page.key(setting), setting.default):
                kept = {key: one for key, one in now.settings.items() if key not in setting.ends}
                now = replace(now, settings=kept)
    recipe = dict(now.points.recipe or {})
    changed = {name: value for name, value in values.items() if recipe.get(name, value) != value}
    if changed and recipes.SHAPE.name not in changed:
        # An example follows its recipe. Once drawn on, it is the visitor's, and stays.
        points = recipes.generate(recipe | changed, page.task)
        now = replace(now, points=points, version=change.id, origin=change.id)
    return _storing(page, now, values)


def generated(page: Experiment[Any], now: State, change: Example) -> State:
    """Without a recipe, the latest example again, from the next seed if it is still on show."""
    values, recipe = {**page.example, **now.stored}, dict[str, Value]()
    if change.recipe is not None:
        recipe = settings_from(change.recipe, CATALOGUE.settings)
        recipe = {**page.declared[0].implied(recipe.get("shape", "")), **recipe}
    elif now.points.recipe:
        recipe = {"seed": (Settings(values)[recipes.SEED] + 1) % (recipes.SEED.high + 1)}
    points = recipes.generate(values | recipe, page.task)
    return _storing(page, now.replacing(points, change.id), {**recipe, **(points.recipe or {})})


def cleared(task: Task, now: State, version: str) -> State:
    features = ["x"] if now.points.on_a_line else list(task.features)
    empty = points_from({"x1": [], "x2": [], "label": [], "features": features}, task)
    return replace(now, points=empty, version=version, settings=now.lasting("always"))


def stroked(task: Task, now: State, stroke: Stroke) -> State:
    return _edited(now, _stroked(now.points, stroke, task), stroke.id)


def added(task: Task, now: State, change: Add) -> State:
    old = now.points
    if old.query is not None:
        raise damaged("query")
    rows = [*zip(*old.X.T.tolist(), old.label.tolist(), strict=True), *change.points]
    names = ("x1", "x2", "label")
    new = points_from({name: [row[k] for row in rows] for k, name in enumerate(names)}, task)
    split = None if old.split is None else np.pad(old.split, (0, len(change.points)))
    points = replace(old, X=new.X, label=new.label, split=split, recipe=None)
    return _edited(now, points if change.points else old, change.id)


def _edited(now: State, points: PointSet, version: str) -> State:
    if points is now.points:
        return now
    settings = {**now.lasting("always", "points"), **(now.points.recipe or {})}
    return replace(now, points=points, version=version, settings=settings)


def _storing(page: Experiment[Any], now: State, values: Mapping[str, Value]) -> State:
    declared = {**CATALOGUE.settings, **{setting.name: setting for setting in page.declared}}
    keyed = {page.key(declared[name]): value for name, value in values.items()}
    return replace(now, settings={**now.settings, **keyed})


def _stroked(points: PointSet, stroke: Stroke, task: Task) -> PointSet:
    """If other points have come since the visitor saw a row, its place differs, so it stays."""
    X, label = points.X, points.label
    rows = [i for i, *place in stroke.rows or () if 0 <= i < len(X) and X[i].tolist() == place]
    query = np.zeros(len(points), np.intp) if points.query is None else points.query
    if stroke.to is None and rows:
        return points.rows(np.delete(np.arange(len(X)), rows))
    if stroke.to and (rows or stroke.rows is None):
        x1, x2, new_label, new_query = stroke.to
        columns = {"x1": [x1], "x2": [x2], "label": [new_label], "query": [new_query]}
        new = points_from(columns, task)
        if new_label >= len(task.names(points)):
            raise damaged("label")
        if not rows and len(points) == limits.STAGE_POINTS:
            message = _("The stage holds at most {limit} points.")
            raise DataError(message.format(limit=f"{limits.STAGE_POINTS:,}"))
        at = rows[0] if rows else len(points)
        X = np.concatenate([X[:at], new.X, X[at + 1 :]])
        label = np.concatenate([label[:at], new.label, label[at + 1 :]])
        query = np.concatenate([query[:at], [new_query], query[at + 1 :]])
        # A new point is for training, and a moved one keeps its part.
        split = None if points.split is None else np.pad(points.split, (0, len(X) - len(points)))
        kept = None if points.query is None else query
        return replace(points, X=X, label=label, query=kept, split=split, recipe=None)
    return points
