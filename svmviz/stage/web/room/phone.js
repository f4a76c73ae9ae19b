/** `<svm-join>`: a student's screen, which follows the teacher's. */

import { button, el, setText } from "../core/dom.js";
import { built } from "../core/markup.js";
import { t } from "../core/text.js";
import { followTheme } from "../paint/theme.js";
import { Board } from "./board.js";
import { Form, resultOf } from "./form.js";

export class Phone {
  #code = el("input", {
    type: "text",
    maxlength: 12,
    autocomplete: "off",
    autocapitalize: "characters",
  });
  #name = el("input", { type: "text", maxlength: 100, autocomplete: "name" });
  #naming = el(
    "label",
    {},
    t("Your name"),
    this.#name,
    el(
      "small",
      {},
      t(
        "The teacher asks for names. Yours goes into their file of results, and is never on the projector.",
      ),
    ),
  );
  #fault = el("p", { class: "fault", role: "alert" });
  #status = el("p", { class: "status", role: "status", "data-testid": "svm-status" });
  #body = el("div", { class: "page" });
  #ending = el("div", { class: "page", "aria-live": "polite" });
  #room = el("span");
  #footer = el(
    "footer",
    {},
    this.#room,
    button(t("Leave"), () => this.link.enter("")),
  );
  /** @type {Form | null} */ #form = null;
  /** What the student has on screen, once they have touched it. @type {{round: string, value?: Given["value"], isUnsent?: boolean}} */
  draft = { round: "" };
  #built = "";
  #board;

  /** @param {HTMLElement} root @param {import("./attending.js").Attending} link @param {Phone} [before] */
  constructor(root, link, before) {
    this.root = root;
    this.link = link;
    this.draft = before?.draft ?? this.draft;
    this.#board = new Board(root);
    this.#name.value = link.kept.name;
    this.#name.oninput = () => this.#change(this.draft.value ?? this.#sent);
    root.append(this.#body, this.#status, this.#fault, this.#ending, this.#footer);
    followTheme(root);
  }

  update() {
    const { link, root } = this;
    const { seat, kept } = link;
    const isInside = Boolean(seat && seat.status !== "outside");
    const prompt = seat?.prompt ?? null;
    const shape = JSON.stringify([seat?.status ?? "outside", seat?.round ?? "", prompt]);
    if (shape !== this.#built) this.#build(seat, prompt);
    this.#built = shape;
    this.#footer.hidden = !isInside;
    this.#room.textContent = t("Room {code}", { code: seat?.code ?? "" });
    const refusal = link.refusal.round === seat?.round ? link.refusal.text : "";
    const silence = link.isSilent ? t("The server is not answering. Trying again…") : "";
    setText(this.#fault, silence || seat?.problem || refusal);
    if (seat && prompt) this.#showQuestion(seat, prompt);
    else if (kept.pending) setText(this.#status, t("Sending…"));
    else setText(this.#status, !seat && kept.code ? t("Joining…") : "");
    root.dataset.phase = prompt ? seat?.phase : isInside ? "waiting" : "outside";
  }

  /** @type {(seat: Seat | null, prompt: Prompt | null) => void} */
  #build(seat, prompt) {
    this.#form = null;
    this.#ending.replaceChildren();
    this.#ending.dataset.shown = "";
    if (seat?.status !== "inside") return this.#body.replaceChildren(...this.#entrance());
    if (!prompt) {
      const waiting = [
        el("h1", {}, t("You are in")),
        el("p", {}, t("The next question will appear here.")),
      ];
      return this.#body.replaceChildren(...waiting);
    }
    if (this.draft.round !== seat.round) this.draft = { round: seat.round };
    this.#form = new Form(prompt, this.#change, () => this.#send(), this.#naming);
    this.#body.replaceChildren(
      el("h1", { class: "speech" }, t("Question")),
      ...(seat.isRepeat
        ? [el("p", { class: "again" }, t("Once more: have you changed your mind?"))]
        : []),
      el("div", { class: "words question" }, ...built(prompt.words)),
      ...(prompt.plane ? [this.#board.element, this.#board.legend] : []),
      this.#form.element,
    );
  }

  #entrance() {
    const label = el("label", {}, t("Room code"), this.#code);
    const form = el(
      "form",
      { class: "answering entrance" },
      label,
      el("button", { class: "text main" }, t("Join")),
    );
    form.onsubmit = (event) => {
      event.preventDefault();
      if (this.#code.value.trim()) this.link.enter(this.#code.value);
    };
    return [
      el("h1", {}, t("Join a room")),
      el("p", {}, t("Type the code on your teacher's screen.")),
      form,
    ];
  }

  /** @param {Given["value"]} value */
  #change = (value) => {
    Object.assign(this.draft, { value, isUnsent: true });
    this.link.refusal.text = "";
    this.update();
  };

  /** The answer on its way, or else the one that counts. A drawing is kept with its class first. */
  get #sent() {
    const [{ seat, kept }, { round }] = [this.link, this.draft];
    if (kept.pending?.round === round) return kept.pending.value;
    return seat?.kept?.value.slice(Number(seat.prompt?.kind === "draw")) ?? [];
  }

  #send() {
    const value = this.draft.value ?? this.#sent;
    Object.assign(this.draft, { value, isUnsent: false });
    this.link.answer(value, this.#naming.hidden ? "" : this.#name.value);
  }

  /** @type {(seat: Seat, prompt: Prompt) => void} */
  #showQuestion(seat, prompt) {
    const [{ link }, { phase, label, mark, kept }] = [this, seat];
    const [isOpen, isPending] = [phase === "open", link.kept.pending?.round === seat.round];
    const draft = (isOpen ? this.draft.value : null) ?? this.#sent;
    this.#naming.hidden = !isOpen || !seat.wantsName;
    this.#form?.update({ draft, isOpen, label, solution: mark?.solution });
    if (prompt.plane && typeof draft !== "string") {
      const [own, change] = [draft, isOpen ? this.#change : undefined];
      this.#board.show({
        prompt,
        own,
        change,
        solution: mark?.solution,
        ...(prompt.kind === "draw" && { label }),
      });
    }
    const isChanged = isOpen && (this.draft.isUnsent || link.refusal.text);
    const state = isPending ? "sending" : !kept ? "none" : isChanged ? "changed" : "arrived";
    const texts = {
      sending: t("Sending…"),
      none: isOpen ? "" : t("The question is closed. You sent no answer."),
      changed: t("Your earlier answer counts until you send this one."),
      arrived: isOpen
        ? t("Your answer has arrived. You can change it until the question closes.")
        : t("The question is closed, and your answer counts."),
    };
    this.#status.dataset.state = state;
    setText(this.#status, mark ? "" : texts[state]);
    const ending = JSON.stringify([mark, seat.explanation]);
    if (this.#ending.dataset.shown === ending) return;
    this.#ending.dataset.shown = ending;
    const explanation = el("div", { class: "words answer" }, ...built(seat.explanation));
    this.#ending.replaceChildren(...(mark ? [resultOf(mark), explanation] : []));
  }
}
