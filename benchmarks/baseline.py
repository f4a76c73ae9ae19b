"""The usual Streamlit way, to measure the stage against: SVC, a Plotly contour, Plotly frames.

It runs under the app's own server settings, in a fragment, and on the stage's grid.
"""

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from sklearn.svm import SVC

from svmviz import KernelSVM
from svmviz.core.recipes import generate
from svmviz.core.tasks import TWO_CLASSES

asked = st.query_params
C, COLUMNS, ROWS = float(asked["C"]), int(asked["columns"]), int(asked["rows"])
MOONS = generate({"shape": "moons", "size": 200}, TWO_CLASSES)
ACROSS, UP = np.linspace(-3.6, 3.6, COLUMNS), np.linspace(-2.4, 2.4, ROWS)
GRID = np.stack(np.meshgrid(ACROSS, UP), axis=-1).reshape(-1, 2)


def contour(f):
    levels = {"start": -1, "end": 1, "size": 1}
    z = f.reshape(ROWS, COLUMNS).astype(np.float32)
    return go.Contour(x=ACROSS, y=UP, z=z, contours=levels, showscale=False)


def figure(f, X, y):
    points = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker_color=y)
    return go.Figure([contour(f), points], {"height": 520, "width": 740})


@st.fragment
def editing():
    X, y = st.session_state.setdefault("points", (MOONS.X, MOONS.label))
    if st.button("Add"):
        X, y = np.vstack([X, np.random.uniform(-2, 2, 2)]), np.append(y, 1)
        st.session_state["points"] = X, y
    model = SVC(C=C, gamma=0.5).fit(X, y)
    st.plotly_chart(figure(model.decision_function(GRID), X, y), key="plot")


@st.fragment
def bare():
    """Streamlit's own round trip, with nothing to fit or draw."""
    st.session_state["count"] = st.session_state.get("count", 0) + st.button("Add")
    st.text(st.session_state["count"])


def animation():
    model = KernelSVM(C=C, gamma=0.5).fit(MOONS.X, MOONS.label)
    trace, columns = model.trace_, model.kernel_(GRID, MOONS.X) * (2 * MOONS.label - 1)
    fields = [columns @ trace.alpha_at(step) + trace.b[step] for step in range(trace.steps + 1)]
    animated = figure(fields[-1], MOONS.X, MOONS.label)
    animated.frames = [go.Frame(data=[contour(f)], traces=[0]) for f in fields]
    at_once = {"frame": {"duration": 0, "redraw": True}, "transition": {"duration": 0}}
    play = {"label": "Play", "method": "animate", "args": [None, at_once]}
    st.plotly_chart(animated.update_layout(updatemenus=[{"type": "buttons", "buttons": [play]}]))


if "animate" in asked:
    animation()
elif "bare" in asked:
    bare()
else:
    editing()
