/** Which part of the plane is in view. It holds still, unless the points belong somewhere else. */

import { nearTheStreet, ratioFor } from "./core/geometry.js";

export class Camera {
  /** The scene as the hand left it, or as the view last took it in. @type {Guess | null} */
  #inView = null;
  /** The views that gave way to take in strays. @type {{strays: string[], from: Desk["framing"]}[]} */
  #widened = [];

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @param {{scaler?: Scaler | null, whole?: boolean}} [how] whole: the margin view's far points too */
  fit({ scaler = this.stage.shown.sample.scaler, whole = false } = {}) {
    const { desk, points, view } = this.stage;
    if (view.fit.points) {
      // In the margin view the street stays in sight, and w points up whatever the two scales are.
      const framed = whole ? points : nearTheStreet(points);
      desk.framing.fit({ ...framed, x2: [...framed.x2, -1, 1] }, null, 3);
    } else desk.framing.fit(points, scaler, ratioFor(view.task.hasTarget));
    this.#widened = [];
  }

  /** What a hand has just drawn is where it was meant to be. */
  accept() {
    this.#inView = this.stage.queue.scene;
  }

  follow() {
    this.#frameNewPoints();
    this.#takeInStrays();
    this.accept();
  }

  #frameNewPoints() {
    const { desk, points, shown, queue, showing, plots } = this.stage;
    const { origin, guessed } = queue.scene;
    if (guessed && desk.framed) return;
    const about = JSON.stringify([origin, points.features, points.standardise]);
    const outdated = desk.framed && !showing.current && points.x1.length > 0;
    const known = desk.framed.startsWith(about);
    if (outdated && known && shown.fit?.name) return;
    const fresh = String(shown.sample.points.features) === String(points.features);
    const fitted = fresh ? shown.sample.scaler : null;
    // Undo brings points back before their fit, and a click must not land under the old axes.
    const scaler = outdated && !known ? this.#likelyScaler() : fitted;
    const key = about + Boolean(scaler);
    if (key === desk.framed) return;
    this.fit({ scaler });
    desk.framed = key;
    for (const plot of plots) plot.ghost = null;
  }

  /** @returns {Scaler | null} */
  #likelyScaler() {
    const { points, values, view } = this.stage;
    const { standardise } = { ...values, ...view.follow?.fixed };
    if (standardise === "off" || (standardise !== "on" && !points.standardise)) return null;
    const [across, up] = [points.x1, points.x2].map(meanAndSpread);
    return { mean: [across[0], up[0]], scale: [across[1], up[1]] };
  }

  /** A point that was typed, or that Undo brought back, may lie beyond the view. */
  #takeInStrays() {
    const { queue, plots, desk } = this.stage;
    const [before, { points, origin }] = [this.#inView, queue.scene];
    if (before?.origin !== origin || before.points === points || plots[0].detached) return;
    const places = placesOf(points);
    this.#comeBack(new Set(places));
    const [{ port }, known] = [plots[0], new Set(placesOf(before.points))];
    const strays = places.filter(
      (at, i) => !known.has(at) && !port.holds(points.x1[i], points.x2[i]),
    );
    if (!strays.length || !port.width) return;
    const widened = [...this.#widened, { strays, from: structuredClone(desk.framing) }];
    this.fit();
    this.#widened = widened;
  }

  /** When the strays have gone, so does the room that was made for them. @param {Set<string>} places */
  #comeBack(places) {
    while (this.#widened.at(-1)?.strays.every((at) => !places.has(at)))
      Object.assign(this.stage.desk.framing, this.#widened.pop()?.from);
  }
}

const placesOf = (/** @type {Points} */ { x1, x2 }) => x1.map((x, i) => `${x} ${x2[i]}`);

/** @type {(values: number[]) => XY} */
function meanAndSpread(values) {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  const variance = values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length;
  return [mean, variance > (1e-12 * mean) ** 2 ? Math.sqrt(variance) : 1];
}
