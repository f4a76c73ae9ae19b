"""A new browser opens /kernel_svm on a slow network, here and in the release that it is held to."""

import subprocess
import sys
import tarfile
import tempfile
import time
from io import BytesIO
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.measuring import print_table, verdict
from tests.browser.driver import ROOT, Visitor, launch_chromium, serve
from tests.browser.slow_link import Traffic, slow_link

RELEASE, ONLY_THEN = "4578e99", ["latex2mathml==3.81.1"]
PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
PLAIN = [sys.executable, "-m", "streamlit", "run", "app.py"]
BYTES_A_SECOND, DELAY = 4e6 / 8, 0.05
FIRST_MB, ALL_MB, SHARE_OF_TIME = 1.2, 1.5, 0.5


def load(browser, url):
    """Seconds and megabytes to the first picture, and megabytes in all."""
    traffic = Traffic(BYTES_A_SECOND)
    with slow_link(url, DELAY, traffic) as slow, browser.new_context() as context:
        visitor, start = Visitor(context.new_page(), slow), time.perf_counter()
        visitor.page.goto(f"{slow}/kernel_svm", wait_until="commit")
        visitor.page.wait_for_selector("[data-testid=svm-stage][data-fit=final]", state="attached")
        seconds, first = time.perf_counter() - start, traffic.delivered
        visitor.page.get_by_role("tab").first.scroll_into_view_if_needed()
        visitor.page.mouse.wheel(0, 2000)
        visitor.part("finding").wait_for()
        before = 0
        while before < (before := traffic.delivered):
            visitor.page.wait_for_timeout(1000)
    return seconds, first / 1e6, traffic.delivered / 1e6


def measure(browser, command=None, folder=ROOT):
    with serve(command, folder) as (url, _process):
        with browser.new_context() as context:
            Visitor(context.new_page(), url).open("kernel_svm")
        return list(map(median, zip(*(load(browser, url) for _ in range(3)), strict=True)))


def main():
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        subprocess.run([*PIP, "--target", folder, *ONLY_THEN], check=True)
        browser = launch_chromium(playwright)
        found = {
            RELEASE: measure(browser, PLAIN, folder),
            "`streamlit run app.py`": measure(browser, PLAIN),
            "`svmviz`": measure(browser),
        }

    def row(name):
        (seconds, first, whole), then = found[name], found[RELEASE][0]
        is_met = first <= FIRST_MB and whole <= ALL_MB and seconds <= SHARE_OF_TIME * then
        figures = f"{first:.2f} MB", f"{whole:.2f} MB", f"{seconds:.1f} s", f"{seconds / then:.2f}"
        return [name, *figures, verdict(is_met)]

    heading = ["Server", "To the first picture", "In all", "Time", f"Over {RELEASE}", "Targets"]
    print_table("The first load, at 4 Mbit/s and 50 ms each way", heading, map(row, found))


if __name__ == "__main__":
    main()
