/** The column beside a slide's plot. A projector cannot be scrolled, so there it shows less. */

import { el } from "../core/dom.js";
import { t } from "../core/text.js";

const MOST_SPARED = 6; // see "spare-1" and the rest in slide.css

export class Side {
  #spared = 0;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    const { card, controls, readout, toolbar, transport, view, layout, root } = stage;
    const play = layout.has("transport") ? [] : [transport.element];
    const told = [...play, readout.element];
    const above = [...card.above, ...stage.asking.parts, card.task];
    const parts = view.card ? [...above, controls.element, ...told, ...card.below] : told;
    this.stage = stage;
    this.body = el("div", { class: "body", tabindex: 0 }, ...parts);
    this.element = el("section", { class: "card" }, this.body);
    // A box takes the focus only to be scrolled by keys. After a click, a clicker would outline it.
    this.body.onpointerup = () =>
      /** @type {HTMLElement | null} */ (this.element.querySelector("[tabindex]:focus"))?.blur();
    // What gives way changes sizes too, which an observer may not do while it reports.
    const watching = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
    if (view.presenting || !view.session)
      for (const part of [this.body, ...parts]) watching.observe(part);
    if (!view.card) {
      root.append(controls.element);
      return;
    }
    Object.assign(this.element, { ariaLabel: t("Lesson") }).dataset.testid = "svm-card";
    if (view.authoring) return;
    card.header.append(toolbar.outlets);
    this.element.prepend(card.header);
    this.element.append(card.turners);
  }

  #fit() {
    const { body, element, stage } = this;
    // From step to step, nothing that has gone comes back, or it would flicker.
    if (!stage.playback.stepping)
      for (; this.#spared; this.#spared--) element.classList.remove(`spare-${this.#spared}`);
    for (const table of body.querySelectorAll(".comparison .wide")) dropColumns(table);
    while (this.#spared < MOST_SPARED && body.scrollHeight > body.clientHeight + 1)
      element.classList.add(`spare-${++this.#spared}`);
  }
}

/** The last first, until the table is whole. @param {Element} table */
function dropColumns(table) {
  const rows = [...table.querySelectorAll("tr")];
  for (const row of rows) for (const cell of row.cells) cell.hidden = false;
  for (let k = rows[0].cells.length - 1; k > 1 && table.scrollWidth > table.clientWidth + 1; k--)
    for (const row of rows) row.cells[k].hidden = true;
}
