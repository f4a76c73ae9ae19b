/** The margin view: f upwards, so that H, H1 and H2 hold still and the points move. */

import { doubles, indices, mix, singles } from "../core/arrays.js";
import { el } from "../core/dom.js";
import { Sample } from "../core/sample.js";
import { count, t } from "../core/text.js";
import { isFlat } from "./measures.js";
import { aside, gist } from "./prose.js";
import { SMORun } from "./smo.js";

const SIDE = 8; // of an image, in pixels

/** The plot's own f, which is the height. @type {(frame: Frame) => Frame} */
const asDrawn = (frame) => ({ ...frame, model: { ...frame.model, w: [0, 1], b: 0 } });

export class MarginRun extends SMORun {
  #own = /** @type {MarginSpec} */ (this.spec);
  /** The steps whose f was sent. The browser has no features to work out the others from. */
  #kept = indices(this.#own.kept);
  #heights = singles(String(this.#own.heights));
  #last = doubles(this.spec.f);
  /** @type {Frame | null} */ #frame = null;
  /** @type {Frame | null} */ #placed = null;

  /** The latest state that is known by this step. @param {number} step */
  #known(step) {
    const [k, n] = [this.#kept.findLastIndex((kept) => kept <= step), this.sample.length];
    const isLast = k === this.#kept.length - 1;
    const f = isLast ? this.#last : new Float64Array(this.#heights.subarray(k * n, (k + 1) * n));
    return { f, step: this.#kept[k] };
  }

  /** @type {Run["frameAt"]} */
  frameAt(wanted) {
    const position = Math.min(wanted, this.steps);
    if (this.#frame?.position === position) return this.#frame;
    const step = Math.ceil(position);
    const [from, to] = [this.#known(Math.floor(position)), this.#known(step)];
    const f = from.f.map((value, i) => mix(value, to.f[i], position % 1 || 1));
    this.#frame = { step, position, model: { ...this.stateAt(to.step), w: null }, f };
    return this.#frame;
  }

  /** @type {Run["arrange"]} */
  arrange(stage) {
    const frame = this.frameAt(stage.playback?.shown ?? this.steps);
    if (frame === this.#placed) return;
    this.#placed = frame;
    const { points, task, scaler, role } = this.sample;
    this.sample = new Sample({ ...points, x2: [...frame.f] }, task, scaler, role);
  }

  /** A finger scrolls the page, and only a mouse pans. @type {Run["grab"]} */
  grab(_plot, _pixel, _onPoint, touch) {
    return touch ? {} : null;
  }

  /** @type {Run["paint"]} */
  paint(brush, frame) {
    return isFlat(this, frame) ? () => {} : super.paint(brush, asDrawn(frame));
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    return super.legend(isFlat(this, frame) ? frame : asDrawn(frame), stepping);
  }

  equation() {
    return "";
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    const view = t(
      "A point's height is its f(x), computed from all the features. Left and right do not affect its class: they only keep the points apart.",
    );
    return [gist(view), ...super.summary(frame)];
  }

  /** @type {Run["explain"]} */
  explain(frame) {
    const { step } = this.#known(frame.step);
    const behind = t(
      "A run this long keeps {kept} of its states, so the plot and its figures are still those of step {step}.",
      { kept: count(this.#kept.length), step: count(step) },
    );
    return [...(step < frame.step ? [aside(behind)] : []), ...super.explain(frame)];
  }

  /** No one x lies at a place on this plot. */
  describePlace() {
    return { lines: [], linked: [] };
  }

  /** @type {Run["cells"]} */
  cells(i) {
    const { columns, tips } = this.#own;
    return tips[i]?.split("\t").map((cell, k) => [columns[k] ?? "", cell]) ?? [];
  }

  /** @type {Run["picture"]} */
  picture(i) {
    if (!this.#own.ink) return null;
    const [ink, image] = [atob(String(this.#own.ink)), new ImageData(SIDE, SIDE)];
    for (let k = 0; k < SIDE * SIDE; k++) {
      const grey = 255 - ink.charCodeAt(i * SIDE * SIDE + k);
      image.data.set([grey, grey, grey, 255], 4 * k);
    }
    const canvas = el("canvas", { width: SIDE, height: SIDE });
    canvas.getContext("2d")?.putImageData(image, 0, 0);
    return canvas;
  }
}
