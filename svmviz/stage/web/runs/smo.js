/** SMO: two multipliers a step. */

import { clamp, doubles, indices } from "../core/arrays.js";
import { el } from "../core/dom.js";
import { formula } from "../core/formula.js";
import { num, percent, t, tidy } from "../core/text.js";
import { spotlightEntry } from "../paint/legend.js";
import { boxSketch } from "../paint/sketches.js";
import { DOTTED, segment, spotlight, stroke, tag } from "../paint/strokes.js";
import { accountOf, isFlat, weightOf } from "./measures.js";
import { paintModel } from "./painting.js";
import { aside, say } from "./prose.js";
import { describeStudies, paintStudies, probability, studyEntries } from "./studies.js";
import { SupportRun } from "./support.js";

/** @extends {SupportRun<SMOSpec>} */
export class SMORun extends SupportRun {
  /** The point of each multiplier. In regression a point has two. */
  rows = indices(this.spec.rows);
  signs = doubles(this.spec.signs);
  pair = indices(this.spec.pair);
  movedTo = doubles(this.spec.movedTo);
  movedFrom = new Float64Array(this.pair.length);
  slope = doubles(this.spec.slope);
  curvature = doubles(this.spec.curvature);
  b = doubles(this.spec.b);
  scale = doubles(this.spec.scale);
  weights = this.spec.weights;
  violation = doubles(this.spec.violation);
  dual = doubles(this.spec.dual);
  primal = doubles(this.spec.primal);
  /** α at state `#step`. Seeking walks from there, in either direction. */
  #alpha = doubles(this.spec.start);
  #step = this.steps;

  /** @param {[SMOSpec, import("../core/sample.js").Sample]} given */
  constructor(...given) {
    super(...given);
    this.pair.forEach((v, k) => {
      this.movedFrom[k] = this.#alpha[v];
      this.#alpha[v] = this.movedTo[k];
    });
    // Python already knows f at the last state, which spares a pass over every support vector.
    if (this.evaluator.curved)
      this.evaluator.remember(this.stateAt(this.steps), doubles(this.spec.f));
  }

  /** @param {number} step */
  stateAt(step) {
    for (let k = 2 * this.#step; k < 2 * step; k++) this.#alpha[this.pair[k]] = this.movedTo[k];
    for (let k = 2 * this.#step - 1; k >= 2 * step; k--)
      this.#alpha[this.pair[k]] = this.movedFrom[k];
    this.#step = step;
    const [coef, scale] = [new Float64Array(this.sample.length), this.scale[step] ?? 1];
    for (let v = 0; v < this.rows.length; v++)
      coef[this.rows[v]] += (this.signs[v] * this.#alpha[v]) / scale;
    return this.evaluator.expansion(coef, this.b[step] / scale);
  }

  /** @type {SupportRun["limit"]} */
  limit(frame) {
    return super.limit(frame) / (this.scale[frame.step] ?? 1);
  }

  /** @type {Run["describePlace"]} */
  describePlace(place, frame) {
    const [{ lines, linked }, { platt }] = [super.describePlace(place, frame), this.spec];
    const chance = platt
      ? [`P(+1) = ${percent(probability(platt, this.valueAt(place, frame.model)))}`]
      : [];
    return { lines: [...chance, ...lines], linked };
  }

  /** ν between its two shares, which holds only at the optimum. @type {(frame: Frame) => Node[]} */
  shares(frame) {
    const { nu, status } = this.spec;
    if (!nu || isFlat(this, frame) || status === "step_limit") return [];
    const values = {
      errors: percent(this.violators(frame) / this.sample.trainCount),
      nu: percent(nu),
      support: percent(accountOf(this, frame).figures.support / this.sample.trainCount),
    };
    const text = this.level
      ? t("margin errors {errors} ≤ ν {nu} ≤ support vectors {support}", values)
      : t("outliers {errors} ≤ ν {nu} ≤ support vectors {support}", values);
    return [el("p", {}, el("b", {}, text))];
  }

  /** @type {(brush: Brush, frame: Frame) => void} */
  paintPair(brush, { step }) {
    paintStudies(this, brush);
    if (step === 0 || !brush.stepping) return;
    const ends = [2, 1].map((back) => this.rows[this.pair[2 * step - back]]);
    const [from, to] = ends.map((i) => brush.at(...this.sample.at(i)));
    stroke(brush.ctx, segment(from, to), brush.theme.accent, 2, { dash: DOTTED });
    [from, to].forEach(([x, y], k) => {
      spotlight(brush, [x, y]);
      if (this.sample.length > 12)
        tag(brush, String(ends[k] + 1), [x, y - brush.size - 22], brush.theme.accent);
    });
  }

  /** @type {Run["paint"]} */
  paint(brush, frame) {
    const platt = brush.stepping ? undefined : this.spec.platt;
    const tint = platt && ((/** @type {number} */ f) => 2.2 * (2 * probability(platt, f) - 1));
    const labels = paintModel(this, brush, frame, tint);
    return () => {
      this.paintPair(brush, frame);
      labels();
    };
  }

  /** The name of multiplier v. @param {number} v */
  alphaName(v) {
    return `α_${this.rows[v] + 1}`;
  }

  /** @type {Run["explain"]} */
  explain({ step }) {
    const opening = this.spec.nu
      ? t(
          "Start with multipliers that add up to νn. Each step moves two of them and raises the dual D.",
        )
      : t("Start with every α at 0. Each step moves two of them and raises the dual D.");
    return [...(step ? this.#move(step) : [say(opening)]), ...this.#proof(step)];
  }

  /** @param {number} step */
  #move(step) {
    const k = 2 * step - 2;
    const [i, j] = [this.pair[k], this.pair[k + 1]];
    /** @type {XY[]} */
    const [from, to] = [this.movedFrom, this.movedTo].map((alpha) => [alpha[k], alpha[k + 1]]);
    const [slope, eta] = [this.slope[step - 1], this.curvature[step - 1]];
    const wanted = eta > 0 ? slope / eta : Number.POSITIVE_INFINITY;
    const moved = Math.abs(to[0] - from[0]);
    /** @type {XY} */
    const direction = [this.signs[i], -this.signs[j]];
    const numbers = { i: this.rows[i] + 1, j: this.rows[j] + 1 };
    const clipped = moved < wanted * (1 - 1e-6) ? [`→ ${num(moved)}`] : [];
    // Enough digits to see a small move.
    const digits = clamp(Math.ceil(Math.log10(Math.max(...from, ...to) / moved)) + 2 || 3, 3, 6);
    const names = [i, j].map((v) => this.alphaName(v));
    const changes = names.map((name, m) =>
      formula(
        `${name} ← ${num(from[m], digits)} ${direction[m] > 0 ? "+" : "−"} ${num(moved)}`,
        `= ${num(to[m], digits)}`,
      ),
    );
    const length =
      eta > 0 ? `= [${num(slope)}|${num(eta)}] = ${num(wanted)}` : `= ∞ (η = ${tidy(eta)})`;
    const sketch = {
      cap: this.cap === "C" ? "C" : t("bound"),
      C: [i, j].map((v) => (this.spec.C ?? Infinity) * weightOf(this, this.rows[v])),
      from,
      to,
      direction,
      wanted,
    };
    return [
      say(
        step <= (this.spec.byHand ?? 0)
          ? t("You picked points {i} and {j}.", numbers)
          : t(
              "Point {i} breaks KKT the most, and moving it with point {j} raises D the most.",
              numbers,
            ),
      ),
      formula(`δ = [E_${numbers.j} − E_${numbers.i}|η]`, length, ...clipped),
      ...changes,
      boxSketch({ ...sketch, names: names.map((name) => name.replace("_", "")) }),
    ];
  }

  /** @param {number} step */
  #proof(step) {
    const [primal, dual] = [this.primal[step], this.dual[step]];
    const gap = num(Math.max(0, primal - dual) < 1e-9 * Math.abs(dual) ? 0 : primal - dual, 2);
    const values = {
      gap,
      violation: num(this.violation[step] < 1e-11 ? 0 : this.violation[step], 2),
    };
    const notes = [
      t("The worst KKT violation is {violation}.", values),
      this.spec.valid && Number.isFinite(primal - dual) ? t("The gap P − D is {gap}.", values) : "",
    ];
    return [aside(notes.join(" ").trim())];
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    if (this.spec.status === "not_separable") return [];
    return [
      ...this.shares(frame),
      ...describeStudies(this, frame),
      ...super.summary(frame),
      ...this.caveats(),
    ];
  }

  caveats() {
    const { w } = this.stateAt(this.steps);
    const inDataUnits = (/** @type {number} */ b) =>
      this.sample.inDataUnits({ w, b, coef: null }).b;
    const [low, high] = this.spec.bRange?.map((b) => tidy(inDataUnits(b))) ?? [];
    const notes = [
      low && t("No α is free, so any b from {low} to {high} is optimal.", { low, high }),
      !this.spec.valid &&
        t(
          "This kernel is not positive semi-definite, so another solver may stop at another boundary.",
        ),
    ];
    return notes.filter(Boolean).map((note) => aside(String(note)));
  }

  /** @type {Run["curve"]} */
  curve() {
    const [primal, dual] = [this.primal, this.dual];
    /** @type {Series[]} */
    const series = [
      { label: t("primal P"), values: primal, tone: "accent" },
      { label: t("dual D"), values: dual, tone: "reference" },
    ];
    // Without a φ-space there is no primal.
    return { series: series.slice(Number(!this.spec.valid)), knee: Math.abs(dual[this.steps]) / 2 };
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    return [...super.legend(frame, stepping), ...this.pairEntries(frame, stepping)];
  }

  /** @type {Run["legend"]} */
  pairEntries(_frame, stepping) {
    return stepping && this.steps
      ? [spotlightEntry(t("this step's pair"))]
      : studyEntries(this.spec);
  }
}
