/** The cross-validated map of C and γ. Pointing at a cell shows its model, and pressing it chooses that. */

import { button, el } from "../core/dom.js";
import { num, t } from "../core/text.js";

const QUIET = 500; // milliseconds without a change, before the server is set to hundreds of fits

export class MapPanel {
  element = el("section", {
    class: "map",
    "data-testid": "svm-map",
    "aria-label": t("Cross-validated accuracy for each C and γ"),
  });
  /** @type {{node: HTMLElement, values: Values}[]} */ #cells = [];
  #drawn = "";
  #asked = "";
  #timer = 0;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.element.hidden = !stage.view.asks.includes("map") && !stage.queue.afterword?.map;
    this.element.append(el("p", { class: "aside" }, t("Cross-validating…")));
    this.element.onpointerleave = () => stage.peek({});
  }

  update() {
    const { afterword, values, view } = this.stage;
    if (this.element.hidden) return;
    const map = afterword?.map;
    if (afterword) this.element.classList.toggle("outdated", !map && Boolean(this.#drawn));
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
    const top = Math.max(...map.accuracy.flat());
    const words = (/** @type {Values} */ { C, gamma }) =>
      `C = ${num(Number(C))}${gamma ? `, γ = ${gamma}` : ""}`;
    const choose = (/** @type {Values} */ values) => {
      stage.change({ kind: "set", values });
      stage.peek({});
    };
    this.#drawn = JSON.stringify(map);
    this.#cells = [];
    const rows = map.accuracy.map((scores, r) => {
      const cells = scores.map((score, c) => {
        /** @type {Values} */
        const values = map.gamma.length ? { C: map.C[c], gamma: map.gamma[r] } : { C: map.C[c] };
        const text = `${Math.round(100 * score)}${map.unfinished[r][c] ? "*" : ""}`;
        const node = button(`${words(values)}: ${text}%`, () => choose(values), text);
        node.style.setProperty("--shade", `${60 * Math.exp((score - top) / 0.06)}%`); // the best stand out
        node.onpointerenter = ({ pointerType }) => pointerType === "touch" || stage.peek(values);
        this.#cells.push({ node, values });
        return node;
      });
      return [el("span", {}, map.gamma.length ? num(map.gamma[r]) : ""), ...cells];
    });
    const axis = [
      map.gamma.length ? "γ \\ C" : "C",
      ...map.C.map((C) => (C > 999 ? `${C / 1000}k` : num(C))),
    ];
    const grid = el(
      "div",
      { class: "cells" },
      ...rows.reverse().flat(),
      ...axis.map((text) => el("span", {}, text)),
    );
    const short = map.unfinished.flat().includes(true)
      ? ` ${t("* A fit stopped short of its optimum.")}`
      : "";
    const best = button(t("Load the best: {cell}", { cell: words(map.best) }), () =>
      choose(map.best),
    );
    this.element.replaceChildren(
      el("p", { class: "aside" }, map.caption + short),
      ...(rows.length ? [grid, best] : []),
    );
  }
}
