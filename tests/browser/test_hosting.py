"""The app as Community Cloud serves it: under a path prefix, in a frame, below Cloud's buttons."""

import threading
from functools import partial
from html import escape
from http.server import HTTPServer, SimpleHTTPRequestHandler

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz.core import limits
from svmviz.core.errors import DataError
from svmviz.core.points import PointSet
from tests.browser.driver import PLAIN, Visitor, link, serve

PREFIX = "~/+"
BUTTONS = [{"key": name, "label": name} for name in ("Share app", "Fork", "Edit")]
PHONES = [(390, 844), (360, 740)]


class Cloud:
    """A page of another origin that holds the app in a frame, and may send it messages."""

    def __init__(self, folder, origin):
        self.folder, self.origin = folder, origin

    def serve(self):
        flags = [f"--server.baseUrlPath={PREFIX}", f"--client.allowedOrigins={self.origin}"]
        return serve([*PLAIN, *flags])

    def frame(self, page, address):
        style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0"
        outer = f'<iframe style="{style}" src="{escape(address)}"></iframe>'
        (self.folder / "index.html").write_text(
            f"<meta name=viewport content=width=device-width>{outer}"
        )
        page.goto(f"{self.origin}/?{hash(address)}")
        return framed(page)


def framed(page):
    inner = Visitor(page, "")
    inner.page = page.locator("iframe").content_frame
    inner.stage, inner.canvas = inner.part("stage"), inner.part("canvas").first
    return inner.settle()


@pytest.fixture(scope="module")
def cloud(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cloud")
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        yield Cloud(folder, f"http://127.0.0.1:{host.server_port}")
        host.shutdown()


def longest_link():
    """A drawing's route, and its size: a few more points would not fit in a link."""
    X = np.random.default_rng(0).uniform(-3, 3, (2000, 2)).round(3)
    for size in range(len(X), 0, -10):
        try:
            return link("kernel_svm", PointSet(X[:size], (X[:size, 0] > 0).astype(np.intp))), size
        except DataError:
            continue
    raise AssertionError("No drawing fits in a link")


def reaches(locator):
    """Would a finger anywhere along the element's middle land on it?"""
    return locator.evaluate(
        """(element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return [0.1, 0.5, 0.9].every((share) => element.contains(
            element.getRootNode().elementFromPoint(x + share * width, y + height / 2)));
        }"""
    )


def test_the_longest_link_a_drawing_a_reload_and_share_work_in_a_frame(visitor, cloud):
    page, (route, size) = visitor.page, longest_link()
    assert len(route) > 0.97 * limits.LINK_CHARACTERS
    with cloud.serve() as (url, _process):
        app = f"{url}/{PREFIX}"
        inner = cloud.frame(page, f"{app}/{route}")
        inner.shows(points=size, fit="final")
        inner.press("Clear")
        inner.shows(points=0)
        for spot in ((0.2, 0.2), (0.8, 0.8)):
            page.mouse.click(*inner.spot(*spot))
        drawing = inner.settle().points()
        assert len(drawing["label"]) == 2

        with page.expect_event("framenavigated"):
            page.frames[1].evaluate("setTimeout(() => location.reload())")
        inner.shows(points=2)
        inner.settle().go_to("Perceptron").shows(points=2)
        shared = inner.shared_link()
        assert shared.startswith(f"{app}/perceptron?scene=")
        inner = cloud.frame(page, f"{app}/{route}")
        inner.shows(points=size)
        assert cloud.frame(page, shared).points()["x1"] == drawing["x1"]


def test_clouds_buttons_and_connecting_leave_the_navigation_clear(visitor, cloud):
    page = visitor.page
    with cloud.serve() as (url, _process):
        inner = cloud.frame(page, f"{url}/{PREFIX}/kernel_svm").page
        message = {"stCommVersion": 1, "type": "SET_TOOLBAR_ITEMS", "items": BUTTONS}
        page.evaluate("(message) => frames[0].postMessage(message, '*')", message)
        expect(inner.get_by_role("button", name="Fork")).to_be_visible()
    expect(inner.get_by_test_id("stHeader")).to_contain_text("Connecting", ignore_case=True)
    theirs = inner.get_by_test_id("stHeader").locator("button, label").filter(visible=True)
    for width in (1366, 1101, 1100, 701, 390, 360):
        page.set_viewport_size({"width": width, "height": 768})
        page.frames[1].wait_for_function(f"innerWidth === {width}")
        ours = inner.get_by_role("button", name="中文").bounding_box()
        assert ours["x"] + ours["width"] <= min(one.bounding_box()["x"] for one in theirs.all())


@pytest.mark.parametrize(("width", "height"), PHONES)
def test_on_a_phone_the_header_scrolls_away_with_the_page(phone, width, height):
    page = phone.page
    page.set_viewport_size({"width": width, "height": height})
    phone.open("kernel_svm")
    menu = page.get_by_test_id("stMainMenu").get_by_role("button")
    assert reaches(menu)
    for name in ("+1", "Share"):
        button = phone.stage.get_by_role("button").filter(has_text=name).first
        button.evaluate("(button) => button.scrollIntoView()")
        expect(menu).not_to_be_in_viewport()
        assert button.bounding_box()["y"] < 30
        assert reaches(button)
