/** The browser's copy of the visitor's decks, as the session last confirmed them. */

const BLANK = { title: "", question: "", task: "", answer: "" };
export const newName = () => `s${Math.random().toString(36).slice(2, 10)}`;

export class Shelf {
  /** @type {KeptShelf | null} */ kept = null;
  /** @type {Promise<unknown>} */ loaded = Promise.resolve();
  /** @type {"saved" | "saving" | "refused"} */ storage = "saved";
  /** @type {(kept: KeptShelf) => void} */ save = () => {};

  /** @param {(kept: KeptShelf) => void} onReplaced by another tab's */
  constructor(onReplaced) {
    this.onReplaced = onReplaced;
  }

  /** What the session need not send again. */
  get held() {
    return this.kept ? [this.kept.version, ...Object.keys(this.kept.scenes ?? {})] : [];
  }

  /** @param {KeptShelf} news which lacks the scenes that are held */
  adopt(news) {
    if (news.version === this.kept?.version) return;
    const known = { ...this.kept?.scenes, ...news.scenes };
    const slides = [
      ...[news.draft, ...Object.values(news.opened)].flatMap((deck) => deck.slides),
      ...news.deleted.flat().map(([, slide]) => slide),
    ];
    const wanted = [...slides.map(({ scene }) => scene), ...(news.earlier ?? [])];
    this.kept = { ...news, scenes: Object.fromEntries(wanted.map((key) => [key, known[key]])) };
    this.save(this.kept);
  }

  /** @param {KeptShelf} kept as another tab has stored it */
  replace(kept) {
    this.kept = kept;
    this.onReplaced(kept);
  }

  /** What the draft will be once these edits are answered. @type {(edits: Edit[]) => KeptDeck} */
  draft(edits) {
    const draft = structuredClone(this.kept?.draft ?? { title: {}, slides: [] });
    draft.slides = draft.slides.filter(({ texts }) => texts); // the session sets a damaged one aside
    const { slides } = draft;
    for (const edit of edits) {
      if (edit.kind === "retitle") draft.title[edit.language] = edit.text;
      const names = "slide" in edit ? [edit.slide] : "slides" in edit ? edit.slides : [];
      for (const slide of slides.filter(({ name }) => names.includes(name))) {
        const [k, { kind }, { texts }] = [slides.indexOf(slide), edit, slide];
        if (edit.kind === "write")
          texts[edit.language] = { ...BLANK, ...texts[edit.language], [edit.part]: edit.text };
        if (edit.kind === "show_controls") slide.controls = edit.controls;
        if (edit.kind === "show_parts") slide.shows = edit.shows;
        if (edit.kind === "show_table") slide.table = edit.table;
        if (edit.kind === "copy")
          slides.splice(k + 1, 0, { ...structuredClone(slide), name: edit.name });
        if (kind === "delete" || kind === "move") slides.splice(k, 1);
        if (edit.kind === "move") slides.splice(edit.position, 0, slide);
      }
    }
    return draft;
  }

  /** Text that has had no answer outlasts the tab, too. @param {Edit[]} edits */
  rescue(edits) {
    const typed = edits.filter((edit) => "text" in edit);
    if (this.kept && typed.length)
      this.save({ ...this.kept, version: newName(), draft: this.draft(typed) });
  }
}
