/** The current frame as a figure for slides or paper, with its captions and legend. */

import { download, el } from "../core/dom.js";
import { featureNames } from "../core/sample.js";
import { legendEntries } from "../panels/legend.js";
import { FOOT, MARK, paintFrame, sideRoom } from "./axes.js";
import { blankCanvas } from "./markers.js";
import { box, tag, wash } from "./strokes.js";
import { paintSvg } from "./svg.js";
import { inGreys, readTheme } from "./theme.js";

const PICTURE_WIDTH = 3000;
const [LINE, GAP] = [24, 12];
/** A file is read where the page's own font is not installed. These three have the same widths. */
const FONT = "Arial, Helvetica, 'Liberation Sans', sans-serif";

/** @typedef {import("../stage.js").Stage} Stage */
/** @typedef {import("../panels/plot.js").Plot} Plot */

/** The plot of the points themselves, and the names of its axes. @param {Stage} stage */
export function mainPlot({ plots, view }) {
  const plot = plots.find(({ detached }) => !detached) ?? plots[0];
  const [across, up = "f(x)"] = featureNames(plot.points, view.task);
  return { plot, names: [across, up] };
}

/** @type {(stage: Stage, format: "png" | "svg", options?: PictureOptions) => void} */
export function savePicture(stage, format, options = {}) {
  // The number of steps is part of an answer.
  const name = `svmviz-${options.pointsOnly ? "points" : `step-${stage.playback.step}`}.${format}`;
  if (format === "png")
    return el("a", { href: pictureCanvas(stage, options).toDataURL(), download: name }).click();
  const { width, height, paint } = layOut(stage, options, format);
  download(name, paintSvg(width, height, paint), "image/svg+xml");
}

/** @type {(stage: Stage, options: PictureOptions, pixels?: number) => HTMLCanvasElement} */
export function pictureCanvas(stage, options, pixels = PICTURE_WIDTH) {
  const { width, height, paint } = layOut(stage, options, "png");
  // A tall picture is made narrower, since iOS has no canvas of more than 4,096² pixels.
  const density = Math.min(pixels / width, 4000 / Math.sqrt(width * height));
  const ctx = blankCanvas(Math.round(width * density), Math.floor(height * density));
  ctx.scale(density, density);
  /** @type {Sheet["stamp"]} */
  const stamp = (draw) => (place) => moved(ctx, place, () => draw(ctx));
  paint(Object.assign(ctx, { stamp }));
  return ctx.canvas;
}

/** @type {(ctx: CanvasRenderingContext2D, by: XY, paint: () => void) => void} */
function moved(ctx, by, paint) {
  ctx.save();
  ctx.translate(...by);
  paint();
  ctx.restore();
}

/** Text that is too long for its room gets smaller, since SVG readers squeeze it badly. @param {Sheet} ctx */
function shrinkToFit(ctx) {
  const fillText = ctx.fillText.bind(ctx);
  ctx.fillText = (text, x, y, room = Infinity) => {
    const [{ font }, share] = [ctx, room / ctx.measureText(text).width];
    if (share < 1) ctx.font = font.replace(/[\d.]+(?=px)/, (size) => (share * +size).toFixed(1));
    fillText(text, x, y);
    ctx.font = font;
  };
}

/** A small plot has too few ticks to be read from. @type {(port: Brush["port"], side: number) => Brush["port"]} */
function enlarged(port, side) {
  const factor = Math.max(1, side / Math.sqrt(port.width * port.height));
  const [width, height] = [factor * port.width, factor * port.height];
  return Object.assign(port, { width, height, perPixel: port.perPixel.map((one) => one / factor) });
}

/** Plots keep their shapes and rows from the screen. @param {Stage} stage @param {PictureOptions} options @param {string} format */
function layOut(stage, options, format) {
  const main = mainPlot(stage);
  const plots = options.pointsOnly ? [main.plot] : stage.plots;
  const themeOf = (/** @type {Pick<TaskView, "markers" | "names">} */ task) => {
    const theme = { ...readTheme(stage.root, task, options.white || options.grey), font: FONT };
    return options.grey ? inGreys(theme) : theme;
  };
  const theme = themeOf(stage.view.task);
  const ruler = Object.assign(blankCanvas(1, 1), { font: `13px ${FONT}` });
  // With no f above it, a number line is a strip from the middle of a square plot.
  const isStrip = options.pointsOnly && main.plot.port.onALine;
  const shown = plots
    .filter(({ port }) => port.width && port.height)
    .map((plot) => {
      const { port } = plot;
      if (isStrip) port.height = port.width;
      return { plot, port: enlarged(port, isStrip ? 600 : plots.length > 1 ? 320 : 480) };
    });
  const side = Math.max(0, ...shown.map(({ port }) => sideRoom(ruler, port)));
  const head = shown.length > 1 ? LINE + 4 : GAP;

  let [x, y, width, height, row] = [0, 0, 0, 0, Number.NaN];
  const cells = shown.map(({ plot, port }) => {
    const { top } = plot.element.getBoundingClientRect();
    // A run keeps paths and colours under this key, and the screen's will not do.
    port.key += [format, options.grey].join();
    if (top !== row) [x, y, row] = [0, height, top];
    const [from, to] = isStrip
      ? [port.height / 2 - LINE, port.height / 2 + MARK]
      : [0, port.height];
    /** @type {XY} */ const corner = [x + side, y + head - from];
    x += side + port.width + GAP;
    [width, height] = [Math.max(width, Math.ceil(x)), corner[1] + to + FOOT];
    return { plot, port, corner };
  });
  [x, y] = [GAP, height + LINE / 2];
  const legend = legendEntries(stage, options).map((entry) => {
    const needed = ruler.measureText(entry.label).width + 38;
    if (x > GAP && x + needed > width) [x, y] = [GAP, y + LINE];
    x += needed;
    return { entry, left: x - needed, middle: y };
  });
  height = Math.ceil(y + LINE * 0.7);

  const paint = (/** @type {Sheet} */ ctx) => {
    // Points are stamped as shapes here, so the only images are the shading.
    if (options.unshaded) ctx.drawImage = () => {};
    shrinkToFit(ctx);
    /** @type {(text: string, weight: number, ...place: [...XY, number]) => void} */
    const write = (text, weight, ...place) => {
      Object.assign(ctx, { font: `${weight} 13px ${FONT}`, fillStyle: theme.ink });
      Object.assign(ctx, { textAlign: "left", textBaseline: "middle" }).fillText(text, ...place);
    };
    wash(ctx, box(width, height), theme.paper, 1);
    for (const { plot, port, corner } of cells)
      moved(ctx, corner, () => {
        const { run, sample } = plot;
        /** @type {Drawing} */ const picture = { ...options, labels: [], axes: null };
        const own = { ctx, port, picture, theme: run?.spec.points ? themeOf(sample.task) : theme };
        ctx.save();
        ctx.clip(box(port.width, port.height));
        plot.paintWith(own);
        ctx.restore();
        paintLabels(own, plot);
        // "Δ x₁" follows x₁. A feature map's axes are formulas, which stay as they were typed.
        const names = run && "axes" in run.spec ? undefined : options.names;
        const renamed = picture.axes?.map((text, axis) =>
          text.replace(main.names[axis], (name) => names?.[axis].trim() || name),
        );
        if (renamed) paintFrame(own, renamed);
        if (cells.length > 1) write(run?.spec.title ?? "", 600, 0, -LINE / 2, port.width);
      });
    for (const { entry, left, middle } of legend) {
      moved(ctx, [left + 10, middle], () => entry.draw(ctx, theme));
      write(entry.label, 400, left + 24, middle, width - left - 28);
    }
  };
  return { width, height, paint };
}

/**
 * Last of all and on solid plates, so that no line crosses them. One that has a choice of places
 * takes the one farthest from the other labels, the points and the plot's edge.
 * @type {(brush: Pick<Brush, "ctx" | "theme" | "port"> & {picture: Drawing}, plot: Plot) => void}
 */
function paintLabels({ ctx, theme, port, picture }, { points }) {
  const taken = points.x1.map((x, i) => port.toScreen(x, points.x2[i]));
  const room = (/** @type {XY} */ [x, y]) =>
    Math.min(
      2 * Math.min(10, x, y, port.width - x, port.height - y),
      ...taken.map(([a, b]) => Math.hypot(a - x, b - y)),
    );
  const labels = picture.labels.toSorted((p, q) => p.places.length - q.places.length);
  for (const { text, places, colour } of labels) {
    const place = places.reduce((best, other) => (room(other) > room(best) ? other : best));
    if (room(place) < 0) continue;
    taken.push(place);
    tag({ ctx, theme }, text, place, colour, 1);
  }
}
