"""The main path in Firefox and WebKit. `make engines` names this file; `make test` passes it by."""

import json
import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver

from svmviz.hosts.offline import offline_page
from svmviz.session import Session
from tests.browser.driver import link, serve
from tests.engines.window import CANVAS, STAGE, Window

SLIDER = "input[type=range][aria-label=C]"
# With no GPU, WebKit paints through Mesa's software driver, where its threads sometimes crash.
WITHOUT_GL = {"WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}


def program(name):
    return shutil.which(name) or pytest.fail(f"{name} is not installed: .ci/run shows how")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=os.environ | WITHOUT_GL)
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, service)


@pytest.fixture(scope="module")
def server():
    with serve() as (url, _process):
        yield url


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1366, 900)
        yield driver


@pytest.fixture
def window(driver):
    """Each test opens a link, which replaces the drawing that the tab has kept."""
    yield (window := Window(driver))
    assert window.faults() == []


def moons(server):
    return f"{server}/{link('kernel_svm', {'shape': 'moons', 'size': 60}, C=1)}&lang=en"


def test_a_click_adds_a_point_and_a_drag_moves_it(window, server):
    window.open(moons(server)).shows(points=60, verdict="agrees")
    assert window.colours() > 50
    window.click(0.85, 0.2)
    added = window.shows(points=61, settled="true", fit="final").state()["margin"]
    window.drag(*(window.spot(CANVAS, across, 0.2) for across in (0.85, 0.7, 0.5, 0.3)))
    window.until(lambda: window.state()["margin"] != added, "The drag changed nothing")
    window.shows(points=61, settled="true", fit="final", verdict="agrees")


def test_sliding_c_up_narrows_the_margin(window, server):
    wide = float(window.open(moons(server)).state()["margin"])
    thumb = window.read(SLIDER, "found.value / found.max")
    window.drag(*(window.spot(SLIDER, thumb + further) for further in (0, 0.1, 0.2)))
    window.until(lambda: json.loads(window.state()["settings"])["C"] > 1, "C did not move")
    assert float(window.shows(settled="true", fit="final").state()["margin"]) < wide


def test_a_run_plays_from_its_first_step_to_its_last(window, server):
    last = int(window.open(moons(server)).state()["steps"])
    assert last > 10
    window.press("First step")
    window.shows(step=0, settled="true").press("Play")
    window.shows(step=last, settled="true", status="converged")


def test_a_shared_link_reopens_the_drawing_and_a_reload_keeps_it(window, server):
    window.open(moons(server)).click(0.85, 0.2)
    margin = window.shows(points=61, settled="true", fit="final").state()["margin"]
    window.press("Share")
    shared = window.read(":is(dialog, [role=dialog]) code", "found.textContent.trim()")
    assert window.faults() == []
    window.open(moons(server)).shows(points=60)
    window.open(shared).shows(points=61, margin=margin, fit="final")
    window.click(0.15, 0.8)
    window.shows(points=62, settled="true")
    window.open(window.driver.current_url).shows(points=62)


def test_the_offline_page_plays_and_takes_a_point(window, tmp_path):
    page = tmp_path / "run.html"
    page.write_text(offline_page(Session("kernel_svm"), step=0), encoding="utf-8")
    start = window.open(page.as_uri()).shows(step=0).state()
    window.press("Play")
    fitted = window.shows(step=start["steps"], settled="true").state()["margin"]
    window.click(0.85, 0.8)
    window.shows(points=int(start["points"]) + 1, fit="preview", settled="true")
    assert float(window.read(STAGE, "found.dataset.margin")) not in (0, float(fitted))
    assert window.colours() > 50
