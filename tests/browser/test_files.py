"""Data in and results out, through the real dialogs."""

import io
import json
import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import ROOT, download, link, serve, upload

MARKUP = "<img src=x onerror=alert(1)></script>"
MARKDOWN = "**[a](http://a.invalid)** :red[b] :smile: $c$ www.a.invalid -> %{x}"


def shoppers(count=120):
    """A file of the same form as the well-known Social Network Ads."""
    rng = np.random.RandomState(1)
    rows = ["User ID,Gender,Age,EstimatedSalary,Purchased"]
    for user in rng.permutation(count) * 7 + 15_600_000:
        age, salary = rng.randint(18, 61), 1000 * rng.randint(15, 151)
        bought = int(age + rng.normal(0, 4) > 46 or salary > 110_000)
        rows.append(f"{user},{rng.choice(['Male', 'Female'])},{age},{salary},{bought}")
    return "\r\n".join(rows)


def test_an_upload_is_standardised_fitted_and_can_be_undone(visitor):
    upload(visitor.open("kernel_svm"), shoppers())
    for box, column in (("Across", "Age"), ("Up", "EstimatedSalary"), ("Label", "Purchased")):
        expect(visitor.page.get_by_role("combobox", name=box, exact=True)).to_have_value(column)
    visitor.press("Use these points (120)")
    visitor.shows(points=120, fitted=120, status="converged")
    expect(visitor.see_panel().part("finding")).to_contain_text("agrees with SVC")
    expect(visitor.part("scaling")).to_be_visible()
    assert visitor.points()["features"] == ["Age", "EstimatedSalary"]
    visitor.press("Undo")
    visitor.shows(points=100, fitted=100)


def test_too_many_points_are_offered_as_a_sample(visitor):
    upload(visitor.open("perceptron"), shoppers(10_500))
    expect(visitor.page.get_by_role("dialog")).to_contain_text("There are 10,500 points")
    visitor.press("Use a sample of 10,000")
    visitor.shows(points=10_000, fitted=10_000)
    visitor.click(0.5, 0.02)
    expect(visitor.part("notice")).to_contain_text("at most 10,000 points")


def test_a_bad_paste_names_its_row_as_plain_text_and_the_drawing_survives(visitor):
    visitor.open("perceptron").press("Your data…")
    visitor.tab("Paste")
    rows = "".join(f"{k * k % 7}.5;{k}.25;{k % 2}\n" for k in range(12))
    box = visitor.page.get_by_role("textbox")
    box.fill(f"{MARKDOWN};b;label\n{rows}1.5x;2;1")
    box.blur()
    alert = visitor.page.get_by_test_id("stAlert")
    expect(alert).to_contain_text("14")
    assert MARKDOWN[:35] in alert.inner_text().replace("\u2060", "")
    assert alert.locator("a, strong, .katex").count() == 0
    visitor.page.keyboard.press("Escape")
    visitor.shows(points=100, fitted=100)


def test_names_stay_text_on_the_stage_and_in_the_offline_page(new_visitor, tmp_path):
    visitor = new_visitor().open("kernel_svm")
    rows = "".join(f"{k % 5}.5;{k}.5;{(MARKUP, 'b')[k > 5]}\n" for k in range(12))
    upload(visitor, f"{MARKUP};{MARKDOWN};label\n{rows}")
    visitor.press("Use these points (12)")
    visitor.shows(fitted=12)
    step = visitor.settle().number("steps") - 1
    visitor.press("Step back")
    visitor.shows(step=step, settled="true")
    visitor.press("Share")
    (tmp_path / "run.html").write_bytes(download(visitor, "The playground, working offline (HTML)"))

    offline = new_visitor(offline=True)
    offline.page.goto((tmp_path / "run.html").as_uri())
    offline.shows(points=12, fitted=12, step=step)
    assert offline.part("step").text_content() == visitor.part("step").text_content()
    offline.press("Play")
    offline.shows(step=step + 1)
    for reader in (visitor, offline):
        expect(reader.stage.locator(".legend")).to_contain_text(MARKUP)
        assert reader.page.locator("img[src=x]").count() == 0

    offline.click(0.5, 0.1)
    offline.slider("C").press("ArrowRight")
    offline.shows(points=13, fitted=13, fit="preview")
    offline.shows_settings(C=2)
    offline.press("Undo")
    offline.press("Undo")
    offline.shows(points=12, fit="final")

    plain = new_visitor(java_script_enabled=False).page
    plain.goto((tmp_path / "run.html").as_uri())
    expect(plain.get_by_role("img")).to_be_visible()
    assert "needs JavaScript" in plain.locator("main").inner_text()


def test_a_link_its_qr_code_and_the_file_restore_the_scene_in_a_fresh_browser(new_visitor):
    author = new_visitor().open(link("soft_margin", C=7.5, optimizer="adam", test_share=0.2))
    author.click(0.2, 0.2)
    author.settle().page.get_by_role("slider", name="Step", exact=True).fill("12")
    author.shows(step=12)
    author.press("Share")
    dialog = author.page.get_by_role("dialog")
    address = dialog.locator("code").inner_text().strip()
    picture = Image.open(io.BytesIO(qr_code(dialog)))
    assert zxingcpp.read_barcode(picture).text == address
    file = download(author, "Scene, to open again (JSON)")
    assert json.loads(file)["version"] == 1

    by_link, by_file = new_visitor(), new_visitor().open("perceptron")
    by_link.page.goto(address)
    upload(by_file, file.decode(), "scene.json")
    by_file.press("Open this scene")
    for reader in (by_link, by_file):
        reader.shows(points=101, step=12, settled="true")
        assert reader.points() == author.points()
        assert reader.part("step").text_content() == author.part("step").text_content()


def qr_code(dialog):
    return dialog.get_by_role("img", name="A QR code of the link").screenshot()


def test_the_png_is_large_and_shows_the_plot(visitor):
    picture = Image.open(
        io.BytesIO(download(visitor.open("kernel_svm").more_tools(), "Save as PNG"))
    )
    assert picture.width == 3000
    colours = {colour for _count, colour in picture.convert("RGB").getcolors(10**6)}
    assert {(0x25, 0x63, 0xEB), (0xEA, 0x73, 0x17)} <= colours


@pytest.fixture
def installed(tmp_path):
    """A folder that holds the unpacked wheel."""
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    return tmp_path / "site"


def test_the_wheel_runs_from_any_folder_with_its_theme(new_visitor, installed, monkeypatch):
    monkeypatch.setitem(os.environ, "PYTHONPATH", str(installed))
    with serve([sys.executable, "-m", "svmviz"], cwd=installed.parent) as (url, _process):
        visitor = new_visitor(url).open("lessons?lang=zh")
        visitor.shows(points=40)
        expect(visitor.page.get_by_role("link", name="感知机").first).to_be_visible()
        expect(visitor.page.get_by_test_id("stApp")).to_have_css(
            "background-color", "rgb(247, 248, 251)"
        )
