"""The points rising into three dimensions, the plane that parts them there, and its cut."""

from itertools import product
from typing import Any

import numpy as np
import plotly.graph_objects as go

from svmviz.analysis.fits import Fit
from svmviz.analysis.lifts import Lift
from svmviz.arrays import Floats
from svmviz.core.points import stratified_rows
from svmviz.figures.animation import transport
from svmviz.figures.style import ACCENT, CLEAR, GREY, NEGATIVE, POSITIVE
from svmviz.locale import _

MOST_POINTS = 600
RISING, FALLING = 12, 7  # frames


def lift_figure(fit: Fit, lift: Lift) -> go.Figure:
    problem, w = fit.problem, np.ravel(fit.model.coef_)
    rows = stratified_rows(problem.points.label, MOST_POINTS)
    flat, y = problem.coordinates[rows], problem.y[rows]
    area, lifted = padded(flat), lift(flat)
    box = padded(np.vstack([lifted, np.column_stack([flat, lifted[:, 2]])]))
    box[0, 2] -= 0.3 * (box[1, 2] - box[0, 2])  # room for the cut to fall

    def risen(places: Floats, share: float) -> dict[str, Any]:
        floor = np.insert(places, 2, box[0, 2], axis=-1)
        return _xyz(floor + share * (lift(places) - floor))

    fine = _grid(area, 60)
    cut, sheet = zero_contour(fine, lift(fine) @ w + fit.b), _wires(_grid(area, 13))
    plane = plane_in_box(w, fit.b, box)

    def state(step: int) -> list[dict[str, Any]]:
        up, down = min(step / RISING, 1), max(step - RISING - 1, 0) / FALLING
        shown = {"visible": step > RISING}
        moving = [risen(places, up) for places in (flat[y > 0], flat[y < 0], sheet)]
        parts = [*moving, *(part | shown for part in (risen(cut, 1), risen(cut, 1 - down)))]
        return [*({"type": "scatter3d"} | part for part in parts), {"type": "mesh3d"} | shown]

    fan = np.arange(1, len(plane) - 1)
    looks: list[dict[str, Any]] = [
        {"mode": "markers", "marker": {"color": POSITIVE, "size": 4}},
        {"mode": "markers", "marker": {"color": NEGATIVE, "size": 3, "symbol": "diamond"}},
        {"mode": "lines", "line": {"color": GREY, "width": 2}, "opacity": 0.45},
        {"mode": "lines", "line": {"color": ACCENT, "width": 6}},
        {"mode": "lines", "line": {"color": ACCENT, "width": 6}},
        _xyz(plane) | {"i": 0 * fan, "j": fan, "k": fan + 1, "color": ACCENT, "opacity": 0.25},
    ]
    states = [state(step) for step in range(RISING + FALLING + 2)]
    traces = [part | look for part, look in zip(states[-1], looks, strict=True)]
    frames = [{"name": str(step), "data": data} for step, data in enumerate(states)]
    layout = _layout(lift, box) | _controls([str(step) for step in range(len(states))])
    return go.Figure(traces, layout, frames).update_traces(hoverinfo="skip")


def padded(points: Floats) -> Floats:
    """The lowest and highest corner of a box around the points."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = np.where(high > low, 0.06 * (high - low), np.maximum(np.abs(low), 1))
    return np.array([low - room, high + room])


def zero_contour(grid: Floats, f: Floats) -> Floats:
    """Where f changes sign, as a segment for each cell with a gap of NaN after it."""
    nodes = np.dstack([grid, f])
    corners = np.stack([nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]], axis=2)
    ends = _crossings(corners, np.roll(corners, 1, axis=2)).reshape(-1, 2, 2)
    return np.insert(ends, 2, np.nan, axis=1).reshape(-1, 2)


def plane_in_box(w: Floats, b: float, box: Floats) -> Floats:
    """The corners, in order, of the polygon in which w·x + b = 0 meets the box."""
    corners = np.array(list(product(*box.T)))
    corners = np.column_stack([corners, corners @ w + b])
    edges = np.array([(k, k | bit) for k in range(8) for bit in (1, 2, 4) if not k & bit])
    polygon = _crossings(corners[edges[:, 0]], corners[edges[:, 1]])
    if len(polygon) == 0:
        return polygon
    seen = np.delete(polygon - polygon.mean(axis=0), np.abs(w).argmax(), axis=1)
    return np.asarray(polygon[np.arctan2(seen[:, 1], seen[:, 0]).argsort()])


def _crossings(starts: Floats, ends: Floats) -> Floats:
    """Where the last column passes through 0 on the way from each start to its end."""
    crosses = (starts[..., -1] > 0) != (ends[..., -1] > 0)
    start, end = starts[crosses], ends[crosses]
    share = start[:, -1:] / (start[:, -1:] - end[:, -1:])
    return np.asarray(start + share * (end - start))[:, :-1]


def _grid(area: Floats, size: int) -> Floats:
    return np.dstack(np.meshgrid(*np.linspace(area[0], area[1], size).T))


def _wires(grid: Floats) -> Floats:
    lines = np.concatenate([grid, grid.swapaxes(0, 1)])
    return np.insert(lines, lines.shape[1], np.nan, axis=1).reshape(-1, 2)


def _xyz(points: Floats) -> dict[str, Any]:
    return dict(zip("xyz", points.T.astype(np.float32), strict=True))


def _controls(steps: list[str]) -> dict[str, Any]:
    controls = transport(steps, _("Play the lift"), _("Pause"))
    button = {"bgcolor": "#ddd6fe", "borderwidth": 0, "font": {"color": "#3b1a7d", "size": 15}}
    controls["updatemenus"][0] |= button | {"y": 1, "showactive": False}
    bare = {"currentvalue": {"visible": False}, "font": {"color": CLEAR}, "tickcolor": CLEAR}
    controls["sliders"][0] |= bare | {"x": 0.45, "len": 0.52, "y": 1, "pad": {"t": 8}}
    controls["sliders"][0] |= {"bgcolor": ACCENT, "borderwidth": 0}
    return controls


def _layout(lift: Lift, box: Floats) -> dict[str, Any]:
    # A line that lay exactly on the box's floor would be clipped.
    ranges = (box + np.outer([-0.01, 0.01], box[1] - box[0])).T
    scene: dict[str, Any] = {
        f"{axis}axis": {"title": name, "range": list(ends), "nticks": 5, "showspikes": False}
        for axis, name, ends in zip("xyz", lift.axes, ranges, strict=True)
    }
    camera = {"eye": {"x": 1.35, "y": -1.7, "z": 0.62}, "center": {"z": -0.05}}
    return {
        "scene": scene | {"aspectmode": "cube", "camera": camera},
        "margin": {"l": 0, "r": 0, "t": 0, "b": 0},
        "showlegend": False,
        "paper_bgcolor": CLEAR,
    }
