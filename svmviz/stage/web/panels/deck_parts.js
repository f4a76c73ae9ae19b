/** The controls that a lesson's card and the deck's editor have in common. */

import { button, download, el } from "../core/dom.js";
import { count, t } from "../core/text.js";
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
 * @param {"open_deck" | "import_deck"} kind
 * @param {import("../queue/queue.js").Queue} queue
 * @param {(text: string) => void} refuse with no text, if the file will do
 */
export function deckInput(label, kind, queue, refuse) {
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
      queue.push({ kind, name: newName(), file: file.name, content });
    };
    reader.readAsDataURL(file);
  };
  return el("label", { class: "file" }, label, input);
}

/** Says that some stored slides could not be read, and offers them as a file. */
export class UnreadSlides {
  #text = el("span", { class: "fault" });

  /** @param {import("../queue/queue.js").Queue} queue */
  constructor(queue) {
    this.queue = queue;
    const save = () => {
      const contents = queue.shelf.kept?.unread?.map(({ content }) => content);
      download("svmviz_unread_slides.json", `[${contents}]`, "application/json");
    };
    this.element = el(
      "div",
      { class: "actions", role: "alert", "data-testid": "svm-unread" },
      this.#text,
      button(t("Download them"), save),
      button(t("Discard them"), () => queue.push({ kind: "discard_unread" })),
    );
  }

  update() {
    const unread = this.queue.shelf.kept?.unread ?? [];
    const values = { n: count(unread.length), cause: unread[0]?.cause };
    const text = t("Slides that could not be read, and are kept aside: {n}. {cause}", values);
    this.element.hidden = !unread.length;
    if (unread.length && this.#text.textContent !== text) this.#text.textContent = text;
  }
}
