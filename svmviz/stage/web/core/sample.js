/** The points that a model was fitted to, in the model's units. */

import { vector } from "./text.js";

export const TRAIN = 0;
export const TEST = 1;
export const HIDDEN = 2;
/** No role of its own: the held-out points on which choices are made. */
export const VALIDATION = 3;

/** In the visitor's language, where they are ours. @type {(points: Points, task: TaskView) => string[]} */
export const featureNames = ({ features }, { translations }) =>
  features.map((name) => translations.find(([stored]) => stored === name)?.[1] ?? name);

/** With one feature, x₂ is 0 throughout and is no input. */
export const onALine = (/** @type {Points} */ { features }) => features?.length === 1;

export class Sample {
  /**
   * @param {Points} points
   * @param {TaskView} task
   * @param {Scaler | null} scaler
   * @param {Uint8Array} role TRAIN, TEST or HIDDEN, for each point
   */
  constructor(points, task, scaler = null, role = new Uint8Array(points.label.length)) {
    this.points = points;
    this.task = task;
    this.scaler = scaler;
    this.role = role;
    this.mean = scaler?.mean ?? [0, 0];
    this.scale = scaler?.scale ?? [1, 1];
    this.length = points.label.length;
    this.x1 = new Float64Array(points.x1).map((x) => (x - this.mean[0]) / this.scale[0]);
    this.x2 = new Float64Array(points.x2).map((x) => (x - this.mean[1]) / this.scale[1]);
    /** In regression, the second coordinate is the target and no input of the kernel. */
    this.input2 = task.hasTarget ? new Float64Array(this.length) : this.x2;
    this.onALine = onALine(points);
    /** How many inputs the model has. */
    this.width = task.hasTarget || this.onALine ? 1 : 2;
    this.trainCount = this.count(TRAIN);
  }

  get features() {
    return featureNames(this.points, this.task);
  }

  /** @type {(x1: number, x2: number) => XY} */
  toModel = (x1, x2) => [(x1 - this.mean[0]) / this.scale[0], (x2 - this.mean[1]) / this.scale[1]];

  /** @type {(x1: number, x2: number) => XY} */
  toData = (x1, x2) => [x1 * this.scale[0] + this.mean[0], x2 * this.scale[1] + this.mean[1]];

  /**
   * w and b of the same f, as a function of the coordinates on the plot's axes.
   * @type {(model: Model) => {w: number[] | null, b: number}}
   */
  inDataUnits({ w: normal, b }) {
    const { scale, mean, task } = this;
    const [unit, level] = task.hasTarget ? [scale[1], mean[1]] : [1, 0];
    const w = normal?.slice(0, this.width).map((value, k) => (value * unit) / scale[k]);
    const shift = w?.reduce((sum, value, k) => sum + value * mean[k], 0) ?? 0;
    return { w: w ?? null, b: b * unit + level - shift };
  }

  /** An x or a w, in as many numbers as there are inputs. @param {number[]} values */
  written = (values) => vector(values.slice(0, this.width));

  /** @type {(i: number) => XY} */
  at = (i) => [this.x1[i], this.x2[i]];

  /** TRAIN, VALIDATION or TEST. Hidden points count as training's. @param {number} i */
  part(i) {
    if (this.role[i] !== TEST) return TRAIN;
    return this.points.split?.[i] === 1 ? VALIDATION : TEST;
  }

  /** @param {number} role */
  count(role) {
    return this.role.reduce((total, own) => total + Number(own === role), 0);
  }

  /** y for each point, and 0 for a class that takes no part. A negative class of −1 is all the others. @param {XY} classes */
  signs([negative, positive]) {
    return new Int8Array(this.points.label).map((label) =>
      label === positive ? 1 : -Number(negative < 0 || label === negative),
    );
  }

  /**
   * The mean of `value` over one part of the points; NaN if there are none.
   * @param {number} part TRAIN, VALIDATION or TEST
   * @param {(i: number) => number | boolean} value
   */
  average(part, value) {
    let [sum, total] = [0, 0];
    for (let i = 0; i < this.length; i++) {
      if (this.part(i) !== part) continue;
      sum += Number(value(i));
      total++;
    }
    return sum / total;
  }
}
