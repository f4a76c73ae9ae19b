/** Support vector regression: the same SMO run, drawn as a curve inside its ε-tube. */

import { el } from "../core/dom.js";
import { TEST, TRAIN } from "../core/sample.js";
import { count, num, percent, t, tidy } from "../core/text.js";
import { paintLines } from "../paint/boundary.js";
import { lineEntry } from "../paint/legend.js";
import { DASHED, segment, stroke } from "../paint/strokes.js";
import { SMORun } from "./smo.js";
import { describeStudies } from "./studies.js";

/** @typedef {import("./run.js").Run} Run */

export class TubeRun extends SMORun {
  /** @type {number} */
  level = this.spec.epsilon;

  /** @type {(i: number) => boolean} */
  trains(i) {
    return this.sample.role[i] === TRAIN;
  }

  /** @type {(i: number, frame: Frame) => number} */
  #error(i, { f }) {
    return this.sample.x2[i] - f[i];
  }

  /** @type {Run["slack"]} */
  slack(i, frame) {
    return this.trains(i) ? Math.max(0, Math.abs(this.#error(i, frame)) - this.level) : 0;
  }

  /** The model with f in the target's units, and for a line, x in its own too. @type {(model: Model) => Model} */
  #unscaled({ w, coef, b }) {
    const { scale, mean } = this.sample;
    const slope = ((w?.[0] ?? 0) * scale[1]) / scale[0];
    return {
      w: w && [slope, 0],
      coef: coef?.map((c) => c * scale[1]) ?? null,
      b: b * scale[1] + mean[1] - slope * mean[0],
    };
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    const [rows, unit] = [[...frame.f.keys()], this.sample.scale[1]];
    const values = {
      epsilon: num(this.level * unit),
      support: count(rows.filter((i) => this.ring(i, frame)).length),
      count: count(rows.filter((i) => this.slack(i, frame) > 2e-3).length),
      total: num(unit * rows.reduce((sum, i) => sum + this.slack(i, frame), 0)),
    };
    const inputs =
      this.sample.scaler && this.curved
        ? [
            el(
              "p",
              { class: "aside" },
              t("f is in the target's units. The kernel sees x standardised."),
            ),
          ]
        : [];
    return [
      el(
        "p",
        {},
        t(
          "The tube reaches ε = {epsilon} above and below f. The {support} ringed points, on its edge or outside it, hold it in place.",
          values,
        ),
      ),
      el(
        "p",
        {},
        t(
          "Points outside it: {count}. Together they miss it by {total}, which is all that C charges for.",
          values,
        ),
      ),
      ...describeStudies(this, frame),
      this.functionFormula(this.#unscaled(frame.model)),
      ...inputs,
      ...this.caveats(),
    ];
  }

  /** @type {Run["describePlace"]} */
  describePlace([x1], { model }) {
    const [, f] = this.sample.toData(0, this.valueAt([x1, 0], model));
    return { lines: [`f = ${tidy(f)}`], linked: [] };
  }

  /** @type {Run["paint"]} */
  paint(brush, frame) {
    const { ctx, at, theme, port } = brush;
    const slack = new Path2D();
    this.sample.x1.forEach((x, i) => {
      const error = this.#error(i, frame);
      if (Math.abs(error) <= this.level || !this.trains(i)) return;
      segment(at(x, this.sample.x2[i]), at(x, frame.f[i] + Math.sign(error) * this.level), slack);
    });
    stroke(ctx, slack, theme.muted, 1, { opacity: 0.7 });
    const style = {
      level: this.level,
      colours: [theme.muted, theme.muted],
      names: ["f", "+ε", "−ε"],
    };
    const labels = paintLines(brush, this.fieldAt(port, frame), style);
    return () => {
      this.paintPair(brush, frame);
      labels();
    };
  }

  isWrong() {
    return false;
  }

  /** @param {number} v */
  alphaName(v) {
    return super.alphaName(v).replace("α", this.signs[v] < 0 ? "α*" : "α");
  }

  /** @type {Run["figures"]} */
  figures(frame) {
    const { sample } = this;
    const error = (/** @type {number} */ role) =>
      sample.scale[1] * Math.sqrt(sample.average(role, (i) => this.#error(i, frame) ** 2));
    const inside = sample.average(
      TRAIN,
      (i) => Math.abs(this.#error(i, frame)) <= this.level + 1e-3,
    );
    /** @type {Figure[]} */
    const figures = [
      this.supportFigure(frame),
      [t("In the tube"), percent(inside)],
      [t("Train RMSE"), num(error(TRAIN))],
    ];
    return sample.role.includes(TEST) ? [...figures, [t("Test RMSE"), num(error(TEST))]] : figures;
  }

  /** @type {Run["equation"]} */
  equation(frame) {
    const { w, b } = this.#unscaled(frame.model);
    return `${w ? `w = ${tidy(w[0])}   ` : ""}b = ${tidy(b)}`;
  }

  /** @type {Run["describePoint"]} */
  describePoint(i, frame) {
    const places = [t("Inside the tube"), t("On the tube's edge"), t("Outside the tube")];
    const error = `y − f = ${tidy(this.#error(i, frame) * this.sample.scale[1])}`;
    if (!this.trains(i)) return [error];
    const place = frame.step === this.steps ? [places[this.ring(i, frame)]] : [];
    return [`α − α* = ${tidy(frame.model.coef?.[i] ?? 0)}   ${error}`, ...place];
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    return [
      lineEntry("f(x)", "ink", 2.6),
      lineEntry(t("tube, f ± ε"), "muted", 1.8, DASHED),
      ...(this.some((i) => this.slack(i, frame) > 2e-3)
        ? [lineEntry(t("slack ξ"), "muted", 1)]
        : []),
      ...this.supportEntries(frame),
      ...this.pairEntries(frame, stepping),
    ];
  }
}
