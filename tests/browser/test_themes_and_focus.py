"""The theme, the focus, notices, and a view and controls that keep up with Undo."""

import re

import pytest
from playwright.sync_api import expect

from svmviz.decks.markup import rendered
from svmviz.hosts import offline
from tests.browser.driver import link
from tests.visits import visit

DARK = re.compile(r"\bdark\b")
PAPER = "stage => stage.plots[0].canvas.getContext('2d').getImageData(1, 1, 1, 1).data[1]"
VIEW = "stage => stage.plots[0].port.key"


def is_painted(visitor, dark):
    found = f"root => (({PAPER})(root.parentElement.stage) < 128) === {str(dark).lower()}"
    visitor.page.wait_for_function(found, arg=visitor.stage.element_handle())


def overlap(one, other):
    a, b = one.bounding_box(), other.bounding_box()
    sides = (("x", "width"), ("y", "height"))
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


def test_the_stage_follows_the_system_and_our_own_switch(visitor):
    page = visitor.open("kernel_svm").page
    visitor.click(0.5, 0.1)
    visitor.settle().tab("Type points")
    expect(visitor.part("rows")).to_be_visible()
    page.emulate_media(color_scheme="dark")
    is_painted(visitor, dark=True)
    expect(visitor.part("rows")).to_have_class(DARK)
    page.emulate_media(color_scheme="light")
    is_painted(visitor, dark=False)

    switch = page.get_by_role("button", name="Switch between light and dark")
    for dark in (True, False, True):
        switch.click()
        is_painted(visitor, dark)
        expect(switch).not_to_have_attribute("aria-busy", "true")
        expect(switch).to_be_focused()
        expect(page.get_by_test_id("stMainMenuList")).to_have_count(0)
    visitor.shows(points=101)
    for width in (360, 1101):
        page.set_viewport_size({"width": width, "height": 768})
        own, menu = switch.bounding_box(), page.get_by_test_id("stMainMenu").bounding_box()
        assert own["x"] + own["width"] <= menu["x"]
    is_painted(visitor.open("perceptron"), dark=True)


def test_the_offline_page_follows_the_system(visitor, tmp_path):
    path = tmp_path / "scene.html"
    path.write_text(offline.offline_page(visit("kernel_svm"), None), encoding="utf-8")
    visitor.page.goto(path.as_uri())
    is_painted(visitor, dark=False)
    visitor.page.emulate_media(color_scheme="dark")
    is_painted(visitor, dark=True)


def test_the_focus_shows_and_never_falls_to_the_body(visitor):
    page = visitor.open("kernel_svm").page
    page.mouse.click(1000, 20)
    page.keyboard.press("PageDown")
    box = "node => node.matches(':focus-visible') && getComputedStyle(node, '::before').content"
    assert page.get_by_test_id("stMain").evaluate(box) == "none"
    for chosen in (page.get_by_role("link", name="Kernel SVM"), page.get_by_label("Draw positive")):
        chosen.focus()
        expect(chosen).to_have_css("outline-style", "solid")
    expect(chosen).to_have_css("outline-offset", "1px")  # outside the ring that says it is chosen

    visitor.press("First step")
    page.get_by_role("button", name="Show the model").press("Enter")
    expect(page.get_by_role("region", name="This step")).to_be_focused()
    opener = page.get_by_role("button", name="Your data…")
    opener.press("Enter")
    visitor.tab("Paste")
    page.keyboard.press("Escape")
    expect(opener).to_be_focused()

    visitor.open(link("soft_margin", "unequal", standardise="off"))
    visitor.part("notice").get_by_role("button", name="Standardise").press("Enter")
    expect(visitor.canvas).to_be_focused()


def test_a_notice_neither_covers_nor_moves_the_plot_and_can_be_closed(visitor):
    notice = visitor.open("kernel_svm").part("notice")
    before = visitor.canvas.bounding_box()
    visitor.press("Clear")
    visitor.click(0.5, 0.9)
    expect(notice).to_contain_text("Choose another class")
    expect(notice).to_be_in_viewport(ratio=0.95)
    assert visitor.canvas.bounding_box() == before
    assert not overlap(notice, visitor.canvas)
    visitor.press("Close this notice")
    visitor.click(0.2, 0.2)
    visitor.settle().shows(points=2)
    expect(notice).to_be_hidden()

    visitor.open("lessons?lesson=hinge")
    before = visitor.canvas.bounding_box()
    visitor.inside("stage => stage.notices.warn('A warning.')")
    expect(notice).to_be_in_viewport(ratio=0.95)
    assert visitor.canvas.bounding_box() == before
    assert not overlap(notice, visitor.canvas)


def test_your_turn_covers_nothing_at_any_width(visitor):
    player = visitor.open("kernel_svm").page.get_by_role("group", name="Playback")
    turn = visitor.page.get_by_role("button", name="Your turn")
    for width in (360, 750, 980, 1040, 1200, 1366):
        visitor.page.set_viewport_size({"width": width, "height": 768})
        for part in player.locator(":is(button, input, select, span):visible").all():
            assert not overlap(part, turn), width


def test_tunings_points_fill_its_plot(visitor):
    points, plot = visitor.open("tuning").points(), visitor.canvas.bounding_box()
    left, top = visitor.position_of(min(points["x1"]), max(points["x2"]))
    right, bottom = visitor.position_of(max(points["x1"]), min(points["x2"]))
    assert min((right - left) / plot["width"], (bottom - top) / plot["height"]) > 0.6


def test_a_long_formula_wraps_and_keeps_its_spacing(visitor):
    latex = r"L = \frac12 \|w\|^2 + C \sum_i \xi_i - \sum_i \alpha_i y_i f_i \le -1 + \sum_i \mu_i"
    measure = """(stage, question) => {
      stage.view.card.question = question;
      stage.card.update();
      const box = stage.root.querySelector(".question");
      box.style.width = "12em";
      const pieces = [...box.querySelectorAll("math")].map((one) => one.getBoundingClientRect());
      return [box.scrollWidth - box.clientWidth, pieces.reduce((sum, {width}) => sum + width, 0)];
    }"""
    visitor.open("lessons?lesson=hinge")
    for fence in ("$", "$$"):
        beyond, length = visitor.inside(measure, rendered(f"{fence}{latex}{fence}"))
        cut, whole = visitor.inside(measure, rendered(f"{fence}{{{latex}}}{{}}{fence}"))
        assert beyond <= 0 < cut
        assert fence == "$$" or length == pytest.approx(whole, abs=3)


def test_undo_in_a_number_box_is_the_stages_unless_something_is_typed(visitor):
    box = visitor.open("kernel_svm").box("C, exactly")
    visitor.type("C, exactly", 9)
    visitor.shows_settings(C=9)
    box.press("End")
    box.press("5")
    box.press("Control+z")
    expect(box).to_have_value("9")
    assert visitor.settle().settings()["C"] == 9
    box.press("Control+z")
    visitor.shows_settings(C=1)
    expect(box).to_have_value("1")


def test_the_view_follows_undo_without_waiting_for_the_server(hasty):
    before = hasty.open("soft_margin").inside(VIEW)
    hasty.unfold().press("Watch SGD oscillate")
    hasty.page.wait_for_function(
        f"([root, key]) => ({VIEW})(root.parentElement.stage) !== key",
        arg=[hasty.stage.element_handle(), before],
    )
    undo = """async (stage) => {
      stage.editor.command("undo");
      await new Promise(requestAnimationFrame);
      return [stage.queue.behind, stage.plots[0].port.key];
    }"""
    assert hasty.inside(undo) == [True, before]
    hasty.click(0.5, 0.5)
    points = hasty.settle().points()
    assert max(abs(points["x1"][-1]), abs(points["x2"][-1])) < 2

    hasty.tab("Type points")
    for k, text in enumerate(["90", "90", "1"]):
        hasty.part("rows").locator("tr").last.locator("input").nth(k).fill(text)
    hasty.page.keyboard.press("Enter")
    hasty.shows(points=len(points["x1"]) + 1)
    assert hasty.settle().inside(VIEW) != before
    assert hasty.inside(undo)[1] == before
