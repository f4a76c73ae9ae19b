"""What the stage is sent, by Streamlit or by the shortcut."""

import json
import secrets
from collections.abc import Sequence
from typing import Any

from svmviz.experiments.catalogue import AUTHOR
from svmviz.experiments.experiment import Panel
from svmviz.hosts.streamlit.scheduler import SCHEDULER
from svmviz.hosts.streamlit.visitor import Visitor
from svmviz.locale import language
from svmviz.session import Session, views
from svmviz.stage.view import Afterword

STEADY = ("controls", "messages", "task")


def answer(here: Visitor, message: Any) -> dict[str, Any]:
    """The parts of a view that seldom change are left out while `message` says it has them."""
    session = here.session
    with session.lock:
        view = dict(views.view(session, ("share", "upload", "present", "room")))
        wished = session.exchange.fetches
        view |= {"presenting": here.presenting, "handouts": here.handouts if wished else []}
        steady = {part: view.pop(part) for part in STEADY}
        if steady != here.steady[1]:
            here.steady = secrets.token_hex(6), steady
        is_held = isinstance(message, dict) and message.get("steady") == here.steady[0]
        here.viewed = session.exchange.serial
        return {
            "view": view,
            "steady": None if is_held else here.steady,
            "afterword": views.afterword(session) if views.is_afterword_ready(session) else None,
            "rest": SCHEDULER.rest(session.token),
            "stamp": stamp(session),
        }


def afterword(session: Session) -> Afterword:
    with SCHEDULER.slot(session.token, patience=1):
        return views.afterword(session)


def packed(data: dict[str, Any]) -> bytes:
    """Streamlit would encode a dict twice, and spend six bytes on a Chinese character."""
    text = json.dumps(data, separators=(",", ":"), ensure_ascii=False)
    return text.encode(errors="backslashreplace")


def stamp(session: Session) -> str:
    """Names all that a panel depends on."""
    return " ".join((session.token, session.place.at, session.board.now.id, language()))


def offered_panels(here: Visitor) -> Sequence[Panel]:
    place, result = here.session.place, here.session.result()
    # A slide that does not say what it shows may need any panel.
    bare = place.lesson.slide.shows is not None if place.lesson else place.route == AUTHOR.name
    return () if bare or here.presenting or result.show.concealed else place.experiment.panels
