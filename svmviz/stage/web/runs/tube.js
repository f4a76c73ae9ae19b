/** Support vector regression: the same SMO run, drawn as a curve inside its ε-tube. */

import { TEST, TRAIN } from "../core/sample.js";
import { count, num, t, tidy } from "../core/text.js";
import { paintLines } from "../paint/boundary.js";
import { lineEntry } from "../paint/legend.js";
import { DASHED, segment, stroke } from "../paint/strokes.js";
import { marked } from "./account.js";
import { accountOf } from "./measures.js";
import { describeFunction, gist, ifOptimal, say } from "./prose.js";
import { SMORun } from "./smo.js";
import { describeStudies } from "./studies.js";

export class TubeRun extends SMORun {
  /** @type {number} */
  level = this.spec.epsilon;
  leads = ["support", "in_tube", "train_rmse", "test_rmse"];

  /** @type {(i: number, frame: Frame) => number} */
  #error(i, { f }) {
    return this.sample.x2[i] - f[i];
  }

  /** @type {Run["slack"]} */
  slack(i, frame) {
    return this.trains(i) ? Math.max(0, Math.abs(this.#error(i, frame)) - this.level) : 0;
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    const [{ epsilon, support }, n] = [accountOf(this, frame).figures, this.violators(frame)];
    const missed = frame.f.reduce((sum, _, i) => sum + this.slack(i, frame), 0);
    const values = {
      epsilon: num(epsilon),
      support: count(support),
      count: count(n),
      total: num(missed * this.sample.scale[1]),
    };
    const held = support
      ? ifOptimal(
          this,
          t("The {support} ringed points, on its edge or outside it, hold it in place.", values),
        )
      : t("It is so high that no point touches it.");
    const outside = [
      t("No point is outside it."),
      t("One point is outside it, by {total}. That is all that C charges for.", values),
      t(
        "{count} points are outside it, by {total} in all. That is all that C charges for.",
        values,
      ),
    ][Math.min(n, 2)];
    return [
      ...describeStudies(this, frame),
      gist(`${t("The tube reaches ε = {epsilon} above and below f.", values)} ${held}`),
      say(outside),
      ...describeFunction(this, frame),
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

  /** @type {Run["measure"]} */
  measure(frame) {
    const { sample } = this;
    const error = (/** @type {number} */ role) =>
      sample.scale[1] * Math.sqrt(sample.average(role, (i) => this.#error(i, frame) ** 2));
    return {
      support: super.measure(frame).support,
      epsilon: this.level * sample.scale[1],
      in_tube: 1 - this.violators(frame) / sample.trainCount,
      train_rmse: error(TRAIN),
      test_rmse: error(TEST),
    };
  }

  /** @type {Run["describePoint"]} */
  describePoint(i, frame) {
    const places = [t("Inside the tube"), t("On the tube's edge"), t("Outside the tube")];
    const error = `y − f = ${tidy(this.#error(i, frame) * this.sample.scale[1])}`;
    if (!this.trains(i)) return [error];
    const place = frame.step === this.steps ? [places[this.ring(i, frame)]] : [];
    const alpha = `α − α* = ${tidy(frame.model.coef?.[i] ?? 0)}`;
    return [`${marked(alpha, Boolean(this.sample.scaler))}   ${error}`, ...place];
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    return [
      lineEntry("f(x)", "ink", 2.6),
      lineEntry(t("tube, f ± ε"), "muted", 1.8, DASHED),
      ...(this.violators(frame) ? [lineEntry(t("slack ξ"), "muted", 1)] : []),
      ...this.supportEntries(frame),
      ...this.pairEntries(frame, stepping),
    ];
  }
}
