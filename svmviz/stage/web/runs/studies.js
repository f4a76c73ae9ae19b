/** What a page adds to a kernel model on request: probabilities, leave one out, and kernel ridge. */

import { formula } from "../core/formula.js";
import { count, percent, t } from "../core/text.js";
import { lineEntry } from "../paint/legend.js";
import { curveSketch } from "../paint/sketches.js";
import { stroke } from "../paint/strokes.js";
import { leading, term } from "./account.js";
import { say } from "./prose.js";
import { StillRun } from "./stills.js";

/** @typedef {import("./smo.js").SMORun} SMORun */
/** @type {WeakMap<StillSpec, StillRun>} */
const ridges = new WeakMap();

const square = (/** @type {XY} */ [x, y], /** @type {number} */ r) =>
  new Path2D(`M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`);

/** Platt's P(y = +1). @type {(platt: XY, f: number) => number} */
export const probability = ([A, B], f) => 1 / (1 + Math.exp(A * f + B));

/** @type {(run: SMORun, brush: Brush) => void} */
export function paintStudies(
  { spec: { missed, ridge }, sample },
  { ctx, theme, at, size, port, stepping },
) {
  if (stepping) return;
  for (const i of missed ?? [])
    stroke(ctx, square(at(...sample.at(i)), 1.55 * size + 5), theme.accent, 2);
  if (!ridge) return;
  const run = ridges.get(ridge) ?? new StillRun(ridge, sample);
  ridges.set(ridge, run);
  stroke(ctx, run.boundary(port, run.frameAt(0)), theme.reference, 2.6);
}

/** @type {(run: SMORun, frame: Frame) => Node[]} */
export function describeStudies(run, frame) {
  const { platt, missed, undecided, ridge } = run.spec;
  const [n, support] = [run.sample.trainCount, frame.model.coef?.filter(Boolean).length ?? 0];
  const nodes = [];
  if (missed && undecided) {
    const values = {
      undecided: count(undecided),
      support: count(support),
      count: count(missed.length),
      low: percent(missed.length / n),
      high: percent((missed.length + undecided) / n),
    };
    const text = t(
      "The page's budget ran out with {undecided} of the {support} support vectors still to leave out. Of the others it misses {count}, in boxes, so the error is between {low} and {high}.",
      values,
    );
    nodes.push(say(text));
  } else if (missed) {
    const values = {
      count: count(missed.length),
      error: percent(missed.length / n),
      support: count(support),
      n: count(n),
      bound: percent(support / n),
    };
    const text = t(
      "Leaving each point out in turn misses {count} of them, in boxes: an error of {error}. Only a support vector can be missed, so the bound is {support}/{n} = {bound}.",
      values,
    );
    nodes.push(say(text));
  }
  if (platt) {
    const dots = [...frame.f].map((f, i) => ({
      at: /** @type {XY} */ ([f, Number(run.sign[i] > 0)]),
      label: run.sample.points.label[i],
    }));
    const [A, B] = platt;
    nodes.push(
      say(t("The shading is Platt's sigmoid, fitted to cross-validated scores.")),
      formula(`P(+1) = [1|1 + exp(${leading(term(A, "f"))} ${term(B)})]`),
      curveSketch(
        [{ label: "P(+1)", tone: "accent", of: (f) => probability(platt, f) }],
        dots,
        "f",
        1,
      ),
    );
  }
  if (ridge) {
    const values = { n: count(n), support: count(support) };
    const text = t(
      "Kernel ridge, in green, charges for every error however small, so its sum needs all {n} points. The tube's needs {support}.",
      values,
    );
    nodes.push(say(text));
  }
  return nodes;
}

/** @type {(spec: SMOSpec) => LegendEntry[]} */
export function studyEntries({ missed, ridge }) {
  /** @type {LegendEntry} */
  const box = {
    label: t("missed if left out"),
    draw: (ctx, theme) => stroke(ctx, square([0, 0], 7), theme.accent, 2),
  };
  return [
    ...(missed?.length ? [box] : []),
    ...(ridge ? [lineEntry(t("kernel ridge"), "reference", 2.6)] : []),
  ];
}
