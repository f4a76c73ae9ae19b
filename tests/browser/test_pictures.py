"""The plot as SVG and PNG, with its options."""

import io
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect
from scipy.spatial import ConvexHull

from svmviz.core.points import PointSet
from tests.browser.driver import download, link

OPEN = "Save as SVG, or with options"
BLUE, ORANGE = "#2563eb", "#ea7317"
SCREEN = """({plots}) => plots.map((plot) => {
  const canvas = document.createElement("canvas");
  plot.paint(canvas, 1);
  return canvas.toDataURL();
})"""


def saved(visitor, *switches):
    for name in switches:
        visitor.page.get_by_role("switch", name=name).click()
    return ElementTree.fromstring(download(visitor, "Download SVG"))


def every(picture, tag):
    return picture.findall(f".//{{*}}{tag}")


def words(picture):
    """All its text but the numbers without a plus sign, which are ticks."""
    texts = {node.text for node in every(picture, "text")}
    return {text for text in texts if not re.fullmatch(r"−?[\d.]+", text)}


def colours(picture):
    return {node.get(part) for node in picture.iter() for part in ("fill", "stroke")}


def test_an_svg_has_text_and_vectors_and_each_option_takes_its_part_away(visitor):
    visitor.open(link("kernel_svm", "overlapping", kernel="linear")).click(0.2, 0.2)
    visitor.settle().stage.get_by_text("before your edit").wait_for()
    visitor.more_tools().press(OPEN)
    name = "<b>年龄</b> & $& \x01cm"
    visitor.page.get_by_role("textbox", name="Horizontal axis").fill(name)
    name = name.replace("\x01", " ")

    whole = saved(visitor)
    assert {name, "x₂", "H", "H1", "H2", "H: f = 0", "free support vector"} <= words(whole)
    assert "before your edit" not in words(whole)
    assert not whole.findall(".//*[@stroke-opacity='0.35']")
    assert {BLUE, ORANGE} <= colours(whole)
    assert len(every(whole, "image")) == 1
    # Whatever lies under a label is covered by its plate, and no line comes after it.
    (plot,) = whole.findall("{*}g[@transform]/{*}g[@clip-path]/..")
    lines, *later = plot
    assert not every(lines, "text")
    plate = later[[node.text for node in later].index("H") - 1]
    assert (plate.get("fill"), plate.get("fill-opacity")) == ("#ffffff", None)

    assert not every(saved(visitor, "No shading"), "image")

    exam = saved(visitor, "No shading", "Points only, for an exam")
    assert words(exam) == {name, "x₂", "+1"}
    assert len(every(exam, "use")) == visitor.number("points")
    assert not every(exam, "image")
    (plot,) = exam.findall(".//{*}g[@clip-path]")
    assert len(every(plot, "path")) == 1  # the grid


def test_every_kind_of_run_is_drawn_in_greys_and_the_screen_keeps_its_colours(new_visitor):
    visitor = new_visitor(color_scheme="dark")
    for page in ["home", "multiclass", "kernel_lab", "compare", "regression", "ranking"]:
        screen = visitor.open(link(page)).more_tools().inside(SCREEN)
        visitor.press(OPEN)
        picture = saved(visitor, "Black and white")
        assert len(every(picture, "clipPath")) == len(screen), page
        assert not re.search("NaN|undefined", ElementTree.tostring(picture, "unicode")), page
        if page == "multiclass":  # its borders are kept from one frame to the next
            assert picture.findall(".//*[@stroke='#000000'][@stroke-width='1.8']")
        pixels = Image.open(io.BytesIO(download(visitor, "Download PNG"))).convert("RGB")
        assert pixels.getpixel((0, 0)) == (255, 255, 255), page
        assert all(max(rgb) - min(rgb) < 3 for _n, rgb in pixels.getcolors(10**6)), page
        assert visitor.inside(SCREEN) == screen, page


def test_a_phone_numbers_the_points_of_an_exam_clear_of_each_other(phone):
    X = np.array([[0, 0], [0.2, 0.2], [3, 3], [4, 1]])
    phone.open(link("kernel_svm", PointSet(X, np.array([0, 0, 1, 1])), kernel="linear"))
    phone.more_tools().press(OPEN)
    exam = saved(phone, "Points only, for an exam")
    points, numbers = (
        np.array([[float(node.get(axis)) for axis in "xy"] for node in nodes])
        for nodes in (every(exam, "use"), exam.findall(".//{*}text[@font-weight='bold']")[:4])
    )
    distances = np.linalg.norm(numbers[:, None] - points, axis=2)
    assert distances.min() > 18
    assert list(distances.argmin(axis=1)) == [0, 1, 2, 3]


def test_renaming_an_axis_leaves_the_formulas_of_a_feature_map(visitor):
    visitor.open(link("kernel_svm", "on_a_line", kernel="features", features="(x1, x1^2)"))
    visitor.more_tools().press(OPEN)
    visitor.page.get_by_role("textbox", name="Horizontal axis").fill("age")
    names = {text for text in words(saved(visitor)) if re.match("age|x", text)}
    assert names == {"age", "x", "x²"}


def test_an_exam_with_one_feature_is_a_short_number_line(visitor):
    visitor.open(link("kernel_svm", "on_a_line")).more_tools().press(OPEN)
    expect(upright := visitor.page.get_by_role("textbox", name="Vertical axis")).to_be_visible()
    exam = saved(visitor, "Points only, for an exam")
    expect(upright).to_be_hidden()
    assert int(exam.get("height")) < 130
    assert words(exam) == {"x", "+1", "#1", "#2", "#3", "#4", "#5"}
    texts = {node.text: node for node in every(exam, "text")}
    for k, (point, tick) in enumerate(zip(every(exam, "use"), "12456", strict=True), 1):
        assert texts[tick].get("x") == texts[f"#{k}"].get("x") == point.get("x")
        above, y, below = (float(node.get("y")) for node in (texts[f"#{k}"], point, texts[tick]))
        assert above < y < below < y + 30
    (line,) = exam.findall(".//{*}g[@clip-path]/{*}path")
    assert line.get("d").startswith(f"M0 {y:g}L")


def test_the_wires_of_a_feature_maps_space_stop_at_its_box(visitor):
    phi = "(x1^2, sqrt(2)x1x2, x2^2)"
    visitor.open(link("kernel_svm", "circles", kernel="features", features=phi))
    visitor.more_tools().press(OPEN)
    space = saved(visitor).findall(".//{*}g[@clip-path]")[1]
    paths = (space.find(f"{{*}}path[@stroke-opacity='{opacity}']") for opacity in (0.25, 0.3))
    box, wires = (np.array(re.findall(r"[ML](\S+) ([^ML]+)", p.get("d")), float) for p in paths)
    walls = ConvexHull(box).equations
    assert len(wires) > 500
    assert (wires @ walls[:, :2].T + walls[:, 2]).max() < 0.05
