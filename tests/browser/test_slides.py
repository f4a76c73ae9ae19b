"""Slides: the story on a phone, the lectures on a projector, and the calm of the bench."""

import re

import pytest
from playwright.sync_api import expect

from svmviz.experiments.catalogue import lessons, story
from tests.browser.driver import link

SMALLEST_TYPE = """root => Math.min(...[...root.querySelectorAll(":not(math *, svg *, style)")]
  .filter(node => node.checkVisibility() && node.offsetWidth > 1)
  .filter(node => [...node.childNodes].some(child => child.data?.trim()))
  .map(node => parseFloat(getComputedStyle(node).fontSize)))"""
SYMBOLS = re.compile(r"[αγξφ‖=]|\bH[12]?\b|SVC|[+−]1")


def turn_to(visitor, name):
    visitor.page.get_by_role("combobox", name="Lesson").select_option(name)
    return arrive(visitor, name)


def arrive(visitor, name):
    expect(visitor.stage.locator(".title")).to_have_text(lessons()[0][name].text("title"))
    return visitor.settle()


def is_whole(visitor):
    fits = "body => body.scrollHeight <= body.clientHeight + 1"
    visitor.page.wait_for_function(fits, arg=visitor.stage.locator(".body").element_handle())


def test_a_newcomer_on_a_phone_goes_from_home_through_the_story_to_the_playground(phone):
    phone.open().page.get_by_role("button", name="Start with the story").tap()
    *slides, last = story()
    for name in slides:
        arrive(phone, name)
        assert not SYMBOLS.search(phone.stage.inner_text().partition("Press ?")[0]), name
        assert phone.stage.evaluate(SMALLEST_TYPE) >= 16
        expect(phone.page.get_by_role("button", name="Next")).to_be_in_viewport(ratio=1)
        phone.press("Reveal")
        phone.page.get_by_role("button", name="Next").scroll_into_view_if_needed()
        expect(phone.part("canvas").last).to_be_in_viewport(ratio=0.99)
        phone.press("Next")
    arrive(phone, last).press("Open in the playground")
    expect(phone.page.get_by_role("heading", name="Kernel SVM", level=1)).to_be_visible()
    phone.settle().shows(points=len(story()[last].scene.points))
    phone.shows_settings(gamma=0.1)
    phone.page.go_back()
    arrive(phone, last)


def test_the_readers_line_meets_the_new_plants_which_glide_in(hasty):
    line = "stage => stage.plots[0].run.line"
    hasty.open("start").drag(hasty.position_of(4, 2.4), hasty.position_of(6.2, 2.4))
    expect(hasty.part("figures").locator("dd")).to_have_text("0")
    drawn = hasty.inside(line)
    hasty.press("Next")
    gliding = "host => host.stage.points.x1.length > 20 && host.stage.glide.share < 1"
    hasty.page.wait_for_function(gliding, arg=hasty.page.locator("svm-stage").element_handle())
    assert arrive(hasty, "new-plants").inside(line) == drawn
    expect(hasty.part("figures").locator("dd")).to_have_text("1")
    points = hasty.points()
    hasty.drag(hasty.position_of(8.4, 8.8), hasty.position_of(9, 9))
    assert hasty.settle().points() == points
    moved = hasty.inside(line)
    assert moved != drawn
    hasty.press("Back")
    arrive(hasty, "basil").press("Next")
    assert arrive(hasty, "new-plants").inside(line) == moved


def test_a_slide_left_with_its_answer_opens_without_it_and_a_cure_keeps_the_curve(visitor):
    visitor.open("lessons?lesson=smo-by-hand").press("Reveal")
    visitor.shows(status="converged")
    visitor.page.reload()
    visitor.shows(status="turn")
    turn_to(visitor, "scale").page.get_by_role("radio", name="Adam").check()
    visitor.shows_settings(optimizer="adam")
    expect(visitor.settle().stage.locator(".curve svg")).to_be_visible()


def test_with_reduced_motion_the_points_do_not_glide(new_visitor):
    visitor = new_visitor(reduced_motion="reduce").open("start")
    visitor.press("Next")
    arrived = "host => host.stage.points.x1.length > 20 && [host.stage.glide.share]"
    host = visitor.page.locator("svm-stage").element_handle()
    assert visitor.page.wait_for_function(arrived, arg=host).json_value() == [1]


@pytest.mark.parametrize(("width", "height"), [(1366, 768), (1000, 620)], ids=["hall", "frame"])
def test_every_presented_lesson_is_whole_in_large_type_with_its_controls(
    new_visitor, width, height
):
    visitor = new_visitor(viewport={"width": width, "height": height}, reduced_motion="reduce")
    visitor.open("lessons?present=1")
    for name, lesson in lessons()[0].items():
        turn_to(visitor, name)
        if name == "smo-by-hand":
            visitor.page.get_by_label("Picked points").fill("1, 3")
            expect(visitor.slider("Along the segment")).to_be_visible()
        is_whole(visitor)
        expect(visitor.stage.locator(".control:visible")).to_have_count(len(lesson.slide.controls))
        charts = visitor.stage.locator(":is(.curve, .charts) svg:visible")
        expect(charts).to_have_count(lesson.slide.shows.count("chart"))
        assert visitor.stage.evaluate(SMALLEST_TYPE) >= 18, name
        if lesson.text("answer"):
            visitor.press("Reveal")
            is_whole(visitor)


def test_a_clicker_stops_at_both_ends_of_a_deck_and_leaves_no_outline(visitor):
    press = visitor.open("lessons?lesson=lift&present=1").page.keyboard.press
    visitor.page.mouse.click(4, 400)
    press("PageUp")
    expect(visitor.settle().part("position")).to_contain_text("1 of 6")
    turn_to(visitor, "linear-svc").stage.locator(".question").click()
    for _ in range(3):
        press("PageDown")
    expect(visitor.stage.locator(":focus-visible")).to_have_count(0)
    expect(visitor.settle().part("card")).to_contain_text("LinearSVC squares the hinge")
    expect(visitor.part("position")).to_contain_text("6 of 6")


def test_the_first_lesson_has_one_reveal_and_nothing_that_leads_away(visitor):
    visitor.open("lessons")
    expect(visitor.stage.get_by_role("button", name="Reveal")).to_have_count(1)
    expect(visitor.stage.get_by_role("button", name="→")).to_have_count(0)
    expect(visitor.page.get_by_role("tab")).to_have_count(0)


def test_all_of_an_exercises_givens_are_in_view_when_presenting(visitor):
    visitor.open(f"{link('soft_margin', turn=True)}&present=1").press("New exercise")
    visitor.press("Load it")
    points = visitor.stage.locator(".turn dt").filter(has_text="Point")
    expect(points).to_have_count(2)
    for part in (points.last, visitor.page.get_by_role("button", name="Check this step")):
        expect(part).to_be_in_viewport(ratio=1)


def test_the_bench_keeps_its_formulas_until_a_press_or_a_step(visitor):
    stage = visitor.open("kernel_svm").stage
    maths = [visitor.part("equation"), stage.locator(".curve"), stage.locator(".formula").first]
    expect(visitor.part("model").locator("p:visible")).to_have_count(1)
    for name, shown in ((None, False), ("Show the maths", True), ("Hide the maths", False)):
        if name:
            visitor.press(name)
        for part in maths:
            expect(part).to_be_visible(visible=shown)
    visitor.press("Step back")
    for part in maths:
        expect(part).to_be_visible()
    expect(stage.get_by_role("button", name="Spray brush")).to_be_hidden()
    visitor.press("See a kernel's lift in 3-D →")
    visitor.shows(kind="lift")
