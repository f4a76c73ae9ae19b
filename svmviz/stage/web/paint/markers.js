/** The shapes of the classes, and the marks that go on and around a point. */

import { circle, stroke, wash } from "./strokes.js";

/** @type {(corners: number, radius: number, turn: number, dent?: number) => Path2D} */
function polygon(corners, radius, turn, dent = 1) {
  const path = new Path2D();
  for (let k = 0; k < corners; k++) {
    const [angle, r] = [turn + (2 * Math.PI * k) / corners, k % 2 ? radius * dent : radius];
    path.lineTo(r * Math.sin(angle), -r * Math.cos(angle));
  }
  path.closePath();
  return path;
}

/** Classes differ in shape as well as colour, so that the plot reads in greyscale. */
/** @type {((radius: number) => Path2D)[]} */
const SHAPES = [
  (r) => polygon(4, 1.25 * r, 0),
  (r) => circle([0, 0], r),
  (r) => polygon(3, 1.35 * r, 0),
  (r) => polygon(4, 1.25 * r, Math.PI / 4),
  (r) => polygon(3, 1.35 * r, Math.PI),
  (r) => polygon(10, 1.5 * r, 0, 0.5),
];

/**
 * Draws one point at the origin.
 * @param {CanvasRenderingContext2D} ctx
 * @param {Theme} theme
 * @param {{label: number, size: number, hollow?: boolean}} point
 */
export function drawPoint(ctx, theme, { label, size, hollow = false }) {
  const numbered = theme.markers === "grades" && size > 4;
  const shape = SHAPES[theme.markers === "classes" ? label : 1](numbered ? size * 1.45 : size);
  const colour = theme.classes[label] ?? theme.muted;
  if (size > 3) stroke(ctx, shape, theme.paper, 2);
  wash(ctx, shape, hollow ? theme.paper : colour, 1);
  if (hollow) stroke(ctx, shape, colour, Math.min(1.8, size / 2.5));
  if (!numbered) return;
  Object.assign(ctx, { font: `700 ${2.1 * size}px ${theme.font}`, textAlign: "center" });
  Object.assign(ctx, { textBaseline: "middle", fillStyle: hollow ? theme.ink : theme.paper });
  // A word does not fit, so the marker shows its place and the legend its name.
  const name = theme.names[label] ?? "";
  ctx.fillText(/^\p{L}./u.test(name) ? String(label + 1) : name, 0, 0.5, 2.4 * size);
}

export const FREE = 1;
export const BOUNDED = 2;
export const WRONG = 3;

/** @type {(ctx: CanvasRenderingContext2D, theme: Theme, mark: number, size: number) => void} */
export function drawMark(ctx, theme, mark, size) {
  const weight = Math.min(1, size / 5);
  const ring = circle([0, 0], 1.55 * size + 1.5);
  if (mark === FREE) stroke(ctx, ring, theme.ink, 2.4 * weight);
  if (mark === BOUNDED) stroke(ctx, ring, theme.ink, 1.1 * weight, { opacity: 0.6 });
  if (mark === WRONG) {
    const r = 0.8 * size;
    const cross = new Path2D(`M${-r} ${-r}L${r} ${r}M${-r} ${r}L${r} ${-r}`);
    if (theme.grey) stroke(ctx, cross, theme.paper, 3.4 * weight); // or a black point hides it
    stroke(ctx, cross, theme.ink, 1.7 * weight);
  }
}

/** @type {Map<string, HTMLCanvasElement>} */
const pictures = new Map();

/**
 * Draws a small picture once and returns a function that stamps copies of it, which is many times
 * faster than drawing thousands of paths.
 * @param {CanvasRenderingContext2D | Sheet} target
 * @param {string} name of the picture, under which it is kept
 * @param {number} reach the picture's radius
 * @param {(ctx: CanvasRenderingContext2D) => void} draw
 * @returns {(place: XY) => void}
 */
export function stamp(target, name, reach, draw) {
  if ("stamp" in target) return target.stamp(draw);
  const { a: density } = target.getTransform();
  const pixels = 2 * Math.ceil(reach * density);
  const key = `${name} ${density}`;
  let picture = pictures.get(key);
  if (!picture) {
    const ctx = blankCanvas(pixels, pixels);
    ctx.setTransform(density, 0, 0, density, pixels / 2, pixels / 2);
    draw(ctx);
    if (pictures.size > 200) pictures.clear();
    picture = ctx.canvas;
    pictures.set(key, picture);
  }
  target.imageSmoothingEnabled = false; // stamps land on whole pixels
  const side = pixels / density;
  const snap = (/** @type {number} */ x) => Math.round(x * density) / density - side / 2;
  return ([x, y]) => target.drawImage(picture, snap(x), snap(y), side, side);
}

/** @type {(width: number, height: number) => CanvasRenderingContext2D} */
export function blankCanvas(width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** Points shrink as they crowd. */
export const pointSize = (/** @type {number} */ n, /** @type {number} */ area) =>
  Math.max(1.6, Math.min(6, 1.25 * (area / Math.max(n, 1)) ** 0.25 - 1.6, area ** 0.5 / 70));
