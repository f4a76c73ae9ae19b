"""`svmviz.plot`: a fitted model over its points, for a notebook."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmviz.arrays import Floats
from svmviz.figures.plot import drawings as draw
from svmviz.figures.plot.animation import transport
from svmviz.figures.plot.checks import (
    check_columns,
    checked_points,
    checked_subject,
    checked_targets,
    kind_of,
    needs_margin_view,
)
from svmviz.figures.plot.layers import axis
from svmviz.figures.plot.margin_figure import margin_figure
from svmviz.figures.plot.subject import Subject
from svmviz.figures.plot.view import View
from svmviz.figures.style import literal

STILL_GRID, ANIMATED_GRID, CURVE_GRID = 160, 60, 400  # places along each axis


def plot(
    model: Any, X: Any, y: Any = None, *, animate: bool = False, pair: Any = None
) -> go.Figure:
    """What a fitted model predicts, with its margins and support vectors.

    Two features, or a regression on one, are drawn in the units of X, and `animate=True` adds Play
    and a slider over the trace of one of ours. A classifier of any other points gets the margin
    view, with f upwards. Of many classes it shows two: the `pair`, or those chosen in its menu.
    """
    subject = checked_subject(model)
    check_columns(model, X)
    if needs_margin_view(model, X):
        if animate:
            raise ValueError("animate=True needs two features, or a regression on one.")
        figure = margin_figure(subject, X, y, pair)
    elif pair is not None:
        raise ValueError("pair is for the margin view: a classifier of other than two features.")
    else:
        figure = plane_figure(subject, X, y, animate)
    return figure.update_layout(template="simple_white", title=title(subject), height=600)


def plane_figure(subject: Subject, X: Any, y: Any, animate: bool) -> go.Figure:
    model, points = subject.model, checked_points(subject.model, X)
    is_curve = points.shape[1] == 1
    view = View.around(points, CURVE_GRID if is_curve else ANIMATED_GRID if animate else STILL_GRID)
    drawing = drawing_of(subject, view, points, y, animate)
    if animate and not drawing.frames:
        raise ValueError(
            "animate=True needs recorded steps: an svmviz model of one or two classes, "
            "or a KernelSVR on one feature."
        )

    unnamed = ["x"] if is_curve else ["x₁", "x₂"]
    names = list(getattr(X, "columns", getattr(model, "feature_names_in_", unnamed)))
    axes = [axis(name, places) for name, places in zip(names, view.axes, strict=True)]
    if is_curve:
        axes.append({"title": target_name(y)} | (heights(drawing) if animate else {}))
    if view.has_one_scale:
        axes[1] |= {"scaleanchor": "x", "scaleratio": 1}
    figure = go.Figure(drawing.layers, {"xaxis": axes[0], "yaxis": axes[1]})
    if animate:
        figure.frames = [go.Frame(name=str(at), data=data) for at, data in drawing.frames.items()]
        figure.update_layout(transport([frame.name for frame in figure.frames]))
    return figure


def drawing_of(subject: Subject, view: View, points: Floats, y: Any, animate: bool) -> draw.Drawing:
    kind = kind_of(subject.model)
    if kind == "outlier_detector":
        return draw.one_class(subject, view, points, animate)
    if hasattr(subject.model, "classes_"):
        labels, classes = (
            checked_targets(y, len(points)),
            np.asarray(subject.model.classes_).tolist(),
        )
        if len(classes) == 2:
            return draw.two_classes(subject, view, points, labels, animate)
        return draw.regions(subject, view, points, labels, classes)
    if points.shape[1] == 1:
        return draw.curve(
            subject, view, points, checked_targets(y, len(points)).astype(float), animate
        )
    predicted = subject.ask("predict", points)
    if kind == "regressor" or predicted.dtype.kind == "f":
        targets = checked_targets(y, len(points)).astype(float)
        return draw.surface(subject, view, points, targets, target_name(y))
    # Clusters have their own numbers, which need not be those of y.
    labels = predicted if y is None or kind else checked_targets(y, len(points))
    groups = np.unique(np.concatenate([labels, subject.ask("predict", view.grid)]))
    return draw.regions(subject, view, points, labels, groups.tolist())


def title(subject: Subject) -> str:
    name = " → ".join(type(step).__name__ for step in (*subject.before, subject.last))
    status = str(getattr(subject.last, "status_", "")).replace("_", " ")
    return literal(f"{name}: {status}" if status else name)


def target_name(y: Any) -> str:
    name = y.columns[0] if hasattr(y, "columns") else getattr(y, "name", None)
    return "y" if name is None else literal(name)


def heights(drawing: draw.Drawing) -> dict[str, Any]:
    """A fixed range, so that the points keep still while the curve moves."""
    shown = np.concatenate([layer.y for layer in drawing.layers])
    return {"range": View.around(shown[:, None], 2).axes[0].tolist()}
