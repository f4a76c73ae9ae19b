/** The controls that a lesson's card and the deck's editor have in common. */

import { button, el } from "../core/dom.js";
import { t } from "../core/text.js";
import { newName } from "../queue/shelf.js";

const MEGABYTES = 20;

/** A button that has the focus again after its part is rebuilt. @type {(label: string, name: string, action: () => void) => HTMLElement} */
export function named(label, name, action) {
  const node = button(label, () => node.ariaDisabled === "true" || action());
  node.dataset.name = name;
  return node;
}

/** @type {(deck: Listed, ...first: HTMLElement[]) => HTMLElement} */
export const optionsOf = ({ title, lessons }, ...first) =>
  el(
    "optgroup",
    { label: title },
    ...first,
    ...lessons.map(([name, label]) => el("option", { value: name }, label)),
  );

/**
 * @param {string} label
 * @param {"open" | "import"} does
 * @param {import("../queue/queue.js").Queue} queue
 * @param {(text: string) => void} refuse with no text, if the file will do
 */
export function deckInput(label, does, queue, refuse) {
  const input = el("input", { type: "file", accept: ".toml,.txt", "aria-label": label });
  input.onchange = () => {
    const [file] = input.files ?? [];
    input.value = "";
    if (!file) return;
    const tooLarge = file.size > MEGABYTES * 1e6;
    refuse(tooLarge ? t("A deck holds at most {limit} MB.", { limit: MEGABYTES }) : "");
    if (tooLarge) return;
    const reader = new FileReader();
    reader.onload = () => {
      const content = String(reader.result).split(",")[1] ?? "";
      queue.edit({ does, name: newName(), file: file.name, content });
    };
    reader.readAsDataURL(file);
  };
  return el("label", { class: "file" }, label, input);
}
