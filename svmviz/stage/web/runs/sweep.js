/** A run through values of C: each state is the optimum for one of them. */

import { doubles } from "../core/arrays.js";
import { el } from "../core/dom.js";
import { formula } from "../core/formula.js";
import { count, num, t } from "../core/text.js";
import { term } from "./account.js";
import { aside, say } from "./prose.js";
import { SupportRun } from "./support.js";

/** @extends {SupportRun<SweepSpec>} */
export class SweepRun extends SupportRun {
  values = this.spec.values;
  coef = doubles(this.spec.coef);
  b = doubles(this.spec.b);

  /** @param {number} step */
  stateAt(step) {
    const n = this.sample.length;
    return this.evaluator.expansion(this.coef.subarray(step * n, (step + 1) * n), this.b[step]);
  }

  /** @type {Run["setsAt"]} */
  setsAt(step) {
    return { C: this.values[step] };
  }

  /** @type {SupportRun["limit"]} */
  limit({ position, step }) {
    const below = this.values[Math.floor(position)];
    return below + (this.values[step] - below) * (position % 1);
  }

  /** @type {Run["explain"]} */
  explain({ step }) {
    const C = num(this.values[step]);
    const counts = [Math.max(step - 1, 0), step].map(
      (k) => this.stateAt(k).coef?.filter(Boolean).length ?? 0,
    );
    const [before, now] = counts.map(count);
    const cost = step
      ? t(
          "Slack costs more than at C = {C}, where there were {before} support vectors. Now there are {now}.",
          {
            C: num(this.values[step - 1]),
            before,
            now,
          },
        )
      : t("Slack is cheapest here.");
    const street = step ? t("The street can only narrow.") : t("The street is at its widest.");
    const story = this.spec.valid ? `${cost} ${street}` : cost;
    const { unfinished } = this.spec;
    const isOptimum = (/** @type {number} */ k) => !unfinished.includes(k);
    const others = t(
      "On the chart, {count} of the {all} fits reached their step limit, so their errors are not the optimum's.",
      { count: count(unfinished.length), all: count(this.values.length) },
    );
    return [
      el("p", { class: "large" }, `C = ${C}`),
      formula(`min  ½‖w‖² ${term(this.values[step], "Σξ")}`),
      ...(isOptimum(step) && isOptimum(step - 1) ? [say(story)] : []),
      ...(isOptimum(step)
        ? []
        : [aside(t("This fit reached its step limit, so it is not the optimum."))]),
      ...(unfinished.some((k) => k !== step) ? [aside(others)] : []),
    ];
  }

  /** @type {Run["curve"]} */
  curve() {
    /** @type {Series[]} */
    const series = [{ label: t("train error %"), values: this.spec.errors[0], tone: "accent" }];
    // Given both, the chart from which C is chosen shows the validation set and not the test set.
    const [, values] = this.spec.errors;
    const label = this.sample.points.split?.includes(1)
      ? t("validation error %")
      : t("test error %");
    if (values) series.push({ label, values, tone: "reference" });
    return { series, ends: [`C = ${num(this.values[0])}`, num(this.values[this.steps])] };
  }
}
