"""A finger in place of a mouse, on a screen that has to be scrolled."""

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz.core.points import PointSet
from tests.browser.driver import link

SCROLLED = "document.querySelector('[data-testid=stMain]').scrollTop"


def swipe(visitor, element, across, by):
    """From this share of the element's width, by so many pixels. Returns how far it scrolled."""
    element.evaluate("node => node.scrollIntoView({block: 'end'})")
    box, before = element.bounding_box(), visitor.page.evaluate(SCROLLED)
    x, y = box["x"] + across * box["width"], box["y"] + box["height"] / 2
    device = visitor.page.context.new_cdp_session(visitor.page)
    for k in range(9):
        finger = {"x": x + by[0] * k / 8, "y": y + by[1] * k / 8}
        kind = "touchMove" if k else "touchStart"
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    visitor.page.wait_for_timeout(150)  # a finger that rests before it lifts flings nothing
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    return visitor.settle().page.evaluate(SCROLLED) - before


def test_a_swipe_from_a_slider_scrolls_and_a_slide_or_a_tap_sets_it(phone):
    phone.open("kernel_svm")
    for name in ("C", "Step"):
        slider = phone.slider(name)
        before = slider.input_value()
        assert swipe(phone, slider, 0.7, (3, -40)) > 0
        assert slider.input_value() == before
    assert phone.settings()["C"] == 1
    swipe(phone, phone.slider("C"), 0.5, (100, 4))
    assert phone.settings()["C"] > 100
    phone.slider("C").tap(position={"x": 30, "y": 20})
    assert phone.settle().settings()["C"] < 1

    phone.press("Your turn")
    phone.page.get_by_label("Picked points").fill("1, 2")
    along = phone.slider("Along the segment")
    before = along.input_value()
    assert swipe(phone, along, 0.9, (0, -40)) > 0
    assert along.input_value() == before


def test_a_finger_gets_hints_and_leaves_nothing_on_the_plot(phone):
    phone.open("kernel_svm")
    phone.page.touchscreen.tap(*phone.spot(0.5, 0.1))
    phone.shows(points=101)
    expect(phone.settle().part("tooltip")).to_be_hidden()
    points = phone.points()
    phone.press("Move and inspect")
    phone.page.touchscreen.tap(*phone.position_of(points["x1"][0], points["x2"][0]))
    expect(phone.part("tooltip")).to_contain_text("Point")
    phone.press("More tools")
    phone.press("Spray brush")
    phone.page.touchscreen.tap(*phone.spot(0.5, 0.9))
    phone.shows(points=102)
    assert phone.inside("stage => stage.plots[0].cursor") is None

    hint, words = (
        phone.page.get_by_label("Explain C", exact=True),
        phone.stage.locator(".help:visible"),
    )
    hint.tap()
    expect(words).to_have_text(phone.slider("C").get_attribute("aria-description"))
    hint.press("Enter")
    expect(words).to_have_count(0)

    phone.tab("Type points")
    expect(phone.part("rows")).to_be_visible()
    phone.press("Your data…")
    phone.tab("Paste")
    sizes = phone.page.locator("input, select, textarea").evaluate_all(
        "all => all.filter(one => one.type !== 'file').map(one => getComputedStyle(one).fontSize)"
    )
    assert min(float(size.removesuffix("px")) for size in sizes) >= 16


@pytest.mark.parametrize("size", [(360, 640), (844, 390)], ids=["upright", "on its side"])
def test_the_plots_stay_in_view_while_any_control_is_used(new_visitor, size):
    width, height = size
    phone = new_visitor(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
    astray = """async (stage) => {
      for (const fold of stage.root.querySelectorAll("details")) fold.open = true;
      const found = [];
      const controls = ":is(.controls, .transport) :is(input, select)";
      for (const control of stage.root.querySelectorAll(controls)) {
        if (!control.getClientRects().length) continue;
        control.scrollIntoView({block: "nearest"});
        const [plots, own] = [stage.plotArea, control].map((node) => node.getBoundingClientRect());
        const covered = own.top < plots.bottom - 1 && own.left < plots.right;
        if (covered || plots.top < -1) found.push(control.ariaLabel);
      }
      return found;
    }"""
    for route in ("kernel_svm", "ranking", "compare", "lessons?lesson=hinge"):
        assert phone.open(route).inside(astray) == [], route
        assert (
            phone.page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth")
            <= width
        )


def test_a_notice_on_a_phone_is_in_view_and_off_the_plot(phone):
    phone.open(link("kernel_svm", PointSet(np.eye(2), np.ones(2, int))))
    expect(phone.part("notice")).to_be_in_viewport(ratio=0.95)
    plot = phone.canvas.bounding_box()
    assert phone.part("notice").bounding_box()["y"] >= plot["y"] + plot["height"]
