/** Writes what the stage paints as SVG, in the plain forms that slide and PDF tools read. */

import { svg } from "../core/dom.js";
import { blankCanvas } from "./markers.js";

const short = (/** @type {number} */ value) => Math.round(100 * value) / 100;

/** The part of Path2D that the stage uses, as path data. */
class Path {
  d = "";

  /** @param {string | Path} from */
  constructor(from = "") {
    this.d = typeof from === "string" ? from : from.d;
  }

  /** A canvas skips a step that is not finite. @type {(command: string, ...values: number[]) => void} */
  #add(command, ...values) {
    if (values.every(Number.isFinite)) this.d += command + values.map(short).join(" ");
  }

  /** @param {XY} place */
  moveTo(...place) {
    this.#add("M", ...place);
  }

  /** @param {XY} place */
  lineTo(...place) {
    this.#add(this.d ? "L" : "M", ...place);
  }

  closePath() {
    if (this.d) this.d += "z";
  }

  /** @param {Path} other */
  addPath(other) {
    this.d += other.d;
  }

  /** @type {(x: number, y: number, r: number, from: number, to: number) => void} */
  arc(x, y, r, from, to) {
    this.lineTo(x + r * Math.cos(from), y + r * Math.sin(from));
    // In quarters, since one arc cannot end where it began.
    for (const share of [0.25, 0.5, 0.75, 1]) {
      const angle = from + share * (to - from);
      this.#add("A", r, r, 0, 0, 1, x + r * Math.cos(angle), y + r * Math.sin(angle));
    }
  }

  /** @type {(x: number, y: number, width: number, height: number, r?: number) => void} */
  roundRect(x, y, width, height, r = 0) {
    this.moveTo(x, y + r);
    [0, 1, 3, 2].forEach((corner, k) => {
      const centre = [corner & 1 ? x + width - r : x + r, corner & 2 ? y + height - r : y + r];
      if (r) this.arc(centre[0], centre[1], r, (k / 2 + 1) * Math.PI, (k / 2 + 1.5) * Math.PI);
      else this.lineTo(centre[0], centre[1]);
    });
    this.closePath();
  }

  rect = this.roundRect;
}

/**
 * @param {number} width
 * @param {number} height
 * @param {(ctx: Sheet) => void} paint
 */
export function paintSvg(width, height, paint) {
  const links = { "xmlns:xlink": "http://www.w3.org/1999/xlink" };
  const root = svg("svg", { ...links, width, height, viewBox: `0 0 ${width} ${height}` });
  // A Path2D cannot be read back. Ours stands in only for this call, so the screen pays nothing.
  const native = Path2D;
  try {
    Object.assign(globalThis, { Path2D: Path });
    paint(recorder(root));
  } finally {
    Object.assign(globalThis, { Path2D: native });
  }
  // XML has no way to write a control character, which a name from a file may hold.
  return new XMLSerializer().serializeToString(root).replace(/[\p{Cc}\ufffe\uffff]/gu, " ");
}

/** A real context keeps the styles and measures text, and what it would draw goes to `root`. @param {SVGElement} root */
function recorder(root) {
  const ctx = blankCanvas(1, 1);
  const [save, restore] = [ctx.save.bind(ctx), ctx.restore.bind(ctx)];
  const defs = root.appendChild(svg("defs"));
  /** @type {SVGElement[]} */ const saved = [];
  let parent = root;
  /** @type {typeof svg} */
  const add = (...node) => parent.appendChild(svg(...node));
  const enter = (/** @type {Record<string, string>} */ attributes) => {
    parent = add("g", attributes);
  };
  /** @type {(tag: string, ...children: Node[]) => SVGElement} */
  const define = (tag, ...children) =>
    defs.appendChild(svg(tag, { id: `d${defs.childElementCount}` }, ...children));
  /** A context gives its colours back as #rrggbb or rgba(), and older readers know no rgba(). */
  const ink = (/** @type {"fill" | "stroke"} */ part) => {
    const colour = String(ctx[`${part}Style`]);
    const [, rgb, alpha = 1] = colour.match(/^rgba\((.*), (.*)\)/) ?? [];
    const opacity = short(Number(alpha) * ctx.globalAlpha);
    return {
      [part]: rgb ? `rgb(${rgb})` : colour,
      ...(opacity < 1 && { [`${part}-opacity`]: opacity }),
    };
  };
  const methods = {
    save() {
      saved.push(parent);
      save();
    },
    restore() {
      parent = saved.pop() ?? root;
      restore();
    },
    translate: (/** @type {XY} */ ...by) => enter({ transform: `translate(${by.map(short)})` }),
    rotate: (/** @type {number} */ by) => enter({ transform: `rotate(${(180 * by) / Math.PI})` }),
    clip: (/** @type {Path} */ { d }) =>
      enter({ "clip-path": `url(#${define("clipPath", svg("path", { d })).id})` }),
    fill: (/** @type {Path} */ { d }, rule = "nonzero") =>
      d && add("path", { d, "fill-rule": rule, ...ink("fill") }),
    stroke: (/** @type {Path} */ { d }) =>
      d &&
      add("path", {
        ...{ d, fill: "none", ...ink("stroke"), "stroke-width": short(ctx.lineWidth) },
        ...{ "stroke-linecap": ctx.lineCap, "stroke-linejoin": ctx.lineJoin },
        "stroke-dasharray": ctx.getLineDash().join() || "none",
      }),
    /** @type {CanvasText["fillText"]} */
    fillText(text, x, y) {
      const [, bold, size, family] = ctx.font.match(/^(.*?)([\d.]+)px (.*)/) ?? [];
      // Few readers know dominant-baseline.
      const drop = ctx.textBaseline === "middle" ? 0.35 * Number(size) : 0;
      const looks = {
        ...{ x: short(x), y: short(y + drop), ...ink("fill") },
        ...{ "font-family": family, "font-size": size, "font-weight": bold ? "bold" : "normal" },
        "text-anchor": { center: "middle", right: "end" }[String(ctx.textAlign)] ?? "start",
      };
      if (text) add("text", looks, text);
    },
    /** @type {(image: HTMLCanvasElement, x: number, y: number, width: number, height: number) => void} */
    drawImage(image, x, y, width, height) {
      const box = { x, y, width, height, preserveAspectRatio: "none" };
      add("image", { ...box, "xlink:href": image.toDataURL() });
    },
    /** @type {Sheet["stamp"]} */
    stamp(draw) {
      // One shape for each strength: thousands of <use opacity> take a PDF reader minutes.
      /** @type {string[]} */ const ids = [];
      return ([x, y]) => {
        const strength = Math.round(20 * ctx.globalAlpha);
        if (!ids[strength]) {
          ctx.save();
          parent = define("g");
          ids[strength] = parent.id;
          draw(ctx);
          ctx.restore();
        }
        add("use", { "xlink:href": `#${ids[strength]}`, x: short(x), y: short(y) });
      };
    },
  };
  return /** @type {Sheet} */ (Object.assign(ctx, methods));
}
