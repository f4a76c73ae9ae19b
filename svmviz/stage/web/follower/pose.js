/** From points and settings to dual problems, as models/problem.py and solvers/dual.py pose them. */

import { Sample, TEST, TRAIN } from "../core/sample.js";

/** The settings that a preview can follow. A change to any other has to wait for Python. */
export const FOLLOWED = [
  ...["C", "hard_margin", "kernel", "gamma", "degree", "coef0", "epsilon"],
  ...["standardise", "test_share", "strategy", "duel"],
];

/** @type {(points: Points, task: TaskView, values: Values) => Sample} */
export function sampleOf(points, task, { standardise = "auto", test_share: share = 0 }) {
  /** @type {number[]} */ const seen = [];
  const tested = (/** @type {number} */ rank) => Math.floor(rank * Number(share) + 1e-9);
  const role = Uint8Array.from(points.label, (label) => {
    seen[label] = (seen[label] ?? 0) + 1;
    return tested(seen[label]) > tested(seen[label] - 1) ? TEST : TRAIN;
  });
  if (standardise === "auto" ? !points.standardise : standardise === "off") {
    return new Sample(points, task, null, role);
  }
  const [across, up] = [points.x1, points.x2].map((column) => {
    const values = column.filter((_, i) => role[i] === TRAIN);
    const mean = values.reduce((sum, x) => sum + x, 0) / values.length;
    const spread = Math.sqrt(values.reduce((sum, x) => sum + (x - mean) ** 2, 0) / values.length);
    return [mean, values.some((x) => x !== values[0]) ? spread || 1 : 1];
  });
  return new Sample(points, task, { mean: [across[0], up[0]], scale: [across[1], up[1]] }, role);
}

/** Each machine's negative and positive class. @type {(sample: Sample, values: Values) => XY[]} */
export function duelsOf({ points }, { strategy, duel }) {
  if (!strategy) return [[0, 1]];
  const present = [...new Set(points.label)].sort();
  /** @type {XY[]} */
  const all =
    strategy === "rest"
      ? present.map((label) => [-1, label])
      : present.flatMap((a) => present.filter((b) => a < b).map((b) => /** @type {XY} */ ([a, b])));
  const watched = all.filter(([negative, positive]) => 10 * positive + negative + 11 === duel);
  return watched.length ? watched : all;
}

/** @type {(values: Values) => number} */
export const priceOf = ({ hard_margin, C }) => (hard_margin ? Infinity : Number(C));

/** Each multiplier of a training point, as [sign, linear term, bound]. @type {Record<Follow["form"], (sign: number, target: number, values: Values) => number[][]>} */
const FORMS = {
  classes: (sign, _, values) => (sign ? [[sign, 1, priceOf(values)]] : []),
  tube: (_, target, values) =>
    [1, -1].map((sign) => [sign, sign * target - Number(values.epsilon), priceOf(values)]),
};

/** @type {(form: Follow["form"], sample: Sample, duel: XY, values: Values) => Dual} */
export function dualOf(form, sample, duel, values) {
  const signs = sample.signs(duel);
  /** @type {number[][][]} */ const copies = [[], []];
  for (let i = 0; i < sample.length; i++) {
    if (sample.role[i] !== TRAIN) continue;
    FORMS[form](signs[i], sample.x2[i], values).forEach(
      (terms, k) => void copies[k].push([i, ...terms]),
    );
  }
  const all = copies.flat();
  const column = (/** @type {number} */ k) => new Float64Array(all.map((terms) => terms[k]));
  return {
    rows: new Uint16Array(column(0)),
    signs: column(1),
    linear: column(2),
    bounds: column(3),
  };
}

/**
 * The multipliers nearest to earlier coefficients α·y that keep this dual's constraints.
 * @type {(dual: Dual, coef: (row: number) => number) => Float64Array}
 */
export function feasibleStart({ rows, signs, bounds }, coef) {
  const alpha = signs.map((sign, v) => {
    const wanted = Math.max(sign * coef(rows[v]), 0);
    return wanted >= bounds[v] * (1 - 1e-9) ? bounds[v] : wanted;
  });
  let excess = alpha.reduce((sum, value, v) => sum + signs[v] * value, 0);
  // Rounding must not leave a multiplier a hair from its bound, where it would pin b.
  const noise = 1e-10 * alpha.reduce((sum, value) => sum + value, 0);
  // Free multipliers give way first: the bounded ones will mostly stay where they are.
  for (const bounded of [false, true]) {
    alpha.forEach((value, v) => {
      if (signs[v] * excess <= noise || (value === bounds[v]) !== bounded) return;
      const cut = value < Math.abs(excess) + noise ? value : Math.abs(excess);
      alpha[v] -= cut;
      excess -= signs[v] * cut;
    });
  }
  return alpha;
}
