/** What each tool does to the scene. The pointer and the keyboard both work through this. */

import { count, t } from "../core/text.js";
import { entryOf, isShown, MOST_POINTS, rowName, valuesOf } from "../queue/scene.js";
import { newName } from "../queue/shelf.js";

const TOOLS = ["draw", "move", "brush", "erase", "flip"];
export const TOOL_RADIUS = { draw: 0, move: 0, flip: 0, brush: 30, erase: 16 };

/** @typedef {import("../panels/plot.js").Plot} Plot */

export class Editor {
  /** Names what the hand is doing. One Undo takes all of it back. */
  gesture = newName();
  #begun = false;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** Those that change points. With none, the plot can only be looked at. @returns {Tool[]} */
  get tools() {
    const { view, editable, layout } = this.stage;
    const offered = { all: TOOLS, move: ["move"], none: [] }[editable ? view.tools : "none"];
    const named = offered.filter((tool) => layout.has(tool === "brush" ? "spray" : tool));
    return /** @type {Tool[]} */ (named);
  }

  /** @returns {Tool} */
  get tool() {
    const [{ tools }, { tool }] = [this, this.stage.desk];
    return tools.includes(tool) ? tool : (tools[0] ?? "move");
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
    [this.gesture, this.#begun] = [newName(), false];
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
    const { plots, queue, view, notices } = this.stage;
    const looks = () => {
      const { version, basis } = queue.scene;
      const values = valuesOf(view.controls, queue.scene);
      const shown = view.controls.filter((control) => isShown(control, values));
      return JSON.stringify([version, basis, shown.map(({ name }) => values[name])]);
    };
    const [before, foreseen] = [looks(), !this.#awaitsStep];
    for (const plot of plots) plot.ghost = null;
    this.stage.change({ kind });
    if (foreseen && looks() === before) notices.warn(t("That step changed nothing on this page."));
  }

  /** @param {"undo" | "redo" | "clear"} kind */
  can(kind) {
    const { past, future, points } = this.stage.queue.scene;
    const some = { undo: past, redo: future, clear: points.label }[kind].length > 0;
    return this.stage.editable && (some || (kind === "undo" && this.#awaitsStep));
  }

  /** Only the session can tell whether these make a step. */
  get #awaitsStep() {
    return this.stage.queue.pending.some(({ kind }) => kind === "submit" || kind === "save_scene");
  }

  /** @param {Pick<StrokeChange, "rows" | "to">} stroke */
  #stroke(stroke) {
    for (const plot of this.#begun ? [] : this.stage.plots) {
      plot.leaveGhost();
      plot.recording?.beforeEdit(this.stage);
    }
    this.#begun = true;
    this.stage.change({ kind: "stroke", ...stroke, gesture: this.gesture }, true);
  }
}
