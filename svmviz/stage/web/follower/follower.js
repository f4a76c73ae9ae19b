/** Previews the optimum while a hand is moving, a slice of each frame at a time. */

import { isKernelParam, isValid, kernelFunction, kernelOf } from "../core/kernels.js";
import { dualOf, duelsOf, FOLLOWED, feasibleStart, priceOf, sampleOf, weightsOf } from "./pose.js";
import { Gram, smo } from "./smo.js";

const WORK = 2e8; // multipliers visited, after which it leaves a problem to Python
const PATIENCE = 250; // milliseconds that a preview may lag before Python is asked as well

/** @typedef {{follow: FollowView, task: TaskView, points: Points, values: Values}} Request */

/** A page's settings by their usual names. @type {(follow: Follow, values: Values) => Values} */
export function usualValues({ fixed, aliases = {} }, values) {
  const renamed = Object.entries(aliases).map(([usual, own]) => [usual, values[own]]);
  return { ...values, ...Object.fromEntries(renamed), ...fixed };
}

/** @type {(follow: Follow, name: string) => boolean} */
export const follows = ({ aliases = {} }, name) =>
  FOLLOWED.includes(name) || isKernelParam(name) || Object.values(aliases).includes(name);

export class Follower {
  #gram = new Gram();
  /** The last answer, to start from. @type {{points: Points, C: number, coef: Map<string, Float64Array>} | null} */
  #last = null;
  /** @type {Generator<void, Preview | null> | null} */ #job = null;
  /** @type {Request | null} */ #next = null;
  #began = 0;
  #failed = false;

  get busy() {
    return Boolean(this.#job || this.#next);
  }

  get keepsUp() {
    return !this.#failed && !(this.#job && performance.now() - this.#began > PATIENCE);
  }

  /** Only the latest request is solved. @param {Request} request */
  ask(request) {
    this.#next = request;
  }

  /** Python has answered: drop the work, and start from its answer next time. @type {(points: Points, C: number, machines: [XY, Float64Array][]) => void} */
  yieldTo(points, C, machines) {
    this.#job = this.#next = null;
    this.#failed = false;
    this.#last = { points, C, coef: new Map(machines.map(([duel, coef]) => [String(duel), coef])) };
  }

  /**
   * @param {number} slice milliseconds to work for
   * @returns {Preview | null} an answer, if one has converged
   */
  work(slice) {
    const now = performance.now();
    if (this.#next && (!this.#job || now - this.#began > 2 * PATIENCE)) {
      this.#failed ||= Boolean(this.#job);
      [this.#job, this.#next, this.#began] = [this.#solve(this.#next), null, now];
    }
    while (this.#job) {
      const { done, value } = this.#job.next();
      if (done) {
        this.#job = null;
        this.#failed = !value;
        return value;
      }
      if (performance.now() - now > slice) break;
    }
    return null;
  }

  /** @param {Request} request @returns {Generator<void, Preview | null>} */
  *#solve({ follow, task, points, values: settings }) {
    const values = usualValues(follow, settings);
    const [sample, kernel, C] = [
      sampleOf(points, task, values),
      follow.own ?? kernelOf(values),
      priceOf(values),
    ];
    const typed = ["formula", "features"].includes(String(values.kernel));
    if (typed ? follow.own?.name !== values.kernel : follow.own) return null;
    // Far from the origin, x·z has no digits left for the differences between points.
    const last = sample.length - 1;
    const origin =
      kernel.name === "linear" &&
      follow.form !== "one_class" &&
      Math.hypot(...sample.at(last)) > 100
        ? sample.at(last)
        : [0, 0];
    const inputs = [sample.x1, sample.input2].map((x, axis) =>
      x.map((value) => value - origin[axis] * Number(x[last] !== 0)),
    );
    this.#gram.update(JSON.stringify(kernel), kernelFunction(kernel), inputs[0], inputs[1]);

    const budget = Math.min(WORK / sample.length, 100_000);
    /** @type {Preview["machines"]} */ const machines = [];
    for (const duel of duelsOf(sample, values)) {
      const dual = dualOf(follow.form, sample, duel, values);
      // A dual with several stationary points must take Python's way, from 0, to reach Python's.
      const alpha = feasibleStart(dual, isValid(kernel) ? this.#earlier(points, duel, C) : () => 0);
      const end = yield* smo(this.#gram, dual, alpha, follow.precision, budget);
      if (!end) return null;
      const coef = new Float64Array(sample.length);
      alpha.forEach((value, v) => {
        coef[dual.rows[v]] += (dual.signs[v] * value) / end.scale;
      });
      const shift = coef.reduce(
        (sum, c, i) => sum + c * (inputs[0][i] * origin[0] + inputs[1][i] * origin[1]),
        0,
      );
      machines.push({
        duel,
        dual,
        alpha,
        coef,
        scale: end.scale,
        b: end.b - shift * end.scale,
        f: end.sums.map((sum) => (sum + end.b) / end.scale),
      });
    }
    this.#last = {
      points,
      C,
      coef: new Map(machines.map(({ duel, coef }) => [String(duel), coef])),
    };
    const [weights, tolerance] = [weightsOf(sample, values), 2 * follow.precision.tol];
    return { sample, kernel, C, weights, tolerance, values, settings, machines };
  }

  /** Each point's coefficient in the last answer. @type {(points: Points, duel: XY, C: number) => (row: number) => number} */
  #earlier(points, duel, C) {
    const [last, coef] = [this.#last, this.#last?.coef.get(String(duel))];
    if (!last || !coef) return () => 0;
    // Scaled with C, the multipliers stay in the box, and those at its edge stay there.
    const scale = Number.isFinite(C + last.C) ? C / last.C : 1;
    if (points.x1.length >= coef.length) return (row) => scale * (coef[row] ?? 0);
    const byPlace = new Map(last.points.x1.map((x1, i) => [`${x1} ${last.points.x2[i]}`, coef[i]]));
    return (row) => scale * (byPlace.get(`${points.x1[row]} ${points.x2[row]}`) ?? 0);
  }
}
