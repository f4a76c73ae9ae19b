/** The three forms of Your turn. Their inputs are kept, so that no answer interrupts the typing. */

import { button, el } from "../core/dom.js";
import { count, num, t } from "../core/text.js";
import { boxSketch } from "../paint/sketches.js";

/** @typedef {import("./turn.js").Turn} Turn */

/** @type {(label: string, name: string, type?: string) => [HTMLElement, HTMLInputElement]} */
function field(label, name, type = "text") {
  const input = el("input", {
    type,
    name,
    "aria-label": label,
    autocomplete: "off",
    maxlength: 4000,
  });
  return [el("label", {}, el("span", {}, label), input), input];
}

/** @type {(action: (typed: Record<string, string>) => void, ...parts: Node[]) => HTMLFormElement} */
function form(action, ...parts) {
  const node = el("form", {}, ...parts);
  node.onsubmit = (event) => {
    event.preventDefault();
    action(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(node))));
  };
  return node;
}

const row = (/** @type {Node[]} */ ...parts) => el("div", { class: "row" }, ...parts);
const submitter = (/** @type {string} */ label) => el("button", { class: "text main" }, label);
const subscript = (/** @type {number} */ n) =>
  String(n).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)]);

export class StepForm {
  title = t("Take a step");
  #prompt = el("p", { "data-testid": "svm-prompt" });
  #points = field(t("Picked points"), "");
  #given = el("dl", { tabindex: 0 });
  #all = button(t("Whole batch"), () => this.turn.pick(this.#shown?.batch ?? []));
  #fields = row();
  #tolerance = el("p", { class: "aside" });
  #delta = el("input", { type: "range", step: "any", "aria-label": t("Along the segment") });
  #sketch = el("div", { class: "segment" });
  #take = submitter(t("Check this step"));
  #score = el("p", { class: "aside", "data-testid": "svm-score" });
  #asking = el("div", {}, this.#prompt, this.#points[0], this.#given, this.#sketch, this.#delta);
  /** @type {Question | null | undefined} */ #shown;

  /** @param {Turn} turn */
  constructor(turn) {
    this.turn = turn;
    /** @type {(keep: number, goesOn?: boolean) => void} */
    const rewind = (keep, goesOn = false) => {
      const { setting, moves, moveSize } = /** @type {Practice} */ (turn.practice);
      const now = /** @type {number[]} */ (turn.stage.values[setting] ?? moves);
      const kept = now.slice(0, Math.min(now.length, moves.length) + keep * moveSize);
      turn.stage.change({ kind: "set", values: { [setting]: kept, solver_goes_on: goesOn } });
    };
    this.undo = button(t("Undo my step"), () => rewind(turn.stage.values.solver_goes_on ? 0 : -1));
    this.goOn = button(t("Let the solver go on"), () => rewind(0, true));
    this.#asking.append(this.#fields, this.#tolerance, this.#take);
    this.element = form(
      (typed) => turn.submit("step", { typed }),
      ...[this.#asking, this.#score, row(this.undo, this.goOn)],
    );
    const [label, points] = this.#points;
    label.append(this.#all);
    points.oninput = () => {
      const rows = (points.value.match(/\d+/g) ?? []).map((number) => Number(number) - 1);
      turn.pick([...new Set(rows)].filter((i) => i in turn.stage.points.label));
    };
    // Whichever was touched last is the answer: the slider, or the typed numbers.
    this.#delta.oninput = () => this.#slide("delta");
    this.#fields.oninput = () => this.#delta.removeAttribute("name");
  }

  /** @param {Practice} practice */
  update({ solverSteps }) {
    const { question, picked, taken, stage } = this.turn;
    const [, points] = this.#points;
    if (!points.matches(":focus")) points.value = picked.map((i) => i + 1).join(", ");
    const counts = { yours: count(taken), theirs: count(solverSteps) };
    this.#score.textContent = t("Your steps: {yours}. The solver alone takes {theirs}.", counts);
    this.undo.disabled = !taken && !stage.values.solver_goes_on;
    this.#asking.hidden = this.goOn.hidden = !question;
    if (!question || JSON.stringify(question) === JSON.stringify(this.#shown)) return;
    this.#shown = question;
    this.#all.hidden = !question.batch;
    this.#prompt.textContent = question.prompt;
    this.#tolerance.textContent = question.tolerance;
    this.#given.replaceChildren(
      ...question.given.map(({ label, text }) =>
        el("div", {}, el("dt", {}, label), el("dd", {}, text)),
      ),
    );
    const labels = question.fields.map(({ label }) => label).join("");
    if (labels !== this.#fields.textContent)
      this.#fields.replaceChildren(
        ...question.fields.map(({ label, name }) => field(label, name)[0]),
      );
    const { slider } = question;
    this.#delta.hidden = this.#sketch.hidden = !slider;
    if (!slider) return this.#delta.removeAttribute("name");
    // With a large C, the top would be lost in the first pixel of the whole segment.
    const top = slider.eta > 0 ? slider.slope / slider.eta : Infinity;
    const [min, max] = [Math.max(slider.low, -top), Math.min(slider.high, 2.5 * top)];
    Object.assign(this.#delta, { min, max, value: 0 });
    this.#slide("");
  }

  /** @param {string} name under which the slider is submitted, if it is */
  #slide(name) {
    if (!this.#shown?.slider) return;
    const { rows, alpha, signs, bounds, slope, eta, dual } = this.#shown.slider;
    const delta = this.#delta.valueAsNumber;
    this.#delta.name = name;
    /** @type {XY} */ const direction = [signs[0], -signs[1]];
    const [from, to] = [0, delta].map(
      (length) => /** @type {XY} */ (alpha.map((value, k) => value + length * direction[k])),
    );
    const names = rows.map((i) => `α${subscript(i + 1)}`);
    const C = bounds.map((bound) => bound ?? Infinity);
    const reach = Number(this.#delta.max);
    this.#sketch.replaceChildren(
      boxSketch({ C, from, to, direction, wanted: delta, names, reach }),
      el(
        "div",
        {},
        el("p", { class: "large" }, `D = ${num(dual + delta * (slope - (eta * delta) / 2), 4)}`),
        ...names.map((label, k) => el("p", {}, `${label} = ${num(to[k])}`)),
      ),
    );
  }
}

export class AnswerForm {
  title = t("Check my answer");
  #w = [field("w₁", "w1")[0], field("w₂", "w2")[0]];
  #alpha = field(t("Every α, in the points' order"), "alpha")[0];
  #asked = el("p", { "data-testid": "svm-asked" });
  #problem = "";
  /** Typed in while a change was on its way, and so meant for what it brings. @type {Set<unknown>} */
  #early = new Set();

  /** @param {Turn} turn */
  constructor(turn) {
    this.turn = turn;
    this.element = form(
      (typed) => turn.submit("check", { typed }),
      ...[this.#asked, row(...this.#w, field("b", "b")[0]), this.#alpha, submitter(t("Check"))],
    );
    this.element.oninput = ({ target }) => turn.stage.queue.behind && this.#early.add(target);
  }

  /** @param {Practice} practice */
  forgetOldProblem({ problem }) {
    if (problem !== this.#problem)
      for (const box of this.element.querySelectorAll("input"))
        if (!this.#early.has(box)) box.value = "";
    this.#problem = problem;
    if (!this.turn.stage.queue.behind) this.#early.clear();
  }

  /** @param {Practice} practice */
  update({ asked, hasLine, hasAlpha }) {
    this.#asked.textContent = asked;
    const { width } = this.turn.stage.shown.sample;
    for (const [k, label] of this.#w.entries()) label.hidden = !hasLine || k >= width;
    this.#alpha.hidden = !hasAlpha;
    // A box that is out of sight is no part of the answer.
    for (const box of this.element.querySelectorAll("input"))
      box.disabled = Boolean(box.parentElement?.hidden);
  }
}

export class ExerciseForm {
  title = t("New exercise");
  #seed = field(t("Exercise number"), "seed", "number");
  /** @type {Value | undefined} */ #loaded;

  /** @param {Turn} turn */
  constructor(turn) {
    this.turn = turn;
    const [label, seed] = this.#seed;
    Object.assign(seed, { min: 1, max: 9999, required: true });
    const send = (/** @type {SubmitChange["what"]} */ what) => () =>
      seed.reportValidity() && turn.submit(what, { seed: seed.valueAsNumber });
    const load = () => {
      send("exercise")();
      turn.open = turn.steps;
    };
    const another = () => {
      seed.valueAsNumber = 1 + Math.floor(9999 * Math.random());
      load();
    };
    this.element = form(
      load,
      el(
        "p",
        {},
        t(
          "A small problem with tidy numbers. The same number gives a whole class the same problem.",
        ),
      ),
      label,
      row(submitter(t("Load it")), button(t("Any exercise"), another)),
      row(
        button(t("Sheet to print"), send("sheet")),
        button(t("Worked solution"), send("solution")),
      ),
    );
  }

  update() {
    const { exercise } = this.turn.stage.values;
    if (exercise !== this.#loaded) this.#seed[1].value = String(exercise || 1);
    this.#loaded = exercise;
  }
}
