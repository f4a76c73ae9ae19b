"""Short ways to a session, and to what it has learned."""

from svmviz.core.recipes import generate
from svmviz.core.scenes import Scene
from svmviz.experiments.catalogue import EXPERIMENTS
from svmviz.session import Session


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
