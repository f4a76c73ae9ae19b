"""What labels mean. Other code asks the task, and never tests which one it is."""

from typing import Any, Literal

import numpy as np

from svmviz.arrays import Floats, Ints
from svmviz.core import limits
from svmviz.core.names import translated
from svmviz.core.points import PointSet
from svmviz.core.setting_kinds import Count, Number, Setting, Settings
from svmviz.locale import N_, _

BALANCE = Number(
    name="balance", label=N_("Share of positives"), default=0.5, low=0.05, high=0.95, step=0.05
)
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
INGREDIENTS: tuple[Setting[Any], ...] = (BALANCE, CLASSES, GRADES, QUERIES)


class Task:
    """Points of one kind, with nothing to tell apart. The others override what differs."""

    name: str
    labels = 1  # the most that there can be
    features = ("x₁", "x₂")
    ingredients: tuple[Setting[Any], ...] = ()  # of its examples
    markers: Literal["plain", "classes", "grades"] = "plain"
    classifies = False  # its labels are classes, in no order
    signed = False  # and they stand for y = -1 and +1
    has_target = False  # the upright axis is y, and no input of the model
    pen = N_("Draw points")
    too_few = ""  # what to say when every point has the same label

    def names(self, points: PointSet) -> list[str]:
        """The name of each label that can be drawn, as a visitor reads it."""
        return self.stored_names(translated(points))

    def stored_names(self, points: PointSet) -> list[str]:
        return [""]

    def pens(self, points: PointSet) -> list[tuple[int, str, str]]:
        """Each label with its button's name and its legend's, in the toolbar's order."""
        names = enumerate(self.names(points))
        return [(label, _(self.pen).format(name=name), name) for label, name in names]

    def deal(self, order: Ints, settings: Settings) -> tuple[Ints, Ints | None]:
        """An example's labels and queries, from a shuffle of its row numbers."""
        return 0 * order, None

    def y(self, label: Ints, coordinates: Floats) -> Floats:
        return label.astype(np.float64)

    def decide(self, estimator: Any, X: Floats) -> Floats:
        return np.asarray(estimator.decision_function(X), np.float64)

    def predict(self, estimator: Any, X: Floats) -> Floats:
        return np.asarray(estimator.predict(X))

    def exported(self, points: PointSet) -> list[tuple[str, Any]]:
        """The columns that follow the two coordinates in a table."""
        if self.labels == 1:
            return []
        return [(_("class"), np.array(self.stored_names(points))[points.label])]

    def libsvm_labels(self, points: PointSet) -> list[str]:
        return [str(label) for label in points.label]


class TwoClasses(Task):
    name, labels, ingredients, markers = "two_classes", 2, (BALANCE,), "classes"
    classifies = signed = True
    too_few = N_("Every point is in one class. Choose another class above, and add some.")

    def stored_names(self, points: PointSet) -> list[str]:
        return [*points.classes, *["−1", "+1"][len(points.classes) :]]

    def pens(self, points: PointSet) -> list[tuple[int, str, str]]:
        negative, positive = self.names(points)
        if points.classes:
            negative, positive = f"{negative} (−1)", f"{positive} (+1)"
        return [(1, _("Draw positive"), positive), (0, _("Draw negative"), negative)]

    def deal(self, order: Ints, settings: Settings) -> tuple[Ints, None]:
        positives = np.clip(round(len(order) * settings[BALANCE]), 1, len(order) - 1)
        return (order < positives).astype(np.intp), None

    def y(self, label: Ints, coordinates: Floats) -> Floats:
        return 2.0 * label - 1

    def exported(self, points: PointSet) -> list[tuple[str, Any]]:
        signs = [("sign", 2 * points.label - 1)] if points.classes else []
        return super().exported(points) + signs

    def libsvm_labels(self, points: PointSet) -> list[str]:
        return [("-1", "+1")[label] for label in points.label]


class ManyClasses(Task):
    name, labels, ingredients = "many_classes", limits.STAGE_CLASSES, (CLASSES,)
    markers, classifies = "classes", True
    pen, too_few = N_("Draw class {name}"), TwoClasses.too_few

    def stored_names(self, points: PointSet) -> list[str]:
        unused = (letter for letter in "ABCDEF" if letter not in points.classes)
        return [*points.classes, *unused][: self.labels]

    def deal(self, order: Ints, settings: Settings) -> tuple[Ints, None]:
        return order % settings[CLASSES], None

    def exported(self, points: PointSet) -> list[tuple[str, Any]]:
        order = [("class_order", points.label + 1)] if points.classes else []
        return super().exported(points) + order


class Regression(Task):
    name, features, has_target = "regression", ("x", "y"), True

    def y(self, label: Ints, coordinates: Floats) -> Floats:
        return coordinates[:, 1]

    def decide(self, estimator: Any, X: Floats) -> Floats:
        return self.predict(estimator, X)

    def libsvm_labels(self, points: PointSet) -> list[str]:
        return [repr(target) for target in points.X[:, 1].tolist()]


class OneClass(Task):
    name = "one_class"

    def y(self, label: Ints, coordinates: Floats) -> Floats:
        return np.ones(len(label))


class Ranking(Task):
    name, labels, ingredients, markers = "ranking", 5, (GRADES, QUERIES), "grades"
    pen = N_("Draw grade {name}")
    too_few = N_("Every item has the same grade. Choose another grade above, and add some.")

    def stored_names(self, points: PointSet) -> list[str]:
        """A file's grades are all that there are: a new one would have no place in their order."""
        if not points.classes:
            return list("01234")
        beyond = range(1, int(points.label.max(initial=0)) + 2 - len(points.classes))
        return [*points.classes, *(points.classes[-1] + "+" * k for k in beyond)]

    def pens(self, points: PointSet) -> list[tuple[int, str, str]]:
        pens = super().pens(points)
        return [(label, pen, _("grade {name}").format(name=name)) for label, pen, name in pens]

    def deal(self, order: Ints, settings: Settings) -> tuple[Ints, Ints]:
        return order % settings[GRADES], order // settings[GRADES] % settings[QUERIES]

    def exported(self, points: PointSet) -> list[tuple[str, Any]]:
        if points.query is None:
            return super().exported(points)
        return [*super().exported(points), ("qid", np.array(points.query_names)[points.query])]

    def libsvm_labels(self, points: PointSet) -> list[str]:
        names = self.stored_names(points)
        numeric = all(name.replace(".", "", 1).removeprefix("-").isdecimal() for name in names)
        return [names[label] if numeric else str(label) for label in points.label]


ONE_CLASS = OneClass()
TWO_CLASSES, MANY_CLASSES, REGRESSION, RANKING = (
    TwoClasses(),
    ManyClasses(),
    Regression(),
    Ranking(),
)
