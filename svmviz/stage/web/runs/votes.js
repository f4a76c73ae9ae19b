/** Many classes: the regions that a team of two-class machines agrees on. */

import { doubles } from "../core/arrays.js";
import { contours, outline } from "../core/contours.js";
import { num, t } from "../core/text.js";
import { markEntry } from "../paint/legend.js";
import { BOUNDED, blankCanvas } from "../paint/markers.js";
import { stroke } from "../paint/strokes.js";
import { channels } from "../paint/theme.js";
import { faultEntries } from "./painting.js";
import { aside, say } from "./prose.js";
import { Run } from "./run.js";
import { StillRun } from "./stills.js";

/** Regions are decided on a finer grid than the fields, by interpolating each machine's f. */
const FINER = 3;

/** @extends {Run<VotesSpec>} */
export class VotesRun extends Run {
  level = 0;
  leads = ["machines", "support", "train_accuracy", "test_accuracy"];
  /** Every class takes part. */
  sign = new Int8Array(this.sample.length).fill(1);
  machines = this.spec.machines.map((spec) => new StillRun(spec, this.sample));
  present = [...new Set(this.sample.points.label)].sort();
  #againstRest = this.machines[0].classes[0] < 0;
  #scores = new Float64Array(6);
  #picture = { key: "", canvas: document.createElement("canvas"), borders: new Path2D() };
  #support = new Set(
    this.coefficients().flatMap(([, coef]) => [...coef.keys()].filter((i) => coef[i])),
  );
  #predicted = this.sample.points.label.map(
    (_, i) => this.#elect(this.machines.map((m) => m.frameAt(0).f[i])).winner,
  );

  /** @type {Run["coefficients"]} */
  coefficients() {
    return this.machines.map(({ classes, spec }) => [classes, doubles(spec.coef)]);
  }

  /**
   * Fills `#scores` from each machine's f and returns the winner. A tie goes to the earlier class.
   * @type {(f: ArrayLike<number>) => {winner: number, tied: boolean}}
   */
  #elect(f) {
    const scores = this.#scores.fill(0);
    this.machines.forEach(({ classes: [negative, positive] }, m) => {
      if (this.#againstRest) scores[positive] = f[m];
      else scores[f[m] > 0 ? positive : negative]++;
    });
    const winner = this.present.reduce((best, label) =>
      scores[label] > scores[best] ? label : best,
    );
    const bar = this.#againstRest ? Number.MIN_VALUE : scores[winner];
    const claimants = this.present.reduce(
      (total, label) => total + Number(scores[label] >= bar),
      0,
    );
    return { winner, tied: claimants !== 1 };
  }

  /** @type {Run["paint"]} */
  paint(brush) {
    const { ctx, port, theme } = brush;
    const fields = this.machines.map((machine) => machine.fieldAt(port, machine.frameAt(0)));
    const { origin, cell, columns, rows } = fields[0];
    const key = port.key + theme.dark;
    if (this.#picture.key !== key) this.#picture = { key, ...this.#regions(fields, theme) };
    ctx.drawImage(this.#picture.canvas, origin, origin, (columns - 1) * cell, (rows - 1) * cell);
    stroke(ctx, this.#picture.borders, theme.ink, 1.8);
    return () => {};
  }

  /** @type {(fields: import("../core/field.js").Field[], theme: Theme) => {canvas: HTMLCanvasElement, borders: Path2D}} */
  #regions(fields, theme) {
    const coarse = fields[0];
    const finer = Math.round((FINER * coarse.cell) / 6);
    const [columns, rows] = [(coarse.columns - 1) * finer, (coarse.rows - 1) * finer];
    const [image, winners] = [new ImageData(columns, rows), new Uint8Array(columns * rows)];
    const [palette, f] = [theme.classes.map(channels), new Float64Array(fields.length)];
    for (let k = 0; k < winners.length; k++) {
      const [column, row] = [k % columns, Math.floor(k / columns)];
      const [u, v] = [(column % finer) / finer, (row % finer) / finer];
      const [top, down] = [
        Math.floor(row / finer) * coarse.columns + Math.floor(column / finer),
        coarse.columns,
      ];
      fields.forEach(({ values }, m) => {
        const upper = values[top] * (1 - u) + values[top + 1] * u;
        f[m] = upper * (1 - v) + (values[top + down] * (1 - u) + values[top + down + 1] * u) * v;
      });
      const { winner, tied } = this.#elect(f);
      winners[k] = winner;
      image.data.set(palette[winner], 4 * k);
      image.data[4 * k + 3] = tied && (column + row) % 5 < 2 ? 150 : 44;
    }
    const ctx = blankCanvas(columns, rows);
    ctx.putImageData(image, 0, 0);
    const grid = { columns, rows, cell: coarse.cell / finer, origin: coarse.origin };
    const loops = this.present.flatMap((label) =>
      contours(
        { ...grid, values: Float64Array.from(winners, (winner) => Number(winner === label)) },
        0.5,
      ),
    );
    return { canvas: ctx.canvas, borders: outline(loops.map(smoothed)) };
  }

  boundary() {
    return new Path2D();
  }

  /** @type {Run["ring"]} */
  ring(i) {
    return this.#support.has(i) ? BOUNDED : 0;
  }

  /** @type {Run["isWrong"]} */
  isWrong(i) {
    return this.#predicted[i] !== this.sample.points.label[i];
  }

  /** @type {Run["measure"]} */
  measure(frame) {
    return { ...super.measure(frame), machines: this.machines.length, support: this.#support.size };
  }

  equation() {
    return "";
  }

  /** @type {Run["summary"]} */
  summary() {
    const values = { n: this.present.length, machines: this.machines.length };
    const rule = this.#againstRest
      ? t(
          "Each of the {n} classes has a machine against all the others, and the largest f wins. In the hatched places, several machines claim the spot or none does.",
          values,
        )
      : t(
          "Each pair of classes has a machine, and with {n} classes that makes {machines}. Each casts one vote. In the hatched places the vote is tied, and the earlier class wins.",
          values,
        );
    const hint = t(
      "Point at the plot to see the votes. Choose one machine under “Show” to watch it learn.",
    );
    return [say(rule), aside(hint)];
  }

  /** @type {Run["describePoint"]} */
  describePoint(i) {
    return this.describePlace(this.sample.at(i)).lines;
  }

  /** @type {(place: XY) => {lines: string[], linked: number[]}} */
  describePlace(place) {
    const { winner, tied } = this.#elect(
      this.machines.map((m) => m.valueAt(place, m.frameAt(0).model)),
    );
    const lines = this.present.map((label) => {
      const score = this.#againstRest
        ? `f = ${num(this.#scores[label])}`
        : "●".repeat(this.#scores[label]);
      return `${this.sample.task.names[label]}   ${score || t("no votes")}`;
    });
    const values = { name: this.sample.task.names[winner] };
    return {
      lines: [tied ? t("Contested: {name} is chosen", values) : t("{name} wins", values), ...lines],
      linked: [],
    };
  }

  /** @type {Run["legend"]} */
  legend(frame) {
    return [...faultEntries(this, frame), markEntry(t("support vector"), BOUNDED)];
  }
}

/** Votes change in jumps, so their borders come out as staircases. @param {XY[]} loop */
function smoothed(loop) {
  const around = (/** @type {number} */ k, /** @type {number} */ axis) =>
    [-2, -1, 0, 1, 2].reduce((sum, d) => sum + loop[(k + d + loop.length) % loop.length][axis], 0) /
    5;
  return loop.map((_, k) => /** @type {XY} */ ([around(k, 0), around(k, 1)]));
}
