"""The pages: what each is called, whose points it shows, and the example that it opens on."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from svmviz.core.points import Task
from svmviz.core.setting import Value
from svmviz.locale import N_


@dataclass(frozen=True)
class Page:
    name: str  # its route, and its script in pages/
    title: str
    summary: str
    example: Mapping[str, Value] = field(default_factory=lambda: {"shape": "separable"})
    task: Task = "two_classes"
    shares_points: bool = True  # with the other pages of its task
    group: str = ""  # its heading in the "More" menu; the first lessons have none

    @property
    def board(self) -> str:
        return self.task if self.shares_points else self.name


_DEEPER, _BEYOND, _REAL = N_("Go deeper"), N_("Beyond two classes"), N_("Real data")

PAGES = {
    page.name: page
    for page in (
        Page(
            "home",
            N_("Margin"),
            N_("Many lines separate two clouds. An SVM picks the one with the widest street."),
            {"shape": "separable", "size": 40, "noise": 0.0, "seed": 2},
            shares_points=False,
        ),
        Page(
            "perceptron",
            N_("Perceptron"),
            N_("Fix one mistake at a time, and stop at the first line that works."),
            {"shape": "separable", "noise": 0.6},
        ),
        Page(
            "soft_margin",
            N_("Soft margin"),
            N_("Trade a wide margin against violations, by stochastic gradient descent."),
            {"shape": "overlapping"},
        ),
        Page(
            "kernel_svm",
            N_("Kernel SVM"),
            N_("Bend the boundary with a kernel. SMO finds the optimum, two points at a time."),
            {"shape": "moons"},
        ),
        Page(
            "compare",
            N_("Compare"),
            N_("The same points under our three solvers, and three other models."),
            {"shape": "outlier"},
        ),
        Page(
            "lessons",
            N_("Lessons"),
            N_("Predict, try it, then see the answer."),
            shares_points=False,
        ),
        Page(
            "kernel_lab",
            N_("Kernel lab"),
            N_("A curved boundary is a flat one in another space."),
            {"shape": "circles"},
            group=_DEEPER,
        ),
        Page(
            "tuning",
            N_("Tuning"),
            N_("Choose C and γ by how well the model does on points that it has not seen."),
            {"shape": "moons", "noise": 0.6, "size": 150},
            group=_DEEPER,
        ),
        Page(
            "multiclass",
            N_("Many classes"),
            N_("Two-class machines team up to tell many classes apart."),
            {"shape": "clusters"},
            "many_classes",
            group=_BEYOND,
        ),
        Page(
            "regression",
            N_("Regression"),
            N_("Fit the flattest tube that holds most of the points."),
            {"shape": "wave", "size": 60},
            "regression",
            group=_BEYOND,
        ),
        Page(
            "ranking",
            N_("Ranking"),
            N_("Learn an order by classifying the differences between items."),
            {"shape": "graded", "size": 40},
            "ranking",
            group=_BEYOND,
        ),
        Page(
            "digits",
            N_("Digits"),
            N_("The same solver in 64 dimensions, reading handwriting."),
            shares_points=False,
            group=_REAL,
        ),
        Page(
            "text",
            N_("Text"),
            N_("Every word is a dimension, and w says how hard it pulls."),
            shares_points=False,
            group=_REAL,
        ),
    )
}
