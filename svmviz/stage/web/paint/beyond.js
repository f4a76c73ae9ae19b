/** The points that the frame leaves out: an arrow at the edge towards each, and their count. */

import { clamp } from "../core/arrays.js";
import { count, t } from "../core/text.js";
import { arrowPath, stroke, tag } from "./strokes.js";

const [INSET, LENGTH, GAP] = [3, 11, 8]; // pixels

/** @type {(brush: Brush, points: Points) => void} */
export function paintBeyond(brush, { x1, x2, label }) {
  const { ctx, port, theme } = brush;
  const { width, height } = port;
  /** One for each stretch of the edge. @type {Map<string, [string, number]>} */
  const arrows = new Map();
  let n = 0;
  label.forEach((k, i) => {
    const [x, y] = port.toScreen(x1[i], x2[i]);
    if (x >= 0 && x <= width && y >= 0 && y <= height) return;
    /** @type {XY} */ const tip = [clamp(x, INSET, width - INSET), clamp(y, INSET, height - INSET)];
    const back = LENGTH / Math.hypot(x - tip[0], y - tip[1]);
    const path = arrowPath([tip[0] - back * (x - tip[0]), tip[1] - back * (y - tip[1])], tip, 6);
    arrows.set([k, ...tip.map((value) => Math.round(value / GAP))].join(), [path, k]);
    n++;
  });
  for (const [path, k] of arrows.values()) stroke(ctx, new Path2D(path), theme.classes[k], 1.6);
  if (n)
    tag(brush, t("Points beyond the frame: {n}", { n: count(n) }), [width - 115, 28], theme.muted);
}
