/** The editor's question for the room. Each edit sends the whole form, as it was typed. */

import { el } from "../core/dom.js";
import { t } from "../core/text.js";
import { named } from "./deck_parts.js";

const MOST_CHOICES = 6; // as in decks/asks.py
/** @type {AskForm} */
const BLANK = { kind: "", choices: {}, right: 0, number: "", tolerance: "" };

export class AskFields {
  #form = BLANK;
  #slide = "";
  #language = "";
  #kind = el("select");
  #right = el("select");
  #note = el("p", { class: "aside", role: "status" });
  #number = this.#input((number) => ({ number }));
  #tolerance = this.#input((tolerance) => ({ tolerance }));
  #rows = Array.from({ length: MOST_CHOICES }, (_, k) => this.#row(k));
  #ofNumber = [
    labelled(t("Right answer"), this.#number),
    labelled(t("Tolerance"), this.#tolerance),
  ];
  #ofChoice = [
    el("div", { class: "choices" }, ...this.#rows.map(({ element }) => element)),
    labelled(t("Right choice"), this.#right),
  ];

  /** @param {import("../queue/queue.js").Queue} queue */
  constructor(queue) {
    this.queue = queue;
    this.#kind.onchange = () => this.#change({ kind: this.#kind.value });
    this.#right.onchange = () => this.#change({ right: Number(this.#right.value) });
    this.#number.placeholder = t("Optional");
    this.#tolerance.placeholder = t("Automatic");
    const fields = [...this.#ofNumber, ...this.#ofChoice, this.#note];
    const kind = labelled(t("Question for the room"), this.#kind);
    this.element = el("div", { class: "asking" }, kind, ...fields);
  }

  /** @param {KeptSlide} slide @param {string} language @param {Authoring} authoring */
  update(slide, language, { asks, askNote, longestText }) {
    const form = slide.ask ?? BLANK;
    [this.#form, this.#slide, this.#language] = [form, slide.name, language];
    // What the session says is about the slide in the preview, which may still be another.
    const isPreviewed = this.queue.view.at.endsWith(`.${slide.name}`);
    const kinds = asks.filter(([kind, , suits]) => suits || kind === form.kind);
    offer(this.#kind, [["", t("None")], ...kinds], form.kind);
    const note = isPreviewed && form.kind ? askNote : "";
    if (this.#note.textContent !== note) this.#note.textContent = note;
    for (const node of this.#ofNumber) node.hidden = form.kind !== "number";
    for (const node of this.#ofChoice) node.hidden = form.kind !== "choice";
    /** @type {(input: HTMLInputElement, text: string) => void} */
    const show = (input, text) => {
      input.maxLength = longestText;
      if (input.value !== text) input.value = text;
    };
    show(this.#number, form.number);
    show(this.#tolerance, form.tolerance);
    const lists = Object.values(form.choices);
    const written = this.#rows.map((_, k) => lists.map((list) => list[k]).find(Boolean) ?? "");
    const used = Math.max(written.findLastIndex(Boolean) + 1, form.right);
    this.#rows.forEach(({ element, input, remove }, k) => {
      show(input, form.choices[language]?.[k] ?? "");
      input.placeholder = written[k];
      // There is always an empty row to go on in, and none vanishes under the caret.
      element.hidden = k > Math.max(used, 1) && !input.matches(":focus");
      remove.style.visibility = k < used ? "" : "hidden";
    });
    const positions = Array.from({ length: used }, (_, k) => [`${k + 1}`, `${k + 1}`]);
    offer(this.#right, [["0", t("None")], ...positions], String(form.right));
  }

  /** @param {Partial<AskForm>} fields */
  #change(fields, hold = false) {
    const ask = { ...this.#form, ...fields };
    this.queue.push({ kind: "set_ask", slide: this.#slide, ask }, hold);
  }

  /** @param {(text: string) => Partial<AskForm>} fields */
  #input(fields) {
    const input = el("input", { type: "text", dir: "auto" });
    input.oninput = () => this.#change(fields(input.value), true);
    return input;
  }

  /** @param {number} k */
  #row(k) {
    const input = this.#input((text) => {
      const { choices } = this.#form;
      const own = this.#rows.map((_, j) => (j === k ? text : (choices[this.#language]?.[j] ?? "")));
      return { choices: { ...choices, [this.#language]: /** @type {string[]} */ (own) } };
    });
    const remove = named("×", `remove-choice-${k}`, () => {
      const { choices, right } = this.#form;
      const rest = Object.entries(choices).map(([code, all]) => [
        code,
        all.filter((_, j) => j !== k),
      ]);
      const moved = right > k + 1 ? right - 1 : right;
      this.#change({ choices: Object.fromEntries(rest), right: right === k + 1 ? 0 : moved });
      input.focus();
    });
    input.ariaLabel = t("Choice {number}", { number: k + 1 });
    remove.ariaLabel = remove.title = t("Remove choice {number}", { number: k + 1 });
    return { input, remove, element: el("div", { class: "entry" }, `${k + 1}.`, input, remove) };
  }
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
function labelled(label, control) {
  control.ariaLabel = label; // or a select's name would take in its options
  return el("label", { class: "entry" }, el("span", {}, label), control);
}

/** An open list closes if it is rebuilt. @type {(select: HTMLSelectElement, options: unknown[][], value: string) => void} */
function offer(select, options, value) {
  if (select.dataset.key !== String(options))
    select.replaceChildren(...options.map(([key, label]) => new Option(`${label}`, `${key}`)));
  select.dataset.key = String(options);
  if (select.value !== value) select.value = value;
}
