/** With one feature, the height is free: f is drawn over the points, against the levels 0 and ±1. */

import { clamp } from "../core/arrays.js";
import { num } from "../core/text.js";
import { lineEntry } from "../paint/legend.js";
import { circle, DASHED, segment, stroke, tag, wash } from "../paint/strokes.js";

const MOST_STEMS = 40;
/** Kept from a run's last state, so that its scale holds still as it plays. @type {WeakMap<Run, number>} */
const tops = new WeakMap();

/** The largest |f| in view. With margins, ±1 must stay apart. @param {Run} run */
function topOf(run) {
  if (!tops.has(run)) {
    const model = run.stateAt(run.spec.rest ?? run.steps);
    const largest = Math.max(...run.evaluator.atPoints(model).map(Math.abs)) || 1;
    tops.set(run, run.level ? clamp(Math.ceil(largest), 2, 6) : Math.min(largest, 1e300));
  }
  return tops.get(run) ?? 1;
}

/** @type {(run: Run, brush: Brush, frame: Frame, colours: string[]) => void} */
export function paintGraph(run, brush, frame, colours) {
  const { ctx, port, theme, at, hides } = brush;
  const [top, { height, width }] = [topOf(run), port];
  const up = (/** @type {number} */ f) => height * (0.5 - 0.4 * clamp(f / top, -50, 50));
  const across = (/** @type {number} */ f) => segment([0, up(f)], [width, up(f)]);
  stroke(ctx, across(0), theme.muted, 1.2);
  const margins = run.level && !hides("street");
  const level = margins ? run.level : Number((top / 2).toPrecision(1));
  /** @type {(() => void)[]} */ const names = [];
  [-level, level].forEach((f, k) => {
    const colour = margins ? colours[k] : theme.muted;
    stroke(ctx, across(f), colour, 1, { dash: margins ? DASHED : [], opacity: margins ? 1 : 0.3 });
    names.push(() => tag(brush, num(f), [10 + 4 * num(f).length, up(f)], colour));
  });

  const { values, columns, cell, origin } = run.fieldAt(port, frame);
  const heights = values.subarray(0, columns);
  const curve = new Path2D();
  heights.forEach((f, k) => {
    const joined = Number.isFinite(f + heights[k - 1]);
    if (Number.isFinite(f)) curve[joined ? "lineTo" : "moveTo"](origin + k * cell, up(f));
  });
  stroke(ctx, curve, theme.accent, 2.4);
  for (const name of names) name();

  for (const crossed of margins ? [0, -level, level] : [0])
    for (let k = 1; k < columns; k++) {
      const [from, to] = [heights[k - 1] - crossed, heights[k] - crossed];
      if (!Number.isFinite(from - to) || from > 0 === to > 0) continue;
      const x = origin + (k - 1 + from / (from - to)) * cell;
      wash(ctx, circle([x, up(crossed)], 3.5), theme.accent, 1);
    }

  if (run.sample.length > MOST_STEMS) return;
  const stems = new Path2D();
  frame.f.forEach((f, i) => {
    const foot = at(...run.sample.at(i));
    segment(foot, [foot[0], up(f)], stems);
  });
  stroke(ctx, stems, theme.accent, 1, { opacity: 0.45 });
}

/** @type {(run: Run) => LegendEntry[]} */
export const graphEntry = ({ sample }) =>
  sample.onALine ? [lineEntry("f(x)", "accent", 2.4)] : [];
