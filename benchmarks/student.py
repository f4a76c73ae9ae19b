"""A visitor without a browser: it speaks Streamlit's protocol and the shortcut's, and sends what
the stage sends. A hall of browsers would starve the server of its cores. Times leave out painting.
"""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from typing import Any
from urllib.parse import urlsplit

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

from svmviz.hosts.streamlit.shortcut import PATH

PATIENCE = 300  # seconds


class Student:
    def __init__(self, url: str, socket: ClientConnection, cookies: dict[str, str]) -> None:
        self.url, self.socket, self.cookies = url, socket, cookies
        self.view: dict[str, Any] = {}
        self.afterword: dict[str, Any] | None = None  # of that view
        self.rest = 0.0  # after which a browser would ask for it
        self.seat: dict[str, Any] = {}  # on /join
        self._room: dict[str, Any] = {}
        self.shortcut: ClientConnection | None = None
        self.is_offered_shortcut = False
        self.session_id = self._steady = self._page = self._page_hash = ""
        self._parts: dict[str, tuple[Any, str]] = {}  # the latest of each kind, and its fragment
        self._states: dict[str, WidgetState] = {}
        self._cached: set[str] = set()  # the stage's code, which a browser keeps
        self._answered = 0.0

    async def open(self, route: str) -> None:
        address, message = urlsplit(route), BackMsg()
        self._page, message.rerun_script.query_string = address.path, address.query
        await self._run(message)

    async def change(self, **change: Any) -> float:
        """Returns the seconds until the stage had its answer."""
        number = self.view["acknowledged"] + 1
        queue = {
            "session": self.view["session"],
            "steady": self._steady,
            "held": [self.view["bulk"], *self.view["scene"]["past"], self.view["scene"]["id"]],
        }
        queue["changes"] = [{**change, "at": self.view["at"], "number": number}]
        start = time.perf_counter()
        if self.shortcut and change["kind"] == "stroke":
            self._take(await self._by_shortcut("edit", queue))
        else:
            await self._set("svm_stage", json_value=json.dumps({"queue": queue}))
        if self.view["acknowledged"] != number:
            raise RuntimeError("A change was lost")
        return self._answered - start

    async def move_a_point(self, rng: random.Random) -> float:
        points = self.view["scene"]["points"]
        row = rng.randrange(len(points["label"]))
        x1, x2, label = (points[column][row] for column in ("x1", "x2", "label"))
        to = round(x1 + rng.uniform(-0.3, 0.3), 3)
        wait = await self.change(kind="stroke", rows=[[row, x1, x2]], to=[to, x2, label, 0])
        if self.view["scene"]["points"]["x1"][row] != to:
            raise RuntimeError("A stroke was lost")
        return wait

    async def ask_for(self, part: str) -> None:
        """The afterword or the panels, as a browser does once the hand has rested."""
        await self._set(f"svm_{part}", json_value=json.dumps({"asked": time.monotonic()}))

    async def read_verdict(self) -> None:
        if self.afterword is None and self.shortcut:
            reply = await self._by_shortcut("afterword", {"session": self.view["session"]})
            self.afterword = reply["afterword"]
        elif self.afterword is None:
            await self.ask_for("afterword")
        if self.afterword is None or self.afterword["fit"] != self.view["fit"]["name"]:
            raise RuntimeError("The verdict did not come")

    async def steer(self, message: dict[str, Any]) -> dict[str, Any]:
        """As a teacher."""
        await self._set("svm_afterword", json_value=json.dumps({"room": message}))
        return self._room

    async def call(self, message: dict[str, Any]) -> None:
        """As a phone in a room, whose run does not end."""
        await self._send(self._setting("svm_join", json_value=json.dumps({"call": message})))

    async def paste(self, text: str) -> None:
        await self.change(kind="ask", what="upload")
        await self._set("text_area", string_value=text)

    async def upload(self, content: bytes) -> None:
        await self.change(kind="ask", what="upload")
        asking = {"request_id": "1", "file_names": ["data.csv"], "session_id": self.session_id}
        await self.socket.send(BackMsg(file_urls_request=asking).SerializeToString())
        while not (reply := await self.listen()).HasField("file_urls_response"):
            pass
        urls = reply.file_urls_response.file_urls[0]
        response = await asyncio.to_thread(
            requests.put,
            self.url + urls.upload_url,
            files={"file": ("data.csv", content)},
            cookies=self.cookies,
            headers={"X-Xsrftoken": self.cookies["_streamlit_xsrf"]},
            timeout=PATIENCE,
        )
        response.raise_for_status()
        file = {
            "name": "data.csv",
            "size": len(content),
            "file_id": urls.file_id,
            "file_urls": urls,
        }
        await self._set("file_uploader", file_uploader_state_value={"uploaded_file_info": [file]})

    async def accept(self) -> None:
        """Press the dialog's button that uses the data."""
        if not (label := self._parts["button"][0].label).startswith("Use "):
            raise RuntimeError(f"The data was not offered: the last button is {label}")
        await self._set("button", trigger_value=True)
        self._states.clear()

    async def _by_shortcut(self, request: str, message: dict[str, Any]) -> dict[str, Any]:
        await self.shortcut.send(json.dumps(message | {"request": request}).encode())
        return json.loads(await asyncio.wait_for(self.shortcut.recv(), PATIENCE))

    def _take(self, answer: dict[str, Any]) -> None:
        self._answered = time.perf_counter()
        self.view, self.afterword, self.rest = answer["view"], answer["afterword"], answer["rest"]
        self._steady = (answer.get("steady") or [self._steady])[0]

    async def _set(self, kind: str, **value: Any) -> None:
        await self._run(self._setting(kind, **value))

    def _setting(self, kind: str, **value: Any) -> BackMsg:
        (widget, fragment), message = self._parts[kind], BackMsg()
        self._states[kind] = WidgetState(id=widget.id, **value)
        message.rerun_script.fragment_id = fragment
        message.rerun_script.widget_states.widgets.extend(self._states.values())
        return message

    async def _send(self, message: BackMsg) -> None:
        message.rerun_script.page_name = self._page
        message.rerun_script.page_script_hash = self._page_hash
        message.rerun_script.cached_message_hashes.extend(self._cached)
        await self.socket.send(message.SerializeToString())

    async def _run(self, message: BackMsg) -> None:
        await self._send(message)
        while True:
            reply = await self.listen()
            cut_short = reply.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
            if reply.HasField("script_finished") and not cut_short:
                return

    async def listen(self) -> ForwardMsg:
        reply = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), PATIENCE))
        self.session_id = reply.new_session.initialize.session_id or self.session_id
        self._page_hash = reply.navigation.page_script_hash or self._page_hash
        element = reply.delta.new_element
        if kind := element.WhichOneof("type"):
            part = getattr(element, kind)
            kind = getattr(part, "component_name", kind)
            self._parts[kind] = part, reply.delta.fragment_id
            if kind == "exception":
                raise RuntimeError(f"The page failed: {part.message}")
            if kind == "svm_stage":
                self._take(answer := json.loads(part.bytes or part.json))
                self.is_offered_shortcut = answer.get("shortcut", False)
            if kind == "svm_afterword":
                data = json.loads(part.json)
                self.afterword, self._room = data["afterword"] or self.afterword, data["room"]
            if kind == "svm_code" and reply.metadata.cacheable:
                self._cached.add(reply.hash)
            if kind == "svm_join":
                self.seat = json.loads(part.bytes)["seat"]
        return reply


@asynccontextmanager
async def visit(url: str, route: str) -> AsyncIterator[Student]:
    """Like a browser, it first gets the cookies that a proxy and an upload need."""
    greeting = await asyncio.to_thread(requests.get, f"{url}/_stcore/health", timeout=PATIENCE)
    cookies = greeting.cookies.get_dict()
    address = f"ws{url.removeprefix('http')}"
    opening = partial(
        connect,
        additional_headers={"Cookie": "; ".join(f"{k}={v}" for k, v in cookies.items())},
        max_size=None,
        proxy=None,
        open_timeout=PATIENCE,
        ping_interval=None,
    )
    async with AsyncExitStack() as sockets:
        stream = opening(f"{address}/_stcore/stream", subprotocols=["streamlit"])
        student = Student(url, await sockets.enter_async_context(stream), cookies)
        await student.open(route)
        if student.is_offered_shortcut:
            student.shortcut = await sockets.enter_async_context(opening(address + PATH))
        yield student
