import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import link


def blank(visitor, page="kernel_svm"):
    visitor.open(page).press("Clear")
    visitor.shows(points=0, fitted=0, status="no_points", settled="true")
    return visitor


def test_a_drawing_starts_with_no_boundary_and_asks_for_the_other_class(visitor):
    blank(visitor).click(0.3, 0.3)
    visitor.click(0.4, 0.2)
    visitor.shows(points=2, fitted=0, status="one_class")
    expect(visitor.part("notice")).to_contain_text("Choose another class")
    visitor.press("Draw negative")
    visitor.click(0.7, 0.7)
    visitor.shows(points=3, fitted=3, status="converged")
    visitor.press("Undo")
    visitor.shows(points=2, fitted=0, status="one_class")


def test_one_point_a_click_under_the_pointer_and_a_slider_adds_none(visitor):
    visitor.open("kernel_svm")
    for across, down in ((0.1, 0.9), (0.5, 0.1)):
        visitor.click(across, down)
        points = visitor.settle().points()
        placed = visitor.position_of(points["x1"][-1], points["x2"][-1])
        assert placed == pytest.approx(visitor.spot(across, down), abs=1.1)
    assert points["x2"][-1] > points["x2"][-2]
    before = visitor.part("figures").inner_text()
    visitor.slider("C").press("ArrowRight")
    expect(visitor.part("figures")).not_to_have_text(before, use_inner_text=True)
    visitor.settle().shows(points=102, fitted=102)


def test_thirty_quick_clicks_all_arrive(visitor):
    visitor.open("soft_margin")
    spots = [visitor.spot(0.3 + 0.004 * k, 0.5) for k in range(30)]
    for spot in spots:
        visitor.page.mouse.click(*spot)
    visitor.shows(points=130, fitted=130, settled="true")


def test_taps_on_a_phone_draw_and_do_not_scroll(phone):
    blank(phone)
    spots = [phone.spot(0.1 + 0.028 * k, 0.25 + 0.01 * (k % 3)) for k in range(30)]
    for spot in spots:
        phone.page.touchscreen.tap(*spot)
    phone.shows(points=30, settled="true")
    points = phone.points()
    assert phone.position_of(points["x1"][7], points["x2"][7]) == pytest.approx(spots[7], abs=1.5)

    phone.press("Draw negative")
    phone.more_tools().press("Spray brush")
    top, (x, y) = phone.canvas.bounding_box()["y"], phone.spot(0.5, 0.9)
    touch = phone.page.context.new_cdp_session(phone.page)
    for kind, rise in (("touchStart", 0), ("touchMove", 50), ("touchMove", 100)):
        fingers = [{"x": x, "y": y - rise}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.shows(points=42, fitted=42)
    assert phone.canvas.bounding_box()["y"] == top


def test_the_boundary_follows_a_dragged_support_vector(visitor):
    visitor.open(link("kernel_svm", {"shape": "li_hang"}, kernel="linear", hard_margin=True))
    expect(visitor.part("equation")).to_have_text("w = (0.5, 0.5)   b = −2")
    view = visitor.inside("stage => stage.plots[0].port.key")
    visitor.drag(visitor.position_of(1, 1), visitor.position_of(2, 2), release=False)
    visitor.settle()
    assert visitor.inside("stage => stage.plots[0].run.frameAt(1e9).model.w") == pytest.approx(
        [1, 1], abs=0.03
    )
    visitor.page.mouse.up()
    visitor.shows(points=3, fitted=3, steps=1, settled="true")
    assert visitor.inside("stage => stage.plots[0].port.key") == view
    expect(visitor.stage).to_contain_text("before your edit")
    visitor.press("Undo")
    expect(visitor.part("equation")).to_have_text("w = (0.5, 0.5)   b = −2")


def test_brush_erase_flip_undo_and_redo(visitor):
    blank(visitor).more_tools().press("Spray brush")
    visitor.drag(visitor.spot(0.2, 0.3), visitor.spot(0.8, 0.3))
    visitor.press("Draw negative")
    visitor.drag(visitor.spot(0.2, 0.7), visitor.spot(0.8, 0.7))
    sprayed = visitor.settle().points()
    count = len(sprayed["label"])
    assert count > 80
    visitor.shows(fitted=count)

    visitor.press("Flip label")
    visitor.page.mouse.click(*visitor.position_of(sprayed["x1"][0], sprayed["x2"][0]))
    assert sum(visitor.settle().points()["label"]) == sum(sprayed["label"]) - 1
    visitor.press("Erase")
    visitor.drag(visitor.spot(0.2, 0.7), visitor.spot(0.8, 0.7))
    left = visitor.settle().number("points")
    assert count / 2 <= left < count - 10
    visitor.press("Undo")
    visitor.page.keyboard.press("Control+z")
    assert visitor.settle().points() == sprayed
    visitor.press("Redo")
    visitor.press("Redo")
    visitor.shows(points=left, fitted=left)


def test_zoom_and_fit(visitor):
    visitor.open("perceptron").more_tools().settle()
    home = visitor.position_of(3, 3)
    visitor.press("Zoom in")
    centre = np.array(visitor.spot(0.5, 0.5))
    assert visitor.position_of(3, 3) == pytest.approx(centre + 1.3 * (home - centre), abs=1)
    visitor.press("Fit to the data")
    assert visitor.position_of(3, 3) == pytest.approx(home)


def test_the_points_follow_between_pages_and_generating_can_be_undone(visitor):
    visitor.open("perceptron").click(0.9, 0.1)
    drawn = visitor.settle().points()
    for title in ("Soft margin", "Kernel SVM", "Compare"):
        visitor.go_to(title).shows(points=101, fitted=101)
    visitor.page.get_by_test_id("svm-canvas").nth(4).click(position={"x": 30, "y": 60})
    visitor.shows(points=102, fitted=102)
    assert visitor.inside("stage => stage.plots.map(p => p.run.sample.length)") == [102] * 6
    visitor.choose("Example", "Unequal scales")
    visitor.shows(points=100, fitted=100)
    visitor.press("Undo")
    visitor.press("Undo")
    visitor.shows(points=101, fitted=101)
    assert visitor.points() == drawn
    assert visitor.inside("stage => stage.desk.framing.unit") == [1, 1]


def test_a_reload_keeps_the_drawing_and_the_settings(visitor):
    visitor.open("kernel_svm").click(0.1, 0.1)
    visitor.settle().choose("Kernel", "Linear")
    expect(visitor.part("equation")).to_contain_text("w = ")
    before = visitor.settle().points(), visitor.part("equation").text_content()
    visitor.page.reload()
    visitor.shows(points=101, fitted=101)
    expect(visitor.part("equation")).to_have_text(before[1])
    assert visitor.points() == before[0]


def test_one_visitors_points_never_reach_another(new_visitor):
    first, second = new_visitor().open("kernel_svm"), new_visitor().open("kernel_svm")
    first.click(0.1, 0.1)
    first.shows(fitted=101)
    second.page.reload()
    second.settle().shows(points=100, fitted=100)


def test_the_keyboard_alone_adds_moves_flips_and_erases(visitor):
    blank(visitor).canvas.focus()
    for key in ["Enter", "Enter", "2", *["ArrowRight"] * 6, "Enter"]:
        visitor.page.keyboard.press(key)
    visitor.shows(points=2, fitted=2)
    before = visitor.points()
    assert before["label"] == [1, 0]
    for key in ("m", "ArrowUp", "ArrowUp", "m"):
        visitor.page.keyboard.press(key)
    assert visitor.settle().points()["x2"][1] > before["x2"][1]
    expect(visitor.part("speech")).to_contain_text("Point 2")
    visitor.page.keyboard.press("f")
    visitor.shows(status="one_class")
    visitor.page.keyboard.press("Delete")
    visitor.shows(points=1)
