"""A teacher writes a deck, hands it out and presents it."""

import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from svmviz.decks.asks import Ask
from svmviz.decks.files import from_toml
from svmviz.experiments.catalogue import CATALOGUE, lessons
from tests.browser.driver import download, serve

FIXTURES = Path(__file__).parents[1] / "fixtures"
QUESTION = r"Is $\frac{1}{2}$ **bold**? <img src=x> ![y](http://example.invalid/y.png)</script>"


def field(visitor, name):
    return visitor.page.get_by_role("textbox", name=name, exact=True)


def slides(visitor):
    return visitor.page.get_by_role("list", name="Slides").get_by_role("button")


def choose_file(visitor, content, name="deck.toml"):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    visitor.page.locator("input[type=file]").set_input_files(file)


def start_deck(visitor):
    visitor.open("author", stage=False).choose("Copy a lesson…", "3. The perceptron meets XOR")
    expect(field(visitor, "Title")).to_have_value("The perceptron meets XOR")
    return visitor.settle()


def test_a_hasty_teachers_deck_outlasts_a_reload_and_opens_by_link_file_and_offline(
    hasty, new_visitor, tmp_path
):
    hasty.open("kernel_svm").click(0.1, 0.9)
    for name in ("Share", "Add to my deck", "Write its text"):
        hasty.press(name)
    field(hasty, "Title").fill("")
    field(hasty, "Title").press_sequentially("First", delay=120)
    field(hasty, "Question").fill(QUESTION)
    field(hasty, "Answer").fill("Yes")
    hasty.page.get_by_label("Choose the controls").check()
    expect(hasty.page.get_by_role("checkbox", name="C", exact=True)).to_be_checked()
    hasty.page.get_by_label("Choose the tools and figures").check()
    hasty.page.get_by_role("checkbox", name="Pens", exact=True).uncheck()
    hasty.press("Copy")
    field(hasty, "Title").fill("Second")
    for name in ("Move up", "Delete", "Undo delete"):
        hasty.press(name)
    field(hasty, "Deck title").fill("Mine")
    hasty.page.reload()
    expect(slides(hasty)).to_have_text(["1. Second", "2. First"])
    expect(field(hasty, "Deck title")).to_have_value("Mine")

    address = hasty.settle().shared_link("Hand out the deck")
    file = download(hasty, "Deck, to open again (TOML)")
    (tmp_path / "deck.html").write_bytes(download(hasty, "The deck, working offline (HTML)"))
    by_link, by_file, offline = new_visitor(), new_visitor(), new_visitor(offline=True)
    by_link.page.goto(address)
    choose_file(by_file.open("lessons"), file)
    offline.page.goto((tmp_path / "deck.html").as_uri())
    for reader in (by_link, by_file, offline):
        card, chosen = reader.part("card"), reader.part("card").locator("option:checked")
        expect(card).to_contain_text("bold? <img src=x> y</script>")
        assert [card.locator(tag).count() for tag in ("mfrac", "strong", "img")] == [1, 1, 0]
        reader.shows(points=101, settled="true")
        expect(reader.stage.locator(".controls").get_by_role("slider")).to_have_count(1)
        expect(reader.stage.get_by_role("button", name="Draw positive")).to_have_count(0)
        reader.page.keyboard.press("PageDown")
        expect(card.locator(".answer")).to_have_text("Yes")
        reader.page.keyboard.press("PageDown")
        expect(chosen).to_have_text("2. First")
    expect(by_file.page).to_have_url(re.compile(r"lesson=\w+\.2"))
    by_file.page.reload()
    expect(by_file.part("card").locator("option:checked")).to_have_text("2. First")


def test_what_is_typed_while_the_server_is_down_outlasts_it_and_the_tab(new_visitor):
    with serve() as (url, _process):
        teacher = start_deck(new_visitor(url))
    field(teacher, "Task").fill("Typed in the dark")
    expect(teacher.part("author")).to_contain_text("Waiting for the server")
    with serve(port=int(url.rpartition(":")[2])):
        expect(teacher.part("card")).to_contain_text("Typed in the dark")
        teacher.inside("stage => { stage.queue.send = stage.queue.knock = () => {}; }")
        field(teacher, "Answer").fill("Never sent")
        teacher.page.goto("about:blank")
        again = type(teacher)(teacher.page.context.new_page(), url).open("author")
        expect(again.part("card")).to_contain_text("Never sent")


def test_a_hasty_teacher_writes_a_question_and_loses_no_key(hasty):
    start_deck(hasty).choose("Question for the room", "Type a number")
    field(hasty, "Right answer").press_sequentially("2*sqrt(2)", delay=90)
    expect(hasty.part("author")).to_contain_text("Read as 2.82843.")
    hasty.choose("Question for the room", "Choose an answer")
    for _ in range(4):
        hasty.press("Remove choice 1")
    field(hasty, "Choice 1").press_sequentially("Only one", delay=90)
    expect(hasty.part("author")).to_contain_text("Write at least two choices.")
    hasty.page.reload()
    expect(field(hasty, "Choice 1")).to_have_value("Only one")
    for number, text in ((2, r"$\nu$ of them"), (3, "A third")):
        field(hasty, f"Choice {number}").press_sequentially(text, delay=90)
    hasty.choose("Right choice", "3")
    hasty.choose("Language of the text", "Chinese")
    field(hasty, "Choice 3").fill("第三")
    hasty.press("Remove choice 1")
    hasty.settle().press("Hand out the deck")
    [slide] = from_toml(download(hasty, "Deck, to open again (TOML)"), CATALOGUE).slides
    assert slide.ask == Ask("choice", {"en": (r"$\nu$ of them", "A third"), "zh": ("", "第三")}, 2)


def test_two_tabs_write_one_deck_and_a_bad_file_leaves_it(visitor):
    start_deck(visitor)
    other = type(visitor)(visitor.page.context.new_page(), visitor.url).open("regression")
    field(visitor, "Title").fill("Renamed")
    other.press("Share")
    other.press("Add to my deck")
    expect(slides(visitor)).to_have_text(["1. Renamed", "2. Regression"])
    deck = (FIXTURES / "deck-v1.toml").read_bytes()
    alert = visitor.part("author").get_by_role("alert")
    choose_file(visitor, deck.replace(b"table = true", b"table = 3"))
    expect(alert).to_contain_text("deck.toml: Slide 2: The part “table”")
    choose_file(visitor, b" " * 20_000_001)
    expect(alert).to_have_text("A deck holds at most 20 MB.")
    choose_file(visitor, (FIXTURES / "lesson-v1.toml").read_bytes())
    expect(slides(visitor)).to_have_text(["1. Renamed", "2. Regression", "3. One outlier, and C"])
    expect(alert).to_be_hidden()

    visitor.settle().type("C, exactly", 7)
    visitor.press("Save the scene below to this slide")
    visitor.page.get_by_label("Start in Your turn").check()
    visitor.press("Preview")
    expect(visitor.page).to_have_url(re.compile("/lessons"))
    visitor.settle().shows_settings(C=7, turn=True)
    visitor.shared_link()
    expect(visitor.page.get_by_role("dialog")).not_to_contain_text("results")


def test_a_deck_that_travels_in_pieces_opens_and_is_there_in_a_new_tab(visitor):
    points = ",".join(["0.12345678901234567", "-0.7654321098765432"] * 1000)
    slide = f"""[[slide]]
        en = {{ title = "Large", question = "", task = "", answer = "" }}
        [slide.scene]
        version = 1
        page = "perceptron"
        points = {{ x1 = [{points}], x2 = [{points}], label = {[0, 1] * 1000} }}
    """
    slides = (slide.replace("version", f"step = {k}\nversion") for k in range(25))
    choose_file(visitor.open("lessons"), f"version = 1\n{''.join(slides)}".encode())
    visitor.shows(points=2000, settled="true")
    other = type(visitor)(visitor.page.context.new_page(), visitor.url)
    other.page.goto(visitor.page.url)
    other.shows(points=2000, settled="true")


def test_a_clicker_runs_question_steps_answer_and_next_slide(hasty):
    card, press = hasty.open("lessons?present=1").part("card"), hasty.page.keyboard.press
    press("PageDown")
    expect(card).to_contain_text("They pin a street")
    expect(hasty.part("figures")).not_to_contain_text("?")
    for _ in range(3):
        press("PageDown")
    expect(card).to_contain_text("in another order")
    hasty.shows(step=2, steps=4, settled="true")
    for _ in range(3):
        press("PageDown")
    expect(card).to_contain_text("three different lines")
    press("PageUp")
    expect(card).not_to_contain_text("three different lines")
    press("PageUp")
    hasty.shows(step=3)


def test_page_down_plays_the_lift_and_its_camera_is_fresh_on_reopening(visitor):
    position, camera = "stage => stage.playback.position", "stage => stage.plots.at(-1).camera"
    fresh = visitor.open("lessons?lesson=lift").inside(camera)
    box = visitor.part("canvas").last.bounding_box()
    visitor.drag((box["x"] + 100, box["y"] + 100), (box["x"] + 200, box["y"] + 130))
    assert visitor.inside(camera) != fresh
    visitor.page.keyboard.press("PageDown")
    assert visitor.inside("stage => stage.playback.playing")
    for _ in range(2):
        visitor.page.keyboard.press("PageDown")
    expect(visitor.part("card")).to_contain_text("a plane slips between them")
    assert visitor.inside(position) > 0
    visitor.press("Next")
    expect(visitor.part("card")).not_to_contain_text("Can a flat plane")
    visitor.press("Back")
    expect(visitor.part("card")).to_contain_text("Can a flat plane")
    assert (visitor.settle().inside(camera), visitor.inside(position)) == (fresh, 0)


def test_the_smo_lesson_starts_in_your_turn_and_its_answer_ends_it(visitor):
    visitor.open("lessons?lesson=smo-by-hand").shows(status="turn")
    for key in ("n", "Enter"):
        visitor.canvas.press(key)
    assert visitor.inside("stage => [stage.turn.picked, stage.points.x1.length]") == [[0], 3]
    visitor.page.keyboard.press("PageDown")
    expect(visitor.part("equation")).to_contain_text("w = (0.5, 0.5)")


def test_the_editor_fits_a_phone_and_axe_finds_no_fault(phone):
    start_deck(phone)
    assert phone.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 390
    editor = {"fromShadowDom": [".st-key-stage-author [data-testid^=stBidi]", "svm-author"]}
    found = Axe().run(phone.page, context={"include": [editor]}, options={}).response
    assert found["passes"]
    assert [(rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]] == []


def test_presenting_the_comparison_shows_its_table(visitor):
    table = visitor.open("lessons?lesson=linear-svc&present=1").part("card").get_by_role("table")
    expect(table).to_contain_text(re.compile("Primal P.*LinearSVC"))
    for part in (table, visitor.part("canvas").last):
        expect(part).to_be_in_viewport(ratio=1)


def test_back_goes_to_the_lesson_before_once_and_then_to_the_page_before(visitor):
    visitor.open("perceptron")
    card = visitor.open("lessons?lesson=order").part("card")
    visitor.press("Next")
    expect(visitor.page).to_have_url(re.compile("lesson=xor"))
    visitor.settle().page.go_back()
    expect(card).to_contain_text("in another order")
    visitor.settle().page.go_back()
    expect(visitor.page.get_by_role("heading", name="Perceptron", level=1)).to_be_visible()


def test_every_lesson_reveals_its_answer_keeps_the_focus_and_leaves_the_drawing(visitor):
    visitor.open("perceptron").click(0.9, 0.1)
    visitor.settle().page.get_by_role("link", name="Lessons", exact=True).click()
    card = visitor.part("card")
    for name, lesson in list(lessons()[0].items())[:18]:
        card.get_by_role("combobox", name="Lesson").select_option(name)
        expect(card).to_contain_text(lesson.text("question"))
        expect(card).not_to_contain_text(lesson.text("answer"))
        visitor.settle().shows(points=len(lesson.scene.points))
        if lesson.scene.step is not None:
            visitor.shows(step=lesson.scene.step)
        visitor.press("Reveal")
        expect(card).to_contain_text(lesson.text("answer"))
        expect(card.locator(":focus")).to_have_text("Hide")
    visitor.go_to("Perceptron").shows(points=101)
