/** The shaded field, and H, H1 and H2 with their labels. */

import { contours, outline } from "../core/contours.js";
import { blankCanvas } from "./markers.js";
import { DASHED, stroke, tag, wash } from "./strokes.js";
import { channels } from "./theme.js";

/** @typedef {import("../core/contours.js").Grid} Grid */

/** The tints, a pixel for each cell. @type {CanvasRenderingContext2D | undefined} */
let shade;

/**
 * Tints each side of H in its class's colour, more deeply where f is larger.
 * @param {Brush} brush
 * @param {Grid} grid
 * @param {string[]} colours negative, then positive
 * @param {(f: number) => number} tint from −1 to 1
 */
export function paintShade({ ctx, theme }, { values, columns, rows, cell, origin }, colours, tint) {
  const image = new ImageData(columns, rows);
  const [negative, positive] = colours.map(channels);
  const depth = theme.dark ? 72 : 64;
  for (let k = 0; k < values.length; k++) {
    const share = tint(values[k]);
    const rgb = share > 0 ? positive : negative;
    image.data[4 * k] = rgb[0];
    image.data[4 * k + 1] = rgb[1];
    image.data[4 * k + 2] = rgb[2];
    image.data[4 * k + 3] = depth * Math.abs(share);
  }
  if (shade?.canvas.width !== columns || shade.canvas.height !== rows)
    shade = blankCanvas(columns, rows);
  shade.putImageData(image, 0, 0);
  ctx.drawImage(shade.canvas, origin - cell / 2, origin - cell / 2, columns * cell, rows * cell);
}

/**
 * @param {Brush} brush
 * @param {Grid} grid
 * @param {object} style
 * @param {number} style.level where the margins lie; 0 for a model without any
 * @param {string[]} style.colours of H2 and H1
 * @param {string[]} style.names of H, H1 and H2
 * @param {number} [style.crowd] how strongly H comes through the points that cover it
 * @returns {() => void} paints what goes on top of the points
 */
export function paintLines(brush, grid, { level: reach, colours, names, crowd = 0 }) {
  const { ctx, theme, hides } = brush;
  const level = hides("street") ? 0 : reach;
  const lines = (level ? [0, level, -level] : [0]).map((value) => contours(grid, value));
  const [boundary, upper, lower] = lines.map(outline);
  if (level) {
    const band = new Path2D(upper);
    band.addPath(lower);
    if (!brush.picture?.unshaded) wash(ctx, band, theme.ink, theme.dark ? 0.075 : 0.05);
    stroke(ctx, upper, colours[1], 1.8, { dash: DASHED });
    stroke(ctx, lower, colours[0], 1.8, { dash: DASHED });
  }
  stroke(ctx, boundary, theme.ink, 2.6);
  return () => {
    if (crowd) stroke(ctx, amongPoints(brush, lines[0]), theme.ink, 2.6, { opacity: crowd });
    if (hides("notation")) return;
    /** @type {XY[]} */
    const taken = [];
    lines.forEach((loops, k) => {
      const place = labelPlace(brush, loops, taken);
      if (!place) return;
      taken.push(place);
      tag(brush, names[k], place, [theme.ink, colours[1], colours[0]][k]);
    });
  };
}

/** The stretches of a line that points may cover. @type {(brush: Brush, loops: XY[][]) => Path2D} */
function amongPoints({ crowded }, loops) {
  const path = new Path2D();
  for (const loop of loops)
    loop.forEach((place, k) => {
      path[k && crowded(place) ? "lineTo" : "moveTo"](...place);
    });
  return path;
}

/**
 * The highest visible spot on a line that is clear of other labels and, if it can be, of points.
 * @type {(brush: Brush, loops: XY[][], taken: XY[]) => XY | undefined}
 */
function labelPlace({ port, crowded }, loops, taken) {
  /** @type {XY | undefined} */
  let best;
  let least = Infinity;
  for (const place of loops.flat()) {
    const [x, y] = place;
    if (x < 44 || x > port.width - 24 || y < 22 || y > port.height - 34) continue;
    if (taken.some(([tx, ty]) => Math.abs(tx - x) < 34 && Math.abs(ty - y) < 22)) continue;
    const height = y - 0.2 * x;
    const cost = height < least && crowded(place) ? height + 1e4 : height;
    if (cost < least) [best, least] = [place, cost];
  }
  return best;
}
