"""The real queue, in Node, against a real session, over a link that delays, drops and breaks."""

import json
import random
import subprocess

import pytest

from svmviz.core import changes as c
from svmviz.core.documents import points_document
from svmviz.session import Session, views
from tests.node import JS, needs_node
from tests.visits import apply, scene_of

PAGES = ("kernel_svm", "perceptron", "regression")
pytestmark = needs_node


@pytest.fixture(scope="module")
def node():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["node", JS / "tab.js"], **pipes) as process:
        yield process


class Visit:
    """`ideal` gets each change at once, and in order."""

    def __init__(self, node, rng=None, at=PAGES[0]):
        self.node, self.rng = node, rng
        self.session, self.ideal = Session(at), Session(at)
        self.up, self.down = [], []
        self.tab("reload", True)
        self.tab("receive", views.view(self.session))

    def tab(self, *order):
        print(json.dumps(order), file=self.node.stdin, flush=True)
        self.state = json.loads(self.node.stdout.readline())
        self.up += self.state["sent"]

    def change(self, kinds):
        rng, points = self.rng, self.state["scene"]["points"]
        label = rng.randrange(2) * (self.state["at"] != "regression")
        to = [rng.randrange(-300, 300) / 100, rng.randrange(-300, 300) / 100, label, 0]
        i = rng.randrange(len(points["x1"])) if points["x1"] else None
        rows = [] if i is None else [[i, points["x1"][i], points["x2"][i]]]
        shape = "slope" if self.state["at"] == "regression" else rng.choice(["xor", "li_hang"])
        gesture = str(rng.random())
        changes = {
            "add": [{"kind": "stroke", "to": to}],
            "erase": [{"kind": "stroke", "rows": rows}],
            "move": [{"kind": "stroke", "rows": rows, "to": to}],
            "drag": [
                {"kind": "set", "values": {"C": C}, "gesture": gesture}
                for k, C in enumerate(rng.sample([0.1, 0.5, 2, 5], 3))
            ],
            "noise": [{"kind": "set", "values": {"noise": rng.choice([0.1, 0.5])}}],
            "scale": [{"kind": "set", "values": {"standardise": rng.choice(["on", "off"])}}],
            "example": [{"kind": "example", "recipe": {"shape": shape, "size": 10}}],
        }
        kind = rng.choice(kinds)
        for change in changes.get(kind, [{"kind": kind}]):
            apply(self.ideal, change | {"at": self.state["at"]})
            self.tab("push", change, kind == "drag")

    def deliver(self):
        if self.up:
            self.session.receive(self.up.pop(0))
            self.down.append(views.view(self.session))

    def answer(self):
        if self.down:
            self.tab("receive", self.down.pop(self.rng.choice([0, 0, 0, -1]) if self.rng else 0))

    def talk(self, *changes):
        for change in changes:
            self.tab("push", change)
        while self.up or self.down:
            self.deliver()
            self.answer()

    def retry_with_an_answer_on_its_way(self, first, second):
        self.tab("push", first)
        self.deliver()
        self.tab("push", second)
        self.tab("retry")
        self.talk()

    def turn_page(self):
        self.up.clear()  # as Streamlit drops what was sent to the old page
        self.session.go(self.rng.choice(PAGES))
        self.down.append(views.view(self.session))

    def restart(self):
        self.session = Session(self.session.place.at)
        self.down = [views.view(self.session)]

    def reload(self):
        self.tab("reload", False)
        self.restart()
        self.answer()

    def settle(self):
        for page in PAGES:
            for session in (self.session, self.ideal):
                session.go(page)
            while self.down:
                self.tab("receive", self.down.pop(0))
            self.tab("receive", views.view(self.session))
            while self.state["behind"]:
                self.tab("retry")
                while self.up or self.down:
                    self.deliver()
                    self.answer()
            yield self.state["scene"], self.session, self.ideal


EDITS = ["add", "add", "add", "erase", "move", "drag", "scale", "clear"]
MADE_BY_THE_SERVER, HISTORY = ["noise", "example"], ["undo", "undo", "redo"]


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("restarts", [False, True], ids=["one session", "restarts"])
@pytest.mark.slow
def test_any_interleaving_ends_in_the_scene_that_the_changes_give_in_order(node, restarts, seed):
    kinds = EDITS + MADE_BY_THE_SERVER + HISTORY
    rng = random.Random(seed)
    visit = Visit(node, rng)
    events = [
        *[lambda: visit.change(kinds)] * 8,
        *[visit.deliver, visit.answer] * 4,
        *(visit.turn_page, lambda: visit.up.clear(), lambda: visit.down[:-1] and visit.down.pop(0)),
        *(lambda: visit.tab("retry"), lambda: visit.tab("release")),
        *((visit.restart, visit.reload) if restarts else ()),
    ]
    for _ in range(90):
        rng.choice(events)()
    for shown, session, ideal in visit.settle():
        expected = json.loads(json.dumps(points_document(ideal.scene().points)))
        assert shown["points"] == expected
        assert points_document(session.scene().points) == expected
        assert session.result().settings == ideal.result().settings
        assert len(shown["past"]) == len(session.board.past) == len(ideal.board.past)


STROKE = {"kind": "stroke", "to": [0.5, 0.5, 1, 0]}


def test_long_text_that_undo_brings_back_outlasts_a_message_sent_twice(node):
    visit, text = Visit(node, at="text"), "spam\twin a prize\nham\tsee you at lunch\n" * 80
    visit.talk({"kind": "set", "values": {"sentences": text}})
    back = {"kind": "set", "values": {"sentences": ""}}
    visit.retry_with_an_answer_on_its_way(back, {"kind": "undo"})
    assert text in visit.state["scene"]["settings"].values()


def test_a_slide_that_undo_brings_back_outlasts_a_message_sent_twice(node):
    visit = Visit(node)
    visit.talk({"kind": "add_slide", "name": "a"})
    delete = {"kind": "delete", "slides": ["a"]}
    visit.retry_with_an_answer_on_its_way(delete, {"kind": "undelete"})
    assert [slide["name"] for slide in visit.state["shelf"]["draft"]["slides"]] == ["a"]


def test_a_stroke_saved_to_a_slide_out_of_view_is_not_made_again_after_a_restart(node):
    visit = Visit(node)
    visit.talk({"kind": "add_slide", "name": "a"}, {"kind": "go", "to": "author/draft.a"})
    away = {"kind": "go", "to": "perceptron"}
    visit.talk({"kind": "fetch", "what": "scene"}, STROKE, {"kind": "save_scene"}, away)
    visit.restart()
    visit.talk()
    visit.talk({"kind": "go", "to": "author/draft.a"})
    assert len(visit.session.scene().points) == 101


def test_a_drawing_outlasts_a_link_that_is_reloaded_before_its_answer(node):
    visit = Visit(node)
    visit.talk(STROKE)
    for _ in range(2):
        visit.up.clear()
        visit.tab("reload", False)
        visit.session = Session(PAGES[0])
        visit.session.open(scene_of("kernel_svm", "li_hang"))
        visit.tab("receive", views.view(visit.session))
        assert len(visit.state["scene"]["points"]["x1"]) == 3
    visit.talk()
    visit.session.apply(c.Undo())
    assert len(visit.session.scene().points) == 101
