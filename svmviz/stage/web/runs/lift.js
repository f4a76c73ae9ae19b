/** The points rising into three dimensions, the plane that parts them there, and its cut. */

import { clamp, mix } from "../core/arrays.js";
import { contours, outline } from "../core/contours.js";
import { formula } from "../core/formula.js";
import { LIFTS } from "../core/kernels.js";
import { TEST, TRAIN } from "../core/sample.js";
import { percent, t } from "../core/text.js";
import { BOUNDED, drawMark, drawPoint, FREE, stamp } from "../paint/markers.js";
import { DASHED, segment, stroke, tag, wash } from "../paint/strokes.js";
import { gist } from "./prose.js";
import { Run } from "./run.js";

const NODES = 49; // along each side of the sheet, of which every fourth carries a wire
const CORNERS = [0, 1, 2, 3, 4, 5, 6, 7].map((k) => [k & 1, (k >> 1) & 1, k >> 2]);
const EDGES = CORNERS.flatMap((_, k) =>
  [1, 2, 4].filter((bit) => !(k & bit)).map((bit) => [k, k | bit]),
);

/** @type {(w: number[], b: number, place: number[]) => number} */
const valueOn = (w, b, place) => place.reduce((sum, value, axis) => sum + w[axis] * value, b);

/** The lowest and highest of some values, and a little more. @param {number[]} values */
function padded(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const room = 0.06 * (high - low) || Math.max(Math.abs(low), 1);
  return [low - room, high + room];
}

/**
 * The ends of a curve's step, cut short at the cube's wall. One that is outside at both ends has
 * none, since it may be a typed map's jump across a pole.
 * @type {(ends: number[][]) => number[][] | null}
 */
function withinCube(ends) {
  const isWithin = (/** @type {number} */ value) => Math.abs(value - 0.5) <= 0.5 + 1e-9;
  const [from, to] = ends[0].every(isWithin) ? ends : ends.toReversed();
  if (!from.every(isWithin) || !to.every(Number.isFinite)) return null;
  const shares = to.map((value, axis) =>
    isWithin(value) ? 1 : (clamp(value, 0, 1) - from[axis]) / (value - from[axis]),
  );
  return [from, from.map((value, axis) => mix(value, to[axis], Math.min(...shares)))];
}

/** @extends {Run<LiftSpec>} */
export class LiftRun extends Run {
  recorded = false;
  paintsAll = true;
  handheld = true;
  detached = true;
  #camera = { turn: 0, tilt: 0 };
  #flat = [...this.sample.x1.keys()].map(this.sample.at);
  #area = [0, 1].map((axis) => padded(this.#flat.map((place) => place[axis])));
  /** @type {number[][]} */ #box;

  /** @param {LiftSpec} spec @param {Run["sample"]} sample */
  constructor(spec, sample, lift = LIFTS[spec.lift]) {
    super(spec, sample);
    this.lift = lift;
    this.lifted = this.#flat.map((place) => lift(...place));
    this.#box = [0, 1, 2].map((axis) => padded(this.lifted.map((place) => place[axis])));
  }

  /** @param {import("../stage.js").Stage} stage */
  arrange({ plots }) {
    this.#camera = plots[plots.length - 1].camera;
  }

  /** @type {Run["grab"]} */
  grab({ camera }) {
    return {
      move([x, y], [fromX, fromY]) {
        camera.turn += (x - fromX) / 120;
        camera.tilt = clamp(camera.tilt + (y - fromY) / 160, -0.3, Math.PI / 2);
      },
    };
  }

  /** @type {Run["nudge"]} */
  nudge(plot, [x, y]) {
    return () =>
      this.grab(plot, [0, 0], false, false)?.move?.([12 * x, 12 * y], [0, 0]) ??
      plot.stage.repaint();
  }

  /** In a cube from 0 to 1, with room under the points for the cut to fall. @type {(place: number[]) => number[]} */
  #inCube = (place) =>
    this.#box.map(([low, high], axis) =>
      mix(axis === 2 ? 0.22 : 0, 1, (place[axis] - low) / (high - low)),
    );

  /** Where a place of the plane is, once it has risen by this share. @type {(place: XY, share: number) => number[]} */
  #risen(place, share) {
    const floor = [...this.#area.map(([low, high], axis) => (place[axis] - low) / (high - low)), 0];
    return this.#inCube(this.lift(...place)).map((value, axis) => mix(floor[axis], value, share));
  }

  /** @type {Run["paint"]} */
  paint(brush, { position }) {
    return this.draw(brush, position, this.spec);
  }

  /**
   * @param {Brush} brush
   * @param {number} position the points have risen at 1, the plane is there at 2, and its cut has fallen at 3
   * @param {{w: number[], b: number, margins?: boolean, ring?: (i: number) => number}} model
   */
  draw(brush, position, { w, b, margins, ring }) {
    const { ctx, theme, port, size } = brush;
    const [up, shown, down] = [0, 1, 2].map((from) => clamp(position - from, 0, 1));
    const { turn, tilt } = this.#camera;
    const side = 0.6 * Math.min(port.width, port.height * 0.95);
    /** The pixel, and the distance from the eye. @type {(place: number[]) => [...XY, number]} */
    const project = ([a, b, c]) => {
      const across = (a - 0.5) * Math.cos(turn) - (b - 0.5) * Math.sin(turn);
      const away = (a - 0.5) * Math.sin(turn) + (b - 0.5) * Math.cos(turn);
      const depth = away * Math.cos(tilt) - (c - 0.5) * Math.sin(tilt);
      const [rise, near] = [
        away * Math.sin(tilt) + (c - 0.5) * Math.cos(tilt),
        side / (1 + depth / 5),
      ];
      return [port.width / 2 + near * across, port.height / 2 - near * rise, depth];
    };
    const at = (/** @type {number[]} */ place) => /** @type {XY} */ (project(place).slice(0, 2));
    const cube = EDGES.reduce(
      (path, [a, b]) => segment(at(CORNERS[a]), at(CORNERS[b]), path),
      new Path2D(),
    );
    wash(ctx, outline([[0, 1, 3, 2].map((k) => at(CORNERS[k]))]), theme.ink, 0.04);
    stroke(ctx, cube, theme.muted, 1, { opacity: 0.25 });

    /** @type {(column: number, row: number) => XY} */
    const node = (column, row) => [
      mix(...this.#range(0), column / (NODES - 1)),
      mix(...this.#range(1), row / (NODES - 1)),
    ];
    /** A step between two nodes, risen by this share. @type {(path: Path2D, ends: XY[], share: number) => void} */
    const trace = (path, ends, share) => {
      const part = withinCube(ends.map((end) => this.#risen(node(...end), share)));
      if (part) segment(at(part[0]), at(part[1]), path);
    };
    const wires = new Path2D();
    for (let line = 0; line < 2 * NODES; line += line === NODES - 1 ? 1 : 4) {
      /** @type {(k: number) => XY} */
      const along = (k) => (line < NODES ? [line, k] : [k, line - NODES]);
      for (let k = 2; k < NODES; k += 2) trace(wires, [along(k - 2), along(k)], up);
    }
    stroke(ctx, wires, theme.muted, 0.8, { opacity: 0.3 });

    const f = (/** @type {number[]} */ place) => valueOn(w, b, place);
    const values = new Float64Array(NODES * NODES).map((_, k) =>
      f(this.lift(...node(k % NODES, Math.floor(k / NODES)))),
    );
    const loops = contours({ values, columns: NODES, rows: NODES, cell: 1, origin: 0 }, 0);
    const inside = (/** @type {XY} */ place) =>
      place.every((value) => value >= 1 && value <= NODES - 2);
    for (const share of shown ? [1 - down, 1] : []) {
      const cut = new Path2D();
      for (const loop of loops) {
        loop.forEach((from, k) => {
          const ends = [from, loop[(k + 1) % loop.length]];
          if (ends.every(inside)) trace(cut, ends, share);
        });
      }
      stroke(ctx, cut, theme.accent, 3, { opacity: shown });
    }

    const stamps = [0, 1, 2, 3].map((k) =>
      stamp(ctx, ["lifted", theme.dark, k, size].join(), 1.6 * size + 2, (small) =>
        drawPoint(small, theme, { label: k % 2, size: 0.85 * size, hollow: k > 1 }),
      ),
    );
    const rings = [FREE, BOUNDED].map((mark) =>
      stamp(ctx, [theme.ink, mark, 0.85 * size].join(), 1.55 * size + 3, (small) =>
        drawMark(small, theme, mark, 0.85 * size),
      ),
    );
    const { role, points } = this.sample;
    const marks = this.#flat.map((place, i) => ({ i, pixel: project(this.#risen(place, up)) }));
    marks.sort((p, q) => q.pixel[2] - p.pixel[2]);
    // Those on the far side of the plane are seen through it.
    const eye = [
      -Math.sin(turn) * Math.cos(tilt),
      -Math.cos(turn) * Math.cos(tilt),
      Math.sin(tilt),
    ];
    const facing = eye.reduce(
      (sum, value, axis) => sum + value * w[axis] * (this.#box[axis][1] - this.#box[axis][0]),
      0,
    );
    for (const far of [true, false]) {
      for (const { i, pixel } of marks) {
        if (f(this.lifted[i]) * facing < 0 !== far) continue;
        const place = brush.glide(i, [pixel[0], pixel[1]]);
        stamps[points.label[i] + 2 * Number(role[i] === TEST)](place);
        if (ring?.(i)) rings[Number(ring(i) === BOUNDED)](place);
      }
      if (far && shown) wash(ctx, outline([this.#plane(w, b).map(at)]), theme.accent, 0.2 * shown);
    }
    const symbols = up < 0.5 ? ["x₁", "x₂", this.spec.axes[2]] : this.spec.axes;
    const words = this.sample.features.map((name) => name.split(/ ?[(（]/)[0]);
    const names = brush.hides("notation") && this.spec.lift ? [...words, t("height")] : symbols;
    const places = [
      [0.5, -0.13, 0],
      [1.15, 0.5, 0],
      [0, Number(brush.hides("notation") || !this.spec.lift), 1.07],
    ];
    const taken = [...places.map(at), ...marks.map(({ pixel }) => pixel)];
    if (margins && shown) this.#paintEdges(brush, w, b, at, taken);
    names.forEach((name, axis) => void tag(brush, name, at(places[axis]), theme.ink));
    return () => {};
  }

  /** @type {(axis: number) => XY} */
  #range = (axis) => /** @type {XY} */ (this.#area[axis]);

  /** Of H and its margins, with their names. @type {(brush: Brush, w: number[], b: number, at: (place: number[]) => XY, taken: number[][]) => void} */
  #paintEdges(brush, w, b, at, taken) {
    const { ctx, theme } = brush;
    [0, 1, -1].forEach((level, k) => {
      const corners = this.#plane(w, b - level).map(at);
      const colour = [theme.ink, theme.classes[1], theme.classes[0]][k];
      stroke(ctx, outline([corners]), colour, 1.6, { dash: k ? DASHED : [] });
      const room = (/** @type {XY} */ [x, y]) =>
        taken.reduce((least, [tx, ty]) => Math.min(least, Math.hypot(tx - x, ty - y)), Infinity);
      const [place] = corners.toSorted((p, q) => room(q) - room(p));
      if (!place || brush.hides("notation")) return;
      taken.push(place);
      tag(brush, this.lineNames[k], place, colour);
    });
  }

  /** The corners, in order, of the polygon in which w·φ + b = 0 meets the box. @type {(w: number[], b: number) => number[][]} */
  #plane(w, b) {
    const f = (/** @type {number[]} */ place) => valueOn(w, b, place);
    const corners = CORNERS.map((corner) => corner.map((end, axis) => this.#box[axis][end]));
    const polygon = EDGES.flatMap(([a, b]) => {
      const [from, to] = [f(corners[a]), f(corners[b])];
      const between = corners[a].map((value, axis) =>
        mix(value, corners[b][axis], from / (from - to)),
      );
      return from > 0 === to > 0 ? [] : [this.#inCube(between)];
    });
    const slopes = this.#box.map(([low, high], axis) => Math.abs(w[axis]) * (high - low));
    const [u, v] = [0, 1, 2].filter((axis) => axis !== slopes.indexOf(Math.max(...slopes)));
    const middle = (/** @type {number} */ axis) =>
      polygon.reduce((sum, place) => sum + place[axis], 0) / polygon.length;
    const angle = (/** @type {number[]} */ place) =>
      Math.atan2(place[v] - middle(v), place[u] - middle(u));
    return polygon.toSorted((p, q) => angle(p) - angle(q));
  }

  /** What the plane achieves, and what any plane could. */
  #outcome() {
    const { w, b, separable } = this.spec;
    const isRight = (/** @type {number} */ i) => this.sign[i] * valueOn(w, b, this.lifted[i]) > 0;
    const share = this.sample.average(TRAIN, isRight);
    const score = t("This plane gets {share} of the points right.", { share: percent(share) });
    if (share === 1) return t("Up here, a flat plane passes between the classes.");
    if (separable === null) return score;
    return separable
      ? `${t("Up here, a flat plane could separate the points, at a larger C.")} ${score}`
      : `${t("Even up here, no flat plane separates the points.")} ${score}`;
  }

  /** @type {Run["explain"]} */
  explain({ step }) {
    const story = [
      t("The points lie flat. Press Play to lift each x to φ(x), and drag the picture to turn it."),
      t("Each point has risen to φ(x)."),
      this.#outcome(),
      t("The plane's cut falls back as the boundary in the other plot."),
    ];
    const { axes, formula: kernel } = this.spec;
    return [gist(story[step]), formula(`φ(x) = (${axes.join(", ")}),`, `φ(x)·φ(z) = ${kernel}`)];
  }

  /** @type {Run["summary"]} */
  summary(frame) {
    return this.explain(frame);
  }

  legend() {
    return [];
  }
}
