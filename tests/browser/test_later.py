"""An edit answers with its view. The verdict follows, and a panel only when it is on screen."""

import requests
from playwright.sync_api import expect

from svmviz.core.numbers import number
from tests.browser.driver import link


def test_a_panel_waits_until_it_is_seen_and_is_dimmed_while_it_is_behind(hasty):
    hasty.open(link("kernel_svm", {"shape": "moons", "size": 40, "seed": 77}))
    hasty.shows(verdict="agrees")
    panels = hasty.page.locator(".st-key-panels")
    expect(hasty.part("finding")).to_have_count(0)
    hasty.see_panel()
    figures = panels.locator("table").inner_text()

    hasty.page.get_by_role("heading", level=1).scroll_into_view_if_needed()
    hasty.type("C, exactly", 50)
    expect(panels).to_have_attribute("data-outdated", "")
    hasty.shows_settings(C=50)
    hasty.settle().shows(verdict="agrees")
    assert panels.locator("table").inner_text() == figures
    hasty.see_panel()
    assert panels.locator("table").inner_text() != figures


def test_a_panel_on_screen_follows_each_edit(hasty):
    hasty.open("kernel_svm").see_panel()
    for values in ({"C": 3}, {"gamma": 9}):
        hasty.inside("(stage, values) => stage.change({kind: 'set', values})", values)
    hasty.shows_settings(C=3, gamma=9)
    hasty.settle().shows(verdict="agrees")
    margin = float(hasty.stage.get_attribute("data-margin"))
    expect(hasty.page.locator(".st-key-panels:not([data-outdated])")).to_contain_text(
        number(margin)
    )


def test_a_verdict_comes_again_though_it_is_the_same_as_the_last_one_asked_for(visitor):
    visitor.open(link("kernel_svm", {"shape": "xor"}, kernel="linear")).shows(verdict="agrees")
    visitor.page.get_by_label("Hard margin").first.check()
    visitor.shows(status="not_separable", verdict="none")
    visitor.press("Undo")
    visitor.shows(verdict="agrees")
    visitor.press("Redo")
    visitor.shows(status="not_separable", verdict="none")


def test_the_verdict_comes_though_the_network_stalls_just_after_the_first_view(visitor):
    held, browser_ends = [], []

    def relay(socket):
        def pass_on(message):
            held.append(message) if browser_ends else socket.send(message)
            if b'"acknowledged"' in message and not held:
                browser_ends.append(socket)

        socket.connect_to_server().on_message(pass_on)

    visitor.page.route_web_socket("**/_stcore/stream", relay)
    visitor.page.goto(f"{visitor.url}/{link('kernel_svm', {'shape': 'moons', 'seed': 192})}")
    visitor.shows(fit="final", verdict="pending")
    visitor.page.wait_for_timeout(600)  # past the moment at which it would be asked for
    socket = browser_ends.pop()
    for message in held:
        socket.send(message)
    visitor.shows(verdict="agrees")


def test_the_first_load_is_compressed_and_takes_one_font(visitor):
    responses = []
    visitor.page.on("response", lambda response: responses.append(response))
    visitor.open("kernel_svm").see_panel()
    sizes = {one.url: int(one.headers.get("content-length", 0)) for one in responses}
    assert sum(sizes.values()) < 1_100_000
    assert len([url for url in sizes if url.endswith(".woff2")]) == 1
    [ours] = [url for url in sizes if "/svmviz." in url]
    plain = requests.get(ours, headers={"Accept-Encoding": "identity"}, timeout=60)
    assert "Content-Encoding" not in plain.headers
    assert plain.content == requests.get(ours, timeout=60).content


def test_the_menu_changes_the_page_in_place_and_closes(visitor):
    page = visitor.open("kernel_svm?lang=en").page
    page.evaluate("window.loadedOnce = true")
    listed = page.get_by_role("link", name="One class")
    visitor.press("More")
    page.keyboard.press("Escape")
    expect(listed).to_be_hidden()
    visitor.press("More")
    visitor.go_to("One class")
    expect(listed).to_be_hidden()
    assert page.url.endswith("/one_class?lang=en")
    page.go_back()
    expect(page.get_by_role("link", name="Kernel SVM")).to_have_attribute("aria-current", "page")
    assert page.evaluate("window.loadedOnce")
