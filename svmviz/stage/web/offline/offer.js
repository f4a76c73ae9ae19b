/** Cuts a view down to what works with no server, and says on a slide what has been left out. */

import { t } from "../core/text.js";
import { follows } from "../follower/follower.js";
import { isShown, valuesOf } from "../queue/scene.js";

const TOOLS = ["draw", "spray", "move", "erase", "flip"];

/**
 * @param {View} view
 * @param {string[]} ready the settings for whose every value there is a view
 * @returns {View}
 */
export function offered(view, ready) {
  const { card, follow } = view;
  const absent = view.controls.filter((one) => !ready.includes(one.name) && !works(one, view));
  /** @type {Control[]} */
  const controls = view.controls.map((one) =>
    absent.includes(one) ? { ...one, widget: "none", section: "none" } : one,
  );
  const fit = { ...view.fit, notice: noticeOf(view) };
  if (!card) return { ...view, controls, fit };
  const note = apology(view, card, absent);
  const part = card.task.length ? "task" : "question";
  const emphasised = { tag: "em", attributes: {}, children: [note] };
  const words = [...card[part], { tag: "p", attributes: {}, children: [emphasised] }];
  const cut = {
    controls: card.controls.filter((name) => absent.every((one) => one.name !== name)),
    shows: card.shows.filter((name) => follow || !TOOLS.includes(name)),
  };
  return { ...view, controls, fit, card: { ...card, ...cut, ...(note && { [part]: words }) } };
}

/** @type {(control: Control, view: View) => boolean} */
function works({ name, refits, section }, { follow, tools }) {
  if (!refits) return tools !== "none" && name !== "overlay" && ["model", "more"].includes(section);
  // With a typed kernel, the follower knows no other.
  return Boolean(follow && follows(follow, name) && !(follow.own && name === "kernel"));
}

/** Python's hints count on the app's tools. @type {(view: View) => Fit["notice"]} */
function noticeOf({ fit, follow, tools, card }) {
  if (tools === "none") return null;
  const draws = follow && tools === "all" && (!card || card.shows.includes("draw"));
  const say = (/** @type {string} */ text) => ({ text, actions: [] });
  if (fit.status === "no_points")
    return say(
      draws ? t("There are no points. Click on the plot to add some.") : t("There are no points."),
    );
  return fit.status === "one_class" && !draws
    ? say(t("All the points are of one kind."))
    : fit.notice;
}

/** @type {(view: View, card: NonNullable<View["card"]>, absent: Control[]) => string} */
function apology(view, card, absent) {
  if (view.tools === "none") return t("This slide's results need the app.");
  if (view.fit.status === "turn")
    return t("Taking steps by hand needs the app. Work on paper, then press Reveal.");
  const values = valuesOf(view.controls, { ...view.scene, past: [], future: [] });
  const notes = absent
    .filter((one) => card.controls.includes(one.name) && one.label && isShown(one, values))
    .map(({ label }) => t("Changing “{name}” needs the app.", { name: label }));
  if (!view.follow && card.shows.some((name) => TOOLS.includes(name)))
    notes.push(t("Changing the points needs the app."));
  return notes.join(" ");
}
