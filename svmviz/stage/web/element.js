/** The one way in, for every host: attach `<svm-stage>` to a queue, and feed that queue. */

import { el } from "./core/dom.js";
import { useMessages } from "./core/text.js";
import { Tour } from "./offline/tour.js";
import { Author } from "./panels/author.js";
import { Rows } from "./panels/rows.js";
import { Queue } from "./queue/queue.js";
import { queueOfThisTab } from "./queue/storage.js";
import { Attending } from "./room/attending.js";
import { Phone } from "./room/phone.js";
import { Teaching } from "./room/teaching.js";
import { Stage } from "./stage.js";

/** @typedef {Stage | Rows | Author} Part */

/** Finds a button or a list again, once its part is rebuilt. @param {Element | null} node */
function selectorOf(node) {
  const attribute = node?.matches("select:not([data-name])") ? "aria-label" : "data-name";
  return `[${attribute}="${CSS.escape(String(node?.getAttribute(attribute)))}"]`;
}

/** @param {string} css */
export function install(css) {
  /** @type {(name: string, Part: new (root: HTMLElement, queue: Queue, replaced: Part | null) => Part, identity: (view: View) => string) => void} */
  const define = (name, Part, identity) => {
    class PartElement extends HTMLElement {
      /** @type {Part | null} */ stage = null;
      /** @type {Queue | null} */ #queue = null;
      #built = "";

      /** @param {Queue} queue */
      attach(queue) {
        if (queue !== this.#queue) this.disconnectedCallback();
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
        const { language, messages, authoring, card } = queue.view;
        useMessages(messages);
        const built = identity(queue.view) + language;
        this.hidden = Part === Stage && Boolean(authoring) && !card; // an empty deck has no preview
        if (this.#built === built) return this.stage?.update();
        const focused = selectorOf(this.querySelector(":focus"));
        const root = el("div", { class: `stage ${name}`, "data-testid": name, lang: language });
        this.stage?.close();
        this.replaceChildren(el("style", {}, css), root);
        this.#built = built;
        this.stage = new Part(root, queue, this.stage);
        this.stage.update();
        /** @type {HTMLElement | null} */ (root.querySelector(focused))?.focus({
          preventScroll: true,
        });
      };
    }
    if (!customElements.get(name)) customElements.define(name, PartElement);
  };
  define("svm-rows", Rows, ({ at, board }) => at + board);
  define("svm-author", Author, ({ authoring }) => String(Boolean(authoring)));
  define("svm-stage", Stage, ({ at, board, card, presenting }) =>
    JSON.stringify([
      at,
      board,
      presenting,
      card?.controls,
      card?.more,
      card?.shows,
      card?.hides,
      card?.playground,
    ]),
  );
  /** @type {Queue | undefined} */ let tabQueue;
  /** @type {Attending | undefined} */ let attending;
  /** @type {Phone | undefined} */ let phone;
  return {
    Queue,
    Teaching,
    /** A student's screen in a room. @type {(element: Element, send: Attending["send"], news: import("./room/attending.js").News & {messages: View["messages"] | null}) => void} */
    attend(element, send, news) {
      attending ??= new Attending();
      if (news.messages) useMessages(news.messages);
      if (phone?.root.parentElement !== element || phone.root.lang !== news.language) {
        const root = el("div", {
          class: "stage svm-join",
          "data-testid": "svm-join",
          lang: news.language,
        });
        element.replaceChildren(el("style", {}, css), root);
        phone = new Phone(root, attending, phone);
      }
      Object.assign(attending, { send, changed: () => phone?.update() });
      attending.receive(news);
    },
    playOffline: (/** @type {import("./offline/tour.js").Contents} */ contents) =>
      new Tour(contents),
    get tabQueue() {
      tabQueue ??= queueOfThisTab();
      return tabQueue;
    },
  };
}
