"""The points and the boundary as SVG, for a reader without JavaScript."""

from dataclasses import replace
from html import escape

import numpy as np

from svmviz.arrays import Floats
from svmviz.core.points import stratified_rows
from svmviz.models import budget
from svmviz.models.model import Model
from svmviz.models.problem import Problem

SIDE, NODES, MOST_POINTS = 600, 70, 1000
COLOURS = ("#ea7317", "#2563eb", "#0d9467", "#c026d3", "#64748b", "#b08900")


def still_picture(problem: Problem, model: Model | None, title: str) -> str:
    """Empty if there are no points."""
    places = problem.coordinates
    if not len(places):
        return ""
    spread, middle = np.ptp(places, axis=0), (places.min(axis=0) + places.max(axis=0)) / 2
    # Points in a row, or all in one place, still need room around them for the boundary.
    span = 1.2 * np.where(spread > 0, spread, spread.max() or 1)

    def pixels(places: Floats) -> Floats:
        return np.asarray(((places - middle) / span.max() * [SIDE, -SIDE] + SIDE / 2).round(1))

    parts = []
    if model and model.status != "diverged":
        side = _nodes(model)
        grid = np.dstack(np.meshgrid(*np.linspace(middle - span / 2, middle + span / 2, side).T))
        nodes = replace(problem.points, X=grid.reshape(-1, 2))
        f = model.decide(replace(problem, points=nodes, scaler=None).X).reshape(side, side)
        lines = [(f - grid[..., 1], 2.5)] if problem.task.has_target else [(f, 2.5)]
        lines += [(f - 1, 0.7), (f + 1, 0.7)] if model.C and problem.task.signed else []
        for field, width in lines:
            ends = pixels(zero_contour(grid, field)).reshape(-1, 4)
            path = "".join("M{} {}L{} {}".format(*segment) for segment in ends)
            parts.append(f'<path d="{path}" stroke="#1a2130" stroke-width="{width}"/>')
    rows = stratified_rows(problem.points.label, MOST_POINTS)
    for (x, y), label in zip(pixels(places[rows]), problem.points.label[rows], strict=True):
        parts.append(f'<circle cx="{x}" cy="{y}" r="5" fill="{COLOURS[label]}"/>')
    box = f'viewBox="0 0 {SIDE} {SIDE}" width="{SIDE}"'
    return f'<svg role="img" aria-label="{escape(title)}" {box}>{"".join(parts)}</svg>'


def _nodes(model: Model) -> int:
    """Fewer along each side, where f is dear."""
    if not (model.kernel and model.support > 0):
        return NODES
    price = model.support * budget.support_price(model.kernel, model.problem.X, 1)
    return min(NODES, int((budget.PICTURE * budget.WHOLE / max(price, 1)) ** 0.5))


def zero_contour(grid: Floats, f: Floats) -> Floats:
    """Where f changes sign along the sides of each cell, which makes the ends of its segments."""
    nodes = np.dstack([grid, f])
    starts = np.stack([nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]], axis=2)
    ends = np.roll(starts, 1, axis=2)
    crosses = (starts[..., 2] > 0) != (ends[..., 2] > 0)
    start, end = starts[crosses], ends[crosses]
    return np.asarray(start + start[:, 2:] / (start[:, 2:] - end[:, 2:]) * (end - start))[:, :2]
