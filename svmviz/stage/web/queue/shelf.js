/** The browser's copy of the visitor's decks, as the session last confirmed them. */

const BLANK = { title: "", question: "", task: "", answer: "" };
export const newName = () => `s${Math.random().toString(36).slice(2, 10)}`;

export class Shelf {
  /** @type {KeptShelf | null} */ kept = null;
  /** @type {Promise<unknown>} */ loaded = Promise.resolve();
  /** Has the browser refused to store it? */ unsaved = false;
  /** @type {(kept: KeptShelf) => void} */ #save = () => {};

  /** @param {(kept: KeptShelf) => void} onReplaced by another tab's */
  constructor(onReplaced) {
    this.onReplaced = onReplaced;
  }

  /** What the session need not send again. */
  get held() {
    return this.kept ? [this.kept.version, ...Object.keys(this.kept.scenes)] : [];
  }

  /** @param {KeptShelf} news which lacks the scenes that are held */
  adopt(news) {
    if (news.version === this.kept?.version) return;
    const known = { ...this.kept?.scenes, ...news.scenes };
    const slides = [
      ...[news.draft, ...Object.values(news.opened)].flatMap((deck) => deck.slides),
      ...news.deleted.flat().map(([, slide]) => slide),
    ];
    const scenes = Object.fromEntries(slides.map(({ scene }) => [scene, known[scene]]));
    this.kept = { ...news, scenes };
    this.#save(this.kept);
  }

  /** What the draft will be once these edits are answered. @type {(edits: Edit[]) => KeptDeck} */
  draft(edits) {
    const draft = structuredClone(this.kept?.draft ?? { title: {}, slides: [] });
    const { slides } = draft;
    for (const edit of edits) {
      const { does, language = "", part = "", text = "", name = "" } = edit;
      if (does === "title") draft.title[language] = text;
      for (const slide of slides.filter(({ name }) => edit.slides?.includes(name))) {
        const k = slides.indexOf(slide);
        if (does === "write")
          slide.texts[language] = { ...BLANK, ...slide.texts[language], [part]: text };
        if (does === "controls") slide.controls = edit.controls ?? null;
        if (does === "table") slide.table = Boolean(edit.table);
        if (does === "copy") slides.splice(k + 1, 0, { ...structuredClone(slide), name });
        if (does === "delete" || does === "move") slides.splice(k, 1);
        if (does === "move") slides.splice(edit.position ?? k, 0, slide);
      }
    }
    return draft;
  }

  /** Text that has had no answer outlasts the tab, too. @param {Edit[]} edits */
  rescue(edits) {
    const typed = edits.filter((edit) => "text" in edit);
    if (this.kept && typed.length)
      this.#save({ ...this.kept, version: newName(), draft: this.draft(typed) });
  }

  /** In IndexedDB, which holds a deck of the largest size and is shared between tabs. */
  keepInBrowser() {
    /** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
    const answer = (request) =>
      new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = reject;
      });
    const refused = () => {
      this.unsaved = true;
    };
    const connect = async () => {
      const opening = indexedDB.open("svmviz");
      opening.onupgradeneeded = () => opening.result.createObjectStore("decks");
      const [database, tabs] = [await answer(opening), new BroadcastChannel("svmviz-decks")];
      this.kept = (await answer(database.transaction("decks").objectStore("decks").get(1))) ?? null;
      this.#save = (kept) => {
        const writing = database.transaction("decks", "readwrite");
        writing.objectStore("decks").put(kept, 1);
        writing.onabort = refused;
        writing.commit();
        tabs.postMessage(kept);
      };
      tabs.onmessage = ({ data }) => {
        this.kept = data;
        this.onReplaced(data);
      };
    };
    this.loaded = connect().catch(refused);
  }
}
