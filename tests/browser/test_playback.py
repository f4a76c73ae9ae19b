import numpy as np
import pytest
from playwright.sync_api import expect

from svmviz import KernelSVM
from svmviz.core.points import PointSet
from svmviz.core.recipes import generate
from svmviz.core.settings import KERNEL
from svmviz.core.tasks import TWO_CLASSES
from tests.browser.driver import link

FIELD = """(stage, step) => {
  const {run, port} = stage.plots[0];
  const frame = run.frameAt(step);
  const {x1, x2, values} = run.fieldAt(port, frame);
  return [x1, x2, values, frame.f].map((array) => [...array]);
}"""


def test_the_transport_and_its_keys_never_call_the_server(visitor):
    sent = []
    visitor.page.on("websocket", lambda socket: socket.on("framesent", lambda f: sent.append(f)))
    last = visitor.open("perceptron").number("steps")
    visitor.shows(step=last, status="converged", verdict="another")
    sent.clear()
    for button, step in (
        ("Step back", last - 1),
        ("First step", 0),
        ("Step forward", 1),
        ("Last step", last),
    ):
        visitor.press(button)
        visitor.shows(step=step, settled="true")
    for key, step in (
        ("Home", 0),
        ("ArrowRight", 1),
        ("PageDown", 2),
        ("PageUp", 1),
        ("End", last),
    ):
        visitor.page.keyboard.press(key)
        visitor.shows(step=step, settled="true")
    visitor.page.get_by_label("Speed").select_option("0.1")
    visitor.press("Play")
    visitor.press("Pause")
    assert visitor.settle().number("step") < last
    visitor.page.get_by_label("Speed").select_option("4")
    visitor.press("Play")
    visitor.shows(step=last, settled="true")
    assert sent == []


@pytest.mark.parametrize("steps", [7, 200, 20_000])
def test_a_run_of_any_length_plays_in_a_few_seconds_of_its_own_clock(visitor, steps):
    seconds, between = visitor.open("perceptron").inside(
        """(stage, steps) => {
          const clock = new stage.playback.constructor(() => {});
          clock.load(steps, steps, steps);
          clock.toggle();
          let [frames, between] = [0, 0];
          for (const start = performance.now(); clock.playing; between += clock.position % 1 > 0) {
            clock.advance(start + (++frames * 1000) / 60);
          }
          return [frames / 60, between / frames];
        }""",
        steps,
    )
    assert 3 < seconds < 8
    assert between > 0.9


def test_changing_C_in_the_middle_of_a_run_shows_only_the_new_model(visitor):
    visitor.open("kernel_svm")
    view, figures = visitor.inside("s => s.plots[0].port.key"), visitor.part("figures").inner_text()
    visitor.press("Play")
    visitor.press("Pause")
    visitor.page.get_by_role("slider", name="Step").fill("3")
    visitor.type("C, exactly", 37.5)
    points = generate({"shape": "moons"}, TWO_CLASSES)
    model = KernelSVM(C=37.5, gamma=0.5).fit(points.X, points.label)
    visitor.shows(steps=model.trace_.steps, step=model.trace_.steps)
    visitor.page.get_by_label("Speed").select_option("4")
    visitor.press("First step")
    visitor.shows(step=0)
    visitor.press("Play")
    visitor.shows(step=model.trace_.steps, settled="true")
    expect(visitor.part("figures")).to_contain_text(f"Support vectors{len(model.support_)}")
    assert visitor.part("figures").inner_text() != figures
    assert visitor.inside("s => [s.plots[0].port.key, s.plots[0].ghost]") == [view, None]


TYPED = {
    "formula": lambda X, Z: (1 + X @ Z.T) ** 2,
    "features": lambda X, Z: X @ Z.T + np.outer(X.prod(axis=1), Z.prod(axis=1)),
}


@pytest.mark.parametrize("kernel", KERNEL.options)
def test_the_field_is_the_decision_function(visitor, kernel):
    points = generate({"shape": "moons", "size": 60}, TWO_CLASSES)
    shape = {"gamma": 0.3, "degree": 3, "coef0": 0.5}
    visitor.open(link("kernel_svm", points, kernel=kernel, standardise="on", **shape))
    X = (points.X - points.X.mean(axis=0)) / points.X.std(axis=0)
    last = visitor.number("steps")
    # Backwards and forwards, since the stage corrects its field instead of computing it again.
    for step in (last, last - 1, 3, 4, last):
        model = KernelSVM(TYPED.get(kernel, kernel), max_steps=step, **shape).fit(X, points.label)
        x1, x2, values, at_points = visitor.inside(FIELD, step)
        grid = np.stack(np.meshgrid(x1, x2), axis=-1).reshape(-1, 2)
        assert values == pytest.approx(model.decision_function(grid), abs=1e-8)
        assert at_points == pytest.approx(model.decision_function(X), abs=1e-8)


@pytest.mark.parametrize("axes", [[0, 1], [1, 0]], ids=["flat", "upright"])
def test_the_lines_are_painted_where_f_is_0_and_1(visitor, axes):
    X = np.array([[0.0, 0], [4, 0], [0, 2], [4, 2]])[:, axes]
    visitor.open(link("kernel_svm", PointSet(X, np.array([0, 0, 1, 1])), kernel="linear", C=10))

    def darkest(level):
        """The darkest of the colours along one level."""
        places = np.column_stack([np.linspace(2.6, 3.4, 40), np.full(40, level)])[:, axes]
        colours = visitor.inside(
            """(stage, places) => places.map((place) => {
              const [{canvas, port}] = stage.plots;
              const [x, y] = port.toScreen(...place);
              return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data];
            })""",
            places.tolist(),
        )
        return min(colours, key=sum)[:3]

    assert max(darkest(1)) < 70
    red, _green, blue = darkest(2)
    assert blue > red + 100
    red, _green, blue = darkest(0)
    assert red > blue + 100
    assert min(darkest(2.4)) > 170
