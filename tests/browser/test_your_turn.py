"""A student takes the steps, on a slow link."""

import re

import pytest
from playwright.sync_api import expect

from svmviz.practice import exercise
from tests.browser.driver import download, link

LI_HANG = {"shape": "li_hang"}


def answer(visitor, button="Check this step", **typed):
    for name, text in typed.items():
        visitor.stage.locator(f".turn input[name={name}]:visible").fill(text)
    visitor.press(button)


def pick(visitor, *places):
    for place in places:
        visitor.page.mouse.click(*visitor.position_of(*place))


def test_a_perceptron_step_is_marked_taken_shared_and_undone(hasty):
    hasty.open(link("perceptron", LI_HANG, rule="cyclic"))
    hasty.press("Your turn")
    hasty.shows(steps=0, verdict="none", status="turn")
    expect(hasty.page.get_by_role("tab")).to_have_count(0)
    pick(hasty, (1, 1))
    answer(hasty, w1="1", w2="1", b="1")
    expect(hasty.part("said")).to_contain_text("label's sign")
    answer(hasty, w1="-1", w2="-2/2", b="-1,0")
    hasty.press("Check this step")  # a second press takes no second step
    expect(hasty.part("said")).to_contain_text("Right.")
    hasty.settle().shows(steps=1, points=3)
    expect(hasty.part("equation")).to_contain_text("w = (−1, −1)")
    expect(hasty.part("score")).to_have_text("Your steps: 1. The solver alone takes 7.")
    assert list(hasty.shared_scene().settings["perceptron_moves"]) == [2]
    hasty.page.keyboard.press("Escape")
    hasty.press("Undo my step")
    hasty.shows(steps=0)


def test_an_smo_pair_is_slid_along_its_segment_and_the_solver_goes_on(hasty):
    hasty.open(link("kernel_svm", LI_HANG, kernel="linear", hard_margin=True, turn=True))
    pick(hasty, (4, 3), (1, 1))
    hasty.slider("Along the segment").fill("0.1")
    expect(hasty.stage.locator(".segment")).to_contain_text("D = 0.135")
    hasty.press("Check this step")
    expect(hasty.part("said")).to_contain_text("At the top it would have risen")
    hasty.press("Let the solver go on")
    hasty.shows(status="converged", verdict="agrees")
    hasty.press("First step")
    hasty.press("Step forward")
    expect(hasty.part("step")).to_contain_text("You picked points")


def test_an_answer_at_another_scale_is_recognised_and_a_wrong_one_is_blamed(hasty):
    hasty.open(link("kernel_svm", LI_HANG, kernel="linear", hard_margin=True, turn=True))
    hasty.press("Check my answer")
    answer(hasty, "Check", w1="1", w2="1", b="-4")
    expect(hasty.part("said")).to_contain_text("scale")
    answer(hasty, "Check", w1="1/2", w2="0", b="-1")
    expect(hasty.part("said")).to_contain_text("Point 1 breaks")
    answer(hasty, "Check", w1="7", w2="9", b="", alpha="1/4, 0, 1/4")
    expect(hasty.part("said")).to_contain_text("Not yet: check w₁ and w₂. You have α right.")
    expect(hasty.part("said")).to_have_attribute("data-right", "false")
    answer(hasty, "Check", w1="", w2="")
    expect(hasty.part("said")).to_have_attribute("data-right", "true")


def test_an_exercise_is_the_same_for_everyone_and_comes_with_its_papers(hasty):
    hasty.open("soft_margin").press("Your turn")
    hasty.press("New exercise")
    hasty.box("Exercise number").fill("7")
    sheet, solution = download(hasty, "Sheet to print"), download(hasty, "Worked solution")
    assert len(solution) > len(sheet) > 500
    hasty.press("Load it")
    hasty.shows(points=4, status="turn")
    assert hasty.points()["x1"] == exercise("soft_margin", 7).points.X[:, 0].tolist()
    expect(hasty.part("prompt")).to_contain_text("points that pull")
    hasty.press("Check my answer")
    answer(hasty, "Check", w1="5/16", w2="1/4", b="0")
    expect(hasty.part("said")).to_contain_text("Right: this is where SGD stands")


def boxes(visitor):
    return visitor.stage.locator(".turn input:visible").evaluate_all("all => all.map(i => i.value)")


def test_a_new_problem_empties_the_answer_and_a_step_does_not(hasty):
    hasty.open(link("perceptron", LI_HANG, turn=True))
    hasty.press("Check my answer")
    answer(hasty, "Take a step", w1="1", w2="2", b="3")
    pick(hasty, (1, 1))
    answer(hasty, w1="-1", w2="-1", b="-1")
    hasty.shows(steps=1)
    hasty.press("Check my answer")
    assert boxes(hasty.settle()) == ["1", "2", "3"]
    hasty.inside("stage => stage.change({kind: 'set', values: {rule: 'cyclic'}})")
    hasty.shows_settings(rule="cyclic")
    assert boxes(hasty.settle()) == ["", "", ""]

    answer(hasty, "New exercise", w1="1", w2="2", b="3")
    # In one go, so that the typing is sure to come before the exercise does.
    hasty.inside("""({turn}) => {
      turn.submit("exercise", {seed: 7});
      turn.open = turn.answer;
      const box = turn.answer.element.elements.w2;
      box.value = "8";
      box.dispatchEvent(new Event("input", {bubbles: true}));
    }""")
    hasty.shows(points=5)
    assert boxes(hasty.settle()) == ["", "8", ""]


def test_blanks_earn_no_help_and_quick_tries_do(hasty):
    hasty.open(link("perceptron", LI_HANG, turn=True))
    for _ in range(3):
        hasty.press("Check this step")
    expect(hasty.settle().part("said")).to_have_text("Pick one misclassified point.")
    pick(hasty, (1, 1))
    answer(hasty, w1="")
    for _ in range(2):
        hasty.press("Check this step")
    expect(hasty.settle().part("said")).to_have_text("Type a number for w₁.")
    for text in "567":
        answer(hasty, w1=text, w2="9", b="9")
    expect(hasty.part("said")).to_contain_text("= (−1, −1)")


ASKING = [
    link("perceptron", "overlapping", turn=True, perceptron_moves=(0,)),
    link("soft_margin", "overlapping", turn=True, sgd_moves=(1,)),
    link("kernel_svm", "overlapping", kernel="linear", turn=True, smo_moves=(0, 1, 0)),
]
# Does the picture change if these methods of the run find nothing to mark?
SHOWS = """({plots: [plot]}, methods) => {
  const picture = () => {
    const canvas = document.createElement("canvas");
    plot.paint(canvas, 1);
    return canvas.toDataURL();
  };
  const before = picture();
  for (const name of methods) plot.run[name] = () => 0;
  const after = picture();
  for (const name of methods) delete plot.run[name];
  return before !== after;
}"""


@pytest.mark.parametrize("route", ASKING, ids=["perceptron", "sgd", "smo"])
def test_no_cross_or_ring_gives_the_pick_away(hasty, route):
    hasty.open(route).shows(steps=1, status="turn")
    assert not hasty.inside(SHOWS, ["ring", "isWrong"])
    hasty.press("Let the solver go on")
    hasty.shows_settings(solver_goes_on=True)
    assert hasty.settle().inside(SHOWS, ["ring", "isWrong"])


def test_no_slack_line_gives_the_pick_away_and_the_legend_names_no_mark(visitor):
    for route in ASKING:
        visitor.open(route).shows(steps=1, status="turn")
        assert not visitor.inside(SHOWS, ["paintSlack"])
        legend = visitor.stage.locator(".legend").inner_text()
        assert not re.search("misclassified|slack|y·f|support vector|bounded", legend)
