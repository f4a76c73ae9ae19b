/** The drawing tools, the view's buttons and the ways out. */

import { button, el, icon } from "../core/dom.js";
import { t } from "../core/text.js";
import { pointEntry } from "../paint/legend.js";
import { savePicture } from "../paint/picture.js";
import { swatch } from "./legend.js";
import { shareScene } from "./share.js";

/** @typedef {Parameters<typeof icon>[0]} Icon */

export class Toolbar {
  element = el("div", { class: "toolbar" });
  /** @type {{node: HTMLElement, name: string, holds: () => boolean}[]} */ #states = [];
  #built = "";

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  update() {
    const { points, theme, view } = this.stage;
    // Rebuilding takes the focus away, so it happens only when a button's face has changed.
    const looks = JSON.stringify([view.task.pens, points.queries, theme.dark]);
    if (looks !== this.#built) this.#build();
    this.#built = looks;
    for (const { node, name, holds } of this.#states) {
      if (node.getAttribute(name) !== String(holds())) node.setAttribute(name, String(holds()));
    }
  }

  #build() {
    const { stage } = this;
    const { editor, view, queue, root } = stage;
    this.#states = [];
    /** @type {(label: string, tool: Tool & Icon) => HTMLElement} */
    const tool = (label, tool) =>
      this.#with(
        button(label, () => editor.choose(editor.tool === tool ? "draw" : tool), icon(tool)),
        "aria-pressed",
        () => editor.tool === tool,
      );
    /** @type {(label: string, kind: "undo" | "redo" | "clear") => HTMLElement} */
    const command = (label, kind) =>
      this.#with(
        button(label, () => editor.command(kind), icon(kind)),
        "aria-disabled",
        () => !editor.can(kind),
      );
    /** @type {(label: string, what: "share" | "present", ...face: Node[]) => HTMLElement[]} */
    const request = (label, what, ...face) => {
      const action = () => (what === "share" ? shareScene(stage) : stage.ask(what));
      const node = button(label, () => queue.away || action(), icon(what), ...face);
      return view.asks.includes(what) ? [this.#with(node, "aria-disabled", () => queue.away)] : [];
    };

    const flip = view.task.pens.length > 1 ? [tool(t("Flip label"), "flip")] : [];
    const tools = [
      tool(t("Spray brush"), "brush"),
      tool(t("Move and inspect"), "move"),
      tool(t("Erase"), "erase"),
      ...flip,
    ];
    const history = [command(t("Undo"), "undo"), command(t("Redo"), "redo")];
    const editing = {
      all: [this.#pens(), tools, [...history, command(t("Clear"), "clear")]],
      move: [history],
      none: [],
    };
    const zoom = [
      button(t("Zoom in"), () => stage.zoom(1.3), icon("zoomIn")),
      button(t("Zoom out"), () => stage.zoom(1 / 1.3), icon("zoomOut")),
      button(t("Fit to the data"), () => stage.fitView(), icon("fit")),
    ];
    const ofThePlot = [
      button(t("Keys"), () => stage.keys.showModal(), icon("keys")),
      button(t("Save as PNG"), () => savePicture(stage), icon("picture")),
    ];
    const unfold = button(
      t("Controls"),
      () => {
        root.classList.toggle("unfolded");
        stage.repaint();
      },
      icon("sliders"),
    );
    const present = request(t("Presenter mode"), "present");
    for (const node of present) this.#with(node, "aria-pressed", () => stage.view.presenting);
    const out = [...present, ...request(t("Share"), "share", el("span", {}, t("Share")))];
    const groups =
      view.tools === "none"
        ? [...(stage.editable ? [history] : []), out]
        : [
            [this.#with(unfold, "aria-pressed", () => root.classList.contains("unfolded"))],
            ...(stage.editable ? editing[view.tools] : []),
            zoom,
            [...ofThePlot, ...out],
          ];
    this.element.replaceChildren(
      ...groups.map((members) => el("div", { class: "group" }, ...members)),
    );
  }

  #pens() {
    const { editor, theme, view, points, desk } = this.stage;
    const { pens, signed, markers, names } = view.task;
    const buttons = pens.map(([label, title], position) => {
      const name = signed
        ? ["−1", "+1"][label]
        : markers === "classes" && names[label].length < 4
          ? names[label]
          : "";
      const node = button(
        title,
        () => editor.choosePen(position),
        swatch(pointEntry("", label), theme),
        name,
      );
      return this.#with(
        node,
        "aria-pressed",
        () => editor.label === label && ["draw", "brush"].includes(editor.tool),
      );
    });
    const { queries = [] } = points;
    if (queries.length < 2) return buttons;
    const options = queries.map((name) => el("option", {}, t("Query {name}", { name })));
    const select = el("select", { "aria-label": t("Query of a new item") }, ...options);
    select.selectedIndex = desk.query < queries.length ? desk.query : 0;
    select.onchange = () => {
      desk.query = select.selectedIndex;
      this.stage.readout.invalidate();
      this.stage.repaint();
    };
    return [...buttons, select];
  }

  /** @type {(node: HTMLElement, name: string, holds: () => boolean) => HTMLElement} */
  #with(node, name, holds) {
    this.#states.push({ node, name, holds });
    return node;
  }
}
