/** Which parts of the stage are on show: all of them on the bench, and on a slide those that it names. */

// biome-ignore format: a set
const BENCH = ["draw", "spray", "move", "erase", "flip", "zoom", "headline", "figures", "verdict", "summary", "chart", "transport", "step", "exercises"];

export class Layout {
  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
    const { card, presenting } = stage.view;
    this.stage = stage;
    /** One idea in large type, beside the plot. */
    this.isSlide = Boolean(card || presenting);
    /** See decks/parts.py. */
    this.parts = card?.shows ?? BENCH;
  }

  /** Is any of these on show? @param {string[]} parts */
  has(...parts) {
    return parts.some((part) => this.parts.includes(part));
  }

  /** @param {"notation" | "street" | "rings" | "plane"} what */
  hides(what) {
    const { view, desk, plots } = this.stage;
    // The home page is a newcomer's first sight, and its symbols wait with its formulas.
    if (!view.card)
      return what === "notation" && plots[0]?.run?.spec.kind === "street" && !desk.detailed;
    const { hides } = view.card;
    if (what === "rings")
      return hides.includes("street") || (hides.includes(what) && !desk.revealed);
    return hides.includes(what);
  }
}
