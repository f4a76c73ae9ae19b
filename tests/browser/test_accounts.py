"""Whose figures the screen shows, and in which units, for a quick visitor on a slow link."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driver import link
from tests.models.test_accounts import PRICES


def test_no_verdict_stands_beside_the_visitors_line(visitor):
    visitor.open("")
    visitor.drag(visitor.spot(0.1, 0.1), visitor.spot(0.9, 0.05))
    visitor.press("Reveal the widest street")
    visitor.settle().shows(verdict="none")
    expect(visitor.part("verdict")).to_be_hidden()


def test_the_line_stays_when_a_point_is_dragged_into_the_other_cloud(hasty):
    points = hasty.open("").points()
    line = hasty.inside("stage => stage.plots[0].run.line")
    ours, theirs = (points["label"].index(label) for label in (0, 1))
    others = [i for i, label in enumerate(points["label"]) if label == 1]
    middle = [sum(points[axis][i] for i in others) / len(others) for axis in ("x1", "x2")]
    hasty.drag(
        hasty.position_of(points["x1"][ours], points["x2"][ours]), hasty.position_of(*middle)
    )
    expect(hasty.part("figures")).to_contain_text("Your cost")
    hasty.settle()
    assert hasty.points()["x1"][theirs] == points["x1"][theirs]
    assert hasty.inside("stage => stage.plots[0].run.line") == pytest.approx(line)
    hasty.press("Undo")
    expect(hasty.part("figures")).to_contain_text("Your margin")


def test_another_valid_line_gets_no_green_tick(visitor):
    visitor.open("perceptron").shows(verdict="another")
    expect(visitor.part("verdict")).to_contain_text("another valid line")
    expect(visitor.part("verdict")).to_have_attribute("data-outcome", "another")


def test_the_soft_margin_names_both_of_its_models(visitor):
    visitor.open("soft_margin").shows(verdict="agrees")
    expect(visitor.part("headline")).to_have_text("The exact optimum")
    expect(visitor.part("ended")).to_contain_text(re.compile(r"SGD ends .* above.*Train accuracy"))
    expect(visitor.part("verdict")).to_contain_text("SGD agrees with SVC")


def test_tuning_shows_its_verdict_only_at_the_c_that_it_is_about(visitor):
    visitor.open("tuning").shows(verdict="agrees")
    visitor.press("Play")
    expect(visitor.part("verdict")).to_be_hidden()


def test_the_chip_switches_standardising_off_and_a_typed_epsilon_stays(hasty):
    hasty.open(link("regression", PRICES))
    hasty.type("ε, exactly", 20000)
    hasty.click(0.5, 0.1)
    expect(hasty.part("model")).to_contain_text("ε = 20000 above")
    hasty.part("scaling").click()
    hasty.shows_settings(standardise="off")
    hasty.settle()
    expect(hasty.part("scaling")).to_be_hidden()
    expect(hasty.box("ε, exactly")).to_have_value("20000")
    hasty.type("ε, exactly", 30000)
    hasty.page.reload()
    hasty.settle()
    expect(hasty.part("model")).to_contain_text("ε = 30000 above")


def test_the_view_takes_in_a_typed_point(hasty):
    hasty.open(link("kernel_svm", "li_hang"))
    hasty.tab("Type points")
    for name, value in (("x₁", "10"), ("x₂", "12"), ("class: +1 or -1", "1")):
        hasty.page.get_by_label(f"{name}, row 4").fill(value)
    hasty.page.keyboard.press("Enter")
    hasty.shows(fitted=4)
    assert hasty.inside("stage => stage.plots[0].port.holds(10, 12)")


def test_a_typo_in_compares_kernel_is_marked_at_its_field(hasty):
    hasty.open(link("compare", compare_kernel="formula"))
    field = hasty.page.get_by_role("textbox", name="k(x, z)")
    field.fill("(1 + dot(x, z")
    expect(hasty.stage.locator(".control .fault:not(:empty)")).to_contain_text("▸")
    assert hasty.inside("stage => stage.plots.filter(p => p.run.spec.kind !== 'blank').length") == 5
    field.fill("dot(x, z)")
    expect(field).to_have_attribute("aria-invalid", "false")


def test_the_rings_of_a_stopped_fit_are_not_said_to_hold_the_street(visitor):
    points = {"shape": "overlapping", "size": 400, "noise": 1.0}
    visitor.open(link("kernel_svm", points, kernel="rbf", gamma=2, C=100_000))
    visitor.shows(status="step_limit")
    expect(visitor.stage).to_contain_text("The solver stopped early")
    expect(visitor.stage).not_to_contain_text("hold it in place")
