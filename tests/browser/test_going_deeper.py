"""The kernel lab and the tuning page."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz.analysis.lab import fit_lifted
from svmviz.analysis.lifts import LIFTS
from svmviz.analysis.problem import pose
from svmviz.core.recipes import generate
from svmviz.core.setting import Settings
from tests.browser.driver import link
from tests.browser.test_playback import FIELD

RECORD_HEIGHTS = """plot => {
  window.heights = [];
  plot.on("plotly_animatingframe", () => window.heights.push(new Set(plot._fullData[0].z).size));
}"""
CAMERA = "plot => plot._fullLayout.scene._scene.getCamera().eye"
# The old chart lingers a moment, and the new one starts at 450 pixels before it fills its column.
REDRAWN = """() => {
  const [plot, ...old] = document.querySelectorAll(".js-plotly-plot");
  return !old.length && plot?._fullData?.[0].z.length === 51 && plot._fullLayout.height > 500;
}"""


@pytest.mark.parametrize("name", LIFTS)
def test_the_stage_draws_the_cut_of_the_plane(visitor, name):
    points, settings = generate({"shape": "circles"}, "two_classes"), Settings({"lift": name})
    fit = fit_lifted(pose(points, "two_classes", settings), settings)
    x1, x2, values, _f = visitor.open(link("kernel_lab", points, lift=name)).inside(FIELD, 0)
    grid = LIFTS[name](np.dstack(np.meshgrid(x1, x2))).reshape(-1, 3)
    assert values == pytest.approx(fit.model.decision_function(grid), abs=1e-8)


def test_the_lift_turns_and_keeps_its_angle_through_play_and_an_edit(visitor):
    page = visitor.open("kernel_lab").page
    plot = page.locator(".js-plotly-plot")
    expect(plot.locator("canvas")).to_be_in_viewport()
    page.wait_for_function("document.querySelector('.js-plotly-plot')._fullLayout.height > 500")
    opening, box = plot.evaluate(CAMERA), plot.bounding_box()
    visitor.drag((box["x"] + 200, box["y"] + 300), (box["x"] + 330, box["y"] + 320))
    plot.evaluate(RECORD_HEIGHTS)
    page.get_by_text("Play the lift").click(force=True)
    page.wait_for_function("window.heights.length === 21")
    assert min(page.evaluate("window.heights")) == 1  # flat, at the start
    turned = plot.evaluate(CAMERA)
    assert abs(turned["x"] - opening["x"]) > 0.3
    visitor.click(0.5, 0.5)
    page.wait_for_function(REDRAWN)
    page.wait_for_function(
        f"x => Math.abs(({CAMERA})(document.querySelector('.js-plotly-plot')).x - x) < 0.01",
        arg=turned["x"],
    )


def test_the_labs_other_experiments(visitor):
    visitor.open("kernel_lab").tab("φ·φ is k")
    visitor.type("z is point number", 7)
    x, z = generate({"shape": "circles"}, "two_classes").X[[0, 6]]
    row = visitor.page.get_by_role("row", name="Squares")
    expect(row).to_contain_text(f"{(x @ z) ** 2:.6g}(x·z)² = {(x @ z) ** 2:.6g}")
    visitor.type("z is point number", 101)
    expect(visitor.page.get_by_test_id("stAlert")).to_contain_text("The last point is number 100")
    visitor.tab("Gram matrix and Mercer")
    expect(visitor.part("verdict")).to_have_text([*["Passes"] * 4, re.compile("Fails: λ = −")])
    visitor.tab("Cover's theorem")
    expect(visitor.page.get_by_text("200 random labellings")).to_be_visible()
    visitor.tab("Check against scikit-learn")
    visitor.page.get_by_role("radio", name="Five kernels").click()
    expect(visitor.part("canvas")).to_have_count(5)
    expect(visitor.page.get_by_role("row", name="Laplacian, scikit-learn SVC")).to_be_visible()


def test_play_runs_through_c_and_a_cell_loads_its_model(visitor):
    visitor.open("tuning")
    expect(visitor.part("step")).to_contain_text(re.compile("^C = 1min"))
    visitor.press("Play")
    expect(visitor.part("step")).to_contain_text(re.compile("^C = 0.02"))
    visitor.press("Last step")
    expect(visitor.part("step")).to_contain_text(re.compile("^C = 10,?000"))
    visitor.tab("Cross-validate C and γ")
    cell = visitor.page.locator(".js-plotly-plot .point").nth(5 * 7 + 4)
    cell.scroll_into_view_if_needed()
    visitor.settle()
    cell.hover(force=True)
    expect(visitor.page.locator(".hovertext")).to_be_visible()
    cell.click(force=True)
    expect(visitor.page.get_by_role("spinbutton", name="γ, exactly")).to_have_value("5")
    expect(visitor.part("step")).to_contain_text(re.compile("^C = 100min"))
    best = visitor.settle().page.get_by_role("button", name="Load the best")
    C = re.search("C = ([0-9.]+)", best.inner_text().replace(",", ""))[1]
    best.click()
    expect(visitor.page.get_by_role("spinbutton", name="C, exactly")).to_have_value(C)
    visitor.settle().tab("Confusion matrix and ROC")
    expect(visitor.page.get_by_text("On the 36 held-out points")).to_be_visible()
    expect(visitor.page.get_by_text("AUC = 0.")).to_be_visible()


def test_too_few_points_to_tune_get_a_message(visitor):
    visitor.open(link("tuning", {"shape": "li_hang"})).tab("Cross-validate C and γ")
    expect(visitor.page.get_by_test_id("stAlert")).to_contain_text("two training points")
    visitor.tab("Confusion matrix and ROC")
    expect(visitor.page.get_by_text("That flatters the model")).to_be_visible()
