"""The kernel lab and the tuning page."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz.core.recipes import generate
from svmviz.core.tasks import TWO_CLASSES
from svmviz.models.lifts import LIFTS
from tests.browser.driver import link
from tests.browser.test_playback import FIELD
from tests.visits import learned


@pytest.mark.parametrize("name", LIFTS)
def test_the_stage_draws_the_cut_of_the_plane(visitor, name):
    fit = learned("kernel_lab", lift=name)[""]
    x1, x2, values, _f = visitor.open(link("kernel_lab", lift=name)).inside(FIELD, 0)
    grid = LIFTS[name](np.dstack(np.meshgrid(x1, x2))).reshape(-1, 3)
    assert values == pytest.approx(fit.decide(grid), abs=1e-8)
    assert visitor.inside("stage => stage.plots[1].run.lift(2, 3)") == pytest.approx(
        LIFTS[name](np.array([2.0, 3]))
    )


def test_the_lift_opens_flat_rises_on_play_and_keeps_its_angle_through_an_edit(visitor):
    visitor.open("kernel_lab")
    expect(visitor.part("model")).to_contain_text(re.compile(r"lie flat.*φ\(x\)"))
    lifted, camera = visitor.part("canvas").nth(1), "stage => stage.plots[1].camera"
    flat, opening, box = lifted.screenshot(), visitor.inside(camera), lifted.bounding_box()
    visitor.page.get_by_role("button", name="Play").press("Enter")
    expect(visitor.part("step")).to_contain_text("falls back")
    visitor.settle()
    assert lifted.screenshot() != flat
    visitor.drag((box["x"] + 200, box["y"] + 200), (box["x"] + 330, box["y"] + 220))
    turned = visitor.inside(camera)
    assert turned["turn"] > opening["turn"] + 0.5
    visitor.click(0.5, 0.5)
    assert visitor.settle().inside(camera) == turned
    expect(visitor.part("step")).to_contain_text("falls back")


def test_the_labs_other_experiments(visitor):
    visitor.open("kernel_lab").tab("φ·φ is k")
    visitor.type("z is point number", 7)
    x, z = generate({"shape": "circles"}, TWO_CLASSES).X[[0, 6]]
    row = visitor.page.get_by_role("row", name="Squares")
    expect(row).to_contain_text(f"{(x @ z) ** 2:.6g}(x·z)² = {(x @ z) ** 2:.6g}")
    visitor.type("z is point number", 101)
    expect(visitor.page.get_by_test_id("stAlert")).to_contain_text("The last point is number 100")
    visitor.tab("Gram matrix and Mercer")
    expect(visitor.part("finding")).to_have_text([*["Passes"] * 4, re.compile("Fails: λ = −")])
    visitor.tab("Cover's theorem")
    expect(visitor.page.get_by_text("200 random labellings")).to_be_visible()
    visitor.tab("Check against scikit-learn")
    visitor.page.get_by_role("radio", name="Five kernels").click()
    expect(visitor.part("canvas")).to_have_count(5)
    expect(visitor.page.get_by_role("row", name="Laplacian (scikit-learn SVC)")).to_be_visible()


def test_play_runs_through_c_and_a_cell_shows_then_loads_its_model(visitor):
    visitor.open("tuning").page.get_by_label("Speed").select_option("4")
    visitor.press("Play")
    visitor.shows_settings(C=10_000)
    cell = visitor.part("map").get_by_role("button", name="C = 100, γ = 5:")
    expect(cell).to_be_in_viewport()
    cell.hover()
    visitor.shows_settings(C=100, gamma=5)
    expect(visitor.box("γ, exactly")).to_have_value("0.5")
    cell.click()
    expect(visitor.box("γ, exactly")).to_have_value("5")
    visitor.settle().tab("Confusion matrix and ROC")
    expect(visitor.page.get_by_text("On the 36 held-out points")).to_be_visible()
    expect(visitor.page.get_by_text("AUC = 0.")).to_be_visible()


def test_too_few_points_to_tune_get_a_message(visitor):
    visitor.open(link("tuning", {"shape": "li_hang"}))
    expect(visitor.part("map")).to_contain_text("two training points")
    visitor.tab("Confusion matrix and ROC")
    expect(visitor.page.get_by_text("That flatters the model")).to_be_visible()
