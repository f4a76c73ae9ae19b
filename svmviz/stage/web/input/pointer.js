/** Mouse, pen and touch on a plot. Each press starts a gesture, which depends on the tool. */

import { TOOL_RADIUS } from "./editor.js";

const DRAG_AFTER = { mouse: 4, touch: 9 }; // pixels
const SPRAY_EVERY = 9; // pixels
const LONG_PRESS = 450; // milliseconds

/** @typedef {import("../panels/plot.js").Plot} Plot */

/** @param {Plot} plot */
export function listenToPointer(plot) {
  const { canvas, stage } = plot;
  /** One for each finger. @type {Map<number, {gesture: Gesture, last: XY, dragged: boolean, points: Points}>} */
  const presses = new Map();
  /** @type {(event: MouseEvent) => XY} */
  const pixelOf = ({ offsetX, offsetY }) => [offsetX / stage.scale, offsetY / stage.scale];
  const reachOf = (/** @type {PointerEvent} */ event) => (event.pointerType === "touch" ? 18 : 10);

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const pixel = pixelOf(event);
    canvas.setPointerCapture(event.pointerId);
    stage.point(plot, pixel, presses.size ? 0 : reachOf(event));
    const [[other], { points }] = [presses.values(), stage];
    const gesture = other
      ? {}
      : beginGesture(plot, pixel, reachOf(event), event.pointerType === "touch");
    const press = { gesture, last: pixel, dragged: Boolean(other), points };
    presses.set(event.pointerId, press);
    if (!other) return;
    Object.assign(other, { gesture: pinching(plot, press), dragged: true });
    press.gesture = pinching(plot, other);
  };

  canvas.onpointermove = (event) => {
    const [pixel, press] = [pixelOf(event), presses.get(event.pointerId)];
    if (!press) return stage.point(plot, pixel, reachOf(event));
    const slack = DRAG_AFTER[event.pointerType === "touch" ? "touch" : "mouse"];
    press.dragged ||= Math.hypot(pixel[0] - press.last[0], pixel[1] - press.last[1]) > slack;
    if (!press.dragged) return;
    press.gesture.move?.(pixel, press.last);
    press.last = pixel;
    stage.point(plot, pixel, 0);
  };

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    const press = presses.get(event.pointerId);
    presses.delete(event.pointerId);
    if (event.type === "pointercancel") stage.point(plot, null, 0);
    else if (press && !press.dragged) press.gesture.tap?.();
    if (!press) return;
    stage.editor.finish();
    // A finger leaves as it lifts. Only what it merely inspected stays described.
    const inspected = stage.tooltip.target && press.points.x1 === stage.points.x1;
    if (event.pointerType === "touch" && !inspected) stage.point(plot, null, 0);
  };

  // A swipe scrolls the page, unless a finger has hold of something.
  const keepStill = (/** @type {TouchEvent} */ event) => {
    if (event.cancelable && [...presses.values()].some(({ gesture }) => gesture.move))
      event.preventDefault();
  };
  canvas.addEventListener("touchstart", keepStill, { passive: false });
  canvas.addEventListener("touchmove", keepStill, { passive: false });
  canvas.onpointerleave = (event) => event.pointerType === "touch" || stage.point(plot, null, 0);
  canvas.oncontextmenu = (event) => presses.size > 0 && event.preventDefault();

  // Without Ctrl, which a trackpad's pinch also sends, the wheel scrolls the page.
  canvas.onwheel = (event) => {
    if (!(event.ctrlKey || event.metaKey) || plot.detached || !stage.layout.has("zoom")) return;
    event.preventDefault();
    const factor = Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150);
    stage.zoom(factor, plot.port.toData(...pixelOf(event)));
  };
}

/** @type {(plot: Plot, pixel: XY, reach: number, touch: boolean) => Gesture} */
function beginGesture(plot, pixel, reach, touch) {
  const { run, stage } = plot;
  const { editor } = stage;
  const [near] = plot.detached ? [] : plot.pointsNear(pixel, reach);
  const hit = editor.tools.length ? near : undefined;
  const own = run?.grab(plot, pixel, hit !== undefined, touch) ?? stage.turn.grab(near);
  if (own || plot.detached) return own ?? {};
  if (editor.tool === "brush") return sweeping(pixel, touch, (at) => editor.spray(plot, at));
  if (editor.tool === "erase") {
    return sweeping(pixel, touch, (at) => editor.erase(plot.pointsNear(at, TOOL_RADIUS.erase)));
  }
  if (editor.tool === "move" && hit !== undefined) return dragging(plot, hit);
  if (editor.tool === "move") return stage.layout.has("zoom") ? panning(plot) : {};
  if (editor.tool === "flip") return { tap: () => hit !== undefined && editor.flip(hit) };
  const began = performance.now();
  // A finger may yet turn out to be swiping or pinching, and a long touch only inspects.
  const tap = () => (touch && performance.now() - began > LONG_PRESS) || editor.add(plot, pixel);
  if (hit !== undefined) return { ...dragging(plot, hit), tap };
  if (touch) return { tap };
  return editor.add(plot, pixel) ? dragging(plot, stage.points.label.length - 1) : {};
}

/** @type {(plot: Plot, i: number) => Gesture} */
function dragging(plot, i) {
  const { queue, editor } = plot.stage;
  const { origin } = queue.scene;
  return {
    move: (pixel) => queue.scene.origin === origin && editor.move(i, plot.port.toShortData(pixel)),
  };
}

/**
 * Applies a tool all along the pointer's path, however far it jumps between two events.
 * @type {(start: XY, touch: boolean, apply: (pixel: XY) => void) => Gesture}
 */
function sweeping(start, touch, apply) {
  let [x, y] = start;
  let begun = false;
  const begin = () => {
    if (!begun) apply(start);
    begun = true;
  };
  if (!touch) begin();
  return {
    tap: begin,
    move([toX, toY]) {
      begin();
      for (let left = Math.hypot(toX - x, toY - y); left >= SPRAY_EVERY; left -= SPRAY_EVERY) {
        [x, y] = [x + ((toX - x) * SPRAY_EVERY) / left, y + ((toY - y) * SPRAY_EVERY) / left];
        apply([x, y]);
      }
    },
  };
}

/** @type {(plot: Plot) => Gesture} */
function panning(plot) {
  return {
    move([x, y], [fromX, fromY]) {
      const { port, stage } = plot;
      stage.desk.framing.centre = port.toData(
        port.width / 2 + fromX - x,
        port.height / 2 + fromY - y,
      );
    },
  };
}

/** Zooms about the other finger. @type {(plot: Plot, other: {last: XY}) => Gesture} */
function pinching(plot, other) {
  const apart = (/** @type {XY} */ [x, y]) => Math.hypot(x - other.last[0], y - other.last[1]) || 1;
  return {
    move: (to, from) =>
      plot.detached ||
      !plot.stage.layout.has("zoom") ||
      plot.stage.zoom(apart(to) / apart(from), plot.port.toData(...other.last)),
  };
}
