/** Your turn: the student takes the steps, checks an answer, or gets an exercise. Python marks it all. */

import { button, download, el } from "../core/dom.js";
import { count, t } from "../core/text.js";
import { circle, spotlight, stroke, tag, wash } from "../paint/strokes.js";
import { createRun } from "../runs/kinds.js";
import { AnswerForm, ExerciseForm, StepForm } from "./turn_forms.js";

export class Turn {
  element = el("section", { class: "turn", tabindex: 0, "aria-label": t("Your turn") });
  /** @type {number[]} */ picked = [];
  /** The latest reply that says something about the plot. @type {Reply | null} */ #marked = null;
  /** @type {import("../runs/run.js").Run | null} */ #drawn = null;
  #said = el("div", { class: "said", role: "status", "data-testid": "svm-said" });
  #tabs = el("div", { class: "group" });
  #heard = "";
  #fit = "";

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.steps = new StepForm(this);
    this.answer = new AnswerForm(this);
    this.forms = [this.steps, this.answer, new ExerciseForm(this)];
    this.open = this.forms[0];
    this.#heard = stage.view.reply?.id ?? "";
    const choose = (/** @type {typeof this.open} */ form) => {
      this.open = form;
      this.#say(null);
      this.update();
      stage.repaint();
    };
    this.#tabs.append(...this.forms.map((form) => button(form.title, () => choose(form))));
    this.#tabs.hidden = !stage.layout.has("exercises");
    this.element.append(this.#tabs, ...this.forms.map((form) => form.element), this.#said);
  }

  get practice() {
    return this.stage.shown.fit?.practice ?? null;
  }

  /** The question for the points that are picked, as soon as it is known. */
  get question() {
    const { question, picked } = this.#marked ?? {};
    const general = this.practice?.question;
    return general && question && String(picked) === String(this.picked) ? question : general;
  }

  get taken() {
    return this.practice ? this.practice.moves.length / this.practice.moveSize : 0;
  }

  get drawsAnswer() {
    return !this.element.hidden && Boolean(this.#drawn);
  }

  get picking() {
    return !this.element.hidden && this.open === this.steps && Boolean(this.practice?.question);
  }

  /** @type {(what: SubmitChange["what"], details?: Pick<SubmitChange, "typed" | "seed">) => void} */
  submit(what, details) {
    this.stage.change({ kind: "submit", what, steps: this.taken, picked: this.picked, ...details });
  }

  /** @param {number[]} rows */
  pick(rows) {
    this.picked = rows.slice(-(this.question?.pick ?? rows.length));
    this.submit("pick");
  }

  /** A press on the plot, while it picks and does not draw. @type {(hit: number | undefined) => Gesture | null} */
  grab(hit) {
    const { tool, tools } = this.stage.editor;
    if (!this.picking || tool !== (tools[0] ?? tool)) return null;
    const missed = t("On your turn, a click picks a point. To draw, switch Your turn off.");
    if (hit === undefined) return { tap: () => tool === "draw" && this.stage.notices.warn(missed) };
    const others = this.picked.filter((i) => i !== hit);
    return { tap: () => this.pick(others.length < this.picked.length ? others : [...others, hit]) };
  }

  update() {
    const { view, shown, playback } = this.stage;
    this.element.hidden = !this.practice || playback.stepping || !view.session;
    if (shown.fit && shown.fit.name !== this.#fit) {
      this.#fit = shown.fit.name;
      this.picked = [];
      this.steps.element.reset();
      this.#say(null);
    }
    const { reply } = view;
    if (reply && reply.id !== this.#heard) {
      this.#heard = reply.id;
      if (reply.file) download(...reply.file, "text/html");
      else if (reply.said.length || reply.question) this.#say(reply);
    }
    if (!this.practice) return;
    this.forms.forEach((form, k) => {
      form.element.hidden = form !== this.open;
      this.#tabs.children[k].ariaPressed = String(form === this.open);
    });
    this.answer.forgetOldProblem(this.practice);
    this.open.update(this.practice);
  }

  /** @param {Reply | null} reply */
  #say(reply) {
    this.#marked = reply;
    this.#drawn = reply?.drawn ? createRun(reply.drawn, this.stage.shown.sample) : null;
    this.#said.dataset.right = String(reply?.right);
    this.#said.replaceChildren(...(reply?.said ?? []).map((line) => el("p", {}, line)));
    if (reply?.said.length)
      requestAnimationFrame(() => this.#said.scrollIntoView({ block: "nearest" }));
  }

  /** @param {Brush} brush */
  paint(brush) {
    if (this.element.hidden) return;
    const { ctx, port, theme, size } = brush;
    const { sample } = this.stage.shown;
    const at = (/** @type {number} */ i) => brush.at(...sample.at(i));
    const line = this.#drawn?.boundary(port, this.#drawn.frameAt(0));
    if (line) stroke(ctx, line, theme.accent, 3.5);
    const batch = (this.picking && this.question?.batch) || [];
    const marked = this.picking ? this.picked : (this.#marked?.faults ?? []).slice(0, 50);
    for (const i of batch) wash(ctx, circle(at(i), 1.55 * size + 7), theme.accent, 0.25);
    for (const i of marked) spotlight(brush, at(i));
    if (sample.length <= 12) return; // those have their numbers already
    for (const i of [...batch, ...marked].slice(0, 20))
      tag(brush, count(i + 1), [at(i)[0], at(i)[1] - size - 22], theme.accent);
  }
}
