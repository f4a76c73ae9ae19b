/** The grid, the ticks and the axes' names. On screen they sit inside the plot, so all of it can be drawn on. */

import { num } from "../core/text.js";
import { box, segment, stroke } from "./strokes.js";

/** @param {Brush} brush */
export function paintGrid({ ctx, port, theme }) {
  const grid = new Path2D();
  for (const tick of port.ticks(0)) {
    const [x] = port.toScreen(tick, 0);
    segment([x, 0], [x, port.height], grid);
  }
  for (const tick of port.ticks(1)) {
    const [, y] = port.toScreen(0, tick);
    segment([0, y], [port.width, y], grid);
  }
  stroke(ctx, grid, theme.grid, 1);
}

/** How far a number line's marks reach down, which is past a point. */
export const MARK = 11;

/** @param {Brush} brush */
export function paintNumberLine({ ctx, port, theme }) {
  const y = port.height / 2;
  const line = segment([0, y], [port.width, y]);
  for (const tick of port.ticks(0)) {
    const [x] = port.toScreen(tick, 0);
    segment([x, y], [x, y + MARK], line);
  }
  stroke(ctx, line, theme.ink, 1);
}

/** @type {(brush: Brush, names: string[]) => void} */
export function paintTicks({ ctx, port, theme, picture }, [first, second = "f(x)"]) {
  const names = [first, second];
  if (picture) return void Object.assign(picture, { axes: names });
  const [across, up] = names.map((name) => (name.length > 40 ? `${name.slice(0, 39)}…` : name));
  Object.assign(ctx, {
    font: `600 13px ${theme.font}`,
    fillStyle: theme.ink,
    textBaseline: "middle",
  });
  // A rim of paper keeps a line from running through the letters.
  Object.assign(ctx, { strokeStyle: theme.paper, lineWidth: 3, lineJoin: "round" });
  /** @type {(text: string, x: number, y: number) => void} */
  const write = (text, x, y) => {
    ctx.strokeText(text, x, y);
    ctx.fillText(text, x, y);
  };
  ctx.textAlign = "right";
  write(`${across} →`, port.width - 8, port.height - 11);
  const taken = ctx.measureText(across).width + 50;
  ctx.textAlign = "left";
  write(`↑ ${up}`, 7, 14);

  Object.assign(ctx, { font: `12px ${theme.font}`, fillStyle: theme.muted });
  for (const [tick, text] of labelled(port.ticks(1))) {
    const [, y] = port.toScreen(0, tick);
    if (y > 32 && y < port.height - 26) ctx.fillText(text, 7, y);
  }
  ctx.textAlign = "center";
  for (const [tick, text] of labelled(port.ticks(0))) {
    const [x] = port.toScreen(tick, 0);
    if (x > 24 && x < port.width - taken) ctx.fillText(text, x, port.height - 11);
  }
}

/** The room that `paintFrame` needs under a plot. */
export const FOOT = 42;

/** And to its left. @type {(ctx: CanvasRenderingContext2D, port: Brush["port"]) => number} */
export const sideRoom = (ctx, port) =>
  32 + Math.max(0, ...labelled(port.ticks(1)).map(([, text]) => ctx.measureText(text).width));

/**
 * A picture's ticks and names stand outside a frame, where no line or point can reach them.
 * With one name it is a number line, which has no frame.
 * @type {(brush: Pick<Brush, "ctx" | "port" | "theme">, names: string[]) => void}
 */
export function paintFrame({ ctx, port, theme }, [across, up]) {
  const { width, height } = port;
  const foot = up === undefined ? height / 2 + MARK : height;
  Object.assign(ctx, { font: `12px ${theme.font}`, fillStyle: theme.muted });
  Object.assign(ctx, { textAlign: "right", textBaseline: "middle" });
  for (const [tick, text] of up === undefined ? [] : labelled(port.ticks(1)))
    ctx.fillText(text, -6, port.toScreen(0, tick)[1]);
  const side = sideRoom(ctx, port);
  ctx.textAlign = "center";
  let free = -side;
  for (const [tick, text] of labelled(port.ticks(0))) {
    const [[x], half] = [port.toScreen(tick, 0), ctx.measureText(text).width / 2];
    if (x - half < free || x + half > width + 10) continue;
    ctx.fillText(text, x, foot + 13);
    free = x + half + 6;
  }
  Object.assign(ctx, { font: `600 13px ${theme.font}`, fillStyle: theme.ink });
  ctx.fillText(across, width / 2, foot + FOOT - 11, width);
  if (up === undefined) return;
  stroke(ctx, box(width, height), theme.muted, 0.8);
  ctx.save();
  ctx.rotate(-Math.PI / 2);
  ctx.fillText(up, -height / 2, 13 - side, height);
  ctx.restore();
}

/**
 * Each tick with just enough digits to tell it from its neighbours.
 * @type {(ticks: number[]) => [number, string][]}
 */
function labelled(ticks) {
  const largest = Math.max(...ticks.map(Math.abs));
  const digits = Math.ceil(Math.log10(largest / (ticks[1] - ticks[0]))) + 2 || 3;
  return ticks.map((tick) => [tick, num(tick, Math.min(Math.max(digits, 3), 15))]);
}
