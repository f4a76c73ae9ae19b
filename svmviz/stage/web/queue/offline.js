/** A queue with no server. Where Python fitted a choice beforehand, that view is the answer. */

import { follows } from "../follower/follower.js";
import { Queue } from "./queue.js";
import { stateOf, valuesOf } from "./scene.js";

/** @typedef {{values: Values, view: View, afterword: Afterword}} Variant see hosts/offline/pages.py */

export class OfflineQueue extends Queue {
  #variants;
  #leave;

  /**
   * @param {Variant[]} variants of one page, which opens on the first
   * @param {(change: GoChange | ExampleChange) => void} leave for another page
   */
  constructor(variants, leave) {
    super();
    this.#variants = variants;
    this.#leave = leave;
    this.receive(variants[0].view);
  }

  /** The settings as they stand. */
  get values() {
    return valuesOf(this.view.controls, this.scene);
  }

  /** The one that is closest to the settings. The follower makes up the difference. */
  get variant() {
    return this.#closestTo(this.values);
  }

  /** @type {Queue["push"]} */
  push(change, hold) {
    if (change.kind === "go" || change.kind === "example") return this.#leave(change);
    if (change.kind !== "set" || !this.#needsPython(change.values)) return super.push(change, hold);
    // Python fitted the slide's own points and settings, so those come back with its answer.
    const { scene } = this.#closestTo({ ...this.values, ...change.values }).view;
    const past = [...this.scene.past, stateOf(this.scene)];
    this.scene = { ...scene, past, future: [] };
    super.push({ ...change, values: this.changed(change.values) });
  }

  /** Those that differ from the settings. @param {Values} values */
  changed(values) {
    const now = this.values;
    const entries = Object.entries(values);
    return Object.fromEntries(entries.filter(([name, to]) => String(to) !== String(now[name])));
  }

  tell() {
    const { view, afterword } = this.variant;
    [this.view, this.afterword] = [view, afterword];
    super.tell();
  }

  /** @param {Values} values */
  #needsPython(values) {
    const { follow } = this.view;
    return Object.keys(this.changed(values)).some(
      (name) => name in this.#variants[0].values && !(follow && follows(follow, name)),
    );
  }

  /** @param {Values} wanted */
  #closestTo(wanted) {
    const misses = this.#variants.map(
      ({ values }) =>
        Object.keys(values).filter((name) => String(values[name]) !== String(wanted[name])).length,
    );
    return this.#variants[misses.indexOf(Math.min(...misses))];
  }
}
