/** From one slide to the next, each point travels from where it was on the plot. */

import { clamp, mix } from "../core/arrays.js";
import { prefersStillness } from "../core/dom.js";

const DURATION = 900; // milliseconds
const MOST = 400; // points

export class Glide {
  /** Where each point was last painted. @type {XY[]} */ seen = [];
  /** How far the points have come, from 0 to 1. */ share = 1;
  /** @type {XY[]} */ #from = [];
  #start = 0;

  /** @type {(points: Points, before?: Glide) => void} */
  begin({ features, label }, before) {
    this.features = String(features);
    const alike = before?.features === this.features && label.length <= MOST;
    this.#from = alike && !prefersStillness() ? before.seen : [];
    this.share = Number(!this.#from.length);
  }

  /** @param {number} now */
  advance(now) {
    if (this.share === 1) return;
    this.#start ||= now;
    this.share = clamp((now - this.#start) / DURATION, 0, 1);
  }

  /** Point i, on its way to this pixel. A new one falls in from above. @type {Brush["glide"]} */
  at = (i, [x, y]) => {
    const [fromX, fromY] = this.#from[i] ?? [x, -20];
    const eased = this.share ** 2 * (3 - 2 * this.share);
    /** @type {XY} */ const pixel = [mix(fromX, x, eased), mix(fromY, y, eased)];
    if (i < MOST) this.seen[i] = pixel;
    return pixel;
  };
}
