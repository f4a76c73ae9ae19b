/** scikit-learn's verdict as a badge, which opens the figures behind it. */

import { button, el } from "../core/dom.js";
import { t } from "../core/text.js";

/** The figures behind a verdict. @param {Verdict} verdict */
export function comparison(verdict) {
  const rows = Object.entries(verdict.rows);
  const headings = Object.keys(rows[0]?.[1] ?? {});
  const table = el(
    "table",
    {},
    el("tr", {}, el("td"), ...headings.map((heading) => el("th", {}, heading))),
    ...rows.map(([name, row]) =>
      el("tr", {}, el("th", {}, name), ...headings.map((h) => el("td", {}, row[h]))),
    ),
  );
  return el("div", { class: "wide", tabindex: 0 }, table);
}

export class Badge {
  #dialog = el("dialog", { "aria-label": t("Check against scikit-learn"), closedby: "any" });
  #button = el("button", { type: "button", class: "badge", "data-testid": "svm-verdict" });
  element = el("div", {}, this.#button, this.#dialog);
  /** @type {Verdict | null} */ #verdict = null;

  constructor() {
    this.#button.onclick = () => this.#open();
  }

  /** @type {(verdict: Verdict | null, waiting: string) => void} */
  show(verdict, waiting) {
    const text = verdict?.brief ?? waiting;
    this.#verdict = verdict;
    if (this.#button.textContent !== text) this.#button.textContent = text;
    this.#button.dataset.outcome = verdict?.outcome ?? "pending";
    this.#button.hidden = !text;
  }

  #open() {
    if (!this.#verdict) return;
    const parts = [el("h2", {}, this.#verdict.brief), el("p", {}, this.#verdict.text)];
    this.#dialog.replaceChildren(
      ...parts,
      comparison(this.#verdict),
      button(t("Close"), () => this.#dialog.close()),
    );
    this.#dialog.showModal();
  }
}
