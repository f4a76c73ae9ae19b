/** SMO's run where a typed feature map takes the points. There H and its margins are flat. */

import { compile } from "../core/expression.js";
import { kernelOf } from "../core/kernels.js";
import { Sample } from "../core/sample.js";
import { t } from "../core/text.js";
import { LiftRun } from "./lift.js";
import { isFlat } from "./measures.js";
import { SMORun } from "./smo.js";

/** @type {(spec: MappedSpec, sample: Sample) => (x1: number, x2: number) => number[]} */
function mapOf({ features }, { onALine }) {
  const trees = /** @type {import("../core/expression.js").Expression[]} */ (features);
  const parts = trees.map(compile);
  return (x1, x2) => parts.map((part) => part(x1, onALine ? 0 : x2, 0, 0));
}

/** Two features make a plane, with a linear SVM in it. */
export class MappedPlaneRun extends SMORun {
  /** @param {MappedSpec} spec @param {Sample} sample */
  constructor({ account: _, ...spec }, sample) {
    const phi = mapOf(spec, sample);
    const places = [...sample.x1.keys()].map((i) => phi(...sample.at(i)));
    const [x1, x2] = [0, 1].map((axis) => places.map((place) => place[axis]));
    const points = { ...sample.points, x1, x2, features: spec.axes };
    const [across, up] = [x1, x2].map((all) => Math.max(...all) - Math.min(...all));
    // At one scale, (x, x²) would be a sliver with no street to see.
    const unequal = Math.min(across, up) > 0 && Math.max(across / up, up / across) > 2.5;
    const headline = unequal ? t("Each axis has its own scale") : "";
    super(
      { ...spec, headline, points, kernel: kernelOf({}) },
      new Sample(points, sample.task, null, sample.role),
    );
    if (unequal) this.stretch = /** @type {Scaler} */ ({ mean: [0, 0], scale: [across, up] });
  }
}

/** Three make a space, which is drawn as the kernel lab draws its lift. */
export class MappedSpaceRun extends SMORun {
  paintsAll = true;
  handheld = true;
  detached = true;
  #space;

  /** @param {MappedSpec} spec @param {Sample} sample */
  constructor(spec, sample) {
    super({ ...spec, headline: t("Drag to turn") }, sample);
    const lift = { ...spec, lift: "", formula: "", separable: null, w: [], b: 0 };
    this.#space = new LiftRun(lift, sample, mapOf(spec, sample));
  }

  /** @type {Run["arrange"]} */
  arrange(stage) {
    this.#space.arrange(stage);
  }

  /** @type {Run["grab"]} */
  grab(...press) {
    return this.#space.grab(...press);
  }

  /** @type {Run["nudge"]} */
  nudge(...press) {
    return this.#space.nudge(...press);
  }

  /** @type {Run["paint"]} */
  paint(brush, frame) {
    const [{ lifted }, { coef, b }] = [this.#space, frame.model];
    const w = [0, 1, 2].map(
      (axis) => coef?.reduce((sum, c, i) => sum + c * lifted[i][axis], 0) ?? 0,
    );
    const ring = (/** @type {number} */ i) =>
      this.spec.asking || brush.hides("rings") ? 0 : this.ring(i, frame);
    const margins = !brush.hides("street");
    return this.#space.draw(brush, isFlat(this, frame) ? 1 : 2, { w, b, margins, ring });
  }
}
