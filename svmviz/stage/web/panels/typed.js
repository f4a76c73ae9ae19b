/** Numbers and points as homework has them: 1/2, sqrt(2), and "+1: (2,2), (4,4)". */

const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|sqrt|pi|\S/g;
// A date, or 1/2√2, which may be read in two ways.
const DOUBTFUL =
  /\d\/\d+\/\d|^0\d+\/|\/0\d|^(19|20)\d\d\/|^\d\d?\/(19|20)\d\d$|\/ ?[\d.]+ ?[(√πps]/;
const POINT = /[([]((?:[^()[\]]|\((?:[^(),]|\([^(),]*\))*\))+)[)\]](?:\^?T\b)?/g;
const POINT_NAME = /\bx_?\d* ?=/g;
// A bare "x =" after a point starts the question.
const LINE_END = /[\r\n]+|[;；](?=[^()]*[:：])|(?<=[)\]][.,;]?) (?=x ?=)/;

/** @param {string} text */
function plain(text) {
  const spaced = text.replace(/[¼-¾⅐-⅞]/g, (part, at) =>
    /\d/.test(text[at - 1] ?? "") ? "?" : part,
  );
  const powers = spaced.replace(/[²³]/g, "^$&");
  return powers.normalize("NFKC").replace(/[−–]/g, "-").replaceAll("⁄", "/").trim();
}

/**
 * NaN for what is no number. The grammar is the arithmetic of formulas/parser.py.
 * @param {string} cell
 */
export function numberIn(cell) {
  const text = plain(cell).toLowerCase().replaceAll(",", ".");
  // Without a root or π, 1-1/2 is as likely to be inches, or a range.
  const isRange = /\d ?- ?\d/.test(text) && !/sqrt|√|pi|π/.test(text);
  if (DOUBTFUL.test(text) || isRange || text.length > 200) return Number.NaN;
  const tokens = [...(text.match(TOKEN) ?? [])];
  /** @param {string[]} signs */
  const accept = (...signs) => signs.includes(tokens[0]) && tokens.shift();
  /** @returns {number} */
  function sum() {
    let value = product();
    while (["+", "-"].includes(tokens[0])) value += product();
    return value;
  }
  function product() {
    let value = signed();
    for (;;) {
      if (accept("/")) value /= signed();
      else if (accept("*", "·", "×") || /^[(√π]|sqrt|pi/.test(tokens[0] ?? "")) value *= signed();
      else return value;
    }
  }
  /** @returns {number} */
  function signed() {
    if (accept("+")) return signed();
    if (accept("-")) return -signed();
    const base = atom();
    return accept("^") ? base ** signed() : base;
  }
  /** @returns {number} */
  function atom() {
    if (accept("pi", "π")) return Math.PI;
    if (accept("sqrt", "√")) return Math.sqrt(atom());
    if (!accept("(")) return Number(tokens.shift());
    const inside = sum();
    return accept(")") ? inside : Number.NaN;
  }
  const value = sum();
  return tokens.length ? Number.NaN : value;
}

/** @type {(column: string[]) => boolean} */
export const couldBeDates = (column) =>
  column.length > 1 && column.every((cell) => /^\d\d?\/\d\d?$/.test(cell.trim()));

/**
 * The cells of each pasted row. A line such as "+1: (2,2), (4,4)" gives a row for each point.
 * @param {string} text
 * @param {boolean} [onALine] then so does "+1: 1, 2, 6", which in a plane might be one point
 */
export function rowsIn(text, onALine = false) {
  let label = "";
  let numbered = false;
  const lines = text.split(LINE_END).filter((line) => line.trim());
  return lines.flatMap((line) => {
    const [head, body] = plain(line).replace(POINT_NAME, "").split(/:(.*)/);
    const trails = body !== undefined && pointsIn(head).length > 0;
    if (body !== undefined) label = labelIn(trails ? body : head);
    if (body === "") numbered = true;
    const list = trails ? head : (body ?? head);
    const points = pointsIn(list);
    const rest = list
      .replace(POINT, "")
      .replace(/\band\b|[{}()[\],;.、。]/g, " ")
      .trim();
    if (!points.length && body && onALine) {
      const cells = body.replace(/^[\s{]+|[}.,;]+$/g, "");
      return cells.split(cells.includes(";") ? ";" : ",").map((cell) => [cell, label]);
    }
    if (!points.length) return body === "" ? [] : [cellsIn(line)];
    // A class runs on only over a line of nothing but points, named as those before it were.
    const names = plain(line).match(POINT_NAME) ?? [];
    const areAlike = names.every((name) => numbered && /\d/.test(name));
    if (body === undefined && (rest || !areAlike)) label = "";
    numbered = names.length > 0;
    // Whatever else is among a class's points may be one that was mistyped.
    if (label) return [...points.map((point) => [...point, label]), ...(rest ? [[rest]] : [])];
    return points.map((point) => (rest ? [...point, labelIn(rest)] : point));
  });
}

/** @param {string} text */
function pointsIn(text) {
  return [...text.matchAll(POINT)].map((found) => cellsIn(found[1])).filter((cells) => cells[1]);
}

/** @param {string} line */
function cellsIn(line) {
  const closed = line.trim().replace(/ *([/*]) */g, "$1");
  return closed.split(/[\t;|]/.test(closed) ? /[\t;|]/ : /[\s,，]+/);
}

/** @param {string} text */
function labelIn(text) {
  const name = text.replace(/\b(class|label|examples?|points?)\b|\by_?\d* ?=/gi, "").trim();
  return text.match(/(?<![\w.])[-+]1(?![\w.])/)?.[0] ?? name;
}
