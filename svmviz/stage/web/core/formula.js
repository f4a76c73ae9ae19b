/** Typesets a line of maths as MathML. `x_3` is a subscript, `x^3` is point 3, and `[a|b]` a fraction. */

import { mathml } from "./dom.js";

const TOKEN = /\[([^|]*)\|([^\]]*)\]|(−?[\d.]+(?:e−?\d+)?|∞)|_(\w+)|\^(\d+)|(Σ|\p{L}+\*?)|(\S)/gu;

/**
 * @param {string} source
 * @returns {Element[]}
 */
function typeset(source) {
  /** @type {Element[]} */
  const nodes = [];
  for (const [, above, below, number, subscript, point, name, sign] of source.matchAll(TOKEN)) {
    if (above !== undefined) {
      const halves = [above, below].map((half) => mathml("mrow", ...typeset(half)));
      nodes.push(mathml("mfrac", ...halves));
    } else if (subscript) nodes.push(mathml("msub", nodes.pop() ?? "", mathml("mn", subscript)));
    else if (point) nodes.push(mathml("msup", nodes.pop() ?? "", mathml("mn", `(${point})`)));
    else if (number) nodes.push(mathml("mn", number));
    else if (["min", "max", "Σ"].includes(name)) {
      nodes.push(mathml("mtext", name));
      nodes.at(-1)?.classList.add("comma");
    } else if (name) nodes.push(mathml("mi", name));
    else {
      nodes.push(mathml("mtext", sign));
      if ("=←→+−·,".includes(sign)) nodes.at(-1)?.classList.add(sign === "," ? "comma" : "spaced");
    }
  }
  return nodes;
}

/**
 * MathML does not wrap, so a formula is given as the parts between which it may break.
 * @param {string[]} parts
 */
export function formula(...parts) {
  const line = document.createElement("div");
  line.className = "formula";
  line.lang = "en"; // a Chinese font would set ‖ a full character wide
  line.append(...parts.map((part) => mathml("math", ...typeset(part))));
  return line;
}
