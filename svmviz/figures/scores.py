"""Charts of how well a model does: a confusion matrix and a ROC curve."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike
from sklearn import metrics

from svmviz.arrays import Floats
from svmviz.core.numbers import number
from svmviz.figures.style import ACCENT, GREY, NEGATIVE, literal, styled
from svmviz.locale import _

# Translucent, so that the page's own text colour reads on every cell in either theme.
SHADES = [[0, "rgba(139,92,246,0.04)"], [1, "rgba(139,92,246,0.75)"]]


def confusion_figure(truth: ArrayLike, predicted: ArrayLike, names: Sequence[str]) -> go.Figure:
    """Classes are given by their position in `names`."""
    counts = metrics.confusion_matrix(truth, predicted, labels=range(len(names)))
    text = np.where((counts > 0) | (len(names) == 2), counts.astype(str), "")
    rows, columns = (places.ravel() for places in np.indices(counts.shape))
    figure = go.Figure(_cells(np.sqrt(counts)).update(zmin=0))  # a single mistake still shows
    figure.add_scatter(x=columns, y=rows, text=text.ravel(), mode="text")
    styled(figure, 380, x=_("predicted"), y=_("true class")).update_traces(hoverinfo="skip")
    _name_ticks(figure, *[[literal(name) for name in names]] * 2)
    return figure.update_yaxes(range=[len(names) - 0.5, -0.5]).update_layout(margin_t=4)


def roc_figure(y: Floats, f: Floats) -> go.Figure:
    false_rate, true_rate, _thresholds = metrics.roc_curve(y, f)
    area = f"AUC = {number(metrics.auc(false_rate, true_rate))}"
    chance = {"color": GREY, "dash": "dot", "width": 1}
    figure = go.Figure()
    figure.add_scatter(x=false_rate, y=true_rate, name=area, mode="lines", line_color=ACCENT)
    figure.add_scatter(x=[0, 1], y=[0, 1], name=_("chance"), mode="lines", line=chance)
    figure.add_scatter(
        x=[np.mean(f[y < 0] > 0)],
        y=[np.mean(f[y > 0] > 0)],
        name="H: f = 0",
        mode="markers",
        marker={"color": NEGATIVE, "size": 11},
    )
    return styled(figure, 380, x=_("false positive rate"), y=_("true positive rate"))


def _cells(values: ArrayLike) -> go.Heatmap:
    return go.Heatmap(z=values, colorscale=SHADES, showscale=False, xgap=2, ygap=2)


def _name_ticks(figure: go.Figure, across: Sequence[str], up: Sequence[str]) -> None:
    for update, names in ((figure.update_xaxes, across), (figure.update_yaxes, up)):
        ticks = {"tickvals": list(range(len(names))), "ticktext": names}
        bare = {"showgrid": False, "zeroline": False, "fixedrange": True}
        update(range=[-0.5, len(names) - 0.5], **ticks, **bare)
    figure.update_layout(showlegend=False)
