/** A native input for each kind of setting, drawn from its declaration. */

import { clamp } from "../core/arrays.js";
import { button, el } from "../core/dom.js";
import { num, t } from "../core/text.js";
import { newName } from "../queue/shelf.js";

/** @typedef {(value: Value, gesture?: string, live?: boolean) => void} Report */
/** @typedef {{element: HTMLElement, show: (value: Value, fault?: string) => void}} Widget */

/** @type {(control: Control, report: Report, release: () => void) => Widget} */
export function widgetFor(control, report, release) {
  const makers = { toggle, choice, slider, number: slider, text, none: text };
  const widget = makers[control.widget](control, report, release);
  widget.element.classList.add("control");
  if (control.help) addHint(widget.element, control);
  return widget;
}

/** A finger cannot hover, so a press on the "?" writes the hint out. @type {(element: HTMLElement, control: Control) => void} */
function addHint(element, { label, help }) {
  const words = el("small", { class: "help", hidden: "" }, help);
  const toggle = () => {
    words.hidden = !words.hidden;
    hint.ariaExpanded = String(!words.hidden);
  };
  const hint = button(t("Explain {name}", { name: label }), toggle, el("small", {}, "?"));
  Object.assign(hint, { className: "hint", title: help, ariaExpanded: "false" });
  // A label would otherwise belong to its first control, which may now be the "?".
  if (element instanceof HTMLLabelElement && element.control)
    element.htmlFor = element.control.id = newName();
  element.title = help;
  element.querySelector(".name")?.firstChild?.after(hint);
  element.append(words);
}

/** @param {Control} control */
function caption({ label, scaled }) {
  const units = scaled ? [el("small", { class: "units" }, t("standardised"))] : [];
  return el("span", { class: "name" }, label, ...units);
}

/** @param {Control} control */
const named = ({ label, help }) => ({ "aria-label": label, "aria-description": help });

/** @type {typeof widgetFor} */
function toggle(control, report) {
  const input = el("input", { type: "checkbox", role: "switch", ...named(control) });
  input.onchange = () => report(input.checked);
  const element = el("label", { class: "toggle" }, input, caption(control));
  return {
    element,
    show: (value) => {
      input.checked = Boolean(value);
    },
  };
}

/** @type {typeof widgetFor} */
function choice(control, report) {
  const { options = [], name } = control;
  if (
    options.length > 3 ||
    options.map(([, label]) => label).join("").length > 24 ||
    name === "shape"
  ) {
    const select = el(
      "select",
      named(control),
      ...options.map(([, label]) => el("option", {}, label)),
    );
    const blank = el("option", { hidden: "", disabled: "" }, t("Your own points"));
    if (name === "shape") select.append(blank);
    select.onchange = () => report(options[select.selectedIndex][0]);
    return {
      element: el("label", {}, caption(control), select),
      show(value) {
        const position = options.findIndex(([option]) => option === value);
        const wanted = position < 0 ? options.length : position;
        if (select.selectedIndex !== wanted) select.selectedIndex = wanted;
      },
    };
  }
  const group = `${name}-${Math.random()}`; // a notebook may show several stages
  const radios = options.map(([option]) =>
    Object.assign(el("input", { type: "radio", name: group }), { onchange: () => report(option) }),
  );
  const faces = radios.map((radio, k) => el("label", {}, radio, options[k][1]));
  const row = el("div", { class: "segments", role: "radiogroup", ...named(control) }, ...faces);
  return {
    element: el("div", {}, caption(control), row),
    show: (value) =>
      radios.forEach((radio, k) => {
        radio.checked = options[k][0] === value;
      }),
  };
}

/**
 * A position counts stops. On a log scale the hand moves freely between them, and keys from one to the next.
 * @type {typeof widgetFor}
 */
function slider(control, report, release) {
  const { stops = [], logarithmic, whole, label, inTargetUnits, limits } = control;
  const last = stops.length - 1;
  const step = logarithmic ? "any" : 1;
  const range = el("input", { type: "range", min: 0, max: last, step, ...named(control) });
  const box = el("input", {
    type: "number",
    step: "any",
    "data-typing": "false",
    "aria-label": t("{name}, exactly", { name: label }),
  });
  const fault = el("small", { class: "fault", role: "alert" });
  let [value, moving] = [stops[0], false];
  // As much as fits the box. Only typing reports a value, so the stored one keeps all its digits.
  const written = () => num(value, num(value, 4).length > 8 ? 3 : 4).replaceAll("−", "-");
  let gesture = "";
  // The slider suits the target's spread, and a typed value may be any that a target can.
  const [low, high] = inTargetUnits
    ? [Math.min(1e-9, stops[0]), 1e15]
    : (limits ?? [stops[0], stops[last]]);
  /** @type {(position: number) => number} */
  const valueAt = (position) => {
    const k = Math.min(Math.floor(position), last - 1);
    const between = stops[k] * (stops[k + 1] / stops[k]) ** (position - k);
    return logarithmic ? Number(between.toPrecision(2)) : stops[position];
  };
  const position = () => {
    const k = clamp(
      stops.findLastIndex((stop) => stop <= value),
      0,
      last - 1,
    );
    const warp = logarithmic ? Math.log : Number;
    return k + (warp(value) - warp(stops[k])) / (warp(stops[k + 1]) - warp(stops[k]));
  };

  range.oninput = () => {
    const wanted = valueAt(range.valueAsNumber);
    if (wanted === value) return;
    if (!moving) gesture = newName();
    moving = true;
    report(wanted, gesture, true);
  };
  range.onchange =
    range.onpointerup =
    range.onblur =
      () => {
        moving = false;
        release();
      };
  range.onkeydown = (event) => {
    const [up, down] = [stops.find((stop) => stop > value), stops.findLast((stop) => stop < value)];
    /** @type {Record<string, number | undefined>} */
    const targets = {
      ArrowRight: up,
      ArrowUp: up,
      ArrowLeft: down,
      ArrowDown: down,
      Home: stops[0],
      End: stops[last],
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    event.stopPropagation();
    const wanted = targets[event.key] ?? value;
    if (!event.repeat) gesture = newName();
    if (wanted !== value) report(wanted, gesture);
  };
  box.oninput = () => {
    box.dataset.typing = String(box.value !== written());
  };
  box.onchange = () => {
    const typed = box.valueAsNumber;
    const allowed = low <= typed && typed <= high && (!whole || Number.isInteger(typed));
    const ends = { name: label, low: num(low), high: num(high) };
    const message = whole
      ? t("{name} takes a whole number from {low} to {high}.", ends)
      : t("{name} takes a number from {low} to {high}.", ends);
    fault.textContent = allowed ? "" : message;
    box.dataset.typing = "false";
    if (allowed) report(typed);
    else box.value = written();
  };
  const inputs = control.widget === "slider" ? [range] : [];
  return {
    element: el("div", { class: "slider" }, caption(control), box, ...inputs, fault),
    show(shown) {
      if (shown !== value) fault.textContent = "";
      value = Number(shown);
      const text = written();
      if (box.dataset.typing === "false" && box.value !== text) box.value = text;
      if (!moving) range.valueAsNumber = position();
      range.ariaValueText = text;
    },
  };
}

/** @type {typeof widgetFor} */
function text(control, report, release) {
  const plain = { spellcheck: "false", autocapitalize: "off", autocomplete: "off" };
  const input = el("input", { type: "text", ...plain, ...named(control) });
  const fault = el("small", { class: "fault", role: "alert" });
  let [fits, gesture] = [true, newName()];
  input.oninput = () => {
    const { longest = 0 } = control;
    fits = input.value.length <= longest;
    if (fits) report(input.value, gesture, true);
    else fault.textContent = t("The limit is {count} characters.", { count: longest });
  };
  input.onchange = () => {
    gesture = newName();
    release();
  };
  return {
    element: el("label", {}, caption(control), input, fault),
    show(value, mistake = "") {
      if (!fits) return;
      if (input.value !== value) input.value = String(value);
      if (fault.textContent !== mistake) fault.textContent = mistake;
      input.ariaInvalid = String(Boolean(mistake));
    },
  };
}
