"""The Plotly traces that `plot` puts together."""

from functools import cache
from itertools import product
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import hex_to_rgb

from svmviz.arrays import Floats, Ints
from svmviz.figures.plot.view import View
from svmviz.figures.style import literal

BLUE, ORANGE, INK = "#2563eb", "#ea7317", "#1f2937"
FIELD_COLOURS = [[0, "#f9d0ae"], [0.5, "#ffffff"], [1, "#b6cbf8"]]
VALUE_COLOURS = [[0, "#ee8a3c"], [0.5, "#ffffff"], [1, "#5586ef"]]
COLOURS = (BLUE, ORANGE, "#16a36a", "#8b5cf6", "#db2777", "#0891b2", "#a16207", "#64748b")
SYMBOLS = ("circle", "diamond", "square", "triangle-up", "cross", "triangle-down", "x")
LEVELS = ((0, "H: f = 0"), (1, "H1: f = +1", BLUE, "dash"), (-1, "H2: f = -1", ORANGE, "dash"))


@cache
def palette() -> list[str]:
    """After the chosen colours, each is the one least like all before it. None is pale or black."""
    shades = np.array(list(product(range(0, 256, 17), repeat=3)))
    shades = shades[np.abs(shades @ [0.3, 0.59, 0.11] - 105) < 45]
    colours, nearest = list(COLOURS), np.full(len(shades), np.inf)
    for code in range(len(shades)):
        if code == len(colours):
            colours.append("#" + bytes(shades[nearest.argmax()].tolist()).hex())
        nearest = np.minimum(nearest, (shades - hex_to_rgb(colours[code])) ** 2 @ [3, 4, 2])
    return colours


def colour_of(code: int) -> str:
    return COLOURS[code] if code < len(COLOURS) else palette()[code % len(palette())]


def axis(name: object, places: Floats) -> dict[str, Any]:
    title, ends = {"text": literal(name)}, [float(places[0]), float(places[-1])]
    return {"title": title, "range": ends, "constrain": "domain"}


def over(view: View, values: Floats) -> dict[str, Any]:
    across, up = view.axes
    z = np.clip(values, -1e30, 1e30).astype(np.float32).reshape(len(up), len(across))
    return {"x": across, "y": up, "z": z, "showscale": False}


def field(view: View, values: Floats, name: str, low: float, high: float) -> go.Heatmap:
    return go.Heatmap(
        **over(view, values),
        name=name,
        zmin=low,
        zmax=high,
        zsmooth="best",
        colorscale=FIELD_COLOURS,
        hovertemplate=name + " = %{z:.3g}<extra></extra>",
    )


def level(
    view: View, values: Floats, name: str, at: float, colour: str = INK, dash: str = "solid"
) -> go.Contour:
    return go.Contour(
        **over(view, values),
        name=name,
        contours={"start": at, "end": at, "size": 1, "coloring": "none"},
        line={"color": colour, "dash": dash, "width": 2},
        hoverinfo="skip",
    )


def flat(view: View, at: float, name: str, colour: str = INK, dash: str = "solid") -> go.Scatter:
    """A level line, where the height is f itself."""
    line = {"color": colour, "dash": dash, "width": 2}
    return go.Scatter(
        x=view.axes[0], y=[at, at], mode="lines", name=name, line=line, hoverinfo="skip"
    )


def dots(points: Floats, name: str, **marker: Any) -> go.Scatter:
    marker = {"size": 8 if len(points) < 500 else 5} | marker
    return go.Scatter(x=points[:, 0], y=points[:, 1], mode="markers", name=name, marker=marker)


def rings(points: Floats, name: str = "support vectors") -> go.Scatter:
    size = 16 if len(points) < 300 else 10
    return dots(points, name, symbol="circle-open", size=size, color=INK).update(hoverinfo="skip")


def class_dots(points: Floats, name: object, code: int) -> go.Scatter:
    colour, symbol = colour_of(code), SYMBOLS[code % len(SYMBOLS)]
    return dots(points, literal(name), color=colour, symbol=symbol)


def regions(view: View, codes: Ints, classes: int) -> go.Heatmap:
    def pale(code: int) -> str:
        channels = hex_to_rgb(colour_of(code))
        return f"rgb{tuple(round(255 - 0.2 * (255 - channel)) for channel in channels)}"

    return go.Heatmap(
        x=view.axes[0],
        y=view.axes[1],
        z=codes.astype(np.min_scalar_type(classes)),
        name="predicted class",
        zmin=-0.5,
        zmax=classes - 0.5,
        colorscale=[[(k + side) / classes, pale(k)] for k in range(classes) for side in (0, 1)],
        showscale=False,
        hoverinfo="skip",
    )


def borders(view: View, codes: Ints) -> go.Scatter:
    """A short stroke between every two neighbouring places that differ in class."""
    origin, cell = view.axes[:, 0], view.axes[:, 1] - view.axes[:, 0]
    upright = np.argwhere(np.diff(codes, axis=1))[:, None, ::-1] + [[0.5, -0.5], [0.5, 0.5]]
    flat = np.argwhere(np.diff(codes, axis=0))[:, None, ::-1] + [[-0.5, 0.5], [0.5, 0.5]]
    strokes = origin + cell * np.concatenate([upright, flat])
    x, y = np.insert(strokes, 2, np.nan, axis=1).reshape(-1, 2).T  # NaN lifts the pen
    line = {"color": INK, "width": 1.5}
    return go.Scatter(x=x, y=y, mode="lines", name="boundary", line=line, hoverinfo="skip")


def curve(view: View, values: Floats) -> go.Scatter:
    line = {"color": INK, "width": 2}
    return go.Scatter(x=view.axes[0], y=values, mode="lines", name="prediction", line=line)


def tube(view: View, lower: Floats, upper: Floats, name: str) -> go.Scatter:
    return go.Scatter(
        x=np.concatenate([view.axes[0], view.axes[0, ::-1]]),
        y=np.concatenate([upper, lower[::-1]]),
        mode="lines",
        name=name,
        line={"color": BLUE, "dash": "dash", "width": 1.5},
        fill="toself",
        fillcolor="rgba(37,99,235,0.12)",
        hoverinfo="skip",
    )
