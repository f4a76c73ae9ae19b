"""The settings that several pages share. One that a single page uses is declared in its file."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from svmviz.core.points import TESTING, VALIDATION, PointSet, Value
from svmviz.core.setting_kinds import Choice, Count, Number, Setting, Text, Toggle, Widget
from svmviz.locale import N_
from svmviz.solvers.kernels import KERNELS


@dataclass(frozen=True, kw_only=True, eq=False)
class Share(Number):
    """It has no say, and so no control, once the data brings its own split."""

    def offered(self, points: PointSet, earlier: Mapping[str, Value]) -> Self:
        return self.when(**{self.name: ()}) if points.supplies(VALIDATION, TESTING) else self


@dataclass(frozen=True, kw_only=True, eq=False)
class Folds(Count):
    """Likewise, once it brings a validation set."""

    def offered(self, points: PointSet, earlier: Mapping[str, Value]) -> Self:
        return self.when(**{self.name: ()}) if points.supplies(VALIDATION) else self


@dataclass(frozen=True, kw_only=True, eq=False)
class Wide(Number):
    """More can be typed than its slider reaches."""

    slides: tuple[float, float]

    def widget(self) -> tuple[Widget, dict[str, Any]]:
        widget, details = Number.widget(replace(self, low=self.slides[0], high=self.slides[1]))
        return widget, details | {"limits": (self.low, self.high)}


STANDARDISE = Choice(
    name="standardise",
    label=N_("Standardise"),
    default="auto",
    options={"auto": N_("Auto"), "on": N_("On"), "off": N_("Off")},
    help=N_(
        "Shift and scale each feature to mean 0 and variance 1. Auto does so for loaded data "
        "whose ranges differ widely, or are very large or very small."
    ),
    section="data",
    lasts="points",
)
# Where standardising is the rule. Earlier scenes of Tuning hold a "standardise" that it ignored.
SCALING = replace(
    STANDARDISE,
    name="scaling",
    default="on",
    options={"on": N_("On"), "off": N_("Off")},
    help=N_("Shift and scale each feature to mean 0 and variance 1, going by the training points."),
    lasts="always",
)
TEST_SHARE = Share(
    name="test_share",
    label=N_("Share held out for testing"),
    default=0.0,
    low=0.0,
    high=0.5,
    step=0.05,
    help=N_("Held-out points are drawn hollow. The solver never sees them."),
    section="data",
)
PREPARATION: tuple[Setting[Any], ...] = (STANDARDISE, TEST_SHARE)
HELD_OUT = replace(TEST_SHARE, name="held_out", default=0.25, help="")  # where testing is the point
OVERLAY = Toggle(
    name="overlay",
    label=N_("Show scikit-learn's boundary"),
    default=False,
    section="more",
    refits=False,
)
SOLVER_SEED = Count(name="solver_seed", label=N_("Solver's seed"), default=0, low=0, high=9999)

C = Number(
    name="C",
    label="C",
    plain_label=N_("Price of a mistake"),
    default=1.0,
    low=1e-3,
    high=1e5,
    help=N_("The price of slack. A small C buys a wide margin, and a large C few violations."),
)
BALANCED = Toggle(
    name="balanced",
    label=N_("Balance the classes"),
    default=False,
    help=N_("Weigh each class by n/(2·its size), so that both count alike."),
    section="more",
)
WEIGHT = Number(
    name="weight",
    label=N_("Weight of +1"),
    default=1.0,
    low=0.01,
    high=100.0,
    help=N_("Slack costs this many times C for a positive point."),
    section="more",
).when(balanced=[False])
HARD_MARGIN = Toggle(name="hard_margin", label=N_("Hard margin (C = ∞)"), default=False)
FAST = Toggle(
    name="fast",
    label=N_("Skip to the optimum"),
    default=False,
    help=N_("Use the fast solver. It finds the same optimum but records no steps."),
    section="more",
)

KERNEL = Choice(
    name="kernel",
    label=N_("Kernel"),
    default="rbf",
    options={name: kernel.title for name, kernel in KERNELS.items()}
    | {"formula": N_("Your own kernel"), "features": N_("Your own feature map φ")},
    implies={"sigmoid": {"coef0": 0.0}, "poly": {"coef0": 1.0}},
)
GAMMA = Wide(
    name="gamma",
    label="γ",
    plain_label=N_("How sharply it may bend"),
    default=0.5,
    low=1e-6,  # courses' grids go from 2⁻¹⁵ to σ = 0.01
    high=1e5,
    slides=(1e-3, 1e3),
    help=N_("How quickly the kernel changes. A larger γ lets the boundary bend more."),
    scaled=True,
)
DEGREE = Count(name="degree", label=N_("Degree"), default=3, low=1, high=8)
COEF0 = Number(
    name="coef0",
    label="coef0",
    default=1.0,
    low=-5.0,
    high=5.0,
    step=0.25,
    help=N_("The constant added to γ·x·z."),
)
FORMULA = Text(
    name="formula",
    label="k(x, z)",
    default="(1 + dot(x, z))^2",
    longest=200,
    help=N_(
        "Use x1, x2, z1, z2, dot(x, z), dist(x, z), ^, exp, sqrt, abs, min, max, tanh, sin and cos."
    ),
)
FEATURES = replace(
    FORMULA,
    name="features",
    label="φ(x)",
    default="(x1, x2, x1*x2)",
    help=N_("List the new features, in terms of x1 and x2."),
)
KERNEL_SHAPE: tuple[Setting[Any], ...] = (GAMMA, DEGREE, COEF0)
# By kernel, and then by parameter. The follower finds them by the prefix of their names.
KERNEL_PARAMS = {
    kernel: {key: Number(name=f"{kernel}_{key}", **vars(p)) for key, p in definition.params.items()}
    for kernel, definition in KERNELS.items()
}


def kernel_settings(choice: Choice = KERNEL) -> tuple[Setting[Any], ...]:
    """The choice of kernel, and each parameter while the chosen kernel uses it."""

    def users(parameter: Setting[Any]) -> list[str]:
        return [name for name, kernel in KERNELS.items() if parameter.name in kernel.parameters]

    typed = (
        text.when(**{choice.name: [text.name]})
        for text in (FORMULA, FEATURES)
        if choice.allows(text.name)
    )
    own = (
        parameter.when(**{choice.name: [kernel]})
        for kernel in filter(choice.allows, KERNELS)
        for parameter in KERNEL_PARAMS[kernel].values()
    )
    return choice, *typed, *(p.when(**{choice.name: users(p)}) for p in KERNEL_SHAPE), *own
