"""The margin view on the stage."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import link, upload
from tests.models.test_all_columns import customers, table_of
from tests.visits import learned


def place_of(visitor, i):
    points = visitor.points()
    return visitor.position_of(points["x1"][i], points["x2"][i])


def record_painted_text(visitor):
    visitor.page.add_init_script("""const { prototype } = CanvasRenderingContext2D;
      const { fillText } = prototype;
      window.painted = new Set();
      prototype.fillText = function (text, ...rest) {
        window.painted.add(text);
        fillText.call(this, text, ...rest);
      };""")


def expect_painted(visitor, text):
    visitor.page.wait_for_function("text => window.painted.has(text)", arg=text)


def test_a_file_goes_from_another_page_to_all_its_columns_and_outlasts_a_reload(hasty):
    upload(hasty.open("soft_margin"), customers(200).to_csv(index=False))
    hasty.page.get_by_text("Train on all 3 columns").click()
    hasty.press("Use these rows (200)")
    expect(hasty.page.get_by_role("heading", name="Columns: 3 · Features: 5")).to_be_visible()
    hasty.page.get_by_role("combobox", name="Columns to leave out").click()
    hasty.page.get_by_role("option", name="pay").click()
    hasty.shows_settings(left_out="pay")
    hasty.page.reload()
    hasty.shows_settings(left_out="pay")
    hasty.settle().shows(points=200, verdict="agrees")
    hasty.page.mouse.move(*place_of(hasty, 0))
    expect(hasty.part("tooltip")).to_contain_text("town")
    hasty.press("Undo")
    expect(hasty.page.get_by_role("heading", name="Columns: 3 · Features: 5")).to_be_visible()


def test_smo_moves_the_points_and_says_when_the_plot_is_of_an_earlier_step(visitor):
    visitor.open(link("all_columns", step=0))
    visitor.shows(step=0)
    assert set(visitor.points()["x2"]) == {0}
    visitor.canvas.press("End")
    visitor.settle().canvas.press("ArrowLeft")
    expect(visitor.part("step")).to_contain_text("are still those of step")
    assert max(visitor.points()["x2"]) > 1


def test_a_tap_shows_a_digits_image(phone):
    phone.open("digits").page.touchscreen.tap(*place_of(phone, 0))
    expect(phone.part("tooltip").locator("canvas")).to_be_visible()


def test_the_tables_have_four_digits_and_no_blank_rows_or_index(visitor):
    settings = {"column_table": table_of(customers(60)).packed(), "kernel": "linear"}
    fit = learned("all_columns", **settings)
    own, _b = fit.data.in_table_units(fit.machine.w, fit.machine.b)
    record_painted_text(visitor)
    visitor.open(link("all_columns", **settings))
    weights = visitor.page.get_by_test_id("stDataFrame").first
    weights.scroll_into_view_if_needed()
    expect_painted(visitor, f"{own[fit.data.names.index('pay')]:.4g}")
    assert weights.bounding_box()["height"] < 35 * (len(own) + 2)
    visitor.tab("Rows")
    rows = visitor.see_panel().page.locator(".st-key-panels").get_by_test_id("stDataFrame")
    expect(rows.locator("th").first).to_have_text("Point")


def test_the_picker_stays_when_every_column_is_left_out(visitor):
    table = table_of(customers(60)).packed()
    visitor.open(link("all_columns", column_table=table, left_out="town\nage\npay"))
    expect(visitor.part("notice")).to_contain_text("Every column is left out.")
    visitor.page.get_by_role("combobox", name="Columns to leave out").press("Backspace")
    expect(visitor.page.get_by_role("heading", name="Columns: 1 · Features: 1")).to_be_visible()


@pytest.mark.parametrize("settings", [{"kernel": "poly"}, {"kernel": "linear", "C": 10.0}])
def test_the_opening_frame_shows_the_street_and_counts_what_it_leaves_out(visitor, settings):
    record_painted_text(visitor)
    visitor.open(link("all_columns", **settings))
    outside = """({ points: { x1, x2 }, plots: [{ port }] }) => x1
      .map((x, i) => port.toScreen(x, x2[i]))
      .filter(([x, y]) => Math.min(x, y, port.width - x, port.height - y) < 0).length"""
    n = visitor.inside(outside)
    assert 0 < n < 569 / 5
    expect_painted(visitor, f"Points beyond the frame: {n}")
    assert visitor.position_of(0, -1)[1] - visitor.position_of(0, 1)[1] > 24
    machine = learned("all_columns", **settings).machine
    support = machine.across[~machine.tested][machine.trace.alpha > 0]
    left, right = (visitor.position_of(x, 0)[0] for x in (support.min(), support.max()))
    assert right - left > 100
    visitor.canvas.press("0")
    assert visitor.inside(outside) == 0


def test_the_tooltip_marks_its_point_and_sets_out_its_row(visitor):
    fit = learned("all_columns")
    machine = fit.machine
    slack = 1 - machine.y * machine.f
    i = next(i for i in machine.rows[~machine.tested] if 1e-6 < slack[i] < 4e-4)
    visitor.open("all_columns")
    picture = "canvas => canvas.toDataURL()"
    before = visitor.canvas.evaluate(picture)
    # Exactly there, since its neighbours may be within a pixel.
    visitor.inside(
        """(stage, i) => stage.point(stage.plots[0],
          stage.plots[0].port.toScreen(stage.points.x1[i], stage.points.x2[i]), 10)""",
        int(i),
    )
    tip, label = visitor.part("tooltip"), machine.names[int(machine.y[i] > 0)]
    expect(tip).to_contain_text(re.compile(rf"Point {i + 1} .* Label: {label}α.*ξ = 0Free"))
    expect(tip.locator("p").nth(1).locator("span")).to_have_text(
        ["mean radius", f"{fit.data.X[i, 0]:g}"]
    )
    assert visitor.canvas.evaluate(picture) != before


def test_the_words_beside_the_margin_view(visitor):
    visitor.open("digits").press("Show the maths")
    expect(visitor.stage).to_contain_text("Our SVM for 3 against 8 agrees with SVC")
    expect(visitor.part("model")).to_contain_text("The solver works in standardised units.")
    expect(visitor.part("model")).not_to_contain_text("own units")


def test_a_pause_between_two_states_shows_the_figures_of_its_step(visitor):
    route = link("digits", step=7, digits_kernel="linear")
    figures = visitor.open(route).part("figures").text_content()
    visitor.inside("({ playback }) => playback.seek(6.3)")
    expect(visitor.part("figures")).not_to_have_text(figures)
    visitor.inside("({ playback }) => Object.assign(playback, { playing: true }).toggle()")
    visitor.settle().shows(step=7)
    expect(visitor.part("figures")).to_have_text(figures)
