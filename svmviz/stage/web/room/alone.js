/** A slide's question, for a student with no room. */

import { button, el, setText } from "../core/dom.js";
import { t } from "../core/text.js";
import { newName } from "../queue/shelf.js";
import { Form, resultOf } from "./form.js";
import { places } from "./layers.js";

/** @typedef {{draft: Given["value"], sent: string, marked: Marked | null, isOver: boolean}} Attempt */

export class Alone {
  #fault = el("p", { class: "fault", role: "alert" });
  #result = el("div", { "aria-live": "polite" });
  #onward = button("", () => this.#set({ isOver: true }));
  element = el("div", { class: "alone" });
  /** @type {Form | null} */ #form = null;
  #built = "";

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @returns {Attempt} */
  get #attempt() {
    this.stage.desk.attempt ??= { draft: [], sent: "", marked: null, isOver: false };
    return this.stage.desk.attempt;
  }

  /** The line that the slide itself puts in the student's hand, if it does. */
  get #handheld() {
    const { plots, view } = this.stage;
    const run = /** @type {import("../runs/street.js").StreetRun | undefined} */ (plots[0]?.run);
    return view.card?.prompt?.kind === "line" && run?.handheld ? run.line.slice(0, 4) : null;
  }

  /**
   * @param {Prompt | null} prompt
   * @param {boolean} isOffered false for a teacher, whose plot still must not give the answer away
   * @returns {import("./board.js").Picture | null} what takes the place of the slide's plot
   */
  update(prompt, isOffered) {
    const [{ desk, view }, attempt] = [this.stage, this.#attempt];
    if (view.card?.marked?.id === attempt.sent) attempt.marked = view.card.marked;
    const { mark = null, refusal = "" } = attempt.marked ?? {};
    const isOpen = !mark && !desk.revealed && !attempt.isOver;
    const isBoarded = Boolean(
      prompt?.plane && !this.#handheld && !desk.revealed && !attempt.isOver,
    );
    this.element.hidden = !prompt || !isOffered || !(isOpen || mark);
    if (!prompt) return null;
    this.#build(prompt);
    const draft = this.#handheld ?? attempt.draft;
    const label = Math.min(1, (prompt.plane?.names.length ?? 1) - 1);
    this.#form?.update({ draft, isOpen, label, solution: mark?.solution });
    this.element.classList.toggle("handheld", Boolean(this.#handheld));
    this.element.ariaBusy = String(Boolean(attempt.sent && !attempt.marked));
    setText(this.#fault, refusal);
    this.#onward.hidden = !isBoarded;
    setText(this.#onward, mark ? t("Go on to the slide") : t("Skip the question"));
    if (this.#result.dataset.id !== attempt.marked?.id) {
      this.#result.dataset.id = attempt.marked?.id;
      this.#result.replaceChildren(...(mark ? [resultOf(mark)] : []));
    }
    if (!isBoarded || (!isOffered && prompt.kind === "draw")) return null;
    const change = isOpen && isOffered ? this.#change : undefined;
    const own = typeof draft === "string" ? [] : draft;
    return {
      prompt,
      own,
      change,
      solution: mark?.solution,
      ...(prompt.kind === "draw" && { label }),
    };
  }

  /** @param {Prompt} prompt */
  #build(prompt) {
    const key = JSON.stringify([prompt.kind, prompt.choices, prompt.plane?.names]);
    if (key === this.#built) return;
    this.#built = key;
    this.#form = new Form(prompt, this.#change, () => this.#send(prompt));
    this.#form.element.append(this.#onward);
    this.element.replaceChildren(this.#result, this.#form.element, this.#fault);
  }

  /** @param {Partial<Attempt>} news */
  #set(news) {
    Object.assign(this.#attempt, news);
    this.stage.update();
  }

  /** @param {Given["value"]} draft */
  #change = (draft) => this.#set({ draft, sent: "", marked: null });

  /** @param {Prompt} prompt */
  #send({ kind, plane }) {
    const [{ stage }, given] = [this, this.#handheld ?? this.#attempt.draft];
    if (kind === "draw" && typeof given !== "string") {
      const label = Math.min(1, (plane?.names.length ?? 1) - 1);
      this.#set({ isOver: true });
      stage.change({ kind: "add", points: places(given).map(([x1, x2]) => [x1, x2, label]) });
      return;
    }
    this.#set({ sent: newName(), marked: null });
    stage.change({ kind: "submit", what: "answer", given, id: this.#attempt.sent });
    if (this.#handheld) stage.card.reveal(true);
  }
}
