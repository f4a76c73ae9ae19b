"""Decks near their limits, between the real queue and a real session."""

import base64
import json

import pytest

from svmviz.core import changes as c
from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.decks import files
from svmviz.decks.shelf import Shelf
from svmviz.decks.slides import PARTS, Deck, Slide
from svmviz.decks.storage import kept
from svmviz.session import Session
from tests.node import needs_node
from tests.session.test_interleaving import Visit, node  # noqa: F401
from tests.visits import scene_of

pytestmark = needs_node


def deck(title, megabytes, filler='好"a'):
    """A slide for each megabyte, in characters that JSON and UTF-8 both lengthen."""

    def slide(k):
        text = f"{title}\t{k}" + filler * (
            limits.MEGABYTE // len(json.dumps(filler, ensure_ascii=False)[1:-1].encode())
        )
        return Slide(
            f"{title}{k}", {"en": dict.fromkeys(PARTS, title)}, scene_of("text", sentences=text)
        )

    return Deck({"en": title}, tuple(map(slide, range(megabytes))))


def upload(kind, one):
    content = one if isinstance(one, bytes) else files.to_toml(one).encode()
    return {
        "kind": kind,
        "name": "f",
        "file": "f.toml",
        "content": base64.b64encode(content).decode(),
    }


def titles(shelf):
    return [one.title["en"] for one in shelf.opened.values()]


def fingerprints(one):
    return [slide.fingerprint for slide in one.slides]


class Large(Visit):
    """Holds every message to Streamlit's limit."""

    def deliver(self):
        if self.up:
            assert len(json.dumps(self.up[0], ensure_ascii=False).encode()) < 25 * limits.MEGABYTE
        super().deliver()


@pytest.fixture(autouse=True)
def nothing_to_fit(monkeypatch):
    monkeypatch.setattr("svmviz.session.authoring._leading", lambda work, _place, _to: work)


@pytest.mark.slow
def test_a_19_mb_deck_opens_and_outlasts_a_restart_midway(node):  # noqa: F811
    visit, big = Large(node), deck("big", 19)
    visit.tab("push", upload("import_deck", big))
    for _ in range(3):
        visit.deliver()
        visit.answer()
    visit.restart()
    visit.talk()
    assert fingerprints(visit.session.work.shelf.draft) == fingerprints(big)
    assert visit.session.work.shelf.arriving == (b"",)


@pytest.mark.slow
def test_a_shelf_of_any_size_from_an_earlier_release_comes_back_with_its_draft_whole(node):  # noqa: F811
    draft, gone = deck("mine", 19), deck("gone", 2)
    opened = {name: deck(name, 13) for name in ("old", "new")}
    visit = Large(node)
    visit.tab("reload", True, kept(Shelf(draft, (tuple(enumerate(gone.slides)),), opened)))
    visit.restart()
    visit.talk()
    shelf = visit.session.work.shelf
    assert fingerprints(shelf.draft) == fingerprints(draft)
    assert (titles(shelf), len(shelf.deleted[0]), shelf.unread) == (["new"], 2, ())
    assert visit.state["shelf"]["version"] == kept(shelf)["version"]
    assert visit.state["problem"] == (
        "“old” has left the list. Its file or link opens it again. "
        "This browser keeps 40 MB of decks. “My deck” is whole."
    )


def test_a_bad_file_in_pieces_is_refused_by_name_and_leaves_nothing_behind(node):  # noqa: F811
    visit = Large(node)
    visit.talk({"kind": "add_slide", "name": "a"}, upload("open_deck", b"=" * 3_000_001))
    assert visit.state["problem"].startswith("f.toml: This is not valid TOML")
    assert [slide["name"] for slide in visit.state["shelf"]["draft"]["slides"]] == ["a"]
    assert visit.session.work.shelf.arriving == (b"",)


def test_a_deck_that_makes_room_is_named_until_the_next_change(node, monkeypatch):  # noqa: F811
    monkeypatch.setattr(limits, "SHELF_BYTES", 1_500_000)
    visit = Large(node)
    visit.talk(upload("open_deck", deck("old", 1)), upload("open_deck", deck("new", 1)))
    assert visit.state["problem"].startswith("“old” has left the list.")
    visit.talk({"kind": "retitle", "language": "en", "text": "Mine"})
    assert (titles(visit.session.work.shelf), visit.state["problem"]) == (["new"], "")


def test_older_decks_make_room_before_what_undo_holds_and_the_draft_never(monkeypatch):
    monkeypatch.setattr(limits, "SHELF_BYTES", 3_500_000)
    shelf = Shelf().adding(deck("mine", 2).slides, "a").without(["a1"])
    shelf = shelf.opening(deck("old", 1))[0].opening(deck("new", 1))[0]
    assert (titles(shelf), len(shelf.deleted), shelf.aside) == (["new"], 1, ({"en": "old"},))
    shelf = shelf.adding(deck("more", 2).slides, "b")
    assert (titles(shelf), shelf.deleted, shelf.aside) == (["new"], (), (None,))
    assert [slide.name for slide in shelf.draft.slides] == ["a", "b", "b1"]


def test_pieces_must_follow_on_and_cannot_pile_up(monkeypatch):
    monkeypatch.setattr("svmviz.decks.shelf.MOST_ARRIVING", 5)
    session = Session()
    session.apply(c.Shelve({"start": 0, "piece": b"abc"}))
    for start, piece in ((2, b"d"), (3, b"def")):
        with pytest.raises(DataError, match="damaged"):
            session.apply(c.Shelve({"start": start, "piece": piece}))
