/** The stage's state as text: in attributes for tests, in captions, and for screen readers. */

import { el } from "./core/dom.js";
import { HIDDEN } from "./core/sample.js";
import { count, t } from "./core/text.js";
import { namedFigures } from "./runs/named_figures.js";

/** @typedef {import("./stage.js").Stage} Stage */

/** See "Hooks" in docs/architecture.md. @param {Stage} stage */
export function setHooks(stage) {
  const { playback, showing, queue, view } = stage;
  const { fit, sample, settings, runs } = stage.shown;
  const { run } = stage.plots[0];
  const recorded = Number(runs.every((one) => one.recorded));
  const unjudged = stage.turn.drawsAnswer || (showing.current && !view.fit.judged);
  Object.assign(stage.root.dataset, {
    tool: stage.editor.tool,
    points: stage.points.label.length - (showing.current ? sample.count(HIDDEN) : 0),
    fitted: run ? sample.trainCount : 0,
    step: recorded * playback.step,
    steps: recorded * playback.steps,
    status: fit?.status ?? "waiting",
    settings: JSON.stringify(settings),
    fit: fit ? "final" : "preview",
    margin: run ? run.margin(run.frameAt(playback.shown)) : Number.NaN,
    verdict: unjudged ? "none" : (stage.afterword?.verdict?.outcome ?? "pending"),
    settled: !queue.behind && !playback.moving && !showing.solving && stage.glide.share === 1,
  });
}

/** A caption for each plot, and a summary for screen readers. @param {Stage} stage */
export function describe(stage) {
  const { playback, plots } = stage;
  const summaries = plots.map(({ run, recording, canvas, caption }) => {
    const { title = "", steps = 0 } = recording?.spec ?? {};
    const headline = run?.spec.headline ?? "";
    const place = { step: count(Math.min(playback.step, steps)), steps: count(steps) };
    const progress = steps && playback.stepping ? t("Step {step} of {steps}", place) : "";
    const said = recording?.isUnderway(playback.step) ? progress : headline;
    if (caption.textContent !== title + said)
      caption.replaceChildren(el("b", {}, title), el("span", {}, said));
    if (!stage.shown.fit) return "";
    const named = run && namedFigures(run, run.frameAt(playback.shown), stage.layout);
    const figures = named?.map((figure) => figure.join(": "));
    const points = t("Points: {n}", { n: count(stage.points.label.length) });
    const parts = [title, points, headline, progress, ...(figures ?? [])];
    const summary = parts.filter(Boolean).join(". ");
    canvas.ariaLabel = `${summary}. ${t("Press ? for the keys.")}`;
    return summary;
  });
  const pointedAt = plots.some(({ cursor }) => cursor?.cross) && stage.tooltip.lines.join(". ");
  if (!playback.moving && (pointedAt || summaries[0])) stage.announce(pointedAt || summaries[0]);
}
