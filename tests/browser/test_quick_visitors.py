"""On a slow link, each does the next thing before the last is answered. Nothing may be lost."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.driver import download, link


def add(visitor, count):
    for k in range(count):
        visitor.click(0.05 + 0.03 * k, 0.92)


def test_a_setting_between_strokes_loses_neither(hasty):
    add(hasty.open("kernel_svm"), 5)
    hasty.choose("Kernel", "Linear")
    hasty.click(0.9, 0.08)
    hasty.settle().shows(points=106, fitted=106, fit="final")
    assert hasty.settings()["kernel"] == "linear"


def test_a_drawing_follows_a_sudden_change_of_page_and_a_reload(hasty):
    add(hasty.open("kernel_svm"), 2)
    drawn = hasty.points()
    hasty.go_to("Perceptron").shows(fitted=102)
    assert hasty.points() == drawn
    hasty.click(0.9, 0.08)
    hasty.page.reload()
    hasty.settle().shows(points=103, fitted=103)


def test_every_press_on_a_slider_counts_and_share_waits_for_the_strokes(hasty):
    slider = hasty.open("kernel_svm").slider("C")
    for _ in range(6):
        slider.press("ArrowRight")
        hasty.page.wait_for_timeout(300)
    expect(hasty.box("C, exactly")).to_have_value("100")
    add(hasty, 3)
    scene = hasty.shared_scene()
    assert (len(scene.points), scene.settings["C"], hasty.settings()["C"]) == (103, 100, 100)


def test_play_pressed_before_the_run_has_come_plays_that_run(hasty):
    hasty.open("kernel_svm").click(0.1, 0.9)
    hasty.press("First step")
    hasty.press("Step forward")
    hasty.settle().shows(fitted=101, step=1)


def test_the_example_box_noise_undo_and_redo(hasty):
    hasty.open("kernel_svm").press("Clear")
    add(hasty, 2)
    expect(hasty.page.get_by_role("combobox", name="Example").locator(":checked")).to_have_text(
        "Your own points"
    )
    hasty.unfold("Size, noise, scaling, test set").slider("Noise").press("ArrowRight")
    hasty.settle().shows(points=2)
    hasty.choose("Example", "Moons")
    hasty.settle().shows(points=100)
    hasty.page.keyboard.press("Control+z")
    hasty.press("Erase")
    hasty.click(0.5, 0.1)
    hasty.settle().shows(points=2)
    hasty.press("Redo")
    first = hasty.settle().points()
    hasty.press("Generate")
    hasty.page.keyboard.press("Control+z")
    assert hasty.settle().points() == first
    assert first["recipe"]["noise"] == 0.35


def test_typed_rows_outlast_a_change_of_tab_and_are_in_the_link(hasty):
    hasty.open(link("kernel_svm", "li_hang")).tab("Type points")
    hasty.page.get_by_role("textbox", name="x₁, row 4").click()
    for text, key in (("2,5", "Tab"), ("−1", "Tab"), ("-1", "Enter"), ("7", "Tab")):
        hasty.page.keyboard.type(text)
        hasty.page.keyboard.press(key)
    hasty.tab("The code")
    expect(hasty.page.get_by_test_id("stCode").first).to_be_visible()
    hasty.tab("Type points")
    cell = hasty.page.get_by_role("textbox", name="x₁, row 5")
    expect(cell).to_have_value("7")
    cell.press("Enter")
    expect(hasty.part("rows").get_by_role("alert")).to_have_text("Row 5: x₂ must be a number.")
    assert hasty.shared_scene().points.X[3].tolist() == [2.5, -1]


def test_the_home_pages_line_outlasts_a_page_and_a_language_and_is_in_the_link(hasty, new_visitor):
    opening = hasty.open().stage.get_attribute("data-margin")
    hasty.drag(hasty.spot(0.5, 0.6), hasty.spot(0.5, 0.58))
    expect(hasty.stage).not_to_have_attribute("data-margin", opening)
    margin = hasty.settle().stage.get_attribute("data-margin")
    hasty.page.get_by_role("button", name="1 · Perceptron").click()
    expect(hasty.page.get_by_role("heading", name="Perceptron", level=1)).to_be_visible()
    hasty.settle().go_to("Margin").press("中文")
    expect(hasty.part("headline")).to_contain_text("街道")
    hasty.shows(margin=margin)
    reader = new_visitor()
    reader.page.goto(hasty.shared_link("分享"))
    reader.shows(margin=margin)
    expect(reader.page.locator("html")).to_have_attribute("lang", "zh")


def test_back_returns_to_the_edits_and_not_to_the_link(hasty):
    hasty.open(link("kernel_svm", "xor")).click(0.1, 0.9)
    hasty.go_to("Perceptron")
    for _ in range(2):
        hasty.page.go_back()
        expect(hasty.page.get_by_role("heading", name="Kernel SVM", level=1)).to_be_visible()
        hasty.settle().shows(points=101, fitted=101)


def test_the_first_lessons_link_works_as_does_the_one_that_the_first_release_gave(new_visitor):
    address = new_visitor().open("lessons").shared_link()
    for form in (address, address.replace("/?", "/home?")):
        reader = new_visitor()
        reader.page.goto(form)
        reader.settle().shows(points=40)
        expect(reader.page.get_by_role("dialog")).to_have_count(0)


def test_tuning_shows_and_exports_one_model(hasty):
    best = hasty.open("tuning").page.get_by_role("button", name="Load the best")
    C = float(re.search("C = ([0-9.]+)", best.inner_text())[1])
    best.click()
    hasty.slider("Step").fill("0")
    expect(hasty.box("C, exactly")).to_have_value("0.01")
    hasty.tab("Confusion matrix and ROC")
    expect(hasty.page.get_by_text("held-out points, at C = 0.01")).to_be_visible()
    hasty.press("Share")
    assert b"KernelSVM(C=0.01," in download(hasty, "Script that repeats the fit (Python)")
    hasty.page.keyboard.press("Escape")
    best.click()
    hasty.shows_settings(C=C)


def test_a_reload_keeps_the_digits_settings_and_the_visitors_sentences(visitor):
    visitor.open("digits", stage=False).choose("Kernel", "Linear")
    visitor.page.reload()
    expect(visitor.page.get_by_role("heading", name="Test accuracy 97.6%")).to_be_visible()
    lines = "\n".join(f"{'ab'[k % 2]}\tword{k % 2} and a good many more words" for k in range(100))
    visitor.open(link("text", sentences=lines), stage=False).type("C, exactly", 3)
    visitor.settle().page.reload()
    expect(visitor.page.get_by_text("Sentences 100")).to_be_visible()
    scene = visitor.shared_scene()
    assert (scene.settings["sentences"], scene.settings["C"]) == (lines, 3)


def test_a_new_item_joins_the_chosen_query(visitor):
    visitor.open(link("ranking", {"shape": "graded", "queries": 3})).choose(
        "Query of a new item", "Query 2"
    )
    visitor.click(0.1, 0.1)
    assert visitor.settle().points()["query"][-1] == 1
    expect(visitor.part("model")).to_contain_text("Grades in query 2")


@pytest.mark.parametrize(
    "page",
    ["home", "soft_margin", "kernel_svm", "multiclass", "regression", "tuning", "kernel_lab"],
)
def test_the_boundary_follows_the_hand_and_python_then_agrees(visitor, page):
    visitor.open(link(page, hard_margin=False))
    visitor.inside("stage => { stage.queue.release = () => {}; }")
    before, box = visitor.canvas.screenshot(), visitor.slider("C").bounding_box()
    y = box["y"] + box["height"] / 2
    visitor.drag(
        (box["x"] + 0.4 * box["width"], y), (box["x"] + 0.2 * box["width"], y), release=False
    )
    visitor.shows_settings(C=float(visitor.box("C, exactly").input_value()))
    visitor.shows(fit="preview", verdict="pending")
    f = """({plots: [{run}]}) => (run.machines ?? [run.best ?? run]).map(
      (one) => [...one.frameAt(one.spec.rest ?? 1e9).f])"""
    preview = visitor.inside(f)
    assert page == "home" or visitor.canvas.screenshot() != before
    visitor.inside("stage => delete stage.queue.release")
    visitor.page.mouse.up()
    visitor.settle().shows(fit="final")
    assert np.array(visitor.inside(f)) == pytest.approx(np.array(preview), abs=0.02)


def test_a_point_that_breaks_the_hard_margin_dims_the_last_boundary(visitor):
    visitor.open(link("kernel_svm", "separable", kernel="linear", hard_margin=True))
    visitor.inside("stage => { stage.queue.send = stage.queue.knock = () => {}; }")
    visitor.click(0.1, 0.9)
    visitor.page.wait_for_function(
        "root => root.parentElement.stage.dimmed", arg=visitor.stage.element_handle()
    )
    visitor.shows(points=101, fitted=100)
