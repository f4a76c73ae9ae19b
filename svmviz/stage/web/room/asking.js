/** A slide's question on the stage: put to the room, or answered alone. */

import { el, setText } from "../core/dom.js";
import { built } from "../core/markup.js";
import { t } from "../core/text.js";
import { named } from "../panels/deck_parts.js";
import { Alone } from "./alone.js";
import { Board } from "./board.js";
import { lettered } from "./form.js";
import { Projector } from "./projector.js";

export class Asking {
  /** Ask the room, then Close, then Reveal. */
  #button = named("", "room", () => this.#next?.act());
  #fault = el("p", { class: "fault", role: "alert" });
  /** What the room is asked, in place of the slide's own question. */
  #asked = el("div", { class: "asked" });
  /** The round whose Reveal the slide has followed. */ #revealed = "";
  #alone;
  #board;
  #projector;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    const { view, queue, root } = stage;
    this.stage = stage;
    this.link = view.card && !view.authoring && view.asks.includes("room") ? queue.teaching : null;
    this.#alone = new Alone(stage);
    this.#board = new Board(root);
    this.#projector = this.link && new Projector(stage, this.link, () => this.ask());
    /** What stands under the slide's question. */
    this.parts = view.card ? [this.#alone.element, this.#asked, this.#fault] : [];
  }

  /** While there is one, the room decides when the slide's answer shows. */
  get round() {
    return this.link?.round;
  }

  /** For the first time, or again. */
  ask() {
    const { link, stage } = this;
    if (!link || link.round?.phase === "open") return;
    if (stage.desk.revealed) stage.card.reveal(false);
    if (!link.round && link.resume()) return;
    link.ask(link.round ? { again: link.round.id } : stage.view.card?.hasQuestion ? {} : null);
  }

  /** Has it taken this press of a clicker? @param {number} by */
  click(by) {
    const { link, stage } = this;
    if (!link?.isOn) return false;
    const { round, kept } = link;
    const isDue =
      stage.view.card?.hasQuestion && !kept.rounds.some(({ at }) => at === stage.view.at);
    if (by < 0 && round && round.phase !== "open") this.ask();
    else if (by > 0 && (round ? this.#next : isDue)) this.#next?.act();
    else if (!round && link.isInviting) link.dismiss();
    else if (round?.phase === "open" || (round && this.#board.element.isConnected))
      stage.card.turn(by);
    else return false;
    return true;
  }

  get #next() {
    const { link } = this;
    const phase = link?.round?.phase;
    if (!link || phase === "revealed") return null;
    if (phase === "open") return { label: t("Close"), act: () => link.advance("close") };
    if (phase === "closed") return { label: t("Reveal"), act: () => link.advance("reveal") };
    return { label: t("Ask the room"), act: () => this.ask() };
  }

  update() {
    const { link, stage } = this;
    const { root, view, card } = stage;
    if (!view.card) return;
    const round = link?.round;
    const results = round && link?.view?.showing === round.id ? link.view.results : null;
    const prompt = results?.prompt ?? view.card.prompt;
    const isAlone =
      !link?.isOn && (!view.presenting || ["line", "pick"].includes(prompt?.kind ?? ""));
    const own = this.#alone.update(view.card.prompt, isAlone);
    const isFitted = prompt?.kind === "draw";
    const ofTheRoom = prompt?.plane && !isFitted ? { ...results, prompt } : null;
    const picture = round ? ofTheRoom : own;
    this.#showBoard(picture);
    if (round && results) this.#follow(round.id, results);
    this.#showQuestion(results, round?.phase === "open");
    root.classList.toggle("polling", round?.phase === "open");
    setText(this.#fault, link?.problem ?? "");

    const next = this.#next;
    const isLeading = Boolean(round || ((link?.isOn || view.presenting) && view.card.hasQuestion));
    this.#button.hidden = !next;
    this.#button.classList.toggle("main", Boolean(round));
    setText(this.#button, next?.label ?? "");
    if (link) place(this.#button, isLeading ? card.turners : card.ways, Number(isLeading));
    if (!link || !this.#projector) return;
    const { element } = this.#projector;
    const isSpread = link.isOn && Boolean(round || link.isInviting);
    root.classList.toggle("roomy", isSpread);
    if (link.isOn) place(element, isSpread ? root : card.ways, 0);
    else element.remove();
    this.#projector.update(results ?? null);
  }

  /** @type {(results: Results | null, isOpen: boolean) => void} */
  #showQuestion(results, isOpen) {
    const { words = [], choices = [] } = results?.prompt ?? {};
    const isRepeat = isOpen && results?.isRepeat;
    const key = JSON.stringify([words, isOpen && choices, isRepeat]);
    this.stage.root.classList.toggle("put", Boolean(results));
    if (this.#asked.dataset.shown === key) return;
    this.#asked.dataset.shown = key;
    const items = choices.map((one, k) => el("li", {}, el("div", {}, ...lettered(k, one))));
    this.#asked.replaceChildren(
      ...(isRepeat
        ? [el("p", { class: "again" }, t("Once more: have you changed your mind?"))]
        : []),
      ...(results ? [el("div", { class: "words" }, ...built(words))] : []),
      ...(isOpen && items.length ? [el("ol", { class: "bars" }, ...items)] : []),
    );
  }

  /** @param {import("./board.js").Picture | null} picture */
  #showBoard(picture) {
    const [{ root, plotArea }, { element, legend }] = [this.stage, this.#board];
    root.classList.toggle("boarded", Boolean(picture));
    if (picture && !element.isConnected) {
      plotArea.after(element);
      plotArea.parentElement?.after(legend);
    }
    if (picture) this.#board.show(picture);
    else for (const part of [element, legend]) part.remove();
  }

  /** The slide shows its answer with the room's, and takes the room's points once. @type {(id: string, results: Results) => void} */
  #follow(id, { prompt, tallies, solution }) {
    const { link, stage } = this;
    if (link && prompt.kind === "draw" && tallies.length && !link.kept.drawn.includes(id)) {
      link.kept.drawn.push(id);
      link.save();
      const points = /** @type {AddChange["points"]} */ (tallies[tallies.length - 1].drawn);
      if (points.length) queueMicrotask(() => stage.change({ kind: "add", points, gesture: id }));
    }
    if (!solution || this.#revealed === id) return;
    this.#revealed = id;
    if (stage.view.card?.hasQuestion) queueMicrotask(() => stage.card.reveal(true));
  }
}

/** Moving a node that is there already would take the focus from it. @type {(node: Element, parent: Element, position: number) => void} */
function place(node, parent, position) {
  if (node.parentElement !== parent) parent.insertBefore(node, parent.children[position] ?? null);
}
