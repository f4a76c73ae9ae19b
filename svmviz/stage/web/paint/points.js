/** The points. */

import { HIDDEN, TEST } from "../core/sample.js";
import { blankCanvas, drawPoint, stamp } from "./markers.js";

/**
 * While an edit is on its way to the server, the points on screen are ahead of the fitted ones.
 * Finds which of them still have their place in the sample. A dragged point keeps its own.
 * @type {(points: Points, sample: import("../core/sample.js").Sample) => (i: number) => boolean}
 */
export function fittedAmong(points, sample) {
  if (points.label.length === sample.length) return () => true;
  return (i) => points.x1[i] === sample.points.x1[i] && points.x2[i] === sample.points.x2[i];
}

const FEW = 400; // up to here, stamping the points costs less than laying a whole layer over the plot
// biome-ignore format: a set
const AROUND = [[1, -1], [-1, -1], [0, -1.2], [1, 1], [-1, 1], [1.2, 0], [-1.2, 0], [0, 1.2]];
// biome-ignore format: a set
const ABOVE = [[0, -1.2], [0.7, -1], [-0.7, -1]];
const CLEAR = 10; // pixels by which a number is plainly nearer one point than another

/** The points as a layer of their own, which is drawn again only when more than one has moved. */
export class PointLayer {
  /** @type {Brush["crowded"]} */ crowded = () => false;
  #ctx = blankCanvas(1, 1);
  #key = "";
  /** @type {Points | null} */ #points = null;
  /** The point in the hand, which the layer leaves out. */ #loose = -1;

  /**
   * @param {Brush} brush
   * @param {Points} points
   * @param {import("../core/sample.js").Sample} sample
   * @param {Int8Array | undefined} sign 0 for the points that the model never sees
   * @param {string} key changes whenever the same points would look different
   */
  paint(brush, points, sample, sign, key) {
    const { ctx, port } = brush;
    if (points.x1.length <= FEW || brush.picture) {
      this.crowded = crowding(port, points);
      return paintPoints(brush, points, sample, sign, [...points.x1.keys()]);
    }
    const old = key === this.#key && this.#points?.x1.length === points.x1.length && this.#points;
    const differs = (/** @type {number} */ i) =>
      !old ||
      old.x1[i] !== points.x1[i] ||
      old.x2[i] !== points.x2[i] ||
      old.label[i] !== points.label[i];
    const changed = old === points ? [] : [...points.x1.keys()].filter(differs);
    if (!old || changed.some((i) => i !== this.#loose)) {
      this.#loose = old && changed.length === 1 ? changed[0] : -1;
      Object.assign(this.#ctx.canvas, { width: ctx.canvas.width, height: ctx.canvas.height });
      this.#ctx.setTransform(ctx.getTransform());
      const still = [...points.x1.keys()].filter((i) => i !== this.#loose);
      paintPoints({ ...brush, ctx: this.#ctx }, points, sample, sign, still);
      this.crowded = crowding(port, points);
    }
    [this.#key, this.#points] = [key, points];
    const { a: density } = ctx.getTransform();
    ctx.drawImage(this.#ctx.canvas, 0, 0, ctx.canvas.width / density, ctx.canvas.height / density);
    if (this.#loose >= 0) paintPoints(brush, points, sample, sign, [this.#loose]);
  }
}

/** @type {(brush: Brush, points: Points, sample: import("../core/sample.js").Sample, sign: Int8Array | undefined, rows: number[]) => void} */
function paintPoints(brush, points, sample, sign, rows) {
  const { ctx, port, theme, size, glide, hides, picture } = brush;
  const looks = [theme.dark, theme.markers, theme.classes, theme.names, size];
  const stamps = [false, true].map((hollow) =>
    theme.classes.map((_, label) =>
      stamp(ctx, [looks, label, hollow].join(), 1.6 * size + 2, (small) =>
        drawPoint(small, theme, { label, size, hollow }),
      ),
    ),
  );
  const fitted = fittedAmong(points, sample);
  const pixels = rows.map((i) => glide(i, port.toScreen(points.x1[i], points.x2[i])));
  // Few enough points to follow by hand get the numbers that the explanations use.
  const numbers = points.label.length > 12 || hides("notation") ? [] : numberPlaces(brush, pixels);
  ctx.save();
  Object.assign(ctx, { font: `600 13px ${theme.font}`, fillStyle: theme.muted });
  Object.assign(ctx, { textAlign: "center", textBaseline: "middle" });
  for (const [k, i] of rows.entries()) {
    const role = fitted(i) ? sample.role[i] : 0;
    ctx.globalAlpha = role === HIDDEN ? 0.13 : fitted(i) && sign?.[i] === 0 ? 0.2 : 1;
    stamps[Number(role === TEST)][points.label[i]]?.(pixels[k]);
    if (!numbers[k] || !port.holds(points.x1[i], points.x2[i])) continue;
    const text = `${isBareLine(brush) ? "#" : ""}${i + 1}`;
    if (picture) picture.labels.push({ text, places: numbers[k], colour: theme.muted });
    else ctx.fillText(text, ...numbers[k][0]);
  }
  ctx.restore();
}

/** There a plain number would be read as a coordinate, and the ticks are just below. @param {Brush} brush */
const isBareLine = ({ port, picture }) => port.onALine && picture?.pointsOnly;

/**
 * Where each point's number may stand, in order of preference: in the plot, off the numbers before
 * it, and clearly nearest its own point, or else as nearly so as it can.
 * @type {(brush: Brush, pixels: XY[]) => XY[][]}
 */
function numberPlaces(brush, pixels) {
  const { port, size } = brush;
  const ways = isBareLine(brush) ? ABOVE : AROUND;
  /** @type {XY[]} */ const taken = [];
  /** @type {(place: XY, others: XY[]) => number} */
  const gap = ([x, y], others) => Math.min(...others.map(([a, b]) => Math.hypot(a - x, b - y)));
  return pixels.map(([x, y], k) => {
    const away = size + 12;
    const places = ways.map(([a, b]) => /** @type {XY} */ ([x + a * away, y + b * away]));
    const scores = places.map((place) => {
      const lead = gap(place, pixels.toSpliced(k, 1)) - gap(place, [[x, y]]);
      const edge = Math.min(...place, port.width - place[0], port.height - place[1]);
      return Math.min(CLEAR, lead, 2 * edge - 6, gap(place, taken) - 8);
    });
    const best = places.filter((_, j) => !(scores[j] < Math.max(...scores)));
    taken.push(best[0]);
    return best;
  });
}

/** @type {(port: Brush["port"], points: Points) => Brush["crowded"]} */
function crowding(port, { x1, x2 }) {
  const cellOf = (/** @type {XY} */ [x, y]) => 1000 * Math.floor(x / 20) + Math.floor(y / 20);
  const filled = new Set(x1.map((x, i) => cellOf(port.toScreen(x, x2[i]))));
  const around = [-1000, 0, 1000].flatMap((column) => [column - 1, column, column + 1]);
  return (place) => around.some((offset) => filled.has(cellOf(place) + offset));
}
