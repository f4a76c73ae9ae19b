/** The editor of the visitor's deck. The stage beneath it previews the chosen slide. */

import { el } from "../core/dom.js";
import { count, t } from "../core/text.js";
import { followTheme } from "../paint/theme.js";
import { newName } from "../queue/shelf.js";
import { AskFields } from "./ask_fields.js";
import { deckInput, named, optionsOf, UnreadSlides } from "./deck_parts.js";
import { share } from "./share.js";
import { SlideOptions } from "./slide_options.js";

/** @typedef {import("../queue/queue.js").Queue} Queue */
const OFFERED = "en zh ar bn de es fa fr hi id it ja ko nl pl pt ru sv tr uk vi".split(" ");

export class Author {
  /** @type {KeptSlide[]} */ #slides = [];
  #position = 0;
  #warning = "";
  #listed = "";
  #list = el("ol", { "aria-label": t("Slides") });
  #fault = el("p", { class: "fault", role: "alert" });
  #saved = el("span", { class: "aside", role: "status" });
  #language = el("select", { "aria-label": t("Language of the text") });
  #lender = el("select", { "aria-label": t("Copy a lesson…") });
  #empty = el(
    "p",
    { class: "empty" },
    t(
      "Your deck is empty. Set up any page, press Share, then “Add to my deck”. Or start from a copy of a lesson.",
    ),
  );
  #unread;
  #form = el("div", { class: "form" });
  /** Each shows a text, and knows which it last showed. @type {{input: HTMLInputElement | HTMLTextAreaElement, part: string, shown: string}[]} */
  #fields = [];
  /** @type {[HTMLElement, () => unknown][]} */ #commands = [];

  /** @param {HTMLElement} root @param {Queue} queue */
  constructor(root, queue) {
    this.root = root;
    this.queue = queue;
    this.#unread = new UnreadSlides(queue);
    this.options = new SlideOptions(queue);
    this.asking = new AskFields(queue);
    followTheme(root);
    this.#language.onchange = () => this.update();
    this.#lender.onchange = () => {
      queue.push({ kind: "borrow", name: newName(), lessons: this.#lender.value.split("/") });
      this.#lender.selectedIndex = 0;
    };
    const some = () => this.#slides.length;
    /** @type {(label: string, action: () => void, possible?: () => unknown) => HTMLElement} */
    const command = (label, action, possible = some) => {
      const node = named(label, label, action);
      this.#commands.push([node, possible]);
      return node;
    };
    const move = (/** @type {number} */ by) =>
      queue.push({ kind: "move", slide: this.#name, position: this.#position + by });
    const undoable = () =>
      queue.shelf.kept?.deleted.length || queue.edits.some(({ kind }) => kind === "delete");
    const refuse = (/** @type {string} */ text) => {
      this.#warning = text;
      this.update();
    };
    const top = [
      this.#field(t("Deck title"), "", el("input", { type: "text" })),
      this.#language,
      this.#lender,
      deckInput(t("Add from a file…"), "import_deck", queue, refuse),
      this.#saved,
      command(t("Preview"), () => queue.go(`lessons/draft.${this.#name}`)),
      command(t("Hand out the deck"), () => share(root, queue, { what: "deck" })),
    ];
    const arranging = [
      command(
        t("Move up"),
        () => move(-1),
        () => this.#position > 0,
      ),
      command(
        t("Move down"),
        () => move(1),
        () => this.#position < some() - 1,
      ),
      command(t("Copy"), () => this.#copy()),
      command(t("Delete"), () => this.#delete()),
      command(t("Delete all"), () =>
        queue.push({ kind: "delete", slides: this.#slides.map(({ name }) => name) }),
      ),
      command(t("Undo delete"), () => queue.push({ kind: "undelete" }), undoable),
    ];
    const hint = t("Markdown, with LaTeX between dollar signs: **bold**, $\\alpha_i > 0$.");
    this.#form.append(
      this.#field(t("Title"), "title", el("input", { type: "text" })),
      this.#field(t("Question"), "question", el("textarea")),
      this.#field(t("Task"), "task", el("textarea")),
      this.#field(t("Answer"), "answer", el("textarea")),
      el("p", { class: "aside" }, hint),
      this.asking.element,
      this.options.element,
    );
    const slides = el(
      "div",
      { class: "slides" },
      this.#list,
      el("div", { class: "actions" }, ...arranging),
    );
    root.append(
      el("div", { class: "actions top" }, ...top),
      el("div", { class: "faults" }, this.#fault, this.#unread.element),
      slides,
      this.#form,
      this.#empty,
    );
  }

  get #slide() {
    return /** @type {KeptSlide | undefined} */ (this.#slides[this.#position]);
  }

  get #name() {
    return this.#slide?.name ?? "";
  }

  close() {}

  update() {
    const { queue } = this;
    const { view, edits, shelf } = queue;
    if (!view.authoring) return;
    const { title, slides } = shelf.draft(edits);
    const chosen = slides.findIndex(({ name }) => queue.destination.endsWith(`/draft.${name}`));
    [this.#slides, this.#position] = [slides, Math.max(chosen, 0)];
    const slide = this.#slide;
    this.#offer(view.authoring);
    const language = this.#language.value;
    for (const field of this.#fields) {
      const written = (/** @type {string} */ code) =>
        (field.part ? slide?.texts[code]?.[field.part] : title[code]) ?? "";
      const [text, codes] = [
        written(language),
        Object.keys(field.part ? (slide?.texts ?? {}) : title),
      ];
      const shown = JSON.stringify([field.part && slide?.name, language, text]);
      if (shown !== field.shown && field.input.value !== text) field.input.value = text;
      field.shown = shown;
      field.input.placeholder = codes.map(written).find(Boolean) ?? "";
    }
    this.#relist(language);
    this.#unread.update();
    for (const [node, possible] of this.#commands) node.ariaDisabled = String(!possible());
    [this.#form.hidden, this.#empty.hidden] = [!slide, Boolean(slide)];
    if (slide) this.options.update(slide);
    if (slide) this.asking.update(slide, language, view.authoring);
    const unsaved =
      shelf.storage === "refused"
        ? t("This browser will not store the deck. Share it as a file before you leave.")
        : "";
    this.#fault.textContent = this.#warning || view.problem || unsaved;
    const saving = queue.away ? t("Waiting for the server…") : t("Saving…");
    this.#saved.textContent =
      edits.length || shelf.storage === "saving"
        ? saving
        : slide && !unsaved
          ? t("Saved in this browser")
          : "";
    this.root.dataset.settled = String(!queue.behind && shelf.storage !== "saving");
  }

  /** @type {(label: string, part: string, input: HTMLInputElement | HTMLTextAreaElement) => HTMLElement} */
  #field(label, part, input) {
    this.#fields.push({ input, part, shown: "" });
    Object.assign(input, { dir: "auto" }).dataset.name = `text-${part}`;
    input.oninput = () => {
      const limit = this.queue.view.authoring?.longestText ?? 0;
      const edit = { language: this.#language.value, text: input.value };
      this.#warning = "";
      if (edit.text.length > limit) {
        this.#warning = t(
          "{label} holds at most {limit} characters, and is not saved until it is shorter.",
          { label, limit: count(limit) },
        );
        this.update();
      } else if (part) this.queue.push({ kind: "write", slide: this.#name, part, ...edit }, true);
      else this.queue.push({ kind: "retitle", ...edit }, true);
    };
    return el("label", { class: `field ${part}` }, el("span", {}, label), input);
  }

  /** @param {string} name */
  #choose(name) {
    this.#warning = "";
    this.queue.go(`author/draft.${name}`);
  }

  #copy() {
    const name = newName();
    this.queue.push({ kind: "copy", slide: this.#name, name });
    this.#choose(name);
  }

  #delete() {
    const next = this.#slides[this.#position + 1] ?? this.#slides[this.#position - 1];
    this.queue.push({ kind: "delete", slides: [this.#name] });
    if (next) this.#choose(next.name);
  }

  /** The languages to write in, and the lessons to copy. @param {Authoring} authoring */
  #offer({ lendable }) {
    const { language } = this.queue.view;
    const used = this.#slides.flatMap(({ texts }) => Object.keys(texts));
    const codes = [...new Set([...OFFERED, ...used])];
    const key = JSON.stringify([codes, lendable, used.length > 0]);
    if (key === this.#lender.dataset.key) return;
    this.#lender.dataset.key = key;
    const wanted = [this.#language.value, language].find((code) => used.includes(code));
    const chosen = wanted ?? used[0] ?? (this.#language.value || language);
    const names = new Intl.DisplayNames(language, { type: "language" });
    const nameOf = (/** @type {string} */ code) =>
      (OFFERED.includes(code) && names.of(code)) || code;
    this.#language.replaceChildren(...codes.map((value) => el("option", { value }, nameOf(value))));
    this.#language.value = chosen;
    const whole = (/** @type {Listed} */ { title, lessons }) =>
      el(
        "option",
        { value: lessons.map(([name]) => name).join("/") },
        t("All of “{title}”", { title }),
      );
    this.#lender.replaceChildren(
      el("option", { hidden: "" }, t("Copy a lesson…")),
      ...lendable.map((deck) => optionsOf(deck, whole(deck))),
    );
  }

  /** @param {string} language */
  #relist(language) {
    const titles = this.#slides.map(({ texts }, k) => {
      const written = [texts[language], ...Object.values(texts)].find((text) => text?.title);
      return `${k + 1}. ${written?.title ?? ""}`;
    });
    const key = JSON.stringify([titles, this.#position]);
    if (key === this.#listed) return;
    this.#listed = key;
    // Rows are reused, so that the focus and a press under way outlast an answer.
    while (this.#list.children.length > titles.length) this.#list.lastChild?.remove();
    titles.forEach((title, k) => {
      const choose = () => this.#choose(this.#slides[k].name);
      if (!this.#list.children[k]) this.#list.append(el("li", {}, named("", `slide-${k}`, choose)));
      const row = /** @type {HTMLElement} */ (this.#list.children[k].firstChild);
      Object.assign(row, { textContent: title, ariaCurrent: String(k === this.#position) });
    });
    const row = /** @type {HTMLElement | undefined} */ (this.#list.children[this.#position]);
    if (row) this.#list.scrollTop = row.offsetTop - this.#list.clientHeight / 2;
  }
}
