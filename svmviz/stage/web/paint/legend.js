/** The entries of a legend, each drawn by the same code as the plot. */

import { drawMark, drawPoint } from "./markers.js";
import { circle, segment, stroke, wash } from "./strokes.js";

/** @type {(label: string, index: number, hollow?: boolean) => LegendEntry} */
export const pointEntry = (label, index, hollow = false) => ({
  label,
  draw: (ctx, theme) => drawPoint(ctx, theme, { label: index, size: 5, hollow }),
});

/** @type {(label: string, mark: number) => LegendEntry} */
export const markEntry = (label, mark) => ({
  label,
  draw: (ctx, theme) => drawMark(ctx, theme, mark, 4.2),
});

/**
 * @param {string} label
 * @param {"ink" | "muted" | "accent" | "reference"} tone
 * @param {number} width
 * @param {number[]} [dash]
 * @returns {LegendEntry}
 */
export const lineEntry = (label, tone, width, dash = []) => ({
  label,
  draw: (ctx, theme) => stroke(ctx, segment([-9.5, 0], [9.5, 0]), theme[tone], width, { dash }),
});

/** @type {(label: string) => LegendEntry} */
export const spotlightEntry = (label) => ({
  label,
  draw(ctx, theme) {
    wash(ctx, circle([0, 0], 7.5), theme.accent, 0.16);
    stroke(ctx, circle([0, 0], 7.5), theme.accent, 1.6);
  },
});
