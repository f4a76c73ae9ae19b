"""The server's rooms, and the teacher's side of one. The students' side is join.py."""

import os
from functools import lru_cache
from importlib.util import find_spec
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from streamlit.net_util import get_internal_ip

from svmviz.experiments.catalogue import JOIN
from svmviz.hosts.handouts import THIS_MACHINE, qr_code
from svmviz.hosts.streamlit.visitor import root_address, visitor
from svmviz.locale import _
from svmviz.room.door import Door
from svmviz.room.records import received
from svmviz.room.store import MemoryStore, Unreachable
from svmviz.room.teachers import Rooms, Steering, blank
from svmviz.stage.asking import Invitation, RoomView

DOOR = Door()


@st.cache_resource(show_spinner=False)
def rooms() -> Rooms:
    if not (url := os.environ.get("SVMVIZ_REDIS_URL")):
        return Rooms(MemoryStore())
    if not find_spec("redis"):
        raise Unreachable(_("SVMVIZ_REDIS_URL is set, so the server needs svmviz[redis]."))
    from svmviz.room.redis_store import RedisStore

    try:
        return Rooms(RedisStore(url))
    except ValueError as error:
        raise Unreachable(_("SVMVIZ_REDIS_URL is not an address such as redis://host.")) from error


def steer(document: Any) -> RoomView | None:
    if not (message := received(document, Steering)):
        return None
    try:
        view = rooms().steer(message, visitor().session.question_at)
    except Unreachable as error:  # a teacher who has a copy of a room keeps it
        view = blank(message.number)
        view["status"], view["problem"] = "interrupted" if message.steered else "gone", str(error)
    if view["status"] == "open":
        DOOR.admit(address(), view["code"])
        view["invitation"] = _invitation(view["code"])
    return view


def address() -> str:
    return f"at {st.context.ip_address}"


def _invitation(code: str) -> Invitation:
    """A laptop is opened as localhost, which on a phone means the phone."""
    root, note = urlsplit(root_address()), ""
    if THIS_MACHINE.fullmatch(host := root.hostname or ""):
        listening = st.get_option("server.address")
        own = listening if listening not in (None, "", "0.0.0.0", "::") else get_internal_ip()
        if own and not THIS_MACHINE.fullmatch(own):
            root = root._replace(netloc=own + (f":{root.port}" if root.port else ""))
        else:
            note = _("Phones cannot reach {host}. Open svmviz at its network address.")
    join = f"{root.geturl()}/{JOIN.name}"
    return Invitation(
        address=join.removeprefix("https://").removeprefix("http://"),
        picture=_picture(f"{join}?room={code}"),
        note=note.format(host=host),
    )


_picture = lru_cache(maxsize=128)(qr_code)
