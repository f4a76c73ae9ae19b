"""Lessons, presenter mode, Chinese, phones and access."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from svmviz.experiments.catalogue import PAGES
from tests.browser.driver import link

STAGELESS = ("digits", "text")
OUR_MARKUP = [".pages", ".page-title", ".figures", ".verdict", ".gallery", ".subtitle"]


def test_presenter_mode_fills_the_screen_and_obeys_a_clicker(visitor):
    usual = visitor.open("kernel_svm").canvas.bounding_box()
    visitor.press("Presenter mode")
    expect(visitor.page).to_have_url(re.compile("present=1"))
    expect(visitor.page.get_by_role("link", name="Compare")).to_be_hidden()
    expect(visitor.page.get_by_role("combobox", name="Kernel")).to_be_hidden()
    stage = visitor.settle().stage.bounding_box()
    assert stage["width"] > 1300
    assert 720 < stage["y"] + stage["height"] <= 768
    assert visitor.canvas.bounding_box()["width"] > usual["width"]
    for key, step in (("PageDown", 0), ("PageDown", 1), ("PageDown", 2), ("PageUp", 1)):
        visitor.page.keyboard.press(key)
        visitor.shows(step=step, settled="true")
    visitor.page.keyboard.press("?")
    expect(visitor.page.get_by_role("dialog", name="Keys")).to_contain_text("Page Up")
    visitor.page.keyboard.press("Escape")
    visitor.press("Controls")
    expect(visitor.page.get_by_role("combobox", name="Kernel")).to_be_in_viewport()


def test_presenter_mode_works_in_a_course_pages_frame(visitor, tmp_path):
    source = f"{visitor.url}/{link('perceptron', step=2)}&present=1&embed=true"
    (tmp_path / "course.html").write_text(f'<iframe width=1000 height=620 src="{source}"></iframe>')
    visitor.page.goto((tmp_path / "course.html").as_uri())
    frame = visitor.page.frame_locator("iframe")
    stage = frame.get_by_test_id("svm-stage")
    expect(stage).to_have_attribute("data-step", "2")
    expect(frame.get_by_role("button", name="Play")).to_be_in_viewport(ratio=1)
    frame.get_by_test_id("svm-headline").click()
    visitor.page.keyboard.press("PageDown")
    expect(stage).to_have_attribute("data-step", "3")


def test_chinese_by_browser_or_switch_keeps_the_scene_and_is_one_visitors_own(new_visitor):
    chinese, english = (
        new_visitor(locale="zh-CN").open("perceptron"),
        new_visitor().open("perceptron"),
    )
    expect(chinese.page.get_by_role("heading", level=1)).to_have_text("感知机")
    expect(chinese.page.get_by_role("button", name="播放")).to_be_visible()
    english.click(0.9, 0.1)
    english.settle().press("First step")
    english.press("Step forward")
    expect(english.see_panel().part("finding")).to_contain_text("separate")
    drawn = english.settle().points()
    english.press("中文")
    expect(english.part("step")).to_contain_text("错误")
    english.shows(step=1, points=101)
    assert english.points() == drawn
    expect(english.page.get_by_role("button", name="English")).to_be_focused()
    english.go_to("软间隔").shows(points=101)
    chinese.press("English")
    expect(chinese.page.get_by_role("heading", level=1)).to_have_text("Perceptron")
    expect(english.part("headline")).to_contain_text("最优")


@pytest.mark.parametrize("name", PAGES)
def test_on_a_phone_nothing_scrolls_sideways_and_targets_suit_a_finger(phone, name):
    phone.open("" if name == "home" else name, stage=name not in STAGELESS)
    expect(phone.page.get_by_role("button", name="More", exact=True)).to_be_in_viewport(ratio=1)
    phone.settle(stage=False)
    main = phone.page.get_by_test_id("stMain")
    assert main.evaluate("main => main.scrollWidth") <= 390
    if name not in STAGELESS:
        sizes = phone.stage.locator("button:visible").evaluate_all(
            "buttons => buttons.map(b => Math.min(b.offsetWidth, b.offsetHeight))"
        )
        assert min(sizes) >= 44


@pytest.mark.parametrize(
    "route", ["compare", link("kernel_lab", experiment="kernels")], ids=["compare", "kernels"]
)
def test_on_a_phone_small_plots_show_their_whole_captions(phone, route):
    captions = phone.open(route).stage.locator("figcaption, figcaption span")
    assert captions.count() >= 10
    clipped = "e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight"
    assert captions.evaluate_all(f"all => all.filter({clipped}).map(e => e.textContent)") == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious_in_our_markup(new_visitor, scheme):
    visitor = new_visitor(color_scheme=scheme)
    slides = ("lessons?lesson=smo-by-hand", "lessons?lesson=linear-svc&present=1")
    for route in ("", *(name for name in PAGES if name != "home"), *slides):
        visitor.open(route, stage=route not in STAGELESS)
        if route in STAGELESS:
            expect(visitor.page.locator(".subtitle").first).to_be_visible()
            expect(visitor.settle(stage=False).stage.get_by_role("button").first).to_be_visible()
        if route in ("start", *slides):
            visitor.press("Reveal")
        shadow = {
            "fromShadowDom": [
                ".st-key-stage [data-testid=stBidiComponentIsolated]",
                "svm-stage",
            ]
        }
        found = (
            Axe().run(visitor.page, context={"include": [shadow, *OUR_MARKUP]}, options={}).response
        )
        checked = {str(node["target"]) for rule in found["passes"] for node in rule["nodes"]}
        assert any("Share" in target or "present" in target for target in checked), route
        serious = [
            rule for rule in found["violations"] if rule["impact"] in ("serious", "critical")
        ]
        assert [(rule["id"], rule["nodes"][0]["html"]) for rule in serious] == [], route


def test_reduced_motion_jumps_between_states_and_the_state_is_described(new_visitor):
    visitor = new_visitor(reduced_motion="reduce").open("perceptron")
    expect(visitor.part("speech")).to_contain_text("Points: 100. Converged in 18 steps")
    seen = visitor.inside(
        """async ({playback}) => {
          const seen = new Set();
          playback.speed = 4;
          for (playback.toggle(); playback.playing; seen.add(playback.shown))
            await new Promise(requestAnimationFrame);
          return [...seen];
        }"""
    )
    assert len(seen) > 1
    assert all(float(position).is_integer() for position in seen)


def test_the_plot_the_transport_and_the_figures_fit_a_small_projector(visitor):
    for route in ("perceptron", "soft_margin", "kernel_svm", "regression"):
        visitor.open(route)
        play = visitor.page.get_by_role("button", name="Play")
        for part in (visitor.canvas, play, visitor.part("figures")):
            expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(
    ("width", "height"), [(1366, 768), (1920, 1080), (1000, 620)], ids=["small", "large", "frame"]
)
def test_a_presenter_sees_the_whole_step(new_visitor, width, height):
    visitor = new_visitor(viewport={"width": width, "height": height})
    for page in ("perceptron", "soft_margin", "kernel_svm"):
        panel = visitor.open(f"{link(page, step=3)}&present=1").stage.locator(".step")
        expect(panel).to_be_in_viewport(ratio=1)
        assert panel.evaluate("panel => parseFloat(getComputedStyle(panel).fontSize)") >= 18
    visitor.open("tuning?present=1")
    expect(visitor.stage.locator(".map .cells")).to_be_in_viewport(ratio=1)


def test_a_clicker_steps_the_run_and_leaves_a_focused_slider_alone(visitor):
    visitor.open("kernel_svm").slider("C").focus()
    visitor.page.keyboard.press("PageDown")
    visitor.shows(step=0)
    expect(visitor.box("C, exactly")).to_have_value("1")


def test_on_a_small_phone_play_is_on_the_first_screen_under_two_rows_of_tools(new_visitor):
    phone = new_visitor(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    for page in ("kernel_svm", "compare", "ranking", "kernel_lab"):
        play = phone.open(page).page.get_by_role("button", name="Play", exact=True)
        expect(play).to_be_in_viewport(ratio=1)
        assert phone.stage.locator(".toolbar").bounding_box()["height"] < 3 * 44, page


def test_a_pinch_zooms_and_neither_it_nor_a_swipe_leaves_a_point(phone):
    x, y = phone.open("kernel_svm").spot(0.5, 0.92)
    touch = phone.page.context.new_cdp_session(phone.page)

    def gesture(*moments):
        for k, fingers in enumerate(moments):
            places = [{"x": a, "y": b, "id": i} for i, (a, b) in enumerate(fingers)]
            kind = "touchMove" if k else "touchStart"
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def unit():
        return phone.position_of(1, 0)[0] - phone.position_of(0, 0)[0]

    before = unit()
    gesture(*([(x - apart, y), (x + apart, y)] for apart in (20, 35, 50, 65)))
    assert unit() > 1.5 * before
    gesture(*([(x + 120, y - rise)] for rise in (0, 30, 60, 120)))
    phone.page.wait_for_function("document.querySelector('[data-testid=stMain]').scrollTop > 0")
    phone.settle().shows(points=100)


def test_keys_work_under_caps_lock_and_play_shows_its_focus(visitor):
    visitor.open(link("kernel_svm", "li_hang")).canvas.focus()
    for key in ("N", "F"):
        visitor.page.keyboard.press(key)
    assert visitor.points()["label"] == [0, 1, 0]
    play = visitor.settle().page.get_by_role("button", name="Play", exact=True)
    play.focus()
    expect(play).to_have_css("outline-style", "solid")


def test_a_change_of_language_keeps_the_tool_and_the_tab(visitor):
    visitor.open("kernel_svm").press("Erase")
    visitor.tab("The code")
    visitor.settle().press("中文")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "zh")
    expect(visitor.page.get_by_role("tab").last).to_have_attribute("aria-selected", "true")
    visitor.shows(tool="erase")
