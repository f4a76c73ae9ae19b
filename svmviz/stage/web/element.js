/** The one way in, for every host: attach `<svm-stage>` to a queue, and feed that queue. */

import { el } from "./core/dom.js";
import { useMessages } from "./core/text.js";
import { Rows } from "./panels/rows.js";
import { Queue, queueOfThisTab } from "./queue/queue.js";
import { Stage } from "./stage.js";

/** @param {string} css */
export function install(css) {
  /** @type {(name: string, Part: new (root: HTMLElement, queue: Queue) => Stage | Rows) => void} */
  const define = (name, Part) => {
    class PartElement extends HTMLElement {
      /** @type {Stage | Rows | null} */ stage = null;
      /** @type {Queue | null} */ #queue = null;
      #built = "";

      /** @param {Queue} queue */
      attach(queue) {
        this.#queue = queue;
        this.connectedCallback();
      }

      connectedCallback() {
        if (!this.isConnected || !this.#queue || this.#queue.listeners.has(this.#update)) return;
        this.#queue.listeners.add(this.#update);
        this.#update();
      }

      disconnectedCallback() {
        this.#queue?.listeners.delete(this.#update);
        this.stage?.close();
        this.#built = "";
      }

      #update = () => {
        const queue = this.#queue;
        if (!queue?.view) return;
        const { at, language, messages } = queue.view;
        useMessages(messages);
        if (this.#built === at + language) return this.stage?.update();
        const focused = this.querySelector(":focus")?.getAttribute("data-name");
        const root = el("div", { class: `stage ${name}`, "data-testid": name, lang: language });
        this.stage?.close();
        this.replaceChildren(el("style", {}, css), root);
        this.#built = at + language;
        this.stage = new Part(root, queue);
        this.stage.update();
        /** @type {HTMLElement | null} */ (root.querySelector(`[data-name="${focused}"]`))?.focus();
      };
    }
    if (!customElements.get(name)) customElements.define(name, PartElement);
  };
  define("svm-rows", Rows);
  define("svm-stage", Stage);
  /** @type {Queue | undefined} */ let tabQueue;
  return {
    Queue,
    get tabQueue() {
      tabQueue ??= queueOfThisTab();
      return tabQueue;
    },
  };
}
