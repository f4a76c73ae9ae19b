"""Recipes: the few settings from which a point set is generated, or cut from a classic data set."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from svmviz.core import generators, limits
from svmviz.core.errors import DataError
from svmviz.core.names import translated_names
from svmviz.core.points import PointSet, Value, wants_standardising
from svmviz.core.setting_kinds import Choice, Count, Number, Setting, Settings
from svmviz.core.tasks import MANY_CLASSES, ONE_CLASS, RANKING, REGRESSION, TWO_CLASSES, Task
from svmviz.locale import N_, _


@dataclass(frozen=True)
class Shape:
    title: str
    task: Task
    generate: generators.Generator
    fixed: Mapping[str, Value] = field(default_factory=dict)  # ingredients that it sets itself


class Classic(NamedTuple):
    title: str
    features: tuple[int, int]  # the pair that it opens with
    classes: tuple[int, int]


SHAPES = {
    "separable": Shape(N_("Separable blobs"), TWO_CLASSES, generators.separable),
    "overlapping": Shape(N_("Overlapping blobs"), TWO_CLASSES, generators.overlapping),
    "outlier": Shape(N_("One outlier"), TWO_CLASSES, generators.outlier),
    "moons": Shape(N_("Moons"), TWO_CLASSES, generators.moons),
    "circles": Shape(N_("Circles"), TWO_CLASSES, generators.circles),
    "xor": Shape(N_("XOR"), TWO_CLASSES, generators.xor),
    "spirals": Shape(N_("Spirals"), TWO_CLASSES, generators.spirals),
    "checkerboard": Shape(N_("Checkerboard"), TWO_CLASSES, generators.checkerboard),
    "unequal": Shape(N_("Unequal scales"), TWO_CLASSES, generators.unequal),
    "imbalanced": Shape(
        N_("One rare class"), TWO_CLASSES, generators.overlapping, {"balance": 0.1}
    ),
    "islands": Shape(N_("Two islands"), ONE_CLASS, generators.islands),
    "loop": Shape(N_("A loop"), ONE_CLASS, generators.loop),
    "clusters": Shape(N_("Clusters"), MANY_CLASSES, generators.clusters),
    "pinwheel": Shape(N_("Pinwheel"), MANY_CLASSES, generators.pinwheel),
    "wave": Shape(N_("Wave"), REGRESSION, generators.curve(lambda x: 1.3 * np.sin(1.5 * x))),
    "slope": Shape(N_("Slope"), REGRESSION, generators.curve(lambda x: 0.55 * x + 0.2)),
    "jump": Shape(N_("Jump"), REGRESSION, generators.curve(np.sign)),
    "graded": Shape(N_("Graded items"), RANKING, generators.graded),
}
CLASSICS = {
    "iris": Classic(N_("Iris"), (2, 3), (1, 2)),
    "wine": Classic(N_("Wine"), (0, 6), (0, 1)),
    "breast_cancer": Classic(N_("Breast cancer"), (0, 1), (1, 0)),
}
# Li Hang, Statistical Learning Methods, and James et al., An Introduction to Statistical Learning,
# as quoted in course notes; then three sets of our own. A row is a point, and then its label.
TEXTBOOK: dict[str, tuple[str, list[tuple[int, ...]]]] = {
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
    "on_a_line": (
        N_("One feature: five points on a line"),
        [(1, 1), (2, 1), (4, 0), (5, 0), (6, 1)],
    ),
}

SHAPE = Choice(
    name="shape",
    label=N_("Example"),
    default="separable",
    options={name: shape.title for name, shape in SHAPES.items()}
    | {name: classic.title for name, classic in CLASSICS.items()}
    | {name: title for name, (title, _rows) in TEXTBOOK.items()},
    section="none",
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
SEED = Count(name="seed", label=N_("Seed"), default=0, low=0, high=9999)


def _names(part: str) -> Callable[[PointSet, Mapping[str, Value]], Mapping[int, str]]:
    """The features or the classes of the classic data set that is chosen, if one is."""
    return lambda points, earlier: (
        dict(enumerate(translated_names([*map(str, classic(earlier["shape"])[part])])))
        if earlier["shape"] in CLASSICS
        else {}
    )


FEATURE_1 = Count(
    name="feature_1", label=N_("Across"), default=0, low=0, high=29, naming=_names("feature_names")
)
FEATURE_2 = replace(FEATURE_1, name="feature_2", label=N_("Up"), default=1)
NEGATIVE = Count(
    name="negative",
    label=N_("Negative class"),
    default=0,
    low=0,
    high=2,
    naming=_names("target_names"),
)
POSITIVE = replace(NEGATIVE, name="positive", label=N_("Positive class"), default=1)


def shapes_for(task: Task) -> Choice:
    names = [name for name, shape in SHAPES.items() if shape.task is task]
    names += [*(CLASSICS if task.classifies else ()), *(TEXTBOOK if task.signed else ())]
    opening: dict[str, Mapping[str, Value]] = {
        name: {"feature_1": across, "feature_2": up, "negative": negative, "positive": positive}
        for name, (_title, (across, up), (negative, positive)) in CLASSICS.items()
    }
    options = {name: SHAPE.options[name] for name in names}
    return replace(SHAPE, default=names[0], options=options, implies=opening)


def ingredients(task: Task) -> list[Setting[Any]]:
    """The settings that the task's examples depend on, each tied to the shapes that use it."""
    made_up: list[Setting[Any]] = [SIZE, NOISE, *task.ingredients, SEED]
    cut = [FEATURE_1, FEATURE_2, *((NEGATIVE, POSITIVE) if task.signed else ())]
    tied = [
        *(s.when(shape=[n for n in SHAPES if s.name not in SHAPES[n].fixed]) for s in made_up),
        *(s.when(shape=CLASSICS) for s in cut),
    ]
    return [replace(setting, section="recipe") for setting in tied]


def generate(recipe: Mapping[str, Any], task: Task) -> PointSet:
    shape = shapes_for(task).checked(recipe.get("shape"))
    needed = [setting for setting in ingredients(task) if shape in setting.needs["shape"]]
    settings = Settings({s.name: s.checked(recipe.get(s.name, s.default)) for s in needed})
    if shape in SHAPES:
        points = _made_up(SHAPES[shape], settings)
    elif shape in CLASSICS:
        points = _cut_from_classic(shape, settings, task)
    else:
        rows = np.array(TEXTBOOK[shape][1])
        features = task.features if rows.shape[1] > 2 else ("x",)
        points = PointSet(rows[:, :-1].astype(float), rows[:, -1], features=features)
    recipe = {"shape": shape, **settings.values}
    return replace(points, recipe=recipe, standardise=wants_standardising(points.X))


@cache
def classic(name: str) -> Any:
    from sklearn import datasets

    return getattr(datasets, f"load_{name}")()


def _made_up(shape: Shape, settings: Settings) -> PointSet:
    rng = np.random.RandomState(settings[SEED])
    label, query = shape.task.deal(
        rng.permutation(settings[SIZE]), Settings({**settings.values, **shape.fixed})
    )
    # Rounding hides last-digit differences between machines, and keeps the stage's payload short.
    X = shape.generate(label, settings[NOISE], rng).round(3)
    return PointSet(X, label, query, shape.task.features)


def _cut_from_classic(name: str, settings: Settings, task: Task) -> PointSet:
    source = classic(name)
    across, up = settings[FEATURE_1], settings[FEATURE_2]
    kept = list(range(len(source.target_names)))
    if task.signed:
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
