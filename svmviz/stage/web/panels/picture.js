/** The dialog that makes a figure: its options, a preview, and the two formats. */

import { button, el } from "../core/dom.js";
import { t } from "../core/text.js";
import { mainPlot, pictureCanvas, savePicture } from "../paint/picture.js";
import { modal } from "./share.js";

/** What was chosen last at each board, for a series of figures. @type {WeakMap<Desk, PictureOptions & {own: string}>} */
const chosen = new WeakMap();

/** @param {import("../stage.js").Stage} stage */
export function offerPicture(stage) {
  const { playback, desk, theme } = stage;
  if (playback.playing) playback.toggle();
  const [{ plot, names: own }, before] = [mainPlot(stage), chosen.get(desk)];
  const names = (before?.own === String(own) && before.names) || ["", ""];
  const options = { ...before, names, own: String(own) };
  chosen.set(desk, options);

  const preview = el("div", { role: "img", "aria-label": t("Preview") });
  const show = () => {
    const canvas = pictureCanvas(stage, options, 2 * preview.clientWidth);
    canvas.style.cssText = "max-width: 100%; max-height: 45dvh; margin: auto";
    preview.replaceChildren(canvas);
    fields[1].hidden = Boolean(options.pointsOnly && plot.port.onALine); // it has one axis
  };
  /** @type {(label: string, name: Exclude<keyof PictureOptions, "names">) => HTMLElement} */
  const toggle = (label, name) => {
    const input = el("input", { type: "checkbox", role: "switch" });
    input.checked = Boolean(options[name]);
    input.onchange = () => {
      options[name] = input.checked;
      show();
    };
    return el("label", { class: "control toggle" }, input, label);
  };
  let pause = 0;
  const fields = [t("Horizontal axis"), t("Vertical axis")].map((label, axis) => {
    const words = { value: names[axis], placeholder: own[axis], maxlength: 80 };
    const input = el("input", { type: "text", ...words });
    input.oninput = () => {
      names[axis] = input.value;
      clearTimeout(pause);
      pause = setTimeout(show, 200); // thousands of points are too slow for each key
    };
    return el("label", { class: "control" }, label, input);
  });
  const controls = el(
    "div",
    {},
    toggle(t("No shading"), "unshaded"),
    toggle(t("Black and white"), "grey"),
    ...(theme.dark ? [toggle(t("White background"), "white")] : []),
    // In the margin view, a point's place is the answer.
    ...(stage.view.tools === "none" ? [] : [toggle(t("Points only, for an exam"), "pointsOnly")]),
    ...fields,
    button(t("Download SVG"), () => savePicture(stage, "svg", options)),
    button(t("Download PNG"), () => savePicture(stage, "png", options)),
  );
  const [title, close] = [t("Picture"), button(t("Close"), () => dialog.close())];
  const dialog = modal(
    stage.root,
    { class: "sharing", "aria-label": title },
    el("header", {}, el("h2", {}, title), close),
    el("div", { class: "handout" }, preview, controls),
  );
  show();
}
