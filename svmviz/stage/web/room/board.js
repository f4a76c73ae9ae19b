/** A question's points with no model: a student answers on it, and the room's answers are shown on it. */

import { clamp } from "../core/arrays.js";
import { el } from "../core/dom.js";
import { Framing, ratioFor, Viewport } from "../core/geometry.js";
import { Sample } from "../core/sample.js";
import { t } from "../core/text.js";
import { paintGrid, paintTicks } from "../paint/axes.js";
import { pointEntry } from "../paint/legend.js";
import { pointSize } from "../paint/markers.js";
import { PointLayer } from "../paint/points.js";
import { circle, stroke } from "../paint/strokes.js";
import { readTheme } from "../paint/theme.js";
import { swatch } from "../panels/legend.js";
import { layersOf, places } from "./layers.js";

const REACH = 26; // pixels, for a finger
/** @type {Record<string, XY>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Picture
 * @property {Prompt} prompt
 * @property {number[]} [own] a student's answer: two places, rows, or the places that they add
 * @property {number} [label] of those
 * @property {(own: number[]) => void} [change] while it may be changed
 * @property {Tally[]} [tallies]
 * @property {Solution | null} [solution]
 */

export class Board {
  #canvas = el("canvas", { "data-testid": "svm-canvas", tabindex: 0, role: "application" });
  element = el("div", { class: "canvas board", "data-testid": "svm-board" }, this.#canvas);
  legend = el("ul", { class: "legend board-legend", "aria-label": t("Legend") });
  /** @type {Picture | null} */ #picture = null;
  /** The keyboard's, in pixels. @type {XY | null} */ #cursor = null;
  #layer = new PointLayer();
  #painted = "";
  #root;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    new ResizeObserver(() => requestAnimationFrame(() => this.#paint())).observe(this.element);
    root.addEventListener("transitionrun", () => this.#paint());
    this.#canvas.onpointerdown = (event) => this.#press(event);
    this.#canvas.onkeydown = (event) => this.#key(event);
    this.#canvas.onblur = () => this.#point(null);
  }

  /** @param {Picture} picture */
  show(picture) {
    this.#picture = picture;
    const isLine = picture.prompt.kind === "line";
    const keys = isLine
      ? t("The arrows slide the line, and turn it with Shift.")
      : t("The arrows move a cursor, N goes to the next point, and Enter taps.");
    this.#canvas.ariaLabel = `${t("The question's points.")} ${picture.change ? keys : ""}`;
    this.#canvas.style.touchAction = picture.change && isLine ? "none" : "manipulation";
    this.#paint();
  }

  get #plane() {
    return /** @type {Plane} */ (this.#picture?.prompt.plane);
  }

  get #scale() {
    return Number(getComputedStyle(this.#root).getPropertyValue("--scale")) || 1;
  }

  get port() {
    const { points, scale, hasTarget } = this.#plane;
    const framing = new Framing();
    const drawn = this.#picture?.prompt.kind === "draw";
    framing.fit(points, scale && { mean: [0, 0], scale }, ratioFor(hasTarget));
    if (drawn && points.x1.length >= 12) framing.zoom(0.85);
    const { clientWidth: width, clientHeight: height } = this.element;
    return new Viewport(framing, width / this.#scale, height / this.#scale, 12);
  }

  /** A line starts level across the middle, which gives nothing away. */
  get #own() {
    const { own = [], prompt, change } = /** @type {Picture} */ (this.#picture);
    if (own.length || prompt.kind !== "line" || !change) return own;
    const { port } = this;
    return [0.25, 0.75].flatMap((x) => port.toShortData([x * port.width, port.height / 2]));
  }

  #paint() {
    const [picture, canvas] = [this.#picture, this.#canvas];
    if (!picture || !this.element.clientWidth || !this.element.clientHeight) return;
    const [{ port }, { points, ...task }] = [this, this.#plane];
    const [theme, density] = [readTheme(this.#root, task), devicePixelRatio * this.#scale];
    const key = JSON.stringify([picture, !picture.change, port.key, theme.ink, this.#cursor]);
    if (key === this.#painted) return;
    this.#painted = key;
    Object.assign(canvas, { width: port.width * density, height: port.height * density });
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    ctx.setTransform(density, 0, 0, density, 0, 0);
    /** @type {Brush} */
    const brush = {
      ...{ ctx, port, theme, at: port.toScreen, stepping: false },
      ...{ hides: () => true, crowded: () => false, glide: (_, pixel) => pixel },
      size: pointSize(points.label.length, port.width * port.height),
    };
    const layers = layersOf({ ...picture, own: this.#own });
    paintGrid(brush);
    for (const { under } of layers) under?.(brush);
    paintTicks(brush, points.features);
    const sample = new Sample(points, /** @type {TaskView} */ (/** @type {unknown} */ (task)));
    this.#layer.paint(brush, points, sample, undefined, `${port.key} ${theme.dark}`);
    for (const { over } of layers) over?.(brush);
    if (this.#cursor) stroke(ctx, circle(this.#cursor, 14), theme.accent, 2);
    const present = new Set([...points.label, picture.label]);
    const classes = task.names.flatMap((name, k) =>
      name && present.has(k) ? pointEntry(name, k) : [],
    );
    const entries = [...classes, ...layers.flatMap(({ entry }) => entry ?? [])];
    this.legend.replaceChildren(
      ...entries.map((entry) => el("li", {}, swatch(entry, theme), entry.label)),
    );
  }

  /** @param {PointerEvent} down */
  #press(down) {
    const canvas = this.#canvas;
    /** @type {(event: PointerEvent) => XY} */
    const pixelOf = ({ clientX, clientY }) => {
      const { x, y } = canvas.getBoundingClientRect();
      return [(clientX - x) / this.#scale, (clientY - y) / this.#scale];
    };
    if (!this.#picture?.change || !down.isPrimary || down.button) return;
    const [start, line] = [pixelOf(down), this.#own];
    const isLine = this.#picture.prompt.kind === "line";
    const handle = isLine ? this.#nearest(places(line), start, 1.4 * REACH) : -1;
    canvas.setPointerCapture(down.pointerId);
    canvas.onpointermove = (event) => {
      const [x, y] = pixelOf(event);
      if (isLine && event.isPrimary) this.#shift(line, handle, [x - start[0], y - start[1]]);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => {
      canvas.onpointermove = canvas.onpointerup = canvas.onpointercancel = null;
      if (!isLine && event.type === "pointerup") this.#tap(pixelOf(event));
    };
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [picture, arrow, { port }] = [this.#picture, ARROWS[event.key], this];
    if (!picture?.change || event.ctrlKey || event.metaKey || event.altKey) return;
    const [x, y] = this.#cursor ?? [port.width / 2, port.height / 2];
    if (arrow && picture.prompt.kind === "line")
      this.#shift(this.#own, event.shiftKey ? 0 : -1, [3 * arrow[0], 3 * arrow[1]]);
    else if (picture.prompt.kind === "line") return;
    else if (arrow)
      this.#point([
        clamp(x + 12 * arrow[0], 0, port.width),
        clamp(y + 12 * arrow[1], 0, port.height),
      ]);
    else if (event.key.toLowerCase() === "n" && this.#points.length) {
      const next = (this.#nearest(this.#points, [x, y], 1) + 1) % this.#points.length;
      this.#point(port.toScreen(...this.#points[next]));
    } else if (event.key === "Enter") this.#cursor ? this.#tap([x, y]) : this.#point([x, y]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {XY | null} pixel */
  #point(pixel) {
    this.#cursor = pixel;
    this.#paint();
  }

  /** @returns {XY[]} */
  get #points() {
    const { x1, x2 } = this.#plane.points;
    return x1.map((x, i) => [x, x2[i]]);
  }

  /** −1 if none is within reach. @type {(among: XY[], pixel: XY, reach: number) => number} */
  #nearest(among, [x, y], reach) {
    const { toScreen } = this.port;
    const distances = among
      .map((place) => toScreen(...place))
      .map(([px, py]) => Math.hypot(px - x, py - y));
    const least = Math.min(...distances);
    return least <= reach ? distances.indexOf(least) : -1;
  }

  /** A handle turns the line, and −1 slides it. Both stay in view. @type {(line: number[], handle: number, by: XY) => void} */
  #shift(line, handle, by) {
    const { port } = this;
    const ends = places(line).map((place) => port.toScreen(...place));
    const moving = ends.filter((_, k) => handle < 0 || handle === k);
    [port.width, port.height].forEach((side, axis) => {
      const along = moving.map((end) => end[axis]);
      const step = clamp(by[axis], 10 - Math.min(...along), side - 10 - Math.max(...along));
      for (const end of moving) end[axis] += step;
    });
    if (Math.hypot(ends[0][0] - ends[1][0], ends[0][1] - ends[1][1]) > 20)
      this.#picture?.change?.(ends.flatMap((end) => port.toShortData(end)));
  }

  /** A second tap takes the first back. @param {XY} pixel */
  #tap(pixel) {
    const [{ prompt, change }, own] = [/** @type {Picture} */ (this.#picture), this.#own];
    if (prompt.kind === "pick") {
      const row = this.#nearest(this.#points, pixel, REACH);
      if (row >= 0) change?.(own.includes(row) ? own.filter((one) => one !== row) : [...own, row]);
      return;
    }
    const hit = this.#nearest(places(own), pixel, REACH / 2);
    const added = [...own, ...this.port.toShortData(pixel)].slice(-2 * prompt.mostDrawn);
    change?.(hit < 0 ? added : own.toSpliced(2 * hit, 2));
  }
}
