"""A hand that moves in every frame for three seconds, and the boundaries that follow it.

The moves are made inside the page, because the driver's own come less often than frames.
"""

HANDS = ("a point", "C", "γ")

SUPPORT_VECTOR = """({plots: [{run}], points}) => {
  const i = run.stateAt(run.steps).coef.findIndex(Boolean);
  return [points.x1[i], points.x2[i]];
}"""
MOVE = """async (stage, [hand, x, y]) => {
  const slider = stage.root.querySelector(`input[type=range][aria-label="${hand}"]`);
  const middle = slider?.valueAsNumber;
  const start = performance.now();
  let [boundaries, last] = [0, stage.shown];
  while (performance.now() - start < 3000) {
    const turns = (performance.now() - start) / 1500;
    if (slider) {
      // To and fro at a steady speed, over an eighth of the track each way.
      const swing = Math.asin(Math.sin(2 * Math.PI * turns)) / (Math.PI / 2);
      slider.valueAsNumber = middle + (swing * slider.max) / 8;
      slider.dispatchEvent(new Event("input", {bubbles: true}));
    } else {
      const [clientX, clientY] = [
        x + 60 * Math.sin(2 * Math.PI * turns), y + 60 - 60 * Math.cos(2 * Math.PI * turns)];
      stage.plots[0].canvas.dispatchEvent(
        new PointerEvent("pointermove", {clientX, clientY, pointerId: 1, pointerType: "mouse"}));
    }
    await new Promise(requestAnimationFrame);
    boundaries += stage.shown !== last;
    last = stage.shown;
  }
  const rate = (1000 * boundaries) / (performance.now() - start);
  slider?.dispatchEvent(new Event("change", {bubbles: true}));
  return rate;
}"""


def measure_drag(visitor, route, hand):
    """New boundaries a second, and the messages with changes that the server was sent."""
    page, sent = visitor.page, []
    page.on("websocket", lambda ws: ws.on("framesent", lambda data: sent.append(data)))
    visitor.open(route).shows(verdict="agrees")
    page.wait_for_timeout(2500)
    place = visitor.position_of(*visitor.inside(SUPPORT_VECTOR))
    sent.clear()
    if hand == "a point":
        page.mouse.move(*place)
        page.mouse.down()
    rate = visitor.inside(MOVE, [hand, *place])
    page.mouse.up()
    visitor.settle()
    return rate, sum(b"number" in data for data in sent)
