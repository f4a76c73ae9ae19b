/** SMO once more, as in solvers/smo.py: from a warm start, with no trace, and able to pause. */

const CACHED_VALUES = 4_000_000;
const PAUSE_EVERY = 20_000; // multipliers visited

/** Columns of the kernel matrix. A dragged point changes one entry of each, so they are kept. */
export class Gram {
  /** @type {Map<number, Float64Array>} */ #columns = new Map();
  #key = "";
  x1 = new Float64Array();
  x2 = new Float64Array();
  /** @type {KernelFunction} */ k = () => 0;

  /** @type {(key: string, k: KernelFunction, x1: Float64Array<ArrayBuffer>, x2: Float64Array<ArrayBuffer>) => void} */
  update(key, k, x1, x2) {
    const moved = [...x1.keys()].filter((i) => x1[i] !== this.x1[i] || x2[i] !== this.x2[i]);
    if (key !== this.#key || x1.length !== this.x1.length || moved.length > 8)
      this.#columns.clear();
    for (const i of moved) this.#columns.delete(i);
    for (const [j, column] of this.#columns) {
      for (const i of moved) column[i] = k(x1[i], x2[i], x1[j], x2[j]);
    }
    this.#key = key;
    Object.assign(this, { k, x1, x2 });
  }

  /** @param {number} j */
  column(j) {
    let column = this.#columns.get(j);
    if (column) return column;
    const { k, x1, x2 } = this;
    const [z1, z2] = [x1[j], x2[j]];
    column = new Float64Array(x1.length);
    for (let i = 0; i < column.length; i++) column[i] = k(x1[i], x2[i], z1, z2);
    if (this.#columns.size * column.length > CACHED_VALUES) this.#columns.clear();
    this.#columns.set(j, column);
    return column;
  }
}

/**
 * Changes `alpha` in place. Yields now and then, and returns null if it gives up.
 * @param {Gram} K
 * @param {Dual} dual
 * @param {Float64Array} alpha must keep the constraints
 * @param {Precision} precision
 * @param {number} budget of steps
 * @returns {Generator<void, {b: number, scale: number, sums: Float64Array} | null>} with Σαyk at every point
 */
export function* smo(K, dual, alpha, { tol, tie: share, widestTie, flat }, budget) {
  const { rows, signs, linear, bounds, byClass, total = 1 } = dual;
  const n = rows.length;
  const sums = new Float64Array(K.x1.length);
  const diagonal = K.x1.map((x1, i) => K.k(x1, K.x2[i], x1, K.x2[i]));
  const tolerance = tol * (byClass || total >= 1 - 1e-9 ? 1 : total / n); // as `Dual.unit`
  const between = Math.ceil(PAUSE_EVERY / sums.length);
  for (let v = 0, used = 0; v < n; v++) {
    if (!alpha[v]) continue;
    addTo(sums, K.column(rows[v]), signs[v] * alpha[v]);
    if (++used % between === 0) yield;
  }

  /** E = f − y, without b. @param {number} v */
  const errorOf = (v) => sums[rows[v]] - signs[v] * linear[v];
  /** @param {number} v */
  const canRise = (v) => (signs[v] > 0 ? alpha[v] < bounds[v] : alpha[v] > 0);
  /** @param {number} v */
  const canFall = (v) => (signs[v] > 0 ? alpha[v] > 0 : alpha[v] < bounds[v]);
  const firstError = signs.reduce((most, _, v) => Math.max(most, Math.abs(errorOf(v))), 0);
  const promises = new Float64Array(n);

  /**
   * Among the points of one sign, or of both for 0. KKT asks that no α·y that can fall has a higher
   * error than one that can rise.
   * @param {number} side
   */
  const breach = (side) => {
    let [lowest, highest] = [Infinity, -Infinity];
    for (let v = 0; v < n; v++) {
      if (signs[v] === -side) continue;
      const error = errorOf(v);
      if (error < lowest && canRise(v)) lowest = error;
      if (error > highest && canFall(v)) highest = error;
    }
    if (lowest === Infinity) lowest = highest;
    if (highest === -Infinity) highest = lowest;
    return { side, lowest, size: highest - lowest, middle: (lowest + highest) / 2 };
  };

  for (let step = 1; step <= budget; step++) {
    const upper = breach(Number(byClass));
    const lower = byClass ? breach(-1) : upper;
    const size = Math.max(upper.size, lower.size);
    const scale = byClass ? (upper.middle - lower.middle) / 2 : 1; // the margin ρ
    if (!Number.isFinite(size) || (size < 1e-13 && scale < 1e-10)) return null;
    if (size < tolerance * scale) return { b: -(upper.middle + lower.middle) / 2, scale, sums };

    // Rounding must not choose: of the values that nearly tie, the first wins.
    const tie = Math.min((share * Math.max(firstError, size)) / size, widestTie);
    const { side, lowest } = upper.size >= lower.size - tie * size ? upper : lower;
    let i = 0;
    while (i < n && !(errorOf(i) <= lowest + tie * size && signs[i] !== -side && canRise(i))) i++;
    if (i === n) return null;

    // The partner of i promises the largest gain, slope²/2η.
    const Ki = K.column(rows[i]);
    const [errorI, least] = [errorOf(i), flat * Math.abs(diagonal[rows[i]]) + 1e-200];
    let best = 0;
    for (let v = 0; v < n; v++) {
      promises[v] = 0;
      if (signs[v] === -side || !canFall(v)) continue;
      const slope = errorOf(v) - errorI;
      if (slope <= 0) continue;
      const eta = diagonal[rows[v]] + diagonal[rows[i]] - 2 * Ki[rows[v]];
      promises[v] = (slope * slope) / Math.max(eta, least);
      if (promises[v] > best) best = promises[v];
    }
    if (!best) return null;
    const enough = best * (1 - tie) ** 2;
    let j = 0;
    while (!(promises[j] >= enough)) j++;

    const slope = errorOf(j) - errorI;
    const eta = diagonal[rows[j]] + diagonal[rows[i]] - 2 * Ki[rows[j]];
    const [edgeI, edgeJ] = [signs[i] > 0 ? bounds[i] : 0, signs[j] > 0 ? 0 : bounds[j]];
    const [roomI, roomJ] = [Math.abs(edgeI - alpha[i]), Math.abs(edgeJ - alpha[j])];
    const move = Math.min(eta > 0 ? slope / eta : Infinity, roomI, roomJ);
    if (!Number.isFinite(move)) return null;
    alpha[i] = move >= roomI * (1 - 1e-12) ? edgeI : alpha[i] + signs[i] * move;
    alpha[j] = move >= roomJ * (1 - 1e-12) ? edgeJ : alpha[j] - signs[j] * move;
    addTo(sums, Ki, move);
    addTo(sums, K.column(rows[j]), -move);
    if (step % between === 0) yield;
  }
  return null;
}

/** @type {(sums: Float64Array, column: Float64Array, weight: number) => void} */
function addTo(sums, column, weight) {
  for (let p = 0; p < sums.length; p++) sums[p] += weight * column[p];
}
