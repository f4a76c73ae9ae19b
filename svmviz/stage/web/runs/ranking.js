/** The ranking SVM: w turns until the scores w·x put the grades in order. */

import { doubles } from "../core/arrays.js";
import { contours, outline } from "../core/contours.js";
import { el } from "../core/dom.js";
import { formula } from "../core/formula.js";
import { count, num, t, tidy, vector } from "../core/text.js";
import { lineEntry } from "../paint/legend.js";
import { stroke } from "../paint/strokes.js";
import { lineAt, paintNormal } from "./lines.js";
import { accountOf, isFlat } from "./measures.js";
import { aside, gist, say } from "./prose.js";
import { Run } from "./run.js";

const LISTED = 48;

/** The differences of the pairs, as a two-class problem whose line passes through the origin.
 * @template {LineSpec} [Spec=LineSpec]
 * @extends {Run<Spec>}
 */
export class DifferencesRun extends Run {
  path = doubles(this.spec.path);

  /** @param {number} step */
  stateAt(step) {
    return lineAt(this.path, step);
  }
}

/** @extends {DifferencesRun<RankingSpec>} */
export class RankingRun extends DifferencesRun {
  level = 0;
  leads = ["ordered"];
  sign = new Int8Array(this.sample.length).fill(1);
  objectives = doubles(this.spec.objective);
  #query = 0;

  /** @type {Run["arrange"]} */
  arrange({ desk }) {
    this.#query = desk.query < (this.sample.points.queries?.length ?? 0) ? desk.query : 0;
  }

  /** @type {Run["paint"]} */
  paint(brush, frame) {
    if (isFlat(this, frame)) return () => {};
    const field = this.fieldAt(brush.port, frame);
    const [low, high] = [Math.min(...frame.f), Math.max(...frame.f)];
    const levels = Array.from({ length: 9 }, (_, k) => low + ((high - low) * k) / 8);
    const lines = outline(levels.flatMap((level) => contours(field, level)));
    stroke(brush.ctx, lines, brush.theme.muted, 1, { opacity: 0.55 });
    const centre = this.sample.toModel(brush.port.centre[0], brush.port.centre[1]);
    const through = { ...frame.model, b: -this.valueAt(centre, frame.model) };
    return () => paintNormal(brush, this.sample, through);
  }

  boundary() {
    return new Path2D();
  }

  isWrong() {
    return false;
  }

  /** @type {Run["measure"]} */
  measure({ step }) {
    return { b: Number.NaN, ordered: this.spec.ordered[step] / this.spec.pairs };
  }

  /** @type {Run["figures"]} */
  figures(frame) {
    return [
      ...super.figures(frame),
      [t("Pairs"), count(this.spec.pairs)],
      [t("Inside the margin"), count(this.spec.violated[frame.step])],
    ];
  }

  /** @type {Run["explain"]} */
  explain(frame) {
    const sentence = frame.step
      ? t("The pairs inside the margin turned w to {w}.", { w: vector(this.stateAt(frame.step).w) })
      : t("With w = 0 every item scores the same, and no pair is in order.");
    return [say(sentence), ...this.#order(frame)];
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    const sentence = t(
      "Each item scores w·x. A better grade should lead by 1 or more, and each pair that does not is charged for.",
    );
    const units = t("w is in the data's own units. The objective is in standardised ones.");
    const note = this.sample.scaler ? [aside(units)] : [];
    return [gist(sentence), ...this.#order(frame), ...note];
  }

  /** @param {Frame} frame */
  #order({ step, f }) {
    const { label, query, queries = ["1"] } = this.sample.points;
    const items = [...f.keys()].filter((i) => (query?.[i] ?? 0) === this.#query);
    const stride = Math.ceil(items.length / LISTED);
    const order = items.sort((p, q) => f[q] - f[p]).filter((_, k) => k % stride === 0);
    const chips = order.map((i) =>
      el("li", { style: `--tone: var(--class-${label[i]})` }, this.sample.task.names[label[i]]),
    );
    return [
      formula("½‖w‖² + C Σ max(0, 1 − w·(x_i − x_j))", `= ${num(this.objectives[step], 5)}`),
      aside(
        t("Grades in query {name}, from the highest score down:", { name: queries[this.#query] }),
      ),
      el("ol", { class: "order" }, ...chips),
    ];
  }

  /** @type {Run["describePoint"]} */
  describePoint(i, frame) {
    const { query: rows, queries, x1, x2 } = this.sample.points;
    const [w1, w2] = accountOf(this, frame).w ?? [0, 0];
    const query = queries?.[rows?.[i] ?? 0] ?? "1";
    return [t("Query {query}, score {score}", { query, score: tidy(w1 * x1[i] + w2 * x2[i]) })];
  }

  /** @type {Run["curve"]} */
  curve() {
    const values = this.spec.ordered.map((/** @type {number} */ n) => (100 * n) / this.spec.pairs);
    return { series: [{ label: t("% of pairs in order"), values, tone: "accent" }], top: 100 };
  }

  /** @type {Run["legend"]} */
  legend() {
    return [lineEntry(t("equal score"), "muted", 1)];
  }
}
