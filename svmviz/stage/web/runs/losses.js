/** What a point costs at its margin m = y·f, and a chart of that. */

import { t } from "../core/text.js";
import { curveSketch } from "../paint/sketches.js";

/** @type {Record<string, (m: number) => number>} */
export const LOSSES = {
  hinge: (m) => Math.max(0, 1 - m),
  squared_hinge: (m) => Math.max(0, 1 - m) ** 2,
  log_loss: (m) => Math.max(-m, 0) + Math.log1p(Math.exp(-Math.abs(m))),
};

/** The losses beside the 0-1 step, with each point on the chosen one. @type {(run: Run, frame: Frame, chosen: string) => Node} */
export function lossChart(run, { f }, chosen) {
  const names = { hinge: t("hinge"), squared_hinge: t("squared hinge"), log_loss: t("logistic") };
  const others = ["reference dashed", "muted dashed"];
  const curves = Object.entries(names).map(([name, label]) => ({
    label,
    of: LOSSES[name],
    tone: name === chosen ? "accent" : String(others.shift()),
  }));
  const dots = [...f.keys()]
    .filter((i) => run.trains(i))
    .map((i) => {
      const m = run.sign[i] * f[i];
      return { at: /** @type {XY} */ ([m, LOSSES[chosen](m)]), label: run.sample.points.label[i] };
    });
  return curveSketch(
    [...curves, { label: t("0-1"), tone: "muted thin", of: (m) => Number(m <= 0) }],
    dots,
    "y·f",
    3.5,
  );
}
