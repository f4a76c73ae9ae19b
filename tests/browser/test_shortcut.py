"""Edits take a socket of their own where there is one, and lose nothing where it fails."""

import json

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from svmviz.hosts.streamlit.shortcut import PATH
from tests.browser.driver import link

MOONS = link("kernel_svm", {"shape": "moons", "size": 40, "seed": 311})


def draw_quickly(visitor, count):
    for k in range(count):
        visitor.click(0.1 + 0.06 * k, 0.12)


def test_an_edit_and_its_verdict_never_reach_streamlit(visitor):
    sent = {}

    def watch(socket):
        socket.on("framesent", sent.setdefault(socket.url.endswith(PATH), []).append)

    visitor.page.on("websocket", watch)
    visitor.open(MOONS).shows(verdict="agrees")
    visitor.page.wait_for_timeout(500)
    before = len(sent[False])
    visitor.click(0.1, 0.12)
    visitor.shows(fitted=41, fit="final", verdict="agrees")
    assert [json.loads(one)["request"] for one in sent[True]][-2:] == ["edit", "afterword"]
    assert len(sent[False]) == before


@pytest.mark.parametrize("fault", ["refused", "closes", "silent", "loses the answer"])
def test_quick_strokes_all_count_once_whatever_befalls_the_socket(hasty, fault):
    def relay(socket):
        if fault == "refused":
            socket.close()
        elif fault == "loses the answer":
            socket.connect_to_server().on_message(lambda _answer: socket.close())
        else:
            socket.on_message(lambda _edit: socket.close() if fault == "closes" else None)

    hasty.page.route_web_socket(f"**{PATH}", relay)
    hasty.open(MOONS)
    draw_quickly(hasty, 6)
    hasty.shows(fitted=46, fit="final", settled="true", verdict="agrees")
    hasty.press("Undo")
    hasty.shows(fitted=45, fit="final", settled="true", verdict="agrees")


def test_an_edit_that_hides_the_answer_takes_the_panels_away_and_undo_brings_them_back(hasty):
    hasty.open(link("kernel_svm", {"shape": "li_hang"}, kernel="linear")).tab("By hand")
    panels = hasty.see_panel().page.locator(".st-key-panels")
    hasty.inside("stage => stage.change({kind: 'set', values: {turn: true}})")
    expect(panels).to_have_count(0)
    hasty.settle().press("Undo")
    expect(panels).to_have_count(1)


def test_edits_keep_the_language_and_the_presenting_of_their_page(hasty):
    hasty.open(f"{MOONS}&lang=zh&present=1")
    draw_quickly(hasty, 2)
    hasty.shows(fitted=42, fit="final", settled="true")
    assert hasty.inside("({view}) => [view.language, view.presenting]") == ["zh", True]


def test_a_verdict_in_the_language_before_is_not_shown(visitor):
    held = []

    def relay(socket):
        def pass_on(reply):
            is_late = b'"to":"afterword"' in reply and b'"language":"en"' in reply
            held.append((socket, reply)) if is_late else socket.send(reply)

        socket.connect_to_server().on_message(pass_on)

    visitor.page.route_web_socket(f"**{PATH}", relay)
    visitor.open(MOONS).page.wait_for_timeout(500)
    while not held:
        visitor.click(0.1 + 0.01 * visitor.number("points"), 0.88)
        visitor.settle().page.wait_for_timeout(1000)
    visitor.press("中文")
    expect(visitor.stage).to_have_attribute("lang", "zh")
    visitor.shows(verdict="agrees")
    chinese = visitor.inside("stage => stage.afterword.verdict.text")
    held[0][0].send(held[0][1])
    visitor.page.wait_for_timeout(500)
    assert visitor.inside("stage => stage.afterword.verdict.text") == chinese


@pytest.mark.parametrize(
    "message",
    [b"", b"[1]", "text", b"[" * 5000, b'{"request": "edit", "session": "nobody", "changes": []}'],
    ids=["empty", "a list", "text", "deep", "an unknown session"],
)
def test_a_message_that_belongs_to_no_visitor_closes_the_socket(server, message):
    with connect(server.replace("http", "ws") + PATH, proxy=None) as socket:
        socket.send(message)
        with pytest.raises(ConnectionClosed):
            socket.recv(40)
