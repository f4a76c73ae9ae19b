/** Takes the reader from page to page of a file or a site. The address names the page in view. */

import { el } from "../core/dom.js";
import { t, useMessages } from "../core/text.js";
import { OfflineQueue } from "../queue/offline.js";
import { showFault, showPlace } from "./frame.js";
import { offered } from "./offer.js";

/** @typedef {import("../queue/offline.js").Variant} Variant */
/** @typedef {{title: string, about: string, variants: Variant[]}} Page */
/** @typedef {{pages: [string, Page | string][], messages: View["messages"]}} Contents a string names a page's script */

export class Tour {
  #at = "";
  #messages;
  /** @type {Map<string, Page | string>} */ #pages;
  /** @type {Map<string, Promise<Page>>} */ #loads = new Map();
  /** The reader's work on each page. @type {Map<string, OfflineQueue>} */ #queues = new Map();

  /** @param {Contents} contents */
  constructor({ pages, messages }) {
    this.#pages = new Map(pages);
    this.#messages = messages;
    useMessages(messages);
    addEventListener("hashchange", () => this.#follow());
    this.#follow();
  }

  async #follow() {
    const wanted = new URLSearchParams(`at=${location.hash.slice(1)}`).get("at") ?? "";
    const known = [...this.#pages.keys()];
    const at = known.find((one) => `${one}/`.startsWith(`${wanted}/`));
    if ((at ?? known[0]) !== this.#at) await this.#open(at ?? known[0]);
    if (wanted && !at) showFault(t("That link leads to no page here, so this is the first."));
  }

  /** @type {(at: string, begin?: (page: Page) => OfflineQueue) => Promise<void>} */
  async #open(at, begin) {
    this.#at = at;
    const page = await this.#load(at).catch(() => null);
    if (at !== this.#at) return;
    if (!page) {
      this.#at = "";
      return showFault(t("That page could not be loaded. Check the connection, and try again."));
    }
    const queue = begin?.(page) ?? this.#queues.get(at) ?? this.#queueOf(at, page.variants);
    this.#queues.set(at, queue);
    const { card } = queue.view;
    const [hidden, known] = [card?.conceals ?? {}, [...this.#pages.keys()]];
    queue.push({ kind: "set", values: queue.changed(hidden) });
    showPlace(at, page, queue);
    if (card) this.#load(known[known.indexOf(at) + 1] ?? at).catch(() => {}); // ready for Next
  }

  /** @type {(at: string, begin?: (page: Page) => OfflineQueue) => Promise<void>} */
  #go(at, begin) {
    if (at !== this.#at) location.hash = at;
    return this.#open(at, begin);
  }

  /** @type {(at: string, variants: Variant[]) => OfflineQueue} */
  #queueOf(at, variants) {
    const [route] = at.split("/");
    const hasExamples = !variants[0].view.card && this.#pages.has(route) && this.#pages.size > 1;
    const cut = variants.map((variant) => {
      const ready = hasExamples ? ["shape"] : choicesOf(variant.view, variants);
      return { ...variant, view: offered({ ...variant.view, messages: this.#messages }, ready) };
    });
    /** @type {OfflineQueue} */
    const queue = new OfflineQueue(cut, (change) => {
      if (change.kind === "example") this.#choose(`${route}/${change.recipe?.shape}`, queue);
      else if (change.carrying)
        this.#carry(change, variants[cut.indexOf(queue.variant)], queue.scene);
      else if (change.to !== at) this.#go(change.to);
      else this.#go(at, (page) => this.#queueOf(at, page.variants)); // Start again
    });
    return queue;
  }

  /** Another example, with the same settings. @type {(at: string, from: OfflineQueue) => void} */
  #choose(at, from) {
    this.#go(at, (page) => {
      const queue = this.#queueOf(at, page.variants);
      const kept = queue.view.controls
        .filter(
          ({ widget, section, lasts }) =>
            widget !== "none" && section !== "none" && lasts === "always",
        )
        .map(({ name }) => [name, from.values[name]]);
      queue.push({ kind: "set", values: queue.changed(Object.fromEntries(kept)) });
      return queue;
    });
  }

  /** A slide's scene, on the bench. @type {(change: GoChange, variant: Variant, scene: Guess) => void} */
  #carry({ to, step = null }, { view, afterword }, scene) {
    const bench = { ...view, at: to, card: null, fit: { ...view.fit, step } };
    const variants = [{ values: {}, view: bench, afterword }];
    this.#go(to, () => Object.assign(this.#queueOf(to, variants), { scene }));
  }

  /** By a script element, since a page that is opened from a disk may not fetch. @param {string} at */
  async #load(at) {
    const source = /** @type {Page | string} */ (this.#pages.get(at));
    if (typeof source !== "string") return source;
    const load =
      this.#loads.get(at) ??
      new Promise((resolve, reject) => {
        const script = el("script", { src: source });
        script.onload = () => resolve(Reflect.get(script, "page"));
        script.onerror = () => this.#loads.delete(at) && reject();
        document.head.append(script);
      });
    this.#loads.set(at, load);
    return load;
  }
}

/** The toggles and choices that have a view for each of their values. @type {(view: View, variants: Variant[]) => string[]} */
function choicesOf({ controls }, variants) {
  const fitted = (/** @type {string} */ name) => new Set(variants.map((one) => one.values[name]));
  return controls
    .filter(
      ({ name, widget, options }) =>
        fitted(name).size === (widget === "toggle" ? 2 : options?.length),
    )
    .map(({ name }) => name);
}
