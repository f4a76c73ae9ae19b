/**
 * The visitor's changes on their way to the session.
 *
 * The whole state is each board's last confirmed scene, and a log of the changes made since. A
 * message repeats every change that has no answer yet, so a lost message loses nothing. One is in
 * flight at a time, so none pile up. A new session is first given the confirmed scenes again.
 */

import { isExample, predict } from "./scene.js";

const PAUSE = 300; // milliseconds of stillness after which a held gesture is sent
const SILENCE = 2500; // after which the server counts as away, and the message is sent again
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

  /** @returns {Kept} */
  get kept() {
    const scenes = Object.values(this.#boards).map(({ scene }) => scene);
    const states = scenes.flatMap(({ past, future }) => [
      ...this.#recent(past),
      ...this.#recent(future),
    ]);
    return {
      boards: this.#boards,
      log: this.#log,
      known: states.map((state) => [state.version, state]),
    };
  }

  /**
   * @param {Change} change
   * @param {boolean} [hold] true while a hand is moving and nothing is waiting on the server
   */
  push(change, hold = false) {
    const { at, board, session } = this.view;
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
      ({ kind, board }) =>
        !["restore", "ask", "go"].includes(kind) && !(view.linked && board === view.board),
    );
    this.#number = view.acknowledged;
    this.#log = [...restores, ...replayed].map((change) => ({ ...change, number: ++this.#number }));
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
    this.send({ session, bulk, attempt: ++this.#attempt, changes: structuredClone(this.pending) });
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.retry(), this.away ? 2 * SILENCE : SILENCE);
  }

  #answered() {
    clearTimeout(this.#timer);
    this.away = false;
  }

  #tell() {
    for (const listener of this.listeners) listener();
  }
}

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
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
  return queue;
}
