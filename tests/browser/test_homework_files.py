"""Homework as it is printed, and the choices that a doubtful file needs."""

from playwright.sync_api import expect

from tests.browser.driver import upload
from tests.browser.test_explaining import type_points
from tests.browser.test_uploading import use


def test_a_textbooks_classes_can_be_pasted_into_type_points(visitor):
    type_points(visitor.open("kernel_svm"), "+1: (1/2, sqrt(4)), (4,4)\n−1: (0,1), (−3/4,−1)")
    visitor.shows(points=4, fitted=4)
    assert (visitor.points()["x1"], visitor.points()["x2"]) == ([0.5, 4, 0, -0.75], [2, 4, 1, -1])


def test_a_doubtful_mark_is_settled_and_named_grades_are_ordered(visitor):
    grades = ["good", "bad", "fair"] * 3
    rows = (f'\n{70 + k * k},"{300 + 7 * k},500",{grade}' for k, grade in enumerate(grades))
    dialog = upload(visitor.open("ranking"), "area,price,state" + "".join(rows))
    expect(dialog).to_contain_text("could be for decimals or thousands")
    dialog.get_by_text("Thousands: 300500").click()
    expect(dialog).to_contain_text("Use these points (9)")
    visitor.settle(stage=False)
    dialog.get_by_role("combobox", name="Grades").press("Backspace")
    expect(dialog).to_contain_text("Use these points (6)")
    points = use(visitor, 6)
    assert (points["classes"], points["x2"][0]) == (["bad", "fair"], 307_500)
