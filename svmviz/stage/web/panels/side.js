/** The column beside a slide's plot. A projector cannot be scrolled, so there it shows less. */

import { el } from "../core/dom.js";
import { t } from "../core/text.js";

const MOST_SPARED = 5; // see "spare-1" and the rest in slide.css

export class Side {
  #spared = 0;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    const { card, controls, readout, toolbar, transport, view, layout } = stage;
    const words = view.card ? card : { above: [], below: [] };
    const play = layout.has("transport") ? [] : [transport.element];
    const parts = [controls.element, ...play, ...(view.tools === "none" ? [] : [readout.element])];
    this.stage = stage;
    this.body = el("div", { class: "body", tabindex: 0 }, ...words.above, ...parts, ...words.below);
    const names = view.card ? { "data-testid": "svm-card", "aria-label": t("Lesson") } : {};
    this.element = el("section", { class: "card", .../** @type {{}} */ (names) }, this.body);
    if (!view.card || view.authoring) return;
    card.header.append(toolbar.outlets);
    this.element.prepend(card.header);
    this.element.append(card.turners);
  }

  /** What was left out may have room again. */
  relax() {
    for (; this.#spared; this.#spared--) this.element.classList.remove(`spare-${this.#spared}`);
  }

  fit() {
    const { body, stage } = this;
    if (!stage.view.presenting && stage.view.session) return;
    while (this.#spared < MOST_SPARED && body.scrollHeight > body.clientHeight + 1)
      this.element.classList.add(`spare-${++this.#spared}`);
  }
}
