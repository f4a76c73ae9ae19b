"""The names in our own data sets, which are stored in English and translated where they are shown.

Points keep their names when they are drawn on, but not their recipe, so a data set is known by its
names. All of them must be its own: a visitor's column that happens to be "alcohol" stays as it is.
"""

from collections.abc import Sequence
from dataclasses import replace

from svmviz.core.points import PointSet
from svmviz.locale import N_, _

# fmt: off
IRIS = {
    N_("sepal length (cm)"), N_("sepal width (cm)"), N_("petal length (cm)"),
    N_("petal width (cm)"), N_("setosa"), N_("versicolor"), N_("virginica"),
}
WINE = {
    N_("alcohol"), N_("malic_acid"), N_("ash"), N_("alcalinity_of_ash"), N_("magnesium"),
    N_("total_phenols"), N_("flavanoids"), N_("nonflavanoid_phenols"), N_("proanthocyanins"),
    N_("color_intensity"), N_("hue"), N_("od280/od315_of_diluted_wines"), N_("proline"),
    N_("class_0"), N_("class_1"), N_("class_2"),
}
BREAST_CANCER = {
    N_("mean radius"), N_("radius error"), N_("worst radius"),
    N_("mean texture"), N_("texture error"), N_("worst texture"),
    N_("mean perimeter"), N_("perimeter error"), N_("worst perimeter"),
    N_("mean area"), N_("area error"), N_("worst area"),
    N_("mean smoothness"), N_("smoothness error"), N_("worst smoothness"),
    N_("mean compactness"), N_("compactness error"), N_("worst compactness"),
    N_("mean concavity"), N_("concavity error"), N_("worst concavity"),
    N_("mean concave points"), N_("concave points error"), N_("worst concave points"),
    N_("mean symmetry"), N_("symmetry error"), N_("worst symmetry"),
    N_("mean fractal dimension"), N_("fractal dimension error"), N_("worst fractal dimension"),
    N_("malignant"), N_("benign"),
}
# fmt: on
STORY = {N_("Water (cups a week)"), N_("Light (hours a day)"), N_("wilted"), N_("thrived")}


def translated(points: PointSet) -> PointSet:
    """For showing only: scenes, links and exports keep the stored names."""
    names, width = translated_names([*points.features, *points.classes]), len(points.features)
    return replace(points, features=tuple(names[:width]), classes=tuple(names[width:]))


def translated_names(names: Sequence[str]) -> list[str]:
    ours = any(known.issuperset(names) for known in (IRIS, WINE, BREAST_CANCER, STORY))
    return [_(name) if ours else name for name in names]
