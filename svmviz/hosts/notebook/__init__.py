"""The playground in a notebook. anywidget is an extra, so it is imported only on use."""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from svmviz.hosts.notebook.widget import Playground


def playground(
    X: Any = None, y: Any = None, *, page: str = "kernel_svm", **settings: Any
) -> "Playground":
    """A page of the playground as a widget. Draw on it, then read its `.X`, `.y` and `.model`.

    `X` is an array or a DataFrame with two columns, or one for regression. Without it the plot is
    empty. `settings` are the page's, by their names in a scene, such as `kernel="poly", C=10`.
    """
    if not find_spec("anywidget"):
        raise ModuleNotFoundError(
            'The playground needs anywidget. In a clone of svmviz, run: pip install ".[notebook]"',
            name="anywidget",
        )
    from svmviz.hosts.notebook.widget import Playground

    return Playground(X, y, page, settings)
