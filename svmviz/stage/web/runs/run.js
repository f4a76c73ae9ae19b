/**
 * A recorded run, replayed: its states, and the hooks that its kinds override. What they share is
 * in evaluator.js and measures.js (maths), painting.js, and prose.js and account.js (words).
 */

import { mix } from "../core/arrays.js";
import { contours, outline } from "../core/contours.js";
import { TRAIN } from "../core/sample.js";
import { equationOf, figuresOf } from "./account.js";
import { Evaluator } from "./evaluator.js";
import { accountOf, isFlat, normOfW, usualMeasures } from "./measures.js";
import { modelEntries, paintModel } from "./painting.js";
import { describeFunction, placeTip, pointTip } from "./prose.js";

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
  /** Does it paint its own axes and points, as in three dimensions? */
  paintsAll = false;
  /** Is it moved by hand? See `grab` and `nudge`. */
  handheld = false;
  /** For a detached plot whose axes cannot share one scale. @type {Scaler | null} */
  stretch = null;
  /** What stands for it at rest. @type {Run} */
  resting = this;
  /** Controls that stay beside the explanation. @type {HTMLElement | null} */
  controls = null;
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
    this.evaluator = new Evaluator(sample, spec.kernel);
  }

  // Its states.

  /** @type {(step: number) => Model} */
  stateAt(_step) {
    return { w: [0, 0], coef: null, b: 0 };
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
    this.#frame = { step, position, model, f: this.evaluator.atPoints(model) };
    return this.#frame;
  }

  /** For a run whose state changes with something other than its position. */
  forgetFrame() {
    this.#frame = null;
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

  /** The settings that a step stands for, in a run through them. @type {(step: number) => Values | null} */
  setsAt(_step) {
    return null;
  }

  /** α·y for each of its machines, for the follower to start from. @returns {[XY, Float64Array][]} */
  coefficients() {
    const { coef } = this.stateAt(this.spec.rest ?? this.steps);
    return coef ? [[this.classes, coef]] : [];
  }

  /** @type {(place: XY, model: Model) => number} */
  valueAt(place, model) {
    return this.evaluator.at(place, model);
  }

  /** @type {(port: Brush["port"], frame: Frame) => import("../core/field.js").Field} */
  fieldAt(port, { model }) {
    return this.evaluator.onGrid(port, model);
  }

  // What it makes of each point.

  /** @type {(i: number) => boolean} */
  trains(i) {
    return this.sample.role[i] === TRAIN && this.sign[i] !== 0;
  }

  /** ξ. @type {(i: number, frame: Frame) => number} */
  slack(i, { f }) {
    return this.trains(i) ? Math.max(0, this.level - this.sign[i] * f[i]) : 0;
  }

  /** @type {(i: number, frame: Frame) => boolean} */
  isWrong(i, { f }) {
    return this.sign[i] !== 0 && this.sign[i] * f[i] <= (this.spec.noise ?? 1e-9);
  }

  /** FREE, BOUNDED or 0. @type {(i: number, frame: Frame) => number} */
  ring(_i, _frame) {
    return 0;
  }

  // The readout and the tooltips.

  /** 2/‖w‖. @type {(frame: Frame) => number} */
  margin(frame) {
    return isFlat(this, frame) ? Number.NaN : 2 / normOfW(frame);
  }

  /** The figures of any state. NaN for one that does not exist. @type {(frame: Frame) => Record<string, number>} */
  measure(frame) {
    return usualMeasures(this, frame);
  }

  /** @type {(frame: Frame) => Figure[]} */
  figures(frame) {
    return figuresOf(accountOf(this, frame), this.leads, Boolean(this.sample.scaler));
  }

  /** The model in one line. @type {(frame: Frame) => string} */
  equation(frame) {
    return equationOf(accountOf(this, frame), Boolean(this.sample.scaler));
  }

  /** What "This step" shows. @type {(frame: Frame) => Node[]} */
  explain(_frame) {
    return [];
  }

  /** What is on the plot, in words, for a run at rest. @type {(frame: Frame) => Node[]} */
  summary(frame) {
    return describeFunction(this, frame);
  }

  /** Those that a setting has asked for, at rest. @type {(frame: Frame) => Node[]} */
  charts(_frame) {
    return [];
  }

  /** @type {() => Curve | null} */
  curve() {
    return null;
  }

  /** @type {(i: number, frame: Frame) => string[]} */
  describePoint(i, frame) {
    return pointTip(this, i, frame);
  }

  /** The name, which may be empty, and the value of each cell in a point's row. @type {(i: number) => [string, string][]} */
  cells(_i) {
    return [];
  }

  /** What a point looks like, if it is an image. @type {(i: number) => Node | null} */
  picture(_i) {
    return null;
  }

  /** @type {(place: XY, frame: Frame) => {lines: string[], linked: number[]}} */
  describePlace(place, frame) {
    return placeTip(this, place, frame);
  }

  // The plot.

  /**
   * Paints what lies under the points, and returns a function that paints what lies over them.
   * @type {(brush: Brush, frame: Frame) => () => void}
   */
  paint(brush, frame) {
    return paintModel(this, brush, frame);
  }

  /** H as a path on the screen. @type {(port: Brush["port"], frame: Frame) => Path2D} */
  boundary(port, frame) {
    const blank = !this.sample.task.hasTarget && isFlat(this, frame);
    return outline(blank ? [] : contours(this.fieldAt(port, frame), 0));
  }

  /** What is in view, and no more. @type {(frame: Frame, stepping: boolean) => LegendEntry[]} */
  legend(frame, _stepping) {
    return modelEntries(this, frame);
  }

  // The stage and the visitor's hand.

  /** Takes what it needs from the stage, before each paint. @type {(stage: import("../stage.js").Stage) => void} */
  arrange(_stage) {}

  /** Call before an edit of the points. @type {(stage: import("../stage.js").Stage) => void} */
  beforeEdit(_stage) {}

  /** A press that is this run's own. @type {(plot: import("../panels/plot.js").Plot, pixel: XY, onPoint: boolean, touch: boolean) => Gesture | null} */
  grab(_plot, _pixel, _onPoint, _touch) {
    return null;
  }

  /** The same for an arrow key. @type {(plot: import("../panels/plot.js").Plot, arrow: XY, keys: KeyboardEvent) => () => void} */
  nudge(_plot, _arrow, _keys) {
    return () => {};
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
