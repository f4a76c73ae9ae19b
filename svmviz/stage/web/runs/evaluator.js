/** f(x) = w·x + b, or Σ coefᵢ·k(xᵢ, x) + b: at a place, at every point, and over the whole plot. */

import { Field } from "../core/field.js";
import { KernelSum, kernelFunction, kernelOf } from "../core/kernels.js";

/** It keeps its sums from one model to the next, since a step changes few of their terms. */
export class Evaluator {
  #sample;
  #kernel;
  #k;
  #sums;
  /** @type {Field | null} */ #field = null;

  /**
   * @param {import("../core/sample.js").Sample} sample
   * @param {KernelSpec | undefined} kernel
   */
  constructor(sample, kernel) {
    const [{ x1, input2, length }, k] = [sample, kernelFunction(kernel ?? kernelOf({}))];
    this.curved = kernel !== undefined && kernel.name !== "linear";
    this.#sample = sample;
    this.#kernel = kernel;
    this.#k = k;
    this.#sums = new KernelSum(length, length, (values, i, weight) => {
      const [z1, z2] = [x1[i], input2[i]];
      for (let p = 0; p < length; p++) values[p] += weight * k(x1[p], input2[p], z1, z2);
    });
  }

  /** The linear kernel's sum folds into one vector w. @type {(coef: Float64Array, b: number) => Model} */
  expansion(coef, b) {
    const dot = (/** @type {Float64Array} */ x) => coef.reduce((sum, c, i) => sum + c * x[i], 0);
    return { w: this.curved ? null : [dot(this.#sample.x1), dot(this.#sample.input2)], coef, b };
  }

  /** Each point's term of f at a place. @type {(place: XY, coef: Float64Array) => Float64Array} */
  terms([z1, z2], coef) {
    const { x1, input2, width } = this.#sample;
    return coef.map((c, i) => c && c * this.#k(x1[i], input2[i], z1, width > 1 ? z2 : 0));
  }

  /** @type {(place: XY, model: Model) => number} */
  at(place, { w, coef, b }) {
    if (w) return w[0] * place[0] + w[1] * place[1] + b;
    return coef ? this.terms(place, coef).reduce((sum, term) => sum + term, b) : b;
  }

  /** @type {(model: Model) => Float64Array} */
  atPoints({ w, coef, b }) {
    if (coef && !w) return this.#sums.update(coef).map((sum) => sum + b);
    const { x1, input2 } = this.#sample;
    return x1.map((x, i) => (w ? w[0] * x + w[1] * input2[i] : 0) + b);
  }

  /** Takes a model's f at the points as known. @type {(model: Model, f: Float64Array) => void} */
  remember({ coef, b }, f) {
    this.#sums.coef.set(coef ?? []);
    this.#sums.values.set(f.map((value) => value - b));
  }

  /** @type {(port: Brush["port"], model: Model) => Field} */
  onGrid(port, model) {
    if (this.#field?.key !== port.key) {
      const costly = this.#kernel?.name !== "rbf" && this.#sample.length > 1000;
      const cell = this.curved ? Math.max(costly ? 10 : 6, port.width / 160) : 12;
      this.#field = new Field(port, this.#sample, this.#kernel, cell);
    }
    return this.#field.update(model);
  }
}
