/** The scored map of C and γ. Pointing at a cell shows its model, and pressing it chooses that. */

import { button, el } from "../core/dom.js";
import { t } from "../core/text.js";

const QUIET = 500; // milliseconds without a change, before the server is set to hundreds of fits

export class MapPanel {
  element = el("section", {
    class: "map",
    "data-testid": "svm-map",
    "aria-label": t("Accuracy for each C and γ"),
  });
  /** @type {{node: HTMLElement, values: Values}[]} */ #cells = [];
  #drawn = "";
  /** @type {Values | null} What the map on show was made from. */ #basis = null;
  #asked = "";
  #timer = 0;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.element.hidden = !stage.view.asks.includes("map") && !stage.queue.afterword?.map;
    this.element.append(el("p", { class: "aside" }, t("Searching…")));
    this.element.onpointerleave = () => stage.peek({});
  }

  update() {
    const { afterword, points, values, view } = this.stage;
    if ("search" in values) this.element.hidden = !values.search;
    if (this.element.hidden) return;
    const map = afterword?.map;
    const basis = { ...values, C: 0, gamma: 0, count: points.label.length };
    if (afterword) this.#basis = map ? basis : null;
    const holds = Object.entries(basis).every(([name, value]) => this.#basis?.[name] === value);
    // Its cells and its best are of other points or another grid, and must not be loaded.
    this.element.inert = Boolean(this.#drawn) && !holds;
    this.element.classList.toggle("outdated", this.element.inert);
    if (!afterword) this.#asked = "";
    if (afterword?.verdict && !map && view.session && this.#asked !== afterword.fit) {
      this.#asked = afterword.fit;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(
        () => this.#asked && this.element.isConnected && this.stage.ask("map"),
        QUIET,
      );
    }
    if (map && JSON.stringify(map) !== this.#drawn) this.#draw(map);
    for (const { node, values: own } of this.#cells) {
      node.ariaPressed = String(
        Object.entries(own).every(([name, value]) => values[name] === value),
      );
    }
  }

  /** @param {GridMap} map */
  #draw(map) {
    const { stage } = this;
    const { across = [], up = [], width = "" } = map;
    const top = Math.max(...map.accuracy.flat().map(Number));
    const words = (/** @type {Values} */ { C, gamma }) => {
      const second = gamma ? `, ${width} = ${up[map.gamma.indexOf(Number(gamma))]}` : "";
      return `C = ${across[map.C.indexOf(Number(C))]}${second}`;
    };
    const choose = (/** @type {Values} */ values) => {
      stage.change({ kind: "set", values });
      stage.peek({});
    };
    this.#drawn = JSON.stringify(map);
    this.#cells = [];
    const rows = map.accuracy.map((scores, r) => {
      const cells = scores.map((score, c) => {
        if (score === null) return el("span", {}, "·");
        /** @type {Values} */
        const values = map.gamma.length ? { C: map.C[c], gamma: map.gamma[r] } : { C: map.C[c] };
        const text = `${Math.round(100 * score)}${map.unfinished[r][c] ? "*" : ""}`;
        const node = button(`${words(values)}: ${text}%`, () => choose(values), text);
        node.style.setProperty("--shade", `${60 * Math.exp((score - top) / 0.06)}%`); // the best stand out
        // Without a follower there is no model to show until the server has fitted it.
        if (stage.view.follow)
          node.onpointerenter = ({ pointerType }) => pointerType === "touch" || stage.peek(values);
        this.#cells.push({ node, values });
        return node;
      });
      return [el("span", {}, up[r] ?? ""), ...cells];
    });
    const axis = [
      width ? `${width} \\ C` : "C",
      ...across.map((label) => label.replace(/^(\d+)000$/, "$1k")),
    ];
    const grid = el(
      "div",
      { class: "cells" },
      ...rows.reverse().flat(),
      ...axis.map((text) => el("span", { class: "across" }, text)),
    );
    grid.style.gridTemplateColumns = `auto repeat(${across.length}, 1fr)`;
    const short = map.unfinished.flat().includes(true)
      ? ` ${t("* A fit stopped short of its optimum.")}`
      : "";
    const isComplete = !map.accuracy.flat().includes(null);
    const cell = { cell: words(map.best) };
    const offer = isComplete
      ? t("Load the best: {cell}", cell)
      : t("Load the best so far: {cell}", cell);
    const best = button(offer, () => choose(map.best));
    const further = button(t("Go on searching"), () => {
      further.textContent = t("Searching…");
      stage.ask("map");
    });
    const onward = isComplete || !stage.view.session ? [] : [further];
    this.element.replaceChildren(
      el("p", { class: "aside" }, map.caption + short),
      ...(rows.length ? [grid, ...onward, best] : []),
    );
  }
}
