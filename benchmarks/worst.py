"""The dearest scenes that a link can hold: `python -m benchmarks.worst`."""

import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.svm import SVC
from threadpoolctl import threadpool_limits

from benchmarks.measuring import print_table, timed
from svmviz.core.points import PointSet
from svmviz.core.recipes import generate
from svmviz.core.scenes import Scene
from svmviz.core.tasks import TWO_CLASSES
from svmviz.experiments.catalogue import EXPERIMENTS
from svmviz.session import Session, views

Recipe = dict[str, Any]


def noisy(shape: str, size: int, **more: Any) -> Recipe:
    return {"shape": shape, "size": size, "noise": 1.0, **more}


FEW = generate({"shape": "moons", "size": 30}, TWO_CLASSES)
ONE_POSITIVE = PointSet(FEW.X, 1 * (np.arange(30) == 7))
SINES = {"kernel": "formula", "formula": "+".join(f"sin({k}dist(x,z))" for k in range(1, 13))}
BUMPS = {"kernel": "formula", "formula": "+".join(f"exp(-{k}dist(x,z)^2)" for k in range(1, 11))}
WAVES = {"kernel": "features", "features": ",".join(f"sin({k}x{1 + k % 2})" for k in range(1, 21))}
LEFT_OUT = {"C": 100, "gamma": 5, "leave_one_out": True}
SIX_CLASSES = noisy("clusters", 10_000, classes=6)

# A page, its points or their recipe, and its settings.
SCENES: dict[str, tuple[str, Recipe | PointSet, dict[str, Any]]] = {
    "leave one out, RBF": ("kernel_svm", noisy("moons", 600), LEFT_OUT),
    "leave one out, Laplacian": (
        "kernel_svm",
        noisy("moons", 600),
        {**LEFT_OUT, "kernel": "laplacian"},
    ),
    "twelve sines": ("kernel_svm", noisy("moons", 10_000), SINES),
    "tuning, one positive": (
        "tuning",
        ONE_POSITIVE,
        {"kernel": "poly", "degree": 8, "gamma": 1000, "coef0": -5},
    ),
    "six classes, sigmoid": (
        "multiclass",
        SIX_CLASSES,
        {"kernel": "sigmoid", "strategy": "rest", "C": 1e5},
    ),
    "five kernels": ("kernel_lab", noisy("moons", 10_000), {"experiment": "kernels"}),
    "six classes, typed": ("multiclass", SIX_CLASSES, BUMPS),
    "tuning, Laplacian": ("tuning", noisy("moons", 10_000), {"kernel": "laplacian", "C": 1e5}),
    "twenty folds, typed": ("tuning", noisy("moons", 2600), {**SINES, "folds": 20}),
    "probabilities, typed": (
        "kernel_svm",
        noisy("moons", 2000),
        {**WAVES, "probabilities": True, "support_only": True},
    ),
    "ridge, typed": ("regression", noisy("wave", 2000), {**BUMPS, "ridge": True}),
    "one class, large ν": ("one_class", noisy("loop", 10_000), {"nu": 0.9}),
    "compare": ("compare", noisy("spirals", 10_000), {"C": 1e5, "sgd_steps": 5000}),
    "ranking": ("ranking", noisy("graded", 600), {"C": 100}),
}


def opened(name: str) -> Session:
    page, points, settings = SCENES[name]
    points = generate(points, EXPERIMENTS[page].task) if isinstance(points, dict) else points
    session = Session()
    session.open(Scene(page, points, settings))
    return session


def follow_up(session: Session) -> None:
    """The check, and the map and the folds where the page has them."""
    views.afterword(session)
    result = session.result()
    if result.experiment.map:
        result.experiment.map(result, True)
    for panel in result.experiment.panels:
        if panel.title == "Cross-validation":
            list(panel.blocks(result))


def seconds(job: Callable[[Session], object], session: Session) -> float:
    """Of a single run, since a session keeps its answers."""
    start = time.process_time()
    job(session)
    return time.process_time() - start


def main() -> None:
    warnings.simplefilter("ignore")
    threadpool_limits(1)  # as the server does
    moons = generate(noisy("moons", 10_000), TWO_CLASSES)
    peer, _model = timed(lambda: SVC(gamma=0.5).fit(moons.X, moons.label))

    def row(name: str) -> list[str]:
        session = opened(name)
        view, rest = seconds(views.view, session), seconds(follow_up, session)
        total = view + rest
        return [name, f"{view:.2f} s", f"{rest:.2f} s", f"{total:.2f} s", f"{total / peer:.1f}"]

    print_table(
        f"The worst scenes, beside SVC on 10,000 noisy moons ({peer:.2f} s)",
        ["Scene", "View", "Check, map and folds", "In all", "Over SVC"],
        map(row, SCENES),
    )


if __name__ == "__main__":
    main()
