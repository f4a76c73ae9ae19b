/** The one-class SVM: the same SMO run, drawn as an outline around the points. */

import { el } from "../core/dom.js";
import { count, num, percent, t, tidy } from "../core/text.js";
import { lineEntry, markEntry } from "../paint/legend.js";
import { WRONG } from "../paint/markers.js";
import { SMORun } from "./smo.js";

/** @typedef {import("./run.js").Run} Run */

export class OutlineRun extends SMORun {
  level = 0;
  lineNames = ["f = 0"];

  /** A point on the outline is inside, to within the solver's tolerance. @type {Run["isWrong"]} */
  isWrong(i, frame) {
    return this.slack(i, frame) > 2e-3;
  }

  /** @type {Run["figures"]} */
  figures(frame) {
    const outliers = this.sign.filter((_, i) => this.isWrong(i, frame)).length;
    return [
      this.supportFigure(frame),
      [t("Outliers"), count(outliers)],
      [t("Inside"), percent(1 - outliers / this.sample.length)],
    ];
  }

  /** @type {Run["equation"]} */
  equation({ model }) {
    return `ρ = ${num(-model.b)}`;
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    const sentence = t(
      "f is positive inside the outline. The ringed points, on it or beyond it, hold it in place, and the crossed ones are the outliers.",
    );
    return [
      el("p", {}, sentence),
      ...this.shares(frame),
      this.functionFormula(frame.model),
      ...this.caveats(),
    ];
  }

  /** @type {Run["describePoint"]} */
  describePoint(i, frame) {
    return [`α = ${tidy(frame.model.coef?.[i] ?? 0)}   f = ${tidy(frame.f[i])}`];
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    const outliers = this.some((i) => this.isWrong(i, frame))
      ? [markEntry(t("outlier"), WRONG)]
      : [];
    return [
      lineEntry("f = 0", "ink", 2.6),
      ...outliers,
      ...this.supportEntries(frame),
      ...this.pairEntries(frame, stepping),
    ];
  }
}
