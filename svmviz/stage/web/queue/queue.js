/**
 * The visitor's changes on their way to the session.
 *
 * The whole state is each board's last confirmed scene, and a log of the changes made since. A
 * message repeats every change that has no answer yet, so a lost message loses nothing. One is in
 * flight at a time, so none pile up. A new session is first given the confirmed scenes again.
 */

import { isExample, predict } from "./scene.js";
import { newName, Shelf } from "./shelf.js";

const PAUSE = 300; // milliseconds of stillness after which a held gesture is sent
const SILENCE = 2500; // after which the server counts as away, and the message is sent again
const SLOWEST = 100; // characters a millisecond, at which a file may be on its way
const KEPT_POINTS = 30_000; // of a board's history, for a new session

export class Queue {
  /** @type {(message: object) => void} */ send = () => {};
  /** Wakes a host that has stopped listening. */ knock = () => {};
  /** @type {Set<() => void>} */ listeners = new Set();
  /** @type {Afterword | null} */ afterword = null;
  view = /** @type {View} */ (/** @type {unknown} */ (null));
  /** What the board in view will be once every change is answered. */
  scene = /** @type {Guess} */ (/** @type {unknown} */ (null));
  away = false;
  shelf = new Shelf((kept) => this.#reshelve(kept));
  /** Who waits for each handout. @type {Map<string, (handout: Handout) => void>} */
  #fetching = new Map();
  /** @type {Kept["boards"]} */ #boards = {};
  /** @type {Numbered[]} */ #log = [];
  /** Scenes that undo may return to, by version. @type {Map<string, Guess>} */ #known = new Map();
  /** @type {Set<string>} */ #ended = new Set();
  #number = 0;
  #sent = 0;
  #attempt = 0;
  #held = 0;
  #timer = 0;

  /** @param {Kept | null} [kept] from before a reload */
  constructor(kept) {
    if (!kept) return;
    [this.#boards, this.#log, this.#known] = [kept.boards, kept.log, new Map(kept.known)];
  }

  get pending() {
    return this.#log.filter(({ number }) => number > this.view.acknowledged);
  }

  /** Is an answer due that may change the scene? */
  get behind() {
    return this.pending.some(({ what }) => what !== "map");
  }

  /** Where the visitor will be, as far as this side can tell. @returns {string} */
  get destination() {
    return this.pending.findLast(({ kind }) => kind === "go")?.to ?? this.view.at;
  }

  /** The edits to the visitor's deck that its confirmed copy lacks. */
  get edits() {
    return /** @type {(Numbered & Edit)[]} */ (this.#log.filter(({ kind }) => kind === "deck"));
  }

  /** @returns {Kept} */
  get kept() {
    const scenes = Object.values(this.#boards).map(({ scene }) => scene);
    const states = scenes.flatMap(({ past, future }) => [
      ...this.#recent(past),
      ...this.#recent(future),
    ]);
    return {
      boards: this.#boards,
      log: this.#log.filter((change) => change.kind !== "shelf" && !isLargeFile(change)),
      known: states.map((state) => [state.version, state]),
    };
  }

  /**
   * @param {Change} change
   * @param {boolean} [hold] true while a hand is moving and nothing is waiting on the server
   */
  push(change, hold = false) {
    const { at, session } = this.view;
    const board = ["deck", "fetch", "go"].includes(change.kind) ? "" : this.view.board;
    const last = this.#log.at(-1);
    const merges = last && last.number > this.#sent && last.at === at && continues(last, change);
    const numbered = { ...change, at, board, number: merges ? last.number : ++this.#number };
    if (merges) Object.assign(last, { to: change.to, values: change.values });
    else if (session) this.#log.push(numbered);
    this.scene = this.#after(this.scene, numbered);
    if (hold) this.#hold();
    else this.release();
    this.#tell();
  }

  /** @param {string} to */
  go(to) {
    this.push({ kind: "go", to });
  }

  /** @type {(edit: Omit<Edit, "kind">, hold?: boolean) => void} */
  edit(edit, hold = false) {
    const last = this.edits.at(-1);
    const field = (/** @type {Omit<Edit, "kind">} */ { does, slides, language, part }) =>
      String([does, slides, language, part]);
    // A field's latest text takes the place of the one that has not yet been sent.
    if (last && last.number > this.#sent && "text" in edit && field(last) === field(edit))
      this.#log = this.#log.filter((change) => change !== last);
    this.push({ ...edit, kind: "deck" }, hold);
  }

  /** @type {(wish: {what: string, step?: number | null, file?: string}) => Promise<Handout>} */
  fetch(wish) {
    const change = { ...wish, kind: "fetch", id: newName() };
    return new Promise((resolve) => {
      this.#fetching.set(change.id, resolve);
      this.push(change);
    });
  }

  /** The hand has let go. */
  release() {
    clearTimeout(this.#held);
    this.#held = 0;
    this.#flush();
  }

  /** @param {View} view */
  receive(view) {
    const before = this.view;
    const same = view.session === before?.session;
    if (view === before || this.#ended.has(view.session) || (same && view.serial < before.serial))
      return;
    this.view = view;
    if (!same) this.#begin(before);
    this.#number = Math.max(this.#number, view.acknowledged); // a notebook may be open twice
    if (same && view.bulk && view.bulk === before.bulk) {
      const bulky = Object.entries(before.scene.settings).filter(
        ([, value]) => String(value).length > 2000,
      );
      view.scene.settings = { ...Object.fromEntries(bulky), ...view.scene.settings };
    }
    const { at, board, scene, acknowledged } = view;
    // Changes that belong to no board are done with once they are answered.
    this.#log = this.#log.filter((change) => change.number > acknowledged || change.board);
    if (view.shelf && !this.#log.some(({ kind }) => kind === "shelf")) this.shelf.adopt(view.shelf);
    for (const handout of view.handouts ?? []) {
      this.#fetching.get(handout.id)?.(handout);
      this.#fetching.delete(handout.id);
    }
    const waiting = this.pending.filter((change) => change.board === board);
    const restoring = !view.linked && waiting.some(({ kind }) => kind === "restore");
    // Strokes made on another page belong on that page's example, and not on this one's.
    const overtaken =
      isExample(scene) && waiting.some((change) => change.at !== at && change.kind === "stroke");
    const trusted = !this.#boards[board] || !(restoring || overtaken);
    if (trusted) {
      this.#boards[board] = { at, scene };
      this.#log = this.#log.filter(
        (change) => change.number > acknowledged || change.board !== board,
      );
    }
    this.#rebase(trusted ? scene : this.#boards[board].scene);
    // A host drops what was sent to a page that it has left.
    if (!same || at !== before.at) this.#sent = acknowledged;
    if (this.#sent <= acknowledged) this.#answered();
    if (!this.#held) this.#flush();
    this.#tell();
  }

  /** @param {Afterword} afterword */
  receiveAfterword(afterword) {
    this.afterword = afterword;
    this.#tell();
  }

  /** Sends again what has no answer yet. */
  retry() {
    this.away = true;
    this.#transmit();
    this.knock();
    this.#tell();
  }

  /** @param {View | null} before */
  #begin(before) {
    const { view } = this;
    if (before) this.#ended.add(before.session);
    const restores = Object.entries(this.#boards).map(([board, { at, scene: now }]) => {
      const [past, future] = [this.#recent(now.past), this.#recent(now.future)];
      return { kind: "restore", at, board, now, past, future };
    });
    const replayed = this.#log.filter(
      (change) =>
        !["restore", "shelf", "ask", "go"].includes(change.kind) &&
        !(view.linked && change.board === view.board) &&
        !("id" in change && !this.#fetching.has(String(change.id))),
    );
    [this.#number, this.#log] = [view.acknowledged, []];
    this.#append([...this.#shelving(this.shelf.kept), ...restores, ...replayed]);
  }

  /** Another tab has changed the shelf, and this one's edits go on top. @param {KeptShelf} kept */
  #reshelve(kept) {
    if (!this.view) return;
    const { edits } = this;
    this.#log = this.#log.filter(({ kind }) => kind !== "deck" && kind !== "shelf");
    this.#append([...this.#shelving(kept), ...edits]);
    this.#flush();
    this.#tell();
  }

  /** @param {KeptShelf | null} kept */
  #shelving(kept) {
    return kept ? [{ kind: "shelf", at: this.view.at, board: "", kept }] : [];
  }

  /** @param {Omit<Numbered, "number">[]} changes */
  #append(changes) {
    this.#log.push(...changes.map((change) => ({ ...change, number: ++this.#number })));
  }

  /** @param {Scene} base */
  #rebase(base) {
    const { board, scene } = this.view;
    const changes = this.#log.filter((change) => change.board === board);
    const untouched = isExample(base) && changes.every(({ kind }) => kind === "restore");
    const start = untouched ? { ...scene, settings: base.settings } : base;
    this.#known.set(start.version, start);
    this.scene = changes.reduce((from, change) => this.#after(from, change), start);
    const scenes = [this.scene, ...Object.values(this.#boards).map(({ scene }) => scene)];
    const wanted = new Set(
      scenes.flatMap(({ past, future, version }) => [...past, ...future, version]),
    );
    for (const version of this.#known.keys()) if (!wanted.has(version)) this.#known.delete(version);
  }

  /** @type {(scene: Guess, change: Numbered) => Guess} */
  #after(scene, change) {
    const [view, known] = [this.view, this.#known];
    const next = predict(scene, change, {
      version: `${view.session}:${change.number}`,
      view,
      known,
    });
    if (change.joins && next.version !== scene.version) known.delete(scene.version);
    if (!next.guessed) known.set(next.version, next);
    return next;
  }

  /** The latest of these versions, as far back as this tab saw them. @param {string[]} versions */
  #recent(versions) {
    const states = [];
    let points = 0;
    for (const version of versions.toReversed()) {
      const state = this.#known.get(version);
      points += state?.points.label.length ?? 0;
      if (!state || points > KEPT_POINTS) break;
      states.unshift({ ...state, past: [], future: [] });
    }
    return states;
  }

  #hold() {
    clearTimeout(this.#held);
    this.#held = setTimeout(() => this.release(), PAUSE);
  }

  #flush() {
    if (this.#sent <= this.view.acknowledged && this.pending.length) this.#transmit();
  }

  #transmit() {
    const { session, bulk } = this.view;
    this.#sent = this.#number;
    const [changes, { held }] = [structuredClone(this.pending), this.shelf];
    this.send({ session, bulk, held, attempt: ++this.#attempt, changes });
    const travel = JSON.stringify(changes).length / SLOWEST;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.retry(), (this.away ? 2 * SILENCE : SILENCE) + travel);
  }

  #answered() {
    clearTimeout(this.#timer);
    this.away = false;
  }

  #tell() {
    for (const listener of this.listeners) listener();
  }
}

/** It would crowd the drawing out of a tab's storage, and is still on the disk. @param {Change} change */
const isLargeFile = (change) => "content" in change && String(change.content).length > 2e6;

/** Can this change take the place of the last, as a drag's next position can? @type {(last: Change, next: Change) => boolean} */
function continues(last, next) {
  if (!next.joins || last.kind !== next.kind) return false;
  if (next.values)
    return String(Object.keys(next.values)) === String(Object.keys(last.values ?? {}));
  return Boolean(last.to && next.to && last.rows && last.rows[0][0] === next.rows?.[0][0]);
}

/** The queue of a browser's tab, which a reload does not empty. */
export function queueOfThisTab() {
  // A frame in another site may be denied storage, and storage may be full. Drawing works without it.
  /** @type {<T>(use: (storage: Storage) => T) => T | null} */
  const attempt = (use) => {
    try {
      return use(sessionStorage);
    } catch {
      return null;
    }
  };
  const queue = new Queue(attempt((storage) => JSON.parse(storage.getItem("svmviz") ?? "null")));
  const keep = () => attempt((storage) => storage.setItem("svmviz", JSON.stringify(queue.kept)));
  queue.shelf.keepInBrowser();
  addEventListener("pagehide", keep);
  addEventListener("pagehide", () => queue.shelf.rescue(queue.edits));
  document.addEventListener("visibilitychange", keep);
  return queue;
}
