/** What a slide shows besides its text: its scene, its controls, and how it starts. */

import { el } from "../core/dom.js";
import { t } from "../core/text.js";
import { isShown, valuesOf } from "../queue/scene.js";
import { previews } from "./card.js";
import { named } from "./deck_parts.js";
import { stepShown } from "./share.js";

export class SlideOptions {
  #controls = el("fieldset", { class: "actions", "aria-label": t("Controls to show") });
  #offered = "";
  #slide = "";

  /** @param {import("../queue/queue.js").Queue} queue */
  constructor(queue) {
    this.queue = queue;
    const keep = (/** @type {Values} */ values) => {
      const stage = previews.get(queue);
      queue.push({ kind: "save_scene", step: stage ? stepShown(stage) : null, values });
    };
    this.turn = tick(t("Start in Your turn"), (turn) => keep({ turn }));
    this.table = tick(t("Present scikit-learn's table"), (table) =>
      queue.push({ kind: "show_table", slide: this.#slide, table }),
    );
    this.only = tick(t("Show only some controls"), (only) =>
      queue.push({ kind: "show_controls", slide: this.#slide, controls: only ? [] : null }),
    );
    const save = named(t("Save the scene below to this slide"), "keep", () => keep({}));
    this.element = el(
      "fieldset",
      { class: "options actions" },
      ...[this.turn, this.table, this.only].map(({ label }) => label),
      save,
      this.#controls,
    );
  }

  /** @param {KeptSlide} slide */
  update(slide) {
    const { view, scene, edits } = this.queue;
    this.#slide = slide.name;
    // These are about the scene in the preview, which has to be this slide's.
    this.element.disabled = !view.at.endsWith(`.${slide.name}`);
    const saves = edits.filter((edit) => edit.kind === "save_scene");
    const asked = saves.findLast(({ values }) => values && "turn" in values)?.values?.turn;
    this.turn.label.hidden = view.authoring?.turn === null;
    this.turn.box.checked = Boolean(asked ?? view.authoring?.turn);
    this.table.box.checked = slide.table;
    this.only.box.checked = Boolean(slide.controls);
    this.#controls.hidden = !slide.controls;
    const [values, chosen] = [valuesOf(view.controls, scene), slide.controls ?? []];
    const offered = view.controls.filter((control) => {
      const { name, label, section } = control;
      const listed = label && (section !== "none" || name === "shape");
      return chosen.includes(name) || (listed && isShown(control, values));
    });
    const boxes = () => [...this.#controls.querySelectorAll("input")];
    const key = String(offered.map(({ name }) => name));
    if (key !== this.#offered) {
      const report = () => {
        const controls = offered.filter((_, k) => boxes()[k].checked).map(({ name }) => name);
        this.queue.push({ kind: "show_controls", slide: this.#slide, controls });
      };
      this.#controls.replaceChildren(
        ...offered.map(({ name, label }) => tick(label || name, report).label),
      );
    }
    this.#offered = key;
    boxes().forEach((box, k) => {
      box.checked = chosen.includes(offered[k].name);
    });
  }
}

/** @param {string} text @param {(checked: boolean) => void} report */
function tick(text, report) {
  const box = el("input", { type: "checkbox" });
  box.onchange = () => report(box.checked);
  return { box, label: el("label", { class: "tick" }, box, text) };
}
