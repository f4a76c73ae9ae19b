/** From points and settings to dual problems, as models/problem.py and solvers/dual.py pose them. */

import { Sample, TEST, TRAIN } from "../core/sample.js";

/** The settings that a preview can follow. A change to any other has to wait for Python. */
export const FOLLOWED = [
  ...["C", "hard_margin", "kernel", "gamma", "degree", "coef0", "epsilon", "target_epsilon"],
  ...["standardise", "test_share", "strategy", "duel", "weight", "balanced", "nu"],
];

/** @type {(points: Points, task: TaskView, values: Values) => Sample} */
export function sampleOf(points, task, { standardise = "auto", test_share: share = 0 }) {
  /** @type {number[]} */ const seen = [];
  const tested = (/** @type {number} */ rank) => Math.floor(rank * Number(share) + 1e-9);
  const supplied = points.split?.some(Boolean) ? points.split : null;
  const role = Uint8Array.from(points.label, (label, i) => {
    if (supplied) return supplied[i] ? TEST : TRAIN;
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
export function duelsOf({ points, task }, { strategy, duel }) {
  if (!strategy) return [task.signed || task.hasTarget ? [0, 1] : [-1, 0]];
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
export const priceOf = ({ hard_margin, C }) => (hard_margin ? Infinity : Number(C ?? 1));

/** Of the negative class and the positive one. @type {(sample: Sample, values: Values) => XY} */
export function weightsOf(sample, { balanced, weight = 1 }) {
  const share = sample.average(TRAIN, (i) => sample.points.label[i]);
  return balanced ? [0.5 / (1 - share), 0.5 / share] : [1, Number(weight)];
}

/** In the model's units. @type {(sample: Sample, values: Values) => number} */
export function epsilonOf({ scale }, { epsilon = 0, target_epsilon: exact = [] }) {
  const [typed] = /** @type {number[]} */ (exact);
  return typed === undefined ? Number(epsilon) : Math.abs(typed) / scale[1];
}

/** As models/nu.py has it: just short of the largest that is feasible. @type {(sample: Sample, values: Values) => number} */
export function nuOf(sample, { nu }) {
  const share = sample.average(TRAIN, (i) => sample.points.label[i]);
  const most = sample.task.signed ? Math.floor(2000 * Math.min(share, 1 - share) - 1e-6) / 1000 : 1;
  return Math.min(Number(nu), Math.max(most, 1e-4));
}

/**
 * Each multiplier of a training point, as [sign, linear term, bound].
 * @type {Record<Follow["form"], (sign: number, target: number, C: number, epsilon: number) => number[][]>}
 */
const FORMS = {
  classes: (sign, _, C) => (sign ? [[sign, 1, C]] : []),
  tube: (_, target, C, epsilon) => [1, -1].map((sign) => [sign, sign * target - epsilon, C]),
  nu: (sign) => [[sign, 0, 1]],
  one_class: () => [[1, 0, 1]],
};

/** @type {(form: Follow["form"], sample: Sample, duel: XY, values: Values) => Dual} */
export function dualOf(form, sample, duel, values) {
  const [signs, C, weights] = [sample.signs(duel), priceOf(values), weightsOf(sample, values)];
  const epsilon = epsilonOf(sample, values);
  /** @type {number[][][]} */ const copies = [[], []];
  for (let i = 0; i < sample.length; i++) {
    if (sample.role[i] !== TRAIN) continue;
    const multipliers = FORMS[form](
      signs[i],
      sample.x2[i],
      C * weights[Number(signs[i] > 0)],
      epsilon,
    );
    for (let k = 0; k < multipliers.length; k++) copies[k].push([i, ...multipliers[k]]);
  }
  const all = copies.flat();
  const column = (/** @type {number} */ k) => new Float64Array(all.map((terms) => terms[k]));
  const byClass = form === "nu";
  const total =
    "nu" in values ? (nuOf(sample, values) * all.length) / (byClass ? 2 : 1) : undefined;
  return {
    rows: new Uint16Array(column(0)),
    signs: column(1),
    linear: column(2),
    bounds: column(3),
    byClass,
    total,
  };
}

/**
 * The multipliers nearest to earlier coefficients α·y that keep this dual's constraints.
 * @type {(dual: Dual, coef: (row: number) => number) => Float64Array}
 */
export function feasibleStart({ rows, signs, bounds, total }, coef) {
  const wanted = signs.map((sign, v) => Math.max(sign * coef(rows[v]), 0));
  // With ν the coefficients come divided by ρ, and the largest were at the bound of 1.
  const unit =
    total === undefined ? 1 : wanted.reduce((most, value) => Math.max(most, value), 0) || 1;
  const alpha = wanted.map((value, v) =>
    value / unit >= bounds[v] * (1 - 1e-9) ? bounds[v] : value / unit,
  );
  const sums = [-1, 1].map((side) =>
    alpha.reduce((sum, value, v) => sum + (signs[v] === side ? value : 0), 0),
  );
  const goal = total ?? Math.min(...sums);
  // Rounding must not leave a multiplier a hair from its bound, where it would pin b.
  const noise = 1e-10 * Math.max(goal, ...sums);
  // Free multipliers give way first: the others will mostly stay where they are.
  for (const onlyFree of [true, false]) {
    alpha.forEach((value, v) => {
      const side = Number(signs[v] > 0);
      const lack = goal - sums[side];
      if (Math.abs(lack) <= noise || (onlyFree && (value === 0 || value === bounds[v]))) return;
      const edge = lack > 0 ? bounds[v] : 0;
      alpha[v] = Math.abs(edge - value) < Math.abs(lack) + noise ? edge : value + lack;
      sums[side] += alpha[v] - value;
    });
  }
  return alpha;
}
