/** What each tool does to the scene. The pointer and the keyboard both work through this. */

import { count, t } from "../core/text.js";
import { entryOf, MOST_POINTS, rowName } from "../queue/scene.js";

export const TOOL_RADIUS = { draw: 0, move: 0, flip: 0, brush: 30, erase: 16 };

/** @typedef {import("../panels/plot.js").Plot} Plot */

export class Editor {
  /** Has the gesture under way changed anything yet? One undo takes all of it back. */
  #joins = false;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @returns {Tool} */
  get tool() {
    return this.stage.view.tools === "all" && this.stage.editable ? this.stage.desk.tool : "move";
  }

  get label() {
    return Math.min(this.stage.desk.label, this.stage.view.task.pens.length - 1);
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.stage.desk.tool = tool;
    this.stage.repaint();
  }

  /** @param {number} position in the toolbar */
  choosePen(position) {
    this.stage.desk.label = this.stage.view.task.pens[position]?.[0] ?? this.label;
    this.choose(this.tool === "brush" ? "brush" : "draw");
  }

  /** The gesture is over. */
  finish() {
    this.#joins = false;
    this.stage.queue.release();
  }

  /** @type {(plot: Plot, pixel: XY) => boolean} */
  add(plot, pixel) {
    const { points, desk, notices } = this.stage;
    const room = points.label.length < MOST_POINTS;
    const query = desk.query < (points.queries?.length ?? 0) ? desk.query : 0;
    if (room) this.#stroke({ to: [...plot.port.toShortData(pixel), this.label, query] });
    else notices.warn(t("The stage holds at most {limit} points.", { limit: count(MOST_POINTS) }));
    return room;
  }

  /** @type {(plot: Plot, pixel: XY) => void} */
  spray(plot, [x, y]) {
    const [radius, angle] = [
      TOOL_RADIUS.brush * Math.sqrt(Math.random()),
      2 * Math.PI * Math.random(),
    ];
    this.add(plot, [x + radius * Math.cos(angle), y + radius * Math.sin(angle)]);
  }

  /** @type {(i: number, place: XY) => void} */
  move(i, place) {
    const { points } = this.stage;
    const [, , label, query] = entryOf(points, i);
    if (i < points.label.length)
      this.#stroke({ rows: [rowName(points, i)], to: [...place, label, query] });
  }

  /** Two classes swap. With more, a point takes the next one. @param {number} i */
  flip(i) {
    const { points, view } = this.stage;
    const [x1, x2, label, query] = entryOf(points, i);
    this.#stroke({
      rows: [rowName(points, i)],
      to: [x1, x2, (label + 1) % view.task.pens.length, query],
    });
  }

  /** @param {number[]} rows */
  erase(rows) {
    if (rows.length) this.#stroke({ rows: rows.map((i) => rowName(this.stage.points, i)) });
  }

  /** @param {"undo" | "redo" | "clear"} kind */
  command(kind) {
    if (!this.can(kind)) return;
    for (const plot of this.stage.plots) plot.ghost = null;
    this.stage.change({ kind });
  }

  /** @param {"undo" | "redo" | "clear"} kind */
  can(kind) {
    const { past, future, points } = this.stage.queue.scene;
    return (
      this.stage.editable && { undo: past, redo: future, clear: points.label }[kind].length > 0
    );
  }

  /** @param {Pick<Change, "rows" | "to">} stroke */
  #stroke(stroke) {
    for (const plot of this.#joins ? [] : this.stage.plots) {
      plot.leaveGhost();
      plot.recording?.beforeEdit(this.stage);
    }
    const joins = this.#joins;
    this.#joins = true;
    this.stage.change({ kind: "stroke", ...stroke, joins }, true);
  }
}
