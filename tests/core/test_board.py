from svmviz.session import Session
from svmviz.session.boards import UNDO_DEPTH, UNDO_POINTS
from tests.visits import scene_of


def past_after_opening(size, times):
    session, scene = Session(), scene_of("kernel_svm", {"shape": "moons", "size": size})
    for _ in range(times):
        session.open(scene)
    return session.board()[0].past


def test_opening_scene_after_scene_keeps_a_bounded_history():
    assert len(past_after_opening(20, UNDO_DEPTH + 5)) == UNDO_DEPTH
    assert len(past_after_opening(10_000, 15)) == UNDO_POINTS // 10_000
