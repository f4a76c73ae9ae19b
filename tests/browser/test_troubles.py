"""Whatever goes wrong, the page says what to try and keeps the points."""

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz.core.points import PointSet
from tests.browser.driver import link, serve

AGES = [
    [21, 52e3],
    [24, 81e3],
    [29, 60e3],
    [33, 47e3],
    [45, 58e3],
    [48, 79e3],
    [52, 50e3],
    [57, 66e3],
]


@pytest.mark.parametrize("last_change", ["points", "setting"])
def test_a_deep_link_opens_on_a_cold_server_and_a_drawing_outlives_the_server(
    new_visitor, last_change
):
    with serve() as (url, _process):
        visitor = new_visitor(url).open("soft_margin")
        visitor.shows(points=100, status="converged")
        expect(visitor.page.get_by_role("link", name="Kernel SVM")).to_be_visible()
        visitor.click(0.1, 0.1)
        visitor.shows(fitted=101)
        if last_change == "setting":
            before = visitor.settle().part("equation").inner_text()
            visitor.type("C, exactly", 0.01)
            expect(visitor.part("equation")).not_to_have_text(before)
            visitor.settle()
    visitor.click(0.2, 0.1)
    visitor.shows(points=102, fitted=102, fit="preview", verdict="pending")
    expect(visitor.part("notice")).to_contain_text("steps, checks and Share are waiting")
    expect(visitor.page.get_by_role("button", name="Share")).to_be_disabled()
    expect(visitor.part("headline")).not_to_contain_text("SGD")
    with serve(port=int(url.rpartition(":")[2])):
        visitor.shows(points=102, fitted=102, fit="final")
        assert visitor.settings()["C"] == (0.01 if last_change == "setting" else 1)
        for _ in range(3 if last_change == "setting" else 2):
            visitor.press("Undo")
        visitor.settle().shows(points=100, fitted=100, fit="final")
        assert visitor.settings()["C"] == 1


def test_a_page_that_was_idle_when_the_server_stopped_wakes_the_next_one(new_visitor):
    with serve() as (url, _process):
        visitor = new_visitor(url).open("kernel_svm")
    visitor.click(0.2, 0.1)
    expect(visitor.part("notice")).to_contain_text("not answering")
    with serve(port=int(url.rpartition(":")[2])):
        visitor.shows(points=101, fitted=101, fit="final")


def test_unscaled_data_says_so_and_standardising_cures_it(visitor):
    points = PointSet(np.array(AGES), np.repeat([0, 1], 4))
    for degree in (3, 5):
        visitor.open(link("kernel_svm", points, kernel="poly", degree=degree, gamma=1))
        expect(visitor.see_panel().part("finding")).not_to_contain_text("agrees")
        visitor.part("notice").get_by_role("button", name="Standardise").click()
        expect(visitor.part("figures")).to_contain_text("Train accuracy100%")
        expect(visitor.part("scaling")).to_be_visible()
        expect(visitor.see_panel().part("finding")).to_contain_text("agrees")


def test_a_step_limit_shows_its_progress_and_offers_the_optimum(visitor):
    visitor.open(link("kernel_svm", {"shape": "overlapping"}, kernel="linear", C=1e5))
    visitor.shows(status="step_limit", steps=20_000)
    expect(visitor.part("notice")).to_contain_text("not the optimum")
    visitor.press("Show the optimum")
    visitor.shows(status="converged", steps=0)
    expect(visitor.part("headline")).to_have_text("The optimum, by the fast solver")


def test_no_hard_margin_and_no_direction(visitor):
    visitor.open(link("kernel_svm", {"shape": "xor"}, kernel="linear", hard_margin=True))
    visitor.shows(status="not_separable", points=100)
    visitor.press("Use a soft margin")
    visitor.shows(status="converged")
    visitor.open(link("kernel_svm", PointSet(np.ones((2, 2)), np.array([0, 1])), kernel="linear"))
    expect(visitor.part("notice")).to_contain_text("w is as good as 0")
    assert "NaN" not in visitor.stage.inner_text()


def test_a_constant_column_leaves_the_plot_a_height(visitor):
    points = PointSet(np.array([[1.0, 5], [2, 5], [4, 5], [5, 5]]), np.array([0, 0, 1, 1]))
    visitor.open(link("kernel_svm", points, kernel="linear", C=10, standardise="on"))
    f = "({plots: [{run}], }) => run.valueAt(run.sample.toModel(3, 6), run.frameAt(99).model)"
    assert abs(visitor.inside(f)) < 1e-6
    assert visitor.position_of(3, 5)[1] - visitor.position_of(3, 6)[1] > 50


def test_a_damaged_link_gets_a_message_and_the_usual_scene(visitor):
    visitor.open(link("kernel_svm", {"shape": "xor", "size": 20})[:-9])
    expect(visitor.part("problem")).to_contain_text("cut short")
    visitor.shows(points=100, status="converged")


def test_the_controls_show_the_models_values_after_a_change_of_page(visitor):
    visitor.open("soft_margin").type("C, exactly", 30)
    for title in ("Kernel SVM", "Compare", "Soft margin"):
        visitor.settle().go_to(title)
        expect(visitor.page.get_by_role("spinbutton", name="C, exactly")).to_have_value("30")


def test_a_cure_leaves_the_visitors_points_alone(visitor):
    visitor.open("soft_margin").click(0.1, 0.9)
    points = visitor.settle().points()
    visitor.unfold().press("Cure: Adam")
    expect(visitor.page.get_by_role("radio", name="Adam")).to_be_checked()
    assert visitor.settle().points() == points


def test_the_outcome_is_kept_back_until_the_last_step(visitor):
    visitor.open(link("perceptron", "xor_corners", step=0))
    expect(visitor.part("headline")).to_have_text("Learning…")
    expect(visitor.part("notice")).to_be_hidden()
    visitor.press("Last step")
    expect(visitor.part("headline")).to_have_text("Not separable")
    expect(visitor.part("notice")).to_be_visible()
