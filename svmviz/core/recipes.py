"""Recipes: the few settings from which a point set is generated, or cut from a classic data set."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from svmviz.core import generators, limits
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet, Task, wants_standardising
from svmviz.core.setting import Choice, Count, Number, Setting, Settings
from svmviz.locale import N_, _


@dataclass(frozen=True)
class Shape:
    title: str
    task: Task
    generate: generators.Generator


@dataclass(frozen=True)
class Classic:
    title: str
    features: tuple[int, int]  # the pair that it opens with
    classes: tuple[int, int]


SHAPES = {
    "separable": Shape(N_("Separable blobs"), "two_classes", generators.separable),
    "overlapping": Shape(N_("Overlapping blobs"), "two_classes", generators.overlapping),
    "outlier": Shape(N_("One outlier"), "two_classes", generators.outlier),
    "moons": Shape(N_("Moons"), "two_classes", generators.moons),
    "circles": Shape(N_("Circles"), "two_classes", generators.circles),
    "xor": Shape(N_("XOR"), "two_classes", generators.xor),
    "spirals": Shape(N_("Spirals"), "two_classes", generators.spirals),
    "checkerboard": Shape(N_("Checkerboard"), "two_classes", generators.checkerboard),
    "unequal": Shape(N_("Unequal scales"), "two_classes", generators.unequal),
    "clusters": Shape(N_("Clusters"), "many_classes", generators.clusters),
    "pinwheel": Shape(N_("Pinwheel"), "many_classes", generators.pinwheel),
    "wave": Shape(N_("Wave"), "regression", generators.curve(lambda x: 1.3 * np.sin(1.5 * x))),
    "slope": Shape(N_("Slope"), "regression", generators.curve(lambda x: 0.55 * x + 0.2)),
    "jump": Shape(N_("Jump"), "regression", generators.curve(np.sign)),
    "graded": Shape(N_("Graded items"), "ranking", generators.graded),
}
CLASSICS = {
    "iris": Classic(N_("Iris"), (2, 3), (1, 2)),
    "wine": Classic(N_("Wine"), (0, 6), (0, 1)),
    "breast_cancer": Classic(N_("Breast cancer"), (0, 1), (1, 0)),
}
# Li Hang, Statistical Learning Methods, and James et al., An Introduction to Statistical Learning,
# as quoted in course notes; then two sets of our own. Rows are (x₁, x₂, label).
TEXTBOOK = {
    "li_hang": (N_("Li Hang, examples 2.1 and 7.1"), [(3, 3, 1), (4, 3, 1), (1, 1, 0)]),
    "li_hang_exercise": (
        N_("Li Hang, exercise 7.2"),
        [(1, 2, 1), (2, 3, 1), (3, 3, 1), (2, 1, 0), (3, 2, 0)],
    ),
    "islr": (
        N_("ISLR, chapter 9, exercise 3"),
        [(3, 4, 1), (2, 2, 1), (4, 4, 1), (1, 4, 1), (2, 1, 0), (4, 3, 0), (4, 1, 0)],
    ),
    "xor_corners": (N_("XOR on four points"), [(-1, -1, 0), (-1, 1, 1), (1, -1, 1), (1, 1, 0)]),
    "square": (N_("A square: α is not unique"), [(1, 1, 1), (-1, 1, 0), (-1, -1, 0), (1, -1, 1)]),
}

SHAPE = Choice(
    name="shape",
    label=N_("Example"),
    default="separable",
    options={name: shape.title for name, shape in SHAPES.items()}
    | {name: classic.title for name, classic in CLASSICS.items()}
    | {name: title for name, (title, _rows) in TEXTBOOK.items()},
)
SIZE = Count(
    name="size",
    label=N_("Points"),
    default=100,
    low=6,
    high=limits.STAGE_POINTS,
    stops=(6, 10, 20, 40, 60, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10_000),
)
NOISE = Number(name="noise", label=N_("Noise"), default=0.3, low=0.0, high=1.0, step=0.05)
BALANCE = Number(
    name="balance", label=N_("Share of positives"), default=0.5, low=0.05, high=0.95, step=0.05
)
SEED = Count(name="seed", label=N_("Seed"), default=0, low=0, high=9999)
CLASSES = Count(name="classes", label=N_("Classes"), default=4, low=2, high=limits.STAGE_CLASSES)
GRADES = Count(name="grades", label=N_("Grades"), default=4, low=2, high=5)
QUERIES = Count(
    name="queries",
    label=N_("Queries"),
    default=1,
    low=1,
    high=5,
    help=N_("Only items that answer the same query are compared."),
)
FEATURE_1 = Count(name="feature_1", label=N_("Across"), default=0, low=0, high=29)
FEATURE_2 = Count(name="feature_2", label=N_("Up"), default=1, low=0, high=29)
NEGATIVE = Count(name="negative", label=N_("Negative class"), default=0, low=0, high=2)
POSITIVE = Count(name="positive", label=N_("Positive class"), default=1, low=0, high=2)

_EXTRAS: dict[Task, tuple[Setting[Any], ...]] = {
    "two_classes": (BALANCE,),
    "many_classes": (CLASSES,),
    "regression": (),
    "ranking": (GRADES, QUERIES),
}


def shapes_for(task: Task) -> Choice:
    names = [name for name, shape in SHAPES.items() if shape.task == task]
    if task in ("two_classes", "many_classes"):
        names += CLASSICS
    if task == "two_classes":
        names += TEXTBOOK
    return replace(SHAPE, default=names[0], options={name: SHAPE.options[name] for name in names})


def ingredients(shape: str, task: Task) -> tuple[Setting[Any], ...]:
    """The settings that this shape depends on."""
    if shape in CLASSICS:
        return (FEATURE_1, FEATURE_2, *((NEGATIVE, POSITIVE) if task == "two_classes" else ()))
    return (SIZE, NOISE, *_EXTRAS[task], SEED) if shape in SHAPES else ()


def generate(recipe: Mapping[str, Any], task: Task) -> PointSet:
    shape = shapes_for(task).checked(recipe.get("shape"))
    needed = ingredients(shape, task)
    settings = Settings({s.name: s.checked(recipe.get(s.name, s.default)) for s in needed})
    if shape in SHAPES:
        points = _made_up(SHAPES[shape], settings)
    elif shape in CLASSICS:
        points = _cut_from_classic(shape, settings, task)
    else:
        rows = np.array(TEXTBOOK[shape][1])
        points = PointSet(rows[:, :2].astype(float), rows[:, 2])
    recipe = {"shape": shape} | settings.pick(needed)
    return replace(points, recipe=recipe, standardise=wants_standardising(points.X))


@cache
def classic(name: str) -> Any:
    from sklearn import datasets

    return getattr(datasets, f"load_{name}")()


def _made_up(shape: Shape, settings: Settings) -> PointSet:
    n, rng = settings[SIZE], np.random.RandomState(settings[SEED])
    turn = rng.permutation(n)
    query = None
    if shape.task == "two_classes":
        label = (turn < np.clip(round(n * settings[BALANCE]), 1, n - 1)).astype(np.intp)
    elif shape.task == "ranking":
        label, query = turn % settings[GRADES], turn // settings[GRADES] % settings[QUERIES]
    else:
        label = turn % (settings[CLASSES] if shape.task == "many_classes" else 1)
    # Rounding hides last-digit differences between machines, and keeps the stage's payload short.
    X = shape.generate(label, settings[NOISE], rng).round(3)
    features = ("x", "y") if shape.task == "regression" else ("x₁", "x₂")
    return PointSet(X, label, query, features)


def _cut_from_classic(name: str, settings: Settings, task: Task) -> PointSet:
    source = classic(name)
    across, up = settings[FEATURE_1], settings[FEATURE_2]
    kept = list(range(len(source.target_names)))
    if task == "two_classes":
        kept = [settings[NEGATIVE], settings[POSITIVE]]
    if max(across, up) >= source.data.shape[1] or max(kept) >= len(source.target_names):
        raise DataError(_("That data set has no such feature or class."))
    if len(set(kept)) == 1:
        raise DataError(_("Choose two different classes."))
    rows = np.isin(source.target, kept)
    return PointSet(
        X=source.data[rows][:, [across, up]],
        label=np.array([kept.index(target) for target in source.target[rows]]),
        features=(str(source.feature_names[across]), str(source.feature_names[up])),
        classes=tuple(str(source.target_names[index]) for index in kept),
    )
