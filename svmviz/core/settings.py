"""Every setting of a model or a page, declared once. Those of the data are in `recipes`."""

from dataclasses import replace

from svmviz.core import limits
from svmviz.core.setting import Choice, Count, Number, Text, Toggle
from svmviz.locale import N_

STANDARDISE = Choice(
    name="standardise",
    label=N_("Standardise"),
    default="auto",
    options={"auto": N_("Auto"), "on": N_("On"), "off": N_("Off")},
    help=N_(
        "Shift and scale each feature to mean 0 and variance 1. Auto does so for loaded data "
        "whose ranges differ widely, or are very large or very small."
    ),
)
TEST_SHARE = Number(
    name="test_share",
    label=N_("Share held out for testing"),
    default=0.0,
    low=0.0,
    high=0.5,
    step=0.05,
    help=N_("Held-out points are drawn hollow. The solver never sees them."),
)
HELD_OUT = replace(TEST_SHARE, name="held_out", default=0.25, help="")  # where testing is the point
OVERLAY = Toggle(name="overlay", label=N_("Show scikit-learn's boundary"), default=False)
SOLVER_SEED = Count(name="solver_seed", label=N_("Solver's seed"), default=0, low=0, high=9999)

RULE = Choice(
    name="rule",
    label=N_("Which mistake to fix"),
    default="worst",
    options={"worst": N_("Worst"), "cyclic": N_("In order"), "random": N_("Random")},
)
PERCEPTRON_RATE = Number(
    name="perceptron_rate",
    label=N_("Learning rate"),
    default=1.0,
    low=0.01,
    high=10.0,
    help=N_("Starting from zero, the rate only scales w and b. The lines stay the same."),
)

C = Number(
    name="C",
    label="C",
    default=1.0,
    low=1e-3,
    high=1e5,
    help=N_("The price of slack. A small C buys a wide margin, and a large C few violations."),
)
OPTIMIZER = Choice(
    name="optimizer", label=N_("Optimiser"), default="sgd", options={"sgd": "SGD", "adam": "Adam"}
)
SCHEDULE = Choice(
    name="schedule",
    label=N_("Learning rate"),
    default="auto",
    options={"auto": N_("Automatic"), "constant": N_("Constant")},
    help=N_("The automatic rate suits the data's scale and falls to zero."),
)
RATE = Number(name="rate", label=N_("Rate"), default=0.02, low=1e-4, high=100.0)
BATCH_SIZE = Count(
    name="batch_size",
    label=N_("Batch size"),
    default=32,
    low=1,
    high=128,
    stops=(1, 2, 4, 8, 16, 32, 64, 128),
)
SGD_STEPS = Count(
    name="sgd_steps",
    label=N_("Steps"),
    default=1000,
    low=10,
    high=5000,
    stops=(10, 20, 50, 100, 200, 500, 1000, 2000, 5000),
)

KERNEL = Choice(
    name="kernel",
    label=N_("Kernel"),
    default="rbf",
    options={
        "linear": N_("Linear"),
        "poly": N_("Polynomial"),
        "rbf": N_("RBF (Gaussian)"),
        "laplacian": N_("Laplacian"),
        "sigmoid": N_("Sigmoid"),
    },
)
COMPARE_KERNEL = replace(KERNEL, name="compare_kernel", label=N_("SMO's kernel"), default="linear")
GAMMA = Number(
    name="gamma",
    label="γ",
    default=0.5,
    low=1e-3,
    high=1e3,
    help=N_("How quickly the kernel changes. A larger γ lets the boundary bend more."),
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
HARD_MARGIN = Toggle(name="hard_margin", label=N_("Hard margin (C = ∞)"), default=False)
FAST = Toggle(
    name="fast",
    label=N_("Skip to the optimum"),
    default=False,
    help=N_("Use the fast solver. It finds the same optimum but records no steps."),
)
SUPPORT_ONLY = Toggle(
    name="support_only",
    label=N_("Support vectors only"),
    default=False,
    help=N_("Hide every other point, and fit again without them."),
)

EPSILON = Number(
    name="epsilon",
    label="ε",
    default=0.3,
    low=1e-3,
    high=100.0,
    help=N_("Half the height of the tube. Errors inside it cost nothing."),
)
STRATEGY = Choice(
    name="strategy",
    label=N_("One against"),
    default="one",
    options={"one": N_("One"), "rest": N_("The rest")},
)
MACHINE = Count(
    name="machine",
    label=N_("Show"),
    default=0,  # all of them together
    low=0,
    high=limits.STAGE_CLASSES * (limits.STAGE_CLASSES - 1) // 2,
)

EXPERIMENT = Choice(
    name="experiment",
    label=N_("Show"),
    default="lift",
    options={"lift": N_("The lift"), "kernels": N_("Five kernels")},
)
LIFT = Choice(
    name="lift",
    label=N_("Feature map φ"),
    default="bowl",
    options={"bowl": N_("Bowl"), "saddle": N_("Saddle"), "squares": N_("Squares")},
)
POINT_X = Count(
    name="point_x", label=N_("x is point number"), default=1, low=1, high=limits.STAGE_POINTS
)
POINT_Z = replace(POINT_X, name="point_z", label=N_("z is point number"), default=2)
COVER_POINTS = Count(name="cover_points", label=N_("Points"), default=20, low=4, high=40)
COVER_SEED = Count(name="cover_seed", label=N_("Seed"), default=0, low=0, high=9999)

DIGITS_KERNEL = replace(
    KERNEL,
    name="digits_kernel",
    options={name: KERNEL.options[name] for name in ("linear", "poly", "rbf")},
)

REVIEWS = Choice(
    name="reviews",
    label=N_("Example"),
    default="en",
    options={"en": N_("English reviews"), "zh": N_("Chinese reviews")},
)
SENTENCES = Text(
    name="sentences",  # the visitor's own, as lines of label, tab, sentence
    label=N_("Sentences"),
    default="",
    longest=limits.SENTENCE_CHARACTERS + limits.SENTENCES * (limits.NAME_CHARACTERS + 2),
)
TOKENS = Choice(
    name="tokens",
    label=N_("Features"),
    default="auto",
    options={"auto": N_("Auto"), "words": N_("Words"), "characters": N_("Characters")},
    help=N_(
        "Characters means single characters and pairs of them, which suits a language without "
        "spaces. Auto picks them for Chinese, Japanese and Thai."
    ),
)
TYPED = Text(name="typed", label=N_("Type a sentence"), default="", longest=300)
