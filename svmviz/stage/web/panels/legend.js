/** The legend under the plot. */

import { el } from "../core/dom.js";
import { TEST } from "../core/sample.js";
import { t } from "../core/text.js";
import { lineEntry, pointEntry } from "../paint/legend.js";
import { blankCanvas } from "../paint/markers.js";
import { heldOutName } from "../runs/account.js";
import { plainEntries } from "../runs/painting.js";

/**
 * @param {import("../stage.js").Stage} stage
 * @param {PictureOptions} [picture] if it is for a file
 * @returns {LegendEntry[]}
 */
export function legendEntries(
  { points, view: { task }, shown: { sample }, plots, reference, playback, turn, layout },
  picture,
) {
  const present = new Set(points.label);
  const labels = task.pens.filter(([label, , name]) => name && present.has(label));
  const first = labels[0]?.[0] ?? 0;
  const ofPoints = [
    ...labels.map(([label, , name]) =>
      pointEntry(layout.hides("notation") ? task.names[label] : name, label),
    ),
    ...(sample.role.includes(TEST)
      ? [pointEntry(heldOutName(points, points.split ?? []), first, true)]
      : []),
  ];
  if (picture?.pointsOnly) return ofPoints;
  const entries = [
    ...ofPoints,
    ...plots.slice(layout.hides("plane") ? -1 : 0).flatMap(({ run }) => {
      const frame = run?.frameAt(playback.shown);
      if (!run || !frame) return [];
      return layout.hides("notation")
        ? plainEntries(run, frame, !layout.hides("street"))
        : run.legend(frame, playback.stepping);
    }),
    ...(plots[0].ghost && !picture ? [lineEntry(t("before your edit"), "muted", 2.4)] : []),
    ...(turn.drawsAnswer ? [lineEntry(t("your answer"), "accent", 3.5)] : []),
    ...(reference ? [lineEntry("scikit-learn", "reference", 4, [0.1, 7])] : []),
  ];
  return entries.filter(
    ({ label }, k) =>
      k < labels.length || entries.findIndex((other) => other.label === label) === k,
  );
}

/** @type {(entry: LegendEntry, theme: Theme) => HTMLCanvasElement} */
export function swatch({ draw }, theme) {
  const ctx = blankCanvas(60, 60);
  ctx.setTransform(3, 0, 0, 3, 30, 30);
  draw(ctx, theme);
  return ctx.canvas;
}

export class Legend {
  element = el("ul", { class: "legend", "aria-label": t("Legend") });
  #shown = "";
  #playing = false;

  /** @param {import("../stage.js").Stage} stage */
  update(stage) {
    if (stage.playback.playing && this.#playing) return;
    this.#playing = stage.playback.playing;
    const [entries, { theme }] = [legendEntries(stage), stage];
    const key = JSON.stringify([entries, theme.ink, theme.names]);
    if (key === this.#shown) return;
    this.#shown = key;
    const items = entries.map((entry) => el("li", {}, swatch(entry, theme), entry.label));
    this.element.replaceChildren(...items);
  }
}
