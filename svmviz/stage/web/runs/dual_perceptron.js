/** The perceptron in dual form: each mistake raises that point's α. */

import { doubles, indices } from "../core/arrays.js";
import { formula } from "../core/formula.js";
import { num, t, tidy, vector } from "../core/text.js";
import { markEntry, spotlightEntry } from "../paint/legend.js";
import { BOUNDED } from "../paint/markers.js";
import { spotlight } from "../paint/strokes.js";
import { gist, say } from "./prose.js";
import { Run } from "./run.js";

/** @extends {Run<PerceptronSpec>} */
export class DualPerceptronRun extends Run {
  level = 0;
  leads = ["mistakes", "train_accuracy", "test_accuracy"];
  point = indices(this.spec.point);
  b = doubles(this.spec.path);
  mistakes = indices(this.spec.mistakes);

  /** @param {number} step */
  stateAt(step) {
    const coef = new Float64Array(this.sample.length);
    for (const i of this.point.subarray(0, step)) coef[i] += this.spec.rate * this.sign[i];
    return this.evaluator.expansion(coef, this.b[step]);
  }

  /** @type {Run["paint"]} */
  paint(brush, frame) {
    const labels = super.paint(brush, frame);
    if (brush.stepping && frame.step)
      spotlight(brush, brush.at(...this.sample.at(this.point[frame.step - 1])));
    return labels;
  }

  /** @type {Run["ring"]} */
  ring(i, { model }) {
    return model.coef?.[i] ? BOUNDED : 0;
  }

  /** @type {Run["measure"]} */
  measure(frame) {
    const mistakes = this.sign.filter((_, i) => this.trains(i) && this.isWrong(i, frame)).length;
    return { ...super.measure(frame), mistakes };
  }

  /** @param {number} step */
  #alphas(step) {
    const alpha = this.stateAt(step).coef?.map(Math.abs) ?? [];
    return alpha.length <= 12 ? [formula(`α = ${vector(alpha)}`)] : [];
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    const sentence = t(
      "In dual form, α counts the updates on each point, times the rate. f is a sum over the ringed points.",
    );
    return [gist(sentence), ...this.#alphas(frame.step), ...super.summary(frame)];
  }

  /** @type {Run["explain"]} */
  explain({ step }) {
    if (step === 0)
      return [say(t("Start with every α and b at 0.")), formula("α_i ← α_i + η,", "b ← b + η y_i")];
    const [i, before] = [this.point[step - 1], this.stateAt(step - 1)];
    const values = {
      n: i + 1,
      margin: tidy(this.sign[i] * this.valueAt(this.sample.at(i), before)),
    };
    const [alpha, { rate }] = [Math.abs(before.coef?.[i] ?? 0), this.spec];
    return [
      say(t("Point {n} is the next mistake in order, with y·f = {margin}.", values)),
      formula(
        `α_${i + 1} ← ${num(alpha)} + ${num(rate)} = ${num(alpha + rate)},`,
        `b ← ${tidy(this.b[step])}`,
      ),
      ...this.#alphas(step),
    ];
  }

  /** @type {Run["curve"]} */
  curve() {
    return { series: [{ label: t("mistakes"), values: this.mistakes, tone: "accent" }] };
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    const point = stepping ? [spotlightEntry(t("this step's point"))] : [];
    return [...super.legend(frame, stepping), markEntry("α > 0", BOUNDED), ...point];
  }
}
