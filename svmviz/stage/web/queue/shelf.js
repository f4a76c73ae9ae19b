/** The browser's copy of the visitor's decks, as the session last confirmed them. */

import { t, useMessages } from "../core/text.js";

const MEGABYTES = 40; // as in core/limits.py
const BLANK = { title: "", question: "", task: "", answer: "" };
export const newName = () => `s${Math.random().toString(36).slice(2, 10)}`;

export class Shelf {
  /** @type {KeptShelf | null} */ kept = null;
  /** @type {Promise<unknown>} */ loaded = Promise.resolve();
  /** @type {"saved" | "saving" | "refused"} */ storage = "saved";
  /** @type {(kept: KeptShelf, parent?: string) => void} */ save = () => {};
  /** The titles of the decks that have just made room, and null for what Undo held. */
  aside = /** @type {NonNullable<KeptShelf["aside"]>} */ ([]);
  /** The version that this tab last changed, and how. @type {{parent: string, edits: Numbered[]} | null} */
  #latest = null;

  /** @param {(kept: KeptShelf, overtaken: Numbered[]) => void} onReplaced by another tab's */
  constructor(onReplaced) {
    this.onReplaced = onReplaced;
  }

  /** What the session need not send again. */
  get held() {
    return this.kept ? [this.kept.version, ...Object.keys(this.kept.scenes ?? {})] : [];
  }

  /** @param {KeptShelf} news which lacks the scenes that are held @param {Numbered[]} edits that made it */
  adopt(news, edits = []) {
    if (news.version === this.kept?.version) return;
    const { aside = [], ...rest } = news;
    this.aside.push(...aside);
    this.#latest = { parent: this.kept?.version ?? "", edits };
    this.kept = withScenes(rest, { ...this.kept?.scenes, ...news.scenes });
    this.save(this.kept, this.#latest.parent);
  }

  /**
   * Earlier releases stored a shelf of any size. It makes room as the session's does.
   * @param {KeptShelf} kept
   */
  bounded(kept) {
    const sizes = Object.entries(kept.scenes ?? {}).map(([key, one]) => [
      key,
      new Blob([one]).size,
    ]);
    const size = Object.fromEntries(sizes);
    const total = () => scenesIn(kept).reduce((sum, key) => sum + (size[key] ?? 0), 0);
    while (total() > MEGABYTES * 1e6) {
      const [oldest, ...others] = Object.entries(kept.opened);
      if (others.length) kept = { ...kept, opened: Object.fromEntries(others) };
      else if (kept.earlier?.length) kept = { ...kept, earlier: kept.earlier.slice(1) };
      else if (kept.deleted.length) kept = { ...kept, deleted: kept.deleted.slice(1) };
      else break;
      this.aside.push(others.length ? oldest[1].title : null);
      kept = withScenes(kept, kept.scenes);
    }
    return kept;
  }

  /** What to tell the visitor about all that has made room. @param {View} view */
  note({ language, messages }) {
    if (!this.aside.length) return "";
    useMessages(messages); // a first view comes before the stage does this
    const sentences = this.aside.map((titles) => {
      if (!titles) return t("Undo no longer brings back the oldest deleted slides and scenes.");
      const title = titles[language] || Object.values(titles).find(Boolean) || t("Lessons");
      return t("“{title}” has left the list. Its file or link opens it again.", { title });
    });
    const limit = t("This browser keeps {limit} MB of decks. “My deck” is whole.", {
      limit: MEGABYTES,
    });
    return [...new Set(sentences), limit].join(" ");
  }

  /**
   * If two tabs have changed one version at once, the lesser result gives way and is made again.
   * @param {KeptShelf} kept as another tab has stored it
   * @param {string} [parent] the version that it changed
   */
  replace(kept, parent) {
    const [latest, own] = [this.#latest, this.kept?.version ?? ""];
    const overtaken = latest && latest.parent === parent && own !== kept.version && latest.edits;
    if (overtaken && own > kept.version) return;
    [this.kept, this.#latest] = [kept, null];
    this.onReplaced(kept, overtaken || []);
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
        if (edit.kind === "set_ask") slide.ask = edit.ask;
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
    const typed = edits.filter((edit) => "text" in edit || edit.kind === "set_ask");
    if (this.kept && typed.length)
      this.save({ ...this.kept, version: newName(), draft: this.draft(typed) });
  }
}

/** A name for each use of a scene. A stored shelf may lack any part. @param {Partial<KeptShelf>} kept */
function scenesIn({ draft, opened, deleted, earlier }) {
  const slides = [
    ...[draft, ...Object.values(opened ?? {})].flatMap((deck) => deck?.slides ?? []),
    ...(deleted ?? []).flat().map(([, slide]) => slide),
  ];
  return [...slides.map((slide) => slide?.scene), ...(earlier ?? [])];
}

/** With just those that it uses. @type {(kept: KeptShelf, known: KeptShelf["scenes"]) => KeptShelf} */
const withScenes = (kept, known) => ({
  ...kept,
  scenes: Object.fromEntries(scenesIn(kept).map((key) => [key, known[key]])),
});
