"""Large uploads share one allowance of the server's memory."""

import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor

import pytest

from svmviz.core.errors import DataError
from svmviz.hosts.streamlit import allowance
from svmviz.hosts.streamlit.allowance import IDLE_SECONDS, LARGE_AT_ONCE, Allowance, UploadsInTurn
from svmviz.session import Session

LARGEST = 40_000_000  # a file, and what is read from it


class Hall:
    """Three visitors have the largest file in an open dialog."""

    def __init__(self):
        self.now, self.dropped = 0, []
        self.allowance = Allowance(lambda: self.now)
        self.visitors = [Session() for _ in range(5)]
        for k in range(3):
            self.upload(k)

    def upload(self, k, size=LARGEST):
        self.allowance.hold(self.visitors[k], size, lambda: self.dropped.append(k))


def test_a_fourth_large_file_is_refused_and_freed_but_a_small_one_has_room():
    hall = Hall()
    with pytest.raises(DataError, match="no room for yours"):
        hall.upload(3)
    hall.upload(4, 100_000)
    hall.upload(0)
    assert hall.dropped == [3]


def test_the_dialog_that_has_been_idle_longest_gives_way():
    hall = Hall()
    hall.now = IDLE_SECONDS
    hall.upload(0)
    hall.upload(3)
    assert hall.dropped == [1]


def test_closing_a_dialog_or_leaving_makes_room_at_once():
    hall = Hall()
    hall.allowance.release(hall.visitors[0])
    hall.visitors[1] = None
    gc.collect()
    hall.upload(3)
    hall.upload(4)
    assert hall.dropped == []


def test_a_file_that_unpacks_past_the_allowance_opens_while_it_is_alone():
    Allowance().hold(Session(), 10 * LARGEST, pytest.fail)


def test_a_fourth_largest_text_is_refused_until_one_is_replaced():
    allowance, text = Allowance(), "a\t" + "b" * 4_900_000
    *three, fourth = (Session("text") for _ in range(4))
    for session in three:
        allowance.use_sentences(session, text)
    with pytest.raises(DataError, match="no room for yours"):
        allowance.use_sentences(fourth, text)
    allowance.use_sentences(three[0], "a\tb")
    allowance.use_sentences(fourth, text)
    assert fourth.scene().settings["sentences"] == text


def test_large_files_arrive_in_turn_and_a_small_one_passes_them():
    inside, seen = [], []

    async def app(scope, _receive, _send):
        inside.append(scope["name"])
        seen.append(list(inside))
        await asyncio.sleep(0)
        inside.remove(scope["name"])

    async def hall():
        gate, sizes = UploadsInTurn(app), [*[("large", b"19000000")] * 6, ("small", b"900")]
        scopes = (
            {"type": "http", "name": n, "headers": [(b"content-length", s)]} for n, s in sizes
        )
        await asyncio.gather(*(gate(scope, None, None) for scope in scopes))

    with ThreadPoolExecutor() as pool:  # Playwright may hold this thread's event loop
        pool.submit(asyncio.run, hall()).result()
    assert len(seen) == 7
    assert max(names.count("large") for names in seen) == LARGE_AT_ONCE
    assert seen[LARGE_AT_ONCE] == ["large"] * LARGE_AT_ONCE + ["small"]


def test_an_upload_that_stalls_gives_up_its_turn(monkeypatch):
    monkeypatch.setattr(allowance, "STALLED_SECONDS", 0.01)
    heard, scope = [], {"type": "http", "headers": [(b"content-length", b"19000000")]}

    async def app(_scope, receive, _send):
        heard.append((await receive())["type"])

    async def hall():
        gate = UploadsInTurn(app)
        await asyncio.gather(*(gate(scope, asyncio.Event().wait, None) for _ in range(5)))

    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, hall()).result()
    assert heard == ["http.disconnect"] * 5
