"""`make pictures`: film the real app for the README, and picture a room for the manual."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from benchmarks.room import Phone
from benchmarks.student import visit
from tests.browser.driver import ROOT, Visitor, launch_chromium, link, serve
from tests.browser.hall import open_room, room_shows

WIDTH = 1100
SLIDE = """(slider, position) => {
  slider.value = position;
  slider.dispatchEvent(new Event("input"));
}"""


def film(visitor: Visitor) -> list[tuple[Image.Image, int]]:
    """Frames, each with its length in milliseconds: four slides of the story, then SMO."""
    frames = []

    def shoot(milliseconds: int) -> None:
        picture = Image.open(io.BytesIO(visitor.settle().page.screenshot())).convert("RGB")
        size = (WIDTH, WIDTH * picture.height // picture.width)
        frames.append((picture.resize(size, Image.Resampling.LANCZOS), milliseconds))

    def drag(start: tuple[float, float], end: tuple[float, float]) -> None:
        visitor.page.mouse.move(*visitor.position_of(*start))
        visitor.page.mouse.down()
        for place in np.linspace(start, end, 9)[1:]:
            visitor.page.mouse.move(*visitor.position_of(*place))
            shoot(110)
        visitor.page.mouse.up()
        visitor.page.mouse.move(0, 0)
        shoot(900)

    def turn_to(slide: str) -> None:
        visitor.page.get_by_role("combobox", name="Lesson").select_option(slide)
        visitor.page.wait_for_url(f"**lesson={slide}")
        shoot(1100)

    visitor.open("start")
    shoot(1400)
    drag((4.0, 2.4), (7.2, 2.6))
    turn_to("the-few")
    drag((4.9, 4.5), (3.9, 3.9))
    turn_to("rise")
    for position in np.linspace(0.2, 3, 15):
        visitor.inside("(stage, position) => stage.playback.seek(position)", position)
        shoot(900 if position == 3 else 130)
    turn_to("bend")
    for position in np.linspace(0.5, 6, 12):
        visitor.slider("How sharply it may bend").evaluate(SLIDE, position)
        shoot(900 if position == 6 else 130)
    visitor.open(link("kernel_svm", C=5)).shows(verdict="agrees")
    shoot(1000)
    for step in (1, 2, 3, 4, 6, 9, 14, 22, visitor.number("steps")):
        visitor.slider("Step").fill(str(step))
        visitor.shows(step=step)
        shoot(500)
    return frames


async def simulate_lines(url: str, code: str) -> None:
    for high, low in np.random.default_rng(0).normal((2.0, -0.35), 0.33, (100, 2)).tolist():
        async with visit(url, "join") as page:
            await (phone := Phone(page, code)).say()
            await phone.send([0, high, 3, low])


def picture_a_room(teacher: Visitor) -> None:
    code = open_room(teacher, "widest-street", more="&present=1")
    with ThreadPoolExecutor() as thread:  # this one's event loop is Playwright's
        thread.submit(asyncio.run, simulate_lines(teacher.url, code)).result()
    teacher.press("Close")
    teacher.press("Reveal")
    room_shows(teacher, phase="revealed", answers=100)
    picture = Image.open(io.BytesIO(teacher.settle().page.screenshot()))
    picture.save(ROOT / "docs" / "room.webp", quality=85)


def main() -> None:
    with sync_playwright() as playwright, serve() as (url, _process):
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        pictures, lengths = zip(*film(Visitor(page, url)), strict=True)
        picture_a_room(Visitor(page, url))
    first, *rest = pictures
    path = ROOT / "docs" / "svmviz.webp"
    first.save(path, save_all=True, append_images=rest, duration=lengths, loop=0, quality=80)


if __name__ == "__main__":
    main()
