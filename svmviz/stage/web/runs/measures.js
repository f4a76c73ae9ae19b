/** The numbers of one state of a run. Python sends those of the state that it opens on. */

import { TEST, TRAIN, VALIDATION } from "../core/sample.js";

/** With a kernel, ‖w‖² = Σ coefᵢ·(f(xᵢ) − b). @type {(frame: Frame) => number} */
export function normOfW({ model: { w, coef, b }, f }) {
  if (w) return Math.hypot(...w);
  return Math.sqrt(coef?.reduce((sum, c, i) => sum + c * (f[i] - b), 0) ?? 0);
}

/** Is f the same everywhere, to within rounding? @type {(run: Run, frame: Frame) => boolean} */
export function isFlat(run, { f, model: { b }, position }) {
  if (run.spec.flat !== undefined && run.opensOn(position)) return run.spec.flat;
  return f.every((value) => Math.abs(value - b) < 1e-9 * Math.max(run.level, Math.abs(b), 1e-90));
}

/** cᵢ, the weight of a point's class. @type {(run: Run, i: number) => number} */
export const weightOf = ({ weights, sign }, i) => weights[Number(sign[i] > 0)];

export const isWeighted = (/** @type {Run} */ { weights }) => weights.some((c) => c !== 1);

/** ½‖w‖² + C Σ cᵢξᵢ. @type {(run: Run, frame: Frame, C: number) => number} */
export function objective(run, frame, C) {
  const cost = (/** @type {number} */ i) => C * weightOf(run, i) * run.slack(i, frame);
  return frame.f.reduce((sum, _, i) => sum + cost(i), normOfW(frame) ** 2 / 2);
}

/** What most kinds measure. @type {(run: Run, frame: Frame) => Record<string, number>} */
export function usualMeasures(run, frame) {
  const right = (/** @type {number} */ role) =>
    1 -
    run.sample.average(role, (i) => run.isWrong(i, frame)) /
      run.sample.average(role, (i) => run.sign[i] !== 0);
  return {
    [run.evaluator.curved ? "kernel_margin" : "margin"]: run.margin(frame),
    support: frame.model.coef?.filter(Boolean).length ?? Number.NaN,
    train_accuracy: right(TRAIN),
    validation_accuracy: right(VALIDATION),
    test_accuracy: right(TEST),
  };
}

/** Of the positive class, on the training points. @type {(run: Run, frame: Frame) => {precision: number, recall: number}} */
export function scoresOf({ sample, sign }, { f }) {
  const found = sample.average(TRAIN, (i) => sign[i] > 0 && f[i] > 0);
  return {
    precision: found / sample.average(TRAIN, (i) => f[i] > 0),
    recall: found / sample.average(TRAIN, (i) => sign[i] > 0),
  };
}

/** Python's account of this state, or else the run's own. @type {(run: Run, frame: Frame) => AccountSpec} */
export function accountOf(run, frame) {
  if (run.spec.account && run.opensOn(frame.position)) return run.spec.account;
  const { w, b } = run.sample.inDataUnits(frame.model);
  frame.account ??= { w, figures: { b, ...run.measure(frame) } };
  return frame.account;
}
