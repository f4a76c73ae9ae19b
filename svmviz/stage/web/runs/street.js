/** The first lesson: the visitor places a line, and sees how wide a street fits around it. */

import { contours, convexHull, outline } from "../core/contours.js";
import { button } from "../core/dom.js";
import { formula } from "../core/formula.js";
import { num, percent, t } from "../core/text.js";
import { lineEntry, markEntry } from "../paint/legend.js";
import { FREE } from "../paint/markers.js";
import { circle, DASHED, DOTTED, segment, stroke, wash } from "../paint/strokes.js";
import { marked } from "./account.js";
import { accountOf, normOfW, objective } from "./measures.js";
import { faultEntries } from "./painting.js";
import { aside, gist, objectiveFormula, say } from "./prose.js";
import { Run } from "./run.js";
import { SMORun } from "./smo.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** One for each stage, so that it keeps the focus from one fit to the next. @type {WeakMap<Stage, HTMLElement>} */
const revealers = new WeakMap();

/** @extends {Run<StreetSpec>} */
export class StreetRun extends Run {
  handheld = true;
  /** Two places on the line, then half the street's width, which only a soft margin leaves to the hand. */
  line = this.spec.handles;
  revealed = false;
  hulls = false;
  /** A line alone, with no street to set. */ bare = false;
  /** A slide in plain words has yet to say what a ring is. */ ringed = true;
  best = new SMORun(this.spec, this.sample);

  /** @param {Stage} stage */
  arrange(stage) {
    const placed = /** @type {number[]} */ (stage.values.line);
    const [line, revealed] = [
      placed.length === 5 ? placed : this.spec.handles,
      Boolean(stage.values.revealed),
    ];
    const hulls = Boolean(stage.values.hulls) && this.spec.C === null;
    if (line !== this.line || revealed !== this.revealed || hulls !== this.hulls)
      this.forgetFrame();
    Object.assign(this, { line, revealed, hulls, bare: stage.layout.hides("street") });
    this.ringed = !stage.view.card?.hides.includes("notation");
    const toggle = () =>
      stage.change({ kind: "set", values: { revealed: !stage.values.revealed } });
    this.controls = revealers.get(stage) ?? button("", toggle);
    revealers.set(stage, this.controls);
    const reveal =
      this.spec.C === null ? t("Reveal the widest street") : t("Reveal the best street");
    const label = revealed ? t("Hide the answer") : reveal;
    if (this.controls.textContent !== label) this.controls.textContent = label;
  }

  /** The line that Python suggests depends on the points, so it is the visitor's from now on. @param {Stage} stage */
  beforeEdit(stage) {
    if (this.line === this.spec.handles)
      stage.change(
        { kind: "set", values: { line: this.line }, gesture: stage.editor.gesture },
        true,
      );
  }

  /** The spec's account is that of the best street. */
  opensOn() {
    return false;
  }

  /** @returns {XY[]} */
  get handles() {
    const [a1, a2, b1, b2, half] = this.line;
    const out = half / Math.hypot(b1 - a1, b2 - a2);
    /** @type {XY} */ const kerb = [
      (a1 + b1) / 2 + out * (b2 - a2),
      (a2 + b2) / 2 - out * (b1 - a1),
    ];
    return [[a1, a2], [b1, b2], ...(this.spec.C === null || this.bare ? [] : [kerb])];
  }

  /** With a hard margin it is scaled so that the nearest point has |f| = 1, as an SVM's line is. */
  stateAt() {
    const [a1, a2, b1, b2, half] = this.line;
    const offsets = this.sample.x1.map(
      (x1, i) => (b2 - a2) * (x1 - a1) - (b1 - a1) * (this.sample.x2[i] - a2),
    );
    const side =
      offsets.reduce((sum, offset, i) => sum + Math.sign(offset) * this.sign[i], 0) < 0 ? -1 : 1;
    const nearest = Math.min(...offsets.map((offset, i) => side * offset * this.sign[i]));
    const kerb = this.spec.C === null ? nearest : half * Math.hypot(b1 - a1, b2 - a2);
    this.level = kerb > 0 ? 1 : 0;
    const scale = side / (kerb > 0 ? kerb : 1);
    /** @type {XY} */ const w = [scale * (b2 - a2), -scale * (b1 - a1)];
    return { w, coef: null, b: -w[0] * a1 - w[1] * a2 };
  }

  coefficients() {
    return this.best.coefficients();
  }

  /** @type {Run["grab"]} */
  grab({ port, stage }, [x, y], onPoint, touch) {
    const near = (/** @type {XY} */ handle) =>
      Math.hypot(...port.toScreen(...handle).map((v, k) => v - [x, y][k])) < 24;
    const grabbed = this.handles.findIndex(near);
    const fromLine =
      Math.abs(this.valueAt(port.toData(x, y), this.frameAt(0).model)) / normOfW(this.frameAt(0));
    if (grabbed < 0 && onPoint) return null;
    if (grabbed < 0 && touch && fromLine > 40 * port.perPixel[0]) return {};
    let { line } = this;
    return {
      move([toX, toY], [fromX, fromY]) {
        line = shifted(line, grabbed, [
          (toX - fromX) * port.perPixel[0],
          (fromY - toY) * port.perPixel[1],
        ]);
        stage.change({ kind: "set", values: { line }, gesture: stage.editor.gesture }, true);
      },
    };
  }

  /** @type {Run["nudge"]} */
  nudge({ port, stage }, [x, y], { shiftKey, ctrlKey, repeat }) {
    const handle = ctrlKey ? 2 : shiftKey ? 0 : -1;
    const line = shifted(this.line, handle, [3 * x * port.perPixel[0], -3 * y * port.perPixel[1]]);
    return () => {
      const gesture = repeat ? stage.queue.scene.gesture : stage.editor.gesture;
      stage.change({ kind: "set", values: { line }, gesture });
    };
  }

  /** @type {Run["paint"]} */
  paint(brush, frame) {
    const { ctx, theme, port, at } = brush;
    const [labels, best] = [super.paint(brush, frame), this.best.frameAt(0)];
    if (this.hulls) this.#paintHulls(brush, best);
    if (this.revealed) {
      const field = this.best.fieldAt(port, best);
      const kerbs = outline([...contours(field, 1), ...contours(field, -1)]);
      wash(ctx, kerbs, theme.reference, 0.1);
      stroke(ctx, kerbs, theme.reference, 2, { dash: DOTTED });
      stroke(ctx, outline(contours(field, 0)), theme.reference, 3);
    }
    return () => {
      labels();
      best.model.coef?.forEach((coef, i) => {
        if (this.revealed && coef && this.ringed)
          stroke(ctx, circle(at(...this.sample.at(i)), brush.size + 8), theme.reference, 2.5);
      });
      this.handles.forEach((handle, k) => {
        wash(ctx, circle(at(...handle), 19), theme.accent, 0.18);
        wash(ctx, circle(at(...handle), 9), k < 2 ? theme.accent : theme.paper, 1);
        stroke(ctx, circle(at(...handle), 9), k < 2 ? theme.paper : theme.accent, k < 2 ? 2 : 3);
      });
    };
  }

  /** A class's α, divided by their sum, pick out the point of its hull that is nearest to the other. @type {(brush: Brush, best: Frame) => void} */
  #paintHulls({ ctx, theme, at, port }, best) {
    const [from, to] = [-1, 1].map((y, k) => {
      const members = [...this.sign.keys()].filter((i) => this.sign[i] === y);
      const hull = outline([
        convexHull(members.map(this.sample.at)).map((corner) => at(...corner)),
      ]);
      wash(ctx, hull, theme.classes[k], 0.14);
      stroke(ctx, hull, theme.classes[k], 1.4);
      const sum = (/** @type {(i: number) => number} */ of) =>
        members.reduce((total, i) => total + (best.model.coef?.[i] ?? 0) * of(i), 0);
      return at(
        sum((i) => this.sample.x1[i]) / sum(() => 1),
        sum((i) => this.sample.x2[i]) / sum(() => 1),
      );
    });
    stroke(ctx, this.best.boundary(port, best), theme.reference, 3);
    stroke(ctx, segment(from, to), theme.reference, 2.4);
    for (const end of [from, to]) wash(ctx, circle(end, 5), theme.reference, 1);
  }

  /** @type {Run["ring"]} */
  ring(i, { f }) {
    return this.ringed && this.spec.C === null && this.level && this.sign[i] * f[i] < 1.03
      ? FREE
      : 0;
  }

  /** @type {Run["margin"]} */
  margin(frame) {
    return (2 * this.level) / normOfW(frame);
  }

  /** @type {Run["figures"]} */
  figures(frame) {
    const [{ C }, best] = [this.spec, this.best.frameAt(0)];
    const hidden = (/** @type {string} */ text) => (this.revealed ? text : "?");
    const [yours, theirs] =
      C === null
        ? [this.margin(frame), accountOf(this.best, best).figures.margin]
        : [objective(this, frame, C), objective(this.best, best, C)];
    return [
      [
        marked(C === null ? t("Your margin") : t("Your cost"), Boolean(this.sample.scaler)),
        num(yours),
      ],
      [C === null ? t("The widest") : t("The lowest"), hidden(num(theirs))],
      [t("How close"), hidden(percent(Math.min(1, C === null ? yours / theirs : theirs / yours)))],
    ];
  }

  equation() {
    return "";
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    const { C } = this.spec;
    const task = t("Drag the two handles to turn your line, or drag elsewhere to slide it.");
    if (C !== null) {
      const price = t(
        "A narrow street costs ½‖w‖². A point past its own edge pays too: C = {C} times its slack ξ.",
        { C: num(C) },
      );
      const answer = t("The green street costs least. Its ringed points are the support vectors.");
      return [
        ...(this.spec.separable === false ? [say(t("No street is empty here."))] : []),
        (this.revealed ? say : gist)(`${task} ${t("The hollow handle sets the street's width.")}`),
        ...(this.revealed ? [gist(answer)] : []),
        say(price),
        objectiveFormula(this, frame, C),
      ];
    }
    if (this.hulls) {
      const length = num(accountOf(this.best, this.best.frameAt(0)).figures.margin);
      return [
        say(
          t(
            "The green segment joins the nearest points of the two convex hulls. Its length, {length}, is the widest margin, and the best H is its perpendicular bisector. The dual finds those two points.",
            { length },
          ),
        ),
      ];
    }
    const goal = say(`${task} ${t("Make the street as wide as you can.")}`);
    if (!this.level)
      return [goal, aside(t("A crossed point is on the wrong side, so there is no street yet."))];
    const answer = t(
      "The green street is the widest. It touches points on both sides, and they alone hold it in place: they are the support vectors.",
    );
    return [
      goal,
      gist(
        this.revealed
          ? answer
          : t("The street stops at the ringed point, the one nearest to your line."),
      ),
      formula(`[2|‖w‖] = [2|${num(normOfW(frame))}] = ${num(this.margin(frame))}`),
    ];
  }

  /** @type {Run["legend"]} */
  legend(frame) {
    const street = this.level ? [lineEntry(t("its street, H1 to H2"), "muted", 1.8, DASHED)] : [];
    const nearest = this.sign.some((_, i) => this.ring(i, frame))
      ? [markEntry(t("nearest point"), FREE)]
      : [];
    return [
      lineEntry(t("your line H"), "ink", 2.6),
      ...street,
      ...nearest,
      ...faultEntries(this, frame),
    ];
  }
}

/** Handle 0 or 1 turns the line, 2 widens the street, and any other slides it. @type {(line: number[], handle: number, by: XY) => number[]} */
function shifted(line, handle, by) {
  const [a1, a2, b1, b2, half] = line;
  const outward = (by[0] * (b2 - a2) - by[1] * (b1 - a1)) / Math.hypot(b1 - a1, b2 - a2);
  const ends = line
    .slice(0, 4)
    .map((value, k) => (handle < 0 || handle === k >> 1 ? value + by[k % 2] : value));
  if (Math.hypot(ends[0] - ends[2], ends[1] - ends[3]) < 1e-3) return line;
  return [...ends, handle === 2 ? Math.max(half + outward, 0.02) : half].map((value) =>
    Number(value.toFixed(4)),
  );
}
