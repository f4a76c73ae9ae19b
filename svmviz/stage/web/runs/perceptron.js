/** The perceptron: one point a step, added to w. */

import { doubles, indices } from "../core/arrays.js";
import { convexHull, outline } from "../core/contours.js";
import { formula } from "../core/formula.js";
import { count, num, t, tidy } from "../core/text.js";
import { lineEntry, spotlightEntry } from "../paint/legend.js";
import { vectorSketch } from "../paint/sketches.js";
import { spotlight, stroke, wash } from "../paint/strokes.js";
import { term } from "./account.js";
import { lineAt, paintNormal } from "./lines.js";
import { accountOf, isFlat } from "./measures.js";
import { coloursOf } from "./painting.js";
import { aside, gist, say } from "./prose.js";
import { Run } from "./run.js";

/** @extends {Run<PerceptronSpec>} */
export class PerceptronRun extends Run {
  level = 0;
  leads = ["mistakes", "train_accuracy", "test_accuracy"];
  point = indices(this.spec.point);
  path = doubles(this.spec.path);
  mistakes = indices(this.spec.mistakes);
  hulls =
    this.spec.status === "not_separable" && this.spec.hasB ? [-1, 1].map((y) => this.#hull(y)) : [];

  /** The first state with the fewest mistakes, if the run does not end on one as good. */
  pocket = !this.spec.status
    ? this.steps
    : this.mistakes.reduce(
        (best, count, step) => (count < this.mistakes[best] ? step : best),
        this.steps,
      );

  /** @param {number} y */
  #hull(y) {
    const members = [...this.sign.keys()].filter((i) => this.sign[i] === y && this.trains(i));
    return convexHull(members.map(this.sample.at));
  }

  /** @param {number} step */
  stateAt(step) {
    return lineAt(this.path, step);
  }

  /** @type {Run["paint"]} */
  paint(brush, frame) {
    const { ctx, theme, at, port } = brush;
    const labels = super.paint(brush, frame);
    if (frame.step === 0) return labels;
    this.hulls.forEach((hull, k) => {
      const path = outline([hull.map((corner) => at(...corner))]);
      wash(ctx, path, coloursOf(this, theme)[k], 0.1);
      stroke(ctx, path, coloursOf(this, theme)[k], 1.4);
    });
    if (frame.step === this.steps && this.pocket < this.steps) {
      const kept = { ...frame, model: this.stateAt(this.pocket) };
      stroke(ctx, this.boundary(port, kept), theme.reference, 3);
    }
    const before = { ...frame, model: this.stateAt(frame.step - 1) };
    if (brush.stepping && before.model.w.some(Boolean))
      stroke(ctx, this.boundary(port, before), theme.muted, 2, { opacity: 0.45 });
    if (brush.stepping) spotlight(brush, at(...this.sample.at(this.point[frame.step - 1])));
    return () => {
      paintNormal(brush, this.sample, frame.model);
      labels();
    };
  }

  /** @type {Run["measure"]} */
  measure(frame) {
    return { ...super.measure(frame), mistakes: this.mistakes[frame.step] };
  }

  /** @type {Run["explain"]} */
  explain({ step }) {
    if (step === 0) {
      const start = t(
        "Start from w = 0 and b = 0. Every point has y·f = 0, which counts as a mistake.",
      );
      const given = this.path.subarray(0, 3).some(Boolean)
        ? t("Start from the w and b that you gave.")
        : start;
      return [say(given), formula("w ← w + η y x", ...(this.spec.hasB ? [", b ← b + η y"] : []))];
    }
    const i = this.point[step - 1];
    const [before, after] = [this.stateAt(step - 1), this.stateAt(step)];
    const [x, y] = [this.sample.at(i), this.sign[i]];
    const values = { n: i + 1, margin: tidy(y * this.valueAt(x, before)) };
    /** @type {Record<string, string>} */
    const reasons = {
      worst: t("Point {n} is the worst mistake, with y·f = {margin}.", values),
      cyclic: t("Point {n} is the next mistake in order, with y·f = {margin}.", values),
      random: t("Point {n} is a mistake picked at random, with y·f = {margin}.", values),
    };
    const { written, onALine } = this.sample;
    const push = term(y * this.spec.rate);
    return [
      say(
        step <= (this.spec.byHand ?? 0)
          ? t("You picked point {n}, with y·f = {margin}.", values)
          : reasons[this.spec.rule],
      ),
      formula(
        `w ← ${written(before.w)}`,
        term(
          y * this.spec.rate,
          onALine && (x[0] < 0 || this.spec.rate !== 1) ? `(${written(x)})` : written(x),
        ),
        `= ${written(after.w)}`,
      ),
      ...(this.spec.hasB ? [formula(`b ← ${tidy(before.b)} ${push} = ${tidy(after.b)}`)] : []),
      ...(onALine
        ? []
        : [
            vectorSketch([
              { from: [0, 0], to: before.w, label: t("old w"), tone: "muted" },
              {
                from: before.w,
                to: after.w,
                label: `η·y·x`,
                tone: y > 0 ? "positive" : "negative",
              },
              { from: [0, 0], to: after.w, label: t("new w"), tone: "accent" },
            ]),
          ]),
      this.#bound(step),
    ];
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    if (this.spec.status === "diverged") return [];
    const gaps = [...frame.f].filter((_, i) => this.trains(i)).map(Math.abs);
    const { w, figures } = accountOf(this, frame);
    const values = {
      count: count(figures.mistakes),
      gap: num(Math.min(...gaps) / Math.hypot(...(w ?? [])), 2),
    };
    const kept = { step: count(this.pocket), count: count(this.mistakes[this.pocket]) };
    const best = t(
      "The green line is the pocket: the best one seen, at step {step}. It gets {count} wrong.",
      kept,
    );
    const pocket = this.pocket < this.steps ? [say(best)] : [];
    const outcomes = [
      t(
        "This line separates the classes, which is all that a perceptron asks. It has no margin to keep: the nearest point is {gap} away.",
        values,
      ),
      t("One point is on the wrong side of this line."),
      t("{count} points are on the wrong side of this line.", values),
    ];
    const outcome = isFlat(this, frame)
      ? t("Here w is 0, so there is no line to draw.")
      : outcomes[Math.min(figures.mistakes, 2)];
    return [...pocket, gist(outcome), ...super.summary(frame), this.#bound(this.steps)];
  }

  /** @param {number} step */
  #bound(step) {
    const { bound } = this.spec;
    const values = { step: count(step), bound: num(bound ?? Number.NaN) };
    const text = this.hulls.length
      ? t("The two shaded convex hulls overlap, so no line can separate the classes.")
      : t(
          "Updates so far: {step}. It can take at most (R/γ)² = {bound}, where R is how far the points reach and γ is their margin.",
          values,
        );
    return aside(this.hulls.length || bound ? text : "");
  }

  /** @type {Run["curve"]} */
  curve() {
    return { series: [{ label: t("mistakes"), values: this.mistakes, tone: "accent" }] };
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    const own = [
      lineEntry(t("previous line"), "muted", 1.4),
      spotlightEntry(t("this step's point")),
    ];
    return [
      ...super.legend(frame, stepping),
      ...(stepping ? own : []),
      ...(frame.step === this.steps && this.pocket < this.steps
        ? [lineEntry(t("the pocket"), "reference", 3)]
        : []),
    ];
  }
}
