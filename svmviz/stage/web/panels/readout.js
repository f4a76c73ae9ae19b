/** The column beside the plot: how the run ended, the figures, and the model or this step. */

import { button, el } from "../core/dom.js";
import { count, t } from "../core/text.js";
import { equationOf, figuresOf } from "../runs/account.js";
import { accountOf } from "../runs/measures.js";
import { namedFigures } from "../runs/named_figures.js";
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
  #charts = el("div", { class: "charts", "data-testid": "svm-charts" });
  #controls = el("div");
  #unfolder = button("", () => {
    const { desk } = this.stage;
    desk.detailed = !desk.detailed;
    this.invalidate();
    this.stage.repaint();
  });
  #curve = new CurveChart();
  #step = el(
    "section",
    { class: "step", tabindex: 0, "aria-label": t("This step") },
    ...[el("header", {}, this.#title, this.#back), this.#charts, this.#model],
    ...[this.#explanation, this.#controls, this.#unfolder],
  );
  /** @type {import("../runs/run.js").Run | null} */ #charted = null;
  /** @type {{frame?: Frame, key: string, time: number}} */ #written = { key: "", time: 0 };
  #timer = 0;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
    this.map = new MapPanel(stage);
    this.#headline.hidden = !stage.layout.has("headline");
    this.#badge.element.hidden = !stage.layout.has("verdict");
    this.#unfolder.className = "unfolder";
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
  }

  update() {
    const { playback, plots, shown, afterword, view, showing, layout } = this.stage;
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

    const whose = plots.length === 2 && narrator === run ? `${run?.spec.title}: ` : "";
    if (!run || !recording) this.#announce(...nothingToShow(shown.fit?.status));
    else if (!over) this.#announce(t("Learning…"), "");
    else if (recording.spec.status === "preview")
      this.#announce(t("The optimum, found in your browser"), "");
    else this.#announce(whose + run.spec.headline, showing.current ? run.spec.status : "");
    if (shown.fit)
      this.#ended.replaceChildren(...(recording && run !== recording ? ending(recording) : []));
    this.#ended.classList.toggle("outdated", !showing.current);
    if (shown.fit && recording !== this.#charted)
      this.#curve.show(recording?.curve() ?? null, recording?.steps ?? 0);
    if (shown.fit) this.#charted = recording;
    this.#curve.element.classList.toggle("outdated", !showing.current);
    if (shown.fit) this.#curve.moveTo(Math.min(playback.shown, recording?.steps ?? 0));
    const figures = run && frame ? namedFigures(run, frame, layout) : [];
    this.#figures.replaceChildren(
      ...figures.map(([label, value]) => el("div", {}, el("dt", {}, label), el("dd", {}, value))),
    );
    this.#equation.textContent = run && frame ? run.equation(frame) : "";

    const stepping = playback.stepping && Boolean(narrator?.steps);
    const explains = stepping && layout.has("step");
    const place = {
      step: count(Math.min(playback.step, narrator?.steps ?? 0)),
      steps: count(narrator?.steps ?? 0),
    };
    this.#title.textContent = explains ? t("Step {step} of {steps}", place) : "";
    this.#back.textContent = shown.fit?.practice ? t("Back to my turn") : t("Show the model");
    const returns = shown.fit?.practice || layout.has("summary");
    this.#back.hidden = !stepping || !returns || narrator?.spec.rest !== undefined;
    const scaled = t("The solver works in standardised units, and so does this step.");
    const units = shown.sample.scaler ? [el("p", { class: "aside" }, scaled)] : [];
    const told = narrator?.frameAt(playback.shown);
    this.#explanation.replaceChildren(
      ...(narrator && told && explains ? [...narrator.explain(told), ...units] : []),
    );
    const resting = narrator && told && !stepping;
    this.#model.replaceChildren(
      ...(resting && layout.has("summary") ? narrator.summary(told) : []),
    );
    this.#charts.replaceChildren(...(resting && layout.has("chart") ? narrator.charts(told) : []));
    // A slide's own Reveal takes the place of the run's.
    const own = layout.has("summary") && !view.card?.reveals.revealed ? run?.controls : null;
    if (this.#controls.firstChild !== (own ?? null))
      this.#controls.replaceChildren(...(own ? [own] : []));
    this.#fold(stepping);
  }

  /** Formulas, b and the curve wait for a step or a press. @param {boolean} stepping */
  #fold(stepping) {
    const { layout, desk } = this.stage;
    const asked = layout.has("summary") && Boolean(desk.detailed || stepping);
    this.element.classList.toggle("brief", !asked);
    this.#equation.hidden = !(asked || layout.has("equation"));
    this.#ended.hidden = !layout.has("headline");
    const alone = !layout.has("summary") && !this.#charts.firstChild; // nothing else would show it
    const charted = layout.has("chart") && (asked || stepping || alone);
    this.element.classList.toggle("uncharted", !charted);
    this.#unfolder.hidden = !this.#model.querySelector(".gist");
    this.#unfolder.textContent = desk.detailed ? t("Hide the maths") : t("Show the maths");
    this.#unfolder.ariaExpanded = String(Boolean(desk.detailed));
    this.#step.hidden = ![...this.#step.querySelectorAll(":scope > div, h3, button")].some(
      (part) => part.textContent && !(/** @type {HTMLElement} */ (part).hidden),
    );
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
  return [
    el("b", {}, run.spec.headline),
    ...scores.map((figure) => el("span", {}, figure.join(" "))),
    el("span", { class: "symbols" }, equationOf(account, false)),
  ];
}
