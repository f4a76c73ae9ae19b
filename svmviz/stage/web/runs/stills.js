/** Finished models with no steps to replay, such as scikit-learn's. */

import { doubles } from "../core/arrays.js";
import { wash } from "../paint/strokes.js";
import { faultEntries } from "./painting.js";
import { Run } from "./run.js";

/** @extends {Run<StillSpec>} */
export class StillRun extends Run {
  level = this.spec.margins ? 1 : 0;

  stateAt() {
    const { w, coef, b } = this.spec;
    return w
      ? { w: /** @type {XY} */ ([w[0], w[1] ?? 0]), coef: null, b }
      : this.evaluator.expansion(doubles(coef), b);
  }
}

/**
 * It has no f for a tooltip to give.
 * @template {RunSpec} [Spec=RunSpec]
 * @extends {Run<Spec>}
 */
class SilentRun extends Run {
  describePlace() {
    return { lines: [], linked: [] };
  }

  describePoint() {
    return [];
  }
}

/** The points alone, in the place of a model that is missing from a row of plots. */
export class BlankRun extends SilentRun {
  /** @type {string[]} */ leads = [];

  isWrong() {
    return false;
  }
}

/** A decision tree, as the box of each leaf: [left, right, bottom, top, class]. @extends {SilentRun<BoxesSpec>} */
export class BoxesRun extends SilentRun {
  level = 0;
  #f = doubles(this.spec.f);

  /** @type {Run["frameAt"]} */
  frameAt() {
    return { ...super.frameAt(0), f: this.#f };
  }

  /** @type {Run["paint"]} */
  paint({ ctx, theme, at, port }) {
    const regions = [new Path2D(), new Path2D()];
    const seen = (/** @type {XY} */ [x, y]) => [
      Math.round(Math.min(Math.max(x, 0), port.width)),
      Math.round(Math.min(Math.max(y, 0), port.height)),
    ];
    for (const [left, right, bottom, top, label] of this.spec.boxes) {
      const [[x0, y0], [x1, y1]] = [seen(at(left, top)), seen(at(right, bottom))];
      regions[label].rect(x0, y0, x1 - x0, y1 - y0);
    }
    regions.forEach((region, label) => void wash(ctx, region, theme.classes[label], 0.17));
    return () => {};
  }

  /** @type {Run["legend"]} */
  legend(frame) {
    return faultEntries(this, frame);
  }
}
