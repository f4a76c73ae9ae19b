/** The stage: joins the queue, the runs, the panels and the input, and paints when any changes. */

import { Camera } from "./camera.js";
import { el } from "./core/dom.js";
import { Framing } from "./core/geometry.js";
import { Playback } from "./core/playback.js";
import { Editor, TOOL_RADIUS } from "./input/editor.js";
import { Focus } from "./input/focus.js";
import { Keyboard, keysDialog } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { letSwipesScroll } from "./input/sliders.js";
import { Layout } from "./layout.js";
import { Glide } from "./paint/glide.js";
import { followTheme, readTheme } from "./paint/theme.js";
import { Card } from "./panels/card.js";
import { Chip } from "./panels/chip.js";
import { Controls } from "./panels/controls.js";
import { Legend } from "./panels/legend.js";
import { Notices } from "./panels/notices.js";
import { Plot } from "./panels/plot.js";
import { Readout } from "./panels/readout.js";
import { resumeSharing } from "./panels/share.js";
import { Side } from "./panels/side.js";
import { Toolbar } from "./panels/toolbar.js";
import { Tooltip } from "./panels/tooltip.js";
import { Transport } from "./panels/transport.js";
import { Turn } from "./panels/turn.js";
import { valuesOf } from "./queue/scene.js";
import { describe, setHooks } from "./report.js";
import { Asking } from "./room/asking.js";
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
  glide = new Glide();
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
  #camera = new Camera(this);
  #outdatedSince = 0;
  #frameRequest = 0;
  #timer = 0;
  /** @type {WeakMap<Element, DOMRectReadOnly>} */ #sizes = new WeakMap();
  #resizing = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) this.#sizes.set(target, contentRect);
    this.#readStyle();
    this.readout.invalidate();
    this.#frame();
  });

  /** @param {HTMLElement} root @param {Queue} queue @param {unknown} [replaced] */
  constructor(root, queue, replaced) {
    const before = replaced instanceof Stage ? replaced : undefined;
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
    this.layout = new Layout(this);
    this.editor = new Editor(this);
    /** @type {Card} */ this.card = new Card(this, before?.card);
    this.controls = new Controls(this);
    this.toolbar = new Toolbar(this);
    this.transport = new Transport(this);
    this.turn = new Turn(this);
    this.readout = new Readout(this);
    this.notices = new Notices(this);
    this.chip = new Chip(this);
    /** @type {Asking} */ this.asking = new Asking(this);
    this.side = this.layout.isSlide ? new Side(this) : null;
    this.focus = new Focus(root);
    this.#assemble();
    letSwipesScroll(root);
    followTheme(root, () => {
      this.#readStyle();
      this.readout.invalidate();
      this.repaint();
    });
    if (queue.view.card) this.glide.begin(this.points, before?.glide);
    document.addEventListener("keydown", this.keyboard.handle);
    root.dataset.tools = queue.view.tools;
    document.fonts.ready.then(() => this.repaint());
    requestAnimationFrame(() => resumeSharing(this));
  }

  get view() {
    return this.queue.view;
  }

  /** The visitor's, unless the fit has placed its own. @returns {Points} */
  get points() {
    const { shown } = this.showing;
    if (!shown?.fit?.points) return this.view.fit.points ?? this.queue.scene.points;
    return (shown.runs[0] ?? shown).sample.points;
  }

  get shown() {
    return /** @type {import("./showing.js").Shown} */ (this.showing.shown);
  }

  /** Without a server, only a page that the follower can fit may be changed. */
  get editable() {
    return Boolean(this.view.session || this.view.follow);
  }

  /** The points that a slide adds, for as long as none has been added or erased. */
  get arrivals() {
    const rows = this.view.card?.arrivals ?? [];
    return rows.at(-1) === this.points.label.length - 1 ? rows : [];
  }

  /** The point whose row is ticked in a panel. */
  get marked() {
    const { marked, view } = this.queue;
    return marked?.version === view.scene.version ? marked.row : null;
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
    this.focus.close();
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
    this.asking.update();
    this.repaint();
  }

  /** @type {(change: Change, live?: boolean) => void} live: the gesture goes on */
  change(change, live = false) {
    const { following, follower, current } = this.showing;
    const answered = current || (following && follower.keepsUp);
    this.#wishes = [];
    this.queue.push(change, live && Boolean(this.view.follow) && answered);
    if (change.kind === "stroke") this.#camera.accept();
    if (!this.showing.current && !this.showing.following) this.queue.release();
  }

  /** @param {AskChange["what"]} what */
  ask(what) {
    this.queue.push({ kind: "ask", what });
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
    this.#camera.fit({ whole: true });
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
    plot.cursor = pixel && { at: pixel, cross: byKeyboard };
    plot.linked = [];
    const described = pixel && reach && !radius && !plot.run?.handheld;
    this.tooltip.target = described ? { plot, pixel, reach } : null;
    const overPoint = described && this.editor.tools.length && plot.pointsNear(pixel, reach).length;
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
    this.#frameRequest ||= requestAnimationFrame(() => this.#frame());
  }

  #assemble() {
    const { root, view, layout, side, toolbar, controls, notices, transport } = this;
    root.classList.add(side ? "slide" : "bench");
    root.classList.toggle("presenting", view.presenting);
    root.classList.toggle("lifted", layout.hides("plane"));
    const scene = el("div", { class: "scene" }, this.chip.element, this.plotArea);
    const playback = layout.has("transport") ? [transport.element] : [];
    const figure = [scene, ...playback, this.#legend.element];
    const ways = view.card && !view.authoring ? [this.card.ways] : [];
    if (side) root.append(toolbar.element, ...figure, side.element, ...ways);
    else root.append(controls.offer, toolbar.element, controls.element, ...figure);
    if (!side) root.append(this.readout.element);
    root.append(this.keys, this.#speech);
    (side?.body ?? controls.element).append(notices.element);
  }

  #load() {
    const { plots, shown, playback, queue } = this;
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
    const staysPut =
      clock?.recorded === false &&
      kind === this.root.dataset.kind &&
      clock.steps === playback.steps;
    Object.assign(this.root.dataset, { plots: wanted, kind });
    if (fit?.points) this.#camera.fit();
    if (staysPut) return;
    if (!fit) return playback.toRest();
    const steps = clock?.steps ?? 0;
    const bookmark = queue.bookmarks[this.view.board];
    const step = bookmark?.fit === fit.name ? bookmark.step : fit.step;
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

  #readStyle() {
    this.#styled = this.view;
    this.theme = readTheme(this.root, this.view.task);
    this.scale = Number(getComputedStyle(this.root).getPropertyValue("--scale")) || 1;
    this.root.classList.toggle("dark", this.theme.dark);
    this.theme.classes.forEach(
      (colour, label) => void this.root.style.setProperty(`--class-${label}`, colour),
    );
  }

  #frame() {
    if (this.#frameRequest < 0) return;
    cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = 0;
    this.#advance();
    this.#paint();
    this.#chooseWhereStopped();
    this.focus.mend();
    setHooks(this);
    const { moving } = this.playback;
    if (moving || this.glide.share < 1 || this.showing.solving) this.repaint();
    if (!moving || this.plots.length > 1) describe(this);
  }

  /** Brings the model, the clock and the view up to this moment. */
  #advance() {
    const { playback, showing, queue, view } = this;
    showing.work(view);
    if (this.#loaded !== this.shown) this.#load();
    if (showing.current) for (const wish of this.#wishes.splice(0)) wish();
    this.#camera.follow();
    playback.advance(performance.now());
    this.glide.advance(performance.now());
    const step = playback.stepping ? playback.step : null;
    if (showing.current) queue.bookmarks[view.board] = { fit: view.fit.name, step };
  }

  /** A run through a setting has chosen the value where it stopped. */
  #chooseWhereStopped() {
    const { playback, showing, plots } = this;
    const stopped = showing.current && playback.stepping && !playback.moving && !playback.scrubbing;
    const values = stopped && plots[0].run?.setsAt(playback.step);
    if (!values) return;
    if (playback.step === playback.rest) playback.toRest();
    else this.change({ kind: "set", values });
  }

  #paint() {
    const { playback, plots, showing, queue, view } = this;
    const { fit, sample, runs } = this.shown;
    const previewed = !fit && showing.following && showing.follower.keepsUp;
    const late = !showing.current && performance.now() - this.#outdatedSince > PATIENCE;
    this.dimmed = late && !previewed;
    this.root.classList.toggle("busy", this.dimmed && !queue.away && Boolean(view.session));
    const overlay = this.values.overlay ? this.afterword?.overlay : null;
    if (overlay !== this.reference?.spec)
      this.reference = overlay ? createRun(overlay, sample) : null;
    for (const run of runs) run.arrange(this);
    if (playback.stepping) for (const plot of plots) plot.ghost = null;
    this.turn.update();
    this.tooltip.update(playback.shown, this.scale);
    for (const plot of plots) plot.paint(plot.canvas, devicePixelRatio * this.scale);
    for (const panel of [this.readout, this.transport, this.toolbar, this.notices, this.chip])
      panel.update();
    this.#legend.update(this);
  }
}
