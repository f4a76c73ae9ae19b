/** The current frame as a PNG for slides, with its captions and legend. */

import { el } from "../core/dom.js";
import { legendEntries, swatch } from "../panels/legend.js";
import { blankCanvas } from "./markers.js";

const PICTURE_WIDTH = 3000;
const LINE = 24;

/** @param {import("../stage.js").Stage} stage */
export function savePicture(stage) {
  const { plots, theme, scale } = stage;
  const area = stage.plotArea.getBoundingClientRect();
  const [width, height] = [area.width / scale, area.height / scale];
  // A tall picture is made narrower, since iOS has no canvas of more than 4,096² pixels.
  const density = Math.min(PICTURE_WIDTH / width, 4000 / Math.sqrt(width * (height + 8 * LINE)));
  const font = `13px ${theme.font}`;

  const ruler = Object.assign(blankCanvas(1, 1), { font });
  let [x, y] = [10, height + LINE * 0.7];
  const legend = legendEntries(stage).map((entry) => {
    const needed = ruler.measureText(entry.label).width + 38;
    if (x + needed > width) [x, y] = [10, y + LINE];
    x += needed;
    return { entry, left: x - needed, middle: y };
  });

  const ctx = blankCanvas(Math.round(width * density), Math.round((y + LINE * 0.7) * density));
  ctx.fillStyle = theme.paper;
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
  ctx.scale(density, density);
  Object.assign(ctx, { font, fillStyle: theme.ink, textBaseline: "middle" });
  for (const plot of plots) {
    const [canvas, box] = [el("canvas"), plot.frame.getBoundingClientRect()];
    const [left, top] = [(box.left - area.left) / scale, (box.top - area.top) / scale];
    plot.paint(canvas, density);
    ctx.drawImage(canvas, left, top, canvas.width / density, canvas.height / density);
    if (plots.length > 1) ctx.fillText(plot.run?.spec.title ?? "", left + 8, top - LINE / 2);
  }
  for (const { entry, left, middle } of legend) {
    ctx.drawImage(swatch(entry, theme), left, middle - 10, 20, 20);
    ctx.fillText(entry.label, left + 24, middle);
  }
  const name = `svmviz-step-${stage.playback.step}.png`;
  el("a", { href: ctx.canvas.toDataURL("image/png"), download: name }).click();
}
