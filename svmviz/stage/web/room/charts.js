/** A round's choices as bars, and its numbers or margins as a dot plot. */

import { el, svg } from "../core/dom.js";
import { count, num, t } from "../core/text.js";
import { lettered } from "./form.js";
import { roundName } from "./layers.js";

const [WIDTH, HEIGHT, BINS, EDGE] = [320, 150, 23, 26];

/** @param {Results} results */
export function bars({ prompt, tallies, solution }) {
  const rows = prompt.choices.map((words, k) => {
    const lengths = tallies.map(({ votes, total }, round) => {
      const bar = el("i", { style: `width: ${(85 * votes[k]) / (total || 1)}%` });
      return el(
        "div",
        { class: round < tallies.length - 1 ? "bar before" : "bar" },
        bar,
        count(votes[k]),
      );
    });
    const isRight = solution?.right[0] === k;
    return el(
      "li",
      { class: isRight ? "right" : "" },
      el("div", {}, ...lettered(k, words)),
      ...lengths,
    );
  });
  const key = tallies.map((_, k) =>
    el("span", { class: k ? "bar" : "bar before" }, el("i"), roundName(k)),
  );
  return [
    el("ol", { class: "bars" }, ...rows),
    ...(tallies.length > 1 ? [el("p", { class: "key" }, ...key)] : []),
  ];
}

/**
 * The scale comes from the bulk of the answers, so one wild number moves nothing, and is not shown.
 * @type {(tallies: Tally[], mark: {at: number, within: number} | null, fromZero: boolean) => Element[]}
 */
export function dotPlots(tallies, mark, fromZero) {
  const all = tallies.flatMap(({ spread }) => spread).sort((p, q) => p - q);
  if (!all.length) return [];
  const middle = all[all.length >> 1];
  const strays = all.map((x) => Math.abs(x - middle)).sort((p, q) => p - q);
  const fence =
    Math.max(8 * strays[Math.floor(0.6 * (all.length - 1))], 2 * Math.abs(middle)) || 10;
  const usual = all.filter((x) => fromZero || Math.abs(x - middle) <= fence);
  const marked = mark ? [mark.at - mark.within, mark.at + mark.within] : [];
  const ticks = roundTicks([...usual, ...marked, ...(fromZero ? [0] : [])]);
  const [from, to] = [ticks[0], ticks[ticks.length - 1]];
  const across = (/** @type {number} */ x) =>
    EDGE + ((WIDTH - 2 * EDGE) * (x - from)) / (to - from);
  const digits = Math.max(3, 2 + Math.ceil(Math.log10(Math.max(-from, to) / (to - from))));
  return tallies.flatMap(({ spread }, round) => {
    const shown = spread.filter((x) => x >= from && x <= to);
    const binOf = (/** @type {number} */ x) => Math.round(((BINS - 1) * (x - from)) / (to - from));
    /** @type {number[]} */ const stacks = Array(BINS).fill(0);
    const levels = shown.map((x) => stacks[binOf(x)]++);
    const gap = Math.min(12, (HEIGHT - 14) / Math.max(...stacks));
    const dots = shown.map((x, k) =>
      svg("circle", { cx: across(x), cy: HEIGHT - 8 - gap * levels[k], r: 6 }),
    );
    const band =
      mark && `M${across(marked[0])} 0H${across(marked[1])}V${HEIGHT}H${across(marked[0])}z`;
    const picture = svg(
      "svg",
      {
        viewBox: `0 0 ${WIDTH} ${HEIGHT + 24}`,
        role: "img",
        "aria-label": t("A dot for each answer"),
      },
      ...(band ? [svg("path", { class: "within", d: band })] : []),
      svg("path", { class: "axis", d: `M${EDGE - 8} ${HEIGHT}H${WIDTH - EDGE + 8}` }),
      ...(mark ? [svg("path", { class: "mark", d: `M${across(mark.at)} 0V${HEIGHT + 4}` })] : []),
      ...dots,
      ...ticks.map((x) => svg("text", { x: across(x), y: HEIGHT + 20 }, num(x, digits))),
    );
    const beyond = spread.length - shown.length;
    const notes = [
      tallies.length > 1 ? roundName(round) : "",
      beyond ? t("Off the scale: {n}", { n: count(beyond) }) : "",
    ].filter(Boolean);
    const tone = round < tallies.length - 1 ? "dots before" : "dots";
    return el("div", { class: tone }, el("p", {}, notes.join(" · ")), picture);
  });
}

/** A few round values that span these. @param {number[]} values */
function roundTicks(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const size = Math.max(-low, high);
  const rough = (high - low > 1e-4 * size ? high - low : size || 1) / 3;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const gap = decade * ([1, 2, 5].find((multiple) => multiple * decade >= rough) ?? 10);
  const [first, last] = [Math.floor(low / gap), Math.ceil(high / gap)];
  const spare = Number(first === last);
  return Array.from({ length: last - first + 1 + 2 * spare }, (_, k) => (first - spare + k) * gap);
}
