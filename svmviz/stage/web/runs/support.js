/** What the runs of a model with multipliers share: support vectors and their KKT cases. */

import { count, num, t, tidy } from "../core/text.js";
import { markEntry } from "../paint/legend.js";
import { BOUNDED, FREE } from "../paint/markers.js";
import { accountOf, isFlat, isWeighted, objective, weightOf } from "./measures.js";
import { gist, ifOptimal, objectiveFormula, pointTip, precisionAndRecall, say } from "./prose.js";
import { Run } from "./run.js";

/**
 * @template {RunSpec & {C?: number | null, valid: boolean, nu?: number, tolerance: number}} [Spec=SMOSpec]
 * @extends {Run<Spec>}
 */
export class SupportRun extends Run {
  leads = ["margin", "kernel_margin", "support", "train_accuracy", "test_accuracy"];

  /** A kernel that is not valid has no φ-space to measure in. @type {Run["margin"]} */
  margin(frame) {
    return this.spec.valid ? super.margin(frame) : Number.NaN;
  }

  /** @type {(frame: Frame) => number} */
  limit(_frame) {
    return this.spec.C ?? Number.POSITIVE_INFINITY;
  }

  /** @type {Run["ring"]} */
  ring(i, frame) {
    const alpha = Math.abs(frame.model.coef?.[i] ?? 0);
    if (alpha === 0) return 0;
    return alpha >= this.limit(frame) * weightOf(this, i) * (1 - 1e-7) ? BOUNDED : FREE;
  }

  /** What an α cannot exceed. A model that is set by ν has no C. */
  get cap() {
    return this.spec.nu ? t("its bound") : isWeighted(this) ? t("C times its weight") : "C";
  }

  /** How many points have slack. @param {Frame} frame */
  violators(frame) {
    return this.sign.filter((_, i) => this.slack(i, frame) > this.spec.tolerance).length;
  }

  /** @type {Run["describePoint"]} */
  describePoint(i, frame) {
    const lines = pointTip(this, i, frame, this.spec.tolerance);
    if (!this.trains(i)) return lines;
    const excess = this.sign[i] * frame.f[i] - 1;
    const [ring, { cap }] = [this.ring(i, frame), this];
    const kind = [
      t("Not a support vector: α = 0 needs y·f ≥ 1"),
      t("Free support vector: α between 0 and {cap} needs y·f = 1", { cap }),
      t("Bounded support vector: α = {cap} needs y·f ≤ 1", { cap }),
    ][ring];
    const holds = [-excess, Math.abs(excess), excess][ring] <= this.spec.tolerance;
    const alpha = `α = ${tidy(Math.abs(frame.model.coef?.[i] ?? 0))}`;
    return [`${alpha}   ${lines[0]}`, kind, holds ? t("KKT holds") : t("KKT does not hold yet")];
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    const [C, n] = [this.limit(frame), this.violators(frame)];
    const values = {
      support: count(accountOf(this, frame).figures.support),
      total: count(this.sign.filter((_, i) => this.trains(i)).length),
      count: count(n),
      cost: num(objective(this, frame, C) - objective(this, frame, 0)),
    };
    if (isFlat(this, frame)) {
      const flat = t(
        "f is the same everywhere, so there is no street. {support} of the {total} points are support vectors.",
        values,
      );
      return [say(flat)];
    }
    const street = t(
      "The street runs from H1 to H2. Of the {total} points, the {support} with rings hold it in place: the support vectors.",
      values,
    );
    const slack = [
      t("No point is inside the street or on the wrong side."),
      t("One point is inside the street or on the wrong side."),
      t("{count} points are inside the street or on the wrong side.", values),
    ][Math.min(n, 2)];
    // The ν-SVM has an objective of its own, and a kernel that is not valid has no ‖w‖.
    const priced =
      n > 0 && Number.isFinite(objective(this, frame, C)) && this.spec.valid && !this.spec.nu;
    return [
      gist(ifOptimal(this, street)),
      say(priced ? `${slack} ${t("That costs {cost}.", values)}` : slack),
      ...precisionAndRecall(this, frame),
      ...(priced ? [objectiveFormula(this, frame, C)] : []),
      ...super.summary(frame),
    ];
  }

  /** @type {(frame: Frame) => LegendEntry[]} */
  supportEntries(frame) {
    if (this.spec.asking) return [];
    const entries = [
      markEntry(t("free support vector"), FREE),
      markEntry(t("bounded (α = {cap})", { cap: this.cap }), BOUNDED),
    ];
    return entries.filter((_, k) =>
      this.sign.some((_, i) => this.ring(i, frame) === [FREE, BOUNDED][k]),
    );
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    return [...super.legend(frame, stepping), ...this.supportEntries(frame)];
  }
}
