"""Lets go of visitors who have left, and hands their memory back to the system.

Streamlit keeps up to 128 disconnected sessions, each with an event loop of three descriptors, and
drops an expired one only when another visitor leaves. A tab restores its work in a new session, so
a kept one only spares its visitor an open dialog, as when a phone sleeps behind its file chooser.
"""

import asyncio
import gc
import time

import streamlit as st
from streamlit.runtime import Runtime

from svmviz.hosts.streamlit.memory import return_free_memory

MOST_ABSENT = 24
SWEEP_SECONDS = 2


class Departures:
    """It runs on Streamlit's event loop, the only thread that may close a session."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._loop = runtime, asyncio.ensure_future(runtime.stopped).get_loop()
        self._last_seen: dict[str, float] = {}
        self._has_garbage = False
        asyncio.run_coroutine_threadsafe(self._keep_sweeping(), self._loop)

    def watch(self, session_id: str) -> None:
        self._loop.call_soon_threadsafe(self._arrive, session_id)

    def _arrive(self, session_id: str) -> None:
        self._last_seen[session_id] = time.monotonic()
        self._close_absent()

    def _close_absent(self) -> None:
        now, seen = time.monotonic(), self._last_seen
        seen |= dict.fromkeys(filter(self._runtime.is_active_session, seen), now)
        absent = sorted((one for one in seen if seen[one] < now), key=lambda one: seen[one])
        # Once a session has expired, Streamlit can no longer find it to close it.
        expiry = now + 3 * SWEEP_SECONDS - st.get_option("server.disconnectedSessionTTL")
        for place, session_id in enumerate(reversed(absent)):
            if place >= MOST_ABSENT or seen[session_id] < expiry:
                self._runtime.close_session(session_id)
                del seen[session_id]
                self._has_garbage = True

    async def _keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(SWEEP_SECONDS)
            self._close_absent()
            if self._has_garbage:
                self._has_garbage = False
                gc.collect()
            await asyncio.to_thread(return_free_memory)
