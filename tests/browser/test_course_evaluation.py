"""A course's own files and grid, as a student would enter them."""

import re

from playwright.sync_api import expect

from tests.browser.driver import link, upload
from tests.courses import TYPED, course, mat_file, their_best


def test_exercise_6_from_its_mat_file_to_the_best_pair(visitor):
    points, page = course(), visitor.open("tuning").page
    upload(visitor, mat_file(points), "ex6.mat")
    expect(page.get_by_role("dialog")).to_contain_text("211 for training, 200 for validation")
    visitor.settle(stage=False).press("Use these points (411)")
    visitor.shows(fitted=211, settled="true")
    visitor.part("scaling").click()
    visitor.unfold()
    for name in ("Values of C to try", "Values of γ or σ to try"):
        page.get_by_role("textbox", name=name).fill(TYPED)
    visitor.stage.locator(".segments").get_by_text("σ", exact=True).click()
    visitor.shows_settings(grid_width="sigma", scaling="off")
    C, sigma, score = their_best(points)
    visitor.press(f"Load the best: C = {C}, σ = {sigma}")
    visitor.shows_settings(C=C)
    expect(visitor.stage).to_contain_text(f"Validation accuracy{100 * score:g}%")

    visitor.click(0.5, 0.1)
    visitor.shows(points=412, fitted=212, settled="true")
    page.reload()
    assert visitor.settle().points()["split"] == [*points.split, 0]


def test_a_second_file_is_the_test_set(visitor):
    def rows(shift):
        return "a,b,label\n" + "".join(f"{k + shift},{k % 3}.5,{k // 4}\n" for k in range(8))

    page = visitor.open("tuning").page
    upload(visitor, rows(0.25))
    page.get_by_text("Validation or test set").click()
    visitor.settle(stage=False).page.get_by_role("combobox", name="Test set").click()
    page.get_by_role("option", name="Another file").click()
    file = {"name": "test.csv", "mimeType": "text/plain", "buffer": b"a,b\n1,2\n3,4\n"}
    page.locator("input[type=file]").nth(1).set_input_files(file)
    expect(page.locator(".st-key-own-error")).to_be_in_viewport(ratio=1)
    file["buffer"] = rows(0.5).encode()
    page.locator("input[type=file]").nth(1).set_input_files(file)
    expect(page.get_by_role("dialog")).to_contain_text("8 for training, 8 for testing")
    visitor.settle(stage=False).press("Use these points (16)")
    visitor.shows(points=16, fitted=8, settled="true")
    assert visitor.points()["split"] == [0] * 8 + [2] * 8


def test_a_long_search_goes_on_when_asked(visitor):
    grid = {"grid_C": "2^-5, 2^-3, ..., 2^15", "grid_gamma": "2^(-15:2:3)", "folds": 10}
    caption = visitor.open(link("tuning", **grid)).part("map").locator("p")
    expect(caption).to_contain_text("Tried so far")
    before = caption.inner_text()
    visitor.press("Go on searching")
    expect(caption).not_to_have_text(before)


def test_the_map_of_another_grid_cannot_be_loaded(visitor):
    panel = visitor.open("tuning").unfold().part("map")
    expect(panel).to_contain_text("Load the best: C = 100")
    change = "stage => stage.change({kind: 'set', values: {grid_C: '1, 3'}})"
    is_inert = "new Promise(done => requestAnimationFrame(() => done(map.inert)))"
    script = f"(stage, map) => (({change})(stage), {is_inert})"
    assert visitor.inside(script, panel.element_handle())
    panel.get_by_role("button", name=re.compile("Load the best: C = [13],")).click()
    expect(panel).not_to_have_attribute("inert", "")
