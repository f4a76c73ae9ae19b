/** The chip on the plot that says that the data is standardised, and switches that off. */

import { el } from "../core/dom.js";
import { t } from "../core/text.js";
import { follows } from "../follower/follower.js";

export class Chip {
  /** @param {import("../stage.js").Stage} stage */
  constructor(stage) {
    const { controls, session, follow } = stage.view;
    const offered = controls.find(({ name }) => ["standardise", "scaling"].includes(name));
    this.name = offered?.name ?? "standardise";
    const switches = offered && (session || (follow && follows(follow, "standardise")));
    const looks = { class: "chip", "data-testid": "svm-scaling", hidden: "" };
    this.stage = stage;
    this.element = switches
      ? el("button", { ...looks, type: "button" }, t("Standardised"), el("u", {}, t("Switch off")))
      : el("p", looks, t("Standardised"));
    this.element.title = t(
      "The model sees each feature shifted to mean 0 and scaled to variance 1.",
    );
    if (switches) this.element.onclick = () => stage.controls.stopScaling(this.name);
  }

  update() {
    const { shown, values, root, points, layout } = this.stage;
    const standardised = Boolean(shown.sample.scaler && points.label.length);
    this.element.hidden = !standardised || values[this.name] === "off" || layout.hides("notation");
    root.classList.toggle("standardised", standardised);
  }
}
