"""The stage as an anywidget: pass its changes to the session, and publish what that answers."""

import json
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import anywidget
import pandas as pd
import traitlets
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning

from svmviz.arrays import Floats
from svmviz.core.changes import Go
from svmviz.hosts.notebook.estimator import fitted
from svmviz.hosts.notebook.opening import opened
from svmviz.session import views
from svmviz.stage.bundle import script

HERE = Path(__file__).parent


class Playground(anywidget.AnyWidget):
    _esm = script() + (HERE / "widget.js").read_text(encoding="utf-8")
    # Not `_css`, which goes to the whole notebook and not into the stage's shadow root.
    _style = traitlets.Unicode((HERE / "widget.css").read_text(encoding="utf-8")).tag(sync=True)
    # State and not messages, so that a page that is loaded later finds the latest of each.
    _stage_view = traitlets.Unicode().tag(sync=True)
    _afterword = traitlets.Unicode().tag(sync=True)

    def __init__(self, X: Any, y: Any, page: str, settings: Mapping[str, Any]) -> None:
        self._session, self._data = opened(X, y, page, settings)
        self._fitted: tuple[str, Any] = "", None
        super().__init__()
        self._publish()
        self.on_msg(self._receive)

    @property
    def X(self) -> Floats | pd.DataFrame:
        """Every point on the stage. A DataFrame, if one was given."""
        return self._data.X(self._session.board.now.points)

    @property
    def y(self) -> NDArray[Any] | None:
        """Each point's label, or its target in regression."""
        return self._data.y(self._session.board.now.points)

    @property
    def model(self) -> Any:
        """The fitted estimator, which predicts `y` from `X`. None until there is one."""
        with self._session.lock:
            result = self._session.result()
            if self._fitted[0] != result.name:
                model = None if result.learned is None else fitted(result, self._data)
                self._fitted = result.name, model
            return self._fitted[1]

    def __repr__(self) -> str:
        return f"<svmviz playground: {self._session.place.at}, {len(self.X):,} points>"

    def _receive(self, _widget: Any, message: Any, _buffers: Any) -> None:
        self._session.receive(message)
        self._publish()

    def _publish(self) -> None:
        # The stage reports scikit-learn's step limits itself.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            view = views.view(self._session)
            result = self._session.result()
            actions = result.experiment.actions(result.problem.points, result.settings)
            if any(isinstance(action.get("change"), Go) for action in actions):
                view["actions"] = []  # a widget is one page
            self._stage_view = json.dumps(view)
            self._afterword = json.dumps(views.afterword(self._session))
