/** The column beside the plot: how the run ended, the figures, and the model or this step. */

import { button, el } from "../core/dom.js";
import { count, t } from "../core/text.js";
import { equationOf, figuresOf } from "../runs/account.js";
import { accountOf } from "../runs/measures.js";
import { CurveChart } from "./curve.js";
import { MapPanel } from "./map.js";
import { Badge } from "./verdict.js";

/** Faster than this, changing numbers cannot be read and only cost frames. */
const READING_PAUSE = 180;

export class Readout {
  #headline = el("h2", { "data-testid": "svm-headline" });
  #figures = el("dl", { "data-testid": "svm-figures" });
  #equation = el("p", { class: "equation", "data-testid": "svm-equation" });
  /** Where the solver ended, while the box shows the optimum. */
  #ended = el("p", { class: "ended", "data-testid": "svm-ended" });
  #badge = new Badge();
  #title = el("h3");
  #back = button(t("Show the model"), () => this.stage.playback.toRest());
  #model = el("div", { "data-testid": "svm-model" });
  #explanation = el("div", { "data-testid": "svm-step" });
  #controls = el("div");
  #curve = new CurveChart();
  #step = el(
    "section",
    { class: "step", tabindex: 0, "aria-label": t("This step") },
    ...[el("header", {}, this.#title, this.#back), this.#model, this.#explanation, this.#controls],
  );
  /** @type {import("../runs/run.js").Run | null} */ #charted = null;
  /** @type {{frame?: Frame, key: string, time: number}} */ #written = { key: "", time: 0 };
  #shrink = 1;
  #timer = 0;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.map = new MapPanel(stage);
    const top = [this.#headline, this.#figures, this.#equation, this.#ended, this.#badge.element];
    const parts = [this.map.element, stage.turn.element, this.#step, this.#curve.element];
    this.element = el(
      "div",
      { class: "readout" },
      el("section", { class: "verdict" }, ...top),
      ...parts,
    );
  }

  invalidate() {
    this.#written.key = "";
    this.#shrink = 1;
    this.#step.style.fontSize = "";
  }

  update() {
    const { playback, plots, shown, afterword, view, showing } = this.stage;
    const { run, recording } = plots[0];
    const waiting = view.session && view.fit.judged ? t("Checking against scikit-learn…") : "";
    const over = !recording?.isUnderway(playback.step);
    // A verdict is about where the runs end: about no other state, and no line of the visitor's.
    const ended = shown.runs.every((one) => !one.recorded || one.opensOn(playback.step));
    const judged = run && ended && !this.stage.turn.drawsAnswer;
    this.#badge.show(judged ? (afterword?.verdict ?? null) : null, judged ? waiting : "");
    this.map.update();
    const frame = run?.frameAt(playback.shown);
    const narrator = plots.at(-1)?.run?.recorded === false ? plots[plots.length - 1].run : run;
    const [key, time] = [
      [playback.stepping, playback.step, showing.current].join(),
      performance.now(),
    ];
    if (key === this.#written.key && frame === this.#written.frame) return;
    clearTimeout(this.#timer);
    if ((playback.moving || !shown.fit) && time - this.#written.time < READING_PAUSE) {
      this.#timer = setTimeout(() => this.stage.repaint(), READING_PAUSE);
      return;
    }
    this.#written = { frame, key, time };

    if (!run || !recording) this.#announce(...nothingToShow(shown.fit?.status));
    else if (!over) this.#announce(t("Learning…"), "");
    else if (recording.spec.status === "preview")
      this.#announce(t("The optimum, found in your browser"), "");
    else this.#announce(run.spec.headline, showing.current ? run.spec.status : "");
    if (shown.fit)
      this.#ended.replaceChildren(...(recording && run !== recording ? ending(recording) : []));
    this.#ended.classList.toggle("outdated", !showing.current);
    if (shown.fit && recording !== this.#charted)
      this.#curve.show(recording?.curve() ?? null, recording?.steps ?? 0);
    if (shown.fit) this.#charted = recording;
    this.#curve.element.classList.toggle("outdated", !showing.current);
    if (shown.fit) this.#curve.moveTo(Math.min(playback.shown, recording?.steps ?? 0));
    const figures = run && frame ? run.figures(frame) : [];
    this.#figures.replaceChildren(
      ...figures.map(([label, value]) => el("div", {}, el("dt", {}, label), el("dd", {}, value))),
    );
    this.#equation.textContent = run && frame ? run.equation(frame) : "";

    const stepping = playback.stepping && Boolean(narrator?.steps);
    const place = {
      step: count(Math.min(playback.step, narrator?.steps ?? 0)),
      steps: count(narrator?.steps ?? 0),
    };
    this.#title.textContent = stepping ? t("Step {step} of {steps}", place) : "";
    this.#back.textContent = shown.fit?.practice ? t("Back to my turn") : t("Show the model");
    this.#back.hidden = !stepping || narrator?.spec.rest !== undefined;
    const scaled = t("The solver works in standardised units, and so does this step.");
    const units = shown.sample.scaler ? [el("p", { class: "aside" }, scaled)] : [];
    const told = narrator?.frameAt(playback.shown);
    this.#explanation.replaceChildren(
      ...(narrator && told && stepping ? [...narrator.explain(told), ...units] : []),
    );
    this.#model.replaceChildren(...(narrator && told && !stepping ? narrator.summary(told) : []));
    if (this.#controls.firstChild !== (run?.controls ?? null))
      this.#controls.replaceChildren(run?.controls ?? "");
    if (view.presenting) this.#fit();
  }

  /** A projector cannot be scrolled, so the step shrinks until all of it shows. */
  #fit() {
    while (this.#shrink > 0.6 && this.#step.scrollHeight > this.#step.clientHeight + 1) {
      this.#shrink -= 0.04;
      this.#step.style.fontSize = `${this.#shrink}em`;
    }
  }

  /** @type {(text: string, status: string) => void} */
  #announce(text, status) {
    this.#headline.textContent = text;
    this.#headline.dataset.status = status;
  }
}

/** A headline and its status, where there is no run. @type {(status?: string) => [string, string]} */
function nothingToShow(status) {
  if (status === "diverged") return [t("Diverged"), status];
  return [status === "unusable" ? t("No model") : t("Nothing to learn yet"), ""];
}

/** The last state of a run, under its own name. @type {(run: import("../runs/run.js").Run) => (Node | string)[]} */
function ending(run) {
  const account = accountOf(run, run.frameAt(run.steps));
  const scores = figuresOf(account, ["train_accuracy", "test_accuracy"], false);
  const parts = [...scores.map((figure) => figure.join(" ")), equationOf(account, false)];
  return [
    el("b", {}, run.spec.headline),
    ...parts.filter(Boolean).map((part) => el("span", {}, part)),
  ];
}
