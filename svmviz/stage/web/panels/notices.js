/** What the stage has to say over the plot: advice on the fit, a refusal, or that the server is away. */

import { el } from "../core/dom.js";
import { t } from "../core/text.js";
import { isExample } from "../queue/scene.js";
import { actionButton } from "./controls.js";

export class Notices {
  #advice = el("div", { class: "notice", role: "status", "data-testid": "svm-notice" });
  #problem = el("p", { class: "notice", role: "alert", "data-testid": "svm-problem" });
  element = el("div", { class: "notices" }, this.#problem, this.#advice);
  /** @type {{text: string, scene: Guess} | null} */ #warning = null;
  #shown = "";

  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** Shown until the scene next changes. @param {string} text */
  warn(text) {
    this.#warning = { text, scene: this.stage.queue.scene };
    this.stage.repaint();
  }

  update() {
    const { stage } = this;
    const { queue, view, shown, playback, plots, points } = stage;
    const underway = plots[0].recording?.isUnderway(playback.step);
    // Advice speaks in symbols, and its remedies reach for controls that a slide may have left out.
    const advises = !view.card || view.card.more || !shown.runs.length;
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
    const problem = this.#trouble();
    const key = JSON.stringify([notice, problem]);
    if (key === this.#shown) return;
    this.#shown = key;
    const actions = view.session ? (notice?.actions ?? []) : [];
    const parts = notice?.text
      ? [el("p", {}, notice.text), ...actions.map((action) => actionButton(stage, action))]
      : [];
    this.#advice.replaceChildren(...parts);
    this.#problem.textContent = problem;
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
