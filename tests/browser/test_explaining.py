"""The numbers on screen change with the scrubber, and lead from each state to the next."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz import KernelSVM, LinearSVM
from svmviz.core.points import PointSet
from svmviz.core.recipes import generate
from svmviz.core.tasks import TWO_CLASSES
from tests.browser.driver import link


def scrub(visitor, step):
    """Go to a step, and read the numbers of each formula shown for it, without subscripts."""
    visitor.page.get_by_role("slider", name="Step", exact=True).fill(str(step))
    visitor.shows(step=step, settled="true")
    return visitor.part("step").evaluate(
        """(step) => [...step.querySelectorAll(".formula")].map((formula) =>
          [...formula.querySelectorAll(":not(msub) > mn")].map(
            (number) => Number(number.textContent.replaceAll("−", "-"))))"""
    )


def type_points(visitor, rows):
    visitor.press("Clear")
    visitor.shows(points=0, settled="true")
    visitor.tab("Type points")
    visitor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visitor.page.evaluate("text => navigator.clipboard.writeText(text)", rows)
    visitor.page.get_by_role("textbox", name="x₁, row 1").press("Control+v")


def test_li_hangs_examples_can_be_typed_in_and_followed_to_the_books_answers(visitor):
    type_points(visitor.open("perceptron"), "3\t3\t+1\n4\t3\t1\n1\t1\t-1")
    visitor.shows(points=3, fitted=3)
    assert visitor.points()["x1"] == [3, 4, 1]
    visitor.page.get_by_role("radio", name="In order").click()
    visitor.settle().shows(steps=7)
    book = [(1, 3, 1), (3, 2, 0), (3, 1, -1), (3, 0, -2), (1, 3, -1), (3, 2, -2), (3, 1, -3)]
    for step, (point, w, b) in enumerate(book, 1):
        w_line, b_line = scrub(visitor, step)
        assert (w_line[-2:], b_line[-1]) == ([w, w], b)
        expect(visitor.part("step")).to_contain_text(f"Point {point} is")
    visitor.tab("Check against scikit-learn")
    expect(visitor.see_panel().part("finding")).to_contain_text("the same model")

    visitor.go_to("Kernel SVM").choose("Kernel", "Linear")
    expect(visitor.part("equation")).to_have_text("w = (0.5, 0.5)   b = −2")
    visitor.settle().press("First step")
    assert scrub(visitor, 1) == [[2, 8, 0.25], [0, 0.25, 0.25], [0, 0.25, 0.25]]
    expect(visitor.part("step")).to_contain_text("The gap P − D is 0.")


@pytest.mark.parametrize("optimizer", ["sgd", "adam"])
def test_an_sgd_step_adds_up(visitor, optimizer):
    visitor.open(link("soft_margin", optimizer=optimizer))
    points = generate({"shape": "overlapping"}, TWO_CLASSES)
    trace = LinearSVM(optimizer=optimizer, random_state=0).fit(points.X, points.label).trace_
    path, y = trace.path(), 2 * points.label - 1
    for step in (1, 2, 40):
        update, (old_b, *_changes, new_b), objective = scrub(visitor, step)
        assert [old_b, new_b] == pytest.approx(path[step - 1 : step + 1, 2], rel=6e-3)
        parts = [path[step - 1], trace.shrink[step - 1], trace.pull[step - 1], path[step]]
        assert update == pytest.approx(np.ravel([part[:2] for part in parts]), rel=6e-3)
        old, shrink, pull, new = np.reshape(update, (4, 2))
        assert old + shrink + pull == pytest.approx(new, abs=0.02)
        assert objective[-1] == pytest.approx(trace.objective[step], rel=1e-3)
        rows, (*w, b) = trace.batch[step - 1], path[step - 1]
        violators = np.count_nonzero(y[rows] * (points.X[rows] @ w + b) < 1)
        expect(visitor.part("step")).to_contain_text(f"batch of 32, {violators} had")


def test_an_smo_step_adds_up(visitor):
    visitor.open("kernel_svm")
    points = generate({"shape": "moons"}, TWO_CLASSES)
    trace = KernelSVM(gamma=0.5).fit(points.X, points.label).trace_
    for step in (1, 7, 30):
        (slope, eta, wanted, *clipped), *changes = scrub(visitor, step)
        assert slope / eta == pytest.approx(wanted, rel=0.015)
        for row, (old, move, new) in zip(trace.pair[step - 1], changes, strict=True):
            assert old == pytest.approx(trace.alpha_at(step - 1)[row], abs=5e-3)
            assert new == pytest.approx(trace.alpha_at(step)[row], abs=5e-3)
            assert abs(new - old) == pytest.approx(move, abs=5e-3)
            assert move == (clipped or [wanted])[0]


def test_hovering_tells_a_points_kkt_case_and_where_f_comes_from(visitor):
    X = np.array([[-1.0, 0], [-1, 1], [-1, -1], [1, 0], [1, 1], [1, -1], [-3, 0]])
    points = PointSet(X, np.array([0, 0, 0, 1, 1, 1, 1]))
    visitor.open(link("kernel_svm", points, kernel="linear"))
    visitor.page.mouse.move(*visitor.position_of(-3, 0))
    expect(visitor.part("tooltip")).to_contain_text(
        "α = 1   y·f = −3   ξ = 4Bounded support vector"
    )
    visitor.page.keyboard.press("Home")
    expect(visitor.part("tooltip")).to_contain_text(re.compile("α = 0 .*KKT does not hold yet"))
    visitor.choose("Kernel", "RBF (Gaussian)")
    expect(visitor.part("figures")).to_contain_text("φ-space")
    visitor.page.mouse.move(*visitor.position_of(-2.8, 0.4))
    expect(visitor.part("tooltip")).to_contain_text(re.compile(r"^f = [\d.]+point 7 adds"))


def test_the_proof_is_qualified_where_it_has_to_be(visitor):
    two = PointSet(np.array([[1.0, 0], [3, 0]]), np.array([0, 1]))
    visitor.open(link("kernel_svm", two, kernel="linear", C=0.1))
    expect(visitor.part("model")).to_contain_text("any b from −1.2 to 0.4 is optimal")
    visitor.open(link("kernel_svm", kernel="sigmoid"))
    expect(visitor.part("model")).to_contain_text("not positive semi-definite")
    visitor.press("Step back")
    expect(visitor.part("step")).to_contain_text("The worst KKT violation is")
    expect(visitor.part("step")).not_to_contain_text("gap")
    visitor.open(link("perceptron", {"shape": "xor"})).shows(status="not_separable")
    expect(visitor.part("model")).to_contain_text("convex hulls overlap")


def test_the_support_vectors_alone_give_the_same_boundary(visitor):
    visitor.open("kernel_svm")
    f = "stage => [...stage.plots[0].run.frameAt(1e9).f]"
    before = visitor.inside(f)
    visitor.page.get_by_text("Support vectors only").click()
    visitor.shows(points=26, fitted=26)
    expect(visitor.part("notice")).to_contain_text("74% less data")
    assert visitor.inside(f) == pytest.approx(before, abs=5e-3)
    visitor.click(0.05, 0.05)
    visitor.settle().shows(points=101, fitted=101)


def test_the_panels_open_and_a_selected_row_is_marked(visitor):
    visitor.open("kernel_svm").unfold().page.get_by_text("Show scikit-learn's boundary").click()
    expect(visitor.page.get_by_label("Legend").get_by_role("listitem").last).to_have_text(
        "scikit-learn"
    )
    visitor.tab("Points")
    expect(visitor.page.locator(".js-plotly-plot")).to_contain_text("bounded support vector")
    visitor.settle().page.get_by_test_id("stDataFrame").click(position={"x": 16, "y": 84})
    visitor.page.wait_for_function(
        "root => root.parentElement.stage.marked === 1", arg=visitor.stage.element_handle()
    )
    visitor.tab("The maths")
    expect(visitor.page.locator(".js-plotly-plot", has_text="squared hinge")).to_be_visible()
    assert visitor.page.locator(".katex-error").count() == 0
    visitor.tab("The code")
    expect(visitor.page.get_by_test_id("stCode").first).to_contain_text("def smo(")


def test_one_click_shows_the_oscillation_and_one_each_cures_it(visitor):
    visitor.open("soft_margin").unfold()
    for cure in ("Cure: standardise", "Cure: Adam"):
        visitor.press("Watch SGD oscillate")
        visitor.shows(status="step_limit")
        visitor.press(cure)
        visitor.shows(status="converged")


def test_the_visitors_own_street_is_measured_against_the_widest(visitor):
    visitor.open().press("Reveal the widest street")
    expect(visitor.part("figures")).to_contain_text("%")
    before = visitor.part("figures").text_content()
    (w1, w2), b, handles = visitor.inside(
        "({plots: [{run}]}) => [run.best.stateAt(0).w, run.best.stateAt(0).b, run.handles]"
    )
    for handle in handles:
        back = (w1 * handle[0] + w2 * handle[1] + b) / (w1**2 + w2**2)
        foot = handle[0] - back * w1, handle[1] - back * w2
        visitor.drag(visitor.position_of(*handle), visitor.position_of(*foot))
    expect(visitor.part("figures")).to_contain_text(re.compile(r"widest1\.5.*close(9[6-9]|100)"))
    assert not re.search(r"close(9[6-9]|100)", before)


def test_on_overlapping_clouds_the_visitors_cost_follows_the_width_handle(visitor):
    visitor.open().choose("Example", "Overlapping blobs")
    expect(visitor.part("figures")).to_contain_text("Your cost")
    state = "({plots: [{run}]}) => [run.handles[2], run.stateAt(0).w, run.stateAt(0).b]"
    (x1, x2), before, _b = visitor.settle().inside(state)
    visitor.drag(visitor.position_of(x1, x2), np.add(visitor.position_of(x1, x2), (25, -25)))
    _handle, w, b = visitor.settle().inside(state)
    assert abs(np.log(np.hypot(*w) / np.hypot(*before))) > 0.2
    points = visitor.points()
    margins = (2 * np.array(points["label"]) - 1) * (
        np.transpose([points["x1"], points["x2"]]) @ w + b
    )
    cost = np.dot(w, w) / 2 + np.maximum(1 - margins, 0).sum()
    expect(visitor.part("figures")).to_contain_text(f"Your cost{cost:.3g}")


def test_at_rest_a_page_explains_its_model_and_the_badge_opens_the_check(visitor):
    visitor.open("kernel_svm").shows(step=60, steps=60, verdict="agrees")
    expect(visitor.part("model")).to_contain_text(
        re.compile("the 26 with rings.*15 points are inside")
    )
    expect(visitor.part("step")).to_be_empty()
    expect(visitor.stage).not_to_contain_text("this step's pair")
    expect(visitor.part("verdict")).to_have_text(
        "Our SVM agrees with SVC: same prediction on 100% of the plane"
    )
    visitor.part("verdict").click()
    expect(visitor.page.get_by_role("dialog")).to_contain_text("scikit-learn SVC")
    visitor.press("Close")
    visitor.press("Step back")
    expect(visitor.stage).to_contain_text("this step's pair")
    visitor.press("Show the model")
    visitor.shows(step=60)
    assert visitor.go_to("Compare").page.get_by_label("Legend").get_by_role("listitem").count() <= 8


def test_the_soft_margin_draws_the_optimum_where_sgd_falls_short(visitor):
    visitor.open(link("soft_margin", "outlier", C=100))
    points = generate({"shape": "outlier"}, TWO_CLASSES)
    best = KernelSVM("linear", C=100, tol=1e-6).fit(points.X, points.label)
    assert float(visitor.stage.get_attribute("data-margin")) == pytest.approx(
        2 / np.linalg.norm(best.coef_), rel=1e-4
    )
    expect(visitor.part("ended")).to_contain_text("436% above the optimum")
