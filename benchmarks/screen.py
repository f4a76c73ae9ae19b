"""The real page in Chromium, against the baseline app in the same browser."""

import random
import sys
import time
from itertools import product

import numpy as np
import psutil
from playwright.sync_api import sync_playwright

from benchmarks.dragging import HANDS, measure_drag
from benchmarks.measuring import print_table, verdict
from svmviz import KernelSVM
from svmviz.core.recipes import generate
from svmviz.core.tasks import TWO_CLASSES
from svmviz.hosts.streamlit.components import code
from tests.browser.driver import Visitor, launch_chromium, link, serve
from tests.browser.slow_link import slow_link

CLICKS = 25
VIEWPORT = {"width": 1366, "height": 768}
BASELINE = [sys.executable, "-m", "streamlit", "run", "benchmarks/baseline.py"]

# From the press or click to just after the first frame in which `count` has changed.
TIME_NEXT_PAINT = """(element, [event, count]) => {
  const read = new Function("element", `return ${count}`);
  const before = read(element);
  window.latency = new Promise((resolve) => {
    document.addEventListener(event, ({timeStamp}) => {
      const look = () => read(element) === before || !read(element)
        ? requestAnimationFrame(look)
        : setTimeout(() => resolve(performance.now() - timeStamp));
      requestAnimationFrame(look);
    }, {capture: true, once: true});
  });
}"""
COUNT_FRAMES = """async (playing) => {
  const [start, going] = [performance.now(), new Function(`return ${playing}`)];
  let frames = 0;
  for (; going() && performance.now() - start < 8000; frames++)
    await new Promise(requestAnimationFrame);
  return (1000 * frames) / (performance.now() - start);
}"""
PLAYING = "window.stage.playback.playing"
GRID_SIZE = """({plots: [{run, port}]}) => {
  const {columns, rows} = run.fieldAt(port, run.frameAt(0));
  return [columns, rows];
}"""
COUNT_PLOTLY_FRAMES = """(plot) => {
  const times = [];
  plot.on("plotly_animatingframe", () => times.push(performance.now()));
  window.rate = () => (1000 * (times.length - 1)) / (times.at(-1) - times[0]);
}"""


def moons(size):
    return {"shape": "moons", "size": size}


def run_of_200_steps():
    """The C at which SMO takes nearest to 200 steps on 200 points, and how many it takes."""
    points = generate(moons(200), TWO_CLASSES)
    runs = {
        C: KernelSVM(C=C, gamma=0.5).fit(points.X, points.label).trace_.steps
        for C in np.geomspace(1, 1000, 100).round(1).tolist()
    }
    return min(runs.items(), key=lambda run: abs(run[1] - 200))


def new_visitor(browser, url):
    """A visitor, and the sizes of the messages that their socket receives."""
    page, received = browser.new_page(viewport=VIEWPORT), []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda data: received.append(len(data))))
    return Visitor(page, url), received


def latency(visitor, element, event, count, click):
    element.evaluate(TIME_NEXT_PAINT, [event, count])
    click()
    milliseconds = visitor.page.evaluate("window.latency")
    visitor.settle(stage=False).page.wait_for_timeout(400)
    return milliseconds


def measure_clicks(browser, url, baseline_url, route):
    """The medians of our page, the baseline and a bare button. They take turns, to share noise."""
    ours, theirs, bare = (
        Visitor(browser.new_page(viewport=VIEWPORT), address)
        for address in (url, baseline_url, baseline_url)
    )
    ours.open(link("kernel_svm", moons(200)))
    theirs.open(f"{route}&C=1", stage=False).page.locator(".scatterlayer .point").first.wait_for()
    bare.open(f"{route}&C=1&bare", stage=False).page.get_by_test_id("stText").wait_for()
    rng = random.Random(0)

    def draw():
        # Empty corners: a press on a point waits to see whether it becomes a drag.
        ours.click(rng.uniform(0.03, 0.3), rng.uniform(0.8, 0.95))

    def by_button(visitor, count):
        return visitor, visitor.page.locator("body"), "click", count, lambda: visitor.press("Add")

    contestants = [
        (ours, ours.stage, "pointerdown", "element.dataset.fitted", draw),
        by_button(theirs, "element.querySelectorAll('.scatterlayer .point').length"),
        by_button(bare, "element.querySelector('[data-testid=stText]').textContent"),
    ]
    rounds = [[latency(*contestant) for contestant in contestants] for _ in range(CLICKS + 3)]
    for visitor in (ours, theirs, bare):
        visitor.page.close()
    return np.median(rounds[3:], axis=0)


def cpu_share(process, during):
    before, start = sum(process.cpu_times()[:2]), time.perf_counter()
    result = during()
    return (sum(process.cpu_times()[:2]) - before) / (time.perf_counter() - start), result


def measure_ours(browser, url, server, C):
    visitor, received = new_visitor(browser, url)
    page = visitor.open(link("kernel_svm", moons(200), C=C)).page
    found = {"bytes": sum(received) + len(code().encode()), "grid": visitor.inside(GRID_SIZE)}
    page.wait_for_timeout(2000)
    found["idle"], found["cap"] = cpu_share(server, lambda: page.evaluate(COUNT_FRAMES, "true"))
    for size in (200, 2000, 10_000):
        visitor.open(link("kernel_svm", moons(size), C=C if size == 200 else 1)).press("Play")
        visitor.inside("stage => { window.stage = stage; }")
        cpu, found[size] = cpu_share(server, lambda: page.evaluate(COUNT_FRAMES, PLAYING))
        found.setdefault("playing", cpu)
    page.close()
    return found


def measure_baseline(browser, url, route):
    visitor, received = new_visitor(browser, url)
    page = visitor.open(route, stage=False).page
    play = page.locator(".updatemenu-button")
    play.wait_for()
    found = {"bytes": sum(received)}
    page.wait_for_timeout(2000)
    page.locator(".js-plotly-plot").evaluate(COUNT_PLOTLY_FRAMES)
    play.click()
    page.wait_for_timeout(8000)
    found[200] = page.evaluate("window.rate()")
    page.close()
    return found


def drag_rows(browser, url, cap):
    for size, hand in product((200, 2000), HANDS):
        visitor = Visitor(browser.new_page(viewport=VIEWPORT), url)
        rate, fits = measure_drag(visitor, link("kernel_svm", moons(size)), hand)
        visitor.page.close()
        least = 0.8 if size == 200 else 0.2 if hand == "γ" else 0.4
        yield (
            f"Boundaries a second, dragging {hand}, {size:,} points, slow link",
            f"{rate:.0f}, with {fits} fits asked",
            f"{cap:.0f} idle",
            f"{rate / cap:.2f}",
            f"at least {least}, with at most 2",
            rate / cap >= least and fits <= 2,
        )


def click_row(where, ours, theirs, most):
    times = f"{ours:.0f} ms", f"{theirs:.0f} ms", f"{ours / theirs:.2f}"
    return f"Click to painted boundary, {where}", *times, f"at most {most}", ours <= most * theirs


def main():
    C, steps = run_of_200_steps()
    with sync_playwright() as playwright, serve() as (url, process), serve(BASELINE) as (other, _):
        browser = launch_chromium(playwright)
        ours = measure_ours(browser, url, psutil.Process(process.pid), C)
        route = "?columns={}&rows={}".format(*ours["grid"])
        theirs = measure_baseline(browser, other, f"{route}&C={C}&animate")
        *near, bare = measure_clicks(browser, url, other, route)
        with slow_link(url) as far_url, slow_link(other) as far_other:
            far = measure_clicks(browser, far_url, far_other, route)[:2]
            drags = list(drag_rows(browser, far_url, ours["cap"]))
    size, rate = (ours[key] / theirs[key] for key in ("bytes", 200))
    rows = [
        *drags,
        click_row("slow link", *far, 0.1),
        click_row("loopback", *near, 0.25),
        (
            "Frames a second, 200 points",
            f"{ours[200]:.0f}",
            f"{theirs[200]:.0f}",
            f"{rate:.1f}",
            f"at least 3, or the cap of {ours['cap']:.0f}",
            rate >= 3 or ours[200] >= 0.97 * ours["cap"],
        ),
        *(
            (
                f"Frames a second, {n:,} points",
                f"{ours[n]:.0f}",
                "our rate at 200",
                f"{ours[n] / ours[200]:.2f}",
                f"at least 1/{share}",
                ours[n] >= ours[200] / share,
            )
            for n, share in ((2000, 2), (10_000, 4))
        ),
        (
            f"Bytes for a {steps}-step run, with the stage's code",
            f"{ours['bytes'] / 1e3:,.0f} kB",
            f"{theirs['bytes'] / 1e3:,.0f} kB",
            f"1/{1 / size:.0f}",
            "at most 1/50",
            size <= 1 / 50,
        ),
        (
            "Server CPU during playback",
            f"{ours['playing']:.1%}",
            f"{ours['idle']:.1%} idle",
            "",
            "none beyond idle",
            ours["playing"] <= ours["idle"] + 0.005,
        ),
    ]
    print_table(
        f"The screen, with a grid of {ours['grid'][0]} by {ours['grid'][1]}",
        ["Measure", "Ours", "Against", "Ratio", "Target", "Result"],
        ([*cells, verdict(met)] for *cells, met in rows),
    )
    print(f"\nA bare button and a line of text: {bare:.0f} ms, or {bare / near[1]:.2f}.")


if __name__ == "__main__":
    main()
