/** The keys: playback anywhere on the page, and a cursor for drawing without a pointer. */

import { clamp } from "../core/arrays.js";
import { button, el } from "../core/dom.js";
import { t } from "../core/text.js";
import { TOOL_RADIUS } from "./editor.js";

/** @type {Record<string, XY>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** What a clicker's button for a blank screen sends. */
const BLANKS = ["b", "B", "."];

export class Keyboard {
  /** Where the cursor is, while it is out. @type {XY | null} */ #cursor = null;
  /** The point that the cursor carries. @type {number | null} */ #held = null;
  #visited = -1;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @param {KeyboardEvent} event */
  handle = (event) => {
    const { stage } = this;
    const [target] = /** @type {HTMLElement[]} */ (event.composedPath());
    const inside = event.composedPath().includes(stage.root);
    // A number box has an undo of its own only while something is typed there and not yet entered.
    const entered = (event.ctrlKey || event.metaKey) && target.matches("[data-typing=false]");
    const typing =
      !entered &&
      target.matches("input:is([type=text], [type=number]), textarea, [contenteditable]");
    // A clicker's keys and undo work wherever the focus is. The others leave the controls their own.
    const ownPage = stage.view.asks.includes("present") || !stage.view.session;
    const idle = target.matches("body, [data-testid=stMain]") && ownPage;
    const clicker =
      (event.key.startsWith("Page") || (BLANKS.includes(event.key) && !typing)) &&
      (inside || stage.view.presenting || (idle && stage.view.card));
    const ownKeys =
      target.matches("select, :is(.controls, .answering, .room) input, summary") &&
      !event.ctrlKey &&
      !event.metaKey;
    const open = stage.root.querySelector("dialog[open]");
    if (event.altKey || open || !(clicker || (!typing && !ownKeys && (inside || idle)))) return;
    if (target.matches("button") && [" ", "Enter"].includes(event.key)) return;
    const plot = stage.plots.find(({ canvas }) => canvas === target);
    const action = (plot && this.#drawingAction(plot, event)) ?? this.#action(event);
    if (!action) return;
    event.preventDefault();
    action();
    if (this.#held === null) stage.editor.finish();
  };

  /** @type {(event: KeyboardEvent) => (() => void) | undefined} */
  #action({ key, ctrlKey, metaKey, shiftKey }) {
    const { stage } = this;
    const { playback, transport, editor } = stage;
    if (ctrlKey || metaKey) {
      const letter = key.toLowerCase();
      if (!["y", "z"].includes(letter)) return undefined;
      return () => editor.command(letter === "y" || shiftKey ? "redo" : "undo");
    }
    if (/^[1-6]$/.test(key)) return () => editor.choosePen(Number(key) - 1);
    if (stage.view.card && key.startsWith("Page"))
      return () => stage.card.click(key === "PageDown" ? 1 : -1);
    if (stage.asking.link && BLANKS.includes(key)) return () => stage.asking.ask();
    const plays = stage.layout.has("play", "transport");
    const later = (/** @type {() => void} */ action) =>
      plays ? () => stage.onTheRun(action) : undefined;
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      " ": later(() => playback.toggle()),
      ArrowLeft: later(() => playback.stepBy(-1)),
      ArrowRight: later(() => playback.stepBy(1)),
      PageUp: later(() => playback.stepBy(-1)),
      // A clicker has no Home key, so going on from the last step starts over.
      PageDown: later(() =>
        playback.position === playback.steps ? playback.seek(0) : playback.stepBy(1),
      ),
      Home: later(() => playback.seek(0)),
      End: later(() => playback.seek(playback.steps)),
      "[": () => transport.changeSpeed(-1),
      "]": () => transport.changeSpeed(1),
      "+": () => stage.zoom(1.3),
      "-": () => stage.zoom(1 / 1.3),
      0: () => stage.fitView(),
      "?": () => stage.keys.showModal(),
    };
    return actions[key];
  }

  /** @type {(plot: import("../panels/plot.js").Plot, event: KeyboardEvent) => (() => void) | undefined} */
  #drawingAction(plot, event) {
    const { stage } = this;
    const { port, run } = plot;
    const { shiftKey, ctrlKey, metaKey } = event;
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const [arrow, cursor] = [ARROWS[key], this.#cursor];
    if (run?.handheld && arrow) return run.nudge(plot, arrow, event);
    if (ctrlKey || metaKey || plot.detached || stage.view.tools === "move") return undefined;
    const { tools } = stage.editor;
    if (!tools.length && !stage.turn.picking && !stage.view.fit.points) return undefined;
    const draws = tools.includes("draw");
    if (key === "n") return () => this.#visitNext(plot);
    if (!cursor)
      return key === "Enter"
        ? () => this.#place(plot, [port.width / 2, port.height / 2])
        : undefined;
    if (arrow) {
      const stride = shiftKey ? 2 : 14;
      return () =>
        this.#place(plot, [cursor[0] + stride * arrow[0], cursor[1] + stride * arrow[1]]);
    }
    const [hit] = plot.pointsNear(cursor, TOOL_RADIUS.erase);
    const press = stage.turn.grab(hit)?.tap ?? (() => draws && stage.editor.add(plot, cursor));
    /** @type {Record<string, () => unknown>} */
    const actions = {
      Enter: this.#held === null ? press : () => this.#hold(undefined),
      m: () => this.#hold(this.#held === null && tools.length ? hit : undefined),
      f: () => hit !== undefined && tools.includes("flip") && stage.editor.flip(hit),
      Delete: () => {
        this.#held = null;
        stage.editor.erase(hit === undefined || !tools.includes("erase") ? [] : [hit]);
      },
      Escape: () => this.leave(plot),
    };
    return actions[key === "Backspace" ? "Delete" : key];
  }

  /** @param {import("../panels/plot.js").Plot} plot */
  leave(plot) {
    if (this.#cursor) this.stage.point(plot, null, 0);
    this.#cursor = this.#held = null;
  }

  /** @param {number | undefined} i */
  #hold(i) {
    this.#held = i ?? null;
    this.stage.announce(
      i === undefined ? t("No point is held.") : t("Holding point {n}.", { n: i + 1 }),
    );
  }

  /** @param {import("../panels/plot.js").Plot} plot */
  #visitNext(plot) {
    const { points } = this.stage;
    const { length } = points.label;
    if (!length) return;
    this.#held = null;
    this.#visited = (this.#visited + 1) % length;
    this.#place(plot, plot.port.toScreen(points.x1[this.#visited], points.x2[this.#visited]));
  }

  /** @type {(plot: import("../panels/plot.js").Plot, pixel: XY) => void} */
  #place(plot, [x, y]) {
    const { stage } = this;
    this.#cursor = [clamp(x, 0, plot.port.width), clamp(y, 0, plot.port.height)];
    if (this.#held !== null) stage.editor.move(this.#held, plot.port.toShortData(this.#cursor));
    stage.point(plot, this.#cursor, 10, true);
  }
}

export function keysDialog() {
  const keys = [
    ["Space", t("Play or pause")],
    ["← →, Page Up, Page Down", t("Step back or forward")],
    ["Home, End", t("First or last step")],
    ["B", t("On a slide: ask the room")],
    ["[ ]", t("Slower or faster")],
    ["+ − 0", t("Zoom in, zoom out, fit to the data")],
    ["Ctrl+Z, Ctrl+Y", t("Undo, redo")],
    ["1 … 6", t("Choose the class to draw")],
    ["Enter", t("On the plot: bring out the cursor, then add a point")],
    ["← ↑ → ↓", t("Move the cursor, finely with Shift")],
    ["N", t("Go to the next point")],
    ["M, F, Delete", t("Pick up or drop, flip or erase the point there")],
    ["Esc", t("Put the cursor away")],
  ];
  const rows = keys.flatMap(([key, meaning]) => [el("dt", {}, key), el("dd", {}, meaning)]);
  const dialog = el(
    "dialog",
    { "aria-label": t("Keys"), closedby: "any" },
    el("h2", {}, t("Keys")),
    el("dl", {}, ...rows),
  );
  dialog.append(button(t("Close"), () => dialog.close()));
  return dialog;
}
