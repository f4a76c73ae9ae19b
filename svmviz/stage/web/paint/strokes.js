/** Lines, arrows and labels. */

export const DASHED = [7, 5];
export const DOTTED = [0.1, 6];

/**
 * @param {CanvasRenderingContext2D} ctx
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 * @param {{dash?: number[], opacity?: number}} [style]
 */
export function stroke(ctx, path, colour, width, { dash = [], opacity = 1 } = {}) {
  ctx.save();
  Object.assign(ctx, { strokeStyle: colour, lineWidth: width });
  ctx.globalAlpha *= opacity;
  // A contour has hundreds of joins, and round ones cost the most.
  Object.assign(ctx, { lineJoin: "bevel", lineCap: dash === DASHED ? "butt" : "round" });
  ctx.setLineDash(dash);
  ctx.stroke(path);
  ctx.restore();
}

/** @type {(ctx: CanvasRenderingContext2D, path: Path2D, colour: string, opacity: number) => void} */
export function wash(ctx, path, colour, opacity) {
  ctx.save();
  ctx.fillStyle = colour;
  ctx.globalAlpha *= opacity;
  ctx.fill(path, "evenodd");
  ctx.restore();
}

/** @type {(from: XY, to: XY, path?: Path2D) => Path2D} */
export function segment(from, to, path = new Path2D()) {
  path.moveTo(...from);
  path.lineTo(...to);
  return path;
}

/** @type {(centre: XY, radius: number) => Path2D} */
export function circle([x, y], radius) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** @type {(width: number, height: number) => Path2D} */
export const box = (width, height) => new Path2D(`M0 0H${width}V${height}H0z`);

/**
 * An arrow as SVG path data, which both a canvas and an SVG can draw.
 * @type {(from: XY, to: XY, head?: number) => string}
 */
export function arrowPath([x0, y0], [x, y], head = 9) {
  const angle = Math.atan2(y - y0, x - x0);
  const size = Math.min(head, Math.hypot(x - x0, y - y0));
  const barb = (/** @type {number} */ turn) =>
    `${x - size * Math.cos(angle + turn)} ${y - size * Math.sin(angle + turn)}`;
  return `M${x0} ${y0}L${x} ${y}M${barb(0.45)}L${x} ${y}L${barb(-0.45)}`;
}

/**
 * Text on a small plate, centred on a place.
 * @type {(brush: Pick<Brush, "ctx" | "theme" | "picture">, text: string, place: XY, colour: string, opacity?: number) => void}
 */
export function tag({ ctx, theme, picture }, text, [x, y], colour, opacity = 0.92) {
  if (picture) return void picture.labels.push({ text, places: [[x, y]], colour });
  Object.assign(ctx, {
    font: `700 13px ${theme.font}`,
    textAlign: "center",
    textBaseline: "middle",
  });
  const width = ctx.measureText(text).width + 10;
  const plate = new Path2D();
  plate.roundRect(x - width / 2, y - 9, width, 18, 9);
  wash(ctx, plate, theme.paper, opacity);
  ctx.fillStyle = colour;
  ctx.fillText(text, x, y + 0.5);
}

/** @param {Brush} brush @param {XY} centre */
export function spotlight({ ctx, theme, size }, centre) {
  wash(ctx, circle(centre, size + 11), theme.accent, 0.16);
  stroke(ctx, circle(centre, size + 11), theme.accent, 2);
}
