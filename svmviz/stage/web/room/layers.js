/** What a board shows besides its points: a student's answer, the room's, and the right one. */

import { t } from "../core/text.js";
import { lineEntry, spotlightEntry } from "../paint/legend.js";
import { drawPoint } from "../paint/markers.js";
import { circle, DASHED, segment, spotlight, stroke, tag, wash } from "../paint/strokes.js";

/** @typedef {{under?: (brush: Brush) => void, over?: (brush: Brush) => void, entry?: LegendEntry}} Layer */
/** @typedef {import("./board.js").Picture & {own: number[]}} Picture */

const FAR = 4000; // pixels

/** @type {(values: number[]) => XY[]} */
export const places = (values) => values.flatMap((x, k) => (k % 2 ? [] : [[x, values[k + 1]]]));

/** @type {(picture: Picture) => Layer[]} */
export function layersOf(picture) {
  const { kind } = picture.prompt;
  const layers = kind === "line" ? ofLines(picture) : kind === "pick" ? ofPicks(picture) : [];
  return [...layers, kind === "draw" && drawn(picture)].filter((layer) => layer !== false);
}

/** The whole line through two places, as its far ends on the screen. @type {(brush: Brush, line: number[]) => [XY, XY]} */
function endless({ at }, line) {
  const [[ax, ay], [bx, by]] = places(line).map((place) => at(...place));
  const stretch = FAR / Math.hypot(bx - ax, by - ay);
  const [dx, dy] = [stretch * (bx - ax), stretch * (by - ay)];
  return [
    [ax - dx, ay - dy],
    [ax + dx, ay + dy],
  ];
}

/** Two places where w·x + b has this value, near the middle. @type {(brush: Brush, model: number[], level: number) => number[]} */
function levelLine({ port }, [w1, w2, b], level) {
  const [x, y] = port.centre;
  const [u, v] = [w1 * port.perPixel[0], w2 * port.perPixel[1]];
  const [back, norm] = [(w1 * x + w2 * y + b - level) / (u * u + v * v), Math.hypot(u, v)];
  const [px, py] = [port.width / 2 - back * u, port.height / 2 + back * v];
  return [...port.toData(px, py), ...port.toData(px + (100 * v) / norm, py + (100 * u) / norm)];
}

/** @type {(picture: Picture) => (Layer | false)[]} */
function ofLines({ own, change, tallies = [], solution }) {
  /** @type {(lines: number[][], name: string, tone: "ink" | "muted" | "accent", width: number, opacity?: number) => Layer | false} */
  const layer = (lines, name, tone, width, opacity = 1) =>
    lines.length > 0 && {
      entry: lineEntry(name, tone, width),
      under(brush) {
        for (const line of lines)
          stroke(brush.ctx, segment(...endless(brush, line)), brush.theme[tone], width, {
            opacity,
          });
      },
    };
  const rounds = tallies.map(({ drawn: lines }, k) => {
    const name = tallies.length > 1 ? roundName(k) : t("the room's lines");
    const opacity = Math.min(0.7, 2.2 / Math.sqrt(lines.length));
    return layer(lines, name, k < tallies.length - 1 ? "muted" : "accent", 1.3, opacity);
  });
  const best = tallies.at(-1)?.best ?? [];
  return [
    ...rounds,
    layer(best.length && solution ? [best] : [], t("the room's best"), "ink", 2.4),
    layer(own.length ? [own] : [], t("your line"), "ink", 2.6),
    ...streetOf(solution),
    Boolean(change) && {
      over({ ctx, at, theme }) {
        for (const place of places(own)) {
          wash(ctx, circle(at(...place), 19), theme.accent, 0.18);
          wash(ctx, circle(at(...place), 9), theme.accent, 1);
          stroke(ctx, circle(at(...place), 9), theme.paper, 2);
        }
      },
    },
  ];
}

/** @type {(solution: Picture["solution"]) => Layer[]} */
function streetOf(solution) {
  if (!solution?.street.length) return [];
  return [
    { entry: lineEntry(t("the SVM's line"), "reference", 4), under: street(solution.street) },
    { entry: lineEntry(t("its street"), "reference", 2, DASHED) },
  ];
}

/** @type {(model: number[]) => Layer["under"]} */
const street = (model) => (brush) => {
  const { ctx, theme } = brush;
  const [middle, ...kerbs] = [0, 1, -1].map((f) => endless(brush, levelLine(brush, model, f)));
  const band = new Path2D(`M${kerbs[0].join("L")}L${kerbs[1].toReversed().join("L")}z`);
  wash(ctx, band, theme.reference, 0.1);
  for (const kerb of kerbs) stroke(ctx, segment(...kerb), theme.reference, 2, { dash: DASHED });
  stroke(ctx, segment(...middle), theme.paper, 6.5, { opacity: 0.7 });
  stroke(ctx, segment(...middle), theme.reference, 4);
};

/** @type {(picture: Picture) => (Layer | false)[]} */
function ofPicks({ prompt, own, tallies = [], solution }) {
  const { x1, x2 } = /** @type {Plane} */ (prompt.plane).points;
  const right = solution?.right ?? [];
  const votes = tallies.map(({ votes: counts, total }, k) => {
    const isLast = k === tallies.length - 1;
    /** @type {(ctx: CanvasRenderingContext2D, theme: Theme, disc: Path2D) => void} */
    const draw = (ctx, theme, disc) =>
      isLast ? wash(ctx, disc, theme.accent, 0.3) : stroke(ctx, disc, theme.muted, 1.5);
    const radius = (/** @type {number} */ i) => Math.sqrt(60 + (900 * counts[i]) / total);
    const voted = [...counts.keys()].filter((i) => counts[i]);
    /** @type {Layer} */
    const layer = {
      entry: {
        label: tallies.length > 1 ? roundName(k) : t("votes"),
        draw: (ctx, theme) => draw(ctx, theme, circle([0, 0], 8)),
      },
      under({ ctx, at, theme }) {
        for (const i of voted) draw(ctx, theme, circle(at(x1[i], x2[i]), radius(i)));
      },
      over(brush) {
        const most = voted.toSorted((p, q) => counts[q] - counts[p]).slice(0, isLast ? 8 : 0);
        for (const i of most) {
          const [x, y] = brush.at(x1[i], x2[i]);
          tag(brush, String(counts[i]), [x, y - brush.size - 19], brush.theme.accent);
        }
      },
    };
    return voted.length > 0 && layer;
  });
  /** @type {(ctx: CanvasRenderingContext2D, theme: Theme, centre: XY, radius: number) => void} */
  const ring = (ctx, theme, centre, radius) =>
    stroke(ctx, circle(centre, radius), theme.reference, 3);
  return [
    ...streetOf(solution),
    ...votes,
    own.length > 0 && {
      entry: spotlightEntry(t("your pick")),
      under: (brush) => own.map((i) => spotlight(brush, brush.at(x1[i], x2[i]))),
    },
    right.length > 0 && {
      entry: { label: t("support vector"), draw: (ctx, theme) => ring(ctx, theme, [0, 0], 7) },
      over: ({ ctx, theme, at, size }) =>
        right.map((i) => ring(ctx, theme, at(x1[i], x2[i]), size + 6)),
    },
  ];
}

/** @type {(picture: Picture) => Layer | false} */
function drawn({ own, label = 0 }) {
  return (
    own.length > 0 && {
      entry: spotlightEntry(t("your points")),
      over(brush) {
        const { ctx, at, theme, size } = brush;
        for (const place of places(own)) {
          spotlight(brush, at(...place));
          ctx.save();
          ctx.translate(...at(...place));
          drawPoint(ctx, theme, { label, size });
          ctx.restore();
        }
      },
    }
  );
}

/** Of the two that are compared. @param {number} position */
export const roundName = (position) => (position ? t("this round") : t("the round before"));
