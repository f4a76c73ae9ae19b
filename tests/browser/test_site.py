"""The static site, from a plain file server under a path and from a disk, and the embed code."""

import gzip
import re
import subprocess
import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from svmviz.experiments.catalogue import story
from tests.browser.driver import ROOT, Visitor


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    path = tmp_path_factory.mktemp("web") / "course"
    subprocess.run([sys.executable, "-m", "svmviz", "site", path], cwd=ROOT, check=True)
    return path


@pytest.fixture
def reader(browser, folder):
    """At the front page of a site that is served under a path. They may meet no error."""
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as files, browser.new_context() as context:
        Thread(target=files.serve_forever, daemon=True).start()
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(str(error)))
        yield Visitor(page, f"http://127.0.0.1:{files.server_port}/course/")
        files.shutdown()
    assert faults == []


def is_at(reader, title):
    expect(reader.part("card").locator(".title")).to_have_text(title)
    reader.shows(settled="true")


def test_the_first_picture_is_light_and_the_story_leads_to_a_playground(reader):
    page, answers = reader.page, []
    page.on("response", lambda answer: answers.append(answer))
    page.goto(reader.url, wait_until="networkidle")
    reader.shows(points=20, settled="true")
    size = sum(len(gzip.compress(answer.body())) for answer in answers)
    print(f"The first picture, with the next slide: {size:,} bytes gzipped")
    assert size < 200_000

    reader.drag(reader.spot(0.5, 0.5), reader.spot(0.6, 0.5))
    line = reader.inside("stage => stage.values.line")
    titles = [lesson.text("title") for lesson in story().values()]
    for number, title in enumerate(titles[1:], 2):
        reader.press("Reveal")
        expect(reader.stage.locator(".answer")).not_to_be_empty()
        reader.press("Next")
        reader.shows(settled="false")  # the points glide
        is_at(reader, title)
        assert (reader.inside("stage => stage.values.line") == line) == (number <= 3)
    reader.click(0.5, 0.5)
    reader.press("Open in the playground")
    expect(page).to_have_url(f"{reader.url}#kernel_svm")
    reader.shows(fitted=45, fit="preview")
    reader.shows_settings(C=10, gamma=0.1)
    assert "Your own" not in page.get_by_role("combobox", name="Kernel").inner_text()
    reader.choose("Example", "Circles")
    reader.shows(fitted=100)
    reader.shows_settings(C=10)
    page.go_back()
    reader.shows(fitted=45)
    page.go_back()
    is_at(reader, titles[-1])
    page.reload()
    is_at(reader, titles[-1])


def test_from_a_disk_a_slides_choices_work_and_a_turn_waits_for_reveal(reader, folder):
    page, front = reader.page, (folder / "index.html").as_uri()
    page.goto(f"{front}#lessons/order")
    page.get_by_role("radio", name="Random").check()
    reader.shows(steps=12, fit="final")
    expect(page.get_by_role("button", name="Open in the playground")).to_have_count(0)

    page.goto(f"{front}#lessons/hinge")
    is_at(reader, "Why the hinge")
    reader.click(0.9, 0.1)
    reader.shows(fitted=41)
    page.get_by_role("radio", name="Logistic").click()
    reader.shows(fitted=40, fit="final")
    expect(reader.part("card")).to_contain_text("Changing the points needs the app.")

    for _again in range(2):
        reader.press("Menu")
        page.get_by_role("link", name="10. One SMO step by hand").click()
        expect(reader.part("equation")).to_contain_text("w = (0, 0)")
        reader.press("Reveal")
        expect(reader.part("equation")).to_contain_text("w = (0.5, 0.5)")
        page.go_back()
        is_at(reader, "Why the hinge")

    page.get_by_role("link", name="中文").click()
    expect(page).to_have_url(re.compile("zh.html#lessons/hinge$"))
    expect(page.get_by_role("button", name="揭晓")).to_be_visible()
    page.goto(f"{front}#gone")
    expect(page.locator("#fault")).to_contain_text("no page here")


@pytest.mark.parametrize(
    ("route", "opener"), [("kernel_svm", "Share"), ("lessons?lesson=lift", "Hand out the deck")]
)
def test_the_embed_code_works_in_a_courses_page(new_visitor, tmp_path, route, opener):
    teacher = new_visitor(permissions=["clipboard-read"]).open(route)
    points = teacher.number("points")
    teacher.press(opener)
    teacher.press("Copy the embed code")
    code = teacher.page.evaluate("navigator.clipboard.readText()")
    (tmp_path / "course.html").write_text(code)
    teacher.page.goto((tmp_path / "course.html").as_uri())
    stage = teacher.page.frame_locator("iframe").get_by_test_id("svm-stage")
    expect(stage).to_have_attribute("data-fitted", str(points))
    expect(stage).to_contain_class("presenting")
