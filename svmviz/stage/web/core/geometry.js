/** Geometry: which part of the plane is shown, and where it lands on a canvas. */

import { onALine } from "./sample.js";

const EMPTY_REACH = 3;
const FAR_F = 8; // within this |f|, the street is still an eighth of the height

/** With a target, no angle means anything, and an axis may have its own scale. */
export const ratioFor = (/** @type {boolean} */ hasTarget) => (hasTarget ? 8 : undefined);

export class Framing {
  /** @type {XY} */ centre = [0, 0];
  /** How much of each feature makes one unit of the model. Both units are drawn equally long. */
  /** @type {XY} */ unit = [1, 1];
  /** How many units must be visible on each side of the centre. */
  /** @type {XY} */ reach = [EMPTY_REACH, EMPTY_REACH];
  /** Then the line stays across the middle, and the height is left to f. */
  onALine = false;

  /**
   * @param {Points} points
   * @param {Scaler | null} scaler
   * @param {number} [ratio] of the two ranges, past which each axis has its own scale
   */
  fit(points, scaler, ratio = Number.POSITIVE_INFINITY) {
    this.onALine = onALine(points);
    const [across, up] = [points.x1, points.x2].map((all) => Math.max(...all) - Math.min(...all));
    const unequal = Math.min(across, up) > 0 && Math.max(across / up, up / across) > ratio;
    /** @type {XY} */ const own = unequal ? [across, up] : [1, 1];
    this.unit = scaler && points.x1.length ? scaler.scale : own;
    [points.x1, points.x2].forEach((values, axis) => {
      const [low, high] = values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
      this.centre[axis] = (low + high) / 2;
      this.reach[axis] = (high - low) / 2 / this.unit[axis];
    });
    // Far from the origin, a narrower view would run out of digits.
    const finest = 1e-9 * Math.max(...this.centre.map((c, axis) => Math.abs(c) / this.unit[axis]));
    const widest = Math.max(...this.reach) || EMPTY_REACH;
    const padding = Math.max(widest * (points.x1.length < 12 ? 0.6 : 0.12), finest);
    this.reach = [this.reach[0] + padding, this.reach[1] + padding];
    if (!points.x1.length) this.reach = [EMPTY_REACH, EMPTY_REACH];
    if (this.onALine) this.reach[1] = 1e-3 * this.reach[0];
  }

  /**
   * @param {number} factor above 1 to zoom in
   * @param {XY} [anchor] the place that stays put
   */
  zoom(factor, anchor = this.centre) {
    const reach = Math.max(...this.reach) / factor;
    const offset = Math.max(...this.centre.map((c, axis) => Math.abs(c) / this.unit[axis]));
    if (reach > 1e14 || reach < Math.max(1e-12 * offset, 1e-30)) return;
    const moved = (/** @type {number} */ axis) =>
      anchor[axis] + (this.centre[axis] - anchor[axis]) / factor;
    this.centre = [moved(0), moved(1)];
    this.reach = [this.reach[0] / factor, this.reach[1] / factor];
  }
}

/**
 * What the margin view opens on. A few far points would squeeze the street and all the others.
 * @type {(points: Points) => Points}
 */
export function nearTheStreet(points) {
  const { x1, x2, label } = points;
  // Tukey's far fences, but a small class is no outlier: the middle half of each one stays.
  const [first, third] = tails(x1, 0.25);
  const ofClass = (/** @type {number} */ k) => x1.filter((_, i) => label[i] === k);
  const middles = [...new Set(label)].flatMap((k) => tails(ofClass(k), 0.25));
  // Where most points coincide, as under a very large γ, there is only rounding to zoom in on.
  const coincide = third - first < 1e-7 * Math.max(...x1.map(Math.abs));
  const reach = coincide ? Number.POSITIVE_INFINITY : 3 * (third - first);
  const across = [first - reach, third + reach, ...middles];
  return { ...points, x1: among(x1, across), x2: among(x2, [-FAR_F, FAR_F, ...tails(x2, 0.05)]) };
}

/** The values that have this share below, and above. @type {(values: number[], share: number) => XY} */
function tails(values, share) {
  const [sorted, k] = [Float64Array.from(values).sort(), Math.floor(share * values.length)];
  return [sorted[k], sorted[values.length - 1 - k]];
}

/** @type {(values: number[], bounds: number[]) => number[]} */
function among(values, bounds) {
  const [low, high] = [Math.min(...bounds), Math.max(...bounds)];
  return values.filter((value) => low <= value && value <= high);
}

export class Viewport {
  /**
   * @param {Framing} framing
   * @param {number} width
   * @param {number} height
   * @param {number} [rim] pixels to keep free above and below
   */
  constructor(framing, width, height, rim = 0) {
    const pixelsPerUnit =
      Math.min(width / framing.reach[0], Math.max(height - 2 * rim, 0) / framing.reach[1]) / 2;
    this.width = width;
    this.height = height;
    this.onALine = framing.onALine;
    this.centre = [framing.centre[0], this.onALine ? 0 : framing.centre[1]];
    this.perPixel = framing.unit.map((unit) => unit / pixelsPerUnit);
    /** Equal for two viewports that draw everything in the same place. */
    this.key = [width, height, this.centre, this.perPixel].join();
  }

  /** @type {(x1: number, x2: number) => XY} */
  toScreen = (x1, x2) => [
    this.width / 2 + (x1 - this.centre[0]) / this.perPixel[0],
    this.height / 2 - (x2 - this.centre[1]) / this.perPixel[1],
  ];

  /** @type {(x: number, y: number) => XY} */
  toData = (x, y) => [
    this.centre[0] + (x - this.width / 2) * this.perPixel[0],
    this.centre[1] - (y - this.height / 2) * this.perPixel[1],
  ];

  /** Would a point there be drawn whole? @type {(x1: number, x2: number) => boolean} */
  holds(x1, x2) {
    const [x, y] = this.toScreen(x1, x2);
    return Math.min(x, y, this.width - x, this.height - y) > 8;
  }

  /**
   * The shortest decimals within half a pixel, which keep a drawing small enough for a link.
   * @param {XY} pixel
   */
  toShortData(pixel) {
    const short = this.toData(...pixel).map((value, axis) => {
      const decimals = -Math.floor(Math.log10(this.perPixel[axis]));
      return Number(`${Math.round(value * 10 ** decimals)}e${-decimals}`);
    });
    return /** @type {XY} */ (this.onALine ? [short[0], 0] : short);
  }

  /**
   * Round values along an axis, about 80 pixels apart.
   * @param {0 | 1} axis
   */
  ticks(axis) {
    if (axis && this.onALine) return [0];
    const rough = 60 * this.perPixel[axis];
    const decade = 10 ** Math.floor(Math.log10(rough));
    const gap = decade * ([1, 2, 5].find((multiple) => multiple * decade >= rough) ?? 10);
    const half = ((axis ? this.height : this.width) / 2) * this.perPixel[axis];
    const first = Math.ceil((this.centre[axis] - half) / gap);
    const length = Math.floor((this.centre[axis] + half) / gap) - first + 1;
    return Array.from({ length }, (_, k) => (first + k) * gap);
  }
}
