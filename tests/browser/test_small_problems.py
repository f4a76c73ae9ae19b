"""Points on a line, a feature map's own space, and a perceptron's first point."""

import numpy as np
from playwright.sync_api import expect

from tests.browser.driver import link, upload


def test_a_file_of_one_feature_stays_on_its_line(visitor):
    visitor.open("perceptron").unfold()
    expect(visitor.slider("Start at w₂")).to_be_visible()
    upload(visitor, "age,class\n1,no\n2,no\n4,yes\n5,yes\n")
    visitor.press("Use these points (4)")
    visitor.shows(points=4, fitted=4)
    visitor.settle()
    expect(visitor.slider("Start at w₂")).to_be_hidden()

    visitor.click(0.9, 0.15)
    visitor.shows(fitted=5)
    visitor.drag(visitor.position_of(1, 0), visitor.spot(0.1, 0.8))
    visitor.settle().tab("Type points")
    visitor.page.get_by_role("textbox", name="age, row 6").fill("4.5")
    sign = visitor.page.get_by_role("textbox", name="class: +1 or -1, row 6")
    sign.fill("+1")
    sign.press("Enter")
    visitor.shows(fitted=6)

    visitor.settle().page.reload()
    points = visitor.settle().points()
    assert points["features"] == ["age"]
    assert points["x2"] == [0] * 6
    assert points["x1"][0] < 1
    assert points["x1"][5] == 4.5
    assert points["label"][5] == 1


def test_a_feature_maps_space_follows_a_drag(visitor):
    visitor.open(link("kernel_svm", "on_a_line", kernel="features", features="(x1, x1^2)"))
    visitor.drag(visitor.position_of(6, 0), visitor.position_of(7, 0), release=False)
    moved = "root => root.parentElement.stage.plots[1]?.points.x2[4] > 45"
    visitor.page.wait_for_function(moved, arg=visitor.stage.element_handle())
    visitor.page.mouse.up()
    visitor.settle().shows(plots=2, kind="mapped_plane", verdict="agrees")

    box = visitor.page.get_by_role("textbox", name="φ(x)")
    box.fill("(x1, x1^2, x1^3)")
    box.press("Enter")
    visitor.shows(plots=2, kind="mapped_space")
    assert visitor.settle().number("steps") > 0


def test_both_forms_start_from_the_chosen_point(visitor):
    visitor.open(link("perceptron", "li_hang", rule="cyclic")).unfold()
    visitor.type("Start from point, exactly", 3)
    visitor.shows_settings(first_point=3)
    visitor.page.get_by_text("Worst", exact=True).click()
    expect(visitor.box("Start from point, exactly")).to_be_hidden()
    visitor.page.get_by_text("Dual", exact=True).click()
    visitor.shows_settings(perceptron_form="dual", first_point=3)
    expect(visitor.box("Start from point, exactly")).to_be_visible()
    assert visitor.inside("stage => stage.plots[0].recording.point[0]") == 2


NUMBERS = """({plots}) => plots.map((plot) => {
  const [canvas, numbers] = [document.createElement("canvas"), {}];
  const ctx = canvas.getContext("2d", {alpha: false});
  ctx.fillText = (text, ...place) => ctx.font.startsWith("600") && (numbers[text] = place);
  plot.paint(canvas, 1);
  const {x1, x2} = plot.points;
  return [x1.map((_, i) => numbers[i + 1]), x1.map((x, i) => plot.port.toScreen(x, x2[i]))];
})"""


def test_on_a_phone_each_number_is_nearest_its_own_point(phone):
    phone.open(link("kernel_svm", "on_a_line", kernel="features", features="(x1, x1^2)"))
    line, space = np.array(phone.inside(NUMBERS))
    for numbers, points in (line, space):
        distances = np.linalg.norm(numbers[:, None] - points, axis=2)
        assert list(distances.argmin(axis=1)) == [0, 1, 2, 3, 4]
        assert (np.sort(distances)[:, 1] - distances.diagonal()).min() > 8


def test_a_number_box_shows_what_fits_and_keeps_the_rest(visitor):
    box = visitor.box("γ, exactly")
    visitor.open(link("kernel_svm", "li_hang"))
    for gamma, shown in {
        2**-15: "3.052e-5",
        2**-13: "0.000122",
        32768: "32768",
        50 / 9: "5.556",
    }.items():
        visitor.type("γ, exactly", gamma)
        visitor.shows_settings(gamma=gamma)
        expect(box).to_have_value(shown)
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth"), shown
    box.press("Enter")
    box.press("Tab")
    visitor.type("C, exactly", 2)
    visitor.shows_settings(C=2, gamma=50 / 9)
