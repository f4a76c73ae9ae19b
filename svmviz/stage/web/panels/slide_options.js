/** What a slide shows besides its text: its scene, its controls, and how it starts. */

import { el } from "../core/dom.js";
import { t } from "../core/text.js";
import { isShown, valuesOf } from "../queue/scene.js";
import { previews } from "./card.js";
import { named } from "./deck_parts.js";
import { stepShown } from "./share.js";

export class SlideOptions {
  #controls = new Ticks(t("Choose the controls"), t("Controls to show"), (controls) =>
    this.queue.push({ kind: "show_controls", slide: this.#slide, controls }),
  );
  #parts = new Ticks(t("Choose the tools and figures"), t("Tools and figures to show"), (shows) =>
    this.queue.push({ kind: "show_parts", slide: this.#slide, shows }),
  );
  #slide = "";

  /** @param {import("../queue/queue.js").Queue} queue */
  constructor(queue) {
    this.queue = queue;
    const keep = (/** @type {Values} */ values) => {
      const stage = previews.get(queue);
      queue.push({ kind: "save_scene", step: stage ? stepShown(stage) : null, values });
    };
    this.turn = tick(t("Start in Your turn"), (turn) => keep({ turn }));
    this.table = tick(t("Show scikit-learn's table"), (table) =>
      queue.push({ kind: "show_table", slide: this.#slide, table }),
    );
    const save = named(t("Save the scene below to this slide"), "keep", () => keep({}));
    this.element = el(
      "fieldset",
      { class: "options actions" },
      ...[this.turn, this.table, this.#controls.chooses, this.#parts.chooses].map(
        ({ label }) => label,
      ),
      save,
      this.#controls.element,
      this.#parts.element,
      el(
        "p",
        { class: "aside" },
        t("Below, you also have all that edits the scene. Preview shows only what students get."),
      ),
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
    const [values, chosen] = [valuesOf(view.controls, scene), slide.controls ?? []];
    const offered = view.controls.filter((control) => {
      const { name, label, section } = control;
      const listed = label && (section !== "none" || name === "shape");
      return chosen.includes(name) || (listed && isShown(control, values));
    });
    const labelled = offered.map(({ name, label }) => [name, label || name]);
    this.#controls.update(labelled, slide.controls, view.card?.controls ?? []);
    this.#parts.update(view.authoring?.parts ?? [], slide.shows ?? null, view.card?.shows ?? []);
  }
}

/** A list that the teacher may choose from, or leave to svmviz. */
class Ticks {
  /** @type {string[]} */ #names = [];
  /** What the slide shows now, which a choice starts from. @type {string[]} */ #shown = [];

  /** @param {string} question @param {string} label @param {(names: string[] | null) => void} report */
  constructor(question, label, report) {
    this.report = report;
    this.chooses = tick(question, (chooses) => report(chooses ? this.#shown : null));
    this.element = el("fieldset", { class: "actions", "aria-label": label });
  }

  /** @type {(offered: string[][], chosen: string[] | null, shown: string[]) => void} */
  update(offered, chosen, shown) {
    const names = offered.map(([name]) => name);
    const boxes = () => [...this.element.querySelectorAll("input")];
    const report = () => this.report(names.filter((_, k) => boxes()[k].checked));
    if (String(names) !== String(this.#names))
      this.element.replaceChildren(...offered.map(([, label]) => tick(label, report).label));
    [this.#names, this.#shown] = [names, shown];
    this.chooses.box.checked = Boolean(chosen);
    this.element.hidden = !chosen;
    boxes().forEach((box, k) => {
      box.checked = Boolean(chosen?.includes(names[k]));
    });
  }
}

/** @param {string} text @param {(checked: boolean) => void} report */
function tick(text, report) {
  const box = el("input", { type: "checkbox" });
  box.onchange = () => report(box.checked);
  return { box, label: el("label", { class: "tick" }, box, text) };
}
