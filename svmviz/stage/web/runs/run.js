/** A recorded run, replayed. Each kind of run extends this with its own states and explanation. */

import { mix } from "../core/arrays.js";
import { contours, outline } from "../core/contours.js";
import { el } from "../core/dom.js";
import { Field } from "../core/field.js";
import { formula } from "../core/formula.js";
import { KernelSum, kernelFunction, kernelOf } from "../core/kernels.js";
import { TEST, TRAIN } from "../core/sample.js";
import { num, percent, t, tidy } from "../core/text.js";
import { paintLines, paintShade } from "../paint/boundary.js";
import { lineEntry, markEntry } from "../paint/legend.js";
import { WRONG } from "../paint/markers.js";
import { DASHED, segment, stroke } from "../paint/strokes.js";
import { equationOf, figuresOf, functionFormula } from "./account.js";

/** @template {RunSpec} [Spec=RunSpec] */
export class Run {
  /** Where the margins lie; 0 for a model that has none. */
  level = 1;
  lineNames = ["H", "H1", "H2"];
  /** The figures of its account that the readout leads with. */
  leads = ["train_accuracy", "test_accuracy"];
  /** Of the negative class and the positive one. @type {XY} */
  weights = [1, 1];
  /** False if its steps are a show of its own, and not a solver's. */
  recorded = true;
  /** Is it moved by hand? See `grab` and `nudge`. */
  handheld = false;
  /** What stands for it at rest. @type {Run} */
  resting = this;
  /** Controls that stay beside the explanation. @type {HTMLElement | null} */
  controls = null;
  /** @type {Field | null} */ #field = null;
  /** @type {Frame | null} */ #frame = null;

  /**
   * @param {Spec} spec
   * @param {import("../core/sample.js").Sample} sample
   */
  constructor(spec, sample) {
    this.spec = spec;
    this.sample = sample;
    this.steps = spec.steps;
    this.detached = Boolean(spec.points);
    this.classes = spec.classes ?? /** @type {XY} */ ([0, 1]);
    this.sign = sample.signs(this.classes);
    this.curved = spec.kernel !== undefined && spec.kernel.name !== "linear";
    this.input2 = sample.input2;
    this.k = kernelFunction(spec.kernel ?? kernelOf({}));
    const { k, input2 } = this;
    this.atPoints = new KernelSum(sample.length, sample.length, (values, i, weight) => {
      const [z1, z2] = [sample.x1[i], input2[i]];
      for (let p = 0; p < values.length; p++)
        values[p] += weight * k(sample.x1[p], input2[p], z1, z2);
    });
  }

  /** @type {(step: number) => Model} */
  stateAt(_step) {
    return { w: [0, 0], coef: null, b: 0 };
  }

  /**
   * A kernel expansion as a model. The linear kernel's folds into one vector w.
   * @type {(coef: Float64Array, b: number) => Model}
   */
  expansion(coef, b) {
    const dot = (/** @type {Float64Array} */ x) => coef.reduce((sum, c, i) => sum + c * x[i], 0);
    return { w: this.curved ? null : [dot(this.sample.x1), dot(this.input2)], coef, b };
  }

  /**
   * @param {number} wanted may lie between two states, or past the end of a shorter run
   * @returns {Frame}
   */
  frameAt(wanted) {
    const position = Math.min(wanted, this.steps);
    if (this.#frame?.position === position) return this.#frame;
    const step = Math.ceil(position);
    const from = this.stateAt(Math.floor(position));
    const model = step === position ? from : blend(from, this.stateAt(step), position % 1);
    const { w, coef, b } = model;
    const f =
      w || !coef
        ? this.sample.x1.map((x1, i) => (w ? w[0] * x1 + w[1] * this.input2[i] : 0) + b)
        : this.atPoints.update(coef).map((sum) => sum + b);
    this.#frame = { step, position, model, f };
    return this.#frame;
  }

  /**
   * Is the outcome still to come? Until then it is kept back, for a class to predict.
   * @param {number} step
   */
  isUnderway(step) {
    return step < this.steps && this.spec.rest === undefined;
  }

  /** Is this the state that Python has given an account of? @param {number} position */
  opensOn(position) {
    return Math.min(position, this.steps) === (this.spec.rest ?? this.steps);
  }

  /** Call before an edit of the points. @type {(stage: import("../stage.js").Stage) => void} */
  beforeEdit(_stage) {}

  /** Takes what it needs from the stage, before each paint. @type {(stage: import("../stage.js").Stage) => void} */
  arrange(_stage) {}

  /** A press that is this run's own. @type {(plot: import("../panels/plot.js").Plot, pixel: XY, onPoint: boolean, touch: boolean) => Gesture | null} */
  grab(_plot, _pixel, _onPoint, _touch) {
    return null;
  }

  /** The same for an arrow key. @type {(plot: import("../panels/plot.js").Plot, arrow: XY, keys: KeyboardEvent) => () => void} */
  nudge(_plot, _arrow, _keys) {
    return () => {};
  }

  /** The settings that a step stands for, in a run through them. @type {(step: number) => Values | null} */
  setsAt(_step) {
    return null;
  }

  /** α·y for each of its machines, for the follower to start from. @returns {[XY, Float64Array][]} */
  coefficients() {
    const { coef } = this.stateAt(this.spec.rest ?? this.steps);
    return coef ? [[this.classes, coef]] : [];
  }

  /** @type {(test: (i: number) => unknown) => boolean} */
  some(test) {
    return this.sign.some((_, i) => test(i));
  }

  /** For a run whose state changes with something other than its position. */
  forgetFrame() {
    this.#frame = null;
  }

  /** @type {(port: Brush["port"], frame: Frame) => Field} */
  fieldAt(port, { model }) {
    if (this.#field?.key !== port.key) {
      const costly = this.spec.kernel?.name !== "rbf" && this.sample.length > 1000;
      const cell = this.curved ? Math.max(costly ? 10 : 6, port.width / 160) : 12;
      this.#field = new Field(port, this.sample, this.spec.kernel, cell);
    }
    return this.#field.update(model);
  }

  /** @type {(frame: Frame) => number} */
  normOfW({ model: { w, coef, b }, f }) {
    if (w) return Math.hypot(...w);
    return Math.sqrt(coef?.reduce((sum, c, i) => sum + c * (f[i] - b), 0) ?? 0);
  }

  /** @type {(theme: Theme) => string[]} */
  colours(theme) {
    return this.classes.map((label) => theme.classes[label] ?? theme.muted);
  }

  /** Is f the same everywhere, to within rounding? @type {(frame: Frame) => boolean} */
  isFlat({ f, model, position }) {
    if (this.spec.flat !== undefined && this.opensOn(position)) return this.spec.flat;
    return f.every(
      (value) => Math.abs(value - model.b) < 1e-9 * Math.max(this.level, Math.abs(model.b), 1e-90),
    );
  }

  /**
   * Paints what lies under the points, and returns a function that paints what lies over them.
   * @type {(brush: Brush, frame: Frame) => () => void}
   */
  paint(brush, frame) {
    if (this.isFlat(frame)) return () => {};
    const field = this.fieldAt(brush.port, frame);
    const colours = this.colours(brush.theme);
    const typical = this.level || this.sample.average(TRAIN, (i) => Math.abs(frame.f[i]));
    paintShade(
      brush,
      field,
      colours,
      this.shading(brush) ?? ((f) => f / (Math.abs(f) + 1.2 * (typical || 1))),
    );
    if (this.#showsSlack(frame)) this.paintSlack(brush, frame);
    return paintLines(brush, field, { level: this.level, colours, names: this.lineNames });
  }

  /** From f to a tint between −1 and 1, if not the usual one. @type {(brush: Brush) => ((f: number) => number) | null} */
  shading(_brush) {
    return null;
  }

  /** @type {(brush: Brush, frame: Frame) => void} */
  paintSlack({ ctx, at, theme }, { model: { w }, f }) {
    if (!w) return;
    const path = new Path2D();
    this.sign.forEach((y, i) => {
      if (y * f[i] >= 0.999 || !this.trains(i)) return;
      const [[x1, x2], back] = [this.sample.at(i), (y - f[i]) / (w[0] ** 2 + w[1] ** 2)];
      segment(at(x1, x2), at(x1 + back * w[0], x2 + back * w[1]), path);
    });
    stroke(ctx, path, theme.muted, 1, { opacity: 0.6 });
  }

  /** H as a path on the screen. @type {(port: Brush["port"], frame: Frame) => Path2D} */
  boundary(port, frame) {
    const blank = !this.sample.task.hasTarget && this.isFlat(frame);
    return outline(blank ? [] : contours(this.fieldAt(port, frame), 0));
  }

  /** @type {(i: number) => boolean} */
  trains(i) {
    return this.sample.role[i] === TRAIN && this.sign[i] !== 0;
  }

  /** FREE, BOUNDED or 0. @type {(i: number, frame: Frame) => number} */
  ring(_i, _frame) {
    return 0;
  }

  /** @type {(i: number, frame: Frame) => boolean} */
  isWrong(i, { f }) {
    return this.sign[i] !== 0 && this.sign[i] * f[i] <= (this.spec.noise ?? 1e-9);
  }

  /** @type {(frame: Frame) => AccountSpec} */
  account(frame) {
    if (this.spec.account && this.opensOn(frame.position)) return this.spec.account;
    const { w, b } = this.sample.inDataUnits(frame.model);
    frame.account ??= { w, figures: { b, ...this.measure(frame) } };
    return frame.account;
  }

  /** The figures of any state. NaN for one that does not exist. @type {(frame: Frame) => Record<string, number>} */
  measure(frame) {
    const right = (/** @type {number} */ role) =>
      1 -
      this.sample.average(role, (i) => this.isWrong(i, frame)) /
        this.sample.average(role, (i) => this.sign[i] !== 0);
    return {
      [this.curved ? "kernel_margin" : "margin"]: this.margin(frame),
      support: frame.model.coef?.filter(Boolean).length ?? Number.NaN,
      train_accuracy: right(TRAIN),
      test_accuracy: right(TEST),
    };
  }

  /** @type {(frame: Frame) => Figure[]} */
  figures(frame) {
    return figuresOf(this.account(frame), this.leads, Boolean(this.sample.scaler));
  }

  /** Accuracy flatters a model when one class is rare. @type {(frame: Frame) => Node[]} */
  precisionAndRecall({ f }) {
    const mean = (/** @type {(i: number) => boolean} */ test) => this.sample.average(TRAIN, test);
    const [positive, found] = [
      mean((i) => this.sign[i] > 0),
      mean((i) => this.sign[i] > 0 && f[i] > 0),
    ];
    if (
      !this.sample.task.signed ||
      (Math.abs(positive - 0.5) < 0.2 && String(this.weights) === "1,1")
    )
      return [];
    const values = {
      name: this.nameOf(1),
      precision: percent(found / mean((i) => f[i] > 0)),
      recall: percent(found / positive),
    };
    const sentence = found
      ? t("For {name}, precision is {precision} and recall {recall}.", values)
      : t("It finds no point of {name}, so recall is 0%.", values);
    return [el("p", {}, sentence)];
  }

  /** 2/‖w‖. @type {(frame: Frame) => number} */
  margin(frame) {
    return this.isFlat(frame) ? Number.NaN : 2 / this.normOfW(frame);
  }

  /** @param {number} i */
  weight(i) {
    return this.weights[Number(this.sign[i] > 0)];
  }

  /** ξ. @type {(i: number, frame: Frame) => number} */
  slack(i, { f }) {
    return this.trains(i) ? Math.max(0, this.level - this.sign[i] * f[i]) : 0;
  }

  /** @type {(frame: Frame, C: number) => number} */
  objective(frame, C) {
    return frame.f.reduce(
      (sum, _, i) => sum + C * this.weight(i) * this.slack(i, frame),
      this.normOfW(frame) ** 2 / 2,
    );
  }

  /** @type {(frame: Frame, C: number) => Node} */
  objectiveFormula(frame, C) {
    const [penalty, total] = [this.normOfW(frame) ** 2 / 2, this.objective(frame, C)];
    const slack = tidy((total - penalty) / C, 5);
    return formula(
      String(this.weights) === "1,1" ? "½‖w‖² + C Σξ" : "½‖w‖² + C Σ c_i ξ_i",
      `= ${tidy(penalty, 5)} + ${C === 1 ? slack : `${num(C)} · ${slack}`}`,
      `= ${num(this.account(frame).figures.primal ?? total, 5)}`,
    );
  }

  /** @type {(frame: Frame) => Node[]} */
  functionFormula(frame) {
    const { task, scale, scaler } = this.sample;
    const coef = frame.model.coef?.map((c) => (task.hasTarget ? c * scale[1] : c)) ?? null;
    const units = this.curved
      ? t("f is in the data's own units. The kernel, α and the costs use standardised ones.")
      : t("w, b and f are in the data's own units. ‖w‖, α and the costs use standardised ones.");
    const aside = scaler ? [el("p", { class: "aside" }, units)] : [];
    return [...functionFormula(this.account(frame), coef), ...aside];
  }

  /** The model in one line. @type {(frame: Frame) => string} */
  equation(frame) {
    return equationOf(this.account(frame), Boolean(this.sample.scaler));
  }

  /** What "This step" shows. @type {(frame: Frame) => Node[]} */
  explain(_frame) {
    return [];
  }

  /** What is on the plot, in words, for a run at rest. @type {(frame: Frame) => Node[]} */
  summary(frame) {
    return this.functionFormula(frame);
  }

  /** @type {() => Curve | null} */
  curve() {
    return null;
  }

  /** What is in view, and no more. @type {(frame: Frame, stepping: boolean) => LegendEntry[]} */
  legend(frame, _stepping) {
    if (this.isFlat(frame)) return [];
    const margins = this.level ? [lineEntry("H1, H2: f = ±1", "muted", 1.8, DASHED)] : [];
    return [lineEntry("H: f = 0", "ink", 2.6), ...margins, ...this.faultEntries(frame)];
  }

  /** @type {(frame: Frame) => LegendEntry[]} */
  faultEntries(frame) {
    if (this.spec.asking) return [];
    const slack = this.#showsSlack(frame) && this.some((i) => this.slack(i, frame) > 2e-3);
    return [
      ...(slack ? [lineEntry(t("slack ξ"), "muted", 1)] : []),
      ...(this.some((i) => this.isWrong(i, frame)) ? [markEntry(t("misclassified"), WRONG)] : []),
    ];
  }

  /** Plots with titles stand side by side, and are too small for it. @type {(frame: Frame) => boolean} */
  #showsSlack({ model }) {
    const { title, asking } = this.spec;
    return Boolean(this.level && model.w && this.sample.length <= 2000 && !title && !asking);
  }

  /** Lines for the tooltip of a point. @type {(i: number, frame: Frame) => string[]} */
  describePoint(i, { f }) {
    if (!this.sign[i]) return [];
    const margin = this.sign[i] * f[i];
    const slack = this.level ? [`ξ = ${tidy(Math.max(0, 1 - margin))}`] : [];
    return [[`y·f = ${tidy(margin)}`, ...slack].join("   ")];
  }

  /** Each point's term of f at a place. @type {(place: XY, coef: Float64Array) => Float64Array} */
  #terms([x1, x2], coef) {
    const z2 = this.sample.task.hasTarget ? 0 : x2;
    return coef.map((c, i) => c && c * this.k(this.sample.x1[i], this.input2[i], x1, z2));
  }

  /** @type {(place: XY, model: Model) => number} */
  valueAt(place, { w, coef, b }) {
    if (w) return w[0] * place[0] + w[1] * place[1] + b;
    return coef ? this.#terms(place, coef).reduce((sum, term) => sum + term, b) : b;
  }

  /**
   * f at a place, and the support vectors that contribute most to it.
   * @type {(place: XY, frame: Frame) => {lines: string[], linked: number[]}}
   */
  describePlace(place, { model }) {
    const terms = model.coef && !model.w ? this.#terms(place, model.coef) : new Float64Array();
    const used = [...terms.keys()].filter((i) => terms[i]);
    const linked = used.sort((p, q) => Math.abs(terms[q]) - Math.abs(terms[p])).slice(0, 3);
    const shares = linked.map((i) =>
      t("point {n} adds {value}", { n: i + 1, value: num(terms[i]) }),
    );
    return { lines: [`f = ${tidy(this.valueAt(place, model))}`, ...shares], linked };
  }

  /** @type {(label: number) => string} */
  nameOf(label) {
    return this.sample.task.names[label];
  }
}

/** @type {(from: Model, to: Model, share: number) => Model} */
function blend(from, to, share) {
  const w = from.w?.map((value, axis) => mix(value, to.w?.[axis] ?? 0, share));
  return {
    w: /** @type {XY | undefined} */ (w) ?? null,
    coef: from.coef?.map((value, i) => mix(value, to.coef?.[i] ?? 0, share)) ?? null,
    b: mix(from.b, to.b, share),
  };
}
