/** Small builders for HTML, SVG and MathML. Strings always become text, never markup. */

/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Node | string} Child */

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function el(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(tag: string, ...children: Child[]) => Element} */
export const mathml = (tag, ...children) =>
  filled(document.createElementNS("http://www.w3.org/1998/Math/MathML", tag), {}, children);

const ICONS = {
  brush: "M6 7h.1M12 5h.1M18 8h.1M9 12h.1M15 12h.1M5 16h.1M11 18h.1M18 17h.1",
  move: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  erase: "M8 20l-5-5L14 4l7 7-9 9zM8 20h13M8 10l7 7",
  flip: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  undo: "M4 9h10a5.5 5.5 0 010 11h-4M8 5L4 9l4 4",
  redo: "M20 9H10a5.5 5.5 0 000 11h4M16 5l4 4-4 4",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  close: "M6 6l12 12M18 6L6 18",
  zoomIn: "M12 5v14M5 12h14",
  zoomOut: "M5 12h14",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5M12 12h.1",
  picture: "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 5M15.5 9h.1",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  present: "M3 4h18v12H3zM12 16v4M8 20h8",
  keys: "M9 9a3 3 0 114.5 2.6c-1 .6-1.5 1.2-1.5 2.4M12 18h.1",
  more: "M5 12h.1M12 12h.1M19 12h.1",
  sliders: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  first: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  last: "M18 6v12M6 6l7 6-7 6",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { viewBox: "0 0 24 24", class: `icon ${name}`, "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

/**
 * @param {string} label its accessible name
 * @param {() => void} action
 * @param {Child[]} face what it shows, when that is not its name
 */
export function button(label, action, ...face) {
  const named = { type: "button", "aria-label": label, title: label };
  const node = face.length
    ? el("button", named, ...face)
    : el("button", { type: "button", class: "text" }, label);
  node.onclick = action;
  return node;
}

/** @type {(name: string, content: BlobPart, type: string) => void} */
export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** A screen reader repeats a live region whenever it is written. @type {(node: Element, text: string) => void} */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
