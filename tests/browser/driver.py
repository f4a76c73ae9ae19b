"""Starts the real app and drives it in Chromium, as a visitor would."""

import json
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from svmviz.core import scenes
from svmviz.experiments.catalogue import CATALOGUE
from tests.visits import scene_of

ROOT = Path(__file__).parents[2]
PLAIN = [sys.executable, "-m", "streamlit", "run", "app.py"]  # as on Community Cloud
HALL = "hall.test"  # a name for loopback that the browser does not trust as it does localhost
PATIENCE = 40_000  # milliseconds; a busy two-core machine is slow, and no test here is timed
expect.set_options(timeout=PATIENCE)


@contextmanager
def serve(command=None, cwd=ROOT, log=subprocess.DEVNULL, port=0):
    """Yields the address of a cold server on loopback, and its process."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = port or probe.getsockname()[1]
    command = command or [sys.executable, "-m", "svmviz"]
    flags = [f"--server.port={port}", "--server.address=127.0.0.1", "--server.headless=true"]
    process = subprocess.Popen([*command, *flags], cwd=cwd, stdout=log, stderr=log)
    url = f"http://127.0.0.1:{port}"
    try:
        for _ in range(400):
            try:
                urllib.request.urlopen(f"{url}/_stcore/health", timeout=5).close()
                break
            except OSError:
                time.sleep(0.1)
        yield url, process
    finally:
        process.kill()
        process.wait()


def launch_chromium(playwright):
    """One on PATH, or else Playwright's own. The headless shell does half the work for a page."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
    hall = f"--host-resolver-rules=MAP {HALL} 127.0.0.1"
    return playwright.chromium.launch(executable_path=path, args=[*quiet, hall])


def link(page, points=None, step=None, **settings):
    """The route of a scene."""
    scene = scene_of(page, points, step, **settings)
    return f"{'' if page == 'home' else page}?scene={scenes.to_link(scene)}"


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url
        self.stage = page.get_by_test_id("svm-stage")
        self.canvas = page.get_by_test_id("svm-canvas").first
        page.set_default_timeout(PATIENCE)

    def open(self, route="", stage=True):
        self.page.goto(f"{self.url}/{route}")
        return self.settle(stage)

    def settle(self, stage=True):
        """Wait until the server has answered every edit, and the answer is painted."""
        idle = self.page.locator("[data-testid=stApp][data-test-script-state=notRunning]")
        if stage:
            # Until the script ends, the stage on show may be the one that is on its way out.
            expect(idle.locator(self.stage)).to_have_count(1)
            self.shows(settled="true")
        expect(idle).to_have_count(1)
        return self

    def shows(self, **attributes):
        for name, value in attributes.items():
            expect(self.stage).to_have_attribute(f"data-{name}", str(value))

    def number(self, name):
        return int(self.stage.get_attribute(f"data-{name}"))

    def part(self, name):
        return self.page.get_by_test_id(f"svm-{name}")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()

    def see_panel(self):
        """Scroll to the open panel, and wait until it is of the scene on the stage."""
        panels = self.page.locator(".st-key-panels")
        panels.evaluate("panels => panels.scrollIntoView({block: 'end'})")
        expect(panels).not_to_have_attribute("data-outdated", "")
        return self

    def choose(self, label, option):
        box = self.page.get_by_role("combobox", name=label, exact=True)
        box.focus()
        box.select_option(label=option)

    def slider(self, label):
        return self.page.get_by_role("slider", name=label, exact=True)

    def box(self, label):
        return self.page.get_by_role("spinbutton", name=label, exact=True)

    def type(self, label, value):
        self.box(label).fill(str(value))
        self.box(label).press("Enter")

    def unfold(self, summary="More"):
        self.stage.locator("summary").get_by_text(summary, exact=True).click()
        return self

    def more_tools(self):
        self.press("More tools")
        return self

    def settings(self):
        """Those that the model on show was fitted with."""
        return json.loads(self.stage.get_attribute("data-settings"))

    def shows_settings(self, **values):
        same = """([root, values]) => Object.entries(values).every(
          ([name, value]) => JSON.parse(root.dataset.settings)[name] === value)"""
        self.page.wait_for_function(same, arg=[self.stage.element_handle(), values])

    def shared_link(self, button="Share"):
        self.press(button)
        return self.page.get_by_role("dialog").locator("code").inner_text().strip()

    def shared_scene(self):
        return scenes.from_link(parse_qs(urlsplit(self.shared_link()).query)["scene"][0], CATALOGUE)

    def go_to(self, title):
        self.page.get_by_role("link", name=title, exact=True).click()
        expect(self.page.get_by_role("heading", name=title, level=1)).to_be_visible()
        return self.settle()

    def spot(self, across, down):
        """The page position at these shares of the plot's width and height."""
        box = self.canvas.bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self, across, down):
        self.page.mouse.click(*self.spot(across, down))

    def drag(self, start, end, release=True):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=12)
        if release:
            self.page.mouse.up()

    def inside(self, script, argument=None):
        """Evaluate `script`, a function of the Stage object and one argument."""
        call = f"(root, argument) => ({script})(root.parentElement.stage, argument)"
        return self.stage.evaluate(call, argument)

    def points(self):
        return self.inside("stage => stage.points")

    def position_of(self, x1, x2):
        """The page position of a place in the data."""
        x, y = self.inside(
            "(stage, [a, b]) => stage.plots[0].port.toScreen(a, b).map(v => v * stage.scale)",
            [x1, x2],
        )
        box = self.canvas.bounding_box()
        return box["x"] + x, box["y"] + y


def upload(visitor, content, name="data.csv"):
    """Returns the dialog."""
    visitor.stage.get_by_role("button", name=re.compile("Your data…|.*数据…")).click()
    content = content.encode() if isinstance(content, str) else content
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    # Until its run ends, a dialog that opens again may hold the last opening's uploader.
    expect((dialog := visitor.page.get_by_role("dialog")).first).to_be_visible()
    visitor.settle(stage=False).page.locator("input[type=file]").set_input_files(file)
    return dialog


def download(visitor, label):
    with visitor.page.expect_download() as waiting:
        visitor.press(label)
    return waiting.value.path().read_bytes()
