/** The small drawings beside a step's formula. */

import { clamp } from "../core/arrays.js";
import { el, svg } from "../core/dom.js";
import { t } from "../core/text.js";
import { arrowPath } from "./strokes.js";

const [SIDE, WIDE] = [104, 180];

/** @typedef {{from: XY, to: XY, label: string, tone: string}} Arrow */

/**
 * @param {SVGElement[]} parts
 * @param {{label: string, tone: string}[]} keys
 */
function sketch(parts, keys, width = SIDE) {
  const picture = svg("svg", { viewBox: `0 0 ${width} ${SIDE}`, "aria-hidden": "true" }, ...parts);
  const list = keys.map(({ label, tone }) => el("li", { class: tone }, label));
  return el("div", { class: "sketch" }, picture, el("ul", {}, ...list));
}

/**
 * Arrows on one scale, fitted to the picture.
 * @param {Arrow[]} arrows
 */
export function vectorSketch(arrows) {
  const ends = arrows.flatMap(({ from, to }) => [from, to]);
  const low = [0, 1].map((axis) => Math.min(...ends.map((end) => end[axis])));
  const high = [0, 1].map((axis) => Math.max(...ends.map((end) => end[axis])));
  const scale = (SIDE - 20) / (Math.max(high[0] - low[0], high[1] - low[1]) || 1);
  /** @type {(place: XY) => XY} */
  const at = ([x, y]) => [
    SIDE / 2 + scale * (x - (low[0] + high[0]) / 2),
    SIDE / 2 - scale * (y - (low[1] + high[1]) / 2),
  ];
  const paths = arrows.map(({ from, to, tone }) =>
    svg("path", { d: arrowPath(at(from), at(to), 7), class: tone }),
  );
  return sketch(paths, arrows);
}

/**
 * Functions of one number, with points on them.
 * @param {{label: string, tone: string, of: (x: number) => number}[]} curves
 * @param {{at: XY, label: number}[]} dots
 * @param {string} name of the horizontal axis
 * @param {number} top of the upright one
 */
export function curveSketch(curves, dots, name, top) {
  const across = dots.map(({ at }) => at[0]);
  const [low, high] = [clamp(Math.min(...across), -4, -2), clamp(Math.max(...across), 3, 6)];
  /** @type {(place: XY) => XY} */
  const at = ([x, y]) => [
    6 + ((WIDE - 12) * (x - low)) / (high - low),
    SIDE - 18 - ((SIDE - 26) * y) / top,
  ];
  const lines = curves.map(({ of, tone }) => {
    const xs = Array.from({ length: 121 }, (_, k) => low + ((high - low) * k) / 120);
    return svg("path", {
      d: `M${xs.map((x) => at([x, Math.min(of(x), 2 * top)])).join("L")}`,
      class: tone,
    });
  });
  const marks = dots.slice(0, 300).map((dot) => {
    const [cx, cy] = at([clamp(dot.at[0], low, high), Math.min(dot.at[1], top)]);
    return svg("circle", {
      cx,
      cy,
      r: 2.4,
      style: `fill: var(--class-${dot.label}); opacity: 0.7`,
    });
  });
  const ticks = [-1, 0, 1].map((x) =>
    svg("text", { x: at([x, 0])[0], y: SIDE - 4 }, String(x).replace("-", "−")),
  );
  const picture = sketch(
    [...lines.toReversed(), ...marks, ...ticks, svg("text", { x: WIDE - 12, y: SIDE - 4 }, name)],
    curves,
    WIDE,
  );
  picture.classList.add("wide");
  return picture;
}

/**
 * SMO's box [0, C]², the line that keeps Σαy = 0, and the move along it.
 * @param {object} move
 * @param {number[]} move.C the bound of each
 * @param {XY} move.from
 * @param {XY} move.to
 * @param {XY} move.direction
 * @param {number} move.wanted the length of the unclipped move
 * @param {string[]} move.names
 * @param {number} [move.reach] how far it may yet go, so that the picture holds still meanwhile
 * @param {string} [move.cap] what the first one's bound is called
 */
export function boxSketch({ C: bounds, from, to, direction, wanted, names, reach = 0, cap = "C" }) {
  const C = Math.max(...bounds);
  // A move that is tiny beside C would vanish, so the picture shows only the box's near corner.
  const largest = Math.max(...from, ...to, reach && Math.max(...from) + reach);
  const shown = C <= 20 * largest ? C : 2 * largest;
  const [corner, side] = [20, SIDE - 40];
  /** @type {(alpha: XY) => XY} */
  const at = ([a, b]) => [corner + (side * a) / shown, SIDE - corner - (side * b) / shown];
  /** @type {(length: number) => XY} */
  const along = (length) => at([from[0] + length * direction[0], from[1] + length * direction[1]]);
  const [right, top] = shown === C ? at([bounds[0], bounds[1]]) : [SIDE, 0];
  const box = `M${corner} ${top}V${SIDE - corner}H${right}${shown === C ? `V${top}z` : ""}`;
  /** @type {(x: number, y: number, text: string) => SVGElement} */
  const text = (x, y, text) => svg("text", { x, y }, text);
  const room = Math.min(
    ...at(from).map((x, axis) => ((axis ? -1 : 1) * direction[axis] > 0 ? SIDE - 3 - x : x - 3)),
  );
  const [cx, cy] = at(from);
  const parts = [
    svg("path", { d: box, class: shown === C ? "frame" : "muted" }),
    svg("path", { d: `M${along(-2 * shown)}L${along(2 * shown)}`, class: "muted thin" }),
    svg("path", {
      d: arrowPath(at(from), along(clamp(wanted, 0, (room * shown) / side)), 7),
      class: "reference dashed",
    }),
    svg("path", { d: arrowPath(at(from), at(to), 7), class: "accent" }),
    svg("circle", { cx, cy, r: 2.5 }),
    text(corner - 7, SIDE - 8, "0"),
    text(SIDE / 2, SIDE - 6, names[0]),
    text(corner + 14, corner - 6, names[1]),
    ...(shown === C ? [text(right, SIDE - 8, cap)] : []),
  ];
  return sketch(parts, [
    { label: t("the line Σαy = 0"), tone: "muted thin" },
    { label: t("unclipped move"), tone: "reference dashed" },
    { label: t("move within the box"), tone: "accent" },
  ]);
}
