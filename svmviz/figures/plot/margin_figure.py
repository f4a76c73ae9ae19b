"""The margin view of a model whose points do not lie in a plane: f upwards, so that H is level."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import plotly.graph_objects as go
from scipy.spatial import KDTree

from svmviz.arrays import Floats, Ints
from svmviz.figures.plot import layers
from svmviz.figures.plot.checks import checked_targets, class_codes, columns_of, kind_of
from svmviz.figures.plot.drawings import TIE
from svmviz.figures.plot.machines import Machines, Pair, Projection
from svmviz.figures.plot.states import ON_MARGIN
from svmviz.figures.plot.subject import Subject, dense
from svmviz.figures.plot.view import View
from svmviz.figures.style import literal

MOST_PAIRS = 45  # in the menu, which is ten classes: the figure holds every pair's points
CORNER = {"x": 0, "y": 1.01, "xanchor": "left", "yanchor": "bottom"}


@dataclass(frozen=True)
class Picture:
    layers: list[Any]
    axes: dict[str, Any]


def margin_figure(subject: Subject, X: Any, y: Any, pair: Any) -> go.Figure:
    if kind_of(subject.model) == "outlier_detector":
        names, codes = ["outliers", "inliers"], 1 * (np.asarray(subject.model.predict(X)) > 0)
    else:
        names = np.asarray(subject.model.classes_).tolist()
        codes = class_codes(checked_targets(y, row_count(X)), names)
    machines = Machines(subject, X, len(names))
    pairs = pairs_to_draw(pair, names, codes)
    offered = pairs if len(pairs) <= MOST_PAIRS else pairs[:1]
    pictures = [picture(machines, one, names, codes) for one in offered]

    figure = go.Figure(layout=pictures[0].axes)
    for one in pictures:
        figure.add_traces([layer.update(visible=one is pictures[0]) for layer in one.layers])
    if len(pictures) > 1:
        labels = [literal(f"{names[first]} against {names[second]}") for first, second in offered]
        figure.update_layout(updatemenus=[menu(labels, pictures)])
    elif len(pairs) > 1:
        hint = f"One of {len(pairs):,} pairs. Choose another with pair=(a, b)."
        figure.add_annotation(text=hint, showarrow=False, xref="paper", yref="paper", **CORNER)
    return figure


def row_count(X: Any) -> int:
    return int(X.shape[0]) if hasattr(X, "shape") else len(X)


def pairs_to_draw(pair: Any, classes: list[Any], codes: Ints) -> list[Pair]:
    """The one asked for, or all that y has points of: first those with points of both classes."""
    present = set(codes.tolist())
    if pair is None:
        every = list(combinations(range(len(classes)), 2))
        both = [one for one in every if present.issuperset(one)]
        return both or [one for one in every if present.intersection(one)]
    named = list(pair) if np.ndim(pair) == 1 else []
    places = sorted(classes.index(name) for name in named if name in classes)
    if len(named) != 2 or len(set(places)) != 2:
        raise ValueError(f"pair must name two different classes of {classes}, not {pair!r}.")
    if not present.intersection(places):
        raise ValueError(f"y holds no point of either class in pair={pair!r}.")
    return [(places[0], places[1])]


def picture(machines: Machines, pair: Pair, names: list[Any], codes: Ints) -> Picture:
    rows = np.flatnonzero(np.isin(codes, pair))
    seen = machines.project(pair, rows)
    if columns_of(machines.X) == 1:
        seen = along_the_feature(machines, seen, rows)
    up, levels = heights(machines, pair, names)
    support = np.zeros((0, 2)) if seen.support is None else seen.support
    ends = [[seen.points[0, 0], at] for at, *_style in levels]
    everything = np.vstack([seen.points, support, ends])
    view = View.around(everything, 2, seen.is_true_to_scale)

    traces = [layers.flat(view, *level) for level in levels]
    if seen.support is not None:
        traces.append(layers.rings(support))
    elif len(levels) > 1:
        signs = np.where(codes[rows] == pair[1], 1, -1)
        inside = seen.points[signs * seen.points[:, 1] <= ON_MARGIN]
        traces.append(layers.rings(inside, "points with y·f ≤ 1"))
    is_signed = hasattr(machines.subject.model, "classes_") and machines.is_pairwise
    index = machines.X.index if hasattr(machines.X, "iloc") else range(len(codes))
    for look, (code, sign) in enumerate(zip(pair[::-1], (" (+1)", " (-1)"), strict=True)):
        own = codes[rows] == code
        dots = layers.class_dots(seen.points[own], f"{names[code]}{sign * is_signed}", look)
        hover = [literal(index[row]) for row in rows[own]]
        traces.append(dots.update(text=hover, hovertemplate="row %{text}: %{y:.3g}"))

    across_axis, up_axis = map(layers.axis, (seen.across, up), view.axes)
    up_axis |= {"scaleanchor": "x" if view.has_one_scale else False, "scaleratio": 1}
    return Picture(traces, {"xaxis": across_axis, "yaxis": up_axis})


def along_the_feature(machines: Machines, seen: Projection, rows: Ints) -> Projection:
    """A lone feature is the truest thing to put across. Only its own rows can be ringed."""
    X = machines.X
    try:
        feature: Floats = dense(X)[rows, 0]
    except (TypeError, ValueError):
        return seen  # it holds text
    points = np.column_stack([feature, seen.points[:, 1]])
    seen = replace(seen, across=str(getattr(X, "columns", ["x"])[0]), is_true_to_scale=False)
    if seen.support is None:
        return replace(seen, points=points)
    distances, nearest = KDTree(seen.points).query(seen.support)
    return replace(seen, points=points, support=points[nearest][distances < 1e-9])


def heights(machines: Machines, pair: Pair, names: list[Any]) -> tuple[str, list[tuple[Any, ...]]]:
    """What is drawn upwards, and the levels that mean something, with their names and styles."""
    subject, is_probability = machines.subject, machines.method == "predict_proba"
    if not machines.is_pairwise:
        score = "P" if is_probability else "f"
        return f"{score}({names[pair[1]]}) - {score}({names[pair[0]]})", [(0, "equal scores")]
    if is_probability:
        return f"P({names[1]})", [(0.5, "P = ½")]
    if subject.has_margin and hasattr(subject.model, "classes_"):
        return "f(x)", list(layers.LEVELS)
    if hasattr(subject.model, "classes_") and not subject.has_support:
        # A model may put its threshold elsewhere, and then f = 0 is not its boundary.
        f, positive = machines.at_rows[:, 0], subject.model.predict(machines.X) == names[1]
        if ((positive != (f > 0)) & (np.abs(f) > TIE)).any():
            return "f(x)", [(0, "f = 0")]
    return "f(x)", list(layers.LEVELS[:1])


def menu(labels: list[str], pictures: list[Picture]) -> dict[str, Any]:
    def button(label: str, chosen: Picture) -> dict[str, Any]:
        visible = [one is chosen for one in pictures for _layer in one.layers]
        layout = {
            f"{axis}.{key}": value
            for axis, parts in chosen.axes.items()
            for key, value in parts.items()
        }
        return {"label": label, "method": "update", "args": [{"visible": visible}, layout]}

    return {"type": "dropdown", "buttons": list(map(button, labels, pictures))} | CORNER
