/** The learning curve, with a cursor at the current step. */

import { clamp } from "../core/arrays.js";
import { el, svg } from "../core/dom.js";
import { count, num, t } from "../core/text.js";

const [CHART_WIDTH, CHART_HEIGHT] = [300, 80];

export class CurveChart {
  element = el("div", { class: "curve" });
  #cursor = svg("path", { class: "cursor", d: `M0 0V${CHART_HEIGHT}` });
  /** @type {{series: Series, node: HTMLElement}[]} */ #readings = [];
  #across = (/** @type {number} */ step) => step;

  /** @type {(curve: Curve | null, steps: number) => void} */
  show(curve, steps) {
    this.element.hidden = !curve;
    this.#readings = (curve?.series ?? []).map((series) => ({ series, node: el("b") }));
    if (!curve) return;
    // Like playback, the chart gives the first steps of a long run more room.
    const stretched = steps > 150;
    const warp = stretched ? Math.log1p : Number;
    this.#across = (step) => (CHART_WIDTH * warp(step)) / warp(steps || 1);
    const up = verticalScale(curve);
    const lines = curve.series.map(({ values, tone }) =>
      svg("path", { class: tone, d: this.#trace(values, up) }),
    );
    const box = {
      viewBox: `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`,
      preserveAspectRatio: "none",
      "aria-hidden": "true",
    };
    const keys = this.#readings.map(({ series, node }) =>
      el("li", { class: series.tone }, `${series.label} `, node),
    );
    const [first, last] = curve.ends ?? ["0", count(steps)];
    const middle = curve.ends ? "" : stretched ? t("step, on a log scale") : t("step");
    const axis = el(
      "div",
      { class: "axis" },
      ...[first, middle, last].map((text) => el("span", {}, text)),
    );
    const chart = steps ? [svg("svg", box, ...lines, this.#cursor), axis] : [];
    this.element.replaceChildren(el("ul", {}, ...keys), ...chart);
  }

  /** @param {number} position */
  moveTo(position) {
    this.element.style.setProperty("--reached", `${(100 * this.#across(position)) / CHART_WIDTH}%`);
    this.#cursor.setAttribute("transform", `translate(${this.#across(position)})`);
    for (const { series, node } of this.#readings)
      node.textContent = num(series.values[Math.ceil(position)], 5);
  }

  /**
   * The lowest and highest value of each column of pixels, so that an oscillation stays visible.
   * @type {(values: ArrayLike<number>, up: (value: number) => number) => string}
   */
  #trace(values, up) {
    /** @type {Map<number, XY>} */
    const columns = new Map();
    for (let step = 0; step < values.length; step++) {
      const [x, y] = [Math.round(this.#across(step)), up(values[step])];
      const [low, high] = columns.get(x) ?? [y, y];
      columns.set(x, [Math.min(low, y), Math.max(high, y)]);
    }
    return `M${[...columns].map(([x, [low, high]]) => `${x} ${low.toFixed(1)}V${high.toFixed(1)}`).join("L")}`;
  }
}

/** @type {(curve: Curve) => (value: number) => number} */
function verticalScale({ series, log, top, knee }) {
  const warp = (/** @type {number} */ value) => {
    if (log) return Math.log(Math.max(value, 1e-300));
    return knee ? Math.asinh(value / knee) : value;
  };
  let [low, high] = [log ? Number.POSITIVE_INFINITY : 0, Number.NEGATIVE_INFINITY];
  for (const { values } of series) {
    for (const value of Array.from(values, warp).filter(Number.isFinite)) {
      [low, high] = [Math.min(low, value), Math.max(high, value)];
    }
  }
  const span = (top || high) - low || 1;
  return (value) =>
    CHART_HEIGHT - 3 - (CHART_HEIGHT - 6) * clamp((warp(value) - low) / span || 0, -1, 2);
}
