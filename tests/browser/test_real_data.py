"""The pages with no points to draw: digits and text."""

from playwright.sync_api import expect

from tests.browser.driver import link, upload
from tests.browser.test_files import MARKDOWN, MARKUP


def say(visitor, sentence):
    box = visitor.page.get_by_role("textbox", name="Type a sentence")
    box.fill(sentence)
    box.press("Enter")


def test_the_digits_match_svc_and_show_their_mistakes(visitor):
    page = visitor.open("digits", stage=False).page
    expect(page.get_by_role("heading", name="Test accuracy 98.7%")).to_be_in_viewport()
    expect(page.locator(".gallery").first.locator("img")).to_have_count(6)
    expect(page.get_by_role("row", name="LinearSVC")).to_contain_text("95.1%")
    visitor.choose("Kernel", "Linear")
    expect(page.get_by_role("row", name="svmviz KernelSVM")).to_contain_text("97.6%")
    expect(visitor.part("finding")).to_contain_text("they read every test image alike")


def test_a_typed_sentence_shows_each_words_pull(visitor):
    page = visitor.open("text", stage=False).page
    expect(page.get_by_text("model-written and model-labelled")).to_be_visible()
    say(visitor, "Boring, and badly made")
    expect(visitor.part("finding").first).to_contain_text("“negative”")
    expect(page.locator("[class*=pull] .ytick")).to_have_text(["boring", "and", "badly", "made"])
    visitor.choose("Example", "Chinese reviews")
    expect(page.locator("[class*=-pull]").first).to_contain_text("精彩")
    visitor.shows(verdict="agrees")


def test_own_sentences_stay_text_and_travel_in_a_link(new_visitor):
    author, label = new_visitor().open("text", stage=False), MARKUP[:28]
    rows = [f"{label}\tWin a prize {MARKDOWN}", "ham\tSee you at lunch"] * 4
    upload(author, "\n".join(rows), "sms.tsv")
    author.press("Use these sentences (8)")
    expect(author.page.get_by_role("button", name="Back to the example")).to_be_visible()
    say(author, "a prize")
    expect(author.part("finding").first).to_contain_text(f"“{label}”: the pulls")
    author.settle(stage=False).press("Share")
    reader = new_visitor()
    reader.page.goto(author.page.get_by_role("dialog").locator("code").inner_text().strip())
    expect(reader.part("finding").first).to_have_text(author.part("finding").first.inner_text())
    expect(reader.page.locator("[class*=weigh-most]")).to_contain_text(label[:24])
    assert reader.page.locator("img[src=x]").count() == 0


def test_unusable_sentences_get_a_message(visitor):
    upload(visitor.open(link("text", sentences="a\tone\na\ttwo"), stage=False), "No label\nat all")
    expect(visitor.part("notice")).to_contain_text("exactly two")
    expect(visitor.page.get_by_test_id("stAlert")).to_contain_text("No labels were")
