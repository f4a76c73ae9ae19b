"""Undo takes back one change of any kind, for a quick hand on a slow link, and after a reload."""

from playwright.sync_api import expect

from svmviz.experiments.text import FIRST_TRY
from tests.browser.driver import link, upload
from tests.browser.test_decks import start_deck
from tests.browser.test_your_turn import LI_HANG, answer, pick


def test_a_slide_of_c_is_one_step_and_leaves_the_points(hasty):
    hasty.open("kernel_svm").click(0.1, 0.9)
    box = hasty.slider("C").bounding_box()
    middle = box["y"] + box["height"] / 2
    hasty.drag(*((box["x"] + share * box["width"], middle) for share in (0.4, 0.9)))
    hasty.press("Undo")
    expect(hasty.box("C, exactly")).to_have_value("1")
    hasty.press("Redo")
    hasty.type("γ, exactly", 2)
    slid = hasty.settle().settings()["C"]
    assert slid > 100
    hasty.page.reload()
    hasty.settle().shows_settings(C=slid, gamma=2)
    hasty.go_to("Perceptron").press("Undo")
    expect(hasty.part("notice")).to_contain_text("changed nothing on this page")
    hasty.go_to("Kernel SVM").press("Undo")
    hasty.settle().shows_settings(C=1, gamma=0.5)
    hasty.shows(points=101)


def test_the_home_pages_line_and_a_demonstration_are_each_one_step(hasty):
    handles = "({plots: [{run}]}) => run.handles"
    before = hasty.open().inside(handles)
    hasty.drag(hasty.position_of(*before[0]), hasty.spot(0.2, 0.2))
    assert hasty.settle().inside(handles) != before
    hasty.press("Undo")
    assert hasty.settle().inside(handles) == before
    usual = hasty.go_to("Soft margin").settings(), hasty.points()
    hasty.unfold()
    for name in ("Watch SGD oscillate", "Undo"):
        hasty.press(name)
    assert (hasty.settle().settings(), hasty.points()) == usual
    expect(hasty.page.get_by_role("button", name="Undo", exact=True)).to_be_disabled()


def test_a_step_by_hand_is_taken_back_before_it_is_answered(hasty):
    hasty.open(link("perceptron", LI_HANG, turn=True))
    pick(hasty, (1, 1))
    answer(hasty, w1="-1", w2="-1", b="-1")
    hasty.press("Undo")
    hasty.settle().shows(steps=0, status="turn")
    hasty.press("Redo")
    hasty.shows(steps=1)


def test_undo_brings_back_the_visitors_sentences(visitor):
    rows = "label,text\n" + "spam,win a prize today\nham,see you at lunch\n" * 60
    upload(visitor.open("text"), rows)
    visitor.page.get_by_role("button", name="Use these sentences").click()
    back = visitor.page.get_by_role("button", name="Back to the example")
    back.click()
    expect(back).to_have_count(0)
    visitor.press("Undo")
    expect(back).to_be_visible()


def test_a_scene_saved_to_a_slide_is_taken_back_after_a_reload(hasty):
    scene = "stage => stage.queue.shelf.kept.draft.slides[0].scene"
    first = start_deck(hasty).inside(scene)
    points = hasty.number("points")
    hasty.click(0.5, 0.1)
    hasty.press("Save the scene below to this slide")
    assert hasty.settle().inside(scene) != first
    hasty.page.reload()
    hasty.settle().press("Undo")
    assert hasty.settle().inside(scene) == first
    hasty.shows(points=points + 1)
    hasty.press("Delete")
    hasty.page.wait_for_function("!sessionStorage.svmviz?.includes('author/draft')")


def test_a_field_under_the_stage_follows_a_restored_tab_and_undo(hasty):
    hasty.open("kernel_svm").click(0.1, 0.9)
    sentence = hasty.settle().open("text").page.get_by_role("textbox", name="Type a sentence")
    expect(sentence).to_have_value(FIRST_TRY["en"])
    sentence.fill("dull")
    sentence.press("Enter")
    hasty.press("Undo")
    expect(sentence).to_have_value(FIRST_TRY["en"])
