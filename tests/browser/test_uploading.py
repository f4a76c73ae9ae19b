"""The dialog for a visitor's own data."""

import io
import json
import re
import sys

import numpy as np
import pandas as pd
import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import download, link, serve, upload

FRUIT = pd.DataFrame(
    {
        "Type": ["pear", "plum"] * 6,
        "Weight": [150.5 - 90 * (k % 2) + 3 * k for k in range(12)],
        "Height": [9.5 - 4 * (k % 2) + k % 5 / 4 for k in range(12)],
        "Bruised": [0, 0, 1] * 4,
    }
)


def use(visitor, count):
    visitor.settle(stage=False).press(f"Use these points ({count:,})")
    expect(visitor.page.get_by_role("dialog")).to_have_count(0)
    visitor.shows(points=count, fitted=count, fit="final", settled="true")
    return visitor.points()


def box(visitor, name):
    return visitor.page.get_by_role("combobox", name=name, exact=True)


def choose(visitor, name, option):
    visitor.settle(stage=False).page.get_by_role("combobox", name=name).click()
    visitor.page.get_by_role("option", name=option, exact=True).click()


def test_a_guessed_label_is_named_with_its_rivals_and_the_axes_must_differ(visitor):
    dialog = upload(visitor.open("kernel_svm"), FRUIT.to_json(orient="records"), "fruit.json")
    expect(dialog).to_contain_text("“Type” is a guess at the column to predict")
    expect(dialog).to_contain_text("It could also be: Bruised.")
    choose(visitor, "Label", "Bruised")
    expect(dialog).not_to_contain_text("is a guess")
    choose(visitor, "Up", "Weight")
    expect(dialog).to_contain_text('Column "Weight" is chosen twice')
    expect(dialog.get_by_role("button", name="Use these points")).to_have_count(0)
    choose(visitor, "Up", "Height")
    assert use(visitor, 12)["classes"] == ["0", "1"]


def test_a_sheet_is_chosen_and_small_measurements_are_one_press_from_a_good_fit(visitor):
    rng, sign = np.random.RandomState(0), np.array(["+", "-"] * 9)[1:]
    measures = (0.3 + 0.2 * (sign == "+")[:, None] + rng.normal(0, 0.04, (17, 2))).round(3)
    melons = pd.DataFrame(measures, columns=["density", "sugar"]).assign(ripe=sign)
    with pd.ExcelWriter(book := io.BytesIO()) as writer:
        FRUIT.to_excel(writer, sheet_name="Fruit", index=False)
        melons.to_excel(writer, sheet_name="Melons", index=False)
    upload(visitor.open("kernel_svm"), book.getvalue(), "book.xlsx")
    expect(box(visitor, "Sheet")).to_have_value("Fruit")
    choose(visitor, "Sheet", "Melons")
    expect(box(visitor, "Across")).to_have_value("density")
    points = use(visitor, 17)
    assert (points["classes"], points["standardise"]) == (["-", "+"], False)
    visitor.part("notice").get_by_role("button", name="Standardise").click()
    expect(visitor.part("speech")).to_contain_text("100%")


@pytest.mark.parametrize("page", ["perceptron", "text"])
def test_a_scene_is_told_by_its_content(visitor, page):
    points = {"x1": [3, 4, 1], "x2": [3, 3, 1], "label": [1, 1, 0]}
    scene = {"version": 1, "page": "kernel_svm", "settings": {"C": 7}, "points": points}
    upload(visitor.open(page), json.dumps(scene), "homework.txt")
    visitor.press("Open this scene")
    visitor.shows(points=3, fitted=3)
    assert json.loads(visitor.stage.get_attribute("data-settings"))["C"] == 7


def test_exported_points_open_with_the_same_classes_names_and_b(visitor):
    upload(visitor.open(link("kernel_svm", kernel="linear")), FRUIT.to_csv(index=False))
    expect(box(visitor, "Label")).to_have_value("Type")
    for title, wanted in (("Positive class", "pear"), ("Negative class", "plum")):
        field = visitor.settle(stage=False).page.get_by_role("combobox", name=title)
        field.press("Backspace")
        choose(visitor, title, wanted)
        field.press("Tab")
    before = use(visitor, 12), visitor.part("equation").text_content()
    assert before[0]["classes"] == ["plum", "pear"]
    visitor.press("Share")
    file = download(visitor, "Points (CSV)")
    visitor.page.keyboard.press("Escape")
    visitor.settle().press("Clear")
    visitor.shows(points=0)
    expect(upload(visitor, file)).not_to_contain_text("is a guess")
    assert (use(visitor, 12), visitor.part("equation").text_content()) == before


def test_grades_and_queries_keep_their_names(visitor):
    rows = [f"{(2, 5, 9)[k % 3]} qid:{(17, 40)[k // 6]} 1:{k % 3}.{k} 2:{k}" for k in range(12)]
    upload(visitor.open("ranking"), "\n".join(rows))
    points = use(visitor, 12)
    assert (points["classes"], points["queries"]) == (["2", "5", "9"], ["17", "40"])


def test_one_class_takes_two_columns_and_no_label(visitor):
    upload(visitor.open("one_class"), FRUIT[["Weight", "Height"]].to_csv(index=False))
    expect(box(visitor, "Up")).to_have_value("Height")
    points = use(visitor, 12)
    assert (points["x2"], set(points["label"])) == (FRUIT["Height"].tolist(), {0})


def test_a_file_that_was_not_used_is_gone_when_the_dialog_opens_again(visitor):
    dialog = upload(visitor.open("kernel_svm"), FRUIT.to_csv(index=False), "fruit.csv")
    expect(dialog).to_contain_text("Use these points")
    visitor.settle(stage=False).page.keyboard.press("Escape")
    visitor.settle().press("Your data…")
    expect(dialog.get_by_test_id("stFileUploaderDropzoneInstructions")).to_be_visible()
    expect(dialog).not_to_contain_text("fruit.csv")
    visitor.settle(stage=False).page.keyboard.press("Escape")
    expect(visitor.settle().page.get_by_test_id("stException")).to_have_count(0)
    upload(visitor, FRUIT.to_csv(index=False))
    use(visitor, 12)


def test_pasted_sentences_are_there_to_edit_even_after_a_reload(visitor):
    typed = "spam, Win a prize\nham, See you at lunch\nspam, Free money\nham, Call me"
    dialog = visitor.open("text").page.get_by_role("dialog")

    def paste(before, text, count):
        visitor.settle().stage.get_by_role("button", name=re.compile("^Your .*…")).click()
        visitor.tab("Paste")
        expect(dialog.get_by_role("textbox")).to_have_value(before)
        dialog.get_by_role("textbox").fill(text)
        visitor.page.keyboard.press("Control+Enter")
        visitor.settle(stage=False).press(f"Use these sentences ({count})")
        expect(dialog).to_have_count(0)

    paste("", typed, 4)
    paste(typed, more := typed + "\nham, Good night", 5)
    visitor.settle().page.reload()
    paste(more.replace(", ", "\t"), typed, 4)


# Without the names of icons, and what is only read aloud.
TEXT_IN_SIGHT = """dialog => [...dialog.querySelectorAll(":not([data-testid*=Icon], style)")]
    .filter((node) => node.getBoundingClientRect().width > 1)
    .flatMap((node) => [...node.childNodes].map((child) => child.nodeValue ?? ""))
    .join(" ")"""


def test_the_uploader_speaks_chinese(visitor):
    dialog = upload(visitor.open("kernel_svm?lang=zh"), b"0" * 21_000_000, "大")
    expect(dialog.get_by_test_id("stFileChipIconError")).to_be_visible()
    said = "element => getComputedStyle(element, '::after').content"
    assert "20 MB" in dialog.get_by_test_id("stFileUploader").evaluate(said)
    shown = [dialog.evaluate(TEXT_IN_SIGHT)]
    dialog.get_by_test_id("stFileChipDeleteBtn").click()
    expect(dialog.get_by_test_id("stFileUploaderDropzoneInstructions")).to_be_visible()
    shown.append(dialog.evaluate(TEXT_IN_SIGHT))
    dialog.get_by_role("tab").last.click()
    dialog.get_by_role("textbox").press_sequentially("1")
    assert dialog.get_by_test_id("InputInstructions").evaluate(said) != "none"
    shown.append(dialog.evaluate(TEXT_IN_SIGHT))
    formats = {"CSV", "xlsx", "LIBSVM", "MATLAB", "ARFF", "MB"}
    assert set(re.findall("[A-Za-z]+", " ".join(shown))) <= formats


HELD_UP = """
import threading
from streamlit.web.cli import main
from svmviz.session.fits import LARGE_WORK

def large_work_without_end():
    with LARGE_WORK:
        threading.Event().wait()

threading.Thread(target=large_work_without_end, daemon=True).start()
main()
"""


def test_a_paste_and_a_small_file_do_not_wait_for_large_work(new_visitor):
    with serve([sys.executable, "-c", HELD_UP, "run", "app.py"]) as (url, _process):
        visitor = new_visitor(url).open("kernel_svm")
        visitor.press("Your data…")
        visitor.tab("Paste")
        visitor.page.get_by_role("dialog").get_by_role("textbox").fill("3,3,1\n4,3,1\n1,1,-1")
        visitor.page.keyboard.press("Control+Enter")
        use(visitor, 3)
        upload(visitor, FRUIT.to_csv(index=False))
        use(visitor, 12)


def test_a_large_upload_is_given_back_and_a_sparse_one_is_never_expanded(new_visitor):
    rows = np.random.RandomState(0).rand(2_000, 10).round(6)
    lines = "".join(",".join(map(str, row)) + f",{k % 2}\n" for k, row in enumerate(rows))
    sparse = "".join(f"{k % 2} 1:{k % 7} 2:{k % 11} {3 + k % 997}:1\n" for k in range(24_000))
    with serve() as (url, process):
        visitor, server = new_visitor(url).open("kernel_svm"), psutil.Process(process.pid)
        upload(visitor, FRUIT.to_csv(index=False))
        use(visitor, 12)
        before = server.memory_info().rss

        def growth(content, change, fitted):
            """While the dialog is open, and after it has closed."""
            expect(upload(visitor, content).get_by_role("button", name="Use a")).to_be_visible()
            opened = server.memory_info().rss - before
            visitor.page.keyboard.press("Escape")
            visitor.press(change)  # answered only after the dialog has been closed
            visitor.shows(fitted=fitted, fit="final", settled="true")
            visitor.settle()
            return opened, server.memory_info().rss - before

        assert growth(sparse, "Undo", 100)[0] < 24_000 * 999 * 8 / 4
        opened, closed = growth(95 * lines, "Redo", 12)
        assert closed < opened / 2
        assert (
            "UploadedFileManager" not in visitor.page.request.get(f"{url}/_stcore/metrics").text()
        )
