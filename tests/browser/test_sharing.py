"""Share, from a laptop in a lecture hall."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.driver import HALL


def test_copy_works_over_plain_http_and_only_a_link_to_this_machine_warns(new_visitor, server):
    local = new_visitor().open("perceptron")
    local.shared_link()
    expect(local.page.get_by_role("dialog")).to_contain_text("Others cannot open this link")

    lecturer = new_visitor(server.replace("127.0.0.1", HALL)).open("perceptron")
    assert not lecturer.page.evaluate("isSecureContext")
    address = lecturer.shared_link()
    assert address.startswith(f"{lecturer.url}/perceptron?scene=")
    expect(lecturer.page.get_by_role("dialog")).not_to_contain_text("Others cannot")
    lecturer.press("Copy")
    lecturer.page.set_content("<textarea></textarea>")
    lecturer.page.locator("textarea").press("Control+v")
    expect(lecturer.page.locator("textarea")).to_have_value(address)


def test_a_drawings_qr_code_fills_the_screen_and_reads_from_afar(visitor):
    visitor.open("kernel_svm").click(0.1, 0.9)
    address = visitor.shared_link()
    visitor.press("Full screen")
    code = visitor.page.get_by_role("dialog", name="Full screen").get_by_role("img")
    assert code.bounding_box()["height"] == 768
    distant = Image.open(io.BytesIO(visitor.page.screenshot())).reduce(2)
    assert zxingcpp.read_barcode(distant).text == address


def test_share_closes_and_reopens_at_any_pace_and_gives_the_focus_back(hasty):
    share = hasty.open("kernel_svm").page.get_by_role("button", name="Share", exact=True)
    for k in range(4):
        hasty.click(0.1 + 0.05 * k, 0.9)
        share.press("Enter")
        hasty.page.keyboard.press("Escape")
        expect(share).to_be_focused()
    expect(hasty.settle().page.get_by_role("dialog")).to_have_count(0)
    assert len(hasty.shared_scene().points) == 104
    hasty.press("Close")
    expect(share).to_be_focused()


def test_links_keep_the_language(visitor):
    visitor.open("lessons?lang=zh").press("下一页")
    expect(visitor.part("card")).to_contain_text("换一种顺序")
    assert visitor.settle().shared_link("分享").endswith("&lang=zh")
    visitor.page.keyboard.press("Escape")
    visitor.stage.locator("[data-name=deck]").click()
    expect(visitor.page.get_by_role("dialog").locator("code")).to_contain_text("&lang=zh")
    visitor.page.keyboard.press("Escape")
    assert "lang=zh" in visitor.go_to("感知机").page.url


def test_page_down_steps_the_run_after_a_click_on_the_c_slider(visitor):
    visitor.open("kernel_svm").slider("C").click()
    C = visitor.settle().settings()["C"]
    for step in (0, 1):
        visitor.page.keyboard.press("PageDown")
        visitor.shows(step=step, settled="true")
    assert visitor.settings()["C"] == C
