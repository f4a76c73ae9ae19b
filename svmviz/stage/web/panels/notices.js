/** What the stage has to say over the plot: advice on the fit, a refusal, or that the server is away. */

import { el } from "../core/dom.js";
import { t } from "../core/text.js";
import { actionButton } from "./controls.js";

export class Notices {
  #advice = el("div", { class: "notice", role: "status", "data-testid": "svm-notice" });
  #problem = el("p", { class: "notice", role: "alert", "data-testid": "svm-problem" });
  element = el("div", { class: "notices" }, this.#problem, this.#advice);
  /** @type {{text: string, scene: Scene} | null} */ #warning = null;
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
    let notice = stage.showing.current && !underway ? view.fit.notice : null;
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
    if (this.#warning?.scene.version === queue.scene.version) say(this.#warning.text);
    const key = JSON.stringify([notice, view.problem]);
    if (key === this.#shown) return;
    this.#shown = key;
    const actions = view.session ? (notice?.actions ?? []) : [];
    const parts = notice?.text
      ? [el("p", {}, notice.text), ...actions.map((action) => actionButton(stage, action))]
      : [];
    this.#advice.replaceChildren(...parts);
    this.#problem.textContent = view.problem;
  }
}
