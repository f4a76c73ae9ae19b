/** Builds the tree that decks/markup.py made of a slide's text. Strings become text, never markup. */

import { el, mathml } from "./dom.js";

/** @type {(nodes: (Markup | string)[]) => (Element | string)[]} */
export const built = (nodes) =>
  nodes.map((node) => {
    if (typeof node === "string") return node;
    const { tag, attributes, children } = node;
    const element = tag.startsWith("m") ? mathml(tag) : el(/** @type {"p"} */ (tag));
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...built(children));
    return element;
  });
