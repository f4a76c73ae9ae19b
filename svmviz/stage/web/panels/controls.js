/** The column of controls. Each reports to the same queue as the strokes do. */

import { clamp } from "../core/arrays.js";
import { button, el } from "../core/dom.js";
import { rounded, t } from "../core/text.js";
import { isShown } from "../queue/scene.js";
import { widgetFor } from "./widgets.js";

/** @typedef {import("../stage.js").Stage} Stage */

/** @type {(stage: Stage, action: Action) => HTMLElement} */
export function actionButton(stage, { label, change, help, describes, plays }) {
  if (!change) return el("h2", { class: "heading" }, label);
  const node = button(label, () => {
    stage.change(change);
    if (plays) stage.onTheRun(() => stage.playback.toggle());
  });
  if (help) node.title = help;
  if (describes) node.append(el("small", {}, describes));
  return node;
}

/** @type {(standings: Standings) => Node[]} */
function standingsOf({ headline, caveats, heading, rows }) {
  const lines = rows.map(([name, figure]) =>
    el("tr", {}, el("th", { scope: "row" }, name), el("td", {}, figure)),
  );
  return [
    el("b", {}, headline),
    ...caveats.map((caveat) => el("p", {}, caveat)),
    el("table", {}, el("caption", {}, heading), ...lines),
  ];
}

export class Controls {
  #lead = el("div", { class: "lead" });
  #model = el("div");
  #more = el("div");
  #note = el("p", { class: "aside" });
  #standings = el("div", { class: "standings", "data-testid": "svm-standings" });
  #example = el("div");
  #data = el("div");
  /** What a page offers before all else. */ offer = el("div", { class: "actions offer" });
  #actions = el("div", { class: "actions" });
  #rareActions = el("div", { class: "actions" });
  #hint = el("p", { class: "aside" }, t("These wait for Generate. Your points stay until then."));
  #folds = [
    el("details", { class: "more" }, el("summary", {}, t("More")), this.#more, this.#rareActions),
    el("details", {}, el("summary", {}, t("Size, noise, scaling, test set")), this.#data),
  ];
  /** @type {Map<string, {key: string, control: Control} & import("./widgets.js").Widget>} */
  #widgets = new Map();
  /** @type {View | null} */ #built = null;
  #acting = "";

  /** @param {Stage} stage */
  constructor(stage) {
    const { view } = stage;
    this.stage = stage;
    if (!view.session) this.#folds[1].children[0].textContent = t("Scaling, test set");
    const examples = view.tools !== "none" && view.session;
    const again = button(view.tools === "all" ? t("Generate") : t("New clouds"), () =>
      stage.change({ kind: "example" }),
    );
    again.title = t("Generate the example afresh. Undo brings your points back.");
    const upload = view.asks.includes("upload")
      ? [button(t("Your data…"), () => stage.ask("upload"))]
      : [];
    const sources = el("div", { class: "actions" }, ...(examples ? [again] : []), ...upload);
    const heading =
      view.tools === "all" && view.session ? [el("h2", { class: "heading" }, t("Data"))] : [];
    const data = [...heading, this.#example, sources, this.#folds[1], this.#actions];
    const noted = !view.card || view.card.more || view.tools === "none";
    const own = [this.#model, ...(noted ? [this.#note, this.#standings] : []), this.#folds[0]];
    // With no points to draw, a slide has room for all that its page offers.
    const whole = !view.card || (view.card.more && view.tools === "none");
    if (!whole && view.card?.more) this.#folds[0].append(sources, this.#hint);
    const rest = el("div", { class: "rest" }, ...own, ...(whole ? data : []));
    this.element = el(
      "section",
      { class: "controls", "aria-label": t("Controls") },
      this.#lead,
      rest,
    );
  }

  update() {
    const { view, values, points, showing } = this.stage;
    if (view !== this.#built) this.#build(view);
    for (const { control, element, show } of this.#widgets.values()) {
      element.hidden = !isShown(control, values);
      const { guessed } = this.stage.queue.scene;
      const own = control.name === "shape" && !points.recipe && !guessed;
      show(
        own ? "" : this.#valueOf(control),
        showing.current ? view.fit.faults[control.name] : undefined,
      );
    }
    for (const fold of this.#folds) fold.hidden = !fold.querySelector(".control:not([hidden])");
    this.#hint.hidden = Boolean(points.recipe) || !view.session;
    this.#note.textContent = view.fit.note;
    for (const part of [this.#note, this.#standings])
      part.classList.toggle("outdated", !showing.current);
  }

  /** A widget is kept for as long as its declaration is, so that a hand on it is not disturbed. @param {View} view */
  #build(view) {
    const { stage } = this;
    const usable = view.controls.filter(({ name, section, widget }) => {
      if (view.card && !view.card.more && !view.card.controls.includes(name)) return false;
      return widget !== "none" && (section !== "none" || name === "shape");
    });
    const stale = usable.filter(
      (control) => this.#widgets.get(control.name)?.key !== JSON.stringify(control),
    );
    const plain = view.card?.hides.includes("notation");
    for (const control of stale) {
      const widget = widgetFor(
        plain ? { ...control, label: control.plainLabel, help: "", scaled: false } : control,
        (...reported) => this.#report(control, ...reported),
        () => stage.queue.release(),
      );
      const old = this.#widgets.get(control.name);
      if (old) old.element.replaceWith(widget.element);
      else this.#homeOf(control).append(widget.element);
      this.#widgets.set(control.name, { ...widget, control, key: JSON.stringify(control) });
    }
    if (!this.#hint.parentNode) this.#data.prepend(this.#hint);
    // What shapes the model must be in view, so a fold that holds an unusual value starts open.
    const unusual = usable.filter(
      ({ name, default: usual }) => String(stage.values[name]) !== String(usual),
    );
    if (!view.card && view.scene.origin !== this.#built?.scene.origin) {
      this.#folds[0].open ||= unusual.some(
        (control) => control.section === "more" && isShown(control, stage.values),
      );
    }
    this.#standings.replaceChildren(...(view.fit.standings ? standingsOf(view.fit.standings) : []));
    const acting = JSON.stringify(view.actions);
    /** @type {[HTMLElement, Action["section"]][]} */
    const homes = [
      [this.offer, "first"],
      [this.#rareActions, "more"],
      [this.#actions, undefined],
    ];
    for (const [home, section] of acting === this.#acting ? [] : homes) {
      const own = view.actions.filter(
        (one) => one.section === section && view.card?.more !== false,
      );
      home.replaceChildren(...own.map((action) => actionButton(stage, action)));
    }
    [this.#built, this.#acting] = [view, acting];
  }

  /** @param {Control} control */
  #homeOf({ name, section }) {
    const { card } = this.stage.view;
    if (card) return card.controls.includes(name) ? this.#model : this.#more;
    if (section === "model") return this.#lead.childElementCount ? this.#model : this.#lead;
    return { more: this.#more, data: this.#data, recipe: this.#data, none: this.#example }[section];
  }

  /** How much of the target makes one of the model's units. */
  get #scale() {
    return this.stage.showing.shown?.sample.scaler?.scale[1];
  }

  /** @param {Control} control */
  #valueOf({ name, inTargetUnits }) {
    const { values } = this.stage;
    if (!inTargetUnits) return values[name];
    const [exact] = /** @type {number[]} */ (values[inTargetUnits.exact]);
    const scaled = Number(values[name]) * (this.#scale ?? 1);
    return exact ?? (this.#scale ? rounded(scaled) : scaled);
  }

  /** A value that follows the scaling keeps its size in the target's units. */
  stopScaling(name = "standardise") {
    const own = this.stage.view.controls.flatMap((control) =>
      control.inTargetUnits ? [[control.inTargetUnits.exact, [this.#valueOf(control)]]] : [],
    );
    this.stage.change({ kind: "set", values: { ...Object.fromEntries(own), [name]: "off" } });
  }

  /** @type {(control: Control, value: Value, gesture?: string, live?: boolean) => void} */
  #report({ name, implies, inTargetUnits }, value, gesture, live) {
    /** @type {Values} */ const values = { ...implies?.[String(value)], [name]: value };
    if (inTargetUnits) {
      // The next points get about the same share of their own spread.
      const { exact, unit, ends } = inTargetUnits;
      values[name] = clamp(Number(value) / (this.#scale ?? unit), ...ends);
      values[exact] = [Number(value)];
    }
    if (name === "shape") this.stage.change({ kind: "example", recipe: values });
    else if (values.standardise === "off") this.stopScaling();
    else this.stage.change({ kind: "set", values, gesture }, live);
  }
}
