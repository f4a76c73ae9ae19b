/** The usual picture of a state: its shading, slack, lines and marks, and the legend that names them. */

import { HIDDEN, TRAIN } from "../core/sample.js";
import { t } from "../core/text.js";
import { paintLines, paintShade } from "../paint/boundary.js";
import { crowdOf, opacities } from "../paint/crowding.js";
import { lineEntry, markEntry } from "../paint/legend.js";
import { BOUNDED, drawMark, FREE, stamp, WRONG } from "../paint/markers.js";
import { fittedAmong } from "../paint/points.js";
import { DASHED, segment, stroke } from "../paint/strokes.js";
import { graphEntry, paintGraph } from "./graph.js";
import { isFlat } from "./measures.js";

/** Of the negative class and the positive one. @type {(run: Run, theme: Theme) => string[]} */
export const coloursOf = ({ classes }, theme) =>
  classes.map((label) => theme.classes[label] ?? theme.muted);

/**
 * `tint` takes f to a shade between −1 and 1, if the usual one will not do.
 * @type {(run: Run, brush: Brush, frame: Frame, tint?: (f: number) => number) => () => void}
 */
export function paintModel(run, brush, frame, tint) {
  if (isFlat(run, frame)) return () => {};
  const field = run.fieldAt(brush.port, frame);
  const colours = coloursOf(run, brush.theme);
  const typical = run.level || run.sample.average(TRAIN, (i) => Math.abs(frame.f[i])) || 1;
  paintShade(brush, field, colours, tint ?? ((f) => f / (Math.abs(f) + 1.2 * typical)));
  if (showsSlack(run, frame) && !brush.hides("notation")) paintSlack(run, brush, frame);
  const crowd = crowdOf(run.sample.length);
  const labels = paintLines(brush, field, {
    level: run.level,
    colours,
    names: run.lineNames,
    crowd,
  });
  if (run.sample.onALine) paintGraph(run, brush, frame, colours);
  return labels;
}

/** Plots with titles stand side by side, and are too small for it. @type {(run: Run, frame: Frame) => boolean} */
const showsSlack = ({ level, sample, spec }, { model }) =>
  Boolean(level && model.w && sample.length <= 2000 && !spec.title && !spec.asking) &&
  !sample.onALine;

/** @type {(run: Run, brush: Brush, frame: Frame) => void} */
function paintSlack(run, { ctx, at, theme }, { model: { w }, f }) {
  if (!w) return;
  const path = new Path2D();
  run.sign.forEach((y, i) => {
    if (y * f[i] >= 0.999 || !run.trains(i)) return;
    const [[x1, x2], back] = [run.sample.at(i), (y - f[i]) / (w[0] ** 2 + w[1] ** 2)];
    segment(at(x1, x2), at(x1 + back * w[0], x2 + back * w[1]), path);
  });
  stroke(ctx, path, theme.muted, 1, { opacity: 0.6 });
}

/** The rings and crosses. @type {(brush: Brush, points: Points, run: Run, frame: Frame) => void} */
export function paintMarks({ ctx, port, theme, size, hides }, points, run, frame) {
  /** @type {Record<number, XY[]>} */
  const places = { [BOUNDED]: [], [FREE]: [], [WRONG]: [] };
  const fitted = fittedAmong(points, run.sample);
  const [ringed, plain] = [!hides("rings"), hides("notation")];
  const started = !isFlat(run, frame) || run.steps === 0;
  for (let i = 0; i < points.label.length; i++) {
    if (!fitted(i) || run.sample.role[i] === HIDDEN) continue;
    const [ring, wrong] = [run.ring(i, frame), started && run.isWrong(i, frame)];
    if (ring && ringed) places[plain ? FREE : ring].push(port.toScreen(points.x1[i], points.x2[i]));
    if (wrong) places[WRONG].push(port.toScreen(points.x1[i], points.x2[i]));
  }
  const reach = 1.55 * size + 3;
  // Each kind thins by its own crowd, so the few free support vectors stand out from the bounded.
  for (const mark of [BOUNDED, FREE, WRONG]) {
    const put = stamp(ctx, [theme.ink, mark, size].join(), reach, (small) =>
      drawMark(small, theme, mark, size),
    );
    opacities(places[mark], reach, points.label.length).forEach((opacity, k) => {
      ctx.globalAlpha = opacity;
      put(places[mark][k]);
    });
  }
  ctx.globalAlpha = 1;
}

/** @type {(run: Run, frame: Frame) => LegendEntry[]} */
export function modelEntries(run, frame) {
  if (isFlat(run, frame)) return [];
  const margins = run.level ? [lineEntry("H1, H2: f = ±1", "muted", 1.8, DASHED)] : [];
  return [
    ...graphEntry(run),
    lineEntry("H: f = 0", "ink", 2.6),
    ...margins,
    ...faultEntries(run, frame),
  ];
}

/** @type {(run: Run, frame: Frame) => LegendEntry[]} */
export function faultEntries(run, frame) {
  if (run.spec.asking) return [];
  const slack = showsSlack(run, frame) && run.sign.some((_, i) => run.slack(i, frame) > 2e-3);
  const wrong = run.sign.some((_, i) => run.isWrong(i, frame));
  return [
    ...(slack ? [lineEntry(t("slack ξ"), "muted", 1)] : []),
    ...(wrong ? [markEntry(t("misclassified"), WRONG)] : []),
  ];
}

/** The legend for a reader who knows no symbol yet. @type {(run: Run, frame: Frame, street: boolean) => LegendEntry[]} */
export function plainEntries(run, frame, street) {
  if (run.paintsAll || isFlat(run, frame)) return [];
  const wrong = run.sign.some((_, i) => run.isWrong(i, frame));
  return [
    lineEntry(run.handheld ? t("your line") : t("the boundary"), "ink", 2.6),
    ...graphEntry(run),
    ...(street && run.level ? [lineEntry(t("its street"), "muted", 1.8, DASHED)] : []),
    ...(wrong ? [markEntry(t("wrong side"), WRONG)] : []),
  ];
}
