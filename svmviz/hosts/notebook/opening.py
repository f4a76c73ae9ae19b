"""The session that a call to `playground` starts with."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from svmviz.core.changes import Example, Set
from svmviz.core.documents import settings_from
from svmviz.core.errors import DataError
from svmviz.core.scenes import Scene
from svmviz.experiments.catalogue import EXPERIMENTS
from svmviz.hosts.notebook.data import Data, given
from svmviz.session import Session

OPENING = "opening"  # one gesture, so that Undo never parts the points from the arguments


def opened(X: Any, y: Any, name: str, settings: Mapping[str, Any]) -> tuple[Session, Data]:
    plotted = [known for known, page in EXPERIMENTS.items() if not page.body]
    if name not in plotted:
        raise DataError(f"page cannot be {name!r}. It takes: {', '.join(plotted)}.")
    page, session = EXPERIMENTS[name], Session(name)
    plain = {k: v.item() if isinstance(v, np.generic) else v for k, v in settings.items()}
    values = settings_from(plain, {setting.name: setting for setting in page.declared})
    recipe = values.keys() - {setting.name for setting in page.settings}
    data = given(X, y, page.task)
    if recipe and X is not None:
        raise DataError(f"{min(recipe)} describes an example, and cannot be given with X.")
    # A page that has no pens could never be filled, so it keeps its example.
    if X is not None or (page.tools == "all" and not recipe):
        session.open(Scene(name, data.points, {}), OPENING)
    elif recipe:
        session.apply(Example({k: values[k] for k in recipe}, gesture=OPENING))
    if values:
        session.apply(Set(values, gesture=OPENING))
    return session, data
