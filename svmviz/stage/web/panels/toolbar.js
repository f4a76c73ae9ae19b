/** The drawing tools, the view's buttons and the ways out. */

import { button, el, icon } from "../core/dom.js";
import { t } from "../core/text.js";
import { pointEntry } from "../paint/legend.js";
import { savePicture } from "../paint/picture.js";
import { swatch } from "./legend.js";
import { offerPicture } from "./picture.js";
import { shareScene } from "./share.js";

/** @typedef {Parameters<typeof icon>[0]} Icon */

export class Toolbar {
  element = el("div", { class: "toolbar" });
  /** Present and Share, which a slide shows in its header. */
  outlets = el("div", { class: "group outlets" });
  /** Are the rare tools out? They are, if one is in hand. */ #unfolded = false;
  /** @type {{node: HTMLElement, name: string, holds: () => boolean}[]} */ #states = [];
  #built = "";

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.#unfolded = ["brush", "flip"].includes(stage.editor.tool);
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

    const { tools } = editor;
    const offered = (/** @type {[string, Tool & Icon][]} */ ...all) =>
      all.filter(([, name]) => tools.length > 1 && tools.includes(name)).map((one) => tool(...one));
    const usual = offered([t("Move and inspect"), "move"], [t("Erase"), "erase"]);
    const rare = offered([t("Spray brush"), "brush"]);
    if (view.task.pens.length > 1) rare.push(...offered([t("Flip label"), "flip"]));
    const pens = tools.includes("draw") || tools.includes("brush") ? this.#pens() : [];
    const history = [command(t("Undo"), "undo"), command(t("Redo"), "redo")];
    const zoom = [
      button(t("Zoom in"), () => stage.zoom(1.3), icon("zoomIn")),
      button(t("Zoom out"), () => stage.zoom(1 / 1.3), icon("zoomOut")),
      button(t("Fit to the data"), () => stage.fitView(), icon("fit")),
    ];
    const present = request(t("Presenter mode"), "present");
    for (const node of present) {
      node.dataset.name = "present";
      this.#with(node, "aria-pressed", () => stage.view.presenting);
    }
    const named = view.card ? [] : [el("span", {}, t("Share"))];
    this.outlets.replaceChildren(...present, ...request(t("Share"), "share", ...named));
    const group = (/** @type {HTMLElement[]} */ members) =>
      members.length ? [el("div", { class: "group" }, ...members)] : [];

    if (view.card) {
      const edits = pens.length > 0 || usual.length > 0 || view.tools === "none";
      const groups = [pens, [...usual, ...rare], edits && stage.editable ? history : []];
      return this.element.replaceChildren(
        ...[...groups, stage.layout.has("zoom") ? zoom : []].flatMap(group),
      );
    }
    if (pens.length) history.push(command(t("Clear"), "clear"));
    const ofThePlot = [
      button(t("Keys"), () => stage.keys.showModal(), icon("keys")),
      button(t("Save as PNG"), () => savePicture(stage, "png"), icon("picture")),
      button(t("Save as SVG, or with options"), () => offerPicture(stage), "SVG…"),
    ];
    const folded = el("div", { class: "folded" }, ...[rare, zoom, ofThePlot].flatMap(group));
    folded.hidden = !this.#unfolded;
    const more = button(
      t("More tools"),
      () => {
        this.#unfolded = !this.#unfolded;
        folded.hidden = !this.#unfolded;
        if (folded.hidden && ["brush", "flip"].includes(editor.tool)) editor.choose("draw");
        stage.repaint();
      },
      icon("more"),
    );
    const unfold = button(
      t("Controls"),
      () => {
        root.classList.toggle("unfolded");
        stage.repaint();
      },
      icon("sliders"),
    );
    this.#with(more, "aria-expanded", () => this.#unfolded);
    this.#with(unfold, "aria-pressed", () => root.classList.contains("unfolded"));
    const groups = [view.presenting ? [unfold] : [], pens, usual, stage.editable ? history : []];
    this.element.replaceChildren(...groups.flatMap(group), ...group([more]), folded, this.outlets);
  }

  #pens() {
    const { editor, theme, view, points, desk } = this.stage;
    const { pens, signed, markers, names } = view.task;
    const buttons = pens.map(([label, title], position) => {
      const name = signed
        ? (this.stage.layout.hides("notation") ? names : ["−1", "+1"])[label]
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
