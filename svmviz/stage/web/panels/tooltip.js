/** What is under the pointer: a point's α, y·f and KKT case, or f and where it comes from. */

import { el } from "../core/dom.js";
import { TEST } from "../core/sample.js";
import { t, vector } from "../core/text.js";
import { fittedAmong } from "../paint/points.js";
import { heldOutName } from "../runs/account.js";

export class Tooltip {
  element = el("div", { class: "tooltip", "data-testid": "svm-tooltip", hidden: "" });
  /** @type {{plot: import("./plot.js").Plot, pixel: XY, reach: number} | null} */
  target = null;
  /** @type {string[]} */
  lines = [];
  /** The point that it is about, which the plot marks. @type {number | undefined} */
  point;

  /** @type {(position: number, scale: number) => void} */
  update(position, scale) {
    const i = this.target?.plot.pointsNear(this.target.pixel, this.target.reach)[0];
    const run = this.target?.plot.run;
    const [lines, cells] = [
      this.#describe(i, position),
      i === undefined ? [] : (run?.cells(i) ?? []),
    ];
    [this.point, this.lines] = [i, [...lines, ...cells.map((cell) => cell.join(" "))]];
    this.element.hidden = lines.length === 0;
    if (!this.target || !lines.length) return;
    const { plot, pixel, reach } = this.target;
    this.element.replaceChildren(...lines.map((line) => el("div", {}, line)));
    const row = cells.map((cell) =>
      el("p", {}, ...cell.filter(Boolean).map((text) => el("span", {}, text))),
    );
    if (row.length) this.element.append(el("div", { class: "row-cells" }, ...row));
    if (i !== undefined) this.element.append(run?.picture(i) ?? "");
    if (this.element.parentNode !== plot.frame) plot.frame.append(this.element);
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const [x, y] = pixel.map((value) => value * scale);
    // A tall one fits neither above nor below, so it must keep to one side of its point.
    const last = plot.frame.clientWidth - width - 2;
    const left =
      x + 16 > last && x - 16 > width ? x - 16 - width : Math.max(2, Math.min(x + 16, last));
    const below = Math.max(0, Math.min(y + 2.4 * reach, plot.frame.clientHeight - height));
    const top = y > height + 2 * reach ? y - height - 2 * reach + 2 : below;
    this.element.style.translate = `${left}px ${top}px`;
  }

  /** @type {(i: number | undefined, position: number) => string[]} */
  #describe(i, position) {
    if (!this.target) return [];
    const { plot, pixel } = this.target;
    const { run, sample, points } = plot;
    const frame = plot.stage.layout.hides("notation") ? null : run?.frameAt(position);
    plot.linked = [];
    if (i !== undefined) {
      const name = sample.task.names[points.label[i]] ?? "";
      const title = [
        t("Point {n}", { n: i + 1 }),
        vector([points.x1[i], points.x2[i]].slice(0, points.features.length)),
        name && t("Label: {name}", { name }),
      ].join("   ");
      if (!run || !frame || !fittedAmong(points, sample)(i)) return [title];
      return [
        title,
        ...run.describePoint(i, frame),
        ...(sample.role[i] === TEST ? [heldOutName(points, [points.split?.[i] ?? 0])] : []),
      ];
    }
    if (!run || !frame) return [];
    const { lines, linked } = run.describePlace(
      sample.toModel(...plot.port.toData(...pixel)),
      frame,
    );
    plot.linked = linked;
    return lines;
  }
}
