import re

import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz import KernelSVM, KernelSVR, RankSVM
from svmviz.core.numbers import percent
from svmviz.core.recipes import generate
from svmviz.core.tasks import RANKING, REGRESSION
from svmviz.exports.tables import points_libsvm
from tests.browser.driver import link, upload
from tests.browser.test_playback import FIELD


def test_many_classes_vote_and_one_machine_can_be_watched(visitor):
    visitor.open("multiclass").press("Draw class E")
    visitor.click(0.95, 0.9)
    expect(visitor.part("figures")).to_contain_text("Machines10")
    expect(visitor.see_panel().part("finding")).to_contain_text("The team agrees with SVC")
    visitor.canvas.scroll_into_view_if_needed()
    points = visitor.settle().points()
    model = KernelSVM("linear").fit(np.column_stack([points["x1"], points["x2"]]), points["label"])
    for place in ([2, 2.5], [-2, -2.5], [-3, 1.5]):
        visitor.page.mouse.move(*visitor.position_of(*place))
        winner = "ABCDE"[model.predict([place])[0]]
        expect(visitor.part("tooltip")).to_contain_text(re.compile(f"^{winner} wins.*●●●●"))
    visitor.choose("Show", "E against A")
    visitor.shows(fitted=101)
    visitor.press("Step back")
    expect(visitor.part("step")).to_contain_text("breaks KKT the most")
    visitor.page.get_by_role("radio", name="The rest").click()
    expect(visitor.part("figures")).to_contain_text("Machines5")


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_the_tube_is_drawn_around_the_prediction_and_follows_a_new_point(visitor, kernel):
    points = generate({"shape": "wave", "size": 30}, REGRESSION)
    visitor.open(link("regression", points, kernel=kernel))
    model = KernelSVR(kernel, epsilon=0.3, gamma=0.5).fit(points.X[:, :1], points.X[:, 1])
    x, y, values, _at_points = visitor.inside(FIELD, 10**6)
    above_the_curve = np.subtract.outer(y, model.predict(np.array(x)[:, None]))
    assert values == pytest.approx(above_the_curve.ravel(), abs=1e-8)
    expect(visitor.see_panel().part("finding")).to_contain_text("agrees")
    visitor.canvas.scroll_into_view_if_needed()
    visitor.click(0.5, 0.05)
    visitor.shows(points=31, fitted=31, status="converged")


def test_a_qid_file_is_ranked_within_its_queries_and_the_order_improves(visitor):
    points = generate({"shape": "graded", "size": 36, "grades": 3, "queries": 2}, RANKING)
    upload(visitor.open("ranking"), points_libsvm(points, RANKING).decode(), "train.dat")
    visitor.press("Use these points (36)")
    visitor.shows(fitted=36, status="converged")
    share = (
        RankSVM()
        .fit(points.X, points.label, points.query)
        .score(points.X, points.label, points.query)
    )
    expect(visitor.part("figures")).to_contain_text(f"Pairs in order{percent(share)}Pairs216")
    expect(visitor.see_panel().part("finding")).to_contain_text("agrees with LinearSVC")
    expect(visitor.part("canvas")).to_have_count(2)
    visitor.press("First step")
    expect(visitor.part("figures")).to_contain_text("Pairs in order0%")
    visitor.press("Draw grade 2")
    visitor.click(0.9, 0.1)
    expect(visitor.part("figures")).to_contain_text("Pairs228")
    visitor.press("Clear")
    expect(visitor.part("notice")).to_contain_text("There are no points")
