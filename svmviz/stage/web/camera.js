/** Which part of the plane is in view. It holds still, unless the points belong somewhere else. */

export class Camera {
  /** The scene as the hand left it, or as the view last took it in. @type {Guess | null} */
  #inView = null;

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** @param {Scaler | null} [scaler] */
  fit(scaler = this.stage.shown.sample.scaler) {
    const { desk, points, view } = this.stage;
    desk.framing.fit(points, scaler, view.task.hasTarget);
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
    const fresh = String(shown.sample.points.features) === String(points.features);
    const scaler = fresh ? shown.sample.scaler : null;
    const key = JSON.stringify([origin, points.features, points.standardise, Boolean(scaler)]);
    if (key === desk.framed || (guessed && desk.framed)) return;
    if (desk.framed && !showing.current && shown.fit?.name && points.x1.length) return;
    this.fit(scaler);
    desk.framed = key;
    for (const plot of plots) plot.ghost = null;
  }

  /** A point that was typed, or that Undo brought back, may lie beyond the view. */
  #takeInStrays() {
    const [before, { points, origin }] = [this.#inView, this.stage.queue.scene];
    const { port, detached } = this.stage.plots[0];
    if (before?.origin !== origin || before.points === points || detached) return;
    const lost = [...points.x1.keys()].filter((i) => !port.holds(points.x1[i], points.x2[i]));
    if (!lost.length || !port.width) return;
    const known = new Set(before.points.x1.map((x1, i) => `${x1} ${before.points.x2[i]}`));
    if (lost.some((i) => !known.has(`${points.x1[i]} ${points.x2[i]}`))) this.fit();
  }
}
