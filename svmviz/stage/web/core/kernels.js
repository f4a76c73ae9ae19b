/** The kernels again, for drawing and for the follower. A test holds them to Python's. */

import { compile } from "./expression.js";

/** The kernel lab's explicit maps. @type {Record<string, (x1: number, x2: number) => number[]>} */
export const LIFTS = {
  bowl: (x1, x2) => [x1, x2, x1 ** 2 + x2 ** 2],
  saddle: (x1, x2) => [x1, x2, x1 * x2],
  squares: (x1, x2) => [x1 ** 2, Math.SQRT2 * x1 * x2, x2 ** 2],
};

/** @type {Record<string, (kernel: KernelSpec) => KernelFunction>} */
const KERNELS = {
  linear: () => (x1, x2, z1, z2) => x1 * z1 + x2 * z2,
  poly:
    ({ gamma, degree, coef0 }) =>
    (x1, x2, z1, z2) => {
      const base = gamma * (x1 * z1 + x2 * z2) + coef0;
      let power = 1;
      for (let k = 0; k < degree; k++) power *= base; // many times faster than **
      return power;
    },
  rbf:
    ({ gamma }) =>
    (x1, x2, z1, z2) =>
      Math.exp(-gamma * ((x1 - z1) ** 2 + (x2 - z2) ** 2)),
  laplacian:
    ({ gamma }) =>
    (x1, x2, z1, z2) =>
      Math.exp(-gamma * Math.sqrt((x1 - z1) ** 2 + (x2 - z2) ** 2)),
  sigmoid:
    ({ gamma, coef0 }) =>
    (x1, x2, z1, z2) =>
      Math.tanh(gamma * (x1 * z1 + x2 * z2) + coef0),
  bowl: () => (x1, x2, z1, z2) => x1 * z1 + x2 * z2 + (x1 ** 2 + x2 ** 2) * (z1 ** 2 + z2 ** 2),
  saddle: () => (x1, x2, z1, z2) => x1 * z1 + x2 * z2 + x1 * x2 * z1 * z2,
  squares: () => (x1, x2, z1, z2) => (x1 * z1 + x2 * z2) ** 2,
};

export const kernelFunction = (/** @type {KernelSpec} */ kernel) =>
  kernel.tree
    ? compile(/** @type {import("./expression.js").Expression} */ (kernel.tree))
    : KERNELS[kernel.name](kernel);

/** A kernel's own parameter is the setting `<kernel>_<parameter>`. @param {string} setting */
export const isKernelParam = (setting) =>
  Object.keys(KERNELS).some((kernel) => setting.startsWith(`${kernel}_`));

/** @type {(values: Values) => KernelSpec} */
export const kernelOf = ({ kernel = "linear", gamma = 1, degree = 1, coef0 = 0, ...others }) => ({
  name: String(kernel),
  gamma: Number(gamma),
  degree: Number(degree),
  coef0: Number(coef0),
  params: Object.fromEntries(
    Object.entries(others)
      .filter(([setting]) => setting.startsWith(`${kernel}_`))
      .map(([setting, value]) => [setting.slice(`${kernel}_`.length), Number(value)]),
  ),
});

/** Is every kernel matrix known to be positive semi-definite? @param {KernelSpec} kernel */
export const isValid = ({ name, coef0, tree }) =>
  !tree && name !== "sigmoid" && !(name === "poly" && coef0 < 0);

/**
 * Σ coefᵢ·k(xᵢ, ·) at fixed places. An SMO step changes two coefficients, so the sum is
 * corrected by their two columns instead of being computed again.
 */
export class KernelSum {
  /**
   * @param {number} places
   * @param {number} centres
   * @param {(values: Float64Array, i: number, weight: number) => void} addColumn
   */
  constructor(places, centres, addColumn) {
    this.values = new Float64Array(places);
    this.coef = new Float64Array(centres);
    this.addColumn = addColumn;
  }

  /** @param {Float64Array} coef */
  update(coef) {
    let [changed, used] = [0, 0];
    for (let i = 0; i < coef.length; i++) {
      if (coef[i] !== this.coef[i]) changed++;
      if (coef[i] !== 0) used++;
    }
    if (changed > 0 && used <= changed) {
      this.values.fill(0);
      this.coef.fill(0);
    }
    for (let i = 0; i < coef.length; i++) {
      if (coef[i] !== this.coef[i]) this.addColumn(this.values, i, coef[i] - this.coef[i]);
    }
    this.coef.set(coef);
    return this.values;
  }
}
