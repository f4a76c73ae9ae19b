"""Short ways to a session, and to what it has learned."""

import msgspec

from svmviz.core.changes import Sent
from svmviz.core.recipes import generate
from svmviz.core.scenes import Scene
from svmviz.experiments.catalogue import EXPERIMENTS
from svmviz.session import Session, views


def scene_of(page, points=None, step=None, **settings):
    """`points` is a PointSet, a recipe, or the name of a shape."""
    experiment = EXPERIMENTS[page]
    points = experiment.example if points is None else points
    points = {"shape": points} if isinstance(points, str) else points
    points = generate(points, experiment.task) if isinstance(points, dict) else points
    return Scene(page, points, settings, step)


def visit(page, points=None, **settings):
    session = Session()
    session.open(scene_of(page, points, **settings))
    return session


def learned(page, points=None, **settings):
    return visit(page, points, **settings).result().learned


def apply(session, change):
    """A change as the stage would send it."""
    session.apply(msgspec.convert(change, Sent))


def press(session, label):
    view = views.view(session)
    offered = [*view["actions"], *(view["fit"]["notice"] or {"actions": []})["actions"]]
    apply(session, next(action for action in offered if action["label"] == label)["change"])
