"""Charts for the kernel lab: a Gram matrix over its eigenvalues, and Cover's theorem."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from svmviz.figures.style import ACCENT, GREY, NEGATIVE, POSITIVE, styled
from svmviz.locale import _
from svmviz.models.lab import COVER_TRIALS, GramMatrix, cover_share

SIGNED = [[0, NEGATIVE], [0.5, "rgba(132,144,163,0.08)"], [1, POSITIVE]]


def gram_figure(gram: GramMatrix) -> go.Figure:
    largest = np.abs(gram.values).max() or 1
    heatmap = go.Heatmap(
        z=gram.values,
        zmin=-largest,
        zmax=largest,
        colorscale=SIGNED,
        showscale=False,
        hovertemplate="k = %{z:.3g}<extra></extra>",
    )
    figure = styled(go.Figure(heatmap), 170).update_layout(margin={"l": 0, "r": 0, "t": 0, "b": 0})
    figure.update_yaxes(visible=False, autorange="reversed", scaleanchor="x")
    return figure.update_xaxes(visible=False)


def spectrum_figure(gram: GramMatrix) -> go.Figure:
    """Cube roots keep the sign, and let a small eigenvalue show beside a large one."""
    values = gram.eigenvalues
    bars = go.Bar(
        y=np.cbrt(values),
        customdata=values,
        marker={"color": np.where(values < 0, NEGATIVE, POSITIVE), "line_width": 0},
        hovertemplate="λ = %{customdata:.3g}<extra></extra>",
    )
    figure = styled(go.Figure(bars), 120, y="∛λ").update_xaxes(visible=False)
    return figure.update_layout(margin={"l": 0, "r": 0, "t": 0, "b": 0}, bargap=0)


def cover_figure(measured: Sequence[float]) -> go.Figure:
    n = len(measured) + 1
    dimensions = list(range(1, n))
    formula = [cover_share(n, d) for d in dimensions]
    figure = go.Figure()
    figure.add_scatter(x=dimensions, y=formula, name=_("formula"), mode="lines", line_color=GREY)
    figure.add_scatter(
        x=dimensions,
        y=measured,
        name=_("{count} random labellings").format(count=COVER_TRIALS),
        mode="markers",
        marker={"color": ACCENT, "size": 9},
    )
    styled(figure, 340, x=_("dimensions d"), y=_("share that can be separated"))
    return figure.update_yaxes(tickformat=".0%")
