"""A hall that opens one link shares its reading, its fit and its check, and nothing else."""

import gc
import threading
import weakref
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz import KernelSVM, locale
from svmviz.caching import Commons
from svmviz.core import changes, scenes
from svmviz.decks import files
from svmviz.decks.slides import PARTS, Deck, Slide
from svmviz.session import Session, views
from tests.visits import scene_of

SCENE = scene_of("kernel_svm", {"shape": "moons", "size": 60})
LINK = scenes.to_link(SCENE)
DECK = files.to_link(Deck({}, (Slide("1", {"en": dict.fromkeys(PARTS, "Look")}, SCENE),)))
ROOM = 40_000_000


@pytest.fixture
def calls(monkeypatch):
    counts = Counter()

    def count(owner, name, label):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *a, **k: counts.update([label]) or real(*a, **k))

    count(scenes, "unpacked", "read")
    count(KernelSVM, "fit", "fit")
    count(SVC, "fit", "check")
    return counts


def opened(commons, link=LINK):
    session = Session(commons=commons)
    session.open_deck_link(link) if link is DECK else session.open_link(link)
    return session


@pytest.mark.parametrize("link", [LINK, DECK], ids=["scene", "deck"])
def test_a_hall_reads_fits_and_checks_once_even_if_all_come_together(link, calls):
    commons, door = Commons(ROOM), threading.Barrier(12)

    def arrive(_number):
        door.wait(30)
        return views.afterword(opened(commons, link))["verdict"]["outcome"]

    with ThreadPoolExecutor(12) as pool:
        assert set(pool.map(arrive, range(12))) == {"agrees"}
    gc.collect()
    assert views.is_afterword_ready(opened(commons, link))  # though the others have left
    assert calls == {"read": 1, "fit": 1, "check": 1}


def test_an_edit_is_answered_without_its_check_and_reaches_nobody_else(calls):
    commons = Commons(ROOM)
    one, other = opened(commons), opened(commons)
    before = views.view(other)
    one.apply(changes.Stroke(rows=None, to=(0.5, 0.5, 1, 0)))
    assert len(views.view(one)["scene"]["points"]["label"]) == 61
    assert calls["check"] == 0
    assert not views.is_afterword_ready(one)
    assert views.view(other) == before
    assert views.view(opened(commons))["fit"]["runs"] == before["fit"]["runs"]


def test_what_a_visitor_remembers_is_their_own():
    commons = Commons(ROOM)
    one, other = opened(commons).result(), opened(commons).result()
    assert one.learned is other.learned
    one.remember("misses", "the same", list).append("wrong")
    assert other.remember("misses", "the same", list) == []


def test_each_language_has_its_own_words(monkeypatch):
    commons = Commons(ROOM)
    english = views.afterword(opened(commons))["verdict"]["brief"]
    monkeypatch.setattr(locale, "_current_language", lambda: "zh")
    assert views.afterword(opened(commons))["verdict"]["brief"] != english


@pytest.mark.parametrize(
    "difference",
    [
        {"classes": ("mine", "yours")},
        {"features": ("salary", "age")},
        {"standardise": True},
        {"label": 1 - SCENE.points.label},
        {"X": np.nextafter(SCENE.points.X, 9)},
    ],
    ids=lambda difference: next(iter(difference)),
)
def test_points_that_differ_in_anything_share_no_fit(difference):
    commons, points = Commons(ROOM), replace(SCENE.points, recipe=None)
    sessions = [Session("kernel_svm", commons) for _ in range(3)]
    for session, own in zip(sessions, [{}, {}, difference], strict=True):
        session.use(replace(points, **own))
    first, same, different = (session.result().learned for session in sessions)
    assert first is same
    assert first is not different


class Value:
    pass


def test_only_the_latest_that_fit_the_room_outlast_their_users():
    commons = Commons(room=30)
    weights = {"a": 10, "b": 10, "c": 10, "d": 10, "huge": 31}
    made = {
        key: weakref.ref(commons.get(key, Value, lambda _value, key=key: weights[key]))
        for key in ("a", "b", "c", "a", "d", "huge")
    }
    made["unweighed"] = weakref.ref(commons.get("unweighed", Value))
    assert [key for key, value in made.items() if value()] == ["a", "c", "d"]


def test_a_maker_that_fails_leaves_the_next_to_try():
    commons = Commons()
    with pytest.raises(ZeroDivisionError):
        commons.get("key", lambda: 1 / 0)
    assert isinstance(commons.get("key", Value), Value)
