"""`make pictures`: film the real app for the README."""

import io

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, Visitor, launch_chromium, link, serve

WIDTH = 1100
SLIDE = """(slider, position) => {
  slider.value = position;
  slider.dispatchEvent(new Event("input"));
}"""


def film(visitor: Visitor) -> list[tuple[Image.Image, int]]:
    """Frames, each with its length in milliseconds: a slider, a dragged point, then SMO."""
    frames = []

    def shoot(milliseconds: int) -> None:
        picture = Image.open(io.BytesIO(visitor.settle().page.screenshot())).convert("RGB")
        size = (WIDTH, WIDTH * picture.height // picture.width)
        frames.append((picture.resize(size, Image.Resampling.LANCZOS), milliseconds))

    visitor.open(link("kernel_svm", C=5, gamma=0.1)).shows(verdict="agrees")
    shoot(900)
    slider = visitor.slider("γ")
    start = float(slider.input_value())
    for k in (*range(1, 13), 11, 10, 9, 8):
        slider.evaluate(SLIDE, start + k / 2)
        shoot(110)
    points = visitor.points()
    x1, x2, _label = min(
        (
            point
            for point in zip(points["x1"], points["x2"], points["label"], strict=True)
            if point[2]
        ),
        key=lambda point: point[1] + 0.3 * point[0],
    )
    x, y = visitor.position_of(x1, x2)
    visitor.page.mouse.move(x, y)
    visitor.page.mouse.down()
    for k in range(1, 13):
        visitor.page.mouse.move(x + 6 * k, y + 9 * k)
        shoot(110)
    visitor.page.mouse.up()
    visitor.page.mouse.move(0, 0)
    visitor.shows(fit="final", verdict="agrees")
    shoot(1200)
    for step in (1, 2, 3, 4, 6, 9, 14, 22, visitor.number("steps")):
        visitor.slider("Step").fill(str(step))
        visitor.shows(step=step)
        shoot(550)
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
