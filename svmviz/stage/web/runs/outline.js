/** The one-class SVM: the same SMO run, drawn as an outline around the points. */

import { count, percent, t, tidy } from "../core/text.js";
import { lineEntry, markEntry } from "../paint/legend.js";
import { WRONG } from "../paint/markers.js";
import { accountOf, isFlat } from "./measures.js";
import { aside, describeFunction, gist, ifOptimal, say } from "./prose.js";
import { SMORun } from "./smo.js";

export class OutlineRun extends SMORun {
  level = 0;
  lineNames = ["f = 0"];
  leads = ["support", "outliers"];

  /** A point on the outline is inside, to within the solver's tolerance. @type {Run["isWrong"]} */
  isWrong(i, frame) {
    return !isFlat(this, frame) && this.slack(i, frame) > this.spec.tolerance;
  }

  /** @type {Run["measure"]} */
  measure(frame) {
    const outliers = isFlat(this, frame) ? Number.NaN : this.violators(frame);
    return { ...super.measure(frame), b: Number.NaN, rho: -frame.model.b, outliers };
  }

  /** @type {Run["figures"]} */
  figures(frame) {
    const { outliers } = accountOf(this, frame).figures;
    /** @type {Figure} */ const inside = [t("Inside"), percent(1 - outliers / this.sample.length)];
    return [...super.figures(frame), ...(outliers >= 0 ? [inside] : [])];
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    if (isFlat(this, frame))
      return [say(t("f is as good as 0 everywhere, so there is no outline."))];
    const { outliers, flagged } = accountOf(this, frame).figures;
    const sentence = this.evaluator.curved
      ? t(
          "f is positive inside the outline. The ringed points, on it or beyond it, hold it in place, and the crossed ones are the outliers.",
        )
      : t(
          "The ringed points hold the line in place, and the crossed ones, where f is negative, are the outliers.",
        );
    const rounding = t(
      "In Python, predict flags {flagged}. It adds the points that lie on f = 0 and fall a hair outside by rounding.",
      { flagged: count(flagged ?? 0) },
    );
    return [
      ...this.shares(frame),
      gist(this.spec.nu === 1 ? "" : ifOptimal(this, sentence)),
      ...(flagged > outliers ? [aside(rounding)] : []),
      ...describeFunction(this, frame),
      ...this.caveats(),
    ];
  }

  /** @type {Run["describePoint"]} */
  describePoint(i, frame) {
    return [`α = ${tidy(frame.model.coef?.[i] ?? 0)}   f = ${tidy(frame.f[i])}`];
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    const outliers = this.sign.some((_, i) => this.isWrong(i, frame))
      ? [markEntry(t("outlier"), WRONG)]
      : [];
    return [
      ...(isFlat(this, frame) ? [] : [lineEntry("f = 0", "ink", 2.6)]),
      ...outliers,
      ...this.supportEntries(frame),
      ...this.pairEntries(frame, stepping),
    ];
  }
}
