"""What is sent to the stage. web/types.d.ts describes the same shape from the other side."""

from dataclasses import dataclass
from typing import Any

from svmviz.core.documents import points_document
from svmviz.locale import _, language
from svmviz.stage.bundle import stage_messages
from svmviz.stage.runs import Show, pack_indices


@dataclass(frozen=True)
class Link:
    """How the stage and the server keep one board in step. The defaults suit an offline page."""

    board: str = "offline"
    session: str = ""
    revision: str = "offline"
    acknowledged: int = 0
    pristine: bool = False


def payload(show: Show, fit: str, link: Link, **extras: Any) -> dict[str, Any]:
    """`fit` names the show: the stage keeps its place in a run for as long as that is the same."""
    problem, advice = show.problem, show.advice
    scaler, recipe = problem.scaler, problem.points.recipe
    translated = stage_messages() if language() != "en" else ()
    return {
        **vars(link),
        "task": problem.task,
        "points": points_document(problem.points) | {"recipe": recipe and dict(recipe)},
        "scaler": scaler and {"mean": scaler.mean.tolist(), "scale": scaler.scale.tolist()},
        "heldOut": pack_indices(problem.test),
        "hidden": pack_indices(problem.hidden),
        "fit": fit,
        "runs": list(show.runs),
        "status": show.status,
        "notice": advice
        and {
            "text": advice.text,
            "actions": [
                {"label": label, "settings": dict(change)}
                for label, change in advice.remedies.items()
            ],
        },
        "language": language(),
        "messages": {message: _(message) for message in translated},
        "settings": {},
        "step": None,
        "marked": None,
        "editable": False,
        "presenting": False,
        **extras,
    }
