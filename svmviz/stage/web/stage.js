/** The stage: joins the queue, the runs, the panels and the input, and paints when any changes. */

import { el } from "./core/dom.js";
import { Framing } from "./core/geometry.js";
import { Playback } from "./core/playback.js";
import { HIDDEN } from "./core/sample.js";
import { count, t } from "./core/text.js";
import { Editor, TOOL_RADIUS } from "./input/editor.js";
import { Keyboard, keysDialog } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { readTheme } from "./paint/theme.js";
import { Card } from "./panels/card.js";
import { Chip } from "./panels/chip.js";
import { Controls } from "./panels/controls.js";
import { Legend } from "./panels/legend.js";
import { Notices } from "./panels/notices.js";
import { Plot } from "./panels/plot.js";
import { Readout } from "./panels/readout.js";
import { Toolbar } from "./panels/toolbar.js";
import { Tooltip } from "./panels/tooltip.js";
import { Transport } from "./panels/transport.js";
import { Turn } from "./panels/turn.js";
import { valuesOf } from "./queue/scene.js";
import { createRun } from "./runs/kinds.js";
import { Showing } from "./showing.js";

const PATIENCE = 450; // milliseconds before an outdated model is dimmed

/** @typedef {import("./queue/queue.js").Queue} Queue */
/** What follows the visitor from page to page, for each board. @type {WeakMap<Queue, Map<string, Desk>>} */
const desks = new WeakMap();

export class Stage {
  showing = new Showing();
  playback = new Playback(() => this.repaint());
  tooltip = new Tooltip();
  keyboard = new Keyboard(this);
  keys = keysDialog();
  /** @type {Plot[]} */ plots = [];
  /** scikit-learn's model. @type {import("./runs/run.js").Run | null} */ reference = null;
  plotArea = el("div", { class: "plots" });
  /** How much larger than usual everything is drawn. */ scale = 1;
  /** @type {Values} */ values = {};
  /** Settings that are only being pointed at. @type {Values} */ #peeked = {};
  #legend = new Legend();
  #speech = el("p", { class: "speech", "aria-live": "polite", "data-testid": "svm-speech" });
  /** @type {import("./showing.js").Shown | null} */ #loaded = null;
  /** @type {View | null} */ #styled = null;
  /** What was pressed for a run that had not come yet. @type {(() => void)[]} */ #wishes = [];
  /** The scene as the hand left it, or as the view last took it in. @type {Scene | null} */
  #inView = null;
  #outdatedSince = 0;
  #frameRequest = 0;
  #timer = 0;
  /** @type {WeakMap<Element, DOMRectReadOnly>} */ #sizes = new WeakMap();
  #resizing = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) this.#sizes.set(target, contentRect);
    this.#readStyle();
    this.readout.invalidate();
    this.#paint();
  });

  /** @param {HTMLElement} root @param {Queue} queue */
  constructor(root, queue) {
    const { board, task } = queue.view;
    this.root = root;
    this.queue = queue;
    const own = desks.get(queue) ?? new Map();
    const fresh = {
      framing: new Framing(),
      framed: "",
      tool: "draw",
      label: task.pens[0][0],
      query: 0,
    };
    desks.set(queue, own.set(board, own.get(board) ?? fresh));
    /** @type {Desk} */ this.desk = own.get(board);
    this.theme = readTheme(root, task);
    this.editor = new Editor(this);
    this.card = new Card(this);
    this.controls = new Controls(this);
    this.toolbar = new Toolbar(this);
    this.transport = new Transport(this);
    this.turn = new Turn(this);
    this.readout = new Readout(this);
    this.notices = new Notices(this);
    this.chip = new Chip(this);
    root.append(this.card.element, this.toolbar.element, this.controls.element);
    if (queue.view.tools !== "none") {
      const scene = el(
        "div",
        { class: "scene" },
        this.chip.element,
        this.plotArea,
        this.notices.element,
      );
      root.append(scene, this.transport.element, this.#legend.element, this.readout.element);
      root.append(this.keys, this.#speech);
      document.addEventListener("keydown", this.keyboard.handle);
    } else this.controls.element.append(this.notices.element);
    root.dataset.tools = queue.view.tools;
    document.fonts.ready.then(() => this.repaint());
  }

  get view() {
    return this.queue.view;
  }

  get points() {
    return this.queue.scene.points;
  }

  get shown() {
    return /** @type {import("./showing.js").Shown} */ (this.showing.shown);
  }

  /** Without a server, only a page that the follower can fit may be changed. */
  get editable() {
    return Boolean(this.view.session || this.view.follow);
  }

  /** What follows a fit, if it is about the one on show. */
  get afterword() {
    const { afterword } = this.queue;
    return this.showing.current && afterword?.fit === this.view.fit.name ? afterword : null;
  }

  close() {
    document.removeEventListener("keydown", this.keyboard.handle);
    cancelAnimationFrame(this.#frameRequest);
    clearTimeout(this.#timer);
    this.#frameRequest = -1;
    this.#resizing.disconnect();
  }

  /** The queue has news. */
  update() {
    const { view, showing, queue } = this;
    if (view !== this.#styled) this.#readStyle();
    this.values = valuesOf(view.controls, queue.scene);
    showing.choose(view, queue.scene, { ...this.values, ...this.#peeked });
    this.#outdatedSince = showing.current ? 0 : this.#outdatedSince || performance.now();
    clearTimeout(this.#timer);
    if (!showing.current) this.#timer = setTimeout(() => this.repaint(), PATIENCE + 20);
    this.root.dataset.settled = "false";
    this.controls.update();
    this.card.update();
    if (!this.plots.length) this.#load();
    this.repaint();
  }

  /** @type {(change: Change, live?: boolean) => void} live: the gesture goes on */
  change(change, live = false) {
    const { following, follower, current } = this.showing;
    const answered = current || (following && follower.keepsUp);
    this.#wishes = [];
    this.queue.push(change, live && Boolean(this.view.follow) && answered);
    if (change.kind === "stroke") this.#inView = this.queue.scene;
    if (!this.showing.current && !this.showing.following) this.queue.release();
  }

  /** @type {(what: string) => void} */
  ask(what) {
    const { step, stepping } = this.playback;
    const recorded = stepping && this.showing.current && !this.plots[0]?.run?.setsAt(step);
    this.queue.push({ kind: "ask", what, step: recorded ? step : null });
  }

  /** Shows the model for other settings, without choosing them. @param {Values} values */
  peek(values) {
    this.#peeked = values;
    this.update();
  }

  /** Steps belong to Python's run, so a press that comes before the run does waits for it. @param {() => void} action */
  onTheRun(action) {
    if (this.showing.current || this.shown.runs.some((run) => !run.recorded)) action();
    else this.#wishes.push(action);
  }

  fitView() {
    this.desk.framing.fit(this.points, this.shown.sample.scaler, this.view.task.hasTarget);
    this.repaint();
  }

  /** @type {(factor: number, anchor?: XY) => void} */
  zoom(factor, anchor) {
    this.desk.framing.zoom(factor, anchor);
    this.repaint();
  }

  /**
   * @param {Plot} plot
   * @param {XY | null} pixel where the pointer is, or null when it has left
   * @param {number} reach how near a point must be to be described; 0 for no tooltip
   * @param {boolean} [byKeyboard]
   */
  point(plot, pixel, reach, byKeyboard = false) {
    const radius = plot.detached ? 0 : TOOL_RADIUS[this.editor.tool];
    plot.cursor = pixel && { at: pixel, radius, cross: byKeyboard };
    plot.linked = [];
    const described = pixel && reach && !radius && !plot.run?.handheld;
    this.tooltip.target = described ? { plot, pixel, reach } : null;
    const overPoint = described && this.editable && plot.pointsNear(pixel, reach).length;
    plot.canvas.style.cursor = overPoint && this.editor.tool !== "flip" ? "grab" : "";
    this.repaint();
  }

  /** @param {string} text for screen readers */
  announce(text) {
    if (this.#speech.textContent !== text) this.#speech.textContent = text;
  }

  /** @param {Element} frame */
  sizeOf(frame) {
    const { width, height } = this.#sizes.get(frame) ?? frame.getBoundingClientRect();
    return { width: width / this.scale, height: height / this.scale };
  }

  repaint() {
    this.#frameRequest ||= requestAnimationFrame(() => this.#paint());
  }

  #load() {
    const { plots, shown, playback, desk } = this;
    const { fit, runs } = shown;
    this.#loaded = shown;
    const wanted = runs.length || plots.length || 1;
    while (plots.length < wanted) plots.push(this.#newPlot());
    for (const plot of plots.splice(wanted)) plot.element.remove();
    plots.forEach((plot, k) => void plot.show(runs[k] ?? null));
    const clock = runs.reduce(
      (longest, run) => (run.steps > longest.steps ? run : longest),
      runs[0],
    );
    const kind = runs.at(-1)?.spec.kind ?? this.root.dataset.kind ?? "";
    const staysPut = clock?.recorded === false && kind === this.root.dataset.kind;
    Object.assign(this.root.dataset, { plots: wanted, kind });
    if (staysPut) return;
    if (!fit) return playback.toRest();
    const steps = clock?.steps ?? 0;
    const step = desk.bookmark?.fit === fit.name ? desk.bookmark.step : fit.step;
    playback.load(steps, clock?.spec.rest ?? steps, step);
  }

  #newPlot() {
    const plot = new Plot(this);
    plot.canvas.onblur = () => this.keyboard.leave(plot);
    listenToPointer(plot);
    this.plotArea.append(plot.element);
    this.#resizing.observe(plot.frame);
    return plot;
  }

  /** The view holds still, unless the points now belong somewhere else. */
  #frame() {
    const { desk, points, shown } = this;
    const { origin, guessed } = this.queue.scene;
    const fresh = String(shown.sample.points.features) === String(points.features);
    const scaled = fresh && shown.sample.scaler !== null;
    const key = JSON.stringify([origin, points.features, points.standardise, scaled]);
    if (key === desk.framed || (guessed && desk.framed)) return;
    if (desk.framed && !this.showing.current && shown.fit?.name && points.x1.length) return;
    desk.framing.fit(points, scaled ? shown.sample.scaler : null, this.view.task.hasTarget);
    desk.framed = key;
    for (const plot of this.plots) plot.ghost = null;
  }

  /** A point that was typed, or that Undo brought back, may lie beyond the view. */
  #takeIn() {
    const [before, { points, origin }, plot] = [this.#inView, this.queue.scene, this.plots[0]];
    this.#inView = this.queue.scene;
    if (before?.origin !== origin || before.points === points || plot.detached) return;
    const { port } = plot;
    const lost = [...points.x1.keys()].filter((i) => !port.holds(points.x1[i], points.x2[i]));
    if (!lost.length || !port.width) return;
    const known = new Set(before.points.x1.map((x1, i) => `${x1} ${before.points.x2[i]}`));
    if (lost.some((i) => !known.has(`${points.x1[i]} ${points.x2[i]}`)))
      this.desk.framing.fit(points, this.shown.sample.scaler, this.view.task.hasTarget);
  }

  #readStyle() {
    this.#styled = this.view;
    this.root.classList.toggle("presenting", this.view.presenting);
    this.theme = readTheme(this.root, this.view.task);
    this.scale = Number(getComputedStyle(this.root).getPropertyValue("--scale")) || 1;
    this.root.classList.toggle("dark", this.theme.dark);
    this.theme.classes.forEach(
      (colour, label) => void this.root.style.setProperty(`--class-${label}`, colour),
    );
  }

  #paint() {
    const { playback, plots, showing, queue, view } = this;
    if (this.#frameRequest < 0) return;
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = 0;
    showing.work(view);
    if (this.#loaded !== this.shown) this.#load();
    if (showing.current) for (const wish of this.#wishes.splice(0)) wish();
    this.#frame();
    this.#takeIn();
    const { fit, sample, settings, runs } = this.shown;
    const now = performance.now();
    const previewed = !fit && showing.following && showing.follower.keepsUp;
    const late = !showing.current && now - this.#outdatedSince > PATIENCE;
    this.dimmed = late && !previewed;
    this.root.classList.toggle("busy", this.dimmed && !queue.away && Boolean(view.session));
    const overlay = this.values.overlay ? this.afterword?.overlay : null;
    if (overlay !== this.reference?.spec)
      this.reference = overlay ? createRun(overlay, sample) : null;

    playback.advance(now);
    for (const run of runs) run.arrange(this);
    if (playback.stepping) for (const plot of plots) plot.ghost = null;
    this.turn.update();
    this.tooltip.update(playback.shown, this.scale);
    if (view.tools !== "none")
      for (const plot of plots) plot.paint(plot.canvas, devicePixelRatio * this.scale);
    for (const panel of [this.readout, this.transport, this.toolbar, this.notices, this.chip])
      panel.update();
    this.#legend.update(this);
    if (fit) this.desk.bookmark = { fit: fit.name, step: playback.stepping ? playback.step : null };

    const { run } = plots[0];
    const frame = run?.frameAt(playback.shown);
    const recorded = Number(runs.every((one) => one.recorded));
    Object.assign(this.root.dataset, {
      tool: this.editor.tool,
      points: this.points.label.length - (showing.current ? sample.count(HIDDEN) : 0),
      fitted: run ? sample.trainCount : 0,
      step: recorded * playback.step,
      steps: recorded * playback.steps,
      status: fit?.status ?? "waiting",
      settings: JSON.stringify(settings),
      fit: fit ? "final" : "preview",
      margin: run && frame ? run.margin(frame) : Number.NaN,
      verdict:
        this.turn.drawsAnswer || (showing.current && !view.fit.judged)
          ? "none"
          : (this.afterword?.verdict?.outcome ?? "pending"),
    });
    // A run through a setting has chosen the value where it stopped.
    const chosen =
      showing.current && !playback.moving && !playback.scrubbing && run?.setsAt(playback.step);
    if (chosen && playback.step !== playback.rest) this.change({ kind: "set", values: chosen });
    const solving = showing.following && showing.follower.busy;
    this.root.dataset.settled = String(!queue.behind && !playback.moving && !solving);
    if (playback.moving || solving) this.repaint();
    if (!playback.moving || plots.length > 1) this.#describe();
  }

  /** The state in words: a caption for each plot, and a summary for screen readers. */
  #describe() {
    const { playback } = this;
    const summaries = this.plots.map(({ run, recording, canvas, caption }) => {
      const { title = "", steps = 0 } = recording?.spec ?? {};
      const headline = run?.spec.headline ?? "";
      const place = { step: count(Math.min(playback.step, steps)), steps: count(steps) };
      const progress = steps && playback.stepping ? t("Step {step} of {steps}", place) : "";
      const said = recording?.isUnderway(playback.step) ? progress : headline;
      if (caption.textContent !== title + said)
        caption.replaceChildren(el("b", {}, title), el("span", {}, said));
      if (!this.shown.fit) return "";
      const figures = run?.figures(run.frameAt(playback.shown)).map((figure) => figure.join(": "));
      const parts = [
        title,
        t("Points: {n}", { n: count(this.points.label.length) }),
        headline,
        progress,
      ];
      const summary = [...parts, ...(figures ?? [])].filter(Boolean).join(". ");
      canvas.ariaLabel = `${summary}. ${t("Press ? for the keys.")}`;
      return summary;
    });
    const pointedAt =
      this.plots.some(({ cursor }) => cursor?.cross) && this.tooltip.lines.join(". ");
    if (!playback.moving && (pointedAt || summaries[0])) this.announce(pointedAt || summaries[0]);
  }
}
