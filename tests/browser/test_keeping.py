"""What the browser keeps, and what it says when it cannot."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.driver import download, link
from tests.browser.test_decks import field, slides, start_deck

RELEASED = Path(__file__).parents[1] / "fixtures" / "4578e99" / "browser.json"
STORE = """async ({ draft, tab }) => {
  sessionStorage.svmviz = JSON.stringify(tab);
  const opening = indexedDB.open("svmviz");
  opening.onupgradeneeded = () => opening.result.createObjectStore("decks").put(draft, 1);
  await new Promise((done) => { opening.onsuccess = done; });
}"""
FILL = """() => {
  for (let size = 2 ** 22, k = 0; size >= 1; k++)
    try { sessionStorage.setItem(k, "x".repeat(size)); } catch { size /= 2; }
}"""
SPY = """const { transaction } = IDBDatabase.prototype;
IDBDatabase.prototype.transaction = function (...given) {
  window.database = this;
  if (window.broken) throw new DOMException("", "UnknownError");
  return transaction.apply(this, given);
};"""


def with_stored(visitor, stored):
    visitor.page.goto(f"{visitor.url}/_stcore/health")
    visitor.page.evaluate(STORE, stored)
    return visitor


def test_a_draft_and_a_drawing_that_4578e99_stored_open_whole(visitor):
    with_stored(visitor, json.loads(RELEASED.read_bytes())).open("author")
    expect(slides(visitor)).to_have_text(["1. Kernel SVM", "2. XOR defeats it"])
    expect(field(visitor, "Question")).to_have_value(r"Is $\frac{1}{2}$ 一半?")
    visitor.shows(points=101)
    visitor.shows_settings(C=7)
    visitor.press("Undo delete")
    expect(slides(visitor)).to_have_count(3)
    visitor.go_to("Kernel SVM").shows(points=101)
    visitor.shows_settings(C=7)
    visitor.press("Undo")
    visitor.shows(points=100)


def test_a_slide_that_cannot_be_read_is_set_aside_and_outlasts_an_edit(visitor):
    stored = json.loads(RELEASED.read_bytes())
    stored["draft"]["scenes"][stored["draft"]["draft"]["slides"][0]["scene"]] = "{cut sho"
    with_stored(visitor, stored).open("author")
    expect(slides(visitor)).to_have_text(["1. XOR defeats it"])
    field(visitor, "Title").fill("Mine")
    visitor.settle().page.reload()
    expect(slides(visitor)).to_have_text(["1. Mine"])
    expect(visitor.part("unread")).to_contain_text("kept aside: 1.")
    [unread] = json.loads(download(visitor, "Download them"))
    assert "一半" in unread["slide"]["texts"]["en"]["question"]


def test_a_closed_database_is_opened_again_and_a_broken_one_is_owned_up_to(visitor):
    page = visitor.page
    page.add_init_script(SPY)
    start_deck(visitor).page.evaluate("database.close()")
    field(visitor, "Title").fill("Kept")
    expect(visitor.settle().part("author")).to_contain_text("Saved in this browser")
    page.evaluate("window.broken = true")
    field(visitor, "Title").fill("Lost")
    expect(visitor.part("author")).to_contain_text("will not store the deck")
    expect(visitor.part("author")).not_to_contain_text("Saved in this browser")
    page.reload()
    expect(field(visitor, "Title")).to_have_value("Kept")


def test_full_storage_is_owned_up_to_and_brings_no_older_drawing_back(visitor):
    visitor.open("kernel_svm").press("Clear")
    visitor.click(0.1, 0.9)
    visitor.settle().page.wait_for_function("sessionStorage.svmviz?.includes('\"past\":[{')")
    visitor.page.evaluate(FILL)
    visitor.unfold("Size, noise, scaling, test set").type("Points, exactly", 2000)
    visitor.press("Generate")
    expect(visitor.part("problem")).to_contain_text("cannot keep your work")
    visitor.page.reload()
    visitor.settle().shows(points=100)


def test_a_reload_keeps_the_step_and_a_damaged_link_keeps_the_drawing(visitor):
    visitor.open(link("perceptron", step=2)).page.reload()
    visitor.settle().shows(step=2)
    visitor.click(0.1, 0.9)
    visitor.settle().open("perceptron?scene=eJyrVi").shows(points=101)
    expect(visitor.part("problem")).to_contain_text("Your drawing is kept")


def test_the_lift_plays_after_an_edit_and_a_reload(visitor):
    steps = visitor.open("kernel_lab").inside("stage => stage.playback.steps")
    visitor.click(0.1, 0.9)
    visitor.settle().page.reload()
    visitor.settle().shows(points=101)
    assert visitor.inside("stage => stage.playback.steps") == steps > 0
    expect(visitor.page.get_by_role("button", name="Play")).to_be_enabled()


def test_the_map_is_back_when_a_run_through_c_stops_on_the_chosen_value(visitor):
    rest = visitor.open("tuning").number("step")
    visitor.press("Play")
    visitor.inside("(stage, step) => stage.playback.seek(step)", rest)
    expect(visitor.part("map").get_by_role("button", name="Load the best")).to_be_visible()


def test_share_opens_even_while_the_page_is_changing(hasty):
    share = hasty.open("kernel_svm").page.get_by_role("button", name="Share").element_handle()
    away = hasty.page.get_by_role("link", name="Perceptron", exact=True)
    away.evaluate("(link, share) => { link.click(); share.click(); }", share)
    expect(hasty.page.get_by_role("dialog").locator("code")).to_contain_text("/perceptron?scene=")
