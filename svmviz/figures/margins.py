"""Charts over y·f: the KKT cases and the losses."""

import math
from collections.abc import Callable

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from svmviz.arrays import Floats
from svmviz.figures.style import ACCENT, GREY, NEGATIVE, POSITIVE, REFERENCE, styled
from svmviz.locale import N_, _
from svmviz.models.kernel import KKT_CASES, KernelModel
from svmviz.models.model import Model

LOSSES: dict[str, Callable[[Floats], Floats]] = {
    N_("0-1"): lambda m: (m <= 0).astype(float),
    N_("perceptron"): lambda m: np.maximum(-m, 0),
    N_("hinge"): lambda m: np.maximum(1 - m, 0),
    N_("squared hinge"): lambda m: np.maximum(1 - m, 0) ** 2,
}


def kkt_figure(fit: KernelModel) -> go.Figure:
    """At the optimum every point lies on one staircase."""
    rows, C = fit.problem.train, fit.C
    alpha = np.abs(fit.coef / fit.weights)[rows]
    margins, cases = (fit.problem.y * fit.f)[rows], fit.kkt_cases[rows]
    left, right = min(margins.min(), 0) - 0.2, max(margins.max(), 2) + 0.2
    top = C if math.isfinite(C) and 20 * alpha.max() > C else 1.2 * alpha.max()
    stairs = {"x": [left, 1, 1, right], "y": [top if top == C else None, top, 0, 0]}
    line = {"color": GREY, "dash": "dot", "width": 1}
    figure = go.Figure(
        go.Scatter(**stairs, mode="lines", line=line, showlegend=False, hoverinfo="skip")
    )
    looks = zip(KKT_CASES, (GREY, ACCENT, REFERENCE), ("circle", "diamond", "square"), strict=True)
    for case, (name, colour, symbol) in enumerate(looks):
        figure.add_scatter(
            x=margins[cases == case],
            y=alpha[cases == case],
            customdata=rows[cases == case] + 1,
            name=_(name),
            mode="markers",
            marker={"color": colour, "symbol": symbol, "size": 8, "opacity": 0.8},
            hovertemplate="#%{customdata}: y·f = %{x:.3g}, α = %{y:.3g}<extra></extra>",
        )
    return styled(
        figure, 360, x="y·f", y="α" if fit.class_weights == (1, 1) else _("α over its weight")
    )


def losses_figure(fit: Model) -> go.Figure:
    rows = fit.problem.train
    y, margins = fit.problem.y[rows], (fit.problem.y * fit.f)[rows]
    low, high = min(margins.min(), -1.5), max(margins.max(), 2.5)
    grid = np.sort(np.append(np.linspace(low, high, 100), [0, 1e-9, 1]))
    titles = [f"{_(name)}: Σ = {loss(margins).sum():.3g}" for name, loss in LOSSES.items()]
    figure = make_subplots(cols=len(LOSSES), subplot_titles=titles, shared_yaxes=True)
    for column, loss in enumerate(LOSSES.values(), 1):
        figure.add_scatter(x=grid, y=loss(grid), mode="lines", line_color=GREY, row=1, col=column)
        for sign, colour, symbol in ((-1, NEGATIVE, "diamond"), (1, POSITIVE, "circle")):
            own = margins[y == sign][:1000]
            marker = {"color": colour, "symbol": symbol, "size": 7, "opacity": 0.7}
            figure.add_scatter(x=own, y=loss(own), mode="markers", marker=marker, row=1, col=column)
    figure.update_traces(showlegend=False, hovertemplate="y·f = %{x:.3g}: %{y:.3g}<extra></extra>")
    figure.update_annotations(font_size=13)
    return styled(figure, 300, x="y·f")
