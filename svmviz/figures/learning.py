"""A learning curve: the two errors, against the size of the training set."""

import plotly.graph_objects as go

from svmviz.figures.style import ACCENT, REFERENCE, styled
from svmviz.locale import _
from svmviz.models.evaluation import Curve


def learning_figure(curve: Curve, unseen: str) -> go.Figure:
    """`unseen` names the error on the rows that were not fitted."""
    figure, scores = go.Figure(), curve.scores
    symbols = ["circle" if one.is_finished else "x" for one in scores]
    for name, accuracies, line in (
        (_("train error %"), [one.seen for one in scores], {"color": ACCENT}),
        (unseen, [one.unseen for one in scores], {"color": REFERENCE, "dash": "dash"}),
    ):
        figure.add_scatter(
            x=curve.sizes[: len(scores)],
            y=[round(100 * (1 - accuracy), 2) for accuracy in accuracies],
            name=name,
            mode="lines+markers",
            line=line,
            marker={"symbol": symbols, "size": 8},
        )
    styled(figure, 340, x=_("training points"), y=_("error %"))
    return figure.update_yaxes(rangemode="tozero").update_layout(dragmode=False)
