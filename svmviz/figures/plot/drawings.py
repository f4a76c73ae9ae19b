"""How each kind of model is drawn: two classes, one, many, a curve or a surface."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from svmviz.arrays import Floats
from svmviz.figures.plot import layers
from svmviz.figures.plot.checks import class_codes, kind_of
from svmviz.figures.plot.states import ON_MARGIN, replayed_states
from svmviz.figures.plot.subject import Subject
from svmviz.figures.plot.view import View
from svmviz.figures.style import literal

TIE = 1e-6  # this close to a threshold, rounding decides; a tie goes to the earlier class


@dataclass(frozen=True)
class Drawing:
    layers: list[Any]
    frames: dict[int, list[Any]] = field(default_factory=dict)  # by step, the first layers again


def two_classes(
    subject: Subject, view: View, points: Floats, labels: NDArray[Any], animate: bool
) -> Drawing:
    classes = np.asarray(subject.model.classes_).tolist()
    signs = 2.0 * class_codes(labels, classes) - 1
    dots = [
        layers.class_dots(points[signs > 0], f"{classes[1]} (+1)", 0),
        layers.class_dots(points[signs < 0], f"{classes[0]} (-1)", 1),
    ]

    def decides(values: Floats, threshold: float) -> bool:
        """A model may put its threshold elsewhere, and then only `predict` knows its boundary."""
        sample = slice(None, None, 11)
        positive = subject.ask("predict", view.grid[sample]) == classes[1]
        disagree = (positive != (values[sample] > threshold)) & (
            np.abs(values[sample] - threshold) > TIE
        )
        return not disagree.any()

    if hasattr(subject.model, "decision_function"):
        f = subject.ask("decision_function", view.grid)
        if decides(f, 0):
            drawing = scores(subject, view, f, points, signs, subject.has_margin, animate)
            return Drawing(drawing.layers + dots, drawing.frames)
    elif hasattr(subject.model, "predict_proba"):
        p = subject.ask("predict_proba", view.grid)[:, 1]
        if decides(p, 0.5):
            shading = layers.field(view, p, f"P({literal(classes[1])})", 0, 1)
            return Drawing([shading, layers.level(view, p, "P = ½", 0.5 + TIE), *dots])
    return regions(subject, view, points, labels, classes[::-1])


def one_class(subject: Subject, view: View, points: Floats, animate: bool) -> Drawing:
    f, inside = subject.ask("decision_function", view.grid), subject.ask("predict", points) > 0
    drawing = scores(subject, view, f, points, np.ones(len(points)), False, animate)
    dots = [
        layers.class_dots(points[inside], "inliers", 0),
        layers.class_dots(points[~inside], "outliers", 1),
    ]
    return Drawing(drawing.layers + dots, drawing.frames)


def scores(
    subject: Subject,
    view: View,
    f: Floats,
    points: Floats,
    signs: Floats,
    has_margin: bool,
    animate: bool,
) -> Drawing:
    """The field f with its level lines and rings."""

    def drawn(f: Floats, ringed: Floats, latest: Floats | None) -> list[Any]:
        # Only a margin gives f a natural unit. Otherwise the weaker side sets the shading.
        limit = 2.0 if has_margin else min(abs(f.min()), abs(f.max()), 1e30) or 1.0
        traces = [layers.field(view, f, "f", -limit, limit)]
        for at, name, *style in layers.LEVELS if has_margin else layers.LEVELS[:1]:
            traces.append(layers.level(view, f, name, at, *style))
        if latest is not None:
            traces.append(layers.level(view, latest, "latest weights", 0, dash="dot"))
        if subject.has_support:
            traces.append(layers.rings(ringed))
        elif has_margin:
            traces.append(layers.rings(ringed, "points with y·f ≤ 1"))
        return traces

    if subject.has_support:
        ringed = subject.support_vectors(points)
    else:
        ringed = points[signs * subject.ask("decision_function", points) <= ON_MARGIN]
    states = replayed_states(subject, points, signs, view.grid) if animate else {}
    frames = {step: drawn(at.f, points[at.ringed], at.latest) for step, at in states.items()}
    return Drawing(drawn(f, ringed, states[max(states)].latest if states else None), frames)


def regions(
    subject: Subject, view: View, points: Floats, labels: NDArray[Any], classes: list[Any]
) -> Drawing:
    codes = class_codes(labels, classes)
    fine, predicted = view.regions(lambda grid: class_codes(subject.ask("predict", grid), classes))
    traces = [layers.regions(fine, predicted, len(classes)), layers.borders(fine, predicted)]
    if subject.has_support:
        traces.append(layers.rings(subject.support_vectors(points)))
    dots = [layers.class_dots(points[codes == k], name, k) for k, name in enumerate(classes)]
    return Drawing(traces + [layer for layer in dots if len(layer.x)])


def curve(subject: Subject, view: View, points: Floats, targets: Floats, animate: bool) -> Drawing:
    """A regression on one feature."""
    data = np.column_stack([points, targets])
    rows = training_support(subject, points)
    epsilon = tube_width(subject, points, targets, rows)

    def drawn(prediction: Floats, ringed: Floats) -> list[Any]:
        traces = [layers.curve(view, prediction)]
        if epsilon:
            f = subject.as_last_target(prediction)
            edges = subject.in_target_units(f - epsilon), subject.in_target_units(f + epsilon)
            units = " in transformed y" if subject.of_target else ""
            traces.insert(0, layers.tube(view, *edges, f"tube: ε = {epsilon:.3g}{units}"))
        return [*traces, layers.rings(ringed)] if len(rows) or animate else traces

    states = replayed_states(subject, points, None, view.grid) if animate else {}
    return Drawing(
        [
            *drawn(subject.ask("predict", view.grid), data[rows]),
            layers.class_dots(data, "points", 0),
        ],
        {
            step: drawn(subject.in_target_units(at.f), data[at.ringed])
            for step, at in states.items()
        },
    )


def training_support(subject: Subject, points: Floats) -> NDArray[np.intp]:
    """A regression keeps no y for its support vectors, so only the training rows can be ringed."""
    if subject.has_support and subject.last.support_.max(initial=0) < len(points):
        rows, vectors = subject.last.support_, subject.support_vectors(points)
        if len(vectors) == len(rows) and np.allclose(points[rows], vectors, equal_nan=True):
            return np.asarray(rows, np.intp)
    return np.zeros(0, np.intp)


def tube_width(subject: Subject, points: Floats, targets: Floats, rows: NDArray[np.intp]) -> float:
    """ε, or 0 without a tube. Other models have an `epsilon` that means something else."""
    last = subject.last
    if getattr(last, "nu", 0) and len(rows):
        # ν-SVR learns ε: its nearest support vectors lie on the tube.
        predicted = subject.as_last_target(subject.ask("predict", points[rows]))
        return float(np.abs(subject.as_last_target(targets[rows]) - predicted).min())
    has_tube = subject.has_support or "epsilon_insensitive" in str(getattr(last, "loss", ""))
    return float(getattr(last, "epsilon", 0)) if has_tube else 0.0


def surface(subject: Subject, view: View, points: Floats, targets: Floats, name: str) -> Drawing:
    """A number predicted from two features. A point that is fitted well has the field's colour."""
    values = subject.ask("predict", view.grid)
    low, high = np.nanmin(targets), np.nanmax(targets)
    # A ranker's scores are not in the units of its grades.
    ends = (low, high) if kind_of(subject.model) == "regressor" else (values.min(), values.max())
    traces = [
        layers.field(view, values, "prediction", *ends).update(colorscale=layers.VALUE_COLOURS)
    ]
    if subject.has_support:
        traces.append(layers.rings(subject.support_vectors(points)))
    dots = layers.dots(
        points,
        "points",
        color=targets,
        colorscale=layers.VALUE_COLOURS,
        colorbar={"title": name, "len": 0.75, "y": 0, "yanchor": "bottom", "thickness": 16},
        line={"color": layers.INK, "width": 1},
    )
    return Drawing([*traces, dots.update(hovertemplate="%{marker.color:.4g}<extra></extra>")])
