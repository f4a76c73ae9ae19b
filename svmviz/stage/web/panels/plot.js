/** One canvas: the points, under one run. */

import { el } from "../core/dom.js";
import { Framing, Viewport } from "../core/geometry.js";
import { featureNames } from "../core/sample.js";
import { TOOL_RADIUS } from "../input/editor.js";
import { paintGrid, paintNumberLine, paintTicks } from "../paint/axes.js";
import { paintBeyond } from "../paint/beyond.js";
import { pointSize } from "../paint/markers.js";
import { PointLayer } from "../paint/points.js";
import { box, circle, DOTTED, segment, spotlight, stroke, wash } from "../paint/strokes.js";
import { readTheme } from "../paint/theme.js";
import { paintMarks } from "../runs/painting.js";

/** @typedef {import("../runs/run.js").Run} Run */

export class Plot {
  canvas = el("canvas", { "data-testid": "svm-canvas", tabindex: 0, role: "application" });
  caption = el("figcaption");
  frame = el("div", { class: "canvas" }, this.canvas);
  element = el("figure", {}, this.caption, this.frame);
  /** @type {Run | null} */ recording = null;
  /** For a run in three dimensions. */ camera = { turn: 0.55, tilt: 0.38 };
  /** The run before the last edit, and where it stood. @type {{run: Run, position: number, key: string, path: Path2D} | null} */
  ghost = null;
  /** Where the pointer or the keyboard's cursor is. @type {{at: XY, cross: boolean} | null} */
  cursor = null;
  /** Support vectors that the tooltip names. @type {number[]} */ linked = [];
  #layer = new PointLayer();
  #ownView = new Framing();

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** What is drawn: the recorded run while it is stepped through, and otherwise its result. */
  get run() {
    return this.stage.playback.stepping ? this.recording : (this.recording?.resting ?? null);
  }

  /** Does it show something other than the visitor's points, which cannot be edited? */
  get detached() {
    return Boolean(this.recording?.detached);
  }

  get points() {
    return this.recording?.spec.points ?? this.stage.points;
  }

  get sample() {
    return this.recording?.sample ?? this.stage.shown.sample;
  }

  get port() {
    const { width, height } = this.stage.sizeOf(this.frame);
    const rim = this.stage.view.card ? 12 : 0; // a slide may have no zoom, to free a point from an axis
    return new Viewport(
      this.detached ? this.#ownView : this.stage.desk.framing,
      width,
      height,
      rim,
    );
  }

  /** @param {Run | null} run */
  show(run) {
    this.recording = run;
    if (this.detached) this.#ownView.fit(this.points, run?.stretch ?? null);
  }

  /** Call before an edit: the boundary as it stands lingers. */
  leaveGhost() {
    const run = this.recording?.resting;
    this.ghost =
      run && !run.detached && !run.handheld
        ? { run, position: run.spec.rest ?? run.steps, key: "", path: new Path2D() }
        : null;
  }

  /** The points within `radius` of a pixel, nearest first. @type {(pixel: XY, radius: number) => number[]} */
  pointsNear([x, y], radius) {
    const { port } = this;
    const { x1, x2 } = this.points;
    const distances = x1.map((_, i) => {
      const [px, py] = port.toScreen(x1[i], x2[i]);
      return Math.hypot(px - x, py - y);
    });
    const near = [...distances.keys()].filter((i) => distances[i] <= radius);
    return near.sort((p, q) => distances[p] - distances[q]);
  }

  /**
   * @param {HTMLCanvasElement} canvas its own, or another
   * @param {number} density canvas pixels for each of the plot's
   */
  paint(canvas, density) {
    const { stage, run, port, sample } = this;
    const [width, height] = [port.width, port.height].map((side) => Math.floor(side * density));
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    // Shown at a fraction of a pixel more or less, it would be resampled in every frame.
    canvas.style.width = `${(width * stage.scale) / density}px`;
    canvas.style.height = `${(height * stage.scale) / density}px`;
    const ctx = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    const theme = run?.spec.points ? readTheme(stage.root, sample.task) : stage.theme;
    ctx.setTransform(density, 0, 0, density, 0, 0);
    Object.assign(ctx, { fillStyle: theme.paper, imageSmoothingEnabled: true });
    ctx.fillRect(0, 0, width, height);
    this.paintWith({ ctx, port, theme });
  }

  /** On the screen, or for a picture. @param {Pick<Brush, "ctx" | "port" | "theme" | "picture">} sheet */
  paintWith(sheet) {
    const { stage, run, sample, points } = this;
    const { ctx, port, theme, picture } = sheet;
    const layer = picture ? new PointLayer() : this.#layer;
    const size = pointSize(points.label.length, port.width * port.height);
    /** @type {Brush} */
    const brush = {
      ...sheet,
      size,
      stepping: stage.playback.stepping,
      at: (...place) => port.toScreen(...sample.toData(...place)),
      crowded: (place) => layer.crowded(place),
      hides: (what) => stage.layout.hides(what),
      glide: stage.glide.at,
    };
    const names = featureNames(points, stage.view.task);
    // Only the margin view opens on a frame that leaves points out.
    const paintOutside = () => stage.view.fit.points && paintBeyond(brush, points);
    if (picture?.pointsOnly) {
      (port.onALine ? paintNumberLine : paintGrid)(brush);
      paintOutside();
      picture.axes = names;
      return layer.paint(brush, points, sample, undefined, "");
    }
    const frame = run?.frameAt(stage.playback.shown);
    if (run && frame && run.paintsAll) return void run.paint(brush, frame);
    paintGrid(brush);
    const paintOnTop = run && frame ? run.paint(brush, frame) : () => {};
    const { share } = stage.glide;
    const veil = Math.max(stage.dimmed ? 0.6 : 0, 1 - share ** 4);
    if (veil) wash(ctx, box(port.width, port.height), theme.paper, veil);
    this.#paintOtherLines(brush);
    paintOutside();
    paintTicks(brush, names);
    for (const i of stage.arrivals) {
      const pixel = brush.glide(i, port.toScreen(points.x1[i], points.x2[i]));
      wash(ctx, circle(pixel, 2 * size + 6), theme.reference, 0.28);
    }
    const key = [
      port.key,
      ctx.canvas.width,
      theme.dark,
      theme.names,
      run?.classes,
      sample.trainCount,
      sample.trainCount < sample.length && sample.role,
    ].join();
    layer.paint(brush, points, sample, run?.sign, key);
    if (run && frame && !run.spec.asking && share === 1) paintMarks(brush, points, run, frame);
    if (share < 1) return;
    paintOnTop();
    if (!this.detached) stage.turn.paint(brush);
    const { marked } = stage;
    if (marked !== null && marked < sample.length) spotlight(brush, brush.at(...sample.at(marked)));
    if (ctx.canvas === this.canvas) this.#paintCursor(brush);
  }

  /** @param {Brush} brush */
  #paintOtherLines({ ctx, port, theme, picture }) {
    const { ghost, stage } = this;
    if (ghost && this.run && !picture) {
      if (ghost.key !== port.key)
        ghost.path = ghost.run.boundary(port, ghost.run.frameAt(ghost.position));
      ghost.key = port.key;
      stroke(ctx, ghost.path, theme.muted, 2.4, { opacity: 0.35 });
    }
    const { reference } = stage;
    if (reference && this.run && !this.detached) {
      const path = reference.boundary(port, reference.frameAt(0));
      stroke(ctx, path, theme.paper, 7.5, { dash: [0.1, 13] });
      stroke(ctx, path, theme.reference, 5.5, { dash: [0.1, 13] });
    }
  }

  /** @param {Brush} brush */
  #paintCursor({ ctx, port, theme, size, at }) {
    const { target, point } = this.stage.tooltip;
    if (target?.plot === this && point !== undefined) {
      const pixel = port.toScreen(this.points.x1[point], this.points.x2[point]);
      stroke(ctx, circle(pixel, size + 8), theme.accent, 3);
    }
    if (!this.cursor) return;
    const { at: centre, cross } = this.cursor;
    const radius = this.detached ? 0 : TOOL_RADIUS[this.stage.editor.tool];
    const [x, y] = centre;
    for (const i of this.linked) {
      stroke(ctx, segment(centre, at(...this.sample.at(i))), theme.accent, 2, { dash: DOTTED });
    }
    if (radius) stroke(ctx, circle(centre, radius), theme.muted, 1.2);
    if (cross)
      stroke(
        ctx,
        segment([x, y - 14], [x, y + 14], segment([x - 14, y], [x + 14, y])),
        theme.accent,
        2,
      );
  }
}
