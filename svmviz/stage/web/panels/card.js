/** The card above a lesson's scene: a question, something to do, and the answer to reveal. */

import { el } from "../core/dom.js";
import { built } from "../core/markup.js";
import { t } from "../core/text.js";
import { deckInput, named, optionsOf } from "./deck_parts.js";
import { share } from "./share.js";
import { comparison } from "./verdict.js";

const SINGLE_STEPS = 8; // after which a clicker plays the rest of a run

/** Where each visitor last was, and the clicks that they have made ahead of the next slide. @type {WeakMap<object, {at: string, clicks: number[]}>} */
const visits = new WeakMap();

/** The stage that each visitor's slide is on. @type {WeakMap<object, import("../stage.js").Stage>} */
export const previews = new WeakMap();

export class Card {
  element = el("section", { class: "card", "data-testid": "svm-card", "aria-label": t("Lesson") });
  #chooser = el("select", { "aria-label": t("Lesson"), "data-name": "lesson" });
  #turners = [
    named(t("Previous"), "previous", () => this.#turn(-1)),
    named(t("Next"), "next", () => this.#turn(1)),
  ];
  #question = el("div");
  #task = el("div");
  #answer = el("div", { class: "answer", tabindex: -1, "data-name": "answer" });
  #table = el("div", { class: "comparison" });
  #fault = el("p", { class: "fault", role: "alert" });
  #refusal = "";
  /** What each part was last built from. @type {Map<Element, string>} */ #shown = new Map();

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    const { view, queue, desk } = stage;
    this.stage = stage;
    const last = visits.get(queue);
    this.visit = { at: view.at + view.board, clicks: last?.clicks ?? [] };
    visits.set(queue, this.visit);
    this.element.hidden = !view.card;
    if (!view.card) return;
    // A slide opens afresh, whatever was seen of it before.
    if (last?.at !== this.visit.at) {
      Object.assign(desk, { revealed: Boolean(view.authoring), framed: "" });
      delete queue.bookmarks[view.board];
    }
    previews.set(queue, stage);
    this.#chooser.onchange = () => this.#turn(0);
    const again = named(t("Start again"), "again", () => {
      if (!view.session) return queue.go(view.at);
      desk.revealed = false;
      stage.change({ kind: "restart" });
    });
    const own = view.at.includes("/draft.") ? view.at.replace("lessons", "author") : "author";
    const ways = [
      deckInput(t("Open a deck…"), "open_deck", queue, (text) => {
        this.#refusal = text;
        this.update();
      }),
      named(t("Hand out the deck"), "deck", () => share(stage.root, queue, { what: "deck" })),
      named(t("My deck"), "author", () => queue.go(own)),
    ];
    const row = el("div", { class: "actions" }, this.#chooser, ...this.#turners, again);
    if (view.session) row.append(el("div", { class: "actions ways" }, ...ways));
    if (!view.authoring) this.element.append(row);
    this.element.append(this.#fault, this.#question, this.#task, this.#answer, this.#table);
    requestAnimationFrame(() => {
      for (const by of this.visit.clicks.splice(0)) this.click(by);
    });
  }

  /** A clicker goes from the question through the steps to the answer, and on. @param {number} by */
  click(by) {
    const { stage } = this;
    const { queue, view, playback, desk } = stage;
    if (queue.destination !== view.at) return void this.visit.clicks.push(by);
    const start = view.fit.step ?? playback.rest;
    const hasAnswer = Boolean(view.card?.answer.length);
    if (desk.revealed && hasAnswer) return by > 0 ? this.#turn(1) : this.#reveal(false);
    const act = () => {
      const { step, steps, playing } = playback;
      const continuous = stage.shown.runs.some((run) => !run.recorded);
      // A sweep through a setting is not a solver's steps, and an outdated run has none to show.
      const hasSteps = (continuous || stage.showing.current) && !stage.plots[0]?.run?.setsAt(step);
      if (by < 0) {
        if (!hasSteps || step <= start) this.#turn(-1);
        else playback.seek(continuous || step > start + SINGLE_STEPS ? start : step - 1);
      } else if (playing) playback.seek(steps);
      else if (!hasSteps || step >= steps) hasAnswer ? this.#reveal(true) : this.#turn(1);
      else if (continuous || step >= start + SINGLE_STEPS) playback.toggle();
      else {
        playback.seek(step);
        playback.stepBy(1);
        // A second click before the next frame counts from the new step.
        playback.position = Math.max(playback.position, step + 1e-6);
      }
    };
    if (view.session && !queue.away) stage.onTheRun(act);
    else act();
  }

  update() {
    const { view, queue, desk, afterword } = this.stage;
    const { card } = view;
    if (!card) return;
    /** @type {(label: string, text: (Markup | string)[]) => (Node | string)[]} */
    const part = (label, text) => (text.length ? [el("b", {}, label), ...built(text)] : []);
    this.#fill(this.#question, card.question, () => part(t("Predict"), card.question));
    this.#fill(this.#task, card.task, () => part(t("Try it"), card.task));
    this.#fill(this.#answer, [desk.revealed, card.answer], () =>
      desk.revealed || !card.answer.length
        ? part(t("Answer"), card.answer)
        : [named(t("Reveal the answer"), "reveal", () => this.#reveal(true))],
    );
    const projected = view.presenting || !view.session || view.authoring;
    const verdict = card.table && projected ? afterword?.verdict : null;
    if (verdict || !card.table || !projected)
      this.#fill(this.#table, verdict, () => (verdict ? [comparison(verdict)] : []));
    this.#fill(this.#chooser, card.decks, () => card.decks.map((deck) => optionsOf(deck)));
    this.#chooser.value = queue.destination.split("/")[1];
    const { selectedIndex, length } = this.#chooser;
    this.#turners.forEach((node, k) => {
      node.ariaDisabled = String(selectedIndex === k * (length - 1));
    });
    const missing = t("That lesson is not in this browser. Open its deck's link or file.");
    this.#fault.textContent = this.#refusal || (card.missing && !queue.behind ? missing : "");
  }

  /** @type {(part: HTMLElement, source: unknown, children: () => (Node | string)[]) => void} */
  #fill(part, source, children) {
    const key = JSON.stringify(source ?? null);
    if (this.#shown.get(part) === key) return;
    const hadFocus = part.matches(":focus-within");
    this.#shown.set(part, key);
    part.replaceChildren(...children());
    if (hadFocus) part.focus();
  }

  /** @param {boolean} revealed */
  #reveal(revealed) {
    const { desk, view } = this.stage;
    desk.revealed = revealed;
    this.#give(revealed ? view.card?.reveals : view.card?.conceals);
    this.update();
  }

  /** @param {Values} [values] */
  #give(values = {}) {
    if (Object.keys(values).length) this.stage.change({ kind: "set", values });
  }

  /** @param {number} by lessons forward from the one that is chosen */
  #turn(by) {
    const { queue, desk, view } = this.stage;
    const name = this.#chooser.options[this.#chooser.selectedIndex + by]?.value;
    if (!name) return;
    if (desk.revealed) this.#give(view.card?.conceals);
    queue.go(`${view.at.split("/")[0]}/${name}`);
  }
}
