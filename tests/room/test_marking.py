import math
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from svmviz.core.changes import Add, Submit, Undo
from svmviz.core.points import PointSet
from svmviz.experiments.catalogue import lessons
from svmviz.room import marking, tallies
from svmviz.room.questions import checked
from svmviz.session import Session, questions, views

SQUARE = PointSet(np.array([[0, 0], [0, 2], [4, 0], [4, 2.0]]), np.array([0, 0, 1, 1]))


def asked(lesson, points=None, kind=None, **settings):
    session = Session(f"lessons/{lesson}")
    if points:
        session.use(points)
    if settings:
        session.set(**settings)
    return session.question_at(session.place.at, kind)


@pytest.mark.parametrize("lesson", ["widest-street", "which-points"])
def test_the_right_line_and_points_are_scikit_learns(lesson):
    question = asked(lesson)
    points = question.point_set()
    theirs = SVC(kernel="linear", C=1e9, tol=1e-9).fit(points.X, points.label)
    right = (
        [*theirs.coef_[0], *theirs.intercept_]
        if question.kind == "line"
        else sorted(theirs.support_)
    )
    assert question.right == pytest.approx(right, rel=2e-3)


@pytest.mark.parametrize(
    ("line", "street"),
    [
        ([2, 0, 2, 1], (0, 4)),
        ([1, 5, 1, -5], (0, 2)),
        ([0, 1, 4, 1], (2, 0)),
        ([0, 0, 0, 1], (2, 0)),
        ([9, 0, 9, 1], (2, 0)),
    ],
)
def test_a_lines_street_reaches_the_nearest_point_whichever_way_it_was_drawn(line, street):
    question = asked("widest-street", SQUARE)
    assert marking.streets(question, [line, line[2:] + line[:2]]) == [street] * 2


@pytest.mark.parametrize("size", [1e-6, 1, 1e9])
def test_the_widest_street_is_found_at_any_scale(size):
    question = asked("outlier", replace(SQUARE, X=SQUARE.X * size), "line", standardise="off")
    assert marking.best_street(question).margin == pytest.approx(4 * size, rel=1e-3)


def test_a_standardised_width_says_so():
    question = asked("outlier", SQUARE, "line", standardise="on")
    mark = marking.mark(question, [1, 0, 1, 1])
    assert mark["text"].endswith("a street 1 (standardised) wide: 50% of the widest.")


def test_where_no_line_separates_nothing_claims_a_street():
    question = asked("hinge", kind="line")
    assert marking.solution_of(question)["text"].startswith("No line separates these points.")
    tally = tallies.tally(question, [[0, 0, 1, 0], [0, 0, 0, 1]], True)
    assert tally["spread"] == []
    assert tally["text"].startswith("None of 2 separates the points.")


def test_a_model_with_no_support_vectors_marks_no_pick():
    mark = marking.mark(asked("order", kind="pick"), [0, 1])
    assert (mark["isRight"], mark["text"]) == (None, "Points that you picked: 2.")


@pytest.mark.parametrize("lesson", lessons()[0])
def test_every_kind_that_a_built_in_slide_offers_can_be_asked(lesson):
    session = Session(f"lessons/{lesson}")
    for kind in questions.kinds_at(session.place):
        assert checked(session.question_at(session.place.at, kind)).kind == kind


@pytest.mark.parametrize(("typed", "is_right"), [("2√2", True), ("2,8", True), ("sqrt(2)", False)])
def test_a_student_alone_is_marked_as_in_a_room(typed, is_right):
    session = Session("lessons/street-width")
    session.apply(Submit("answer", given=typed, id="mine"))
    marked = views.view(session)["card"]["marked"]
    assert (marked["id"], marked["mark"]["isRight"]) == ("mine", is_right)
    assert marked["mark"]["solution"]["right"] == [pytest.approx(2 * math.sqrt(2))]


def test_a_rooms_points_are_one_step_for_undo():
    session = Session("lessons/our-points")
    session.apply(Add([(5, 5, 0), (6, 6, 1)]))
    assert session.board.now.points.label.tolist()[4:] == [0, 1]
    session.apply(Undo())
    assert len(session.board.now.points) == 4
