/** What the runs of a model with multipliers share: support vectors and their KKT cases. */

import { el } from "../core/dom.js";
import { count, num, t, tidy } from "../core/text.js";
import { markEntry } from "../paint/legend.js";
import { BOUNDED, FREE } from "../paint/markers.js";
import { Run } from "./run.js";

const KKT_TOLERANCE = 2e-3;

/**
 * @template {RunSpec & {C?: number | null}} [Spec=SMOSpec]
 * @extends {Run<Spec>}
 */
export class SupportRun extends Run {
  /** @type {(frame: Frame) => number} */
  limit(_frame) {
    return this.spec.C ?? Number.POSITIVE_INFINITY;
  }

  /** @type {Run["ring"]} */
  ring(i, frame) {
    const alpha = Math.abs(frame.model.coef?.[i] ?? 0);
    if (alpha === 0) return 0;
    return alpha >= this.limit(frame) * this.weight(i) * (1 - 1e-7) ? BOUNDED : FREE;
  }

  /** @type {(frame: Frame) => Figure} */
  supportFigure({ model: { coef } }) {
    return [t("Support vectors"), count(coef?.filter(Boolean).length ?? 0)];
  }

  /** @type {Run["figures"]} */
  figures(frame) {
    return [this.marginFigure(frame), this.supportFigure(frame), ...super.figures(frame)];
  }

  /** @type {Run["describePoint"]} */
  describePoint(i, frame) {
    const lines = super.describePoint(i, frame);
    if (!this.trains(i)) return lines;
    const excess = this.sign[i] * frame.f[i] - 1;
    const ring = this.ring(i, frame);
    const kind = [
      t("Not a support vector: α = 0 needs y·f ≥ 1"),
      t("Free support vector: 0 < α < C needs y·f = 1"),
      t("Bounded support vector: α = C needs y·f ≤ 1"),
    ][ring];
    const holds = [-excess, Math.abs(excess), excess][ring] <= KKT_TOLERANCE;
    const alpha = `α = ${tidy(Math.abs(frame.model.coef?.[i] ?? 0))}`;
    return [`${alpha}   ${lines[0]}`, kind, holds ? t("KKT holds") : t("KKT does not hold yet")];
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    const [C, rows] = [this.limit(frame), [...frame.f.keys()]];
    const support = count(rows.filter((i) => this.ring(i, frame)).length);
    const values = {
      width: num(this.margin(frame)),
      support,
      total: count(rows.filter((i) => this.trains(i)).length),
    };
    const violators = rows.filter((i) => this.slack(i, frame) > KKT_TOLERANCE).length;
    const cost = {
      count: count(violators),
      cost: num(this.objective(frame, C) - this.objective(frame, 0)),
    };
    const street = Number.isNaN(this.margin(frame))
      ? t("Support vectors, in rings: {support} of {total} points.", values)
      : t(
          "The margin from H1 to H2 is {width} wide. It rests on the {support} ringed points, the support vectors, out of {total}.",
          values,
        );
    const soft = violators && Number.isFinite(C);
    const slack = soft
      ? t(
          "Points that violate it, by lying inside it or beyond: {count}. Together they cost {cost}.",
          cost,
        )
      : t("No point violates it.");
    const outcome = this.spec.status === "step_limit" && !soft ? [] : [el("p", {}, slack)];
    return [
      el("p", {}, street),
      ...outcome,
      ...this.precisionAndRecall(frame),
      ...(soft ? [this.objectiveFormula(frame, C)] : []),
      ...super.summary(frame),
    ];
  }

  /** @type {(frame: Frame) => LegendEntry[]} */
  supportEntries(frame) {
    const entries = [
      markEntry(t("free support vector"), FREE),
      markEntry(t("bounded (α = C)"), BOUNDED),
    ];
    return entries.filter((_, k) => this.some((i) => this.ring(i, frame) === [FREE, BOUNDED][k]));
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    return [...super.legend(frame, stepping), ...this.supportEntries(frame)];
  }
}
