/** A slide's words, and the ways on from it: Back, Reveal, Next, and the other slides. */

import { el } from "../core/dom.js";
import { built } from "../core/markup.js";
import { t } from "../core/text.js";
import { click } from "./clicker.js";
import { deckInput, named, optionsOf } from "./deck_parts.js";
import { share, stepShown } from "./share.js";
import { comparison } from "./verdict.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** The stage that each visitor's slide is on. @type {WeakMap<object, Stage>} */
export const previews = new WeakMap();

export class Card {
  #chooser = el("select", { "aria-label": t("Lesson"), "data-name": "lesson" });
  #position = el("span", { "data-testid": "svm-position" });
  #title = el("h2", { class: "title" });
  #question = el("div", { class: "words question" });
  task = el("div", { class: "words task" });
  #answer = el("div", { class: "words answer", "aria-live": "polite" });
  #table = el("div", { class: "comparison" });
  #fault = el("p", { class: "fault", role: "alert" });
  #back = named(t("Back"), "previous", () => this.turn(-1));
  #revealer = named(t("Reveal"), "reveal", () => this.reveal(!this.stage.desk.revealed));
  #next = named(t("Next"), "next", () => this.turn(1));
  #playground = named(t("Open in the playground"), "playground", () => {
    const { queue, view } = this.stage;
    const to = view.card?.playground ?? "";
    queue.push({ kind: "go", to, carrying: true, step: stepShown(this.stage) });
  });
  /** What stands above the slide's controls and figures, and what below. */
  header = el("header", {}, el("label", { class: "position" }, this.#position, this.#chooser));
  above = [this.#fault, this.#title, this.#question];
  below = [this.#table, this.#answer];
  turners = el("nav", { "aria-label": t("Slides") }, this.#back, this.#revealer, this.#next);
  ways = el("div", { class: "actions ways" });
  /** Those of a clicker that came ahead of the next slide. @type {number[]} */ clicks = [];
  /** The settings, once the reader has changed something. @type {Values} */ left = {};
  #refusal = "";
  #basis = "";
  /** What each part was last built from. @type {Map<Element, string>} */ #shown = new Map();

  /** @param {Stage} stage @param {Card} [before] the card that this one replaces */
  constructor(stage, before) {
    const { view, queue, desk } = stage;
    const { card } = view;
    this.stage = stage;
    this.at = view.at;
    if (!card) return;
    previews.set(queue, stage);
    this.#chooser.onchange = () => this.#go(this.#chooser.value);
    this.#fillWays(card);
    // A slide opens afresh, whatever was seen of it before.
    const fresh = before?.at !== view.at;
    if (fresh) {
      Object.assign(desk, { revealed: Boolean(view.authoring), framed: "", detailed: false });
      delete desk.attempt;
      delete queue.bookmarks[view.board];
    }
    const left = before?.at === this.#address(this.#neighbour(view.at, -1)) ? before.left : {};
    requestAnimationFrame(() => {
      if (fresh && !desk.revealed) this.#concealWhatWasLeft(card);
      this.#takeOver(Object.entries(left).filter(([name]) => card.keeps.includes(name)));
      for (const by of before?.clicks.splice(0) ?? []) this.click(by);
      // A phone has room for a slide only once the navigation has scrolled away.
      const { top, bottom } = stage.root.getBoundingClientRect();
      if (fresh && before && !view.authoring && (top < 0 || bottom > innerHeight))
        stage.root.scrollIntoView();
    });
  }

  /** Its words, or what Reveal sets. */
  get hasAnswer() {
    const { answer = [], reveals = {} } = this.stage.view.card ?? {};
    return answer.length + Object.keys(reveals).length > 0;
  }

  /** @param {number} by */
  click(by) {
    if (this.stage.queue.destination !== this.at) this.clicks.push(by);
    else if (!this.stage.asking.click(by)) click(this.stage, by);
  }

  /** @param {boolean} revealed */
  reveal(revealed) {
    const { desk, view, layout, playback } = this.stage;
    desk.revealed = revealed;
    this.#give(revealed ? view.card?.reveals : view.card?.conceals);
    this.stage.update();
    // An answer about a show that was skipped needs its end in view.
    if (revealed && layout.has("play") && !playback.step) playback.toggle();
    if (revealed) this.#answer.scrollIntoView({ block: "nearest" });
  }

  /** It stops at both ends of the deck. @param {number} by */
  turn(by) {
    this.#go(this.#neighbour(this.stage.queue.destination, by));
  }

  update() {
    const { view, queue, desk, afterword, root, values } = this.stage;
    const { card } = view;
    if (!card) return;
    this.#followSavedStep();
    this.left = queue.scene.past.length ? values : {};
    const answered = Boolean(desk.revealed && this.hasAnswer);
    /** @type {(label: string, text: (Markup | string)[]) => (Node | string)[]} */
    const part = (label, text) => (text.length ? [el("b", {}, label), ...built(text)] : []);
    this.#title.textContent = card.title;
    this.#fill(this.#question, card.question, () => built(card.question));
    this.#fill(this.task, card.task, () => part(t("Try it"), card.task));
    this.#fill(this.#answer, [answered, card.answer], () => (answered ? built(card.answer) : []));
    root.classList.toggle("answered", answered);
    const verdict = card.table ? afterword?.verdict : null;
    if (verdict || !card.table)
      this.#fill(this.#table, verdict, () => (verdict ? [comparison(verdict)] : []));
    const missing = t("That lesson is not in this browser. Open its deck's link or file.");
    this.#fault.textContent = this.#refusal || (card.missing && !queue.behind ? missing : "");
    this.#showPosition(card, answered);
  }

  /** A slide may have been left by a link or a reload, with its answer showing. @param {NonNullable<View["card"]>} card */
  #concealWhatWasLeft({ reveals, conceals }) {
    const holds = (/** @type {Values} */ wanted) =>
      Object.keys(wanted).every((name) => String(this.stage.values[name]) === String(wanted[name]));
    if (holds(reveals) && !holds(conceals)) this.#give(conceals);
  }

  /** Going back to read again must not undo the work on this slide. @param {[string, Value][]} kept */
  #takeOver(kept) {
    const { desk, queue } = this.stage;
    if (!kept.length) return;
    const news = desk.taken !== undefined && desk.taken !== String(kept);
    if (news || !queue.scene.past.length) this.#give(Object.fromEntries(kept));
    desk.taken = String(kept);
  }

  /** Undo may bring back a saved scene that differs only in the step where it opens. */
  #followSavedStep() {
    const { view, playback } = this.stage;
    if (this.#basis && this.#basis !== view.scene.basis)
      playback.load(playback.steps, playback.rest, view.fit.step);
    this.#basis = view.scene.basis;
  }

  /** @type {(card: NonNullable<View["card"]>, answered: boolean) => void} */
  #showPosition(card, answered) {
    const { destination } = this.stage.queue;
    const { deck, position } = this.#find(destination);
    this.#fill(this.#chooser, card.decks, () => card.decks.map((one) => optionsOf(one)));
    this.#chooser.value = destination.split("/")[1];
    const place = t("{n} of {total}", { n: position + 1, total: deck?.lessons.length ?? 0 });
    this.#fill(this.#position, [place, deck?.title], () =>
      deck ? [el("b", {}, place), deck.title] : [],
    );
    this.#back.ariaDisabled = String(!this.#neighbour(destination, -1));
    this.#next.ariaDisabled = String(!this.#neighbour(destination, 1));
    const { round } = this.stage.asking;
    this.#revealer.hidden = !this.hasAnswer || Boolean(round);
    this.#revealer.textContent = answered ? t("Hide") : t("Reveal");
    const unanswered = round ? round.phase !== "revealed" : this.hasAnswer && !answered;
    const last = this.#next.ariaDisabled === "true";
    const main = unanswered ? this.#revealer : last ? this.#playground : this.#next;
    for (const node of [this.#revealer, this.#next, this.#playground])
      node.classList.toggle("main", node === main);
  }

  /** @param {NonNullable<View["card"]>} card */
  #fillWays(card) {
    const { stage } = this;
    const { view, queue, desk } = stage;
    const again = named(t("Start again"), "again", () => {
      if (!view.session) return queue.go(view.at);
      desk.revealed = false;
      delete desk.attempt;
      stage.change({ kind: "restart" });
    });
    // After a deck's last slide, the playground is the way on.
    const ends = !this.#neighbour(view.at, 1);
    this.ways.append(again);
    if (card.playground) (ends ? this.turners : this.ways).append(this.#playground);
    if (!view.session || view.presenting || !view.at.startsWith("lessons/")) return;
    const own = view.at.includes("/draft.") ? view.at.replace("lessons", "author") : "author";
    this.ways.append(
      deckInput(t("Open a deck…"), "open_deck", queue, (text) => {
        this.#refusal = text;
        this.update();
      }),
      named(t("Hand out the deck"), "deck", () => share(stage.root, queue, { what: "deck" })),
      named(t("My deck"), "author", () => queue.go(own)),
    );
  }

  /** @type {(part: HTMLElement, source: unknown, children: () => (Node | string)[]) => void} */
  #fill(part, source, children) {
    const key = JSON.stringify(source ?? null);
    if (this.#shown.get(part) === key) return;
    this.#shown.set(part, key);
    part.replaceChildren(...children());
  }

  /** @param {Values} [values] */
  #give(values = {}) {
    if (Object.keys(values).length) this.stage.change({ kind: "set", values });
  }

  /** @param {string} at */
  #find(at) {
    const isThere = (/** @type {string[]} */ [name]) => name === at.split("/")[1];
    const deck = this.stage.view.card?.decks.find(({ lessons }) => lessons.some(isThere));
    return { deck, position: deck?.lessons.findIndex(isThere) ?? 0 };
  }

  /** @type {(at: string, by: number) => string | undefined} */
  #neighbour(at, by) {
    const { deck, position } = this.#find(at);
    return deck?.lessons[position + by]?.[0];
  }

  /** @param {string | undefined} name */
  #address(name) {
    return `${this.at.split("/")[0]}/${name}`;
  }

  /** @param {string | undefined} name */
  #go(name) {
    const { queue, desk, view } = this.stage;
    if (!name) return;
    if (desk.revealed) this.#give(view.card?.conceals);
    queue.go(this.#address(name));
  }
}
