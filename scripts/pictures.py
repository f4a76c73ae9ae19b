"""`make pictures`: film the real app for the README."""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, Visitor, launch_chromium, link, serve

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


def main() -> None:
    with sync_playwright() as playwright, serve() as (url, _process):
        page = launch_chromium(playwright).new_page(viewport={"width": 1366, "height": 768})
        pictures, lengths = zip(*film(Visitor(page, url)), strict=True)
    first, *rest = pictures
    path = ROOT / "docs" / "svmviz.webp"
    first.save(path, save_all=True, append_images=rest, duration=lengths, loop=0, quality=80)


if __name__ == "__main__":
    main()
