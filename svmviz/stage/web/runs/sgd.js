/** SGD on the soft margin: each step shrinks w, and pulls it towards the batch's violators. */

import { doubles, indices } from "../core/arrays.js";
import { formula } from "../core/formula.js";
import { count, num, t, tidy } from "../core/text.js";
import { lineEntry, markEntry, spotlightEntry } from "../paint/legend.js";
import { BOUNDED } from "../paint/markers.js";
import { vectorSketch } from "../paint/sketches.js";
import { circle, DOTTED, stroke, wash } from "../paint/strokes.js";
import { term } from "./account.js";
import { lineAt } from "./lines.js";
import { lossChart } from "./losses.js";
import { accountOf } from "./measures.js";
import { gist, precisionAndRecall, say } from "./prose.js";
import { Run } from "./run.js";
import { SMORun } from "./smo.js";
import { StillRun } from "./stills.js";

const SPARSE = [0.1, 13];
const TOLERANCE = 0.02; // SGD never lands exactly on a margin

/**
 * The exact optimum, with the line that SGD ended on drawn over it.
 * @type {(sgd: SGDRun, spec: SMOSpec | StillSpec) => Run}
 */
function optimumOf(sgd, spec) {
  const { lossName } = sgd.spec;
  const Exact = /** @type {typeof Run<RunSpec>} */ (
    /** @type {unknown} */ ("rows" in spec ? SMORun : StillRun)
  );
  class OptimumRun extends Exact {
    level = sgd.level;
    leads = ["margin", "support", "train_accuracy", "test_accuracy"];

    /** @type {Run["paint"]} */
    paint(brush, frame) {
      const labels = super.paint(brush, frame);
      stroke(brush.ctx, sgd.boundary(brush.port, sgd.frameAt(sgd.steps)), brush.theme.accent, 5, {
        dash: SPARSE,
      });
      return labels;
    }

    /** @type {Run["charts"]} */
    charts(frame) {
      /** @type {Record<string, string>} */
      const lessons = {
        hinge: t("Beyond its margin, a point costs nothing and has no say."),
        squared_hinge: t("The square charges a deep violation far more than the hinge does."),
        log_loss: t(
          "The logistic loss never reaches 0, so every point pulls, however far it is on the right side.",
        ),
      };
      return sgd.charted ? [lossChart(this, frame, lossName), say(lessons[lossName])] : [];
    }

    /** @type {Run["summary"]} */
    summary(frame) {
      const scores = "rows" in spec ? [] : precisionAndRecall(this, frame);
      const hint = t("SGD is looking for this line. Press Play to watch it try.");
      return [gist(hint), ...scores, ...super.summary(frame)];
    }

    /** @type {Run["legend"]} */
    legend(frame, stepping) {
      return [
        ...super.legend(frame, stepping),
        lineEntry(t("where SGD ends"), "accent", 4, DOTTED),
      ];
    }
  }
  return new OptimumRun(spec, sgd.sample);
}

/** @extends {Run<SGDSpec>} */
export class SGDRun extends Run {
  level = Number(this.spec.lossName !== "log_loss");
  leads = ["margin", "train_accuracy", "test_accuracy"];
  charted = false;
  path = doubles(this.spec.path);
  batches = indices(this.spec.batch);
  rate = doubles(this.spec.rate);
  shrink = doubles(this.spec.shrink);
  penalty = doubles(this.spec.penalty);
  loss = doubles(this.spec.loss);
  pull = doubles(this.spec.pull);
  /** @type {Run} */
  resting = this.spec.optimum ? optimumOf(this, this.spec.optimum) : this;

  /** @param {number} step */
  stateAt(step) {
    return lineAt(this.path, step);
  }

  /** @type {Run["arrange"]} */
  arrange({ values }) {
    if (this.charted !== Boolean(values.loss_chart)) this.resting.forgetFrame();
    this.charted = Boolean(values.loss_chart);
  }

  /** The batch that led to this state, and those in it that had y·f < 1. @param {number} step */
  #batch(step) {
    const size = this.batches.length / this.steps;
    const members = [...this.batches.subarray((step - 1) * size, step * size)];
    const before = this.stateAt(step - 1);
    const violators = members.filter(
      (i) => !this.level || this.sign[i] * this.valueAt(this.sample.at(i), before) < 1,
    );
    return { members, violators };
  }

  /** @type {Run["paint"]} */
  paint(brush, frame) {
    const labels = super.paint(brush, frame);
    const { ctx, theme, at, size, port, stepping } = brush;
    const { resting } = this;
    if (resting !== this)
      stroke(ctx, resting.boundary(port, resting.frameAt(0)), theme.reference, 2.2, {
        dash: [4, 4],
      });
    if (frame.step === 0 || !stepping) return labels;
    const { members, violators } = this.#batch(frame.step);
    for (const i of members) {
      const halo = circle(at(...this.sample.at(i)), 1.55 * size + 5);
      wash(ctx, halo, theme.accent, 0.13);
      if (violators.includes(i)) stroke(ctx, halo, theme.accent, 1.6);
    }
    return labels;
  }

  /** @type {Run["ring"]} */
  ring(i, { f }) {
    return this.level && this.trains(i) && this.sign[i] * f[i] <= 1 + TOLERANCE ? BOUNDED : 0;
  }

  /** @type {Run["figures"]} */
  figures(frame) {
    const [figures, ringed] = [
      super.figures(frame),
      this.sign.filter((_, i) => this.ring(i, frame)),
    ];
    if (!this.level || !figures.length) return figures;
    const first = Number(Number.isFinite(accountOf(this, frame).figures.margin));
    return figures.toSpliced(first, 0, [t("With y·f ≤ 1"), count(ringed.length)]);
  }

  /** @type {Run["margin"]} */
  margin(frame) {
    return this.level ? super.margin(frame) : Number.NaN;
  }

  /** @type {Run["explain"]} */
  explain({ step }) {
    const [penalty, loss] = [this.penalty[step], this.loss[step]];
    const objective = [
      formula(
        this.spec.lossName === "hinge" ? "½‖w‖² + C Σξ" : "½‖w‖² + C Σℓ",
        `= ${num(penalty, 5)} + ${num(loss, 5)}`,
        `= ${num(penalty + loss, 5)}`,
      ),
    ];
    if (step === 0) {
      const start = t("Start from w = 0 and b = 0, where every point has y·f = 0.");
      return [say(start), ...objective];
    }
    const { members, violators } = this.#batch(step);
    const [before, after] = [this.stateAt(step - 1).w, this.stateAt(step).w];
    /** @type {XY} */
    const shrink = [this.shrink[2 * step - 2], this.shrink[2 * step - 1]];
    /** @type {XY} */
    const net = [after[0] - before[0], after[1] - before[1]];
    const pull = [net[0] - shrink[0], net[1] - shrink[1]];
    const values = { k: violators.length, size: members.length, rate: num(this.rate[step - 1]) };
    const { written, onALine } = this.sample;
    const added = (/** @type {number[]} */ part) =>
      onALine ? term(part[0]) : `+ ${written(part)}`;
    const sentence = this.spec.adam
      ? t(
          "Of this batch of {size}, {k} had y·f < 1 and pulled. Adam averaged and rescaled both arrows, at rate {rate}.",
          values,
        )
      : t(
          "Of this batch of {size}, {k} had y·f < 1 and pulled w while it shrank, at rate {rate}.",
          values,
        );
    return [
      say(
        this.level
          ? sentence
          : t("With the logistic loss the whole batch of {size} pulled, at rate {rate}.", values),
      ),
      formula(`w ← ${written(before)}`, added(shrink), added(pull), `= ${written(after)}`),
      this.#biasUpdate(step),
      ...(onALine
        ? []
        : [
            vectorSketch([
              { from: [0, 0], to: shrink, label: t("shrink, from −w/Cn"), tone: "reference" },
              { from: shrink, to: net, label: t("pull, from Σy·x"), tone: "positive" },
              { from: [0, 0], to: net, label: t("change of w"), tone: "accent dashed" },
            ]),
          ]),
      ...objective,
    ];
  }

  /** SGD measures x from the data's mean, so b also makes up for the change of w there. @param {number} step */
  #biasUpdate(step) {
    const [before, after] = [this.stateAt(step - 1).b, this.stateAt(step).b];
    const signed = (/** @type {number} */ value) => term(Math.abs(value) < 1e-11 ? 0 : value);
    const pull = this.pull[step - 1];
    const line = formula(
      `b ← ${tidy(before)}`,
      signed(pull),
      signed(after - before - pull),
      `= ${tidy(after)}`,
    );
    line.title = t(
      "The old b, the violators' pull, and what the change of w does at the data's mean.",
    );
    return line;
  }

  /** @type {Run["curve"]} */
  curve() {
    const { lowest: optimum } = this.spec;
    const values = this.penalty.map((penalty, step) => penalty + this.loss[step]);
    /** @type {Series[]} */
    const series = [{ label: t("objective"), values, tone: "accent" }];
    if (optimum !== null)
      series.push({ label: t("optimum"), values: values.map(() => optimum), tone: "reference" });
    return { series, log: true };
  }

  /** @type {Run["legend"]} */
  legend(frame, stepping) {
    const goal =
      this.resting === this ? [] : [lineEntry(t("the optimum"), "reference", 2.2, [4, 4])];
    const batch = stepping ? [spotlightEntry(t("batch (violators outlined)"))] : [];
    return [
      ...super.legend(frame, stepping),
      ...goal,
      ...(this.level && !this.spec.asking ? [markEntry("y·f ≤ 1", BOUNDED)] : []),
      ...batch,
    ];
  }
}
