/** What the stage has to say beside the plot: advice on the fit, a refusal, or that the server is away. */

import { button, el, icon } from "../core/dom.js";
import { t } from "../core/text.js";
import { isExample } from "../queue/scene.js";
import { actionButton } from "./controls.js";

/** One notice. Once closed, it stays so for as long as it would say the same. */
class Box {
  closed = "";
  #shown = "";

  /** @param {"status" | "alert"} role @param {string} name */
  constructor(role, name) {
    this.element = el("div", { class: "notice", role, "data-testid": name });
  }

  /** @type {(stage: import("../stage.js").Stage, notice: Notice | null) => void} */
  show(stage, notice) {
    const { text = "", actions = [] } = notice ?? {};
    // Advice is absent between two fits, which does not mean that its cause has gone.
    if (stage.showing.current && text !== this.closed) this.closed = "";
    const open = text && text !== this.closed;
    const key = open ? JSON.stringify(notice) : "";
    if (key === this.#shown) return;
    this.#shown = key;
    if (!open) return this.element.replaceChildren();
    const close = () => {
      this.closed = text;
      stage.repaint();
    };
    const closer = button(t("Close this notice"), close, icon("close"));
    closer.className = "closer";
    const remedies = stage.view.session ? actions.map((one) => actionButton(stage, one)) : [];
    this.element.replaceChildren(el("p", {}, closer, text), ...remedies);
  }
}

export class Notices {
  #advice = new Box("status", "svm-notice");
  #problem = new Box("alert", "svm-problem");
  element = el("div", { class: "notices" }, this.#problem.element, this.#advice.element);
  /** @type {{text: string, scene: Guess} | null} */ #warning = null;

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** Shown until the scene next changes. @param {string} text */
  warn(text) {
    this.#warning = { text, scene: this.stage.queue.scene };
    this.#advice.closed = "";
    this.stage.repaint();
  }

  update() {
    const { stage } = this;
    const { queue, view, shown, playback, plots, points } = stage;
    const underway = plots[0].recording?.isUnderway(playback.step);
    // Advice speaks in symbols, and its remedies reach for controls that a slide may have left out.
    // But a fit that stopped early must not pass for the optimum.
    const unfinished = view.fit.status === "step_limit" && !stage.layout.has("transport");
    const advises = !view.card || view.card.more || !shown.runs.length || unfinished;
    let notice = stage.showing.current && !underway && advises ? view.fit.notice : null;
    const say = (/** @type {string} */ text) => {
      notice = { text, actions: [] };
    };
    if (!view.session && !stage.showing.current && !shown.runs.length) say(view.task.tooFew);
    if (!view.session && stage.dimmed && points.label.length)
      say(t("There is no answer for these points and settings."));
    if (queue.away)
      say(
        t(
          "The server is not answering. Your changes are kept, and steps, checks and Share are waiting for it.",
        ),
      );
    if (this.#warning?.scene.id === queue.scene.id) say(this.#warning.text);
    this.#advice.show(stage, notice);
    this.#problem.show(stage, { text: this.#trouble(), actions: [] });
  }

  #trouble() {
    const { view, scene, unkept } = this.stage.queue;
    const cause = { cause: view.badLink };
    const link = isExample(scene)
      ? t("This link could not be opened, so here is the usual scene. {cause}", cause)
      : t("This link could not be opened. Your drawing is kept. {cause}", cause);
    const storage = t(
      "This browser cannot keep your work past a reload. Share saves it as a file.",
    );
    const atRisk = unkept && scene.past.length > 0;
    return [view.badLink && link, view.problem, atRisk && storage].filter(Boolean).join(" ");
  }
}
