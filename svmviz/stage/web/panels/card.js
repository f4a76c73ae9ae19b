/** The card above a lesson's scene: a question, something to do, and the answer to reveal. */

import { button, el } from "../core/dom.js";
import { t } from "../core/text.js";

export class Card {
  element = el("section", { class: "card", "data-testid": "svm-card", "aria-label": t("Lesson") });
  #chooser = el("select", { "aria-label": t("Lesson"), "data-name": "lesson" });
  #answer = el("p", { class: "answer", tabindex: -1 });

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    const { card } = stage.view;
    this.stage = stage;
    this.element.hidden = !card;
    if (!card) return;
    this.#chooser.append(...card.lessons.map(([at, title]) => el("option", { value: at }, title)));
    this.#chooser.onchange = () => this.turn(0);
    /** @type {(label: string, name: string, action: () => void) => HTMLElement} */
    const control = (label, name, action) => {
      const node = button(label, action);
      node.dataset.name = name;
      return node;
    };
    this.turners = [
      control(t("Previous"), "previous", () => this.turn(-1)),
      control(t("Next"), "next", () => this.turn(1)),
    ];
    const again = control(t("Start again"), "again", () => {
      stage.change({ kind: "restart" });
      this.reveal(false);
    });
    const part = (/** @type {string} */ heading, /** @type {string} */ text) =>
      el("p", {}, el("b", {}, heading), " ", text);
    const row = el("div", { class: "actions" }, this.#chooser, ...this.turners, again);
    this.element.append(
      row,
      part(t("Predict"), card.question),
      part(t("Try it"), card.task),
      this.#answer,
    );
    this.reveal(stage.desk.revealed ?? false);
  }

  /** @param {boolean} revealed */
  reveal(revealed) {
    const hadFocus = this.#answer.matches(":focus-within");
    this.stage.desk.revealed = revealed;
    const answer = [el("b", {}, t("Answer")), " ", this.stage.view.card?.answer ?? ""];
    this.#answer.replaceChildren(
      ...(revealed ? answer : [button(t("Reveal the answer"), () => this.reveal(true))]),
    );
    if (hadFocus) this.#answer.focus();
  }

  /** @param {number} by lessons forward from the one that is chosen */
  turn(by) {
    const to = this.#chooser.options[this.#chooser.selectedIndex + by]?.value;
    if (to) this.stage.change({ kind: "go", to });
  }

  update() {
    const { view, queue } = this.stage;
    if (!view.card) return;
    this.#chooser.value = String(
      queue.pending.findLast(({ kind }) => kind === "go")?.to ?? view.at,
    );
    const { selectedIndex, length } = this.#chooser;
    this.turners?.forEach((node, k) => {
      node.ariaDisabled = String(selectedIndex === k * (length - 1));
    });
  }
}
