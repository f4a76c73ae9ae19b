/** The way to answer one question, in a room or alone: its choices, its field or its board, and Send. */

import { el } from "../core/dom.js";
import { built } from "../core/markup.js";
import { t } from "../core/text.js";
import { newName } from "../queue/shelf.js";

/** @typedef {Given["value"]} Draft */

/** @type {(position: number, words: Prompt["words"]) => Node[]} */
export const lettered = (position, words) => [
  el("b", {}, "ABCDEF"[position]),
  el("span", { class: "words" }, ...built(words)),
];

/** @type {(mark: Mark) => HTMLElement} */
export function resultOf({ isRight, text, solution }) {
  const verdict =
    isRight === null ? [] : [el("b", {}, isRight ? t("Right.") : t("Not quite.")), " "];
  const attributes = {
    class: "result",
    "data-testid": "svm-result",
    "data-right": String(isRight),
  };
  return el("p", attributes, ...verdict, `${text} ${solution.text}`);
}

export class Form {
  #field = el("input", {
    type: "text",
    maxlength: 100,
    autocomplete: "off",
    autocapitalize: "off",
  });
  #choices = el("fieldset", { class: "ballot", "aria-label": t("Choices") });
  #hint = el("p", { class: "hint" });
  #send = el("button", { class: "text main" }, t("Send"));
  element = el("form", { class: "answering", "data-testid": "svm-answer" });
  #prompt;

  /**
   * @param {Prompt} prompt
   * @param {(draft: Draft) => void} change
   * @param {() => void} send
   * @param {Node[]} more what stands before Send
   */
  constructor(prompt, change, send, ...more) {
    const name = newName();
    this.#prompt = prompt;
    prompt.choices.forEach((words, k) => {
      const radio = el("input", { type: "radio", name });
      radio.onchange = () => change([k]);
      this.#choices.append(el("label", {}, radio, ...lettered(k, words)));
    });
    Object.assign(this.#field, { ariaLabel: t("Your answer"), spellcheck: false });
    this.#field.oninput = () => change(this.#field.value);
    this.element.onsubmit = (event) => {
      event.preventDefault();
      if (this.#send.ariaDisabled !== "true") send();
    };
    const way = { choice: [this.#choices], number: [this.#field, this.#hint] };
    this.element.append(...(way[/** @type {"number"} */ (prompt.kind)] ?? [this.#hint]));
    this.element.append(...more, this.#send);
  }

  /** @param {{draft: Draft, isOpen: boolean, label?: number, solution?: Solution}} state */
  update({ draft, isOpen, label = 0, solution }) {
    const { kind, plane, mostDrawn } = this.#prompt;
    const name = plane?.names[label];
    const hints = {
      line: t("Drag a handle to turn the line, or drag elsewhere to slide it."),
      pick: t("Tap points to pick them. A second tap lets one go."),
      draw: name
        ? t("Your class is {name}. Tap to add up to {n} points.", { name, n: mostDrawn })
        : t("Tap to add up to {n} points.", { n: mostDrawn }),
      number: t("A number, or a sum such as 1/4 or sqrt(2)."),
      choice: "",
    };
    this.#hint.textContent = hints[kind];
    this.#hint.hidden = this.#send.hidden = !isOpen;
    this.#field.hidden = !isOpen;
    this.#choices.disabled = !isOpen;
    this.#send.ariaDisabled = String(!String(draft).trim());
    if (kind === "number" && this.#field.value !== String(draft)) this.#field.value = String(draft);
    this.#choices.querySelectorAll("input").forEach((radio, k) => {
      radio.checked = draft[0] === k;
      radio.parentElement?.classList.toggle("right", solution?.right[0] === k);
    });
  }
}
