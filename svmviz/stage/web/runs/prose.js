/** The sentences, formulas and tooltips that several kinds of run share. */

import { el } from "../core/dom.js";
import { formula } from "../core/formula.js";
import { TRAIN } from "../core/sample.js";
import { num, percent, t, tidy } from "../core/text.js";
import { leading, term } from "./account.js";
import { accountOf, isWeighted, normOfW, objective, scoresOf } from "./measures.js";

export const say = (/** @type {string} */ text) => el("p", {}, text);
/** The sentence that a summary opens on. What follows it waits until the maths is asked for. */
export const gist = (/** @type {string} */ text) => el("p", { class: "gist" }, text);
export const aside = (/** @type {string} */ text) => el("p", { class: "aside" }, text);

/** Only at the optimum do the ringed points hold anything in place. @type {(run: Run, claim: string) => string} */
export const ifOptimal = ({ spec }, claim) =>
  spec.status === "step_limit"
    ? t("The solver stopped early, so the ringed points may not be the final support vectors.")
    : claim;

/**
 * f written out, with the largest terms of a kernel's sum. Point 3 is x⁽³⁾, since x₃ is a coordinate.
 * @type {(run: Run, frame: Frame) => Node[]}
 */
export function describeFunction(run, frame) {
  const [{ task, scale, scaler }, { w, figures }] = [run.sample, accountOf(run, frame)];
  const note = run.evaluator.curved
    ? t("f is in the data's own units. The kernel, α and the costs use standardised ones.")
    : t("w, b and f are in the data's own units. ‖w‖, α and the costs use standardised ones.");
  const level = figures.b ?? -figures.rho;
  const units = (/** @type {string} */ text) => (scaler ? [aside(text)] : []);
  if (![...(w ?? []), level].every(Number.isFinite))
    return units(t("The solver works in standardised units."));
  const sums = [...((!w && frame.model.coef) || [])].map((c) =>
    task.hasTarget ? c * scale[1] : c,
  );
  const used = [...sums.keys()].filter((i) => sums[i]);
  // Rounding must not decide between equal terms.
  const size = (/** @type {number} */ i) => Math.fround(Math.abs(sums[i]));
  const largest = used.sort((p, q) => size(q) - size(p)).slice(0, 2);
  const noise = 1e-11 * Math.max(0, ...(w ?? []).map(Math.abs));
  const linear = (w ?? []).map((value, axis, { length }) =>
    Math.abs(value) > noise ? term(value, length > 1 ? `x_${axis + 1}` : "x") : "",
  );
  const [first = "0", ...rest] = [
    ...linear,
    ...largest.map((i) => term(sums[i], `k(x^${i + 1}, x)`)),
    used.length > 2 ? "+ …" : "",
    tidy(level) === "0" ? "" : term(level),
  ].filter(Boolean);
  return [formula(`f(x) = ${leading(first)}`, ...rest), ...units(note)];
}

/** @type {(run: Run, frame: Frame, C: number) => Node} */
export function objectiveFormula(run, frame, C) {
  const [penalty, total] = [normOfW(frame) ** 2 / 2, objective(run, frame, C)];
  const slack = tidy((total - penalty) / C, 5);
  return formula(
    isWeighted(run) ? "½‖w‖² + C Σ c_i ξ_i" : "½‖w‖² + C Σξ",
    `= ${tidy(penalty, 5)} + ${C === 1 ? slack : `${num(C)} · ${slack}`}`,
    `= ${num(accountOf(run, frame).figures.primal ?? total, 5)}`,
  );
}

/** Accuracy flatters a model when one class is rare. @type {(run: Run, frame: Frame) => Node[]} */
export function precisionAndRecall(run, frame) {
  const { sample, sign } = run;
  const positive = sample.average(TRAIN, (i) => sign[i] > 0);
  if (!sample.task.signed || (Math.abs(positive - 0.5) < 0.2 && !isWeighted(run))) return [];
  const { precision, recall } = scoresOf(run, frame);
  const values = {
    name: sample.task.names[1],
    precision: percent(precision),
    recall: percent(recall),
  };
  const sentence = recall
    ? t("For {name}, precision is {precision} and recall {recall}.", values)
    : t("It finds no point of {name}, so recall is 0%.", values);
  return [say(sentence)];
}

/**
 * A point's y·f, and its ξ if there are margins. Within the solver's tolerance, ξ is 0.
 * @type {(run: Run, i: number, frame: Frame, tolerance?: number) => string[]}
 */
export function pointTip({ sign, level }, i, { f }, tolerance = 0) {
  if (!sign[i]) return [];
  const margin = sign[i] * f[i];
  const slack = level ? [`ξ = ${tidy(1 - margin > tolerance ? 1 - margin : 0)}`] : [];
  return [[`y·f = ${tidy(margin)}`, ...slack].join("   ")];
}

/**
 * f at a place, and the support vectors that contribute most to it.
 * @type {(run: Run, place: XY, frame: Frame) => {lines: string[], linked: number[]}}
 */
export function placeTip({ evaluator }, place, { model }) {
  const terms = model.coef && !model.w ? evaluator.terms(place, model.coef) : new Float64Array();
  const used = [...terms.keys()].filter((i) => terms[i]);
  const linked = used.sort((p, q) => Math.abs(terms[q]) - Math.abs(terms[p])).slice(0, 3);
  const shares = linked.map((i) => t("point {n} adds {value}", { n: i + 1, value: num(terms[i]) }));
  return { lines: [`f = ${tidy(evaluator.at(place, model))}`, ...shares], linked };
}
