import pytest

from svmviz.core import changes as c
from svmviz.core import scenes
from svmviz.session import Session
from svmviz.session.boards import UNDO_DEPTH, UNDO_POINTS
from tests.visits import press, scene_of, visit


def past_after_opening(size, times):
    session = Session()
    for _ in range(times):
        session.open(scene_of("kernel_svm", {"shape": "moons", "size": size}))
    return session.board.past


def test_opening_scene_after_scene_keeps_a_bounded_history():
    assert len(past_after_opening(20, UNDO_DEPTH + 5)) == UNDO_DEPTH
    assert len(past_after_opening(10_000, 15)) == UNDO_POINTS // 10_000


def looks(session):
    return scenes.to_json(session.scene())


def slide(session):
    for C in (2, 5, 10):
        session.apply(c.Set({"C": C}, gesture="a slide"))


def step_by_hand(session):
    typed = {"w1": "-1", "w2": "-1", "b": "-1"}
    session.apply(c.Submit("step", picked=[2], typed=typed))


def li_hang():
    return visit("perceptron", "li_hang", turn=True)


def own_sentences():
    session = Session("text")
    session.set(sentences="spam\twin a prize\nham\tsee you at lunch")
    return session


CHANGES = {
    "a setting": ("kernel_svm", lambda session: session.set(kernel="sigmoid")),
    "a slide": ("kernel_svm", slide),
    "the noise": ("kernel_svm", lambda session: session.set(noise=0.9)),
    "the line": ("home", lambda session: session.set(line=(0, 1, 1, 0, 0.5))),
    "a demonstration": ("soft_margin", lambda session: press(session, "Watch SGD oscillate")),
    "an exercise": ("soft_margin", lambda session: session.apply(c.Submit("exercise", seed=7))),
    "a step by hand": (li_hang, step_by_hand),
    "the example": (own_sentences, lambda session: press(session, "Back to the example")),
    "a link": ("kernel_svm", lambda session: session.open(scene_of("kernel_svm", "xor", C=9))),
    "starting again": ("lessons/outlier", lambda session: session.apply(c.Restart())),
}


@pytest.mark.parametrize("name", CHANGES)
def test_one_undo_takes_back_a_change_whole_and_no_more(name):
    start, change = CHANGES[name]
    session = start() if callable(start) else Session(start)
    session.set(C=3)
    before = looks(session)
    change(session)
    after = looks(session)
    assert after != before
    session.apply(c.Undo())
    assert looks(session) == before
    session.apply(c.Redo())
    assert looks(session) == after


def test_undo_takes_back_an_exercise_on_a_page_that_was_untouched():
    session = Session("soft_margin")
    before = looks(session)
    session.apply(c.Submit("exercise", seed=7))
    session.apply(c.Undo())
    assert looks(session) == before


def test_a_slip_on_c_is_undone_before_the_points():
    session = Session("kernel_svm")
    for change in (c.Stroke((0, 0, 1, 0)), c.Set({"C": 500}), c.Set({"C": 500}), c.Undo()):
        session.apply(change)
    assert (len(session.scene().points), session.scene().settings["C"]) == (101, 1)


def test_settings_cost_a_large_drawing_none_of_its_history():
    session = visit("kernel_svm", {"shape": "moons", "size": 10_000})
    for C in range(2, 52):
        session.set(C=C)
    assert len(session.board.past) == len(session.board.history([])["states"]) == 50
