/** f on a grid that covers the canvas. */

import { KernelSum, kernelFunction } from "./kernels.js";

/** The grid overhangs the canvas, so that contours close out of sight. */
const OVERHANG = 2;

export class Field {
  /**
   * @param {import("./geometry.js").Viewport} port
   * @param {import("./sample.js").Sample} sample
   * @param {KernelSpec | undefined} kernel
   * @param {number} cell the side of a cell, in pixels
   */
  constructor(port, sample, kernel, cell) {
    this.key = port.key;
    this.cell = cell;
    this.origin = -OVERHANG * cell;
    this.sample = sample;
    this.columns = Math.ceil(port.width / cell) + 2 * OVERHANG + 1;
    this.rows = Math.ceil(port.height / cell) + 2 * OVERHANG + 1;
    const node = (/** @type {number} */ k) =>
      sample.toModel(...port.toData(this.origin + k * cell, this.origin + k * cell));
    this.x1 = Float64Array.from({ length: this.columns }, (_, k) => node(k)[0]);
    this.x2 = Float64Array.from({ length: this.rows }, (_, k) => (sample.onALine ? 0 : node(k)[1]));
    this.values = new Float64Array(this.columns * this.rows);
    this.sum = kernel && this.#kernelSum(kernel);
  }

  /**
   * In regression the plot is x against y, and the field is y − f(x): zero on the curve.
   * @param {Model} model
   */
  update({ w, coef, b }) {
    const { x1, x2, values, columns, rows } = this;
    const sum = w || !coef ? null : this.sum?.update(coef);
    const [w1, w2] = w ?? [0, 0];
    const regression = this.sample.task.hasTarget;
    for (let row = 0, k = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++, k++) {
        const f = b + (sum ? sum[regression ? column : k] : w1 * x1[column] + w2 * x2[row]);
        values[k] = regression ? x2[row] - f : f;
      }
    }
    return this;
  }

  /** @param {KernelSpec} kernel */
  #kernelSum(kernel) {
    const { x1, x2, sample, columns, rows } = this;
    const k = kernelFunction(kernel);
    if (sample.task.hasTarget) {
      return new KernelSum(columns, sample.length, (values, i, weight) => {
        for (let c = 0; c < columns; c++) values[c] += weight * k(x1[c], 0, sample.x1[i], 0);
      });
    }
    const across = new Float64Array(columns);
    return new KernelSum(columns * rows, sample.length, (values, i, weight) => {
      const [z1, z2] = sample.at(i);
      // The RBF kernel is a product of one factor for each axis, which saves nearly every exp.
      const separable = kernel.name === "rbf";
      if (separable) for (let c = 0; c < columns; c++) across[c] = k(x1[c], 0, z1, 0);
      for (let row = 0, at = 0; row < rows; row++) {
        const up = separable ? weight * k(0, x2[row], 0, z2) : 0;
        if (separable) for (let c = 0; c < columns; c++) values[at++] += up * across[c];
        else for (let c = 0; c < columns; c++) values[at++] += weight * k(x1[c], x2[row], z1, z2);
      }
    });
  }
}
