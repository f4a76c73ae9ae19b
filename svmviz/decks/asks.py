"""A slide's question for the room. See docs/formats.md."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from svmviz.core.tasks import Task

Kind = Literal["line", "pick", "draw", "number", "choice"]
MOST_CHOICES, LONGEST_CHOICE = 6, 200


@dataclass(frozen=True)
class Ask:
    kind: Kind
    # By language, each as long as the others. An empty choice is one that is not translated.
    choices: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    right: float | None = None  # a number, or the right choice counted from 1
    tolerance: float | None = None  # of a number. None leaves it to svmviz


def kinds_for(task: Task) -> tuple[Kind, ...]:
    """What can be asked on a plot of this task."""
    is_one_class = task.labels == 1 and not task.has_target
    suits: dict[Kind, bool] = {
        "line": task.signed,
        "pick": True,
        "draw": task.classifies or is_one_class,
        "number": True,
        "choice": True,
    }
    return tuple(kind for kind in suits if suits[kind])
