/** Decides which model is on show: Python's answer to the scene, a preview of it, or an older one. */

import { indices } from "./core/arrays.js";
import { HIDDEN, Sample, TEST } from "./core/sample.js";
import { Follower, follows, usualValues } from "./follower/follower.js";
import { priceOf } from "./follower/pose.js";
import { previewRuns } from "./follower/preview.js";
import { fitValues, isBulky } from "./queue/scene.js";
import { createRun } from "./runs/kinds.js";

const SLICE = 24; // milliseconds: a late frame with a boundary is worth more than two without

/** @typedef {import("./runs/run.js").Run} Run */
/** @typedef {{fit: Fit | null, sample: Sample, runs: Run[], settings: Values}} Shown a preview has no fit */

export class Showing {
  follower = new Follower();
  /** Is it Python's answer to the scene as it stands? */ current = false;
  /** Is the follower at work on the scene? */ following = false;
  /** @type {Shown | null} */ shown = null;
  /** @type {{points: Points, key: string} | null} */ #asked = null;

  get solving() {
    return this.following && this.follower.busy;
  }

  /** @type {(view: View, scene: Guess, values: Values) => void} */
  choose(view, scene, values) {
    const { fit, follow, task } = view;
    const settings = fitValues(view.controls, values);
    const names = Object.keys(fit.settings);
    const changed = [...names, ...Object.keys(settings)].filter(
      (name) => String(settings[name]) !== String(fit.settings[name]) && !isBulky(settings[name]),
    );
    const { points } = scene;
    const labels = points.label.filter((_, i) => !points.split?.[i]);
    const learnable = task.tooFew ? labels.some((l) => l !== labels[0]) : labels.length > 0;
    this.current = scene.version === view.scene.version && !changed.length;
    const previewable = follow && !scene.guessed && !settings.support_only;
    this.following = Boolean(
      !this.current &&
        learnable &&
        previewable &&
        changed.every((name) => follows(follow, name) || name === "support_only"),
    );

    if (this.following && follow) {
      const key = JSON.stringify(settings);
      if (this.#asked?.points !== points || this.#asked.key !== key)
        this.follower.ask({ follow, task, points, values: settings });
      this.#asked = { points, key };
    } else if (!this.current && !learnable) {
      this.#final(view, { ...fit, name: "", runs: [], notice: null, status: "waiting" });
    } else if (
      this.current ||
      !this.shown ||
      (this.shown.fit && scene.origin === view.scene.origin)
    ) {
      this.#final(view, fit);
    }
    if (!this.shown)
      this.#final(view, { ...fit, name: "", runs: [], notice: null, status: "waiting" });
  }

  /** Gives the follower its share of this frame. @param {View} view */
  work({ follow, fit }) {
    const preview = this.following && this.follower.work(SLICE);
    if (!preview || !follow) return;
    const { sample, settings } = preview;
    const runs = previewRuns(follow.kind, preview, fit.runs).map((spec) => createRun(spec, sample));
    this.shown = { fit: null, sample, runs, settings };
  }

  /** @type {(view: View, fit: Fit) => void} */
  #final({ scene, task, follow }, fit) {
    const points = fit.points ?? scene.points;
    this.#asked = null;
    if (this.shown?.fit?.name === fit.name) return;
    const role = new Uint8Array(points.label.length);
    for (const i of indices(fit.heldOut)) role[i] = TEST;
    for (const i of indices(fit.hidden)) role[i] = HIDDEN;
    const sample = new Sample(points, task, fit.scaler, role);
    const runs = fit.runs.map((spec) => createRun(spec, sample));
    this.shown = { fit, sample, runs, settings: fit.settings };
    if (!follow || !fit.name) return;
    const solved = fit.status === "converged" || runs[0]?.resting !== runs[0];
    const C = priceOf(usualValues(follow, fit.settings));
    this.follower.yieldTo(points, C, solved ? (runs[0]?.resting.coefficients() ?? []) : []);
  }
}
